//! Grows a mask all round, for the outline of a picture that has no contours to offset.

use super::Bitmap;

/// The shape that is swept over the mask.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Brush {
    Round,
    /// Keeps the corners of pixel art. Its radius is rounded to whole texels, at least one.
    Square,
}

impl Bitmap {
    /// The silhouette, grown by `radius` texels.
    ///
    /// The brush is a stack of rows. Going from its narrowest row to its widest, the mask is widened
    /// to each in turn, so the time grows with the radius and not with its square.
    pub fn dilated(self, radius: f32, brush: Brush) -> Self {
        let mut mask = self.silhouette();
        if radius <= 0.0 {
            return mask;
        }
        let radius = match brush {
            Brush::Square => radius.round().max(1.0),
            Brush::Round => {
                // A thin stroke covers no texel fully, and its outline must be solid all the same.
                // Doubling the coverage moves every soft edge out by a quarter of a texel.
                mask.texels.iter_mut().for_each(|texel| *texel = texel.saturating_mul(2));
                (radius - 0.25).max(radius / 2.0)
            }
        };
        let reach = radius.ceil() as usize;
        let size = mask.size + 2 * reach as u32;
        let stride = size.x as usize;
        let mut widening = Widening::new(&mask, reach);
        let mut texels = vec![0; stride * size.y as usize];
        for distance in (0..=reach).rev() {
            let half_width = match brush {
                Brush::Round => ((radius + 0.5).powi(2) - (distance as f32).powi(2)).sqrt() - 0.5,
                Brush::Square => radius,
            };
            // The brush covers only a part of its top and bottom rows.
            let coverage = (radius + 1.0 - distance as f32).min(1.0);
            let rows = widening.rows(half_width.max(0.0).min(radius), coverage);
            for first_row in [reach - distance, reach + distance] {
                for (texel, &new) in texels[first_row * stride..].iter_mut().zip(rows) {
                    *texel = new.max(*texel);
                }
            }
        }
        let bounds = mask.bounds.expanded(mask.texel_size() * reach as f32);
        Self { bounds, size, texels, ..mask }
    }
}

/// A mask's rows, with room at both ends, grown sideways one texel at a time.
struct Widening {
    /// Grown by `half_width` texels each way, and by one more.
    narrow: Vec<u8>,
    wide: Vec<u8>,
    half_width: f32,
    blended: Vec<u8>,
}

impl Widening {
    fn new(mask: &Bitmap, room: usize) -> Self {
        let clear = || std::iter::repeat_n(0, room);
        let padded = mask.rows().flat_map(|row| clear().chain(row.iter().copied()).chain(clear()));
        let wide: Vec<_> = padded.collect();
        Self { narrow: wide.clone(), wide, half_width: -1.0, blended: Vec::new() }
    }

    /// The rows grown by `half_width`, which is no less than the last, and scaled by `coverage`.
    fn rows(&mut self, half_width: f32, coverage: f32) -> &[u8] {
        while self.half_width < half_width.floor() {
            self.widen();
        }
        let wide_share = half_width.fract();
        let [of_narrow, of_wide] =
            [1.0 - wide_share, wide_share].map(|share| (share * coverage * 256.0).round() as u32);
        let blend = |(&narrow, &wide): (&u8, &u8)| {
            ((u32::from(narrow) * of_narrow + u32::from(wide) * of_wide) >> 8).min(255) as u8
        };
        self.blended.clear();
        self.blended.extend(self.narrow.iter().zip(&self.wide).map(blend));
        &self.blended
    }

    fn widen(&mut self) {
        self.narrow.copy_from_slice(&self.wide);
        for (texel, &left) in self.wide[1..].iter_mut().zip(&self.narrow) {
            *texel = left.max(*texel);
        }
        for (texel, &right) in self.wide.iter_mut().zip(&self.narrow[1..]) {
            *texel = right.max(*texel);
        }
        self.half_width += 1.0;
    }
}
