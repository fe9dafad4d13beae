//! Glyphs that need more than a plain quad: shadows, outlines, gradients, turns and effects.

use super::effects;
use super::painter::Painter;
use super::pen::{Pen, Placement};
use super::surface::{LayerColor, Selected, Surface};
use crate::atlas::Overloaded;
use crate::document::Looks;
use crate::layout::Segment;
use crate::mesh::Moment;
use crate::mesh::runs::Layer;
use crate::shape::Plan;
use crate::{Color, Glyph, Layout, Rect};
use glam::Vec2;

/// A gradient runs from this many ems above the baseline down to it: about a capital's height.
const GRADIENT_HEIGHT: f32 = 0.72;
/// No tower of marks reaches further from its line than this many ems.
const TALLEST_MARKS: f32 = 16.0;

/// What a shadow or an outline makes of the shape that it belongs to.
pub(super) struct Underlay {
    pub color: Color,
    /// How far the shape is grown, in device pixels.
    pub outline: f32,
    /// In layout pixels, and not yet snapped.
    pub shift: Vec2,
}

impl Underlay {
    /// `None` if `looks` has nothing on this layer.
    #[inline]
    pub fn new(layout: &Layout, looks: &Looks, layer: Layer, moment: &Moment<'_>) -> Option<Self> {
        let outline = moment.on_device(layout, layout.outline_width(looks));
        let (color, shift) = match layer {
            Layer::Shadow => looks.shadow?,
            Layer::Outline if outline > 0.0 => {
                (looks.outline_color.unwrap_or(Color::BLACK), Vec2::ZERO)
            }
            _ => return None,
        };
        Some(Self { color, outline, shift: shift * layout.zoom })
    }
}

/// How one layer of a segment is drawn.
pub(super) struct Pass<'a> {
    pub pen: Pen<'a>,
    /// The colour of the shadow or the outline, on those layers.
    pub own_color: Option<Color>,
    pub shift: Vec2,
}

impl<'a> Pass<'a> {
    /// `None` if `looks` has nothing on this layer.
    #[inline(always)]
    pub fn new(
        layout: &Layout,
        segment: &Segment,
        plan: &'a Plan,
        looks: &Looks,
        layer: Layer,
        moment: &Moment<'_>,
    ) -> Option<Self> {
        let size = moment.on_device(layout, layout.span_of(segment).size);
        let pen = Pen::new(plan, size, !looks.displaces_glyphs(), moment);
        if layer == Layer::Fill {
            return Some(Self { pen, own_color: None, shift: Vec2::ZERO });
        }
        let Underlay { color, outline, shift } = Underlay::new(layout, looks, layer, moment)?;
        let is_snapped = !matches!(pen.placement, Placement::Scaled(_));
        let shift = if is_snapped { moment.scale.snap_point(shift) } else { shift };
        Some(Self { pen: pen.silhouette(outline, moment), own_color: Some(color), shift })
    }

    /// The `glyphs` of `segment`, less those at its ends whose ink cannot reach `view`.
    #[inline(never)]
    pub fn in_view<'l>(
        &self,
        glyphs: &'l [Glyph],
        view: Rect,
        layout: &Layout,
        segment: &Segment,
        looks: &Looks,
    ) -> &'l [Glyph] {
        let (span, line) = (layout.span_of(segment), layout.lines()[segment.line].rect);
        let (size, reach) = (span.size * layout.zoom, self.reach(layout, segment, looks));
        let origins = Rect { min: view.min - reach.max, max: view.max - reach.min };
        let slack = TALLEST_MARKS * size;
        if line.max.y + slack < origins.min.y || line.min.y - slack > origins.max.y {
            return &[];
        }
        let is_out =
            |cluster: &&[Glyph]| !cluster.iter().any(|glyph| origins.contains(glyph.position));
        let clusters = |glyphs: &'l [Glyph]| glyphs.chunk_by(|a, b| a.cluster == b.cluster);
        let glyphs = &glyphs[clusters(glyphs).take_while(is_out).map(<[_]>::len).sum()..];
        &glyphs[..glyphs.len()
            - clusters(glyphs).rev().take_while(is_out).map(<[_]>::len).sum::<usize>()]
    }

    /// A rectangle around a glyph's origin that holds its ink on this layer at any time.
    fn reach(&self, layout: &Layout, segment: &Segment, looks: &Looks) -> Rect {
        let span = layout.span_of(segment);
        let (ems, size) = (self.pen.request.face.reach(), span.size * layout.zoom);
        let outline = layout.outline_width(looks) * layout.zoom;
        let ink = Rect { min: ems.min * size, max: ems.max * size }.expanded([outline; 2]);
        let stretch = Vec2::new(span.stretch.max(1.0), 1.0);
        let mut ink = Rect { min: ink.min * stretch, max: ink.max * stretch };
        if looks.rotation.is_some() {
            ink = Rect::default().expanded([ink.size().length(); 2]);
        }
        ink.expanded([effects::reach(looks); 2]).translated(self.shift)
    }
}

