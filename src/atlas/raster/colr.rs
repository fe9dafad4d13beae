//! Colour glyphs that a font describes as layers and gradients (COLR, both versions).

use super::canvas::{Canvas, Path};
use super::frame::Frame;
use crate::atlas::GlyphRequest;
use crate::bitmap::{Bitmap, Ink};
use skrifa::raw::model::glyph::color::{
    Brush, Color, ColorGlyph, ColorStop, CompositeMode, Extend, PaintSink,
};
use skrifa::raw::types::{BoundingBox, GlyphId, Matrix, Point};
use skrifa::{DrawMemory, ScalerFont};
use vello_cpu::RenderContext;
use vello_cpu::color::{AlphaColor, Srgb, palette};
use vello_cpu::kurbo::{Affine, Rect, Shape};
use vello_cpu::peniko::{self, BlendMode, Compose, Gradient, Mix};

pub(super) fn draw(
    canvas: &mut Canvas,
    request: &GlyphRequest<'_>,
    glyph: &ColorGlyph<'_>,
    max_side: u32,
) -> Option<Bitmap> {
    let font = &request.face.tables;
    let scale = request.size / request.face.units_per_em;
    let to_pixels = Affine::scale_non_uniform(scale.into(), (-scale).into());
    let extents = glyph.extents().ok()?;
    let [a, b] = [(0.0, 0.0), (extents.width, extents.height.abs())].map(|(right, down)| {
        glam::Vec2::new(extents.x_bearing + right, down - extents.y_bearing) * scale
    });
    let frame = Frame::around(crate::Rect { min: a.min(b), max: a.max(b) }, max_side)?;
    Some(canvas.draw(frame, |context, to_texels| {
        let palette = font.palettes().get(0).map_or(&[][..], |palette| palette.colors());
        let scaler = ScalerFont::force_unhinted(font.clone(), None);
        let mut painter = Painter {
            context,
            scaler,
            palette,
            transforms: vec![to_texels * to_pixels],
            open: Vec::new(),
            uses_palette: false,
        };
        // What was painted before a fault in the font is better than nothing.
        let _ = glyph.paint(&mut painter);
        while !painter.open.is_empty() {
            painter.close();
        }
        if painter.uses_palette { Ink::Color } else { Ink::Mask }
    }))
}

struct Painter<'a> {
    context: &'a mut RenderContext,
    scaler: ScalerFont,
    palette: &'a [Color],
    /// From the font's units to texels. The first is never popped.
    transforms: Vec<Affine>,
    open: Vec<Scope>,
    uses_palette: bool,
}

enum Scope {
    Clip,
    Layer,
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, Matrix { xx, yx, xy, yy, dx, dy }: Matrix<f32>) {
        self.transforms
            .push(self.transform() * Affine::new([xx, yx, xy, yy, dx, dy].map(f64::from)));
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate((self.transforms.len() - 1).max(1));
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let mut path = Path::default();
        if self
            .scaler
            .outline(glyph)
            .is_none_or(|outline| outline.draw(DrawMemory::Scratch, &mut path).is_err())
        {
            path.0.truncate(0);
        }
        self.clip(&path.0);
    }

    fn push_clip_box(&mut self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) {
        self.clip(&Rect::new(x_min.into(), y_min.into(), x_max.into(), y_max.into()).to_path(0.1));
    }

    fn pop_clip(&mut self) {
        self.close();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        match brush {
            Brush::Solid { palette_index, alpha } => {
                let color = self.color(palette_index, alpha);
                self.context.set_paint(color);
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                self.set_gradient(Gradient::new_linear(point(p0), point(p1)), color_stops, extend);
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let gradient =
                    Gradient::new_two_point_radial(point(c0), r0.max(0.0), point(c1), r1.max(0.0));
                self.set_gradient(gradient, color_stops, extend);
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // Equal angles mean a sharp edge, which vello would draw as one flat colour.
                let end_angle = if end_angle == start_angle { end_angle + 0.1 } else { end_angle };
                let gradient = Gradient::new_sweep(
                    point(c0),
                    start_angle.to_radians(),
                    end_angle.to_radians(),
                );
                self.set_gradient(gradient, color_stops, extend);
                // The reader gives clockwise angles, in a space whose y points up.
                let mirror = Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * f64::from(c0.y)]);
                return self.fill_all(mirror);
            }
        }
        self.fill_all(Affine::IDENTITY);
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.context.push_blend_layer(blend_mode(mode));
        self.open.push(Scope::Layer);
    }

    fn pop_layer(&mut self) {
        self.close();
    }
}

