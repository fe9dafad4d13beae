//! Draws fifty chat bubbles through a panel, and prints its draw calls:
//! `cargo run --example chat_window -- chat_window.png`.

mod art;

use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::*;
use std::time::Duration;

const SCALE: f32 = 2.0;
const WINDOW: Rect = Rect::new(0.0, 0.0, 340.0, 250.0);
const PADDING: Vec2 = Vec2::new(8.0, 4.0);
const MESSAGES: [&str; 5] = [
    "<color=#8cf><b>Tank</b></color> Ready when you are <sprite=smile>",
    "<color=#9e9><b>Healer</b></color> One moment, no potions left <sprite=talk>",
    "<color=#f9a><b>Mage</b></color> Take my <a href=item:7>[Elixir]</a>, and stay out of the fire this time <sprite=smile>",
    "<color=#9e9><b>Healer</b></color> That was once! <sprite=gasp>",
    "<color=#8cf><b>Tank</b></color> Pulling in three <sprite=talk>",
];

fn nine_slice(
    engine: &Engine,
    sprite: &str,
    rect: Rect,
    tint: Color,
) -> Result<Item, Box<dyn std::error::Error>> {
    let sprite = engine.sprites().sprite(sprite).ok_or("no such sprite")?;
    let fill = Fill::sliced().tint(tint).texel_size(1.0 / SCALE).display_scale(SCALE);
    let mut item = Item::default();
    item.mesh.fill(sprite, rect, fill)?;
    Ok(item)
}

fn main() -> art::Outcome {
    let (mut engine, mut panel) = (Engine::new(), Panel::new());
    engine.set_scale(SCALE);
    engine.add_sprites(art::sheet()?);
    panel.insert(nine_slice(&engine, "bubble", WINDOW, Color::rgb(24, 26, 34))?);

    // From the newest message, at the bottom, upwards and out of the window.
    let inside = WINDOW.expanded((-10.0, -10.0));
    let (mut labels, mut bottom) = (Vec::new(), inside.max.y);
    for (message, depth) in MESSAGES.iter().rev().cycle().zip((1..=50).rev()) {
        let mut label =
            Label::new(markup::parse(message)?).style(Style::new().size(14.0)).width(290.0);
        let size = (label.measure(&mut engine) + 2.0 * PADDING).ceil();
        let rect = Rect::from_min_size((inside.min.x, bottom - size.y), size);
        panel.insert(
            nine_slice(&engine, "bubble", rect, Color::rgb(52, 60, 84))?.depth(depth).clip(inside),
        );
        labels.push((
            label,
            panel.insert(Item::default().at(rect.min + PADDING).depth(depth).clip(inside)),
        ));
        bottom = rect.min.y - 6.0;
    }

    // What a game does in each frame.
    for (label, item) in &mut labels {
        label.draw_in(&mut panel, *item, &mut engine, Duration::ZERO);
    }
    let mut textures = Textures::default();
    textures.apply(engine.end_frame());
    art::save(&render(panel.update(), &textures), "chat_window.png")
}

fn render(frame: PanelFrame, textures: &Textures) -> Picture {
    let mut picture = Picture::new((WINDOW.size() * SCALE).as_uvec2(), Color::TRANSPARENT);
    println!("{} draw calls", frame.calls.len());
    for call in frame.calls {
        let CallContent::Triangles { batch, .. } = &call.content else { continue };
        let scissor = if call.clip.is_some() { ", with a scissor" } else { "" };
        println!(
            "{}: {} quads of {:?}{scissor}",
            call.queue,
            batch.indices.len() / 6,
            batch.texture
        );
    }
    picture.draw_panel(&frame, textures, Affine2::from_scale(Vec2::splat(SCALE)));
    picture
}