impl<S: Surface> Painter<'_, S> {
    #[inline(never)]
    pub fn glyph_by_glyph(
        &mut self,
        glyphs: &[Glyph],
        segment: &Segment,
        looks: &Looks,
        pass: &Pass<'_>,
    ) {
        let (layout, moment) = (self.layout, self.moment);
        let (span, seconds) = (layout.span_of(segment), moment.elapsed.as_secs_f64());
        let (text_color, size) = (layout.color_of(segment), span.size * layout.zoom);
        let turn = looks.rotation.map(|degrees| Vec2::from_angle(-degrees.to_radians()));
        let keeps_to_pixels = pass.pen.request.face.is_pixel_art_at(size * moment.scale.get());
        for (glyph, base) in with_bases(glyphs) {
            let Some((rect, is_color)) = self.select(&pass.pen, glyph) else { continue };
            let text = effects::color(looks, base, layout.document().text(), text_color, seconds);
            let tint = LayerColor { text, own: pass.own_color }.tint(is_color);
            let gradient = looks.gradient.filter(|_| pass.own_color.is_none() && !is_color);
            let gradient =
                gradient.map(|corners| shade(rect, tint.color, corners, glyph.position.y, size));

            let middle = base.position + Vec2::new(base.advance, -GRADIENT_HEIGHT * size) / 2.0;
            let offset = effects::offset(looks, base, seconds);
            let shift =
                pass.shift + if keeps_to_pixels { moment.scale.snap_point(offset) } else { offset };
            let corners = rect.corners().map(|mut corner| {
                corner.x += (corner.x - glyph.position.x) * (span.stretch - 1.0);
                turn.map_or(corner, |turn| middle + turn.rotate(corner - middle)) + shift
            });
            self.surface.add_quad(corners, tint, gradient);
        }
    }

    /// Selects the glyph's picture, if it has ink. Returns where that goes, and whether it has
    /// colours of its own.
    #[inline]
    fn select(&mut self, pen: &Pen<'_>, glyph: &Glyph) -> Option<(Rect, bool)> {
        self.try_select(pen, glyph).unwrap_or_else(|Overloaded| self.select_blurred(pen, glyph))
    }

    #[cold]
    fn select_blurred(&mut self, pen: &Pen<'_>, glyph: &Glyph) -> Option<(Rect, bool)> {
        self.try_select(&pen.blurred(), glyph).ok()?
    }

    #[inline(always)]
    fn try_select(
        &mut self,
        pen: &Pen<'_>,
        glyph: &Glyph,
    ) -> Result<Option<(Rect, bool)>, Overloaded> {
        let scale = self.moment.scale.get();
        let (origin, step) = pen.locate(glyph.position, scale);
        let selected = self.surface.select_glyph(&pen.request, glyph.id, step)?;
        Ok(selected.map(|Selected { bounds, is_color }| {
            let Rect { min, max } = pen.cover(origin, bounds);
            (Rect { min: min * scale.recip(), max: max * scale.recip() }, is_color)
        }))
    }
}

/// Each glyph with its base, the widest of its cluster, which marks move and turn with.
fn with_bases(glyphs: &[Glyph]) -> impl Iterator<Item = (&Glyph, &Glyph)> {
    glyphs.chunk_by(|a, b| a.cluster == b.cluster).flat_map(|cluster| {
        let base = cluster.iter().fold(&cluster[0], |base, glyph| {
            if glyph.advance > base.advance { glyph } else { base }
        });
        cluster.iter().map(move |glyph| (glyph, base))
    })
}

/// A gradient goes across each glyph, and down from the height of capitals, so that neighbours match.
fn shade(rect: Rect, color: Color, corners: [Color; 4], baseline: f32, size: f32) -> [Color; 4] {
    let at = |side: usize, y: f32| {
        let height = ((baseline - y) / (size * GRADIENT_HEIGHT)).clamp(0.0, 1.0);
        color.tinted(effects::mix(corners[2 + side], corners[side], height))
    };
    [at(0, rect.max.y), at(0, rect.min.y), at(1, rect.min.y), at(1, rect.max.y)]
}
