//! One handle on everything that outlives a message: fonts, sprites, caches and the atlas.

mod layouter;
mod options;
mod sheets;
#[cfg(feature = "system-fonts")]
mod system_fonts;

pub use layouter::{Layouter, Work};
pub use options::EngineOptions;

use crate::atlas::Atlas;
use crate::mesh::{DeviceScale, Pictures};
use crate::unique::Supply;
use crate::{
    Font, Fonts, Mesh, Rasterizer, SourceOffset, Sprite, Sprites, TexelFormat, TextureUpdates,
    Warning, WarningKind,
};

/// Lays text out and draws it. A game needs one.
///
/// In each frame, draw the labels, call [`end_frame`](Self::end_frame), apply its updates to your
/// textures, and then render the meshes.
pub struct Engine {
    pub(crate) layouter: Layouter,
    pub(crate) pictures: Pictures,
    /// `None` while the host's scale is not a positive number.
    pub(crate) scale: Option<DeviceScale>,
    pub(crate) stamps: Supply,
    solid: Option<Sprite>,
    /// What the last frame handed to the host.
    delivered: TextureUpdates,
}

#[cfg(feature = "embedded-font")]
impl Default for Engine {
    fn default() -> Self {
        Self::with_fonts(Fonts::embedded())
    }
}

impl Engine {
    /// An engine with the [embedded font](Fonts::embedded).
    #[cfg(feature = "embedded-font")]
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine with these fonts and no others.
    pub fn with_fonts(fonts: impl Into<Fonts>) -> Self {
        Self::with_options(fonts, EngineOptions::default())
    }

    /// An engine with these fonts, back ends, budgets and limits.
    pub fn with_options(fonts: impl Into<Fonts>, options: EngineOptions) -> Self {
        Self {
            pictures: Pictures::new(Atlas::new(
                options.rasterizer,
                options.atlas_page_side,
                options.atlas_bytes,
            )),
            layouter: Layouter::new(fonts.into(), Sprites::default(), options),
            scale: Some(DeviceScale::ONE),
            stamps: Supply::default(),
            solid: None,
            delivered: TextureUpdates::default(),
        }
    }

    /// The fonts, in fallback order. Any that were found on the system come last.
    pub fn fonts(&self) -> &Fonts {
        self.layouter.fonts()
    }

    /// Adds a fallback font, or another face of a family. Labels pick it up when next drawn.
    pub fn add_font(&mut self, font: Font) {
        let mut fonts = self.layouter.given_fonts.clone();
        fonts.push(font);
        self.set_fonts(fonts);
    }

    /// Replaces all the fonts.
    pub fn set_fonts(&mut self, fonts: impl Into<Fonts>) {
        self.layouter = Layouter::new(fonts.into(), self.sprites().clone(), self.layouter.options);
    }

    /// Sets the device pixels per layout pixel, which glyphs are rasterised for. Layout does not
    /// change. Nothing is drawn at a scale that is zero, negative or not finite.
    pub fn set_scale(&mut self, scale: f32) {
        self.scale = DeviceScale::new(scale);
    }

    /// A layouter for another thread, on the fonts and sprites as they are now.
    pub fn new_layouter(&self) -> Layouter {
        let Layouter { given_fonts, sprites, options, .. } = &self.layouter;
        Layouter::new(given_fonts.clone(), sprites.clone(), *options)
    }

    /// Says what the renderer wants masks in: plain glyphs, outlines and shadows. With
    /// [`Alpha8`](TexelFormat::Alpha8), four times as many fit the atlas's budget, and each texture's
    /// [id](crate::TextureId::format) tells its format. Call it between frames.
    pub fn set_mask_format(&mut self, format: TexelFormat) {
        self.pictures.atlas.set_mask_format(format);
    }

    /// Ends the frame, and returns the texture changes to apply before rendering it.
    pub fn end_frame(&mut self) -> &TextureUpdates {
        let atlas = &mut self.pictures.atlas;
        atlas.end_frame();
        if !(self.delivered.is_empty() && atlas.updates.is_empty()) {
            self.delivered.clear();
            std::mem::swap(&mut self.delivered, &mut atlas.updates);
        }
        self.pictures.release_retired_sheets();
        &self.delivered
    }

    /// Whether every atlas page of a mesh that you kept still exists. A label checks its own.
    pub fn is_current(&self, mesh: &Mesh) -> bool {
        self.pictures.has_pages_of(mesh)
    }

    /// Sends every texture again, for a renderer that has lost its own. The next updates also free
    /// the atlas's old pages, which such a renderer no longer has.
    pub fn resend_textures(&mut self) {
        let Pictures { atlas, sheets, .. } = &mut self.pictures;
        atlas.clear();
        sheets.resend(&mut atlas.updates);
    }

    /// The bytes of texture that the atlas's pages take up.
    pub fn atlas_bytes(&self) -> usize {
        self.pictures.atlas.bytes()
    }

    /// A warning while the pages that one frame needs exceed [`EngineOptions::atlas_bytes`].
    pub fn atlas_warning(&self) -> Option<Warning> {
        let budget = self.pictures.atlas.budget();
        let kind = WarningKind::AtlasOverBudget(budget);
        (self.atlas_bytes() > budget).then_some(Warning { offset: SourceOffset(0), kind })
    }

    /// How many glyph pictures `rasterizer` has drawn.
    pub fn glyphs_rasterized_by(&self, rasterizer: Rasterizer) -> u64 {
        self.pictures.atlas.glyphs_drawn_by(rasterizer)
    }
}

impl AsMut<Layouter> for Engine {
    fn as_mut(&mut self) -> &mut Layouter {
        &mut self.layouter
    }
}
