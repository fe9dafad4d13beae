//! What the label and the chat view have in common.

use egui::{CursorIcon, Response, Sense, Ui};
use quadtext::{Attention, ChatLog, Cursor, Input, Label, Target};
use std::time::Duration;

/// What happened to a [`RichLabel`](crate::RichLabel) or a [`ChatView`](crate::ChatView).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextResponse {
    /// egui's response for the whole widget.
    pub response: Response,
    /// The link or image that a pointer, the keyboard or a screen reader clicked.
    pub clicked: Option<Target>,
    /// The link or image under the pointer.
    pub hovered: Option<Target>,
}

impl TextResponse {
    /// What the link that was clicked points to. Nothing opens it for you.
    pub fn clicked_link(&self) -> Option<&str> {
        self.clicked.as_ref()?.link_target()
    }

    /// What the link under the pointer points to.
    pub fn hovered_link(&self) -> Option<&str> {
        self.hovered.as_ref()?.link_target()
    }

    /// Also shows the cursor that the widget asks for.
    pub(crate) fn new(response: Response, clicked: Option<Target>, attention: &Attention) -> Self {
        match attention.cursor {
            Cursor::Default => {}
            Cursor::Hand => response.ctx.set_cursor_icon(CursorIcon::PointingHand),
            Cursor::Text => response.ctx.set_cursor_icon(CursorIcon::Text),
        }
        Self { response, clicked, hovered: attention.hovered.clone() }
    }
}

/// One of the library's widgets.
pub(crate) trait Interactive {
    fn handle(&mut self, input: Input) -> Option<Target>;
    fn attention(&self) -> &Attention;
    fn selected_text(&self) -> Option<String>;
}

macro_rules! forward {
    ($($widget:ty),*) => {$(
        impl Interactive for $widget {
            fn handle(&mut self, input: Input) -> Option<Target> {
                self.handle(input)
            }

            fn attention(&self) -> &Attention {
                self.attention()
            }

            fn selected_text(&self) -> Option<String> {
                self.selected_text()
            }
        }
    )*};
}

forward!(Label, ChatLog);

/// The Tab key stops at a widget's links, and not at the widget.
pub(crate) fn unfocusable(sense: Sense) -> Sense {
    sense - Sense::FOCUSABLE
}

/// egui's clock. It also brings the engine to the display's scale.
pub(crate) fn start_drawing(ui: &Ui, engine: &mut quadtext::Engine) -> Duration {
    let (scale, time) = ui.input(|input| (input.pixels_per_point, input.time));
    engine.set_scale(scale);
    Duration::try_from_secs_f64(time).unwrap_or_default()
}

pub(crate) fn request_repaint(ui: &Ui, now: Duration, next_change: Option<Duration>) {
    if let Some(due) = next_change {
        ui.ctx().request_repaint_after(due.saturating_sub(now));
    }
}
