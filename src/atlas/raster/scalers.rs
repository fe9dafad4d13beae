//! Reads glyphs' contours, hinted or not.
//!
//! Hinting is FreeType's light kind, which moves edges only up and down, so advances and shapes
//! keep their widths. As there, a PostScript font follows its own hints, and a TrueType font is
//! hinted automatically, since its instructions are written to move stems sideways too.

use super::canvas::Path;
use crate::GlyphId;
use crate::atlas::GlyphRequest;
use crate::font::{Face, FaceId};
use skrifa::{DrawMemory, HintOptions, OutlineSource, RasterTarget, ScalerFont};
use vello_cpu::kurbo::{Affine, BezPath, Rect, Shape};

/// Setting a scaler up costs as much as a few glyphs, and a frame seldom uses more than this many.
const KEPT_SCALERS: usize = 8;

/// From the one that was used last.
#[derive(Default)]
pub(super) struct Scalers(Vec<(Setting, ScalerFont)>);

#[derive(Clone, Copy, PartialEq)]
struct Setting {
    face: FaceId,
    /// `None` for font units.
    size: Option<f32>,
    is_hinted: bool,
}

impl Scalers {
    /// Puts the contours of `glyph` in `path`, in texels with y up.
    pub fn trace(&mut self, request: &GlyphRequest<'_>, glyph: GlyphId, path: &mut Path) {
        // A font's hints may be damaged where its outlines are not.
        let is_traced = (request.is_hinted() && self.try_trace(request, true, glyph, path))
            || self.try_trace(request, false, glyph, path);
        if !is_traced {
            path.0.truncate(0);
        }
        if path.0.is_empty() && glyph == GlyphId::MISSING {
            path.0 = hollow_box(f64::from(request.size));
        }
    }

    fn try_trace(
        &mut self,
        &GlyphRequest { face, size, .. }: &GlyphRequest<'_>,
        is_hinted: bool,
        glyph: GlyphId,
        path: &mut Path,
    ) -> bool {
        // The scaler works in fixed point, which large sizes overflow and small ones round in.
        let own_size = (is_hinted || face.tables.is_hint_reliant()).then(|| size.min(256.0));
        let scaler = self.get(face, Setting { face: face.id, size: own_size, is_hinted });
        path.0.truncate(0);
        let drawn =
            scaler.outline(glyph.into()).map(|outline| outline.draw(DrawMemory::Scratch, path));
        if own_size != Some(size) {
            let scale = size / own_size.unwrap_or(face.units_per_em);
            path.0.apply_affine(Affine::scale(scale.into()));
        }
        matches!(drawn, Some(Ok(_)))
    }

    fn get(&mut self, face: &Face, setting: Setting) -> &ScalerFont {
        let index = self.0.iter().position(|&(own, _)| own == setting).unwrap_or_else(|| {
            self.0.truncate(KEPT_SCALERS - 1);
            self.0.push((setting, new_scaler(face, setting)));
            self.0.len() - 1
        });
        self.0[..=index].rotate_right(1);
        &self.0[0].1
    }
}

fn new_scaler(face: &Face, setting: Setting) -> ScalerFont {
    let Some(size) = setting.size.filter(|_| setting.is_hinted) else {
        return ScalerFont::unhinted(face.tables.clone(), setting.size);
    };
    let options = match face.tables.outline_glyphs().underlying_source() {
        Some(OutlineSource::Glyf) => HintOptions::auto(),
        _ => HintOptions::interpreter(),
    };
    ScalerFont::hinted(face.tables.clone(), size, options.with_target(RasterTarget::Light))
}

/// Stands in for a missing character when the font's own glyph for that is blank.
fn hollow_box(em: f64) -> BezPath {
    let outer = Rect::new(0.08, 0.0, 0.48, 0.7).scale_from_origin(em);
    let mut path = outer.to_path(0.1);
    path.extend(outer.inset(-0.06 * em).to_path(0.1).reverse_subpaths());
    path
}
