//! The steps from shaped text to a finished layout, in their order.

use super::column::Column;
use super::{Layout, TextBox, fill, overflow, reorder};
use crate::document::SpanIndex;
use crate::{Limits, Rect, WarningKind};
use glam::Vec2;

impl Layout {
    pub(crate) fn wrap(&mut self, text_box: &TextBox, limits: &Limits) {
        self.clear();
        if let Err(side) = text_box.check() {
            self.warning = Some(self.document().warning(0, WarningKind::BadLength(side)));
            return;
        }
        self.zoom = overflow::zoom(&self.shaped, text_box);
        let zoomed = (self.zoom != 1.0).then(|| text_box.at_zoom(self.zoom));
        self.write_lines(zoomed.as_ref().unwrap_or(text_box), limits.runs);
        if self.lines.len() > limits.runs {
            *self = Self { shaped: std::mem::take(&mut self.shaped), ..Self::default() };
            self.warning = Some(self.document().warning(0, WarningKind::TooManyRuns(limits.runs)));
            return;
        }
        let top = text_box.top_for(self.size.y * self.zoom);
        if self.zoom != 1.0 || top != 0.0 {
            self.scale_and_lower(self.zoom, top);
        }
        self.images.sort_unstable_by_key(|image| image.offset);
        self.rein_in_marks();
        self.find_link_rects();
        self.clip = text_box.clip();
        if let Some(clip) = self.clip {
            self.images.retain(|image| image.rect.intersection(clip).is_some());
            self.link_rects
                .retain_mut(|(_, rect)| rect.intersection(clip).map(|kept| *rect = kept).is_some());
        }
        self.limit_outlines(limits.outline_width);
        if let Some(end) = self.end_of_budget(None, limits.label_quads) {
            let kind = WarningKind::TooManyQuads(limits.label_quads);
            self.warning = Some(self.document().warning(end, kind));
        }
    }

    /// Stops at one line more than `most`.
    #[inline]
    fn write_lines(&mut self, text_box: &TextBox, most: usize) {
        let Self { shaped, lines, segments, glyphs, images, reshaped, size, .. } = self;
        // Without a width, lines are aligned against the widest, which only a first pass can tell.
        let width = text_box.width.or_else(|| {
            shaped.has_lines_to_align().then(|| overflow::widest_line(shaped, text_box))
        });
        let mut writer =
            fill::LineWriter { shaped, segments, glyphs, images, paint: SpanIndex::default() };
        let mut column = Column::default();
        self.outcome = overflow::choose_lines(shaped, text_box, |fitted| {
            if lines.len() > most {
                return;
            }
            let first_segment = writer.segments.len();
            let band = column.push(fitted);
            let mut pen = fill::Pen { line: lines.len(), position: Vec2::new(0.0, band.baseline) };
            writer.fill(fitted, &mut pen, reshaped);
            reorder::to_visual_order(&mut writer.segments[first_segment..], writer.glyphs);
            lines.push(writer.place(fitted, first_segment, width, band));
            *size = Vec2::new(size.x.max(fitted.outer_width()), band.bottom);
        });
    }

    #[inline(never)]
    fn scale_and_lower(&mut self, zoom: f32, top: f32) {
        let point = |point: Vec2| point * zoom + Vec2::Y * top;
        let rect = |rect: &mut Rect| *rect = Rect { min: point(rect.min), max: point(rect.max) };
        for line in &mut self.lines {
            rect(&mut line.rect);
            line.baseline = line.baseline * zoom + top;
        }
        for segment in &mut self.segments {
            (segment.left, segment.advance) = (segment.left * zoom, segment.advance * zoom);
            segment.extent = segment.extent.start * zoom..segment.extent.end * zoom;
        }
        for glyph in &mut self.glyphs {
            (glyph.position, glyph.advance) = (point(glyph.position), glyph.advance * zoom);
        }
        self.images.iter_mut().for_each(|image| rect(&mut image.rect));
        self.size *= zoom;
    }

    #[inline]
    fn limit_outlines(&mut self, limit: f32) {
        self.max_outline_width = limit;
        let paints =
            [(0, &self.shaped.style.paint)].into_iter().chain(self.document().paints.iter());
        let too_wide = { paints }.find(|(_, paint)| {
            paint.looks.get().is_some_and(|looks| looks.outline_width > Some(limit))
        });

        if let Some((offset, _)) = too_wide {
            self.warning = Some(
                self.document()
                    .warning(offset, WarningKind::Clamped { what: "outline width", limit }),
            );
        }
    }
}
