//! Goes from markup and a sheet's bytes to pixels, with no file, clock or thread. As WebAssembly a
//! failed assertion traps, which `run.mjs` reports.

use quadtext::preview::{Picture, Textures};
use quadtext::{Color, Engine, Label, SpriteSheet, markup};
use std::time::Duration;

fn main() {
    let (mut engine, mut textures) = (Engine::new(), Textures::default());
    let json = include_bytes!("../../quadtext-cli/assets/demo.json");
    let image = |_: &str| Ok(include_bytes!("../../quadtext-cli/assets/demo.png").to_vec());
    engine.add_sprites(SpriteSheet::from_bytes("demo.json", json, image).unwrap());

    let text = markup::parse("Привет <sprite name=wave> <a href=item:42>[Sword]</a>").unwrap();
    let mut label = Label::new(text).width(100.0);
    let drawn = label.draw(&mut engine, Duration::ZERO);
    textures.apply(engine.end_frame());
    assert_eq!((drawn.layout.lines().len(), drawn.layout.warnings().count()), (2, 0));
    assert_eq!(drawn.sprites.vertices.len(), 4);

    let mut picture = Picture::new((100, 48), Color::BLACK);
    picture.draw(drawn.text, &textures, Default::default());
    assert!(picture.to_rgba().chunks(4).any(|pixel| pixel[0] > 200));
    assert_eq!(label.link_at((20.0, 32.0)).map(|link| link.target()), Some("item:42"));

    // Enough text for the shape cache to read the font's rules and take over.
    let mut long = Label::new("office waffles ".repeat(400));
    assert_eq!(long.draw(&mut engine, Duration::ZERO).text.vertices.len(), 400 * 9 * 4);
}
