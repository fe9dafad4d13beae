//! The scene: wrapped and right-to-left text, lines, a highlight, fades, a link and emotes.

use crate::Shot;
use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::{
    Color, Document, Engine, Filter, Font, Label, Pixels, Rect, Sprite, SpriteSheet, Style, markup,
};
use std::time::Duration;

/// The scene's size in layout pixels.
pub const SIZE: Vec2 = Vec2::new(320.0, 200.0);
/// The width that its rows wrap in.
pub const WIDTH: f32 = 300.0;
/// What it is drawn on.
pub const BACKGROUND: Color = Color::rgb(32, 36, 48);
/// The time that it is drawn at, when its emotes are past their first frames.
pub const NOW: Duration = Duration::from_millis(500);

/// The command line's demo sheet.
pub const DEMO_SHEET: &str = include_str!("../../../crates/quadtext-cli/assets/demo.json");
/// The image that the sheet names.
pub const DEMO_IMAGE: &[u8] = include_bytes!("../../../crates/quadtext-cli/assets/demo.png");
/// A font that the scene needs and the library does not embed.
pub const HEBREW_FONT: &[u8] =
    include_bytes!("../../../crates/quadtext-cli/fonts/NotoSansHebrew-Regular.ttf");

/// One label of a scene.
#[derive(Clone)]
pub struct Row {
    /// Its top left corner.
    pub position: Vec2,
    /// What it shows.
    pub document: Document,
}

impl Row {
    /// A row of markup, `top` pixels down.
    pub fn new(top: f32, source: &str) -> Self {
        Self { position: Vec2::new(10.0, top), document: markup::parse(source).unwrap() }
    }

    /// The row as a label in its place.
    pub fn label(&self) -> Label {
        let mut label = Label::new(self.document.clone()).width(WIDTH).style(style());
        label.set_position(self.position);
        label
    }
}

/// The style of every row. It leaves nothing to a host's theme.
pub fn style() -> Style {
    Style::new().size(16.0).color(Color::WHITE)
}

/// The rows. The first has a link that wraps.
pub fn rows() -> Vec<Row> {
    vec![
        Row::new(
            10.0,
            "<b>Tank</b>: who wants the <link=item:42><color=#ffd166>[Iron Sword of the Northern \
             Wastes]</color></link> <sprite name=sword>?",
        ),
        Row::new(70.0, "<mark=#3060c080>marked</mark> <u>under</u> <s>struck</s> <i>slanted</i>"),
        Row::new(100.0, "<color=#ff806080>faded <sprite name=heart></color> <sprite name=fire>"),
        Row::new(130.0, "<size=30>כל הכבוד! <sprite name=wave></size>"),
    ]
}

/// A point on the second line of the first row's link, in the scene's space.
pub fn wrapped_link() -> Vec2 {
    let row = &rows()[0];
    let mut label = row.label();
    let layout = label.layout(&mut engine());
    let (_, rect) = layout.link_rects().last().unwrap();
    assert!(rect.min.y >= layout.lines()[0].rect.max.y, "the link does not wrap");
    row.position + rect.center()
}

/// The demo sheet, loaded.
pub fn emotes() -> SpriteSheet {
    sheet(DEMO_SHEET)
}

/// The sprite `green`, which lies between red ones with no gutter, and is sampled by `filter`.
pub fn gutterless_sheet(filter: Filter) -> SpriteSheet {
    let is_green = |index: u32| (8..16).contains(&(index % 24)) && (8..16).contains(&(index / 24));
    let texels = (0..24 * 24)
        .flat_map(|index| if is_green(index) { [0, 255, 0, 255] } else { [255, 0, 0, 255] });
    let mut sheet = SpriteSheet::new("gutterless");
    let texture = sheet.add_texture(Pixels::from_rgba((24, 24), texels.collect()).unwrap(), filter);
    sheet.add_sprite("green", Sprite::new(texture, Rect::new(8.0, 8.0, 8.0, 8.0))).unwrap();
    sheet
}

/// The demo sheet's text after an artist has swapped two of its sprites.
pub fn swapped_sheet() -> String {
    DEMO_SHEET.replace("sword", "spare").replace("shield", "sword")
}

pub(crate) fn sheet(json: &str) -> SpriteSheet {
    SpriteSheet::from_bytes("demo.json", json.as_bytes(), |_| Ok(DEMO_IMAGE.to_vec())).unwrap()
}

pub(crate) fn hebrew() -> Font {
    Font::from_bytes("Hebrew", HEBREW_FONT).unwrap()
}

/// An engine with all that the scene needs.
pub fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.add_font(hebrew());
    engine.add_sprites(emotes());
    engine
}

/// The scene as the command line draws it.
pub fn reference(scale: f32, background: Color) -> Shot {
    reference_of(&rows(), scale, background)
}

/// Any `rows` as the command line draws them.
pub fn reference_of(rows: &[Row], scale: f32, background: Color) -> Shot {
    let (mut engine, mut textures) = (engine(), Textures::default());
    engine.set_scale(scale);
    let mut picture = Picture::new((SIZE * scale).as_uvec2(), background);
    for mut label in rows.iter().map(Row::label) {
        let drawn = label.draw(&mut engine, NOW);
        textures.apply(engine.end_frame());
        let transform =
            Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(drawn.origin);
        picture.draw(drawn.text, &textures, transform);
        picture.draw(drawn.sprites, &textures, transform);
    }
    Shot::from(&picture)
}
