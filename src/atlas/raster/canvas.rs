//! A vello_cpu surface that is cut to each glyph in turn, and keeps its buffers.

use crate::Rect;
use crate::bitmap::{Bitmap, Ink};
use glam::{UVec2, Vec2};
use skrifa::PathSink;
use vello_cpu::kurbo::{self, Affine, BezPath};
use vello_cpu::{Pixmap, RenderContext, ResetOptions, Resources};

pub(super) struct Canvas {
    pub path: Path,
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            path: Path::default(),
            context: RenderContext::new(1, 1),
            resources: Resources::new(),
            pixmap: Pixmap::new(1, 1),
        }
    }
}

impl Canvas {
    /// Runs `paint` on a surface that covers `area`, in device pixels with y down. `paint` is given
    /// the transform from those to texels, which shrinks a glyph that would be over `max_side`.
    /// It returns what kind of ink it used.
    pub fn draw(
        &mut self,
        area: kurbo::Rect,
        max_side: u32,
        paint: impl FnOnce(&mut RenderContext, &BezPath, Affine) -> Ink,
    ) -> Option<Bitmap> {
        let area = area.expand();
        if area.is_zero_area() || !area.is_finite() {
            return None;
        }
        let scale = (f64::from(max_side) / area.width().max(area.height())).min(1.0);
        let size = UVec2::from(
            [area.width(), area.height()]
                .map(|side| ((side * scale).ceil() as u32).clamp(1, max_side)),
        );
        self.context
            .reset_with(ResetOptions { size: Some((size.x as u16, size.y as u16)), shrink: false });
        let ink = paint(
            &mut self.context,
            &self.path.0,
            Affine::scale(scale) * Affine::translate(-area.origin().to_vec2()),
        );
        self.context.flush();
        self.pixmap.resize(size.x as u16, size.y as u16);
        self.context.render(&mut self.pixmap, &mut self.resources);

        let bounds = Rect::from_min_size(
            Vec2::new(area.x0 as f32, area.y0 as f32),
            size.as_vec2() / scale as f32,
        );
        let texels = match ink {
            Ink::Mask => self.pixmap.data().iter().map(|texel| texel.a).collect(),
            Ink::Shaded | Ink::Color => self.pixmap.data_as_u8_slice().to_vec(),
        };
        Some(Bitmap { bounds, size, texels, ink })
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
