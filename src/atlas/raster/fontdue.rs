//! The rasteriser behind the feature `fontdue`. It declines what it cannot draw.

use crate::GlyphId;
use crate::atlas::GlyphRequest;
use crate::bitmap::{Bitmap, Ink};
use foldhash::HashMap;
use fontdue::{Font, FontSettings};
use glam::UVec2;

#[derive(Default)]
pub(super) struct Fontdue {
    /// By font id; `None` for one that fontdue cannot read.
    fonts: HashMap<u64, Option<Font>>,
}

impl Fontdue {
    pub fn draw(
        &mut self,
        request @ &GlyphRequest { face, size, .. }: &GlyphRequest<'_>,
        glyph: GlyphId,
        max_side: u32,
    ) -> Option<Bitmap> {
        let is_plain = face.is_smooth && !(face.synthetic_bold || face.synthetic_italic);
        if !is_plain || request.outline() > 0.0 || !face.tables.axes().is_empty() {
            return None;
        }
        let font = self.fonts.entry(face.font.id).or_insert_with(|| {
            let (bytes, index) = &face.font.file;
            let settings = FontSettings { collection_index: *index, ..FontSettings::default() };
            // It panics on a damaged name, which is no reason to stop a game.
            let bytes = &bytes[..];
            std::panic::catch_unwind(|| Font::from_bytes(bytes, settings)).ok()?.ok()
        });
        let font = font.as_ref().filter(|font| glyph.0 < font.glyph_count())?;
        let metrics = font.metrics_indexed(glyph.0, size);
        let sides = 1..=max_side as usize;
        if !sides.contains(&metrics.width) || !sides.contains(&metrics.height) {
            return None;
        }
        let (metrics, coverage) = font.rasterize_indexed(glyph.0, size);
        let size = UVec2::new(metrics.width as u32, metrics.height as u32);
        let top_left = (metrics.xmin as f32, -(metrics.ymin as f32) - size.y as f32);
        Some(Bitmap::new(top_left.into(), size, coverage, Ink::Mask))
    }
}
