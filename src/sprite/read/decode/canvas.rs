//! The picture that an animation's frames are laid on, one after another, for APNG and WebP.

use super::Cause;
use image::{Rgba, RgbaImage};

/// One frame as its file stores it: the part of the canvas that changes.
pub(super) struct Patch {
    pub texels: RgbaImage,
    pub x: u32,
    pub y: u32,
    /// Whether the canvas shows through the patch. Otherwise the patch replaces it.
    pub is_blended: bool,
    pub disposal: Disposal,
}

/// What becomes of a patch's area before the next frame.
#[derive(Clone, Copy)]
pub(super) enum Disposal {
    Keep,
    Clear,
    Restore,
}

/// Returns the picture with `patch` on it, and leaves the canvas as the next frame finds it.
pub(super) fn compose(canvas: &mut RgbaImage, patch: &Patch) -> Result<RgbaImage, Cause> {
    let mut picture = canvas.clone();
    for (x, y, &texel) in patch.texels.enumerate_pixels() {
        let at = (patch.x.saturating_add(x), patch.y.saturating_add(y));
        let below = canvas.get_pixel_mut_checked(at.0, at.1);
        let below = below.ok_or("a frame reaches outside the picture")?;
        picture[at] = if patch.is_blended { over(texel, *below) } else { texel };
        match patch.disposal {
            Disposal::Keep => *below = picture[at],
            Disposal::Clear => *below = Rgba([0; 4]),
            Disposal::Restore => {}
        }
    }
    Ok(picture)
}

/// Blends straight alpha in whole numbers. The `image` crate rounds down from floats, which can
/// leave an opaque texel slightly clear, and more so with each frame.
fn over(top: Rgba<u8>, below: Rgba<u8>) -> Rgba<u8> {
    let top_weight = u32::from(top[3]) * 255;
    let below_weight = u32::from(below[3]) * u32::from(255 - top[3]);
    let weight = top_weight + below_weight;
    let mixed = |channel: usize| {
        let sum = u32::from(top[channel]) * top_weight + u32::from(below[channel]) * below_weight;
        (sum + weight / 2).checked_div(weight).unwrap_or(0) as u8
    };
    Rgba([mixed(0), mixed(1), mixed(2), ((weight + 127) / 255) as u8])
}
