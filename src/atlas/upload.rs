//! Puts a bitmap on a page, inside two rings of clear texels.
//!
//! The inner ring is the margin, and is part of the quad: when text lies between pixels, smooth
//! sampling spreads its ink there. The outer ring is what sampling reads at the quad's very edge.
//! Neighbours share that one.

use super::pages::PageKind;
use super::{Atlas, Slot};
use crate::bitmap::{Bitmap, Ink};
use crate::texture::{Filter, TexelFormat};
use glam::{UVec2, Vec4};

const RINGS: u32 = 2;
/// How much longer than a bitmap's side the room for it is.
pub(super) const PADDING: u32 = 2 * RINGS - 1;

impl Atlas {
    pub(super) fn upload(&mut self, bitmap: &Bitmap, filter: Filter) -> Slot {
        let format = if bitmap.ink == Ink::Mask { self.mask_format } else { TexelFormat::Rgba8 };
        let (kind, room) = (PageKind { format, filter }, bitmap.size + PADDING);
        let (page, corner) = self.pages.allocate(room, kind, &mut self.updates, &mut self.slots);
        let (page, page_size) = (page.id, page.size.as_vec2());

        let padded = bitmap.size + 2 * RINGS;
        let patch = self.updates.patch(page.into(), corner, padded);
        let rows = patch.chunks_exact_mut(padded.x as usize * format.bytes()).skip(RINGS as usize);
        for (row, texels) in rows.zip(bitmap.rows()) {
            let row = &mut row[RINGS as usize * format.bytes()..];
            if bitmap.ink.channels() == format.bytes() {
                row[..texels.len()].copy_from_slice(texels);
            } else {
                let white = row.as_chunks_mut().0.iter_mut().zip(texels);
                white.for_each(|(texel, &coverage)| *texel = [coverage; 4]);
            }
        }
        let (uv, bounds) = (|at: UVec2| at.as_vec2() / page_size, bitmap.bounds_with_margin());
        Slot {
            page: Some(page),
            quads: 1,
            bounds: (bounds.min, bounds.max).into(),
            uv: Vec4::from((uv(corner + 1), uv(corner + padded - 1))),
            is_color: bitmap.ink == Ink::Color,
        }
    }
}
