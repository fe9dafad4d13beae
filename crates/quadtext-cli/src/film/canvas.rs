//! The picture of a scene. Most frames change only sprites, so the text under them is kept.

use crate::arguments::Look;
use anyhow::{Result, ensure};
use quadtext::glam::{Affine2, UVec2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::{Changes, Color, Limits, Mesh, TextureUpdates};

pub struct Canvas {
    background: Color,
    to_picture: Affine2,
    textures: Textures,
    /// The background and the text meshes.
    text: Option<Picture>,
    picture: Picture,
}

/// What a label or a log drew.
pub struct Layer<'a> {
    pub text: &'a Mesh,
    pub sprites: &'a Mesh,
    pub origin: Vec2,
    pub changes: Changes,
}

impl Canvas {
    /// Covers a layout of `size` and its padding, unless that is past the limit.
    pub fn new(size: Vec2, scale: f32, look: &Look) -> Result<Self> {
        let padding = Vec2::splat(f32::from(look.padding));
        let size = (size * scale + 2.0 * padding).ceil().max(Vec2::ONE);
        let limit = Limits::default().image_bytes;
        ensure!(
            size.x * size.y * 4.0 <= limit as f32,
            "a picture of {} by {} pixels would be over the limit of {limit} bytes",
            size.x,
            size.y
        );
        Ok(Self {
            background: look.background,
            to_picture: Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, padding),
            textures: Textures::default(),
            text: None,
            picture: Picture::new(size.as_uvec2(), look.background),
        })
    }

    pub fn size(&self) -> UVec2 {
        self.picture.size()
    }

    pub fn background(&self) -> Color {
        self.background
    }

    pub fn to_rgba(&self) -> Vec<u8> {
        self.picture.to_rgba()
    }

    /// Shows one frame.
    pub fn paint(&mut self, layers: &[Layer], updates: &TextureUpdates) {
        self.textures.apply(updates);
        if layers.iter().any(|layer| layer.changes.text || layer.changes.origin) {
            self.text = None;
        }
        let place = |layer: &Layer| self.to_picture * Affine2::from_translation(layer.origin);
        let text = self.text.get_or_insert_with(|| {
            let mut text = Picture::new(self.picture.size(), self.background);
            layers.iter().for_each(|layer| text.draw(layer.text, &self.textures, place(layer)));
            text
        });
        self.picture.clone_from(text);
        for layer in layers {
            self.picture.draw(layer.sprites, &self.textures, place(layer));
        }
    }
}
