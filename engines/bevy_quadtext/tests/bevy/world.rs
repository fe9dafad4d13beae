//! Text in 2D and 3D worlds.

use crate::game::Game;
use bevy::camera::visibility::{RenderLayers, VisibilityRange};
use bevy::camera::{CompositingSpace, Hdr};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::picking::hover::HoverMap;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::sprite_render::AlphaMode2d;
use bevy_quadtext::WorldText;
use scene::checks::Host;
use scene::{BACKGROUND, SIZE, Shot, TOLERANCE, engine, reference, rows, wrapped_link};
use std::path::Path;

/// Stands the scene's first row where a camera at the origin sees it as the reference has it.
fn spawn_row(game: &mut Game) -> Entity {
    let corner = Transform::from_xyz(10.0 - SIZE.x / 2.0, SIZE.y / 2.0 - 10.0, 0.0);
    game.world().spawn((WorldText::from(rows()[0].label()), Anchor::TOP_LEFT, corner)).id()
}

/// The reference's first row, left of `right`.
fn first_row(right: u32) -> Shot {
    reference(1.0, BACKGROUND)
        .map(|x, y, color| if x < right && y < 60 { color } else { BACKGROUND })
}

#[test]
fn in_2d_it_is_sorted_among_sprites_and_keeps_to_its_layers() {
    let mut game = Game::new(engine());
    let text = spawn_row(&mut game);
    let color = Color::srgb_u8(BACKGROUND.r, BACKGROUND.g, BACKGROUND.b);
    for (x, z) in [(-80.0, -1.0), (80.0, 1.0)] {
        game.world().spawn((
            Sprite::from_color(color, Vec2::new(160.0, 200.0)),
            Transform::from_xyz(x, 0.0, z),
        ));
    }
    game.shot().assert_within(TOLERANCE, &first_row(160));
    assert_eq!(game.click(wrapped_link()), [(text, "item:42".to_owned())]);

    game.world().entity_mut(text).insert(RenderLayers::layer(1));
    game.shot().assert_within(1, &first_row(0));
    assert_eq!(game.click(wrapped_link()), []);
}

#[test]
fn in_3d_it_is_drawn_and_picked_in_perspective() {
    // From here, a unit at the origin is one pixel.
    let distance = SIZE.y / 2.0 / (PerspectiveProjection::default().fov / 2.0).tan();
    let plain = (CompositingSpace::Srgb, Tonemapping::None, DebandDither::Disabled);
    let camera = (Camera3d::default(), Transform::from_xyz(0.0, 0.0, distance), plain);
    let mut game = Game::with(engine(), Path::new("."), camera);
    let text = spawn_row(&mut game);
    game.shot().assert_within(TOLERANCE, &first_row(320));

    game.world().get_mut::<Transform>(text).unwrap().translation.z = -distance;
    let center = SIZE / 2.0;
    assert_eq!(game.click(wrapped_link()), []);
    assert_eq!(
        game.click(center + (wrapped_link() - center) / 2.0),
        [(text, "item:42".to_owned())]
    );
}

#[test]
fn solid_colours_survive_multisampling_and_every_compositing_space() {
    for space in [CompositingSpace::Srgb, CompositingSpace::Linear, CompositingSpace::Oklab] {
        let mut game = Game::with(engine(), Path::new("."), (Camera2d, Hdr, space));
        game.app.world_mut().entity_mut(game.camera).insert(Msaa::Sample4);
        let source = quadtext::markup::parse("<size=200><color=#c86432>I").unwrap();
        game.world().spawn(WorldText::new(source));
        let shot = game.shot();
        let middle = shot.map(|_, _, _| shot.pixel(160, 100));
        middle.assert_within(TOLERANCE, &shot.map(|_, _, _| quadtext::Color::rgb(200, 100, 50)));
    }
}

#[test]
fn multisampling_lets_no_neighbour_bleed_into_a_sprite() {
    for filter in [quadtext::Filter::Linear, quadtext::Filter::Nearest] {
        let mut game = Game::new(engine());
        game.with_engine(|engine| _ = engine.add_sprites(scene::gutterless_sheet(filter)));
        game.app.world_mut().entity_mut(game.camera).insert(Msaa::Sample4);
        let source = quadtext::markup::parse(&"<sprite=green height=8> ".repeat(9)).unwrap();
        let turned =
            Transform::from_rotation(Quat::from_rotation_z(0.3)).with_scale(Vec3::splat(0.6));
        game.world().spawn((WorldText::new(source), turned));
        game.shot().assert_green_alone_on(BACKGROUND);
    }
}

