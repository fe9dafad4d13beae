//! Sizes of shaped text, without laying it out.

use super::column::Column;
use super::fit::Fitter;
use crate::ShapedText;
use crate::geometry::is_positive;
use glam::Vec2;

impl ShapedText {
    /// The size of the text when it wraps at `width`, or only at its own line breaks for `None`.
    /// Laying it out at the width that this returns gives the same lines.
    pub fn measure(&self, width: impl Into<Option<f32>>) -> Vec2 {
        let width = width.into();
        if width.is_none_or(is_positive) { size_of(Fitter::new(self, width)) } else { Vec2::ZERO }
    }

    /// The width of the widest word or image: the least at which no word is broken.
    pub fn min_content_width(&self) -> f32 {
        size_of(Fitter::new(self, Some(0.0)).keeping_words_whole()).x
    }

    /// The width of the widest paragraph: the least at which nothing wraps.
    pub fn max_content_width(&self) -> f32 {
        self.measure(None).x
    }

    #[inline]
    pub(super) fn has_line_properties(&self) -> bool {
        !self.document.blocks.is_empty() || self.style.block.get().is_some()
    }

    /// Whether some line may stand away from the left edge when no width is given.
    pub(super) fn has_lines_to_align(&self) -> bool {
        self.has_line_properties()
            || !self.document.markers.is_empty()
            || self.paragraphs.iter().any(|paragraph| paragraph.level > 0)
    }
}

fn size_of(lines: Fitter<'_>) -> Vec2 {
    let mut column = Column::default();
    lines.fold(Vec2::ZERO, |size, line| {
        Vec2::new(size.x.max(line.outer_width()), column.push(&line).bottom)
    })
}
