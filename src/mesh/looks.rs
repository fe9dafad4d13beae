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

impl<'a> TextWriter<'a> {
    pub fn glyphs_with_looks(
        &mut self,
        segment: &Segment,
        plan: &Plan,
        looks: &Looks,
        layer: Layer,
    ) {
        let (layout, moment) = (self.layout, self.moment);
        let outline =
            looks.outline_width.unwrap_or(0.0).min(layout.max_outline_width).max(0.0) * layout.zoom;
        let (own_color, shift) = match (layer, looks.shadow) {
            (Layer::Shadow, Some((color, offset))) => {
                (Some(color), moment.scale.snap_point(offset * layout.zoom))
            }
            (Layer::Outline, _) if outline > 0.0 && !plan.face.has_color => {
                (looks.outline_color.or(Some(Color::BLACK)), Vec2::ZERO)
            }
            (Layer::Fill, _) => (None, Vec2::ZERO),
            _ => return,
        };
        let mut request = self.request(segment, plan);
        if layer != Layer::Fill && !plan.face.has_color {
            request.set_outline(outline * moment.scale.get());
        }
        let (span, seconds) = (layout.span_of(segment), moment.elapsed.as_secs_f64());
        let (base_color, has_steps) = (layout.color_of(segment), self.has_steps(plan, &request));
        let clusters = moment.glyphs(layout, segment).chunk_by(|a, b| a.cluster == b.cluster);
        // Marks move and turn with their base, which is the widest glyph of a cluster.
        let with_base = |cluster: &'a [Glyph]| {
            let base = cluster.iter().fold(&cluster[0], |base, glyph| {
                if glyph.advance > base.advance { glyph } else { base }
            });
            cluster.iter().map(move |glyph| (glyph, base))
        };
        for (glyph, base) in clusters.flat_map(with_base) {
            let Some((mut vertices, is_color)) = self.bare_quad(&request, glyph, has_steps) else {
                continue;
            };
            let color = effects::color(looks, base, layout.document().text(), base_color, seconds)
                .faded(moment.opacity);
            let color = match own_color {
                Some(own) => own.faded(f32::from(color.a) / 255.0),
                None if is_color => Color::WHITE.with_alpha(color.a),
                None => color,
            };
            let gradient = looks.gradient.filter(|_| layer == Layer::Fill && !is_color);
            paint(&mut vertices, color, gradient, glyph.position.y, span.size * layout.zoom);
            let turn = Vec2::from_angle(-looks.rotation.unwrap_or(0.0).to_radians());
            let middle = base.position
                + Vec2::new(base.advance, -GRADIENT_HEIGHT * span.size * layout.zoom) / 2.0;
            let shift = shift + effects::offset(looks, base, seconds);
            for vertex in &mut vertices {
                let mut position = Vec2::from(vertex.position);
                position.x += (position.x - glyph.position.x) * (span.stretch - 1.0);
                if looks.rotation.is_some() {
                    position = middle + turn.rotate(position - middle);
                }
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
fn paint(
    vertices: &mut [Vertex; 4],
    color: Color,
    gradient: Option<[Color; 4]>,
    baseline: f32,
    size: f32,
) {
    for (vertex, side) in vertices.iter_mut().zip([0, 0, 1, 1]) {
        let shade = gradient.map_or(Color::WHITE, |corners| {
            let height =
                ((baseline - vertex.position[1]) / (size * GRADIENT_HEIGHT)).clamp(0.0, 1.0);
            effects::mix(corners[2 + side], corners[side], height)
        });
        vertex.color = color.tinted(shade).premultiplied();
    }
}
