//! The room that text is laid out in, and what happens when it needs more.

use super::column::Band;
use super::room::TOLERANCE;
use crate::Rect;
use crate::geometry::is_positive;

/// Lines are aligned in no larger a box than this, which keeps positions finite at any scale.
pub(super) const LARGEST: f32 = 1e9;

/// What becomes of text that needs more than its label's height or count of lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Overflow {
    /// It reaches past the height. Lines past a count are left out.
    #[default]
    Visible,
    /// It is cut at the edges of the box, through glyphs and images.
    Clip,
    /// Only the lines that fit whole are kept.
    Truncate,
    /// The last line that fits is filled up to an ellipsis.
    Ellipsis,
    /// Everything is scaled down until it fits with no word broken. If it still does not at the
    /// least size, it ends in an ellipsis.
    Shrink {
        /// The least that the label's font size may become, in pixels.
        min_size: f32,
    },
    /// The lines are dealt onto pages, and [one](crate::Label::set_page) is shown.
    Pages,
}

/// Where the lines stand in a label's height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum VerticalAlign {
    /// At the top.
    #[default]
    Top,
    /// In the middle.
    Middle,
    /// At the bottom.
    Bottom,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TextBox {
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub max_lines: Option<usize>,
    pub overflow: Overflow,
    pub page: usize,
    pub vertical_align: VerticalAlign,
}

impl TextBox {
    pub fn needs_ellipsis(&self) -> bool {
        matches!(self.overflow, Overflow::Ellipsis | Overflow::Shrink { .. })
    }

    /// Fails with the name of a side that is no length.
    #[inline]
    pub(super) fn check(&self) -> Result<(), &'static str> {
        let check =
            |what, side: Option<f32>| if side.is_none_or(is_positive) { Ok(()) } else { Err(what) };
        check("width", self.width).and(check("height", self.height))
    }

    /// Whether every line is kept, whatever they are.
    #[inline]
    pub(super) fn keeps_all(&self) -> bool {
        self.overflow == Overflow::Visible && self.max_lines.is_none()
    }

    /// Whether the line at `index`, from `top` to `bottom`, is kept.
    pub(super) fn admits(&self, index: usize, Band { top, bottom, .. }: Band) -> bool {
        let is_within = |height| match self.overflow {
            Overflow::Visible => true,
            Overflow::Clip => top < height,
            _ => bottom <= height + TOLERANCE,
        };
        self.max_lines.is_none_or(|count| index < count) && self.height.is_none_or(is_within)
    }

    /// The box that holds as much at full size as this one does at `zoom`.
    pub(super) fn at_zoom(&self, zoom: f32) -> Self {
        Self {
            width: self.width.map(|width| width / zoom),
            height: self.height.map(|height| height / zoom),
            ..*self
        }
    }

    pub(super) fn clip(&self) -> Option<Rect> {
        let span = |side: Option<f32>| side.map_or((-LARGEST, LARGEST), |side| (0.0, side));
        let ((left, right), (top, bottom)) = (span(self.width), span(self.height));
        (self.overflow == Overflow::Clip)
            .then(|| Rect { min: (left, top).into(), max: (right, bottom).into() })
    }

    /// How far down lines of this `height` start.
    #[inline]
    pub(super) fn top_for(&self, height: f32) -> f32 {
        let slack = self.height.map_or(0.0, |own| (own.min(LARGEST) - height).max(0.0));
        match self.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Middle => slack / 2.0,
            VerticalAlign::Bottom => slack,
        }
    }
}
