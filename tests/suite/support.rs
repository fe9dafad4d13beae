//! Engines, sheets and pictures that many tests share.

use quadtext::glam::{Affine2, UVec2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::*;
use std::time::Duration;

pub const RED: Color = Color::rgb(255, 0, 0);
pub const GREEN: Color = Color::rgb(0, 255, 0);
pub const BLUE: Color = Color::rgb(0, 0, 255);
pub const START: Duration = Duration::ZERO;

/// The places of some fonts in [`fonts`].
pub const LATIN: usize = 0;
pub const LATIN_BOLD: usize = 1;
pub const CJK: usize = 2;

/// The options for the back ends under test.
pub fn options() -> EngineOptions {
    match std::env::var("QUADTEXT_BACKENDS").as_deref() {
        Err(_) | Ok("default") => EngineOptions::default(),
        #[cfg(all(feature = "rustybuzz", feature = "fontdue"))]
        Ok("other") => {
            let mut options = EngineOptions::default();
            (options.shaper, options.rasterizer) = (Shaper::Rustybuzz, Rasterizer::Fontdue);
            options
        }
        Ok(name) => panic!("the back ends {name:?} are not compiled in"),
    }
}

/// A font that ships with the command line.
pub fn bundled(name: &str) -> Font {
    Font::open(format!("{}/crates/quadtext-cli/fonts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The embedded fonts, then those for other scripts.
pub fn fonts() -> Fonts {
    let mut fonts = Fonts::embedded();
    fonts.push(bundled("NotoSansCJKsc-Regular.otf"));
    for script in ["Arabic", "Hebrew", "Devanagari", "Thai"] {
        fonts.push(bundled(&format!("NotoSans{script}-Regular.ttf")));
    }
    fonts
}

pub fn engine() -> Engine {
    engine_with(options())
}

pub fn engine_with(options: EngineOptions) -> Engine {
    let mut engine = Engine::with_options(fonts(), options);
    engine.add_sprites(swatches());
    engine
}

/// The sheet `swatches`: `a`, `b` and `c` are red, green and blue squares of 8 texels that touch,
/// `wide` is the first two, and the clip `blink` shows `a` for 100 ms and `c` for 300.
pub fn swatches() -> SpriteSheet {
    let texels = (0..24 * 8).flat_map(|index| [RED, GREEN, BLUE][index % 24 / 8].premultiplied());
    let mut sheet = SpriteSheet::new("swatches");
    let texture =
        sheet.add_texture(Pixels::from_rgba((24, 8), texels.collect()).unwrap(), Filter::Linear);
    for (name, x, width) in
        [("a", 0.0, 8.0), ("b", 8.0, 8.0), ("c", 16.0, 8.0), ("wide.png", 0.0, 16.0)]
    {
        sheet.add_sprite(name, Sprite::new(texture, Rect::new(x, 0.0, width, 8.0))).unwrap();
    }
    sheet.add_clip("blink", [("a", millis(100)), ("c", millis(300))]).unwrap();
    sheet
}

pub fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn label(markup: &str) -> Label {
    Label::new(markup::parse(markup).unwrap())
}

/// A label with room on its left and above it, for outlines.
pub fn inset_label(markup: &str) -> Label {
    let mut label = label(markup);
    label.set_position((20.0, 20.0));
    label
}

pub fn lay_out(markup: &str, width: impl Into<Option<f32>>) -> Layout {
    label(markup).width(width).layout(&mut engine()).clone()
}

pub fn line_texts(layout: &Layout) -> Vec<&str> {
    layout.lines().iter().map(|line| &layout.document().text()[line.range.clone()]).collect()
}

pub fn glyphs(layout: &Layout) -> Vec<Glyph> {
    layout.glyph_runs().flat_map(|run| run.glyphs).copied().collect()
}

/// The font of the glyph for the first `wanted` character.
pub fn font_of(layout: &Layout, wanted: char) -> usize {
    let offset = layout.document().text().find(wanted).unwrap();
    layout.glyph_runs().find(|run| run.range.contains(&offset)).unwrap().font
}

/// The glyph for the first `wanted` character.
pub fn glyph_of(layout: &Layout, wanted: char) -> Glyph {
    let offset = layout.document().text().find(wanted).unwrap();
    *glyphs(layout).iter().find(|glyph| glyph.cluster as usize == offset).unwrap()
}

pub fn parse(dialect: markup::Dialect, source: &str) -> Document {
    markup::Parser::new().dialect(dialect).parse(source).unwrap()
}

pub fn image_rects(layout: &Layout) -> Vec<Rect> {
    layout.images().map(|image| image.rect).collect()
}

pub fn quads(mesh: &Mesh) -> &[[Vertex; 4]] {
    mesh.vertices.as_chunks().0
}

/// The rectangle of an upright quad.
pub fn rect_of(quad: &[Vertex; 4]) -> Rect {
    Rect { min: quad[1].position.into(), max: quad[3].position.into() }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32) {
    assert!((actual - expected).abs() < 0.01, "{actual} is not {expected}");
}

/// An engine with a renderer behind it.
pub struct Screen {
    pub engine: Engine,
    pub textures: Textures,
    pub scale: f32,
}

impl Screen {
    pub fn new(engine: Engine) -> Self {
        Self { engine, textures: Textures::default(), scale: 1.0 }
    }

    pub fn with_fonts(fonts: impl Into<Fonts>) -> Self {
        Self::new(Engine::with_options(fonts, options()))
    }

    pub fn at_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Ends the frame, and gives the renderer its updates.
    pub fn end_frame(&mut self) {
        self.textures.apply(self.engine.end_frame());
    }

    /// `meshes` on `background`, moved by `offset`, in a picture of `size` layout pixels.
    pub fn render(
        &self,
        meshes: [&Mesh; 2],
        size: Vec2,
        offset: Vec2,
        background: Color,
    ) -> Picture {
        let mut picture = Picture::new((size * self.scale).as_uvec2(), background);
        let transform =
            Affine2::from_scale(Vec2::splat(self.scale)) * Affine2::from_translation(offset);
        meshes.into_iter().for_each(|mesh| picture.draw(mesh, &self.textures, transform));
        picture
    }

    /// One frame that shows `label` on black, in a picture just larger than its lines.
    pub fn show(&mut self, label: &mut Label, now: Duration) -> Picture {
        self.engine.set_scale(self.scale);
        let drawn = label.draw(&mut self.engine, now);
        self.end_frame();
        let corner =
            drawn.layout.lines().iter().fold(Vec2::ZERO, |corner, line| corner.max(line.rect.max));
        self.render(
            [drawn.text, drawn.sprites],
            drawn.origin + corner + 4.0,
            drawn.origin,
            Color::BLACK,
        )
    }
}

pub fn picture(markup: &str) -> Picture {
    Screen::new(engine()).show(&mut label(markup), START)
}

pub fn color_at(picture: &Picture, point: Vec2) -> Color {
    picture.pixel(point.x as u32, point.y as u32)
}

pub fn pixels(picture: &Picture) -> impl Iterator<Item = Color> {
    (0..picture.size().y).flat_map(move |y| (0..picture.size().x).map(move |x| picture.pixel(x, y)))
}

/// The light in a picture on black, in whole pixels of a primary colour.
pub fn ink(picture: &Picture) -> f32 {
    pixels(picture).map(|pixel| f32::from(pixel.r.max(pixel.g).max(pixel.b)) / 255.0).sum()
}

/// Property tests are seeded, so that a failure comes back.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// The first `count` ideographs of the bundled font.
pub fn han(count: usize) -> Vec<char> {
    let font = bundled("NotoSansCJKsc-Regular.otf");
    ('\u{4e00}'..'\u{9fff}').filter(|&c| font.has_char(c)).take(count).collect()
}

/// One of the fonts that `scripts/draw_test_fonts.py` draws.
pub fn test_font(name: &str) -> Font {
    Font::open(format!("{}/tests/fonts/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// How many glyph pictures have been drawn, by either back end.
pub fn rasterized(engine: &Engine) -> u64 {
    let other = Some(options().rasterizer).filter(|&chosen| chosen != Rasterizer::default());
    other.into_iter().chain([Rasterizer::default()]).map(|by| engine.glyphs_rasterized_by(by)).sum()
}

/// The greatest difference in any channel of any pixel.
pub fn difference(a: &Picture, b: &Picture) -> u8 {
    assert_eq!(a.size(), b.size());
    a.to_rgba().iter().zip(b.to_rgba()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// The rows of the smallest rectangle around a picture's ink, with `#` for white, `.` for black,
/// `r` for red and `?` for anything else.
pub fn sketch(picture: &Picture) -> Vec<String> {
    let size = picture.size();
    let all = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
    let inked = all.filter(|at| picture.pixel(at.x, at.y) != Color::BLACK);
    let (min, max) =
        inked.fold((size, UVec2::ZERO), |(min, max), at| (min.min(at), max.max(at + 1)));
    let mark = |x, y| match picture.pixel(x, y) {
        Color::WHITE => '#',
        Color::BLACK => '.',
        RED => 'r',
        _ => '?',
    };
    (min.y..max.y).map(|y| (min.x..max.x).map(|x| mark(x, y)).collect()).collect()
}

pub fn bytes_written(updates: &TextureUpdates) -> usize {
    let bytes =
        |update| if let TextureUpdate::Write { pixels, .. } = update { pixels.len() } else { 0 };
    updates.iter().map(bytes).sum()
}
