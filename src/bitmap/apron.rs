//! An apron repeats a picture's outermost texels once more, so that smooth sampling at its edge
//! reads neither a neighbour on the page nor anything clear.

use super::Bitmap;
use glam::UVec2;

/// Copies RGBA `texels` of `size`, with an apron, to the top left of `target`, whose rows start
/// `stride` bytes apart.
pub(crate) fn copy_with_apron(texels: &[u8], size: UVec2, target: &mut [u8], stride: usize) {
    let (row_bytes, height) = (size.x as usize * 4, size.y as usize);
    for (y, target) in target.chunks_mut(stride).take(height + 2).enumerate() {
        let row = &texels[(y.clamp(1, height) - 1) * row_bytes..][..row_bytes];
        target[..4].copy_from_slice(&row[..4]);
        target[4..][..row_bytes].copy_from_slice(row);
        target[4 + row_bytes..][..4].copy_from_slice(&row[row_bytes - 4..]);
    }
}

impl Bitmap {
    /// This RGBA bitmap with an apron around it.
    pub fn with_apron(&self) -> Self {
        let size = self.size + 2;
        let mut texels = vec![0; size.element_product() as usize * 4];
        copy_with_apron(&self.texels, self.size, &mut texels, size.x as usize * 4);
        Self { bounds: self.bounds_with_margin(), size, texels, ink: self.ink }
    }
}
