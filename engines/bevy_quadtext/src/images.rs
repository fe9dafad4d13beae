//! The app's own images, which stand for the library's host textures.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use quadtext::{Filter, Texture, TextureId};

/// The [`Image`] that is shown for each [`TextureId::Host`], such as an icon or what a camera drew.
#[derive(Resource, Clone, Debug, Default)]
pub struct TextImages(pub(crate) HashMap<TextureId, (Handle<Image>, Filter)>);

impl TextImages {
    /// Shows `image` for the sprites on `texture`, with that texture's filter, once it has loaded.
    /// An image from a file has [straight](quadtext::AlphaMode::Straight) alpha.
    pub fn insert(&mut self, texture: Texture, image: Handle<Image>) {
        self.0.insert(texture.id, (image, texture.filter));
    }

    /// Lets go of an image that you [inserted](Self::insert). Its sprites are then left out.
    pub fn remove(&mut self, id: TextureId) {
        self.0.remove(&id);
    }
}
