//! What the host tells a widget, and what it hears back.

use crate::{Color, Link, MessageId, Style};
use glam::Vec2;
use smol_str::SmolStr;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer moved. During a drag, send this wherever the pointer is.
    Move(Pointer),
    /// The primary button or a finger went down.
    Press(Pointer),
    /// It came up again.
    Release(Pointer),
    /// The pointer left, or something else took it over. No click follows.
    Leave,
    /// Focuses the next link, or none after the last.
    FocusNext,
    /// Focuses the previous link, or none before the first.
    FocusPrevious,
    /// Clicks the focused link.
    Activate,
    /// Selects all the text, if it is selectable.
    SelectAll,
    /// Drops the focus and the selection.
    Dismiss,
}

/// A mouse or a finger, in the same space as the widget's position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub(crate) position: Vec2,
    pub(super) reach: f32,
    pub(super) clicks: u32,
    pub(super) extends: bool,
    pub(super) is_touch: bool,
}

impl Pointer {
    /// A pointer that hits only what is right under it, and selects by dragging.
    pub fn mouse(position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), reach: 0.0, clicks: 1, extends: false, is_touch: false }
    }

    /// A pointer with a [reach](Self::reach) of 12 pixels. Dragging it selects only after a double
    /// tap, so that a plain drag is free to scroll.
    pub fn touch(position: impl Into<Vec2>) -> Self {
        Self { reach: 12.0, is_touch: true, ..Self::mouse(position) }
    }

    /// Hits the nearest link or image within `pixels` when there is none under the pointer.
    pub fn reach(self, pixels: f32) -> Self {
        Self { reach: pixels.max(0.0), ..self }
    }

    /// Marks a press as the second of a quick series, which selects a word, or the third, a line.
    pub fn clicks(self, clicks: u32) -> Self {
        Self { clicks, ..self }
    }

    /// Makes a press extend the selection, as with Shift held.
    pub fn extending(self, extends: bool) -> Self {
        Self { extends, ..self }
    }
}

/// A link, an image, or an image in a link.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The message that it is in; `None` in a label.
    pub message: Option<MessageId>,
    /// The link.
    pub link: Option<Link>,
    /// The byte in the text of the image's [`IMAGE_CHAR`](crate::IMAGE_CHAR).
    pub image_offset: Option<usize>,
    pub(super) image_name: SmolStr,
}

impl Target {
    pub(crate) fn of_link(message: Option<MessageId>, link: &Link) -> Self {
        Self { message, link: Some(link.clone()), image_offset: None, image_name: "".into() }
    }

    /// What the link points to.
    pub fn link_target(&self) -> Option<&str> {
        self.link.as_ref().map(Link::target)
    }

    /// The image's [name](crate::InlineImage::name).
    pub fn image_name(&self) -> Option<&str> {
        self.image_offset.map(|_| self.image_name.as_str())
    }

    /// A link stays the same one even if its text changes under the pointer.
    pub(crate) fn is_link(&self, link: &Link) -> bool {
        self.link.as_ref().is_some_and(|own| own.id() == link.id() && own.target() == link.target())
    }

    /// All parts of a link are one thing to click.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.message == other.message
            && other.link.as_ref().map_or(self == other, |link| self.is_link(link))
    }
}

/// The shape that the mouse cursor should take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    /// The widget has no wish.
    #[default]
    Default,
    /// A hand, over a link.
    Hand,
    /// An I-beam, over text that can be selected.
    Text,
}

/// What the pointer and the focus are on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Attention {
    /// The cursor to show.
    pub cursor: Cursor,
    /// What is under the pointer.
    pub hovered: Option<Target>,
    /// What the pointer went down on, while that can still become a click.
    pub pressed: Option<Target>,
    /// The link that the keyboard or gamepad is on.
    pub focused: Option<Target>,
}

impl Attention {
    pub(crate) const NONE: &Self =
        &Self { cursor: Cursor::Default, hovered: None, pressed: None, focused: None };
}

/// How a widget shows attention and selection. Only colours, lines and highlights of the styles
/// count, so text never moves under the pointer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feedback {
    /// Over a hovered link: a faint highlight.
    pub hover: Style,
    /// Over a pressed link: a stronger one.
    pub press: Style,
    /// Over the focused link: the stronger highlight and an underline.
    pub focus: Style,
    /// Behind selected text: translucent blue.
    pub selection: Color,
}

impl Default for Feedback {
    fn default() -> Self {
        // Grey shows on light and dark alike, and leaves the link its own colour.
        let highlighted = |alpha| Style::new().highlight(Color::rgba(150, 150, 150, alpha));
        Self {
            hover: highlighted(70),
            press: highlighted(130),
            focus: highlighted(130).underline(None),
            selection: Color::rgba(60, 130, 255, 120),
        }
    }
}
