//! Links for the keyboard and for screen readers. Each is a widget that takes egui's focus and no
//! pointer, and the library's focus follows egui's.

use crate::widget::Interactive;
use egui::accesskit::Action;
use egui::{Id, Key, Rect, Response, Role, Sense, Ui, WidgetInfo};
use quadtext::glam::Vec2;
use quadtext::{Document, Input, Layout, Link, LinkId, MessageId, Target};

/// The links of one widget, as they are listed in this pass.
#[derive(Default)]
pub(crate) struct Links {
    count: usize,
    focused: Option<(Option<MessageId>, LinkId)>,
    is_activated: bool,
}

impl Links {
    /// Lists the links of a layout at `origin` that show in `widget`.
    pub fn add(
        &mut self,
        ui: &Ui,
        widget: &Response,
        message: Option<MessageId>,
        layout: &Layout,
        origin: Vec2,
    ) {
        for link in layout.document().links() {
            // A wrapped link stands at its first piece, since the middle of them all may miss it.
            let pieces = layout.link_rects().filter(|(other, _)| other.id() == link.id());
            let mut rects =
                pieces.map(|(_, rect)| to_rect(rect.translated(origin)).intersect(widget.rect));
            let Some(rect) = rects.find(Rect::is_positive) else { continue };
            let response =
                ui.interact(rect, widget.id.with((message, link.id())), Sense::FOCUSABLE);
            describe(&response, layout.document(), link);
            let is_activated = response.enabled() && is_activated(ui, &response);
            if is_activated || (response.has_focus() && !self.is_activated) {
                (self.focused, self.is_activated) = (Some((message, link.id())), is_activated);
            }
            self.count += 1;
        }
    }

    /// Moves the widget's focus to where egui's is, and returns what that clicked.
    pub fn follow(self, widget: &mut impl Interactive) -> Option<Target> {
        if focus_of(widget) != self.focused {
            widget.handle(Input::Dismiss);
            for _ in 0..self.count {
                if focus_of(widget) != self.focused {
                    widget.handle(Input::FocusNext);
                }
            }
        }
        let is_clicked = self.is_activated && focus_of(widget) == self.focused;
        is_clicked.then(|| widget.handle(Input::Activate))?
    }
}

fn focus_of(widget: &impl Interactive) -> Option<(Option<MessageId>, LinkId)> {
    let target = widget.attention().focused.as_ref()?;
    Some((target.message, target.link.as_ref()?.id()))
}

fn is_activated(ui: &Ui, link: &Response) -> bool {
    let has_focus = link.has_focus();
    ui.input(|input| {
        (has_focus && (input.key_pressed(Key::Enter) || input.key_pressed(Key::Space)))
            || input.has_accesskit_action_request(link.id, Action::Click)
    })
}

fn describe(response: &Response, document: &Document, link: &Link) {
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Link, response.enabled(), document.copy_text(link.range()))
    });
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_url(link.target());
        node.add_action(Action::Click);
    });
}

/// Tells a screen reader what a label or a message says.
pub(crate) fn describe_text(response: &Response, document: &Document) {
    let text = || document.plain_text().text;
    response.widget_info(|| WidgetInfo::labeled(Role::Label, response.enabled(), text()));
}

/// Gives a message that is in view a node of its own.
pub(crate) fn add_message(ui: &Ui, id: Id, layout: &Layout, origin: Vec2) {
    let rect = to_rect(quadtext::Rect::from_min_size(origin, layout.size()));
    describe_text(&ui.interact(rect, id, Sense::hover()), layout.document());
}

fn to_rect(rect: quadtext::Rect) -> Rect {
    Rect { min: rect.min.to_array().into(), max: rect.max.to_array().into() }
}
