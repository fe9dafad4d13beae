//! Sprites on the app's own images.

use crate::game::Game;
use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_quadtext::TextImages;
use quadtext::{AlphaMode, Color, Filter, SpriteSheet, Texture, TextureId};
use scene::checks::Host;
use scene::{BACKGROUND, Row, Shot, engine};

const ORANGE: Color = Color::rgb(200, 100, 50);
const ID: TextureId = TextureId::Host(7, AlphaMode::Straight);

/// Two texels side by side: `color`, then a clear one that hides pure blue.
fn image(color: Color, format: TextureFormat) -> Image {
    let texels = [color.premultiplied(), [0, 0, 255, 0]].concat();
    let size = Extent3d { width: 2, ..default() };
    Image::new(size, TextureDimension::D2, texels, format, RenderAssetUsages::all())
}

/// A game whose sprite `icon` is on `image`.
fn game_with(image: Image) -> (Game, Handle<Image>) {
    let texture = Texture { id: ID, size: (2, 1).into(), filter: Filter::Linear };
    let mut sheet = SpriteSheet::new("own");
    sheet.add_sprite("icon", quadtext::Sprite::whole(texture)).unwrap();
    let mut game = Game::new(engine());
    game.with_engine(|engine| _ = engine.add_sprites(sheet));
    let handle = game.world().resource_mut::<Assets<Image>>().add(image);
    game.world().resource_mut::<TextImages>().insert(texture, handle.clone());
    (game, handle)
}

fn shot(game: &mut Game) -> Shot {
    game.show(&[Row::new(0.0, "<sprite=icon height=50>")], 1.0)
}

#[test]
fn an_image_shows_in_its_colour_with_no_fringe_in_either_format() {
    for format in [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba8Unorm] {
        let shot = shot(&mut game_with(image(ORANGE, format)).0);
        let near_edge = shot.pixel(10, 25);
        assert!(near_edge.r.abs_diff(ORANGE.r) <= 3 && near_edge.g.abs_diff(ORANGE.g) <= 3);
        assert!((10..110).all(|x| shot.pixel(x, 25).b <= ORANGE.b + 1), "blue shows");
    }
}

#[test]
fn a_sprite_follows_its_image_until_that_is_removed() {
    let format = TextureFormat::Rgba8UnormSrgb;
    let (mut game, handle) = game_with(image(ORANGE, format));
    shot(&mut game);
    let green = image(Color::rgb(0, 255, 0), format);
    game.world().resource_mut::<Assets<Image>>().insert(&handle, green).unwrap();
    assert!(shot(&mut game).pixel(10, 25).g > 250);
    game.world().resource_mut::<TextImages>().remove(ID);
    assert!(shot(&mut game).pixel(10, 25).g.abs_diff(BACKGROUND.g) <= 1);
}

#[test]
fn an_image_that_cannot_be_filtered_is_left_out() {
    let (mut game, _) = game_with(image(ORANGE, TextureFormat::Rgba8Uint));
    assert!(shot(&mut game).pixel(10, 25).g.abs_diff(BACKGROUND.g) <= 1);
}
