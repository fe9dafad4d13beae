//! Fonts and sheets from files, through the asset server.

use crate::game::Game;
use bevy::asset::LoadState;
use bevy::camera::CompositingSpace;
use bevy::prelude::*;
use bevy_quadtext::{Sheet, SheetSettings, TextAssets, TextEngine};
use quadtext::Engine;
use scene::checks::Host;
use scene::{BACKGROUND, TOLERANCE, reference, rows};
use std::fs;
use tempfile::TempDir;

fn game_with_files() -> (Game, AssetServer, TempDir) {
    let folder = TempDir::new().unwrap();
    let files = [
        ("ui/demo.json", scene::DEMO_SHEET.as_bytes()),
        ("ui/demo.png", scene::DEMO_IMAGE),
        ("lost.json", scene::DEMO_SHEET.as_bytes()),
        ("latin.ttf", include_bytes!("../../../../fonts/NotoSans-Regular.ttf")),
        ("hebrew.ttf", scene::HEBREW_FONT),
        ("broken.ttf", b"no font"),
    ];
    fs::create_dir(folder.path().join("ui")).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut game = Game::with(Engine::new(), folder.path(), (Camera2d, CompositingSpace::Srgb));
    let server = game.world().resource::<AssetServer>().clone();
    (game, server, folder)
}

#[test]
fn assets_that_load_late_reload_and_go_leave_a_fresh_picture() {
    let (mut game, server, folder) = game_with_files();
    let bare = game.show(&rows(), 1.0);
    let fonts = ["latin.ttf", "broken.ttf", "hebrew.ttf"].map(|name| server.load(name)).to_vec();
    let sheet: Handle<Sheet> = server.load("ui/demo.json");
    game.world().insert_resource(TextAssets { fonts: fonts.clone(), sheets: vec![sheet.clone()] });
    game.run_until(|_| server.is_loaded(&sheet) && fonts.iter().all(|font| server.is_loaded(font)));
    game.shot().assert_within(TOLERANCE, &reference(1.0, BACKGROUND));

    fs::write(folder.path().join("ui/demo.json"), scene::swapped_sheet()).unwrap();
    server.reload("ui/demo.json");
    game.run_until(|world| world.resource::<TextEngine>().sprites().sprite("spare").is_some());
    let mut fresh = scene::engine();
    fresh.replace_sprites(quadtext::SpriteSheet::open(folder.path().join("ui/demo.json")).unwrap());
    game.shot().assert_within(0, &Game::new(fresh).show(&rows(), 1.0));

    let before = game.shot();
    fs::write(folder.path().join("hebrew.ttf"), "no font").unwrap();
    server.reload("hebrew.ttf");
    game.run_until(|world| world.resource::<TextEngine>().fonts().as_slice().len() == 3);
    assert!(game.shot() != before);

    game.world().insert_resource(TextAssets::default());
    game.shot().assert_within(0, &bare);
}

#[test]
fn a_sheet_without_its_image_fails_and_names_the_image() {
    let (mut game, server, _folder) = game_with_files();
    let sheet: Handle<Sheet> = server.load("lost.json");
    game.run_until(|_| server.load_state(&sheet).is_failed());
    let LoadState::Failed(error) = server.load_state(&sheet) else { unreachable!() };
    assert!(error.to_string().contains("demo.png"), "{error}");
}

#[test]
fn settings_cut_an_image_into_sharp_cells() {
    let (mut game, server, _folder) = game_with_files();
    let settings = |settings: &mut SheetSettings| {
        (settings.nearest, settings.cell_size) = (true, Some([50, 50]))
    };
    let sheet: Handle<Sheet> = server.load_builder().with_settings(settings).load("ui/demo.png");
    game.run_until(|_| server.is_loaded(&sheet));
    let sheets = game.world().resource::<Assets<Sheet>>();
    let (_, sprite) = sheets.get(&sheet).unwrap().sprites().next().unwrap();
    assert_eq!(
        (sprite.area.size(), sprite.texture.filter),
        ([50.0; 2].into(), quadtext::Filter::Nearest)
    );
}
