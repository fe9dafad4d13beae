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
        for texel in bytes.as_chunks_mut().0 {
            let [r, g, b, a] = *texel;
            *texel = Color { r, g, b, a }.premultiplied();
        }
        Self::from_premultiplied(size, bytes)
    }

    /// Like [`from_rgba`](Self::from_rgba), for colours that are already multiplied by alpha.
    pub fn from_premultiplied(size: impl Into<UVec2>, bytes: Vec<u8>) -> Option<Self> {
        let size = size.into();
        let expected = u128::from(size.x) * u128::from(size.y) * 4;
        (expected > 0 && bytes.len() as u128 == expected)
            .then(|| Self { size, bytes: Arc::new(bytes) })
    }

    /// Width and height in texels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Four premultiplied bytes for each texel.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A copy of the rectangle of `size` at `origin`, which must lie within the image.
    pub(crate) fn part(&self, origin: UVec2, size: UVec2) -> Vec<u8> {
        let (origin, size) = (origin.as_usizevec2(), size.as_usizevec2());
        let rows = self.bytes.chunks_exact(self.size.x as usize * 4).skip(origin.y).take(size.y);
        let mut part = Vec::with_capacity(size.element_product() * 4);
        rows.for_each(|row| part.extend_from_slice(&row[origin.x * 4..][..size.x * 4]));
        part
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pixels({}x{})", self.size.x, self.size.y)
    }
}
