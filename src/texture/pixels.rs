//! An image in memory.

use crate::Color;
use glam::UVec2;
use std::fmt;
use std::sync::Arc;

/// Rows of premultiplied sRGB RGBA8 texels, from the top. Clones share them.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels {
    size: UVec2,
    bytes: Arc<Vec<u8>>,
}

impl Pixels {
    /// Takes RGBA8 rows with straight alpha, as image files hold them.
    /// Returns `None` unless there are four bytes for each texel, and at least one texel.
    pub fn from_rgba(size: impl Into<UVec2>, mut bytes: Vec<u8>) -> Option<Self> {
        let size = size.into();
        if bytes.is_empty() || bytes.len() as u128 != u128::from(size.x) * u128::from(size.y) * 4 {
            return None;
        }
        for texel in bytes.as_chunks_mut().0 {
            let [r, g, b, a] = *texel;
            *texel = Color { r, g, b, a }.premultiplied();
        }
        Some(Self { size, bytes: Arc::new(bytes) })
    }

    /// Width and height in texels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Four premultiplied bytes for each texel.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pixels({}x{})", self.size.x, self.size.y)
    }
}
