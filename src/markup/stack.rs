//! The tags that are open, and the style that they add up to.
//!
//! A closer ends the latest open tag of its own kind, wherever that is in the stack. So each
//! property behaves as if it had a stack to itself, and crossed tags work.

use super::action::{Action, Context, Key};
use super::{Dialect, Parser};
use crate::{DocumentBuilder, LinkId, Style};
use smallvec::SmallVec;

pub(super) struct TagStack<'a> {
    parser: &'a Parser,
    /// The style with no tag open.
    around: Style,
    open: SmallVec<[OpenTag; 4]>,
    /// The links whose target is their text, which is known only at the end.
    bare_links: Vec<LinkId>,
    style: Style,
}

struct OpenTag {
    key: Key,
    style: Style,
    is_paragraph: bool,
}

impl<'a> TagStack<'a> {
    #[inline]
    pub fn new(parser: &'a Parser, around: Style) -> Self {
        Self {
            parser,
            style: around.clone(),
            around,
            open: SmallVec::new(),
            bare_links: Vec::new(),
        }
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    pub fn context(&self) -> Context<'_> {
        Context { parser: self.parser, style: &self.style, tags: self }
    }

    #[inline]
    pub fn has_room_for(&self, action: &Action<'_>) -> bool {
        match action {
            _ if !self.is_full() => true,
            Action::Open(key, _) => self.repaints(key),
            Action::OpenParagraph(..) | Action::OpenLink { .. } => false,
            _ => true,
        }
    }

    fn is_full(&self) -> bool {
        self.open.len() >= self.parser.limits.open_tags
    }

    /// Whether the tag `key` is a colour over a colour. Gradient generators write one for each letter
    /// and close none, so in a full stack it takes the place of the last.
    fn repaints(&self, key: &Key) -> bool {
        key == "color" && self.latest() == Some(key)
    }

    pub fn latest(&self) -> Option<&Key> {
        Some(&self.open.last()?.key)
    }

    /// Whether a closer for `key` would end something.
    pub fn can_close(&self, key: &str) -> bool {
        self.is_open(key) || (self.ends_alpha(key) && self.is_open("alpha"))
    }

    pub fn is_open(&self, key: &str) -> bool {
        self.open.iter().any(|open| open.key == key)
    }

    /// Carries out an action that opens or closes a tag, and ignores any other.
    #[inline]
    pub fn apply(&mut self, action: Action<'_>, builder: &mut DocumentBuilder) {
        let (key, mut style, is_paragraph) = match action {
            Action::Open(key, style) if !self.is_full() => (key, style, false),
            Action::Open(key, style) | Action::Replace(key, style) => {
                let style = self.take_over(&key, style, builder);
                (key, style, false)
            }
            Action::OpenParagraph(key, style) => {
                builder.end_line();
                (key, style, true)
            }
            Action::OpenLink { key, target, mut style } => {
                style.apply(&builder.open_link(&target));
                self.bare_links
                    .extend(style.paint.link.filter(|_| target.is_empty() && key == "url"));
                (key, style, false)
            }
            Action::Close(key) => return self.close(&key, builder),
            _ => return,
        };
        if style.paint.looks.get().is_some_and(|looks| looks.fade.is_some()) {
            style.paint.looks.edit().fade.iter_mut().for_each(|fade| fade.origin = builder.len());
        }
        self.style.apply(&style);
        self.open.push(OpenTag { key, style, is_paragraph });
    }

    /// Closes the [latest](Self::latest) tag.
    #[inline]
    pub fn close_latest(&mut self, builder: &mut DocumentBuilder) {
        match &self.open[..] {
            [_] => self.remove(0, builder),
            [.., latest] => self.close(&latest.key.clone(), builder),
            [] => {}
        }
    }

    #[inline]
    pub fn finish(&self, builder: &mut DocumentBuilder) {
        self.bare_links.iter().for_each(|&link| builder.target_own_text(link));
    }

    /// Closes the open tag with `key`, and returns its style under `style`.
    fn take_over(&mut self, key: &str, style: Style, builder: &mut DocumentBuilder) -> Style {
        let Some(index) = self.open.iter().rposition(|open| open.key == key) else { return style };
        let mut both = std::mem::take(&mut self.open[index].style);
        both.apply(&style);
        self.remove(index, builder);
        both
    }

    fn close(&mut self, key: &str, builder: &mut DocumentBuilder) {
        if let Some(latest) = self.open.iter().rposition(|open| open.key == key) {
            self.remove(latest, builder);
        }
        if self.ends_alpha(key) {
            self.close("alpha", builder);
        }
    }

    /// To TextMeshPro an alpha is part of the colour.
    fn ends_alpha(&self, key: &str) -> bool {
        key == "color" && self.parser.dialect == Dialect::Unity
    }

    #[inline]
    fn remove(&mut self, index: usize, builder: &mut DocumentBuilder) {
        if self.open[index].is_paragraph {
            builder.end_line();
        }
        self.open[index..].rotate_left(1);
        self.open.truncate(self.open.len() - 1);
        self.style = self.around.clone();
        self.open.iter().for_each(|open| self.style.apply(&open.style));
    }
}
