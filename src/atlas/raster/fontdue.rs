//! The rasteriser behind the feature `fontdue`. It declines what it cannot draw.

use super::{Bitmap, GlyphRequest};
use crate::{GlyphId, Rect};
use foldhash::HashMap;
use fontdue::{Font, FontSettings};
use glam::UVec2;

#[derive(Default)]
pub(super) struct Fontdue {
    /// By font id; `None` for one that fontdue cannot read.
    fonts: HashMap<u64, Option<Font>>,
    texels: Vec<u8>,
}

impl Fontdue {
    pub fn draw(
        &mut self,
        &GlyphRequest { face, size, outline }: &GlyphRequest<'_>,
        glyph: GlyphId,
        max_side: u32,
    ) -> Option<Bitmap<'_>> {
        let is_plain = !(face.synthetic_bold
            || face.synthetic_italic
            || face.has_color
            || face.font.pixelated);
        if !is_plain || outline > 0 || !face.tables.axes().is_empty() {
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
        self.texels.clear();
        self.texels.extend(coverage.into_iter().flat_map(|alpha| [alpha; 4]));
        let size = UVec2::new(metrics.width as u32, metrics.height as u32);
        let top_left = (metrics.xmin as f32, -(metrics.ymin as f32) - size.y as f32);
        Some(Bitmap {
            bounds: Rect::from_min_size(top_left, size.as_vec2()),
            size,
            texels: &self.texels,
            is_color: false,
        })
    }
}
