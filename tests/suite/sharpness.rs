//! Hinting, the margin around pictures, and pixel fonts.

use crate::support::*;
use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::Picture;
use quadtext::*;

/// fontdue does not hint, so these are on the default back ends.
fn hinting_screen(hinting: bool) -> Screen {
    let mut options = EngineOptions::default();
    options.hinting = hinting;
    Screen::new(engine_with(options))
}

/// The brightness of the topmost inked pixel, `share` of the way across the ink.
fn top_edge(picture: &Picture, share: f32) -> u8 {
    let column =
        |x| (0..picture.size().y).map(move |y| picture.pixel(x, y).r).filter(|&grey| grey > 0);
    let inked: Vec<_> = (0..picture.size().x).filter(|&x| column(x).count() > 0).collect();
    column(inked[(inked.len() as f32 * share) as usize]).next().unwrap()
}

#[test]
fn the_bar_of_a_small_t_starts_on_a_whole_pixel() {
    let solid_bars = |hinting| {
        let mut screen = hinting_screen(hinting);
        let is_solid = |size: &u32| {
            top_edge(&screen.show(&mut label(&format!("<size={size}>T")), START), 0.25) > 220
        };
        (12..=18).filter(is_solid).count()
    };
    assert_eq!(solid_bars(true), 7);
    assert!(solid_bars(false) <= 3);
}

#[test]
fn hinting_sharpens_han_and_changes_no_layout() {
    let [(hinted, hinted_solid), (plain, plain_solid)] = [true, false].map(|hinting| {
        let (mut screen, mut label) =
            (hinting_screen(hinting), label("<size=15>重量 三言 一直 office"));
        let solid = pixels(&screen.show(&mut label, START)).filter(|pixel| pixel.r > 230).count();
        (glyphs(label.layout(&mut screen.engine)), solid)
    });
    assert_eq!(hinted, plain);
    assert!(hinted_solid > plain_solid * 3 / 2, "{hinted_solid} against {plain_solid}");
}

#[test]
fn large_text_and_text_that_moves_are_not_hinted() {
    for markup in ["<size=40>Text", "<wave>Text", "<rotate=5>Text"] {
        let [hinted, plain] =
            [true, false].map(|hinting| hinting_screen(hinting).show(&mut label(markup), START));
        assert_eq!(hinted, plain, "{markup}");
    }
}

#[track_caller]
fn assert_steady(inks: impl Iterator<Item = f32> + Clone) {
    let (least, most) = (inks.clone().fold(f32::MAX, f32::min), inks.fold(0.0, f32::max));
    assert!(least > 5.0 && most / least < 1.02, "from {least} to {most}");
}

#[test]
fn a_glyph_that_moves_keeps_its_ink() {
    let (mut screen, mut label) =
        (Screen::new(engine()), inset_label("<tornado radius=2 freq=3>l"));
    let inks: Vec<_> =
        (0..40).map(|frame| ink(&screen.show(&mut label, millis(frame * 53)))).collect();
    assert_steady(inks.into_iter());
}

#[test]
fn a_label_that_is_slid_or_enlarged_keeps_its_ink() {
    let (mut screen, mut label) = (Screen::new(engine()), label("lTl 今"));
    let text = label.draw(&mut screen.engine, START).text;
    screen.end_frame();
    let ink_at = |(zoom, shift): (f32, f32)| {
        let mut picture = Picture::new((200, 100), Color::BLACK);
        let transform =
            Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.0, Vec2::splat(4.0 + shift));
        picture.draw(text, &screen.textures, transform);
        ink(&picture) / (zoom * zoom)
    };
    assert_steady(
        [(1.0, 0.0), (1.0, 0.25), (1.0, 0.5), (1.0, 0.8), (2.0, 0.3), (3.0, 0.0)]
            .into_iter()
            .map(ink_at),
    );
}

fn pixel_screens(scale: f32) -> [Screen; 2] {
    let font = test_font("pixel.ttf");
    [font.clone(), font.pixelated()].map(|font| Screen::with_fonts(font).at_scale(scale))
}

#[test]
fn a_pixel_font_is_sharp_and_evenly_spaced_wherever_it_is_centred() {
    for mut screen in pixel_screens(1.0) {
        for width in [50.0, 51.0, 52.5] {
            let picture =
                screen.show(&mut label("<align=center><size=8>Hello").width(width), START);
            assert_eq!(sketch(&picture)[3], "####.####.#.#.#..#", "{width}");
        }
    }
}

#[test]
fn a_pixel_font_is_bold_by_one_of_its_pixels() {
    for (scale, expected) in [(1.0, "##.##.##"), (2.0, "####..####..####")] {
        for mut screen in pixel_screens(scale) {
            assert_eq!(sketch(&screen.show(&mut label("<size=8><b>lll"), START))[0], expected);
        }
    }
}

#[test]
fn bold_leaves_a_pixel_fonts_narrow_gaps_open() {
    for (scale, expected) in [(1.0, "#.#.##"), (2.0, "##..##..####")] {
        for mut screen in pixel_screens(scale) {
            assert_eq!(sketch(&screen.show(&mut label("<size=8><b>m"), START))[3], expected);
        }
    }
}

#[test]
fn a_pixel_font_with_half_pixel_bearings_and_edges_written_as_curves_is_sharp() {
    let show = |name| {
        sketch(&Screen::with_fonts(test_font(name)).show(&mut label("<size=8>Hello"), START))
    };
    assert_eq!(show("converted_pixel.ttf"), show("pixel.ttf"));
}

#[test]
fn a_pixel_fonts_underline_is_one_of_its_pixels_thick() {
    for mut screen in pixel_screens(4.0) {
        let rows = sketch(&screen.show(&mut label("<size=8><u>l"), START));
        assert_eq!(rows[24..], [["........"; 4], ["########"; 4]].concat());
    }
}

#[test]
fn a_pixel_fonts_outline_is_hard_and_has_square_corners() {
    for mut screen in pixel_screens(1.0) {
        let rows = sketch(&screen.show(&mut inset_label("<size=8><outline=#f00>l"), START));
        assert_eq!(rows, [&["rrr"][..], &["r#r"; 6], &["rrr"]].concat());
    }
}
