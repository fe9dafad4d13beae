//! Buffers shrink after an unusually long text, stay in steady use, and keep to the device's limit.

use crate::game::Game;
use bevy::camera::CompositingSpace;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::settings::{WgpuLimits, WgpuSettings};
use bevy_quadtext::WorldText;
use scene::checks::Host;
use scene::{BACKGROUND, engine};
use std::path::Path;

/// A whole new label each time, so that only the plugin's memory outlasts it.
fn text_of(letters: usize) -> WorldText {
    WorldText::new("x".repeat(letters))
}

fn show(game: &mut Game, entity: Entity, letters: usize, frames: usize) {
    game.world().entity_mut(entity).insert(text_of(letters));
    (0..frames).for_each(|_| game.app.update());
}

/// What the plugin's buffers and textures take, on a back end that tells.
fn bytes_on_gpu(game: &mut Game) -> Option<u64> {
    let device = game.world().resource::<RenderDevice>().wgpu_device();
    let allocations = device.generate_allocator_report()?.allocations;
    Some(allocations.iter().filter(|one| one.name == "quadtext").map(|one| one.size).sum())
}

#[test]
fn memory_is_given_back_after_a_long_text() {
    let mut game = Game::new(engine());
    let text = game.world().spawn(text_of(1)).id();
    let (short, before) = (game.shot(), bytes_on_gpu(&mut game));
    show(&mut game, text, 20_000, 1);
    show(&mut game, text, 1, 10);
    let peak = bytes_on_gpu(&mut game);
    let freed = -allocation_counter::measure(|| show(&mut game, text, 1, 125)).bytes_current;
    let after = bytes_on_gpu(&mut game);
    println!("CPU: {freed} freed. GPU: {before:?}, {peak:?}, {after:?}");
    // Each world had a copy, with four vertices and six indices for each letter.
    assert!(freed > 2 * 20_000 * (4 * 20 + 6 * 4) - (64 << 10));
    assert!(before.is_none() || (peak > before && after <= before));
    game.shot().assert_within(0, &short);
}

#[test]
fn memory_is_given_back_after_many_texts() {
    let mut game = Game::new(engine());
    game.world().spawn(text_of(1));
    let (one, before) = (game.shot(), bytes_on_gpu(&mut game));
    let crowd: Vec<_> = game.world().spawn_batch(vec![text_of(1); 600]).collect();
    game.settle();
    crowd.into_iter().for_each(|text| _ = game.world().despawn(text));
    game.settle();
    let peak = bytes_on_gpu(&mut game);
    (0..125).for_each(|_| game.app.update());
    assert!(before.is_none() || (peak > before && bytes_on_gpu(&mut game) <= before));
    game.shot().assert_within(0, &one);
}

#[test]
fn a_long_text_that_keeps_coming_back_keeps_its_buffers() {
    let mut game = Game::new(engine());
    let text = game.world().spawn(text_of(2_000)).id();
    game.settle();
    let peak = bytes_on_gpu(&mut game);
    for _ in 0..2 {
        show(&mut game, text, 1, 80);
        assert_eq!(bytes_on_gpu(&mut game), peak);
        show(&mut game, text, 2_000, 1);
    }
}

#[test]
fn a_text_is_drawn_up_to_the_largest_buffer_and_left_out_past_it() {
    let limits = WgpuLimits { max_buffer_size: 4 << 20, ..default() };
    let settings = WgpuSettings { constrained_limits: Some(limits), ..default() };
    let camera = (Camera2d, CompositingSpace::Srgb);
    let mut game = Game::on_device(settings, engine(), Path::new("."), camera);
    let blank = game.shot();
    let text = game.world().spawn(text_of(50_000)).id();
    assert!(game.shot().weight_on(BACKGROUND) > blank.weight_on(BACKGROUND) + 10_000.0);
    show(&mut game, text, 60_000, 1);
    game.shot().assert_within(0, &blank);
    show(&mut game, text, 1, 1);
    assert!(game.shot() != blank);
}
