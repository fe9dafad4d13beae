//! The widgets in egui's test harness, which draws with wgpu.

mod chat;
mod label;
mod memory;
mod passes;
mod pictures;
mod room;

use egui::{Event, PointerButton, Pos2, Ui};
use egui_kittest::Harness;

scene::adapter_tests!(pictures::Window);

/// A window of the scene's size with the scene's engine, and no margin.
fn harness<S: 'static>(
    state: S,
    mut show: impl FnMut(&mut Ui, &mut S) + 'static,
) -> Harness<'static, S> {
    let mut harness = Harness::builder()
        .with_size(scene::SIZE.to_array())
        .with_step_dt(0.01)
        .with_render_cursor(false)
        .with_context_setup(|context| quadtext_egui::set_engine(context, scene::engine()))
        .build_ui_state(
            move |ui, state| {
                let whole = egui::UiBuilder::new().max_rect(ui.ctx().content_rect());
                show(&mut ui.new_child(whole), state);
            },
            state,
        );
    harness.step();
    harness
}

/// Presses at the first point and lets go at the last, with a pass for each event.
fn drag<S>(harness: &mut Harness<'_, S>, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    for event in
        [Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]
    {
        harness.event(event);
    }
    harness.step();
}

fn copied<S>(harness: &mut Harness<'_, S>) -> Option<String> {
    harness.event(Event::Copy);
    harness.step();
    harness.output().platform_output.commands.iter().find_map(|command| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    })
}

fn shot<S>(harness: &mut Harness<'_, S>) -> scene::Shot {
    let image = harness.render().expect("these tests need a device");
    scene::Shot::new(image.dimensions().into(), image.into_raw())
}
