//! The rich label. It is made anew in each pass, and finds its layout and meshes again by its id.

use crate::access::{self, Links};
use crate::flow::{self, Flow};
use crate::input::Engagement;
use crate::shared::Shared;
use crate::textures::Textures;
use crate::widget::{self, TextResponse};
use crate::{meshes, theme, theme_style};
use egui::{Response, Sense, Shape, TextWrapMode, Ui, Widget};
use quadtext::glam::Vec2;
use quadtext::{Align, Document, Engine, Label, Overflow, Style, markup};
use std::sync::Arc;

/// Text with styles, images and links, which sizes and wraps as [`egui::Label`] does.
#[must_use = "show it with `ui.add` or `show`"]
pub struct RichLabel<'a> {
    content: Content<'a>,
    style: Option<Style>,
    wrap_mode: Option<TextWrapMode>,
    selectable: Option<bool>,
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Literal(&'a str),
    Markup(&'a str),
    Document(&'a Document),
}

#[derive(Default)]
pub(crate) struct KeptLabel {
    label: Label,
    /// What its document was parsed from, if it was, and with which colour for links.
    markup: Option<(String, egui::Color32)>,
    meshes: Vec<Arc<egui::Mesh>>,
    engagement: Engagement,
    flow: Flow,
}

impl<'a> RichLabel<'a> {
    /// Shows `text` literally, so it is safe for what a player typed.
    pub fn new(text: &'a str) -> Self {
        Self { content: Content::Literal(text), style: None, wrap_mode: None, selectable: None }
    }

    /// Shows [markup](quadtext::markup::parse), which is parsed only when it changes. If it is past
    /// the limit on length, the label shows the error.
    pub fn markup(source: &'a str) -> Self {
        Self { content: Content::Markup(source), ..Self::new("") }
    }

    /// Shows a document that you built or parsed.
    pub fn document(document: &'a Document) -> Self {
        Self { content: Content::Document(document), ..Self::new("") }
    }

    /// Uses `style` in place of [the theme's](theme_style).
    pub fn style(self, style: Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Overrides [`Ui::wrap_mode`].
    pub fn wrap_mode(self, wrap_mode: TextWrapMode) -> Self {
        Self { wrap_mode: Some(wrap_mode), ..self }
    }

    /// Overrides [whether labels are selectable](egui::style::Interaction::selectable_labels).
    pub fn selectable(self, selectable: bool) -> Self {
        Self { selectable: Some(selectable), ..self }
    }

    /// Adds the label to `ui`, and tells what happened to its links.
    pub fn show(self, ui: &mut Ui) -> TextResponse {
        let shared = Shared::of(ui.ctx());
        let Shared { engine, textures, labels, .. } = &mut *shared.lock();
        let kept = labels.get(ui.ctx().viewport_id(), ui.next_auto_id());
        kept.set_content(ui, self.content);

        let selectable = self.selectable.unwrap_or(ui.style().interaction.selectable_labels);
        let sense = sense(ui, selectable, kept.label.document());
        let (origin, response) = self.place(ui, kept, engine, sense);
        kept.label.set_position(origin);

        let mut clicked = None;
        if kept.engagement.is_concerned(&response) {
            kept.label.set_selectable(selectable);
            kept.label.set_feedback(theme::feedback(ui));
            clicked = kept.engagement.translate(ui, &response, &mut kept.label);
        }
        access::describe_text(&response, kept.label.document());
        let mut links = Links::default();
        links.add(ui, &response, None, kept.label.layout(engine), origin);
        clicked = links.follow(&mut kept.label).or(clicked);
        if ui.is_rect_visible(response.rect) {
            kept.paint(ui, engine, textures);
        } else {
            // They may be those of a long text that is gone.
            kept.meshes.clear();
        }
        TextResponse::new(response, clicked, kept.label.attention())
    }

    /// Lays the label out and takes room for it. Returns the top left of its box, and the response.
    fn place(
        self,
        ui: &mut Ui,
        kept: &mut KeptLabel,
        engine: &mut Engine,
        sense: Sense,
    ) -> (Vec2, Response) {
        let KeptLabel { label, flow, .. } = kept;
        let style = self.style.unwrap_or_else(|| theme_style(ui));
        let align = match ui.layout().horizontal_placement() {
            egui::Align::Center if ui.layout().is_vertical() => Some(Align::Center),
            egui::Align::Max => Some(Align::Right),
            _ => None,
        };
        let style = align.into_iter().fold(style, Style::align);
        let wrap_mode = self.wrap_mode.unwrap_or_else(|| ui.wrap_mode());
        let room = Some(ui.available_width().max(1.0)).filter(|room| room.is_finite());
        label.set_width(room.filter(|_| wrap_mode != TextWrapMode::Extend));
        let is_cut = wrap_mode == TextWrapMode::Truncate;
        label.set_max_lines(is_cut.then_some(1));
        label.set_overflow(if is_cut { Overflow::Ellipsis } else { Overflow::Visible });

        if let Some(indent) = flow.start(ui, wrap_mode, label.document(), &style, engine) {
            label.set_style(style.first_line_indent(quadtext::Length::Pixels(indent)));
            return flow::allocate(ui, label.layout(engine), sense);
        }
        label.set_style(style);
        if is_cut && let Some(room) = room {
            widen_for_ellipsis(label, room, engine);
        }

        let layout = label.layout(engine);
        let lines = layout.lines().iter().map(|line| line.rect);
        let bounds = lines.reduce(|all, line| all.union(line)).unwrap_or_default();
        // Where egui aligns the widget, it must be tight. Elsewhere the text aligns itself.
        let indent = if align.is_some() { bounds.min.x } else { 0.0 };
        let size = egui::vec2(bounds.max.x - indent, layout.size().y);
        let (rect, response) = ui.allocate_exact_size(size, sense);
        (Vec2::new(rect.min.x - indent, rect.min.y), response)
    }
}

impl Widget for RichLabel<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        self.show(ui).response
    }
}

/// A label with no room for its ellipsis has no lines, where egui's own still shows one.
fn widen_for_ellipsis(label: &mut Label, room: f32, engine: &mut Engine) {
    for extra in [4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0] {
        if !label.layout(engine).lines().is_empty() {
            return;
        }
        label.set_width(room + extra);
    }
}

/// On a touch screen, a drag belongs to the scroll area around the label.
fn sense(ui: &Ui, selectable: bool, document: &Document) -> Sense {
    widget::unfocusable(if selectable && !ui.input(|input| input.has_touch_screen()) {
        Sense::click_and_drag()
    } else if selectable || !document.links().is_empty() {
        Sense::click()
    } else {
        Sense::hover()
    })
}

impl KeptLabel {
    fn set_content(&mut self, ui: &Ui, content: Content<'_>) {
        let (parsed, link_color) = (self.markup.take(), ui.visuals().hyperlink_color);
        match content {
            Content::Literal(text) => self.label.set_text(text),
            Content::Document(document) => self.label.set_document(document),
            Content::Markup(source) => {
                let is_current = |(old, color): &(String, _)| old == source && *color == link_color;
                self.markup = parsed.filter(is_current).or_else(|| {
                    let links = Style::new().color(theme::to_color(link_color)).underline(None);
                    let document = markup::Parser::new().link_style(links).parse(source);
                    self.label
                        .set_document(&document.unwrap_or_else(|error| error.to_string().into()));
                    Some((source.to_owned(), link_color))
                });
            }
        }
    }

    fn paint(&mut self, ui: &Ui, engine: &mut Engine, textures: &mut Textures) {
        let now = widget::start_drawing(ui, engine);
        let clip = ui.clip_rect();
        let [min, max] = [clip.min, clip.max].map(|corner| Vec2::new(corner.x, corner.y));
        self.label.set_viewport(quadtext::Rect { min, max });
        let drawn = self.label.draw(engine, now);
        if drawn.changes.any() || self.meshes.is_empty() {
            self.meshes.clear();
            let meshes =
                meshes::convert(ui.ctx(), textures, [drawn.text, drawn.sprites], drawn.origin);
            self.meshes.extend(meshes.map(Arc::new));
        }
        ui.painter().extend(self.meshes.iter().cloned().map(Shape::Mesh));
        widget::request_repaint(ui, now, drawn.next_change);
    }
}
