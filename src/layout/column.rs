//! Stacks lines from the top down. Most stand right under the one before; one that was given a
//! distance from the last baseline may leave a gap, or overlap.

use super::fitted::FittedLine;

/// Where a line stands. Neither edge is above that of the line before, so lines can be searched by
/// height even where they overlap.
#[derive(Clone, Copy, Default)]
pub(super) struct Band {
    pub top: f32,
    pub baseline: f32,
    pub bottom: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    last: Option<Band>,
}

impl Column {
    /// Where `line` would stand if it came next.
    #[inline]
    pub fn band_for(&self, line: &FittedLine<'_>) -> Band {
        match (self.last, line.advance) {
            (Some(last), Some(advance)) => {
                let baseline = last.baseline + advance;
                let top = (baseline - line.above).max(last.top);
                Band { top, baseline, bottom: (baseline + line.below).max(last.bottom) }
            }
            _ => {
                let top = self.height();
                Band { top, baseline: top + line.above, bottom: top + line.height() }
            }
        }
    }

    #[inline]
    pub fn push(&mut self, line: &FittedLine<'_>) -> Band {
        *self.last.insert(self.band_for(line))
    }

    #[inline]
    pub fn height(&self) -> f32 {
        self.last.map_or(0.0, |last| last.bottom)
    }
}
