//! The names that fonts answer to, optical sizes, and the system's fonts.

use crate::support::*;
use quadtext::markup::Dialect;
use quadtext::*;

fn laid_out(document: Document, fonts: &Fonts) -> Layout {
    Label::new(document).layout(&mut Engine::with_options(fonts.clone(), options())).clone()
}

#[test]
fn a_font_answers_to_the_names_that_menus_and_assets_give_it() {
    let mut fonts = fonts();
    let (wide, narrow) = (fonts.as_slice().len(), fonts.as_slice().len() + 1);
    ["face5.ttf", "face3.ttf"].into_iter().for_each(|name| fonts.push(test_font(name)));
    for (name, font) in [
        ("Noto Sans Bold", LATIN_BOLD),
        ("NotoSans-Bold", LATIN_BOLD),
        ("NotoSans-Bold SDF", LATIN_BOLD),
        ("Noto Sans Black Italic", LATIN_BOLD),
        ("Test Faces", wide),
        ("TestFaces SDF - Fallback", wide),
        ("Test Faces Condensed", narrow),
        ("testfaces-condensed", narrow),
        ("Fonts/face3 SDF", narrow),
    ] {
        let layout = laid_out(markup::parse(&format!("<font=\"{name}\">H")).unwrap(), &fonts);
        assert_eq!((font_of(&layout, 'H'), layout.warnings().count()), (font, 0), "{name}");
    }
    let bold = laid_out(markup::parse("<font=Test Faces Condensed><b>H").unwrap(), &fonts);
    assert_eq!(font_of(&bold, 'H'), narrow);
    assert_eq!(laid_out(markup::parse("<font=Bold>H").unwrap(), &fonts).warnings().count(), 1);
}

#[test]
fn a_path_picks_among_files_of_one_name_by_their_folders() {
    let bytes = |name| std::fs::read(format!("{}/tests/fonts/{name}", env!("CARGO_MANIFEST_DIR")));
    let font = |path, name| Font::from_bytes(path, bytes(name).unwrap()).unwrap();
    let fonts =
        [font("assets/en/main.ttf", "pixel.ttf"), font("assets\\ja\\main.ttf", "face5.ttf")];
    for (path, font) in [("res://fonts/ja/main.ttf", 1), ("res://en/main.tres", 0), ("main.ttf", 0)]
    {
        let document = parse(Dialect::BbCode, &format!("[font={path}]H"));
        assert_eq!(font_of(&laid_out(document, &fonts.iter().cloned().collect()), 'H'), font);
    }
}

#[test]
fn the_optical_size_follows_the_font_size_unless_the_host_sets_it() {
    let advances = |font: Font| {
        let markup = "<size=8>H<size=10>H<size=15>H<size=20>H<size=40>H";
        let layout = laid_out(markup::parse(markup).unwrap(), &font.into());
        let units = layout.glyph_runs().map(|run| (run.glyphs[0].advance / run.size * 1e3).round());
        units.collect::<Vec<_>>()
    };
    assert_eq!(advances(test_font("optical.ttf")), [625.0, 625.0, 1125.0, 1625.0, 1625.0]);
    assert_eq!(advances(test_font("optical.ttf").with_variations([("opsz", 12.0)])), [825.0; 5]);
}

#[cfg(feature = "system-fonts")]
#[test]
#[ignore = "needs Debian's fonts-noto-core and fonts-noto-color-emoji"]
fn system_fonts_are_a_last_fallback_where_the_host_asks_for_them() {
    let mut label = label("a ሰላም 😀 ☺\u{fe0f} <font=Noto Serif Bold>z");
    assert!(label.layout(&mut Engine::new()).warnings().count() > 0);

    let mut options = options();
    options.system_fonts = true;
    let mut engine = Engine::with_options(Fonts::embedded(), options);
    let mut other = Label::new("unchanged");
    other.draw(&mut engine, START);
    let layout = label.draw(&mut engine, START).layout.clone();
    let family = |c| engine.fonts().as_slice()[font_of(&layout, c)].family().to_owned();
    assert_eq!((layout.warnings().count(), font_of(&layout, 'a')), (0, LATIN));
    assert_eq!(
        [family('z'), family('😀'), family('☺')],
        ["Noto Serif", "Noto Color Emoji", "Noto Color Emoji"]
    );
    assert!(!other.draw(&mut engine, START).changes.any());

    // What one text has brought in does not change another.
    let mut fresh = Engine::with_options(Fonts::embedded(), options);
    Label::new(markup::parse("<font=Noto Sans Mono>x<font=Noto Serif Armenian>x").unwrap())
        .layout(&mut engine);
    let mut probe = Label::new(markup::parse("ա<font=monospace>mi").unwrap());
    assert_eq!(glyphs(probe.layout(&mut engine)), glyphs(probe.layout(&mut fresh)));

    // A font that the host adds later still comes before the system's.
    engine.add_font(bundled("NotoColorEmoji.ttf"));
    assert_eq!(font_of(label.layout(&mut engine), '😀'), 2);
    assert_eq!(label.layout(&mut engine.new_layouter()).warnings().count(), 0);
    assert_eq!(Label::new("\u{10fffd}").layout(&mut engine).warnings().count(), 1);
}