impl Painter<'_> {
    fn transform(&self) -> Affine {
        self.transforms[self.transforms.len() - 1]
    }

    fn clip(&mut self, path: &vello_cpu::kurbo::BezPath) {
        self.context.set_transform(self.transform());
        self.context.push_clip_path(path);
        self.open.push(Scope::Clip);
    }

    fn close(&mut self) {
        match self.open.pop() {
            Some(Scope::Clip) => self.context.pop_clip(),
            Some(Scope::Layer) => self.context.pop_layer(),
            None => {}
        }
    }

    /// Fills whatever the clips leave.
    fn fill_all(&mut self, paint_transform: Affine) {
        self.context.reset_transform();
        self.context.set_paint_transform(self.transform() * paint_transform);
        self.context.fill_rect(&Rect::new(
            0.0,
            0.0,
            self.context.width().into(),
            self.context.height().into(),
        ));
    }

    /// An entry outside the palette means the text's colour. A glyph with no other is a mask; one
    /// that mixes both is one picture for all text, and has white there.
    fn color(&mut self, index: u16, alpha: f32) -> AlphaColor<Srgb> {
        let entry = self.palette.get(usize::from(index));
        self.uses_palette |= entry.is_some();
        entry
            .map_or(palette::css::WHITE, |entry| {
                AlphaColor::from_rgba8(entry.red, entry.green, entry.blue, entry.alpha)
            })
            .multiply_alpha(alpha.clamp(0.0, 1.0))
    }

    fn set_gradient(&mut self, mut gradient: Gradient, stops: &[ColorStop], extend: Extend) {
        gradient.stops.extend(
            stops
                .iter()
                .map(|stop| (stop.offset, self.color(stop.palette_index, stop.alpha)).into()),
        );
        gradient.extend = match extend {
            Extend::Repeat => peniko::Extend::Repeat,
            Extend::Reflect => peniko::Extend::Reflect,
            _ => peniko::Extend::Pad,
        };
        self.context.set_paint(gradient);
    }
}

fn point(Point { x, y }: Point<f32>) -> (f64, f64) {
    (x.into(), y.into())
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    use CompositeMode as Mode;
    match mode {
        Mode::Clear => Compose::Clear.into(),
        Mode::Src => Compose::Copy.into(),
        Mode::Dest => Compose::Dest.into(),
        Mode::DestOver => Compose::DestOver.into(),
        Mode::SrcIn => Compose::SrcIn.into(),
        Mode::DestIn => Compose::DestIn.into(),
        Mode::SrcOut => Compose::SrcOut.into(),
        Mode::DestOut => Compose::DestOut.into(),
        Mode::SrcAtop => Compose::SrcAtop.into(),
        Mode::DestAtop => Compose::DestAtop.into(),
        Mode::Xor => Compose::Xor.into(),
        Mode::Plus => Compose::Plus.into(),
        Mode::Screen => Mix::Screen.into(),
        Mode::Overlay => Mix::Overlay.into(),
        Mode::Darken => Mix::Darken.into(),
        Mode::Lighten => Mix::Lighten.into(),
        Mode::ColorDodge => Mix::ColorDodge.into(),
        Mode::ColorBurn => Mix::ColorBurn.into(),
        Mode::HardLight => Mix::HardLight.into(),
        Mode::SoftLight => Mix::SoftLight.into(),
        Mode::Difference => Mix::Difference.into(),
        Mode::Exclusion => Mix::Exclusion.into(),
        Mode::Multiply => Mix::Multiply.into(),
        Mode::HslHue => Mix::Hue.into(),
        Mode::HslSaturation => Mix::Saturation.into(),
        Mode::HslColor => Mix::Color.into(),
        Mode::HslLuminosity => Mix::Luminosity.into(),
        _ => Compose::SrcOver.into(),
    }
}
