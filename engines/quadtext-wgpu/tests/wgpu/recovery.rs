//! A lost device: every call returns, uploads say so, and text comes back on a new one.

use crate::gpu::{Gpu, size};
use crate::list_scene;
use quadtext::{AlphaMode, Engine, Filter, TextureId};
use quadtext_wgpu::{Error, Renderer, Textures};
use scene::checks::Host;
use scene::{BACKGROUND, NOW, Row, TOLERANCE, engine, reference, rows};
use wgpu::TextureFormat::Rgba8Unorm;

/// Runs `check` on a device that has drawn the scene and is lost. wgpu destroys the device's
/// resources only when it is next polled, so that is done both before and after.
fn on_lost_devices(check: impl Fn(Gpu)) {
    for is_polled in [false, true] {
        let mut gpu = Gpu::new(engine());
        gpu.show(&rows(), 1.0);
        gpu.device.destroy();
        if is_polled {
            gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        }
        check(gpu);
    }
}

/// A whole frame with `source`, which reads nothing back. Returns what `prepare` and `apply` did.
fn frame(gpu: &mut Gpu, source: &str) -> [Result<(), Error>; 2] {
    let prepared = gpu.renderer.prepare(size(1.0), 1.0, |list| {
        list.label(Row::new(0.0, source).label().draw(&mut gpu.engine, NOW));
    });
    let applied = gpu.textures.apply(gpu.engine.end_frame());
    submit_pass(gpu);
    [prepared, applied]
}

fn submit_pass(gpu: &Gpu) {
    let view = gpu.texture(size(1.0), Rgba8Unorm, 1).create_view(&Default::default());
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &view,
            ops: Default::default(),
            depth_slice: None,
            resolve_target: None,
        })],
        ..Default::default()
    });
    gpu.renderer.render(&gpu.textures, &mut pass);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
}

#[test]
fn a_new_page_or_sheet_on_a_lost_device_is_an_error() {
    on_lost_devices(|mut gpu| {
        let lost = [Err(Error::DeviceLost), Err(Error::DeviceLost)];
        assert_eq!(frame(&mut gpu, "<size=600>ABCDEFGH"), lost);
        gpu.engine.add_sprites(scene::gutterless_sheet(Filter::Linear));
        assert_eq!(frame(&mut gpu, "<sprite=green>"), lost);
    });
}

#[test]
fn every_frame_is_an_error_from_the_first_that_uploads() {
    on_lost_devices(|mut gpu| {
        submit_pass(&gpu);
        for source in ["QZ", "QZ", &"a buffer grows ".repeat(500)] {
            assert_eq!(frame(&mut gpu, source)[0], Err(Error::DeviceLost));
            assert_eq!(gpu.renderer.draw_calls(), 0);
        }
    });
}

#[test]
fn what_is_made_on_a_lost_device_gives_errors_too() {
    on_lost_devices(|mut gpu| {
        gpu.textures = Textures::new(&gpu.device, &gpu.queue);
        gpu.renderer = Renderer::new(&gpu.textures, Rgba8Unorm);
        gpu.engine.resend_textures();
        assert_eq!(frame(&mut gpu, "text"), [Err(Error::DeviceLost), Err(Error::DeviceLost)]);
        let (id, texture) =
            (TextureId::Host(1, AlphaMode::Straight), gpu.texture([1, 1], Rgba8Unorm, 1));
        assert_eq!(gpu.textures.insert(id, &texture, Filter::Linear), Err(Error::DeviceLost));
    });
}

#[test]
fn the_same_engine_and_labels_draw_again_on_a_new_device() {
    on_lost_devices(|mut gpu| {
        assert!(frame(&mut gpu, "<size=600>ABCDEFGH")[1].is_err());
        let Gpu { device, queue, .. } = Gpu::new(Engine::new());
        gpu.textures = Textures::new(&device, &queue);
        gpu.renderer = Renderer::new(&gpu.textures, Rgba8Unorm);
        gpu.engine.resend_textures();
        (gpu.device, gpu.queue) = (device, queue);
        gpu.show(&rows(), 1.0).assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
    });
}

#[test]
fn a_renderer_that_was_left_on_the_old_device_draws_nothing() {
    let mut old = Gpu::new(engine());
    old.prepare(1.0, list_scene);
    old.device.destroy();
    let mut new = Gpu::new(old.engine);
    new.engine.resend_textures();
    let blank = new.draw(1.0, |_, _| {});
    new.renderer = old.renderer;
    new.render(1.0, |_, _| {}).assert_within(0, &blank);
}
