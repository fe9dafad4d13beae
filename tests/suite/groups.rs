//! Translucent text is its opaque picture, faded as a whole.

use crate::support::*;
use quadtext::glam::Vec2;
use quadtext::preview::Picture;
use quadtext::*;

const SLATE: Color = Color::rgb(90, 140, 200);

fn screen(scale: f32) -> Screen {
    let mut screen = Screen::new(engine()).at_scale(scale);
    screen.engine.add_font(bundled("NotoColorEmoji.ttf"));
    screen.engine.set_scale(scale);
    screen
}

fn on_slate(screen: &mut Screen, label: &mut Label, offset: f32) -> Picture {
    let drawn = label.draw(&mut screen.engine, millis(300));
    screen.end_frame();
    screen.render(
        [drawn.text, drawn.sprites],
        Vec2::new(220.0, 70.0),
        Vec2::splat(10.0 + offset),
        SLATE,
    )
}

/// How far `faded` is from `opaque` blended onto the slate at `opacity`.
fn error(faded: &Picture, opaque: &Picture, opacity: f32) -> f32 {
    let channels = faded
        .to_rgba()
        .into_iter()
        .zip(opaque.to_rgba())
        .zip(SLATE.premultiplied().into_iter().cycle());
    let error = |((faded, opaque), under): ((u8, u8), u8)| {
        (f32::from(opaque) * opacity + f32::from(under) * (1.0 - opacity) - f32::from(faded)).abs()
    };
    channels.map(error).fold(0.0, f32::max)
}

#[test]
fn translucent_outlines_and_shadows_are_even_where_they_meet() {
    for markup in [
        "<size=48><outline=#ff000080 width=8>HH",
        "<size=48><outline=#ff000080 width=8>H<#eee>H<size=30>H<sprite=b>",
        "<size=48><outline width=8><shadow=#ff000080 offset=0,9>HH",
        "<size=48><#000><shadow=#ff000080 offset=0,9>بببب",
    ] {
        let picture = screen(1.0).show(&mut inset_label(markup), START);
        let reds = || pixels(&picture).filter(|pixel| pixel.g == 0).map(|pixel| pixel.r);
        assert_eq!(reds().max(), Some(128), "{markup}");
        assert!(reds().filter(|&red| red == 128).count() > 50, "{markup}");
    }
}

#[test]
fn a_faded_label_is_its_opaque_picture_faded() {
    for (markup, tolerance) in [
        ("<size=30><#ff0><outline width=3>Gold 今天 😀 across tiles", 3.0),
        ("<size=30><shadow=#f00 offset=2,2><u>gypsy</u> <s color=#0f0>gone", 3.0),
        ("<size=30><mark=#805000>marked</mark> <outline><gradient=#ff0,#f00>Gradient", 4.0),
        ("<size=30>السلام नमस्ते", 3.0),
        ("<outline=#f00 width=3><quad name=b size=20>a", 8.0),
        // A moving glyph lies on the nearest eighth of a pixel.
        ("<size=30><#ff0><outline width=2><wave>waving <rotate=20>tilt", 28.0),
    ] {
        for scale in [1.0, 1.5] {
            let (mut screen, mut label) = (screen(scale), label(markup));
            let opaque = on_slate(&mut screen, &mut label, 0.0);
            for opacity in [0.7, 0.25] {
                label.set_opacity(opacity);
                let error = error(&on_slate(&mut screen, &mut label, 0.0), &opaque, opacity);
                assert!(error <= tolerance, "{markup} at {scale} and {opacity}: {error}");
            }
        }
    }
}

#[test]
fn the_alpha_of_a_colour_fades_the_outline_with_it() {
    let mut screen = screen(1.0);
    let [opaque, faded] = ["#ffff00", "#ffff00b3"].map(|color| {
        on_slate(&mut screen, &mut label(&format!("<size=30><{color}><outline width=3>Gold")), 0.0)
    });
    assert!(error(&faded, &opaque, 0.7) <= 3.0);
}

#[test]
fn a_highlight_shows_through_translucent_text() {
    let picture = screen(1.0).show(&mut label("<size=60><mark=#00f><#ff000080><outline>I"), START);
    assert!(pixels(&picture).any(|pixel| pixel == Color::rgb(128, 0, 127)));
}

