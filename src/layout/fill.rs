//! Copies a fitted line's glyphs into the layout in text order, as segments of one paint each.
//!
//! The segments are set one after another from the left edge. For most lines that is where they
//! stay, so their glyphs are written only once.

use super::fitted::FittedLine;
use super::{Glyph, PlacedImage, Segment};
use crate::document::SpanIndex;
use crate::shape::{Content, Run, ShapedGlyph, ShapedText};
use glam::Vec2;
use std::ops::Range;

/// The parts of a layout that grow with each line.
pub(super) struct LineWriter<'a> {
    pub shaped: &'a ShapedText,
    pub segments: &'a mut Vec<Segment>,
    pub glyphs: &'a mut Vec<Glyph>,
    pub images: &'a mut Vec<PlacedImage>,
    /// That of the next segment.
    pub paint: SpanIndex,
}

/// Where the next segment goes.
pub(super) struct Pen {
    pub line: usize,
    pub position: Vec2,
}

impl LineWriter<'_> {
    /// `reshaped` is scratch space for a run whose edge has to be shaped again.
    #[inline]
    pub fn fill(
        &mut self,
        fitted: &FittedLine<'_>,
        pen: &mut Pen,
        reshaped: &mut Vec<ShapedGlyph>,
    ) {
        let shaped = self.shaped;
        for index in fitted.runs.clone() {
            let run = &shaped.runs[index];
            let text = run.text.start.max(fitted.text.start)..run.text.end.min(fitted.text.end);
            let part =
                run.glyphs.start.max(fitted.glyphs.start)..run.glyphs.end.min(fitted.glyphs.end);
            let paint_end = shaped.document.paints.advance(&mut self.paint, text.start);
            if !matches!(run.content, Content::Text(_)) {
                self.push_segment(
                    fitted,
                    pen,
                    index,
                    text,
                    &[],
                    fitted.room.width_of(shaped, run, pen.position.x),
                );
                continue;
            }

            if part == run.glyphs && text.end <= paint_end.min(fitted.hanging_offset) {
                self.push_segment(fitted, pen, index, text, &shaped.glyphs[part], run.width);
            } else {
                let glyphs = reshaped_if_needed(shaped, run, fitted, &text, part, reshaped);
                self.push_cut_up(fitted, pen, index, text, glyphs);
            }
        }
        if let Some(index) = fitted.suffix {
            self.push_suffix(fitted, pen, index);
        }
    }

    #[cold]
    fn push_suffix(&mut self, fitted: &FittedLine<'_>, pen: &mut Pen, index: usize) {
        let shaped = self.shaped;
        let (run, end, first_glyph) = (&shaped.runs[index], fitted.text.end, self.glyphs.len());
        let paint = shaped.document.paints.find(end.saturating_sub(1).max(fitted.text.start));
        // A hyphen belongs to its word, and an ellipsis to the paragraph.
        let is_hyphen = shaped.suffixes[run.span].hyphen == Some(index);
        let level = self
            .segments
            .last()
            .filter(|_| is_hyphen)
            .map_or(fitted.paragraph.level, |last| last.level);
        let segment = self.push_segment(
            fitted,
            pen,
            index,
            end..end,
            &shaped.glyphs[run.glyphs.clone()],
            run.width,
        );
        (segment.paint, segment.level) = (paint, level);
        self.glyphs[first_glyph..].iter_mut().for_each(|glyph| glyph.cluster = end as u32);
        if level % 2 == 1 {
            // Its glyphs are in visual order already, and are about to be reversed.
            self.glyphs[first_glyph..].reverse();
        }
    }

    /// Cuts a run's `text` where the paint changes and where the hanging spaces start.
    #[inline(never)]
    fn push_cut_up(
        &mut self,
        fitted: &FittedLine<'_>,
        pen: &mut Pen,
        index: usize,
        text: Range<usize>,
        mut glyphs: &[ShapedGlyph],
    ) {
        let run = &self.shaped.runs[index];
        let mut start = text.start;
        // The last cluster so far, and how much of its width belongs to the text from `start` on.
        let (mut cluster_start, mut cluster_width, mut borrowed) = (start, 0.0, 0.0);
        while start < text.end {
            let hanging_offset =
                if start < fitted.hanging_offset { fitted.hanging_offset } else { usize::MAX };
            let paint_end = self.shaped.document.paints.advance(&mut self.paint, start);
            let end = text.end.min(paint_end).min(hanging_offset);
            let (own, width) =
                run.measure_until(glyphs, if end == text.end { usize::MAX } else { end });
            let rest = &glyphs[own.len()..];
            let segment = self.push_segment(fitted, pen, index, start..end, own, width);

            // A link or an underline can start inside a ligature, whose width is then shared evenly.
            let cluster_end = rest.first().map_or(text.end, ShapedGlyph::offset);
            let mut lent = 0.0;
            if end < cluster_end {
                if let Some(cluster) = own.chunk_by(|a, b| a.cluster == b.cluster).next_back() {
                    (cluster_start, cluster_width) = (cluster[0].offset(), run.width_of(cluster));
                }
                lent = cluster_width * (cluster_end - end) as f32
                    / (cluster_end - cluster_start) as f32;
            }
            let (left, right) =
                if segment.is_right_to_left() { (lent, borrowed) } else { (-borrowed, -lent) };
            segment.extent = segment.extent.start + left..segment.extent.end + right;
            (start, glyphs, borrowed) = (end, rest, lent);
        }
    }

    #[inline(always)]
    fn push_segment(
        &mut self,
        fitted: &FittedLine<'_>,
        pen: &mut Pen,
        run: usize,
        text: Range<usize>,
        glyphs: &[ShapedGlyph],
        advance: f32,
    ) -> &mut Segment {
        let Run { scale, level, span, .. } = self.shaped.runs[run];
        let span = &self.shaped.spans[span];
        let offset_scale = Vec2::new(scale, -scale / span.stretch);
        let hangs = text.start >= fitted.hanging_offset && !text.is_empty();
        // Rule L1 of the bidi algorithm: white space at the end of a line follows the paragraph.
        let level = if hangs { fitted.paragraph.level } else { level };
        let (left, first_glyph, mut units) = (pen.position.x, self.glyphs.len(), 0);
        let origin = Vec2::new(left, pen.position.y - span.rise);
        // The width of the glyphs before one, and its own.
        let mut step = move |glyph: &ShapedGlyph| {
            let before = units as f32 * scale;
            units += i64::from(glyph.advance);
            (before, glyph.advance as f32 * scale)
        };
        let place = |glyph: &ShapedGlyph, x: f32, own: f32| {
            let offset = Vec2::new(glyph.x_offset as f32, glyph.y_offset as f32) * offset_scale;
            let position = Vec2::new(origin.x + x, origin.y) + offset;
            Glyph { id: glyph.id, cluster: glyph.cluster, position, advance: own }
        };
        if level % 2 == 0 {
            self.glyphs.extend(glyphs.iter().map(move |glyph| {
                let (before, own) = step(glyph);
                place(glyph, before, own)
            }));
        } else {
            self.glyphs.extend(glyphs.iter().map(move |glyph| {
                let (before, own) = step(glyph);
                place(glyph, advance - before - own, own)
            }));
        }
        pen.position.x += advance;
        let (glyphs, extent, index) =
            (first_glyph..self.glyphs.len(), left..left + advance, self.segments.len());
        self.segments.push(Segment {
            run,
            paint: self.paint,
            text,
            glyphs,
            line: pen.line,
            level,
            hangs,
            left,
            advance,
            extent,
        });
        &mut self.segments[index]
    }
}

/// The glyphs for the `text` of a run that is on this line: its `part` as shaped, unless a cut
/// changes the glyphs beside it and the line has room for the change.
fn reshaped_if_needed<'a>(
    shaped: &'a ShapedText,
    run: &Run,
    fitted: &FittedLine<'_>,
    text: &Range<usize>,
    part: Range<usize>,
    scratch: &'a mut Vec<ShapedGlyph>,
) -> &'a [ShapedGlyph] {
    let is_unsafe_cut = |glyph| {
        run.glyphs.start < glyph && glyph < run.glyphs.end && shaped.glyphs[glyph].unsafe_to_break
    };
    let needs_it = is_unsafe_cut(part.start) || is_unsafe_cut(part.end);
    let part = &shaped.glyphs[part];
    if !needs_it {
        return part;
    }
    scratch.clear();
    shaped.reshape(run, text.clone(), scratch);
    let width = |glyphs: &[ShapedGlyph]| {
        run.width_of(
            &glyphs[..glyphs.partition_point(|glyph| glyph.offset() < fitted.hanging_offset)],
        )
    };
    if width(scratch) - width(part) <= fitted.slack().max(0.0) { scratch } else { part }
}
