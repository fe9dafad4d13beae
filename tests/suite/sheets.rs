//! Sheets from files and from code.

use crate::support::*;
use quadtext::*;
use std::io::Cursor;

/// A 4 by 4 page. Its first two rows hold red, green / blue, white; the rest is black.
fn page(_: &str) -> std::io::Result<Vec<u8>> {
    let colors = |x, y| {
        [[RED, GREEN], [BLUE, Color::WHITE]]
            .get(y as usize)
            .and_then(|row| row.get(x as usize).copied())
    };
    let image = image::RgbaImage::from_fn(4, 4, |x, y| {
        image::Rgba(colors(x, y).unwrap_or(Color::BLACK).premultiplied())
    });
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    Ok(file.into_inner())
}

fn load(frames: &str) -> Result<SpriteSheet, SheetError> {
    let json = format!(r#"{{"frames": {frames}, "meta": {{"image": "page.png"}}}}"#);
    SpriteSheet::from_bytes("art/icons.json", json.as_bytes(), page)
}

/// The colours near the corners of the first sprite, drawn large: top row, then bottom row.
fn corners(sheet: SpriteSheet) -> [Color; 4] {
    let mut screen = Screen::new(Engine::with_options(Fonts::embedded(), options()));
    screen.engine.add_sprites(sheet);
    let mut label = label("<sprite=0 height=40>");
    let picture = screen.show(&mut label, START);
    let rect = image_rects(label.layout(&mut screen.engine))[0];
    [(0.02, 0.02), (0.98, 0.02), (0.02, 0.98), (0.98, 0.98)]
        .map(|at| color_at(&picture, rect.min + rect.size() * glam::Vec2::from(at)))
}

#[test]
fn hash_and_array_forms_keep_file_order() {
    let frame = r#""frame": {"x": 0, "y": 0, "w": 2, "h": 2}"#;
    let hash = load(&format!(r#"{{"z.png": {{{frame}}}, "a.png": {{{frame}}}}}"#)).unwrap();
    let array =
        load(&format!(r#"[{{"filename": "z.png", {frame}}}, {{"filename": "a.png", {frame}}}]"#))
            .unwrap();
    for sheet in [hash, array] {
        assert_eq!(sheet.name(), "icons");
        assert_eq!(sheet.sprites().map(|(name, _)| name).collect::<Vec<_>>(), ["z.png", "a.png"]);
        assert!(
            sheet.sprite("a").is_some()
                && sheet.sprite("a.png").is_some()
                && sheet.sprite("a.p").is_none()
        );
    }
}

#[test]
fn a_rotated_frame_is_drawn_upright() {
    let sheet =
        load(r#"{"r": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "rotated": true}}"#).unwrap();
    assert_eq!(
        corners(sheet).map(|color| (color.r > 200, color.g > 200, color.b > 200)),
        [(false, true, false), (true, true, true), (true, false, false), (false, false, true),]
    );
}

#[test]
fn a_trimmed_frame_is_drawn_at_its_offset() {
    let trim =
        r#""spriteSourceSize": {"x": 1, "y": 1, "w": 1, "h": 1}, "sourceSize": {"w": 2, "h": 2}"#;
    let sheet =
        load(&format!(r#"{{"t": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}, {trim}}}}}"#))
            .unwrap();
    assert_eq!(corners(sheet), [Color::BLACK, Color::BLACK, Color::BLACK, RED]);
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let outside =
        load(r#"{"far": {"frame": {"x": 3, "y": 0, "w": 2, "h": 2}}}"#).unwrap_err().to_string();
    assert!(
        outside.contains("icons.json")
            && outside.contains("\"far\"")
            && outside.contains("outside"),
        "{outside}"
    );
    let broken = load("{").unwrap_err().to_string();
    assert!(broken.contains("icons.json") && broken.contains("line 1"), "{broken}");
    let json = br#"{"frames": {}, "meta": {"image": "gone.png"}}"#;
    let missing = SpriteSheet::from_bytes("s.json", json, |name| std::fs::read(name))
        .unwrap_err()
        .to_string();
    assert!(missing.contains("s.json") && missing.contains("gone.png"), "{missing}");
}

#[test]
fn a_hosts_texture_needs_no_upload() {
    let id = TextureId::Host(7, AlphaMode::Straight);
    let mut sheet = SpriteSheet::new("host");
    let texture = Texture { id, size: (8, 8).into(), filter: Filter::Nearest };
    sheet.add_sprite("own", Sprite::new(texture, Rect::new(4.0, 0.0, 4.0, 8.0))).unwrap();
    let mut engine = Engine::with_options(Fonts::embedded(), options());
    engine.add_sprites(sheet);
    assert!(engine.end_frame().is_empty());

    let mut label = label("<sprite=own>");
    let sprites = label.draw(&mut engine, START).sprites;
    assert_eq!(sprites.batches, [Batch { texture: id, indices: 0..6 }]);
    assert_eq!(
        quads(sprites)[0].map(|vertex| vertex.uv),
        [[0.5, 1.0], [0.5, 0.0], [1.0, 0.0], [1.0, 1.0]]
    );
    assert_eq!(sprites.indices, [0, 1, 2, 2, 3, 0]);
}
