//! What a pass hands to the back end, however the host runs it.

use egui::{Context, FullOutput, Mesh, RawInput, Shape, Ui, ViewportId};
use quadtext_egui::RichLabel;
use std::sync::{Arc, Weak};

fn show(ui: &mut Ui) {
    ui.add(RichLabel::new("text"));
}

fn begin(context: &Context, viewport_id: ViewportId) {
    let mut input = RawInput { viewport_id, ..Default::default() };
    input.viewports.entry(viewport_id).or_default();
    context.begin_pass(input);
}

fn pass(context: &Context, show: impl FnOnce(&mut Ui)) -> FullOutput {
    begin(context, ViewportId::ROOT);
    context.root_ui(show);
    context.end_pass()
}

/// The label's mesh, which lives for as long as the label is kept.
fn mesh(mut output: FullOutput) -> Weak<Mesh> {
    output.textures_delta.clear();
    let mut meshes = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Mesh(mesh) => Some(Arc::downgrade(mesh)),
        _ => None,
    });
    meshes.next_back().unwrap_or_default()
}

/// Whether the output has pixels for the texture of the label's mesh.
fn has_glyphs(mut output: FullOutput) -> bool {
    let mut deltas = std::mem::take(&mut output.textures_delta);
    let texture = mesh(output).upgrade().unwrap().texture_id;
    let has_glyphs = deltas.set[&texture].iter().any(|delta| !delta.is_whole());
    deltas.clear();
    has_glyphs
}

#[test]
fn the_first_pass_of_a_fresh_context_has_its_glyphs() {
    let context = Context::default();
    assert!(has_glyphs(context.run_ui(RawInput::default(), show)));
}

#[test]
fn a_host_that_begins_and_ends_passes_gets_glyphs() {
    let context = Context::default();
    assert!(has_glyphs(pass(&context, show)));
}

#[test]
fn a_label_is_kept_until_a_pass_of_its_own_viewport_leaves_it_out() {
    let context = Context::default();
    let kept = mesh(pass(&context, show));
    let after_children = mesh(pass(&context, |ui| {
        for child in ["first", "second"] {
            begin(ui.ctx(), ViewportId::from_hash_of(child));
            ui.ctx().end_pass().textures_delta.clear();
        }
        show(ui);
    }));
    assert!(after_children.ptr_eq(&kept) && kept.upgrade().is_some());

    pass(&context, |_| {}).textures_delta.clear();
    assert!(kept.upgrade().is_none());
}
