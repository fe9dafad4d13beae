//! Resizes a bitmap, so that every texel of it counts however small the result is.

use super::{Bitmap, Ink};
use crate::Rect;
use glam::{UVec2, Vec4};
use std::ops::Range;

/// How texels are weighed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kernel {
    /// Catmull-Rom, widened when reducing. It suits smooth art.
    Cubic,
    /// By the area that each covers. Pixel art keeps its hard edges at whole multiples.
    Area,
}

/// The texels along one axis that make up one new texel.
struct Taps {
    first: usize,
    /// Indexes [`AxisFilter::weights`].
    weights: Range<usize>,
}

struct AxisFilter {
    taps: Vec<Taps>,
    weights: Vec<f32>,
}

impl Bitmap {
    /// What lies in `window`, in the space of the bounds, as `size` texels. Where the window reaches
    /// past the bounds it is clear.
    pub fn resampled(&self, window: Rect, size: UVec2, kernel: Kernel) -> Self {
        let [from, to] =
            [window.min, window.max].map(|at| (at - self.bounds.min) / self.texel_size());
        let [across, down] = [0, 1]
            .map(|axis| AxisFilter::new(from[axis]..to[axis], self.size[axis], size[axis], kernel));
        let mut texels = Vec::with_capacity(size.element_product() as usize * self.ink.channels());
        let mut row = vec![0.0; self.row_bytes()];
        for (first, weights) in down.iter() {
            row.fill(0.0);
            for (source, weight) in self.texels[first * row.len()..].chunks(row.len()).zip(weights)
            {
                row.iter_mut()
                    .zip(source)
                    .for_each(|(sum, &byte)| *sum += f32::from(byte) * weight);
            }
            for (first, weights) in across.iter() {
                if self.ink == Ink::Mask {
                    texels.push(weighed_coverage(&row[first..], weights));
                } else {
                    texels.extend(weighed_color(&row[first * 4..], weights));
                }
            }
        }
        Self { bounds: window, size, texels, ink: self.ink }
    }

    /// This RGBA bitmap with each two by two texels averaged. An odd last row or column counts twice.
    pub fn halved(&self) -> Self {
        let size = (self.size + 1) / 2;
        let mut texels = Vec::with_capacity(size.element_product() as usize);
        for rows in self.texels.as_chunks::<4>().0.chunks(2 * self.size.x as usize) {
            let width = self.size.x as usize;
            let (upper, lower) = (&rows[..width], &rows[rows.len() - width..]);
            texels.extend(upper.chunks(2).zip(lower.chunks(2)).map(|(upper, lower)| {
                let last = upper.len() - 1;
                mean([upper[0], upper[last], lower[0], lower[last]])
            }));
        }
        let bounds = Rect::from_min_size(self.bounds.min, size.as_vec2() * 2.0 * self.texel_size());
        Self { bounds, size, texels: texels.into_flattened(), ink: self.ink }
    }
}

/// Adds alternate channels in one word, where each has a spare byte to carry into.
fn mean([a, b, c, d]: [[u8; 4]; 4]) -> [u8; 4] {
    const ALTERNATE: u32 = 0x00ff_00ff;
    let word = u32::from_le_bytes;
    let (a, b, c, d) = (word(a), word(b), word(c), word(d));
    let channels = |shift: u32| {
        let sum = (a >> shift & ALTERNATE) + (b >> shift & ALTERNATE) + (c >> shift & ALTERNATE);
        ((sum + (d >> shift & ALTERNATE) + 0x0002_0002) >> 2 & ALTERNATE) << shift
    };
    (channels(0) | channels(8)).to_le_bytes()
}

fn weighed_coverage(row: &[f32], weights: &[f32]) -> u8 {
    (row.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f32>() + 0.5) as u8
}

fn weighed_color(row: &[f32], weights: &[f32]) -> [u8; 4] {
    let texels = row.as_chunks::<4>().0.iter().zip(weights);
    let sum: Vec4 = texels.map(|(&texel, &weight)| Vec4::from(texel) * weight).sum();
    // The kernel overshoots at edges, and a premultiplied colour cannot exceed its alpha.
    (sum.min(Vec4::splat(sum.w)) + 0.5).to_array().map(|channel| channel as u8)
}

impl AxisFilter {
    /// For `count` new texels over `window`, which is in the texels of a source that has `length`.
    fn new(window: Range<f32>, length: u32, count: u32, kernel: Kernel) -> Self {
        let step = (window.end - window.start) / count as f32;
        let mut filter = Self { taps: Vec::new(), weights: Vec::new() };
        for index in 0..count {
            let center = window.start + (index as f32 + 0.5) * step;
            let start = (center - kernel.reach(step)).max(window.start);
            let end = (center + kernel.reach(step)).min(window.end);
            let weight = |texel: i32| {
                let covered = end.min(texel as f32 + 1.0) - start.max(texel as f32);
                kernel.weight(texel as f32 + 0.5 - center, step) * covered
            };
            // The weights add up to one within the window, whether or not there are texels there.
            let reached = [start.floor() as i32, end.ceil() as i32];
            let total: f32 = (reached[0]..reached[1]).map(weight).sum();
            let [first, last] = reached.map(|edge| edge.clamp(0, length as i32));
            let first_weight = filter.weights.len();
            filter.weights.extend((first..last).map(|texel| weight(texel) / total));
            filter
                .taps
                .push(Taps { first: first as usize, weights: first_weight..filter.weights.len() });
        }
        filter
    }

    /// For each new texel, the first source texel and the weights from there on.
    fn iter(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.taps.iter().map(|taps| (taps.first, &self.weights[taps.weights.clone()]))
    }
}

impl Kernel {
    /// How many source texels it reaches each way, if new texels are `step` of them apart.
    fn reach(self, step: f32) -> f32 {
        match self {
            Self::Cubic => 2.0 * step.max(1.0),
            Self::Area => step / 2.0,
        }
    }

    /// The weight of a source texel whose centre is `offset` from the new texel's.
    fn weight(self, offset: f32, step: f32) -> f32 {
        match (self, offset.abs() / step.max(1.0)) {
            (Self::Area, _) => 1.0,
            (Self::Cubic, x @ ..1.0) => 1.0 + x * x * (1.5 * x - 2.5),
            (Self::Cubic, x @ ..2.0) => 2.0 + x * (x * (2.5 - 0.5 * x) - 4.0),
            (Self::Cubic, _) => 0.0,
        }
    }
}
