//! WOFF, fonts of bitmaps alone, and fonts whose pictures cannot be drawn.

use crate::support::*;
use quadtext::*;

const TERMINUS: &str = "/usr/share/fonts/opentype/terminus/terminus-normal.otb";
const WOFF: [&[u8]; 2] =
    [include_bytes!("../fonts/pixel.woff"), include_bytes!("../fonts/pixel.woff2")];

#[test]
fn woff_and_woff2_draw_as_the_font_that_they_pack() {
    let show = |name| Screen::with_fonts(test_font(name)).show(&mut label("Hello <b>Hello"), START);
    assert!(ink(&show("pixel.ttf")) > 100.0);
    assert!(show("pixel.woff") == show("pixel.ttf") && show("pixel.woff2") == show("pixel.ttf"));
}

#[test]
fn a_broken_woff_names_the_file_and_the_cause() {
    let cause = |bytes: Vec<u8>| Font::from_bytes("ui.woff", bytes).unwrap_err().to_string();
    for file in WOFF {
        for end in 4..file.len() {
            assert!(
                cause(file[..end].to_vec()).ends_with(
                    "\"ui.woff\": it cannot be unpacked from WOFF: the file is cut short"
                )
            );
        }
        let mut damaged = file.to_vec();
        damaged[file.len() / 2..].fill(0x55);
        assert!(cause(damaged).contains("damaged"));
    }
    let mut bomb = WOFF[0].to_vec();
    bomb[56..60].fill(0xff);
    assert!(cause(bomb).contains("limit of 128 MiB"));
}

#[test]
fn a_damaged_woff_loads_or_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    for file in WOFF.into_iter().cycle().take(1000) {
        let mut bytes = file.to_vec();
        bytes[random.usize(4..file.len())] = random.u8(..);
        match Font::from_bytes("ui.woff", bytes) {
            Ok(font) => _ = label("Hello").draw(&mut Engine::with_fonts(font), START),
            Err(error) => assert_eq!(error.name, "ui.woff"),
        }
    }
}

#[test]
fn a_glyph_that_cannot_be_drawn_is_missing_from_its_font() {
    let (svg, mut emoji) = (test_font("svg.ttf"), label("😀"));
    let mut alone = Screen::with_fonts(svg.clone());
    assert!(!svg.has_char('😀') && ink(&alone.show(&mut emoji, START)) > 10.0);
    let warnings = emoji.layout(&mut alone.engine).warnings();
    assert!(warnings.map(|warning| &warning.kind).eq([&WarningKind::MissingGlyph('😀')]));

    alone.engine.add_font(bundled("NotoColorEmoji.ttf"));
    let layout = emoji.layout(&mut alone.engine);
    assert_eq!((layout.glyph_runs().next().unwrap().font, layout.warnings().count()), (1, 0));
}

#[test]
#[ignore = "needs Debian's fonts-terminus-otb"]
fn a_font_of_bitmaps_draws_each_strike_sharp_and_with_its_own_spacing() {
    let mut screen = Screen::with_fonts(Font::open(TERMINUS).unwrap());
    // The sizes of Terminus's cells, and its 32 px strike doubled.
    for (size, advance) in [(12, 6.0), (14, 8.0), (16, 8.0), (18, 10.0), (32, 16.0), (64, 32.0)] {
        let mut hello = label(&format!("<size={size}>Hello"));
        let rows = sketch(&screen.show(&mut hello, START)).concat();
        assert!(rows.contains('#') && !rows.contains('?'), "{size}");
        assert!((hello.measure(&mut screen.engine).x - 5.0 * advance).abs() < 0.05, "{size}");
    }
    let stems =
        ["H", "<b>H"].map(|markup| sketch(&screen.show(&mut label(markup), START)).remove(0));
    assert_eq!(stems, ["#....#", "##...##"]);
}

#[test]
#[ignore = "needs Debian's fonts-terminus-otb"]
fn a_font_of_bitmaps_leaves_what_it_lacks_to_its_fallbacks() {
    let fonts = [Font::open(TERMINUS).unwrap(), bundled("NotoSansCJKsc-Regular.otf")];
    let mut engine = Engine::with_options(Fonts::from_iter(fonts), options());
    assert!(label("a今b").layout(&mut engine).glyph_runs().map(|run| run.font).eq([0, 1, 0]));
}
