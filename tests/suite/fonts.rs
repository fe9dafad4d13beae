//! Loading, families, synthesis and fallback. Tests that need Debian's fonts are ignored by default.

use crate::support::*;
use quadtext::*;

const REGULAR: &[u8] = include_bytes!("../../fonts/NotoSans-Regular.ttf");

fn fonts_used(markup: &str) -> Vec<usize> {
    lay_out(markup, None).glyph_runs().map(|run| run.font).collect()
}

#[test]
fn the_back_ends_under_test_are_the_ones_that_run() {
    let (mut engine, mut label) = (engine(), label("abc 今天 مرحبا"));
    let drawn = label.draw(&mut engine, START);
    assert!(drawn.layout.shaped().runs().all(|run| run.shaper == options().shaper));
    assert_eq!(engine.glyphs_rasterized_by(options().rasterizer), quads(drawn.text).len() as u64);
    println!("shaped by {:?}, rasterised by {:?}", options().shaper, options().rasterizer);
}

#[test]
fn a_broken_font_is_an_error_that_names_it() {
    let cause = |bytes: &'static [u8]| Font::from_bytes("ui.ttf", bytes).unwrap_err().to_string();
    for (bytes, expected) in [
        (&b""[..], "not a TrueType"),
        (b"hello, world", "not a TrueType"),
        (b"wOF2....", "WOFF"),
        (&REGULAR[..50_000], "cut short"),
    ] {
        assert!(
            cause(bytes).contains("ui.ttf") && cause(bytes).contains(expected),
            "{}",
            cause(bytes)
        );
    }
    assert!(Font::open("no/such.ttf").unwrap_err().to_string().contains("no/such.ttf"));
}

#[test]
fn fallback_starts_from_the_primary_for_each_grapheme() {
    assert_eq!(fonts_used("a今 天b"), [LATIN, CJK, LATIN, CJK, LATIN]);
    assert_eq!(fonts_used("xa\u{3099}y"), [LATIN, CJK, LATIN], "a mark takes its base along");
}

#[test]
fn a_character_in_no_font_shows_a_box_and_warns() {
    let layout = lay_out("<b>a</b>\u{10300}", None);
    let warnings: Vec<_> =
        layout.warnings().map(|warning| (warning.offset.0, warning.kind.clone())).collect();
    assert_eq!(warnings, [(8, WarningKind::MissingGlyph('\u{10300}'))]);
    assert!(ink(&picture("\u{10300}")) > 10.0);
    assert_eq!(lay_out("a\u{200d}\u{2066}\u{e0041}\u{7}", None).warnings().count(), 0);
}

#[test]
fn a_font_that_arrives_late_is_picked_up() {
    let (mut screen, mut label) = (Screen::with_fonts(Fonts::embedded()), label("אב"));
    screen.show(&mut label, START);
    screen.engine.add_font(bundled("NotoSansHebrew-Regular.ttf"));
    assert_eq!(screen.show(&mut label, START), picture("אב"));
}

#[test]
fn a_style_can_name_its_family() {
    let first_font = |family| {
        let mut label = Label::new("a").style(Style::new().family(family));
        let layout = label.layout(&mut engine());
        (layout.glyph_runs().next().unwrap().font, layout.warnings().count())
    };
    assert_eq!([first_font("noto sans cjk sc"), first_font("Nope")], [(CJK, 0), (LATIN, 1)]);
}

#[test]
fn bold_and_italic_are_synthesised_where_a_face_is_missing() {
    let mut screen = Screen::with_fonts(Font::from_bytes("regular", REGULAR).unwrap());
    let [plain, bold, italic] =
        ["", "<b>", "<i>"].map(|tag| screen.show(&mut label(&format!("<size=40>{tag}l")), START));
    assert!(ink(&bold) > ink(&plain) * 1.25);
    let left_edge = |picture: &preview::Picture, y| {
        (0..picture.size().x).find(|&x| picture.pixel(x, y).r > 128).unwrap()
    };
    assert_eq!(left_edge(&plain, 18), left_edge(&plain, 40));
    assert!(left_edge(&italic, 18) >= left_edge(&italic, 40) + 4);
}

#[test]
fn the_language_picks_han_forms() {
    let glyph = |language| {
        glyphs(Label::new("直").style(Style::new().language(language)).layout(&mut engine()))[0].id
    };
    assert_ne!(glyph("ja"), glyph("zh-Hans"));
}

#[test]
fn a_pixelated_font_has_no_greys() {
    let mut screen = Screen::with_fonts(Font::from_bytes("regular", REGULAR).unwrap().pixelated());
    let picture = screen.show(&mut label("Pixel art"), START);
    assert!(
        ink(&picture) > 50.0
            && pixels(&picture).all(|pixel| pixel == Color::WHITE || pixel == Color::BLACK)
    );
}

#[test]
fn marks_past_the_limit_are_not_drawn() {
    let layout = lay_out(&format!("x{}y", "\u{301}".repeat(500)), None);
    assert_eq!(glyphs(&layout).len(), 32);
    assert_eq!(
        layout.warnings().map(|warning| &warning.kind).collect::<Vec<_>>(),
        [&WarningKind::TooManyMarks(30)]
    );
}

#[test]
fn no_fonts_is_a_warning() {
    let mut label = label("a");
    let drawn = label.draw(&mut Engine::with_fonts(Fonts::new()), START);
    assert!(
        drawn.text.is_empty()
            && drawn.layout.warnings().any(|warning| warning.kind == WarningKind::NoFonts)
    );
}

#[test]
#[ignore = "needs Debian's fonts-inter-variable"]
fn a_variable_font_uses_its_axes() {
    let font = Font::open("/usr/share/fonts/truetype/inter-vf/Inter.var.ttf").unwrap();
    let mut plain = Screen::with_fonts(font.clone());
    let [regular, bold, italic] =
        ["mmm", "<b>mmm", "<i>mmm"].map(|markup| plain.show(&mut label(markup), START));
    assert!(bold.size().x > regular.size().x, "synthesis would not widen the text");
    assert_eq!(
        Screen::with_fonts(font.clone().with_variations([("wght", 700.0)]))
            .show(&mut label("mmm"), START),
        bold
    );
    assert_eq!(
        Screen::with_fonts(font.with_variations([("slnt", -10.0)])).show(&mut label("mmm"), START),
        italic
    );
}

#[test]
#[ignore = "needs Debian's fonts-noto-cjk"]
fn a_collection_gives_each_of_its_fonts() {
    let path = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc";
    let fonts = Font::open_collection(path).unwrap();
    assert_eq!((fonts.len(), fonts[1].family()), (10, "Noto Sans CJK KR"));
    assert_eq!(Font::open(path).unwrap().family(), fonts[0].family());
}
