//! A layout's text mesh, in drawing order: highlights, glyphs and placeholders, then lines.
//!
//! Each glyph's texels land one to one on device pixels; the fraction of a pixel that is left
//! over is in its picture.

use super::Mesh;
use super::bars::{self, Bar};
use super::device::{DeviceScale, nearest, pixel_and_step};
use super::paged::PagedQuads;
use super::quads::quad;
use crate::atlas::{Atlas, GlyphRequest, SUBPIXEL_STEPS};
use crate::layout::Segment;
use crate::shape::{Content, Plan};
use crate::{Glyph, Layout, Rect};
use glam::{Vec2, Vec4, Vec4Swizzles};

/// From this many device pixels per em, half a pixel out of place no longer shows.
const WHOLE_PIXELS_FROM: f32 = 48.0;

/// Writes over `mesh`, which is empty or an earlier text mesh, and keeps its pages for this frame.
pub(crate) fn write_text(
    layout: &Layout,
    scale: DeviceScale,
    opacity: f32,
    atlas: &mut Atlas,
    mesh: &mut Mesh,
) {
    let mut writer = TextWriter { layout, scale, opacity, atlas, quads: PagedQuads::over(mesh) };
    let has_bars = layout.shaped.style.paint.has_bars()
        || layout.document().paints.values().any(|paint| paint.has_bars());
    if has_bars {
        writer.bars(Bar::Highlight);
    }
    for segment in &layout.segments {
        if let Content::Text(plan) = &layout.shaped.runs[segment.run].content {
            writer.glyphs(segment, plan);
        }
    }
    for image in &layout.images {
        writer.quads.push(quad(image.rect, [Vec2::ZERO; 4], [0; 4]));
    }
    if has_bars {
        writer.bars(Bar::Underline);
        writer.bars(Bar::Strikethrough);
    }
    writer.quads.finish(writer.atlas);
}

struct TextWriter<'a> {
    layout: &'a Layout,
    scale: DeviceScale,
    opacity: f32,
    atlas: &'a mut Atlas,
    quads: PagedQuads<'a>,
}

impl TextWriter<'_> {
    fn glyphs(&mut self, segment: &Segment, plan: &Plan) {
        let size = self.layout.shaped.spans[self.layout.shaped.runs[segment.run].span].size
            * self.scale.get();
        let request = GlyphRequest { face: &plan.face, size };
        let color = self.layout.color_at(segment.text.start).faded(self.opacity);
        let colors = [color.premultiplied(), [color.a; 4]];
        let glyphs = &self.layout.glyphs[segment.glyphs.clone()];
        // Square characters are too many to draw four times each, and are spaced evenly anyway.
        let needs_steps =
            !(plan.key.script.is_east_asian() || plan.face.font.pixelated || plan.face.has_color);
        if needs_steps && size < WHOLE_PIXELS_FROM && self.atlas.has_subpixels() {
            self.glyph_quads::<SUBPIXEL_STEPS>(glyphs, &request, colors);
        } else {
            self.glyph_quads::<1>(glyphs, &request, colors);
        }
    }

    /// `colors` are for masks and for colour glyphs.
    #[inline(never)]
    fn glyph_quads<const STEPS: u32>(
        &mut self,
        glyphs: &[Glyph],
        request: &GlyphRequest<'_>,
        colors: [[u8; 4]; 2],
    ) {
        let (scale, to_layout) = (self.scale.get(), self.scale.get().recip());
        let strike = request.strike();
        let mut glyphs = glyphs.iter();
        loop {
            let page = self.quads.page();
            let room = self.quads.room_for(glyphs.len());
            let mut count = 0;
            // Runs until a glyph is not in the atlas, or not on this page.
            let stranger = glyphs.as_slice().iter().enumerate().find_map(|(index, glyph)| {
                let (x, step) = pixel_and_step::<STEPS>(glyph.position.x * scale);
                let y = nearest(glyph.position.y * scale);
                let Some(slot) =
                    self.atlas.recent(strike.key(glyph.id, step)).filter(|slot| slot.fits(page))
                else {
                    return Some((index, glyph.id, step));
                };
                let bounds = (Vec4::new(x, y, x, y) + slot.bounds) * to_layout;
                let [rect, uv] =
                    [bounds, slot.uv].map(|corners| Rect { min: corners.xy(), max: corners.zw() });
                // A space gets a quad too, which the next one overwrites. A branch would be mispredicted.
                room[count] = quad(rect, uv.corners(), colors[usize::from(slot.is_color)]);
                count += usize::from(slot.page.is_some());
                None
            });
            self.quads.advance(count);
            let Some((index, glyph, step)) = stranger else { return };
            glyphs = glyphs.as_slice()[index..].iter();
            if let Some(page) = self.atlas.fetch(request, glyph, step) {
                self.quads.turn_to(page, self.atlas);
            }
        }
    }

    fn bars(&mut self, bar: Bar) {
        let white = [self.atlas.white_uv(); 4];
        bars::for_each(self.layout, bar, self.scale, |rect, color| {
            self.quads.push(quad(rect, white, color.faded(self.opacity).premultiplied()));
        });
    }
}
