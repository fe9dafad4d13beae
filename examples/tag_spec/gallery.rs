//! The picture of every example beside its source.

use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::{Color, Engine, Label, Style, TextTooLong};
use std::time::Duration;

const SOURCE_WIDTH: f32 = 290.0;
const GAP: f32 = 16.0;
const COLUMN_HEIGHT: f32 = 1160.0;

pub fn gallery(engine: &mut Engine) -> Result<Picture, TextTooLong> {
    let source_style = Style::new().size(12.0).color(Color::rgb(0x9a, 0xa3, 0xb8));
    let (mut labels, mut at, mut size) = (Vec::new(), Vec2::splat(GAP), Vec2::ZERO);
    for example in super::examples() {
        let mut source = Label::new(example.source).style(source_style.clone()).width(SOURCE_WIDTH);
        let mut result =
            Label::new(super::parser(example.dialect).parse(example.source)?).width(super::WIDTH);
        let height = source.measure(engine).y.max(result.measure(engine).y) + 6.0;
        if at.y + height > COLUMN_HEIGHT {
            at = Vec2::new(size.x + GAP, GAP);
        }
        source.set_position(at + Vec2::Y * 3.0);
        result.set_position(at + Vec2::X * (SOURCE_WIDTH + GAP));
        labels.extend([source, result]);
        at.y += height;
        size = size.max(at + Vec2::new(SOURCE_WIDTH + GAP + super::WIDTH, 0.0) + GAP);
    }

    let drawn: Vec<_> =
        labels.iter_mut().map(|label| label.draw(engine, Duration::from_millis(450))).collect();
    let mut textures = Textures::default();
    textures.apply(engine.end_frame());
    let mut picture = Picture::new(size.as_uvec2(), Color::rgb(0x1d, 0x20, 0x29));
    for drawn in drawn {
        for mesh in [drawn.text, drawn.sprites] {
            picture.draw(mesh, &textures, Affine2::from_translation(drawn.origin));
        }
    }
    Ok(picture)
}
