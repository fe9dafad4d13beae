//! Whole lines in ten scripts have the glyphs and positions that HarfBuzz gave them. It was told
//! nothing but the text, so the record also checks how we cut and order runs.

use crate::support::*;
use quadtext::*;

#[test]
fn whole_lines_have_the_glyphs_that_harfbuzz_recorded() {
    let record: Vec<_> = include_str!("recorded_shaping.txt").lines().skip(1).collect();
    assert_eq!(record.len(), 2 * 17);
    for [case, expected] in record.as_chunks().0 {
        let (name, text) = case.split_once('\t').unwrap();
        let fonts =
            if name == "NotoSans-Regular.ttf" { Fonts::embedded() } else { bundled(name).into() };
        // At this size a pixel is one of the fonts' units.
        let mut label = Label::new(text).style(Style::new().size(1000.0));
        let layout = label.layout(&mut Engine::with_options(fonts, options()));
        let baseline = layout.lines()[0].baseline;
        let described =
            glyphs(layout).into_iter().map(|Glyph { id, cluster, position, .. }| {
                let [x, y] = [position.x, baseline - position.y].map(|units| units.round() as i32);
                format!("{}={cluster}@{x},{y}", id.0)
            });
        // rustybuzz follows an older HarfBuzz, which turned contextual forms off for all Hangul.
        if options().shaper == Shaper::Harfrust || !text.starts_with('오') {
            assert_eq!(described.collect::<Vec<_>>().join(" "), *expected, "{text}");
        }
    }
}
