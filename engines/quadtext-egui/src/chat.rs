//! The chat view: a log that the app owns, given room, input and a scrollbar.

use crate::access::{self, Links};
use crate::shared::Shared;
use crate::widget::{self, TextResponse};
use crate::{meshes, scroll, theme, theme_style};
use egui::{Response, Role, Sense, Shape, Ui, Widget};
use quadtext::{ChatLog, Style, Target};

/// Shows a [`ChatLog`] in all the room that is left. It sets the log's position, size, style and
/// feedback; the messages, filter, bubbles and fading are yours.
#[must_use = "show it with `ui.add` or `show`"]
pub struct ChatView<'a> {
    log: &'a mut ChatLog,
    style: Option<Style>,
    max_height: f32,
}

impl<'a> ChatView<'a> {
    /// A view of `log`.
    pub fn new(log: &'a mut ChatLog) -> Self {
        Self { log, style: None, max_height: f32::INFINITY }
    }

    /// Uses `style` in place of [the theme's](theme_style).
    pub fn style(self, style: Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Takes no more than this height, in points.
    pub fn max_height(self, max_height: f32) -> Self {
        Self { max_height, ..self }
    }

    /// Adds the view to `ui`, and tells what happened to its links.
    pub fn show(self, ui: &mut Ui) -> TextResponse {
        let Self { log, style, max_height } = self;
        // In a scroll area the room may have no end.
        let room = ui.available_size_before_wrap().min(ui.ctx().content_rect().size());
        let size = egui::vec2(room.x, room.y.min(max_height)).max(egui::Vec2::ZERO);
        let (rect, response) =
            ui.allocate_exact_size(size, widget::unfocusable(Sense::click_and_drag()));
        let (view, track) = scroll::split(ui, rect);
        log.set_position(<[f32; 2]>::from(view.min));
        log.set_size(<[f32; 2]>::from(view.size()));
        log.set_style(style.unwrap_or_else(|| theme_style(ui)));
        log.set_feedback(theme::feedback(ui));

        let shared = Shared::of(ui.ctx());
        let Shared { engine, textures, chats, .. } = &mut *shared.lock();
        let engagement = chats.get(ui.ctx().viewport_id(), response.id);
        let mut clicked = engagement.translate(ui, &response, log);
        let bar = scroll::interact(ui, &response, track, log);
        log.layout(engine);
        clicked = describe(ui, &response, log).or(clicked);

        if ui.is_rect_visible(rect) {
            let now = widget::start_drawing(ui, engine);
            let drawn = log.draw(engine, now);
            // The meshes are not kept, as the next pass may show another log here.
            let meshes =
                meshes::convert(ui.ctx(), textures, [drawn.text, drawn.sprites], drawn.origin);
            let shapes: Vec<_> = meshes.map(Shape::mesh).collect();
            ui.painter().extend(shapes);
            widget::request_repaint(ui, now, drawn.next_change);
            scroll::paint(ui, &bar, log.scrollbar());
        }
        TextResponse::new(response, clicked, log.attention())
    }
}

impl Widget for ChatView<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui).response
    }
}

/// Lists what is in view for the keyboard and screen readers, and returns what they clicked.
fn describe(ui: &Ui, view: &Response, log: &mut ChatLog) -> Option<Target> {
    let is_read =
        ui.ctx().accesskit_node_builder(view.id, |node| node.set_role(Role::Log)).is_some();
    let mut links = Links::default();
    for message in log.in_view() {
        if is_read {
            access::add_message(ui, view.id.with(message.id), message.layout, message.origin);
        }
        links.add(ui, view, Some(message.id), message.layout, message.origin);
    }
    links.follow(log)
}
