//! A vello_cpu surface that is cut to each colour glyph in turn, and keeps its buffers.

use super::frame::Frame;
use crate::bitmap::{Bitmap, Ink};
use skrifa::PathSink;
use vello_cpu::kurbo::{Affine, BezPath};
use vello_cpu::{Pixmap, RenderContext, ResetOptions, Resources};

pub(super) struct Canvas {
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            context: RenderContext::new(1, 1),
            resources: Resources::new(),
            pixmap: Pixmap::new(1, 1),
        }
    }
}

impl Canvas {
    /// Runs `paint` on `frame`. It is given the transform from device pixels to texels, and returns
    /// what kind of ink it used.
    pub fn draw(
        &mut self,
        Frame { bounds, size, scale }: Frame,
        paint: impl FnOnce(&mut RenderContext, Affine) -> Ink,
    ) -> Bitmap {
        self.context
            .reset_with(ResetOptions { size: Some((size.x as u16, size.y as u16)), shrink: false });
        let to_corner = Affine::translate(<(f64, f64)>::from(-bounds.min.as_dvec2()));
        let ink = paint(&mut self.context, Affine::scale(scale.into()) * to_corner);
        self.context.flush();
        self.pixmap.resize(size.x as u16, size.y as u16);
        self.context.render(&mut self.pixmap, &mut self.resources);

        let texels = match ink {
            Ink::Mask => self.pixmap.data().iter().map(|texel| texel.a).collect(),
            Ink::Shaded | Ink::Color => self.pixmap.data_as_u8_slice().to_vec(),
        };
        Bitmap { bounds, size, texels, ink }
    }
}

/// Collects an outline as the font gives it, with y up.
#[derive(Default)]
pub(super) struct Path(pub BezPath);

impl PathSink for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to((cx0, cy0), (cx1, cy1), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
