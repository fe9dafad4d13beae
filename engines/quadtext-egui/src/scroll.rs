//! Scrolling for the chat view. A `ScrollArea` needs its content's height, which a log never knows.

use crate::widget::unfocusable;
use egui::{Rect, Response, Sense, Ui};
use quadtext::{ChatLog, Scrollbar};

/// The room for the messages, and the scrollbar's track.
pub(crate) fn split(ui: &Ui, rect: Rect) -> (Rect, Rect) {
    let style = &ui.spacing().scroll;
    let (view, track) =
        rect.split_left_right_at_x(rect.right() - style.bar_width.min(rect.width()));
    (view.with_max_x(view.right() - style.bar_inner_margin), track)
}

/// Follows the wheel, a finger and the thumb. Returns the track's response.
pub(crate) fn interact(ui: &Ui, view: &Response, track: Rect, log: &mut ChatLog) -> Response {
    let bar = log.scrollbar();
    if view.enabled() && view.contains_pointer() {
        ui.input_mut(|input| {
            // At either end, the wheel is left to a scroll area around the view.
            let delta = &mut input.smooth_scroll_delta.y;
            if bar.extent < 1.0
                && if *delta > 0.0 { bar.position > 0.0 } else { bar.position < 1.0 }
            {
                log.scroll_by(-std::mem::take(delta));
            }
        });
    }
    if ui.input(|input| input.any_touches()) && view.dragged() && log.selected_text().is_none() {
        log.scroll_by(-view.drag_delta().y);
    }

    let response = ui.interact(track, view.id.with("track"), unfocusable(Sense::drag()));
    let thumb = thumb(ui, track, bar);
    let travel = track.height() - thumb.height();
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| travel > 0.0) {
        // The thumb is held where it was taken, or else by its middle.
        if response.drag_started() {
            let held =
                if thumb.y_range().contains(pointer.y) { pointer.y } else { thumb.center().y };
            ui.data_mut(|data| data.insert_temp(response.id, held - thumb.top()));
        }
        let grip: f32 = ui.data(|data| data.get_temp(response.id)).unwrap_or_default();
        log.scroll_to_fraction((pointer.y - grip - track.top()) / travel);
    }
    response
}

pub(crate) fn paint(ui: &Ui, track: &Response, bar: Scrollbar) {
    if bar.extent < 1.0 {
        let visuals = ui.style().interact(track);
        ui.painter().rect_filled(track.rect, visuals.corner_radius, ui.visuals().extreme_bg_color);
        ui.painter().rect_filled(
            thumb(ui, track.rect, bar),
            visuals.corner_radius,
            visuals.bg_fill,
        );
    }
}

fn thumb(ui: &Ui, track: Rect, bar: Scrollbar) -> Rect {
    let shortest = ui.spacing().scroll.handle_min_length;
    let length = (track.height() * bar.extent).max(shortest).min(track.height());
    let top = track.top() + (track.height() - length) * bar.position;
    Rect::from_x_y_ranges(track.x_range(), top..=top + length)
}
