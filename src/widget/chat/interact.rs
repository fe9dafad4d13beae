//! Links, focus and selection across the messages of a log.

use super::rows::{Row, Rows};
use super::{ChatLog, MessageId};
use crate::widget::interaction::{Block, Spot, Surface};
use crate::{Attention, Feedback, Input, Link, Pointer, Rect, Target};
use glam::Vec2;
use std::time::Duration;

impl ChatLog {
    /// Acts on `input`, against the view as last laid out. Returns what it clicked.
    pub fn handle(&mut self, input: Input) -> Option<Target> {
        match input {
            Input::FocusNext => self.move_focus(true),
            Input::FocusPrevious => self.move_focus(false),
            Input::SelectAll if self.interaction.is_selectable => {
                let ends = self.store.shown().front().zip(self.store.shown().back());
                let spot = |&id, offset| Spot { message: Some(id), offset };
                self.interaction.selection =
                    ends.map(|(first, last)| [spot(first, 0), spot(last, usize::MAX)]);
            }
            _ => {}
        }
        self.interaction.handle(input, &surface(&self.rows, self.bounds()))
    }

    /// What the pointer and the focus are on, and the cursor to show.
    pub fn attention(&self) -> &Attention {
        &self.interaction.attention
    }

    /// The link under `pointer`, and its message, as the log was last laid out.
    pub fn link_at(&self, pointer: impl Into<Vec2>) -> Option<(MessageId, &Link)> {
        let point = Some(pointer.into()).filter(|&point| self.bounds().contains(point))?;
        let mut blocks = surface(&self.rows, self.bounds()).blocks;
        blocks.find_map(|block| Some((block.message?, block.layout.link_at(point - block.origin)?)))
    }

    /// The rectangle around a target that is in view, to put a tooltip by.
    pub fn bounds_of(&self, target: &Target) -> Option<Rect> {
        surface(&self.rows, self.bounds()).bounds_of(target)
    }

    /// The selection [as it should be copied](crate::Document::copy_text), with a newline between
    /// messages. It is `None` while nothing is selected.
    pub fn selected_text(&self) -> Option<String> {
        let selected = self.interaction.selected()?;
        let first = self.store.rank_of(selected.start.message?).unwrap_or_else(|next| next);
        let pieces = self.store.shown().range(first..).map_while(|&id| {
            Some(self.document(id)?.copy_text(self.interaction.selected_in(Some(id))?))
        });
        Some(pieces.collect::<Vec<_>>().join("\n")).filter(|text| !text.is_empty())
    }

    /// Sets whether text can be selected, as it can to begin with.
    pub fn set_selectable(&mut self, selectable: bool) {
        self.interaction.set_selectable(selectable);
    }

    /// Sets how hover, press, focus and selection look.
    pub fn set_feedback(&mut self, feedback: Feedback) {
        self.interaction.feedback = feedback.into();
    }

    /// Scrolls while a selection is dragged past an edge, the faster the further. Returns the pointer
    /// if it is.
    pub(super) fn scroll_with_drag(&mut self, now: Duration) -> Option<Pointer> {
        /// Pixels a second for each pixel past the edge.
        const RATE: f32 = 15.0;
        /// A frame that comes later than this must not skip what it was never seen to select.
        const LONGEST_STEP: Duration = Duration::from_millis(100);
        let Rect { min, max } = self.bounds();
        let past =
            |pointer: &Pointer| pointer.position.y - pointer.position.y.max(min.y).min(max.y);
        let pointer = self.interaction.selecting().filter(|pointer| past(pointer) != 0.0);
        let before = std::mem::replace(&mut self.dragged_at, pointer.map(|_| now));
        let step = now.saturating_sub(before.unwrap_or(now)).min(LONGEST_STEP);
        pointer.inspect(|pointer| self.scroll_by(past(pointer) * RATE * step.as_secs_f32()))
    }

    /// Brings attention and the rows' looks into line with each other, after either changed.
    pub(super) fn follow_rows(&mut self) {
        self.interaction.look_again(&surface(&self.rows, self.bounds()));
        for Row { id, label, .. } in &mut self.rows.live {
            label.set_accents(self.interaction.accents(Some(*id), label.document()));
        }
    }

    /// Lets go of a focused link whose message is no longer shown.
    pub(super) fn check_focus(&mut self) {
        let is_shown = |id| self.store.rank_of(id).is_ok();
        self.interaction.attention.focused.take_if(|link| !link.message.is_some_and(is_shown));
    }

    /// The focus starts in the view, and from there goes through the whole log.
    fn move_focus(&mut self, forwards: bool) {
        let next = match self.interaction.attention.focused.take() {
            Some(focused) => self.link_beside(&focused, forwards),
            None => {
                let bounds = self.bounds();
                let links = surface(&self.rows, bounds).blocks.flat_map(|block| {
                    let in_view = block.layout.link_rects().filter(move |(_, rect)| {
                        bounds.intersection(rect.translated(block.origin)).is_some()
                    });
                    in_view.map(move |(link, _)| Target::of_link(block.message, link))
                });
                let order = |target: &Target| (target.message, target.link.as_ref().map(Link::id));
                if forwards { links.min_by_key(order) } else { links.max_by_key(order) }
            }
        };
        if let Some(Target { message: Some(message), link: Some(link), .. }) = &next {
            self.scroll.show(*message, link.range().start);
        }
        self.interaction.attention.focused = next;
    }

    fn link_beside(&self, focused: &Target, forwards: bool) -> Option<Target> {
        let from = (focused.message?, focused.link.as_ref()?.id());
        let find_in = |&id: &MessageId| {
            let document = self.document(id)?;
            let mut links = document.links().iter().filter(|link| !link.range().is_empty());
            let link = if forwards {
                links.find(|link| (id, link.id()) > from)
            } else {
                links.rfind(|link| (id, link.id()) < from)
            };
            Some(Target::of_link(Some(id), link?))
        };
        let (shown, rank) = (self.store.shown(), self.store.rank_of(from.0).ok()?);
        if forwards {
            shown.range(rank..).find_map(find_in)
        } else {
            shown.range(..=rank).rev().find_map(find_in)
        }
    }
}

/// A message that has faded away does not answer.
fn surface(rows: &Rows, bounds: Rect) -> Surface<impl Iterator<Item = Block<'_>> + Clone> {
    let blocks = rows.live.iter().filter(|row| row.opacity > 0.0).map(move |row| Block {
        message: Some(row.id),
        layout: row.label.last_layout(),
        origin: rows.origin_of(row, bounds.min),
        revealed: usize::MAX,
    });
    Surface { blocks, bounds }
}
