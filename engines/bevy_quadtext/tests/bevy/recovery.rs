//! A new device, after an error on the old one.

use crate::game::Game;
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::render_resource::{BufferDescriptor, BufferUsages};
use bevy::render::renderer::RenderDevice;
use bevy_quadtext::{RichText, TextEngine};
use scene::checks::Host;
use scene::{BACKGROUND, TOLERANCE, engine, reference, rows};

#[derive(Resource)]
struct SpareLife;

#[test]
fn text_comes_back_on_a_new_device_though_it_is_edited_meanwhile() {
    let mut game = Game::new(engine());
    game.show(&rows(), 1.0);
    game.world().insert_resource(SpareLife);
    game.world().insert_resource(RenderErrorHandler(|error, world, _| {
        assert!(world.remove_resource::<SpareLife>().is_some(), "a second {error:?}");
        RenderErrorPolicy::Recover(default())
    }));
    let useless = BufferDescriptor {
        label: None,
        size: 4,
        usage: BufferUsages::empty(),
        mapped_at_creation: false,
    };
    game.world().resource::<RenderDevice>().create_buffer(&useless);

    // Each frame has a new mesh and a new glyph to upload.
    let (edited, mut letters) = (game.nodes[1], ('A'..='Z').cycle());
    let old_device = game.world().resource_ref::<RenderDevice>().last_changed();
    game.run_until(|world| {
        world.get_mut::<RichText>(edited).unwrap().set_text(&letters.next().unwrap().to_string());
        world.resource_ref::<RenderDevice>().last_changed() != old_device
    });
    game.settle();
    // The target was an image on the old device.
    game.set_scale(1.0);
    game.show(&rows(), 1.0).assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
}

#[test]
fn a_new_texture_on_a_lost_device_does_not_stop_the_recovery() {
    let mut game = Game::new(engine());
    game.show(&rows(), 1.0);
    game.world()
        .insert_resource(RenderErrorHandler(|_, _, _| RenderErrorPolicy::Recover(default())));
    let old_device = game.world().resource_ref::<RenderDevice>().last_changed();
    game.world().resource::<RenderDevice>().wgpu_device().destroy();
    let sheet = scene::gutterless_sheet(quadtext::Filter::Linear);
    game.world().resource_mut::<TextEngine>().add_sprites(sheet);
    game.run_until(|world| world.resource_ref::<RenderDevice>().last_changed() != old_device);
    game.settle();
    game.set_scale(1.0);
    game.show(&rows(), 1.0).assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
}
