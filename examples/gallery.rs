//! Draws each example in `docs/tags.md` beside its source.
//!
//! `cargo run --example gallery [out.png]`

#[expect(dead_code, reason = "only the test reads the rest of each row")]
mod tag_spec;

use quadtext::EngineOptions;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut engine = tag_spec::engine(EngineOptions::default())?;
    let picture = tag_spec::gallery(&mut engine)?;
    let path = std::env::args().nth(1).unwrap_or("gallery.png".to_owned());
    Ok(image::save_buffer(
        path,
        &picture.to_rgba(),
        picture.size().x,
        picture.size().y,
        image::ColorType::Rgba8,
    )?)
}