#[test]
fn no_seam_shows_between_tiles_when_the_mesh_is_moved() {
    let (mut screen, mut label) = (screen(1.0), label("<mark=#fff><outline>a<space=180>b"));
    label.set_opacity(0.5);
    let picture = on_slate(&mut screen, &mut label, 0.4);
    assert!((40..190).all(|x| picture.pixel(x, 20) == picture.pixel(40, 20)));
    assert!(picture.pixel(40, 20) != SLATE);
}

#[test]
fn a_fade_blends_once_and_a_reveal_only_where_letters_appear() {
    let mut label = label(&format!("<outline width=2>{}", "many words ".repeat(30))).width(600.0);
    let mut engine = engine();
    let mut writes_for = |change: &dyn Fn(&mut Label)| {
        change(&mut label);
        label.draw(&mut engine, START);
        engine.end_frame().iter().count()
    };
    assert!(writes_for(&|label| label.set_opacity(0.9)) >= 5);
    assert_eq!(writes_for(&|label| label.set_opacity(0.4)), 0);
    assert!((1..=2).contains(&writes_for(&|label| _ = label.set_reveal(327))));
}

#[test]
fn text_that_is_too_large_to_blend_is_still_drawn() {
    let mut label = label(&format!("<size=400><outline>{}", "O\n".repeat(20)));
    label.set_opacity(0.5);
    assert_eq!(quads(label.draw(&mut engine(), START).text).len(), 40);
}

#[test]
fn labels_that_keep_changing_share_an_allowance_and_are_even_again_at_rest() {
    let mut screen = screen(2.0);
    let words = format!("<outline width=2>{}", "many words ".repeat(12));
    let mut labels = vec![label(&words).width(200.0); 6];
    let color = |step: u64| Color::rgba(255, step as u8, 0, 180);
    let mut bytes = 0;
    for frame in 0..18 {
        for (label, index) in labels.iter_mut().zip(0..) {
            label.set_color(color(frame * 6 + index));
            label.draw(&mut screen.engine, millis(frame * 10));
        }
        let updates = screen.engine.end_frame();
        bytes += if frame < 3 { 0 } else { bytes_written(updates) };
        screen.textures.apply(updates);
    }
    assert!(bytes < 15 * 200_000, "{bytes}");

    assert_eq!(labels[5].draw(&mut screen.engine, millis(180)).next_change, Some(millis(270)));
    screen.end_frame();
    let mut fresh = label(&words).width(200.0);
    fresh.set_color(color(17 * 6 + 5));
    assert!(on_slate(&mut screen, &mut labels[5], 0.0) == on_slate(&mut screen, &mut fresh, 0.0));
    assert_eq!(labels[5].draw(&mut screen.engine, millis(300)).next_change, None);
}

#[test]
fn a_few_damage_numbers_stay_even_while_they_grow_and_fade() {
    let (mut screen, mut numbers) = (screen(2.0), ["127", "-48", "999"].map(Label::new));
    for frame in 1..40 {
        for number in &mut numbers {
            number
                .set_style(Style::new().size(16.0 + frame as f32 * 0.4).outline(Color::BLACK, 2.0));
            number.set_opacity(1.0 - frame as f32 / 60.0);
            let drawn = number.draw(&mut screen.engine, millis(frame * 16));
            assert!(quads(drawn.text).len() < 6, "a quad for each glyph and outline");
        }
        screen.end_frame();
    }
}

#[test]
fn large_labels_fade_together_without_blending_again() {
    let (mut screen, all) = (screen(2.0), han(360));
    let text = |part: &[char]| format!("<size=40><outline width=4>{}", String::from_iter(part));
    let mut labels: Vec<_> = all.chunks(90).map(|part| label(&text(part)).width(900.0)).collect();
    for frame in 0..4 {
        for label in &mut labels {
            label.set_opacity(0.9 - frame as f32 * 0.01);
            label.draw(&mut screen.engine, millis(frame * 16));
        }
        assert_eq!(bytes_written(screen.engine.end_frame()) > 0, frame == 0);
    }
}

#[test]
fn glyphs_that_are_scattered_far_are_not_blended() {
    let tags = "<size=4><outline=#0008><shadow offset=50,50><shake level=200000>";
    let mut engine = engine();
    label(&format!("{tags}{}", "a".repeat(12_000))).width(900.0).draw(&mut engine, millis(300));
    assert!(bytes_written(engine.end_frame()) < 1 << 20);
}
