//! Every reader of sheets and images. Whatever loads is uploaded, played and filled.
#![no_main]

use quadtext::*;
use quadtext_fuzz::check_mesh;
use std::time::Duration;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut limits = Limits::default();
    (limits.image_bytes, limits.sheet_frames) = (1 << 20, 1 << 12);
    let loader = SheetLoader::new().limits(limits);
    let read_file = |name: &str| {
        let page = include_bytes!("../seeds/page.png");
        Ok(if name.ends_with(".json") { bytes } else { page }.to_vec())
    };
    for (name, loader) in [
        ("s.json", loader.clone()),
        ("s.atlas", loader.clone()),
        ("s.xml", loader.cells(Cells::new((5, 3)).margin(1))),
    ] {
        match loader.read(name, bytes, read_file) {
            Ok(sheet) => show(sheet),
            Err(error) => assert!(error.to_string().contains(name)),
        }
    }
});

fn show(sheet: SpriteSheet) {
    let mut engine = Engine::with_fonts(Fonts::new());
    let (sheet, mut mesh) = (engine.add_sprites(sheet), Mesh::default());
    let times = [Duration::ZERO, Duration::from_millis(730), Duration::MAX];
    let frames = sheet.clips().flat_map(|(_, clip)| times.map(|time| clip.frame_at(time)));
    let stills = sheet.sprites().map(|(_, sprite)| sprite).take(32);
    for sprite in stills.chain(frames.filter_map(Frame::sprite)) {
        for fill in [Fill::sliced(), Fill::filled(Sweep::Radial360, 0.6)] {
            mesh.fill(sprite, Rect::new(0.0, 0.0, 30.0, 20.0), fill).unwrap();
        }
    }
    check_mesh(&mesh);
    assert!(engine.remove_sprites("s"));
    engine.end_frame();
    engine.end_frame();
}
