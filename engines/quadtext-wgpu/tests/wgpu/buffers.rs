//! What is uploaded from frame to frame, and what a device cannot take.

use crate::gpu::{Gpu, PLAIN, size};
use crate::list_scene;
use quadtext::{Batch, Engine, Filter, Label, Mesh, Pixels, SpriteSheet};
use quadtext_wgpu::{Error, TooLarge};
use scene::checks::Host;
use scene::{BACKGROUND, NOW, TOLERANCE, engine, reference, rows};

#[test]
fn only_what_changed_is_uploaded_and_labels_share_a_call() {
    let mut gpu = Gpu::new(Engine::new());
    let mut labels: Vec<_> = (0..200).map(|index| Label::new(format!("label {index}"))).collect();
    let mut upload = |labels: &mut [Label]| {
        gpu.prepare(1.0, |list, engine| {
            labels.iter_mut().for_each(|label| list.label(label.draw(engine, NOW)));
        });
        assert_eq!(gpu.renderer.draw_calls(), 1);
        gpu.renderer.uploaded_bytes()
    };
    let all = upload(&mut labels);
    assert_eq!(upload(&mut labels), 0);
    labels[100].set_text("label 10000");
    assert!((1..all / 150).contains(&upload(&mut labels)));
}

#[test]
fn a_texture_past_the_limit_is_an_error_and_the_rest_is_drawn() {
    let mut sheet = SpriteSheet::new("banner");
    sheet.add_texture(Pixels::from_rgba((4096, 1), vec![0; 4096 * 4]).unwrap(), Filter::Linear);
    let mut gpu = Gpu::new(engine());
    gpu.engine.add_sprites(sheet);
    let result = gpu.textures.apply(gpu.engine.end_frame());
    assert_eq!(result, Err(TooLarge::Texture { side: 4096, limit: 2048 }.into()));
    gpu.show(&rows(), 1.0).assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
}

#[test]
fn a_frame_past_the_buffer_limit_is_an_error_and_the_next_is_drawn() {
    let limits = wgpu::Limits { max_buffer_size: 8 << 20, ..Default::default() };
    let mut gpu = Gpu::with(engine(), PLAIN, limits);
    gpu.show(&rows(), 1.0);
    let huge = Mesh { vertices: vec![Default::default(); 500_000], ..Default::default() };
    let result = gpu.renderer.prepare(size(1.0), 1.0, |list| {
        list_scene(list, &mut gpu.engine);
        list.mesh(&huge, (0.0, 0.0));
    });
    assert!(matches!(result, Err(Error::TooLarge(TooLarge::Buffer { .. }))));
    assert_eq!(gpu.renderer.draw_calls(), 0);
    gpu.show(&rows(), 1.0).assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
}

#[test]
fn a_sheet_may_be_larger_than_the_largest_buffer() {
    let mut sheet = SpriteSheet::new("large");
    sheet.add_texture(Pixels::from_rgba((2048, 2048), vec![0; 16 << 20]).unwrap(), Filter::Linear);
    let limits = wgpu::Limits { max_buffer_size: 8 << 20, ..Default::default() };
    let mut gpu = Gpu::with(engine(), PLAIN, limits);
    gpu.engine.add_sprites(sheet);
    gpu.show(&rows(), 1.0).assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
}

#[test]
fn empty_targets_bad_scales_and_bad_batches_draw_nothing() {
    let mut gpu = Gpu::new(engine());
    let blank = gpu.draw(1.0, |_, _| {});
    for (size, scale) in [([0, 0], 1.0), ([9, 9], 0.0), ([9, 9], -1.0), ([9, 9], f32::NAN)] {
        gpu.renderer.prepare(size, scale, |list| list_scene(list, &mut gpu.engine)).unwrap();
        assert_eq!(gpu.renderer.draw_calls(), 0);
    }
    let shot = gpu.draw(1.0, |list, engine| {
        let mut mesh = Label::new("text").draw(engine, NOW).text.clone();
        mesh.batches = vec![Batch { indices: 0..3000, ..mesh.batches[0] }];
        list.mesh(&mesh, (0.0, 0.0));
    });
    shot.assert_within(0, &blank);
}

#[test]
fn many_frames_of_edits_leave_a_fresh_picture_in_few_calls() {
    fn draw(gpu: &mut Gpu, labels: &mut [Label]) -> scene::Shot {
        gpu.draw(1.0, |list, engine| {
            for (index, label) in labels.iter_mut().enumerate() {
                label.set_position(((index % 5 * 60) as f32, (index / 5 * 10) as f32));
                list.label(label.draw(engine, NOW));
            }
        })
    }
    let (mut gpu, mut labels) = (Gpu::new(Engine::new()), vec![Label::new("a"); 100]);
    for frame in 0..40 {
        for index in (frame % 9..100).step_by(9) {
            labels[index].set_text(&"iI.".repeat((index + frame) * 7 % (frame + 1)));
        }
        labels.swap(frame, 99 - frame);
        let shown = &mut labels[..100 - frame % 3];
        let shot = draw(&mut gpu, shown);
        assert!(gpu.renderer.draw_calls() < 90);
        if frame % 8 == 7 {
            shot.assert_within(0, &draw(&mut Gpu::new(Engine::new()), &mut shown.to_vec()));
        }
    }
}
