//! Selects, focuses and hovers in a chat log, and draws the result:
//! `cargo run --example interaction -- interaction.png`.

mod art;

use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::*;
use std::time::Duration;

const SCALE: f32 = 2.0;
const WINDOW: Vec2 = Vec2::new(360.0, 104.0);
const MESSAGES: [&str; 4] = [
    "The pointer is over <link=item:7><color=#c9f>[Elixir]</color></link>",
    "The gamepad is on <link=item:42><color=#fc8>[Iron Sword]</color></link>",
    "A drag that starts here <sprite=smile> goes on",
    "into the next message, and stops.",
];

fn main() -> art::Outcome {
    let mut engine = Engine::new();
    engine.set_scale(SCALE);
    engine.add_sprites(art::sheet()?);
    let mut log = ChatLog::new(WINDOW - 16.0);
    log.set_position((8.0, 8.0));
    for message in MESSAGES {
        log.append(markup::parse(message)?)?;
    }
    log.layout(&mut engine);

    for input in [
        Input::Press(Pointer::mouse((96.0, 62.0))),
        Input::Release(Pointer::mouse((108.0, 84.0))),
        Input::FocusPrevious,
        Input::Move(Pointer::mouse((170.0, 18.0))),
    ] {
        log.handle(input);
    }
    println!("cursor: {:?}", log.attention().cursor);
    println!("selected: {:?}", log.selected_text());
    println!("clicked: {:?}", log.handle(Input::Activate).as_ref().and_then(Target::link_target));

    let (drawn, mut textures) = (log.draw(&mut engine, Duration::ZERO), Textures::default());
    textures.apply(engine.end_frame());
    let mut picture = Picture::new((WINDOW * SCALE).as_uvec2(), Color::rgb(24, 26, 34));
    let transform =
        Affine2::from_scale(Vec2::splat(SCALE)) * Affine2::from_translation(drawn.origin);
    picture.draw(drawn.text, &textures, transform);
    picture.draw(drawn.sprites, &textures, transform);
    art::save(&picture, "interaction.png")
}
