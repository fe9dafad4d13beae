//! How far ink hangs below the last line. Khmer and the Indic scripts stack letters and vowels
//! lower than a font's descent, which shows where a view ends right at that line.

use super::Layout;

impl Layout {
    /// The pixels by which such letters on the last line reach below it, up to half its height.
    #[inline]
    pub(crate) fn overhang_below(&self) -> f32 {
        let Some(line) = self.lines.last() else { return 0.0 };
        let mut bottom = line.rect.max.y;
        for segment in &self.segments[line.segments.clone()] {
            let plan = self.shaped.plan_of(&self.shaped.runs[segment.run]);
            let Some(face) = plan.filter(|plan| plan.stacks_marks).map(|plan| &plan.face) else {
                continue;
            };
            let size = self.span_of(segment).size * self.zoom;
            for glyph in &self.glyphs[segment.glyphs.clone()] {
                bottom = bottom.max(glyph.position.y + face.depth_of(glyph.id) * size);
            }
        }
        (bottom - line.rect.max.y).min(line.rect.height() / 2.0)
    }
}
