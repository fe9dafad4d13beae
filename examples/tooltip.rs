//! An item card whose frame wraps tightly round its text: `cargo run --example tooltip -- tooltip.png`.

mod art;

use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::*;
use std::time::Duration;

const SCALE: f32 = 2.0;
const MAX_WIDTH: f32 = 240.0;
const MIN_HEIGHT: f32 = 48.0;
const PADDING: Vec2 = Vec2::new(14.0, 10.0);
const MARGIN: f32 = 10.0;

const CARDS: [&str; 2] = [
    "<size=20><b><gradient=#fff2c0,#ffb030>Grinning Blade</gradient></b></size> <sprite=smile>\n\
     <color=#9aa3b8><i>One-handed sword</i></color>\
     <hr color=#5a6280>\
     Damage<right><b>12–18</b>\n\
     Speed<right><color=#9e9>+15%</color>\n\
     Weight<right>3.5\
     <hr color=#5a6280>\
     •<indent=1em>Each hit has a small chance to make the target <sprite=gasp> for two seconds</indent>\n\
     •<indent=1em>Never stops talking <sprite=talk></indent>",
    "Sells for <color=#ffd166><b>250</b></color>",
];

fn main() -> art::Outcome {
    let mut engine = Engine::new();
    engine.set_scale(SCALE);
    engine.add_sprites(art::sheet()?);
    let frame = *engine.sprites().sprite("bubble").ok_or("no such sprite")?;
    let fill =
        Fill::sliced().tint(Color::rgb(44, 49, 70)).texel_size(1.0 / SCALE).display_scale(SCALE);

    let (mut scene, mut corner, mut height) = (Mesh::default(), Vec2::splat(MARGIN), 0.0f32);
    for card in CARDS {
        // Measure at the most that the card may take, then narrow the box to the widest line, so
        // that rules and values end where the text does.
        let mut label = Label::new(markup::parse(card)?).width(MAX_WIDTH);
        let size = label.measure(&mut engine).ceil().max(Vec2::Y * MIN_HEIGHT);
        label = label.width(size.x).height(size.y);
        label.set_vertical_align(VerticalAlign::Middle);
        label.set_position(corner + PADDING);

        let outline = Rect::from_min_size(corner, size + 2.0 * PADDING);
        scene.fill(&frame, outline, fill)?;
        let drawn = label.draw(&mut engine, Duration::ZERO);
        scene.append(drawn.text, drawn.origin);
        scene.append(drawn.sprites, drawn.origin);
        (corner.x, height) = (outline.max.x + MARGIN, height.max(outline.max.y + MARGIN));
    }

    let mut textures = Textures::default();
    textures.apply(engine.end_frame());
    let mut picture =
        Picture::new((corner.with_y(height) * SCALE).as_uvec2(), Color::rgb(16, 17, 22));
    picture.draw(&scene, &textures, Affine2::from_scale(Vec2::splat(SCALE)));
    art::save(&picture, "tooltip.png")
}
