//! The examples in `docs/tags.md`, for the gallery and for the test that checks each one.

mod gallery;

pub use gallery::gallery;

use quadtext::markup::{Dialect, Parser};
use quadtext::{Color, Engine, EngineOptions, Font, Fonts, SpriteSheet, Style};

/// The width that each example is laid out in.
pub const WIDTH: f32 = 200.0;

/// The example in a row of a table.
pub struct Example {
    pub dialect: Dialect,
    pub source: &'static str,
    pub row: &'static str,
}

pub fn examples() -> impl Iterator<Item = Example> {
    let mut dialect = Dialect::Unity;
    include_str!("../../docs/tags.md").lines().filter_map(move |row| {
        match row {
            "## NGUI" => dialect = Dialect::Ngui,
            "## BBCode" => dialect = Dialect::BbCode,
            _ => {}
        }
        Some(Example { dialect, source: row.strip_prefix("| `")?.split_once("` |")?.0, row })
    })
}

pub fn parser(dialect: Dialect) -> Parser {
    Parser::new()
        .dialect(dialect)
        .style("Quote", Style::new().bold().color(Color::rgb(0xff, 0xd1, 0x66)))
}

/// An engine with the command line's demo sheet, and its fonts for Han and emoji.
pub fn engine(options: EngineOptions) -> Result<Engine, Box<dyn std::error::Error>> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/quadtext-cli");
    let mut engine = Engine::with_options(Fonts::embedded(), options);
    for font in ["NotoSansCJKsc-Regular.otf", "NotoColorEmoji.ttf"] {
        engine.add_font(Font::open(format!("{folder}/fonts/{font}"))?);
    }
    engine.add_sprites(SpriteSheet::open(format!("{folder}/assets/demo.json"))?);
    Ok(engine)
}
