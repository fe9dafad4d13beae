//! Glyphs that need more than a plain quad: shadows, outlines, gradients, turns and effects.

use super::device::{nearest, pixel_and_step};
use super::effects;
use super::quads::quad;
use super::text::TextWriter;
use crate::atlas::{GlyphRequest, SUBPIXEL_STEPS};
use crate::document::Looks;
use crate::layout::Segment;
use crate::shape::Plan;
use crate::{Color, Glyph, Rect, Vertex};
use glam::{Vec2, Vec2Swizzles, Vec4Swizzles};

/// A gradient runs from this many ems above the baseline down to it: about a capital's height.
const GRADIENT_HEIGHT: f32 = 0.72;

/// In drawing order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layer {
    Shadow,
    Outline,
    Fill,
}

/// How one layer of a segment is drawn.
struct Pass<'a> {
    request: GlyphRequest<'a>,
    has_steps: bool,
    /// That of a shadow or an outline.
    own_color: Option<Color>,
    shift: Vec2,
}

impl Pass<'_> {
    /// The colour for a glyph of `text` colour, whose picture has its own if it `is_color`.
    fn color(&self, text: Color, is_color: bool) -> Color {
        match self.own_color {
            Some(own) => own.faded(f32::from(text.a) / 255.0),
            None if is_color => Color::WHITE.with_alpha(text.a),
            None => text,
        }
    }
}

impl<'a> TextWriter<'a> {
    pub fn glyphs_with_looks(
        &mut self,
        segment: &Segment,
        plan: &Plan,
        looks: &Looks,
        layer: Layer,
    ) {
        let Some(pass) = self.pass(segment, plan, looks, layer) else { return };
        let (layout, moment) = (self.layout, self.moment);
        if looks.varies_by_glyph() || layout.span_of(segment).stretch != 1.0 {
            return self.glyph_by_glyph(segment, looks, &pass);
        }
        let (text, first) = (layout.color_of(segment).faded(moment.opacity), self.quads.len());
        let colors = [false, true].map(|is_color| pass.color(text, is_color).premultiplied());
        self.plain_quads(moment.glyphs(layout, segment), &pass.request, pass.has_steps, colors);
        if pass.shift != Vec2::ZERO {
            self.quads.shift_from(first, pass.shift);
        }
    }

    /// `None` if `looks` has nothing on this layer.
    fn pass<'p>(
        &self,
        segment: &Segment,
        plan: &'p Plan,
        looks: &Looks,
        layer: Layer,
    ) -> Option<Pass<'p>> {
        let (layout, scale) = (self.layout, self.moment.scale);
        let outline =
            looks.outline_width.unwrap_or(0.0).min(layout.max_outline_width).max(0.0) * layout.zoom;
        let (own_color, shift) = match (layer, looks.shadow) {
            (Layer::Shadow, Some((color, offset))) => {
                (Some(color), scale.snap_point(offset * layout.zoom))
            }
            (Layer::Outline, _) if outline > 0.0 && !plan.face.has_color => {
                (looks.outline_color.or(Some(Color::BLACK)), Vec2::ZERO)
            }
            (Layer::Fill, _) => (None, Vec2::ZERO),
            _ => return None,
        };
        let mut request = self.request(segment, plan);
        if layer != Layer::Fill && !plan.face.has_color {
            request.set_outline(outline * scale.get());
        }
        Some(Pass { has_steps: self.has_steps(plan, &request), request, own_color, shift })
    }

    fn glyph_by_glyph(&mut self, segment: &Segment, looks: &Looks, pass: &Pass<'_>) {
        let (layout, moment) = (self.layout, self.moment);
        let (span, seconds) = (layout.span_of(segment), moment.elapsed.as_secs_f64());
        let (text_color, size) = (layout.color_of(segment), span.size * layout.zoom);
        let turn = looks.rotation.map(|degrees| Vec2::from_angle(-degrees.to_radians()));
        let clusters = moment.glyphs(layout, segment).chunk_by(|a, b| a.cluster == b.cluster);
        // Marks move and turn with their base, which is the widest glyph of a cluster.
        let with_base = |cluster: &'a [Glyph]| {
            let base = cluster.iter().fold(&cluster[0], |base, glyph| {
                if glyph.advance > base.advance { glyph } else { base }
            });
            cluster.iter().map(move |glyph| (glyph, base))
        };
        for (glyph, base) in clusters.flat_map(with_base) {
            let Some((mut vertices, is_color)) =
                self.bare_quad(&pass.request, glyph, pass.has_steps)
            else {
                continue;
            };
            let color = effects::color(looks, base, layout.document().text(), text_color, seconds);
            let color = pass.color(color.faded(moment.opacity), is_color);
            match looks.gradient.filter(|_| pass.own_color.is_none() && !is_color) {
                Some(corners) => shade(&mut vertices, color, corners, glyph.position.y, size),
                None => vertices.iter_mut().for_each(|vertex| vertex.color = color.premultiplied()),
            }

            let middle = base.position + Vec2::new(base.advance, -GRADIENT_HEIGHT * size) / 2.0;
            let shift = pass.shift + effects::offset(looks, base, seconds);
            for vertex in &mut vertices {
                let mut position = Vec2::from(vertex.position);
                position.x += (position.x - glyph.position.x) * (span.stretch - 1.0);
                let position =
                    turn.map_or(position, |turn| middle + turn.rotate(position - middle));
                vertex.position = (position + shift).into();
            }
            self.quads.push(vertices);
        }
    }

    /// The glyph's quad with no colour yet, and whether its picture has its own; `None` if it has no ink.
    fn bare_quad(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: &Glyph,
        has_steps: bool,
    ) -> Option<([Vertex; 4], bool)> {
        let (scale, at) = (self.moment.scale.get(), glyph.position * self.moment.scale.get());
        let (x, step) = if has_steps {
            pixel_and_step::<SUBPIXEL_STEPS>(at.x)
        } else {
            pixel_and_step::<1>(at.x)
        };
        self.quads.turn_to(self.atlas.fetch(request, glyph.id, step)?, self.atlas);
        let slot = self.atlas.recent(request.strike().key(glyph.id, step))?;
        let bounds = (Vec2::new(x, nearest(at.y)).xyxy() + slot.bounds) * scale.recip();
        let [rect, uv] =
            [bounds, slot.uv].map(|corners| Rect { min: corners.xy(), max: corners.zw() });
        Some((quad(rect, uv.corners(), [0; 4]), slot.is_color))
    }
}

/// A gradient goes across each glyph, and down from the height of capitals, so that neighbours match.
fn shade(vertices: &mut [Vertex; 4], color: Color, corners: [Color; 4], baseline: f32, size: f32) {
    for (vertex, side) in vertices.iter_mut().zip([0, 0, 1, 1]) {
        let height = ((baseline - vertex.position[1]) / (size * GRADIENT_HEIGHT)).clamp(0.0, 1.0);
        vertex.color =
            color.tinted(effects::mix(corners[2 + side], corners[side], height)).premultiplied();
    }
}
