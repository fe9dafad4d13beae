//! What a context keeps shrinks after unusually much text, and stays as it is in steady use.

use allocation_counter::measure;
use egui::{Context, RawInput, Shape, TextWrapMode, Ui};
use quadtext_egui::RichLabel;
use std::sync::Arc;

fn pass(context: &Context, show: impl FnMut(&mut Ui)) -> Vec<Shape> {
    let mut output = context.run_ui(RawInput::default(), show);
    output.textures_delta.clear();
    output.shapes.into_iter().map(|clipped| clipped.shape).collect()
}

fn show_labels(context: &Context, count: usize, passes: usize) {
    for _ in 0..passes {
        pass(context, |ui| (0..count).for_each(|_| _ = ui.add(RichLabel::new("x"))));
    }
}

/// A context that has had room for `count` widgets, so that egui's own tables grow no more.
fn warm_context(count: usize) -> Context {
    let context = Context::default();
    for _ in 0..3 {
        pass(&context, |ui| (0..count).for_each(|_| _ = ui.label("x")));
    }
    show_labels(&context, 1, 3);
    context
}

#[test]
fn memory_is_given_back_after_many_labels() {
    let context = warm_context(2_000);
    let kept = measure(|| {
        show_labels(&context, 2_000, 1);
        show_labels(&context, 1, 10);
    });
    let later = measure(|| show_labels(&context, 1, 120));
    let left = kept.bytes_current + later.bytes_current;
    println!("{} bytes more, then {left}", kept.bytes_current);
    assert!(kept.bytes_current > 1 << 20 && left < 64 << 10);
}

#[test]
fn labels_that_keep_coming_back_keep_their_table() {
    let context = warm_context(500);
    for _ in 0..3 {
        show_labels(&context, 500, 1);
        show_labels(&context, 1, 5);
        assert!(measure(|| show_labels(&context, 1, 80)).bytes_current > -(64 << 10));
    }
}

#[test]
fn a_label_out_of_view_keeps_no_meshes_and_shows_again() {
    let context = Context::default();
    let show = |top: f32| {
        let shapes = pass(&context, |ui| {
            ui.add_space(top);
            ui.add(RichLabel::new("text").wrap_mode(TextWrapMode::Extend));
        });
        shapes.into_iter().find_map(|shape| match shape {
            Shape::Mesh(mesh) => Some(Arc::downgrade(&mesh)),
            _ => None,
        })
    };
    let mesh = show(0.0).unwrap();
    assert!(mesh.upgrade().is_some());
    show(1e6);
    assert!(mesh.upgrade().is_none());
    assert_eq!(show(0.0).unwrap().upgrade().unwrap().vertices.len(), 16);
}
