//! A layout's text mesh, in drawing order: highlights, glyphs and placeholders, then lines.
//!
//! Each glyph's texels land one to one on device pixels; the fraction of a pixel that is left
//! over is in its picture.

use super::Mesh;
use super::device::{DeviceScale, nearest};
use super::quads::quad;
use crate::atlas::{Atlas, GlyphRequest, PageId, SUBPIXEL_STEPS};
use crate::document::Paint;
use crate::layout::Segment;
use crate::shape::{Content, Plan};
use crate::{Color, Layout, Rect};
use glam::Vec2;

/// From this many device pixels per em, half a pixel out of place no longer shows.
const WHOLE_PIXELS_FROM: f32 = 48.0;

/// Fills `mesh` afresh, and keeps its pages for this frame.
pub(crate) fn write_text(
    layout: &Layout,
    scale: DeviceScale,
    opacity: f32,
    atlas: &mut Atlas,
    mesh: &mut Mesh,
) {
    mesh.clear();
    let mut writer = TextWriter { layout, scale, opacity, atlas, mesh, page: None, unindexed: 0 };
    let is_plain = layout.document().paints.is_empty() && !layout.shaped.style.paint.has_bars();
    if !is_plain {
        writer.bars(Bar::Highlight);
    }
    for segment in &layout.segments {
        if let Content::Text(plan) = &layout.shaped.runs[segment.run].content {
            writer.glyphs(segment, plan);
        }
    }
    for image in &layout.images {
        writer.mesh.vertices.extend(quad(image.rect, [Vec2::ZERO; 4], [0; 4]));
    }
    if !is_plain {
        writer.bars(Bar::Underline);
        writer.bars(Bar::Strikethrough);
    }
    writer.finish();
}

struct TextWriter<'a> {
    layout: &'a Layout,
    scale: DeviceScale,
    opacity: f32,
    atlas: &'a mut Atlas,
    mesh: &'a mut Mesh,
    /// The page of the quads from `unindexed` on. Until a glyph needs one, any page will do.
    page: Option<PageId>,
    unindexed: usize,
}

/// A solid rectangle that runs along text.
#[derive(Clone, Copy)]
enum Bar {
    Highlight,
    Underline,
    Strikethrough,
}

impl TextWriter<'_> {
    fn glyphs(&mut self, segment: &Segment, plan: &Plan) {
        let scale = self.scale.get();
        let size = self.layout.shaped.spans[self.layout.shaped.runs[segment.run].span].size * scale;
        let request = GlyphRequest { face: &plan.face, size };
        let color = self.layout.paint_of(segment).text_color().faded(self.opacity);
        let colors = [color.premultiplied(), [color.a; 4]];
        // Square characters are too many to draw four times each, and are spaced evenly anyway.
        let between_pixels = self.atlas.has_subpixels()
            && size < WHOLE_PIXELS_FROM
            && !(plan.key.script.is_east_asian()
                || plan.face.font.pixelated
                || plan.face.has_color);
        let (steps_per_pixel, stride) =
            if between_pixels { (SUBPIXEL_STEPS as f32, 1) } else { (1.0, SUBPIXEL_STEPS) };

        let to_layout = scale.recip();
        for glyph in &self.layout.glyphs[segment.glyphs.clone()] {
            let steps = nearest(glyph.position.x * scale * steps_per_pixel).wrapping_mul(stride);
            let slot = self.atlas.slot(&request, glyph.id, steps.rem_euclid(SUBPIXEL_STEPS));
            let Some(page) = slot.page else { continue };
            if self.page != Some(page) {
                self.turn_to(page);
            }
            let origin = Vec2::new(
                steps.div_euclid(SUBPIXEL_STEPS) as f32,
                nearest(glyph.position.y * scale) as f32,
            );
            let rect = Rect {
                min: (origin + slot.bounds.min) * to_layout,
                max: (origin + slot.bounds.max) * to_layout,
            };
            self.mesh.vertices.extend(quad(
                rect,
                slot.uv.corners(),
                colors[usize::from(slot.is_color)],
            ));
        }
    }

    /// Writes one quad for each stretch of a line that has the same bar.
    fn bars(&mut self, bar: Bar) {
        let mut open: Option<(Rect, Color)> = None;
        for segment in self
            .layout
            .segments
            .iter()
            .filter(|segment| !segment.hangs && !segment.extent.is_empty())
        {
            let next = bar
                .color(&self.layout.paint_of(segment))
                .map(|color| (self.bar_rect(bar, segment), color));
            match (&mut open, next) {
                (Some((rect, color)), Some((more, same)))
                    if *color == same && continues(*rect, more) =>
                {
                    rect.max.x = more.max.x
                }
                _ => self.solid(std::mem::replace(&mut open, next)),
            }
        }
        self.solid(open);
    }

    fn bar_rect(&self, bar: Bar, segment: &Segment) -> Rect {
        let line = &self.layout.lines()[segment.line];
        let metrics = &self.layout.shaped.spans[self.layout.shaped.runs[segment.run].span].metrics;
        let band = line.band(&segment.extent);
        let band =
            Rect { min: self.scale.snap_point(band.min), max: self.scale.snap_point(band.max) };
        let (depth, thickness) = match bar {
            Bar::Highlight => return band,
            Bar::Underline => (metrics.underline_depth, metrics.underline_thickness),
            Bar::Strikethrough => (-metrics.strikethrough_height, metrics.strikethrough_thickness),
        };
        let top = self.scale.snap(line.baseline) + self.scale.snap(depth);
        let thickness = self.scale.snap(thickness).max(self.scale.get().recip());
        Rect { min: band.min.with_y(top), max: band.max.with_y(top + thickness) }
    }

    fn solid(&mut self, bar: Option<(Rect, Color)>) {
        if let Some((rect, color)) = bar {
            self.mesh.vertices.extend(quad(
                rect,
                [self.atlas.white_uv(); 4],
                color.faded(self.opacity).premultiplied(),
            ));
        }
    }

    fn turn_to(&mut self, page: PageId) {
        self.atlas.keep(page.into());
        if let Some(previous) = self.page.replace(page) {
            self.mesh.index_quads(self.unindexed..self.mesh.vertices.len(), previous.into());
            self.unindexed = self.mesh.vertices.len();
        }
    }

    fn finish(mut self) {
        if self.page.is_none() && !self.mesh.vertices.is_empty() {
            let page = self.atlas.any_page();
            self.turn_to(page);
        }
        if let Some(page) = self.page {
            self.mesh.index_quads(self.unindexed..self.mesh.vertices.len(), page.into());
        }
    }
}

fn continues(bar: Rect, more: Rect) -> bool {
    bar.min.y == more.min.y && bar.max.y == more.max.y && bar.min.x <= more.min.x
}

impl Bar {
    fn color(self, paint: &Paint) -> Option<Color> {
        let line = |shown: Option<bool>, own: Option<Color>| {
            (shown == Some(true)).then(|| own.unwrap_or(paint.text_color()))
        };
        match self {
            Self::Highlight => paint.highlight,
            Self::Underline => line(paint.underline, paint.underline_color),
            Self::Strikethrough => line(paint.strikethrough, paint.strikethrough_color),
        }
    }
}
