//! What few lines have, and changes their size once they are fitted: letter spacing at the end, a
//! pen that goes back over the text, and scripts that need more height than the primary font has.

use super::fit::LineFit;
use super::fitted::FittedLine;
use crate::ShapedText;

impl ShapedText {
    #[inline]
    pub(super) fn may_need_adjusting(&self) -> bool {
        self.has_letter_spacing || self.has_tall_runs || !self.document.markers.is_empty()
    }
}

impl LineFit<'_> {
    pub fn adjust(&self, line: &mut FittedLine<'_>) {
        let hanging_from = self.hanging_from(line.glyphs.end);
        let (pen, furthest) = self.follow_pen(line, hanging_from);
        if line.suffix.is_none() {
            line.trailing_spacing = self.spacing_before(hanging_from);
        }
        let end = pen - line.trailing_spacing;
        line.width = end.max(furthest);
        line.backtrack = line.width - end;
        if self.shaped.has_tall_runs && self.room.property(|block| block.line_height).is_none() {
            self.make_room_for_tall_runs(line);
        }
    }

    /// The letter spacing at the right of a line that ends before `glyph`.
    #[inline(never)]
    pub fn spacing_before(&self, glyph: usize) -> f32 {
        if !self.shaped.has_letter_spacing || glyph == self.start.glyph {
            return 0.0;
        }
        let rightmost =
            if self.paragraph.level.is_multiple_of(2) { glyph - 1 } else { self.start.glyph };
        let runs = &self.shaped.runs[self.start.run..self.paragraph.items.end];
        let run = &runs[runs.partition_point(|run| run.glyphs.end <= rightmost)];
        let is_spaced = self.shaped.plan_of(run).is_some_and(|plan| !plan.key.script.is_cursive());
        if is_spaced { self.shaped.spans[run.span].letter_spacing } else { 0.0 }
    }

    /// Where the pen ends, and how far the text had reached at the furthest place where it went back.
    fn follow_pen(&self, line: &FittedLine<'_>, hanging_from: usize) -> (f32, f32) {
        let (mut pen, mut furthest) = (0.0, 0.0f32);
        for run in &self.shaped.runs[line.runs.clone()] {
            let advance = self.width_on_line(run, pen, hanging_from);
            if advance < 0.0 {
                // With negative spacing, a letter reaches past the pen.
                furthest = furthest.max(pen - self.spacing_before(run.glyphs.start).min(0.0));
            }
            pen += advance;
        }
        (pen + line.suffix.map_or(0.0, |suffix| self.shaped.runs[suffix].width), furthest)
    }

    fn make_room_for_tall_runs(&self, line: &mut FittedLine<'_>) {
        for run in &self.shaped.runs[line.runs.clone()] {
            if let Some(plan) = self.shaped.plan_of(run).filter(|plan| plan.is_tall) {
                let span = &self.shaped.spans[run.span];
                let metrics = plan.face.metrics.scaled(span.size);
                line.above = line.above.max(metrics.ascent + span.rise);
                line.below = line.below.max(metrics.descent - span.rise);
            }
        }
    }
}
