//! Reads glyphs' contours, hinted or not.
//!
//! Hinting is FreeType's light kind, which moves edges only up and down, so advances and shapes
//! keep their widths. As there, a PostScript font follows its own hints, and a TrueType font is
//! hinted automatically, since its instructions are written to move stems sideways too.

use super::contours::Contours;
use crate::atlas::GlyphRequest;
use crate::font::{Face, FaceId};
use crate::{GlyphId, Rect};
use skrifa::{DrawMemory, HintOptions, OutlineSource, RasterTarget, ScalerFont};

/// Setting a scaler up costs as much as a few glyphs, and a frame seldom uses more than this many.
const KEPT_SCALERS: usize = 8;

/// Most recently used first.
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
    /// Writes `glyph` over `contours`, in texels with y up.
    pub fn trace(&mut self, request: &GlyphRequest<'_>, glyph: GlyphId, contours: &mut Contours) {
        // A font's hints may be damaged where its outlines are not.
        let is_traced = (request.is_hinted() && self.try_trace(request, true, glyph, contours))
            || self.try_trace(request, false, glyph, contours);
        if !is_traced {
            contours.reset(1.0);
        }
        if contours.is_empty() && glyph == GlyphId::MISSING {
            add_hollow_box(request.size, contours);
        }
    }

    fn try_trace(
        &mut self,
        &GlyphRequest { face, size, .. }: &GlyphRequest<'_>,
        is_hinted: bool,
        glyph: GlyphId,
        contours: &mut Contours,
    ) -> bool {
        // The scaler works in fixed point, which large sizes overflow and small ones round in.
        let own_size = (is_hinted || face.tables.is_hint_reliant()).then(|| size.min(256.0));
        let scaler = self.get(face, Setting { face: face.id, size: own_size, is_hinted });
        contours.reset(size / own_size.unwrap_or(face.units_per_em));
        scaler
            .outline(glyph.into())
            .is_some_and(|outline| outline.draw(DrawMemory::Scratch, contours).is_ok())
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
fn add_hollow_box(em: f32, contours: &mut Contours) {
    let outer = Rect::new(0.08, 0.0, 0.4, 0.7);
    let [a, b, c, d] = outer.expanded([-0.06; 2]).corners();
    for [first, rest @ ..] in [outer.corners(), [d, c, b, a]] {
        contours.start(first * em);
        rest.into_iter().for_each(|corner| contours.add(corner * em));
    }
}
