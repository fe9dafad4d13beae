//! Slicing, tiling, trimming and flipping along one axis. A quad is one span from each axis.

use crate::mesh::device::DeviceScale;
use crate::mesh::polygon::mix;

/// Every pair here is a start and an end.
pub(super) struct Axis {
    /// In pixels.
    pub target: [f32; 2],
    /// The untrimmed picture's length, in texels.
    pub source_length: f32,
    /// The part of that picture that is in the texture.
    pub kept: [f32; 2],
    /// The widths of the two borders, in texels.
    pub borders: [f32; 2],
    pub is_flipped: bool,
    pub texel_size: f32,
    /// The display's scale, if the texture is sampled smoothly.
    pub smoothed_at: Option<DeviceScale>,
}

/// Pixels, and the texels of the kept part that they show. The texels run backwards when flipped.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub pixels: [f32; 2],
    pub texels: [f32; 2],
}

/// Pixels to cover with a stretch of the picture, as it looks after any flip.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub pixels: [f32; 2],
    source: [f32; 2],
    /// The length of a tile in pixels, unless the band stretches.
    period: Option<f32>,
}

impl Band {
    /// How many spans it has at most.
    pub fn count(&self) -> u64 {
        /// Rounding must not add a sliver of a tile.
        const SLIVER: f32 = 1e-4;
        match (length(self.pixels), self.period) {
            (..=0.0, _) => 0,
            (_, None) => 1,
            (length, Some(period)) => ((length / period - SLIVER).ceil() as u64).max(1),
        }
    }
}

impl Axis {
    pub fn whole(&self) -> Option<Span> {
        self.span(self.target, [0.0, self.source_length], self.target[1])
    }

    /// The first border, the middle and the second border, each stretched.
    pub fn bands(&self) -> [Band; 3] {
        let borders = self.borders.map(|border| border.max(0.0).min(self.source_length));
        let borders = if self.is_flipped { [borders[1], borders[0]] } else { borders };
        let source = edges([0.0, self.source_length], borders, 1.0);
        let pixels = edges(self.target, [source[1], source[3] - source[2]], self.texel_size);
        [0, 1, 2].map(|band| Band {
            pixels: [pixels[band], pixels[band + 1]],
            source: [source[band], source[band + 1]],
            period: None,
        })
    }

    /// The same band, repeated. One with no texels to repeat still stretches.
    pub fn tiled(&self, band: Band) -> Band {
        let period = length(band.source) * self.texel_size;
        Band { period: (period > 0.0 && period.is_finite()).then_some(period), ..band }
    }

    pub fn spans(&self, band: Band) -> impl Iterator<Item = Span> {
        let [start, end] = band.pixels;
        (0..band.count()).filter_map(move |tile| {
            let edges = |period| [tile, tile + 1].map(|edge| start + edge as f32 * period);
            self.span(band.period.map_or(band.pixels, edges), band.source, end)
        })
    }

    /// Maps `source` onto `pixels`, less what was trimmed and what lies past `end`.
    fn span(&self, pixels: [f32; 2], source: [f32; 2], end: f32) -> Option<Span> {
        let mirrored = [self.source_length - self.kept[1], self.source_length - self.kept[0]];
        let kept = if self.is_flipped { mirrored } else { self.kept };
        let shown = [source[0].max(kept[0]), source[1].min(kept[1])];
        let pixels = match (length(source), length(shown)) {
            (_, ..0.0) => return None,
            // Borders that meet leave no middle, so the seam between them is stretched.
            (0.0, _) => pixels,
            (whole, _) => shown.map(|texel| mix(pixels[0], pixels[1], (texel - source[0]) / whole)),
        };
        let inset = self.inset(pixels, shown);
        let cut = pixels[1].min(end);
        let first = shown[0] + inset;
        let last = mix(first, shown[1] - inset, (cut - pixels[0]) / length(pixels));
        let in_kept = |texel| if self.is_flipped { kept[1] - texel } else { texel - kept[0] };
        (cut > pixels[0] && length(kept) > 0.0)
            .then(|| Span { pixels: [pixels[0], cut], texels: [first, last].map(in_kept) })
    }

    /// Smooth filtering reads half a texel around each sample. That reaches the next sprite, or
    /// smears a border across the middle, unless texels and device pixels line up.
    fn inset(&self, pixels: [f32; 2], texels: [f32; 2]) -> f32 {
        match self.smoothed_at {
            Some(scale) if !scale.lines_up(pixels[0], length(pixels), length(texels)) => {
                (length(texels) / 2.0).min(0.5)
            }
            _ => 0.0,
        }
    }
}

/// Where the bands meet, for borders at `scale` that shrink in proportion if they do not fit.
fn edges([start, end]: [f32; 2], [first, second]: [f32; 2], scale: f32) -> [f32; 4] {
    if (first + second) * scale < end - start {
        return [start, start + first * scale, end - second * scale, end];
    }
    let seam = mix(start, end, first / (first + second));
    [start, seam, seam, end]
}

fn length([start, end]: [f32; 2]) -> f32 {
    end - start
}
