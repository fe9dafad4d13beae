//! Turns input into hover, clicks, focus and a selection. Labels and chat logs share it: each
//! shows it a [`Surface`], and moves the focus by itself.

mod accents;
mod clicks;
mod input;
mod surface;

pub(super) use accents::Accents;
pub use clicks::ClickCounter;
pub use input::{Attention, Cursor, Feedback, Input, Pointer, Target};
pub(super) use surface::{Block, Spot, Surface};

use crate::MessageId;
use glam::Vec2;
use std::ops::Range;
use std::sync::Arc;
use surface::Unit;

/// A press that moves further than this, and than its pointer's reach, is a drag.
const DRAG_PIXELS: f32 = 4.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Interaction {
    pub attention: Attention,
    pub feedback: Arc<Feedback>,
    pub is_selectable: bool,
    /// Where the selection was begun, and where it now ends, which may be earlier.
    pub selection: Option<[Spot; 2]>,
    pointer: Option<Pointer>,
    press: Option<Press>,
}

#[derive(Clone, Debug)]
struct Press {
    position: Vec2,
    is_drag: bool,
    unit: Unit,
    /// What the press itself took, if dragging from it selects.
    first_unit: Option<Range<Spot>>,
}

impl Interaction {
    /// Returns what was clicked. The focus and "all" depend on the widget, and are left to it.
    pub fn handle<'a>(
        &mut self,
        input: Input,
        surface: &Surface<impl Iterator<Item = Block<'a>> + Clone>,
    ) -> Option<Target> {
        let mut clicked = None;
        match input {
            Input::Move(pointer) => self.move_to(pointer, surface),
            Input::Press(pointer) => self.press(pointer, surface),
            Input::Release(pointer) => {
                self.move_to(pointer, surface);
                let pressed = self.attention.pressed.take();
                // A new message moves the others from under a pointer that has not moved.
                let is_still = self.press.as_ref().is_some_and(|press| !press.is_drag);
                clicked = pressed.filter(|pressed| {
                    surface.target_at(pointer).is_some_and(|under| under.is_same_as(pressed))
                        || (is_still && surface.has_message_with(pressed))
                });
                (self.press, self.pointer) = (None, self.pointer.filter(|_| !pointer.is_touch));
            }
            Input::Leave => (self.pointer, self.press, self.attention.pressed) = (None, None, None),
            Input::Activate => clicked.clone_from(&self.attention.focused),
            Input::Dismiss => (self.attention.focused, self.selection) = (None, None),
            Input::FocusNext | Input::FocusPrevious | Input::SelectAll => {}
        }
        self.look_again(surface);
        clicked
    }

    /// Finds what is under the pointer, which also changes when text moves beneath it.
    pub fn look_again<'a>(&mut self, surface: &Surface<impl Iterator<Item = Block<'a>> + Clone>) {
        let pointer = self.pointer.filter(|_| !self.is_selecting());
        let hovered = pointer.and_then(|pointer| surface.target_at(pointer));
        self.attention.cursor = match pointer {
            _ if self.is_selecting() => Cursor::Text,
            _ if hovered.as_ref().is_some_and(|target| target.link.is_some()) => Cursor::Hand,
            Some(pointer) if self.is_selectable && surface.has_text_at(pointer.position) => {
                Cursor::Text
            }
            _ => Cursor::Default,
        };
        self.attention.hovered = hovered;
    }

    pub fn set_selectable(&mut self, selectable: bool) {
        self.is_selectable = selectable;
        if !selectable {
            (self.selection, self.press) = (None, None);
        }
    }

    /// The pointer, while it drags out a selection.
    pub fn selecting(&self) -> Option<Pointer> {
        self.pointer.filter(|_| self.is_selecting())
    }

    /// The selection in reading order, unless it is empty.
    pub fn selected(&self) -> Option<Range<Spot>> {
        let [anchor, end] = self.selection?;
        (anchor != end).then(|| anchor.min(end)..anchor.max(end))
    }

    /// The part of the selection that is in `message`. It may run past the end of the text.
    pub fn selected_in(&self, message: Option<MessageId>) -> Option<Range<usize>> {
        let Range { start, end } = self.selected()?;
        let within =
            |spot: Spot, beyond| if spot.message == message { spot.offset } else { beyond };
        (start.message..=end.message)
            .contains(&message)
            .then(|| within(start, 0)..within(end, usize::MAX))
    }

    /// Lets go of offsets into `message`, whose text has changed.
    pub fn forget_text_of(&mut self, message: Option<MessageId>) {
        let press = self.press.iter_mut().flat_map(|press| &mut press.first_unit);
        let ends = press.flat_map(|unit| [&mut unit.start, &mut unit.end]);
        for spot in self.selection.iter_mut().flatten().chain(ends) {
            if spot.message == message {
                spot.offset = 0;
            }
        }
    }

    fn is_selecting(&self) -> bool {
        self.press.as_ref().is_some_and(|press| press.is_drag && press.first_unit.is_some())
    }

    fn press<'a>(
        &mut self,
        pointer: Pointer,
        surface: &Surface<impl Iterator<Item = Block<'a>> + Clone>,
    ) {
        let Pointer { position, clicks, extends, is_touch, .. } = pointer;
        let target = surface.target_at(pointer);
        // Clicking a link twice in quick succession is two clicks, and selects nothing.
        let unit = match clicks {
            _ if target.as_ref().is_some_and(|target| target.link.is_some()) => Unit::Grapheme,
            0 | 1 => Unit::Grapheme,
            2 => Unit::Word,
            _ => Unit::Line,
        };
        let selects = self.is_selectable
            && surface.bounds.contains(position)
            && !(is_touch && unit == Unit::Grapheme);
        let kept = self.selection.take().filter(|_| selects && extends);
        let first_unit = match kept {
            Some([anchor, _]) => Some(anchor..anchor),
            None => surface.unit_at(position, unit).filter(|_| selects),
        };
        self.selection = first_unit.as_ref().map(|unit| [unit.start, unit.end]);
        let is_drag = kept.is_some() && target.as_ref().is_none_or(|target| target.link.is_none());
        self.press = Some(Press { position, is_drag, unit, first_unit });
        (self.attention.pressed, self.attention.focused) = (target, None);
        self.move_to(pointer, surface);
    }

    fn move_to<'a>(
        &mut self,
        pointer: Pointer,
        surface: &Surface<impl Iterator<Item = Block<'a>> + Clone>,
    ) {
        self.pointer = Some(pointer);
        let Some(press) = &mut self.press else { return };
        press.is_drag |= pointer.position.distance(press.position) > DRAG_PIXELS.max(pointer.reach);
        if press.is_drag && (pointer.is_touch || press.first_unit.is_some()) {
            self.attention.pressed = None;
        }
        // Neither a hand that shakes while it clicks a link, nor text that moves by itself, selects.
        let selects = self.attention.pressed.is_none()
            && (press.is_drag || pointer.position != press.position);
        if let Some(first) = press.first_unit.as_ref().filter(|_| selects)
            && let Some(unit) = surface.unit_at(pointer.position, press.unit)
        {
            self.selection = Some(if unit.start < first.start {
                [first.end, unit.start]
            } else {
                [first.start, unit.end.max(first.end)]
            });
        }
    }
}
