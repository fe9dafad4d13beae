//! A layout's text mesh, in drawing order: highlights, shadows, outlines, glyphs and placeholders,
//! then lines.
//!
//! Each glyph's texels land one to one on device pixels; the fraction of a pixel that is left
//! over is in its picture.

use super::bars::{self, Bar};
use super::device::{nearest, pixel_and_step};
use super::looks::Layer;
use super::moment::clip_quad;
use super::paged::PagedQuads;
use super::quads::quad;
use super::{Mesh, Moment};
use crate::atlas::{Atlas, GlyphRequest, SUBPIXEL_STEPS};
use crate::document::{Group, Looks};
use crate::layout::Segment;
use crate::shape::Plan;
use crate::{Glyph, Layout, Rect};
use glam::{Vec2, Vec4, Vec4Swizzles};

/// From this many device pixels per em, half a pixel out of place no longer shows.
const WHOLE_PIXELS_FROM: f32 = 48.0;

/// Writes over `mesh`, which is empty or an earlier text mesh, and keeps its pages for this frame.
/// Returns whether the mesh depends on the time.
pub(crate) fn write_text(
    layout: &Layout,
    moment: &Moment,
    atlas: &mut Atlas,
    mesh: &mut Mesh,
) -> bool {
    let mut writer =
        TextWriter { layout, moment, atlas, quads: PagedQuads::over(mesh), moves: false };
    // One step of growth for all the segments.
    writer.quads.room_for(layout.glyphs.len() + layout.images.len());
    let paints = || layout.document().paints.values().chain([&layout.shaped.style.paint]);
    let has_bars = paints().any(|paint| paint.has_bars()) || !layout.document().markers.is_empty();
    let has_looks = paints().any(|paint| paint.looks.get().is_some());
    if has_bars {
        writer.bars(Bar::Highlight);
    }
    if let Some(([start, end], color)) = moment.selection {
        writer.selection(start..end.min(moment.revealed), color);
    }
    if has_looks {
        writer.layer(Layer::Shadow, true);
        writer.layer(Layer::Outline, true);
    }
    writer.layer(Layer::Fill, has_looks);
    for image in layout.images.iter().filter(|image| image.offset < moment.revealed) {
        writer.quads.push(quad(image.rect, [Vec2::ZERO; 4], [0; 4]));
    }
    if has_bars {
        [Bar::Underline, Bar::Strikethrough, Bar::Rule, Bar::Cover]
            .into_iter()
            .for_each(|bar| writer.bars(bar));
    }
    let TextWriter { quads, atlas, moves, .. } = writer;
    quads.finish(atlas);
    if let Some(clip) = layout.clip {
        mesh.vertices.as_chunks_mut().0.iter_mut().for_each(|quad| clip_quad(quad, clip));
    }
    moves
}

pub(super) struct TextWriter<'a> {
    pub layout: &'a Layout,
    pub moment: &'a Moment,
    pub atlas: &'a mut Atlas,
    pub quads: PagedQuads<'a>,
    moves: bool,
}

impl TextWriter<'_> {
    #[inline]
    fn layer(&mut self, layer: Layer, has_looks: bool) {
        let layout = self.layout;
        for segment in &layout.segments {
            let Some(plan) = layout.shaped.plan_of(&layout.shaped.runs[segment.run]) else {
                continue;
            };
            let may_need_more = has_looks || layout.span_of(segment).stretch != 1.0;
            if !(may_need_more && self.try_looks(segment, plan, layer)) && layer == Layer::Fill {
                self.plain_glyphs(segment, plan);
            }
        }
    }

    /// Writes the glyphs of a segment that turns out to need more than plain quads. Returns whether it did.
    #[inline(never)]
    fn try_looks(&mut self, segment: &Segment, plan: &Plan, layer: Layer) -> bool {
        let layout = self.layout;
        let mut looks = layout.shaped.style.paint.looks.get().cloned().unwrap_or_default();
        layout
            .document()
            .paints
            .get(segment.paint)
            .and_then(|own| own.looks.get())
            .inspect(|own| looks.apply(own));
        self.moves |= looks.moves();
        let needs_more = looks != Looks::default() || layout.span_of(segment).stretch != 1.0;
        if needs_more {
            self.glyphs_with_looks(segment, plan, &looks, layer);
        }
        needs_more
    }

    #[inline]
    fn plain_glyphs(&mut self, segment: &Segment, plan: &Plan) {
        let request = self.request(segment, plan);
        let color = self.layout.color_of(segment).faded(self.moment.opacity);
        let colors = [color.premultiplied(), [color.a; 4]];
        let glyphs = self.moment.glyphs(self.layout, segment);
        self.plain_quads(glyphs, &request, self.has_steps(plan, &request), colors);
    }

    /// `colors` are for masks and for colour glyphs.
    #[inline]
    pub fn plain_quads(
        &mut self,
        glyphs: &[Glyph],
        request: &GlyphRequest<'_>,
        has_steps: bool,
        colors: [[u8; 4]; 2],
    ) {
        if has_steps {
            self.glyph_quads::<SUBPIXEL_STEPS>(glyphs, request, colors);
        } else {
            self.glyph_quads::<1>(glyphs, request, colors);
        }
    }

    #[inline]
    pub fn request<'a>(&self, segment: &Segment, plan: &'a Plan) -> GlyphRequest<'a> {
        GlyphRequest::new(
            &plan.face,
            self.layout.span_of(segment).size * self.layout.zoom * self.moment.scale.get(),
        )
    }

    /// Whether glyphs are drawn between pixels. Square characters are too many to draw four times
    /// each, and are spaced evenly anyway.
    #[inline]
    pub fn has_steps(&self, plan: &Plan, request: &GlyphRequest<'_>) -> bool {
        let needs_steps =
            !(plan.key.script.is_east_asian() || plan.face.font.pixelated || plan.face.has_color);
        needs_steps && request.size < WHOLE_PIXELS_FROM && self.atlas.has_subpixels()
    }

    #[inline(never)]
    fn glyph_quads<const STEPS: u32>(
        &mut self,
        glyphs: &[Glyph],
        request: &GlyphRequest<'_>,
        colors: [[u8; 4]; 2],
    ) {
        let (scale, to_layout) = (self.moment.scale.get(), self.moment.scale.get().recip());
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

    fn selection(&mut self, range: std::ops::Range<usize>, color: crate::Color) {
        let (white, scale) = ([self.atlas.white_uv(); 4], self.moment.scale);
        let color = color.faded(self.moment.opacity).premultiplied();
        self.layout.for_each_selection_rect(range, |Rect { min, max }| {
            let rect = Rect { min: scale.snap_point(min), max: scale.snap_point(max) };
            self.quads.push(quad(rect, white, color));
        });
    }

    #[inline(never)]
    fn bars(&mut self, bar: Bar) {
        let white = [self.atlas.white_uv(); 4];
        bars::for_each(self.layout, bar, self.moment, |rect, color| {
            self.quads.push(quad(rect, white, color.faded(self.moment.opacity).premultiplied()));
        });
    }
}
