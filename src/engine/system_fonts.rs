//! Adds installed fonts to a layouter's own, for what shaped text turned out to lack.

use crate::analysis::{Analyzer, Script};
use crate::font::system::{self, Wanted};
use crate::{ShapedText, WarningKind};

/// Returns whether it added any, so that the text has to be shaped again.
#[inline(never)]
pub(super) fn add_for(shaped: &ShapedText, analyzer: &mut Analyzer) -> bool {
    let count = analyzer.fonts().as_slice().len();
    let mut wanted = Vec::new();
    for warning in &shaped.warnings {
        match &warning.kind {
            &WarningKind::MissingGlyph(character) => {
                wanted.push(Wanted { character, in_color: None })
            }
            WarningKind::UnknownFamily(name) if analyzer.font_named(name).is_none() => {
                analyzer.add_fonts(system::family(name))
            }
            _ => {}
        }
    }
    // Where the form that a variation selector asks for is missing, the other shows with no warning.
    let text = shaped.document.text();
    for (selector, in_color) in [("\u{fe0e}", Some(false)), ("\u{fe0f}", Some(true))] {
        let bases =
            text.match_indices(selector).filter_map(|(at, _)| text[..at].chars().next_back());
        wanted.extend(bases.map(|character| Wanted { character, in_color }));
    }
    let language = shaped.style.language_tag();
    for wanted in wanted {
        let script = Script::of(wanted.character).0;
        analyzer.add_fonts(system::fonts_with(wanted, script, language, analyzer.fonts()));
    }
    analyzer.fonts().as_slice().len() > count
}