#[test]
fn an_opaque_mesh_in_front_hides_it_by_depth() {
    let mut game = Game::new(engine());
    spawn_row(&mut game);
    let mesh = game.world().resource_mut::<Assets<Mesh>>().add(Rectangle::new(160.0, 200.0));
    let color = Color::srgb_u8(BACKGROUND.r, BACKGROUND.g, BACKGROUND.b);
    let material = game.world().resource_mut::<Assets<ColorMaterial>>().add(color);
    for (x, z) in [(-80.0, -1.0), (80.0, 1.0)] {
        let place = Transform::from_xyz(x, 0.0, z);
        game.world().spawn((Mesh2d(mesh.clone()), MeshMaterial2d(material.clone()), place));
    }
    game.shot().assert_within(TOLERANCE, &first_row(160));
}

#[test]
fn it_is_drawn_over_a_mesh_on_its_own_entity() {
    for alpha_mode in [AlphaMode2d::Opaque, AlphaMode2d::Blend] {
        let mut game = Game::new(engine());
        let text = spawn_row(&mut game);
        let mesh = game.world().resource_mut::<Assets<Mesh>>().add(Rectangle::new(800.0, 800.0));
        let black = ColorMaterial { color: Color::BLACK, alpha_mode, ..default() };
        let material =
            MeshMaterial2d(game.world().resource_mut::<Assets<ColorMaterial>>().add(black));
        // With another mesh before it, the mesh's instance is not the text's.
        let behind = Transform::from_xyz(0.0, 0.0, -1.0).with_scale(Vec3::splat(0.01));
        game.world().spawn((Mesh2d(mesh.clone()), material.clone(), behind));
        game.world().entity_mut(text).insert((Mesh2d(mesh), material));
        let black = quadtext::Color::BLACK;
        let expected = reference(1.0, black).map(|_, y, color| if y < 60 { color } else { black });
        game.shot().assert_within(TOLERANCE, &expected);
    }
}

#[test]
fn it_and_a_sprite_on_its_entity_are_each_culled_by_their_own_bounds() {
    let mut game = Game::new(engine());
    let text = spawn_row(&mut game);
    game.world().get_mut::<Transform>(text).unwrap().translation.x -= 50.0;
    let alone = game.shot();
    game.world().entity_mut(text).insert(Sprite::from_color(Color::BLACK, Vec2::ONE));
    game.shot().assert_within(0, &alone);

    game.world().entity_mut(text).insert(Sprite::from_color(Color::BLACK, Vec2::splat(2000.0)));
    let shot = game.shot();
    assert!((0..320).any(|x| shot.pixel(x, 20).r > 128), "the sprite hides it");
    game.world().get_mut::<Transform>(text).unwrap().translation.x -= 500.0;
    game.settle();
    game.world().get_mut::<WorldText>(text).unwrap().set_text("out of view");
    assert_eq!(game.shot().pixel(160, 100), quadtext::Color::BLACK);
}

#[test]
fn it_is_neither_drawn_nor_picked_once_hidden_out_of_range_or_removed() {
    let changes: [fn(&mut EntityWorldMut<'_>); 3] = [
        |text| _ = text.insert(Visibility::Hidden),
        |text| _ = text.insert(VisibilityRange::abrupt(0.0, 1.0)),
        |text| _ = text.remove::<WorldText>(),
    ];
    let mut game = Game::new(engine());
    game.settle();
    game.point(wrapped_link(), &[]);
    for change in changes {
        let text = spawn_row(&mut game);
        let is_picked = |game: &mut Game| {
            game.world().resource::<HoverMap>().values().any(|hits| hits.contains_key(&text))
        };
        game.settle();
        assert!(is_picked(&mut game));
        change(&mut game.world().entity_mut(text));
        game.shot().assert_within(1, &first_row(0));
        assert!(!is_picked(&mut game));
    }
}

#[test]
fn its_resolution_follows_its_size_on_screen_unless_it_is_set() {
    let mut game = Game::new(engine());
    let text = game.world().spawn_empty().id();
    let mut shot = |zoom: f32, resolution| {
        let style = quadtext::Style::new().size(24.0 / zoom);
        let label = quadtext::Label::new("Iron Sword").style(style);
        let zoomed = Transform::from_scale(Vec3::splat(zoom));
        game.world().entity_mut(text).insert((WorldText { label, resolution }, zoomed));
        game.shot()
    };
    for zoom in [0.125, 4.0, 0.5] {
        let followed = shot(zoom, None);
        followed.assert_within(0, &shot(zoom, Some(zoom)));
        assert!(followed.difference(&shot(zoom, Some(1.0))) > 20, "at {zoom}");
    }
}

#[test]
fn a_camera_that_wavers_rasterises_nothing_new() {
    let mut game = Game::new(engine());
    let text = game.world().spawn(WorldText::new("Iron Sword")).id();
    let mut rasterized_after = |zooms: &[f32]| {
        for &zoom in zooms {
            game.world().entity_mut(text).insert(Transform::from_scale(Vec3::splat(zoom)));
            game.settle();
        }
        game.with_engine(|engine| engine.glyphs_rasterized_by(default()))
    };
    assert_eq!(rasterized_after(&[1.0]), rasterized_after(&[1.2, 0.6, 1.2]));
}
