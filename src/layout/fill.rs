//! Copies a fitted line's glyphs into the layout in text order, as segments of one paint each.
//! Their positions are offsets from the pen until the line is placed.

use super::fit::{FittedLine, whole_width};
use super::{Glyph, PlacedImage, Segment};
use crate::shape::{Content, ShapedGlyph, ShapedText};
use glam::Vec2;

/// The parts of a layout that grow with each line.
pub(super) struct LineWriter<'a> {
    pub shaped: &'a ShapedText,
    pub segments: &'a mut Vec<Segment>,
    pub glyphs: &'a mut Vec<Glyph>,
    pub images: &'a mut Vec<PlacedImage>,
    pub reshaped: &'a mut Vec<ShapedGlyph>,
}

impl LineWriter<'_> {
    pub fn fill(&mut self, fitted: &FittedLine<'_>, line: usize) {
        let shaped = self.shaped;
        let offset_of = |glyph: usize| {
            if glyph < fitted.glyphs.end { shaped.glyphs[glyph].offset() } else { fitted.text.end }
        };
        let hanging_offset = offset_of(fitted.hanging_from);
        let mut reshaped = std::mem::take(self.reshaped);
        let mut x = 0.0;
        for (run, index) in shaped.runs[fitted.runs.clone()].iter().zip(fitted.runs.clone()) {
            let text = run.text.start.max(fitted.text.start)..run.text.end.min(fitted.text.end);
            let part =
                run.glyphs.start.max(fitted.glyphs.start)..run.glyphs.end.min(fitted.glyphs.end);
            let cuts_unsafely = |glyph| {
                run.glyphs.start < glyph
                    && glyph < run.glyphs.end
                    && shaped.glyphs[glyph].unsafe_to_break
            };
            let glyphs = match &run.content {
                Content::Text(plan) if cuts_unsafely(part.start) || cuts_unsafely(part.end) => {
                    reshaped.clear();
                    plan.shape(shaped.document.text(), text.clone(), &mut reshaped);
                    &reshaped[..]
                }
                Content::Text(_) => &shaped.glyphs[part],
                _ => &[],
            };
            let advance = if matches!(run.content, Content::Text(_)) {
                0.0
            } else {
                whole_width(shaped, run, x)
            };
            let whole = Segment {
                run: index,
                text,
                glyphs: 0..0,
                line,
                level: run.level,
                hangs: false,
                extent: 0.0..0.0,
                advance,
            };
            x += self.push_segments(whole, glyphs, hanging_offset, fitted.paragraph.level);
        }
        *self.reshaped = reshaped;
    }

    /// Cuts `whole` where the paint changes and where the hanging spaces start. Returns its width.
    fn push_segments(
        &mut self,
        whole: Segment,
        mut glyphs: &[ShapedGlyph],
        hanging_offset: usize,
        paragraph_level: u8,
    ) -> f32 {
        let scale = self.shaped.runs[whole.run].scale;
        let (mut start, mut width) = (whole.text.start, 0.0);
        // The last cluster so far, and how much of its width belongs to the text after `start`.
        let (mut cluster, mut owed): (&[ShapedGlyph], f32) = (&[], 0.0);
        while start < whole.text.end {
            let hangs = start >= hanging_offset;
            let paint_end = self.shaped.document.paints.span_at(start).0.end;
            let end = if glyphs.is_empty() && cluster.is_empty() {
                whole.text.end
            } else {
                whole.text.end.min(paint_end).min(if hangs { usize::MAX } else { hanging_offset })
            };
            let count = if end == whole.text.end {
                glyphs.len()
            } else {
                glyphs.partition_point(|glyph| glyph.offset() < end)
            };
            let (own, rest) = glyphs.split_at(count);
            let first_glyph = self.glyphs.len();
            self.glyphs.extend(own.iter().map(|glyph| Glyph {
                id: glyph.id,
                cluster: glyph.cluster,
                position: Vec2::new(glyph.x_offset as f32 * scale, glyph.y_offset as f32 * -scale),
                advance: glyph.advance as f32 * scale,
            }));
            let advance = whole.advance + self.shaped.runs[whole.run].width_of(own);

            let borrowed = owed;
            let cluster_end = rest.first().map_or(whole.text.end, ShapedGlyph::offset);
            cluster = own.chunk_by(|a, b| a.cluster == b.cluster).next_back().unwrap_or(cluster);
            owed = if end < cluster_end {
                self.share_after(end, cluster, cluster_end, whole.run)
            } else {
                0.0
            };
            // Rule L1 of the bidi algorithm: white space at the end of a line follows the paragraph.
            let level = if hangs { paragraph_level } else { whole.level };
            let extent =
                if level % 2 == 0 { -borrowed..advance - owed } else { owed..advance + borrowed };
            let own_glyphs = first_glyph..self.glyphs.len();
            self.segments.push(Segment {
                text: start..end,
                glyphs: own_glyphs,
                level,
                hangs,
                extent,
                advance,
                ..whole
            });
            (start, glyphs, width) = (end, rest, width + advance);
        }
        width
    }

    /// The width of a ligature that belongs to its characters from `offset` on, shared evenly.
    /// A link or an underline can start inside one.
    #[cold]
    fn share_after(
        &self,
        offset: usize,
        cluster: &[ShapedGlyph],
        cluster_end: usize,
        run: usize,
    ) -> f32 {
        let Some(first) = cluster.first() else { return 0.0 };
        let share = (cluster_end - offset) as f32 / (cluster_end - first.offset()) as f32;
        self.shaped.runs[run].width_of(cluster) * share
    }
}
