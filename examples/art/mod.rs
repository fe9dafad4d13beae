//! What the examples share: a few sprites painted in code, and a way to save a picture.

use quadtext::glam::Vec2;
use quadtext::preview::Picture;
use quadtext::{Borders, Color, Filter, Pixels, Rect, Sprite, SpriteSheet};
use std::error::Error;

pub type Outcome = Result<(), Box<dyn Error>>;

/// The side of each sprite in texels. They are painted for a display scale of 2.
const SIDE: u32 = 48;
const NAMES: [&str; 5] = ["frame", "bubble", "flag", "smile", "gasp"];

/// The sprites in [`NAMES`] on one texture, and the clip `talk`.
pub fn sheet() -> Result<SpriteSheet, Box<dyn Error>> {
    let width = SIDE * NAMES.len() as u32;
    let texels = (0..width * SIDE).flat_map(|index| {
        let (x, y) = (index % width, index / width);
        let from_center = Vec2::new((x % SIDE) as f32, y as f32) + 0.5 - SIDE as f32 / 2.0;
        let Color { r, g, b, a } = paint(NAMES[(x / SIDE) as usize], from_center);
        [r, g, b, a]
    });
    let pixels = Pixels::from_rgba((width, SIDE), texels.collect()).ok_or("wrong size")?;
    let mut sheet = SpriteSheet::new("art");
    let texture = sheet.add_texture(pixels, Filter::Linear);
    for (index, name) in NAMES.into_iter().enumerate() {
        let area = Rect::from_min_size((index as f32 * SIDE as f32, 0.0), [SIDE as f32; 2]);
        sheet.add_sprite(name, Sprite::new(texture, area).bordered(Borders::all(14.0)))?;
    }
    let interval = std::time::Duration::from_millis(300);
    sheet.add_clip("talk", [("gasp", interval), ("smile", interval)])?;
    Ok(sheet)
}

fn paint(name: &str, at: Vec2) -> Color {
    let (gold, ink) = (Color::rgb(255, 205, 90), Color::rgb(60, 40, 20));
    let in_box = 13.5 - (at.abs() - 10.0).max(Vec2::ZERO).length();
    let is_eye = Vec2::new(at.x.abs() - 8.0, at.y + 6.0).length() < 3.5;
    let is_mouth = match name {
        "gasp" => at.distance(Vec2::new(0.0, 9.0)) < 6.0,
        _ => at.y > 5.0 && (11.0..14.5).contains(&at.length()),
    };
    match name {
        "bubble" => Color::WHITE.faded(in_box),
        "frame" if in_box < 4.0 => gold.faded(in_box),
        "frame" if at.abs().element_sum() < 8.0 => Color::rgb(120, 200, 255),
        "frame" if in_box < 9.0 && at.abs().min_element() < 4.0 => gold,
        "frame" => Color::rgb(50, 80, 140),
        "flag" if at.x + 24.0 < 22.0 - at.y.abs() => gold,
        "flag" if at.y < 0.0 => Color::rgb(230, 90, 90),
        "flag" => Color::rgb(90, 170, 220),
        _ if is_eye || is_mouth => ink,
        _ => gold.faded(23.5 - at.length()),
    }
}

/// Writes a PNG file to the program's argument, or else to `default`.
pub fn save(picture: &Picture, default: &str) -> Outcome {
    let path = std::env::args().nth(1).unwrap_or_else(|| default.to_owned());
    let (size, format) = (picture.size(), image::ColorType::Rgba8);
    image::save_buffer(&path, &picture.to_rgba(), size.x, size.y, format)?;
    println!("wrote {path}");
    Ok(())
}
