//! Outlines are the glyph grown by their width, and shadows are its silhouette.

use crate::support::*;
use quadtext::glam::{IVec2, UVec2};
use quadtext::preview::Picture;
use quadtext::*;

fn points(picture: &Picture, is_wanted: impl Fn(Color) -> bool) -> Vec<IVec2> {
    let all =
        (0..picture.size().y).flat_map(|y| (0..picture.size().x).map(move |x| UVec2::new(x, y)));
    all.filter(|at| is_wanted(picture.pixel(at.x, at.y))).map(|at| at.as_ivec2()).collect()
}

#[test]
fn an_outline_is_solid_out_to_its_width_and_ends_there() {
    let mut screen = Screen::new(engine());
    screen.engine.add_font(bundled("NotoColorEmoji.ttf"));
    for text in [".", "0", "e", "@", "i", "<b><i>重", "ق", "😀"] {
        for width in [2.0, 4.0, 8.0, 17.5] {
            let mut show = |color| {
                let markup = format!("<outline={color} width={width}>{text}</outline>\n<space=60>");
                screen.show(&mut inset_label(&markup), START)
            };
            let (bare, outlined) = (show("#000"), show("#f00"));
            let [core, ink] =
                [128, 0].map(|least| points(&bare, |pixel| pixel.r.max(pixel.g) > least));
            let distance = |from: &[IVec2], to: IVec2| {
                from.iter().map(|at| (at - to).as_vec2().length()).fold(f32::MAX, f32::min)
            };
            for at in points(&outlined, |_| true) {
                let [red, under] =
                    [&outlined, &bare].map(|picture| picture.pixel(at.x as u32, at.y as u32));
                let is_solid = red.r >= 250 || under != Color::BLACK;
                assert!(
                    is_solid || distance(&core, at) > width - 0.75,
                    "{text} {width}: a hole at {at}"
                );
                assert!(
                    red.r == 0 || distance(&ink, at) < width + 1.5,
                    "{text} {width}: ink at {at}"
                );
            }
        }
    }
}

#[test]
fn no_background_shows_between_a_glyph_and_its_outline() {
    for markup in ["<outline=#f00 width=4>.", "<outline=#f00 width=8>0"] {
        let picture = Screen::new(engine()).show(&mut inset_label(markup), START);
        assert!(
            pixels(&picture).filter(|pixel| pixel.g > 0).all(|pixel| pixel.r >= 254),
            "{markup}"
        );
    }
}

#[test]
fn the_shadow_of_an_emoji_is_its_silhouette() {
    let mut screen = Screen::new(engine());
    screen.engine.add_font(bundled("NotoColorEmoji.ttf"));
    let picture = screen.show(&mut label("<shadow=#fff offset=60,0>😀</shadow><space=70>"), START);
    let shadow = points(&picture, |pixel| pixel != Color::BLACK).into_iter().filter(|at| at.x > 40);
    let shadow: Vec<_> = shadow.map(|at| picture.pixel(at.x as u32, at.y as u32)).collect();
    assert!(shadow.iter().all(|pixel| pixel.r == pixel.g && pixel.g == pixel.b));
    assert!(shadow.iter().filter(|pixel| pixel.r > 250).count() > 150);
}
