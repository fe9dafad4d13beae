//! The gallery and each effect look as they did when they were last looked at.

use crate::support::*;
use crate::{snapshots, tag_spec};
use quadtext::glam::Vec2;
use quadtext::preview::Picture;
use quadtext::*;
use std::path::Path;

const EFFECTS: [(&str, &str); 12] = [
    ("wave", "<wave amp=40>Waving about"),
    ("shake", "<shake level=20>Shaking hard"),
    ("tornado", "<tornado radius=3 freq=3>Spinning round"),
    ("rainbow", "<rainbow freq=0.5 val=1>Rainbow text"),
    ("pulse", "<outline=#c00><pulse>Pulsing 重量"),
    ("rotate", "<rotate=25>Tilted 今天"),
    ("gradient", "<outline><gradient=#ff0,#f00>Gradient"),
    ("outline", "<outline=#c00 width=2>Edge. 😀 <sprite=sword>"),
    ("shadow", "<shadow=#000a offset=2,2>Shade 😀 <sprite=gem>"),
    ("translucent-outline", "<outline=#f008 width=4>Even HH 00"),
    ("faded", "<alpha=#a0><outline width=2><#ff0a><u>Gold</u> <sprite=coin>"),
    ("lines", "<mark=#805000>mark</mark> <u>dig</u> <s>gone"),
];

/// The snapshots are of the default back ends, whichever are under test.
fn engine() -> Engine {
    tag_spec::engine(EngineOptions::default()).unwrap()
}

#[track_caller]
fn assert_matches(picture: &Picture, record: &str) {
    let image = image::RgbaImage::from_raw(picture.size().x, picture.size().y, picture.to_rgba());
    snapshots::assert_matches(&image.unwrap(), &Path::new(env!("CARGO_MANIFEST_DIR")).join(record));
}

#[test]
fn the_gallery_is_the_picture_in_the_manual() {
    assert_matches(&tag_spec::gallery(&mut engine()).unwrap(), "docs/images/gallery.png");
}

#[test]
fn each_effect_matches_its_snapshot() {
    let mut screen = Screen::new(engine()).at_scale(2.0);
    screen.engine.set_scale(screen.scale);
    for (name, markup) in EFFECTS {
        let mut label = label(markup);
        let drawn = label.draw(&mut screen.engine, millis(450));
        screen.end_frame();
        let (meshes, slate) = ([drawn.text, drawn.sprites], Color::rgb(70, 90, 120));
        let picture = screen.render(meshes, Vec2::new(136.0, 34.0), Vec2::splat(6.0), slate);
        assert_matches(&picture, &format!("tests/snapshots/{name}.png"));
    }
}
