//! Buffers shrink after an unusually large frame, and stay as they are in steady use.

use crate::gpu::Gpu;
use crate::list_scene;
use quadtext::{Label, Mesh, Rect};
use quadtext_wgpu::DrawList;
use scene::checks::Host;
use scene::{BACKGROUND, NOW, TOLERANCE, engine, reference, rows};

/// The meshes are the test's own, so that only the adapter's memory is counted.
fn text_of(gpu: &mut Gpu, letters: usize) -> Mesh {
    Label::new("x".repeat(letters)).width(300.0).draw(&mut gpu.engine, NOW).text.clone()
}

fn frame(gpu: &mut Gpu, fill: impl FnOnce(&mut DrawList)) -> usize {
    gpu.prepare(1.0, |list, _| fill(list));
    gpu.queue.submit([]);
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    gpu.renderer.uploaded_bytes()
}

/// What the adapter's buffers and textures take, on a back end that tells.
fn bytes_on_gpu(gpu: &Gpu) -> Option<i64> {
    let allocations = gpu.device.generate_allocator_report()?.allocations;
    Some(allocations.iter().filter(|one| one.name == "quadtext").map(|one| one.size as i64).sum())
}

/// Checks that what one frame of `spike` takes, on the CPU and on the GPU, is given back.
fn check_release(mut gpu: Gpu, spike: impl FnOnce(&mut DrawList)) {
    let short = text_of(&mut gpu, 1);
    frame(&mut gpu, |list| list.mesh(&short, (0.0, 0.0)));
    let before = bytes_on_gpu(&gpu);
    let taken = allocation_counter::measure(|| _ = frame(&mut gpu, spike)).bytes_current;
    let peak = bytes_on_gpu(&gpu);
    let later = allocation_counter::measure(|| {
        (0..130).for_each(|_| _ = frame(&mut gpu, |list| list.mesh(&short, (0.0, 0.0))));
    });
    let (left, after) = (taken + later.bytes_current, bytes_on_gpu(&gpu));
    println!("CPU: {taken} more, then {left}. GPU: {before:?}, {peak:?}, {after:?}");
    assert!(taken > 4 << 20 && left < 64 << 10);
    assert!(before.is_none() || (peak > before && after <= before));
    gpu.draw(1.0, list_scene).assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
}

#[test]
fn memory_is_given_back_after_one_long_text() {
    let mut gpu = Gpu::new(engine());
    let long = text_of(&mut gpu, 50_000);
    check_release(gpu, |list| list.mesh(&long, (0.0, 0.0)));
}

#[test]
fn memory_is_given_back_after_many_clipped_labels() {
    let mut gpu = Gpu::new(engine());
    let short = text_of(&mut gpu, 1);
    check_release(gpu, |list| {
        for index in 0..20_000 {
            list.set_clip(Rect::new(0.0, 0.0, 1.0 + index as f32, 9.0));
            list.mesh(&short, (0.0, 0.0));
        }
    });
}

#[test]
fn a_long_text_that_keeps_coming_back_keeps_its_buffers() {
    let mut gpu = Gpu::new(engine());
    gpu.show(&rows(), 1.0);
    let (long, short) = (text_of(&mut gpu, 10_000), text_of(&mut gpu, 1));
    // The buffers take their final size in the first rounds.
    for mesh in [&long, &short, &short].repeat(2) {
        frame(&mut gpu, |list| list.mesh(mesh, (0.0, 0.0)));
    }
    let peak = bytes_on_gpu(&gpu);
    for index in 1..=300 {
        let mesh = if index % 100 == 0 { &long } else { &short };
        let counted = allocation_counter::measure(|| {
            frame(&mut gpu, |list| list.mesh(mesh, (0.0, 0.0)));
        });
        assert!(counted.bytes_max < 64 << 10, "frame {index}: {counted:?}");
        assert_eq!(bytes_on_gpu(&gpu), peak);
    }
}

#[test]
fn a_long_text_that_stays_is_never_uploaded_again() {
    let mut gpu = Gpu::new(engine());
    let long = text_of(&mut gpu, 3_000);
    let uploads = (0..260).map(|_| frame(&mut gpu, |list| list.mesh(&long, (0.0, 0.0))));
    assert_eq!(uploads.skip(1).sum::<usize>(), 0);
}
