//! Characters that no font can draw: each shows as a box, and gives a warning.

use super::{Content, ShapedText};
use crate::{GlyphId, WarningKind};

#[cold]
pub(super) fn mark(shaped: &mut ShapedText) {
    let ShapedText { document, runs, glyphs, plans, warnings, .. } = shaped;
    for run in runs.iter().filter(|run| !run.text.is_empty()) {
        let Content::Text(plan) = run.content else { continue };
        let font = &plans.get(plan).face.font;
        let mut clusters =
            glyphs[run.glyphs.clone()].chunk_by_mut(|a, b| a.cluster == b.cluster).peekable();
        while let Some(cluster) = clusters.next() {
            let start = cluster[0].offset();
            let end = clusters.peek().map_or(run.text.end, |next| next[0].offset());
            let mut chars = document.text()[start..end].char_indices();
            let Some((at, c)) = chars.find(|&(_, c)| !font.has_char(c)) else { continue };
            // The shaper takes any glyph that the font names, even one that has no picture.
            if font.tables.charmap().map_unicode(c).is_some_and(|glyph| glyph.to_u32() != 0) {
                cluster[0].id = GlyphId::MISSING;
            }
            if cluster.iter().any(|glyph| glyph.id == GlyphId::MISSING) {
                warnings.push(document.warning(start + at, WarningKind::MissingGlyph(c)));
            }
        }
    }
}
