//! Names for textures, and the changes that a renderer must make to them. Nothing here knows what
//! the pixels show.

mod pixels;
mod shared;
mod updates;

pub use pixels::Pixels;
pub(crate) use shared::{Place, SharedPages};
pub use updates::{TextureUpdate, TextureUpdates};

use crate::unique;
use glam::UVec2;
use std::num::NonZeroU64;

/// Names a texture that a mesh is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TextureId {
    /// An atlas page or a sheet's image. Its pixels arrive as [`TextureUpdate`]s, premultiplied.
    /// A number is never used for a second texture.
    Managed(u64),
    /// A texture that the host owns, under any number it likes.
    Host(u64, AlphaMode),
}

/// A managed texture's number ends in these bits, so that a batch says all about its texture.
const IS_PAGE: u64 = 1;
const IS_ALPHA: u64 = 2;

impl TextureId {
    /// What each texel of a managed texture holds. It is RGBA unless the renderer has
    /// [asked for](crate::Engine::set_mask_format) something else.
    pub fn format(self) -> TexelFormat {
        match self {
            Self::Managed(number) if number & IS_ALPHA != 0 => TexelFormat::Alpha8,
            _ => TexelFormat::Rgba8,
        }
    }

    /// A new name for a sheet's image.
    pub(crate) fn unique() -> Self {
        Self::Managed(unique::next() << 2)
    }

    /// The atlas page that this names, if it names one.
    #[inline]
    pub(crate) fn page(self) -> Option<PageId> {
        let Self::Managed(number) = self else { return None };
        NonZeroU64::new(number).filter(|_| number & IS_PAGE != 0).map(PageId)
    }
}

/// The number of an atlas page's managed texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PageId(NonZeroU64);

impl PageId {
    pub fn unique(format: TexelFormat) -> Self {
        let format = if format == TexelFormat::Alpha8 { IS_ALPHA } else { 0 };
        Self(NonZeroU64::new(unique::next() << 2 | format | IS_PAGE).expect("a bit is set"))
    }

    /// It is never zero.
    #[inline]
    pub fn number(self) -> u64 {
        self.0.get()
    }
}

impl From<PageId> for TextureId {
    fn from(page: PageId) -> Self {
        Self::Managed(page.number())
    }
}

/// What a texel of a managed texture holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TexelFormat {
    /// Four bytes of premultiplied sRGB RGBA.
    #[default]
    Rgba8,
    /// One byte of coverage. It stands for premultiplied white: that value in all four channels.
    Alpha8,
}

impl TexelFormat {
    /// The bytes in one texel.
    pub fn bytes(self) -> usize {
        match self {
            Self::Rgba8 => 4,
            Self::Alpha8 => 1,
        }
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
