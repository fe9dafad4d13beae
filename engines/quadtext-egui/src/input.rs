//! egui's events as the library's input.

use crate::widget::Interactive;
use egui::{Event, Key, PointerButton, Pos2, Response, Ui};
use quadtext::{ClickCounter, Input, Pointer, Target};
use std::time::Duration;

/// How a widget stands with the pointer.
#[derive(Default)]
pub(crate) struct Engagement {
    has_pointer: bool,
    /// The latest press anywhere, if it was on this widget. It may have a selection for that long.
    last_press: Option<ClickCounter>,
}

impl Engagement {
    /// Whether this pass's input can matter to the widget, as to most it cannot.
    pub fn is_concerned(&self, response: &Response) -> bool {
        self.has_pointer
            || self.last_press.is_some()
            || is_under_pointer(response)
            || response.clicked()
    }

    /// Hands this pass's input to `widget`, and returns what it clicked.
    pub fn translate(
        &mut self,
        ui: &Ui,
        response: &Response,
        widget: &mut impl Interactive,
    ) -> Option<Target> {
        let (events, position, is_touch) = ui.input(|input| {
            let is_touch = input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
            (input.events.clone(), input.pointer.hover_pos(), is_touch || input.any_touches())
        });
        let to_layer = ui.ctx().layer_transform_from_global(ui.layer_id()).unwrap_or_default();
        let pointer = |position: Pos2| {
            let position = <[f32; 2]>::from(to_layer * position);
            if is_touch { Pointer::touch(position) } else { Pointer::mouse(position) }
        };
        let mut clicked = None;
        for event in events {
            let input = match event {
                Event::PointerButton {
                    button: PointerButton::Primary,
                    pos,
                    pressed,
                    modifiers,
                } => {
                    if !pressed {
                        Input::Release(pointer(pos))
                    } else if response.is_pointer_button_down_on() || response.clicked() {
                        Input::Press(
                            pointer(pos)
                                .clicks(self.count_press(ui, pos))
                                .extending(modifiers.shift),
                        )
                    } else {
                        self.last_press = None;
                        Input::Dismiss
                    }
                }
                Event::Key { key: Key::Escape, pressed: true, .. } => Input::Dismiss,
                Event::Copy => {
                    widget.selected_text().into_iter().for_each(|text| ui.ctx().copy_text(text));
                    continue;
                }
                _ => continue,
            };
            clicked = widget.handle(input).or(clicked);
        }
        let position = position.filter(|_| is_under_pointer(response));
        self.has_pointer = position.is_some();
        widget.handle(position.map_or(Input::Leave, |position| Input::Move(pointer(position))));
        clicked
    }

    /// egui counts clicks when they end, and a selection starts when they begin.
    fn count_press(&mut self, ui: &Ui, position: Pos2) -> u32 {
        let seconds = |seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default();
        let options = ui.ctx().options(|options| options.input_options);
        let counter = self.last_press.get_or_insert_default();
        counter.interval = seconds(options.max_double_click_delay);
        counter.distance = options.max_click_dist;
        counter.press(<[f32; 2]>::from(position), seconds(ui.input(|input| input.time)))
    }
}

/// A widget keeps the pointer that went down on it, wherever that goes.
fn is_under_pointer(response: &Response) -> bool {
    response.enabled() && (response.hovered() || response.is_pointer_button_down_on())
}
