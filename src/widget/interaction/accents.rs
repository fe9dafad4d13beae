//! How attention and selection change the paint of one document. They change nothing else.

use super::{Feedback, Interaction, Target};
use crate::document::{Group, Paint, Spans};
use crate::{Color, Document, LinkId, MessageId};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Accents {
    /// The links that are focused, hovered and pressed.
    links: [Option<LinkId>; 3],
    selection: Option<[usize; 2]>,
    feedback: Arc<Feedback>,
}

impl Interaction {
    /// Those of the `document` that `message` shows, if it has any.
    pub fn accents(&self, message: Option<MessageId>, document: &Document) -> Option<Accents> {
        let link_of = |target: &Option<Target>| {
            let target = target.as_ref().filter(|target| target.message == message)?;
            let link = document.links().get(target.link.as_ref()?.id().index())?;
            target.is_link(link).then(|| link.id())
        };
        let attention = &self.attention;
        let [focused, hovered, pressed] =
            [&attention.focused, &attention.hovered, &attention.pressed].map(link_of);
        // As with a button, a link that the pointer has slid off no longer looks pressed.
        let links = [focused, hovered, pressed.filter(|_| pressed == hovered)];
        let selection = self.selected_in(message).map(|range| [range.start, range.end]);
        (links != [None; 3] || selection.is_some()).then(|| Accents {
            links,
            selection,
            feedback: self.feedback.clone(),
        })
    }
}

impl Accents {
    /// The start and end of the selected text, and the colour behind it.
    pub fn selection(&self) -> Option<([usize; 2], Color)> {
        Some((self.selection?, self.feedback.selection))
    }

    /// A link has paint to itself already, so this moves none of the places where paint changes.
    pub fn apply(&self, paints: &mut Spans<Paint>) {
        let Feedback { focus, hover, press, .. } = &*self.feedback;
        for paint in paints.values_mut().filter(|paint| paint.link.is_some()) {
            for (link, style) in self.links.iter().zip([focus, hover, press]) {
                if *link == paint.link {
                    paint.apply(&style.paint);
                }
            }
        }
    }
}
