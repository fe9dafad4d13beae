//! Names for textures, and the changes that a renderer must make to them. Nothing here knows what
//! the pixels show.

mod packer;
mod pixels;
mod shared;
mod updates;

pub(crate) use packer::Packer;
pub use pixels::Pixels;
pub(crate) use shared::{Place, SharedPages};
pub use updates::{TextureUpdate, TextureUpdates};

use crate::unique;
use glam::UVec2;

/// Names a texture that a mesh is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TextureId {
    /// A glyph page or a sheet's image. Its pixels arrive as [`TextureUpdate`]s, premultiplied.
    /// A number is never used for a second texture.
    Managed(u64),
    /// A texture that the host owns, under any number it likes.
    Host(u64, AlphaMode),
}

impl TextureId {
    pub(crate) fn unique() -> Self {
        Self::Managed(unique::next())
    }
}

/// How a texture's colour channels relate to its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AlphaMode {
    /// They are already multiplied by alpha.
    Premultiplied,
    /// They are not, as in a PNG file. The renderer must multiply them.
    Straight,
}

/// How a texture is sampled between texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Smoothly.
    #[default]
    Linear,
    /// From the nearest texel, which keeps pixel art sharp.
    Nearest,
}

/// What a mesh needs to know of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Texture {
    /// Its name.
    pub id: TextureId,
    /// Its width and height in texels.
    pub size: UVec2,
    /// How it is sampled.
    pub filter: Filter,
}
