//! What the fuzz targets share: an engine, and what must hold for every document and mesh.

use quadtext::markup::{Dialect, Parser};
use quadtext::*;
use std::sync::LazyLock;
use std::time::Duration;

/// The three dialects, for a target to choose from.
pub const DIALECTS: [Dialect; 3] = [Dialect::Unity, Dialect::Ngui, Dialect::BbCode];

/// A fresh engine, so that a failure depends on one input alone. It has the command line's fonts
/// and sprites.
pub fn engine() -> Engine {
    static RESOURCES: LazyLock<(Fonts, SpriteSheet)> = LazyLock::new(|| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/quadtext-cli");
        let mut fonts = Fonts::embedded();
        fonts.push(Font::open(format!("{folder}/fonts/NotoSansCJKsc-Regular.otf")).unwrap());
        for name in ["Arabic", "Hebrew", "Devanagari", "Thai"] {
            fonts.push(Font::open(format!("{folder}/fonts/NotoSans{name}-Regular.ttf")).unwrap());
        }
        fonts.push(Font::open(format!("{folder}/fonts/NotoColorEmoji.ttf")).unwrap());
        (fonts, SpriteSheet::open(format!("{folder}/assets/demo.json")).unwrap())
    });
    let mut engine = Engine::with_options(RESOURCES.0.clone(), options());
    engine.add_sprites(RESOURCES.1.clone());
    engine
}

/// Small glyph pages, which are quick to make and soon evicted.
pub fn options() -> EngineOptions {
    let mut options = EngineOptions::default();
    (options.atlas_page_side, options.atlas_bytes) = (128, 1 << 18);
    options
}

/// Parses `bytes` with and without escapes.
pub fn parse(dialect: Dialect, bytes: &[u8]) {
    let (source, parser) = (String::from_utf8_lossy(bytes), Parser::new().dialect(dialect));
    for parser in [parser.clone(), parser.decode_escapes()] {
        let document = parser.parse(&source).unwrap();
        check_document(&document);
        let warned = document.warnings().iter().map(|warning| warning.offset);
        let mapped = document.text().char_indices().map(|(at, _)| document.source_offset(at));
        assert!(warned.chain(mapped).all(|offset| offset.0 <= source.len()));
    }
}

/// Every link lies on whole characters.
pub fn check_document(document: &Document) {
    assert!(document.links().iter().all(|link| document.text().get(link.range()).is_some()));
    let plain = document.plain_text();
    assert!(plain.links.iter().all(|link| plain.text.get(link.range()).is_some()));
}

/// Every vertex is finite, every index is in range, and the batches cover the indices.
pub fn check_mesh(mesh: &Mesh) {
    for vertex in &mesh.vertices {
        assert!(vertex.position.iter().chain(&vertex.uv).all(|n| n.is_finite()), "{vertex:?}");
    }
    assert!(mesh.indices.iter().all(|&index| (index as usize) < mesh.vertices.len()));
    let batched = mesh.batches.iter().flat_map(|batch| batch.indices.clone());
    assert!(batched.eq(0..mesh.indices.len() as u32));
}

/// Draws one frame of `label`, and checks both meshes.
pub fn draw(label: &mut Label, engine: &mut Engine, now: Duration) {
    let drawn = label.draw(engine, now);
    check_mesh(drawn.text);
    check_mesh(drawn.sprites);
    engine.end_frame();
}
