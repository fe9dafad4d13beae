//! What a painter paints on.

use super::pen::Pen;
use crate::atlas::{GlyphRequest, Overloaded};
use crate::mesh::image::ImagePicture;
use crate::mesh::runs::Layer;
use crate::sprite::SheetUploads;
use crate::{Color, Glyph, GlyphId, Rect};
use glam::Vec2;

pub(super) trait Surface {
    /// Layers come in their order.
    fn start_layer(&mut self, layer: Layer);

    /// The longest side that a picture may have.
    fn max_side(&self) -> u32;

    fn add_rect(&mut self, rect: Rect, tint: Tint);

    /// Makes a glyph's picture the one that [`add_quad`](Self::add_quad) shows, if it has ink.
    fn select_glyph(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        step: u32,
    ) -> Result<Option<Selected>, Overloaded>;

    /// The same for a picture of an image.
    fn select_image(
        &mut self,
        picture: &ImagePicture<'_>,
        sheets: &SheetUploads,
    ) -> Option<Selected>;

    /// A `gradient` has a colour for each of the `corners`, in place of the tint's one. Both are in
    /// the order of a quad's vertices.
    fn add_quad(&mut self, corners: [Vec2; 4], tint: Tint, gradient: Option<[Color; 4]>);

    /// Adds as many of `glyphs` as it has a quicker way for, all moved by `shift`. Returns the rest.
    fn add_glyphs<'g>(
        &mut self,
        glyphs: &'g [Glyph],
        _: &Pen<'_>,
        _: LayerColor,
        _shift: Vec2,
    ) -> &'g [Glyph] {
        glyphs
    }
}

pub(super) struct Selected {
    /// Around the picture and its margin, in texels from the origin of the glyph or the image.
    pub bounds: Rect,
    /// Whether it has colours of its own.
    pub is_color: bool,
}

/// A colour, and the opacity of the text that it belongs to. A group keeps the two apart: what lies
/// under an opaque colour is hidden, however faint the text is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tint {
    pub color: Color,
    pub opacity: u8,
}

impl Tint {
    /// The alpha of text's own colour fades its outline and shadow too.
    #[inline]
    pub fn of_text(color: Color) -> Self {
        Self { color: color.with_alpha(255), opacity: color.a }
    }

    /// The vertex colour, in a label with `opacity`.
    #[inline]
    pub fn premultiplied(self, opacity: f32) -> [u8; 4] {
        let Color { r, g, b, a } = self.color;
        if a & self.opacity == 255 && opacity == 1.0 {
            return [r, g, b, a];
        }
        self.color.faded(f32::from(self.opacity) * (opacity / 255.0)).premultiplied()
    }
}

/// The colour of glyphs on one layer.
#[derive(Clone, Copy)]
pub(super) struct LayerColor {
    pub text: Color,
    /// The colour of the shadow or the outline, on those layers.
    pub own: Option<Color>,
}

impl LayerColor {
    /// For a glyph whose picture has its own colours if it `is_color`.
    #[inline]
    pub fn tint(self, is_color: bool) -> Tint {
        let color = if is_color { Color::WHITE } else { self.text.with_alpha(255) };
        Tint { color: self.own.unwrap_or(color), opacity: self.text.a }
    }

    /// The vertex colours for masks and for colour glyphs, in a label with `opacity`.
    #[inline(always)]
    pub fn premultiplied(self, opacity: f32) -> [[u8; 4]; 2] {
        let for_masks = self.tint(false).premultiplied(opacity);
        [for_masks, if self.own.is_some() { for_masks } else { [for_masks[3]; 4] }]
    }
}
