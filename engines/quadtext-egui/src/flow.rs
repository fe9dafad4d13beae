//! Labels in a wrapping row, such as `horizontal_wrapped`. The first line goes on from the widget
//! before the label, and the next widget from its last line.

use egui::{Direction, Rect, Response, Sense, TextWrapMode, Ui};
use quadtext::glam::Vec2;
use quadtext::{Document, Engine, Label, Layout, Length, Line, Style};

/// Finds where a label starts in its row.
#[derive(Default)]
pub(crate) struct Flow {
    /// The label as it would be in the rest of the row. Trying that on the label itself would lay
    /// it out twice in every pass that decides against it.
    trial: Option<Box<Label>>,
}

impl Flow {
    /// Returns how far in the first line starts, or `None` if the label is placed as one block.
    /// It ends the row if the first word does not fit in it.
    pub fn start(
        &mut self,
        ui: &mut Ui,
        wrap_mode: TextWrapMode,
        document: &Document,
        style: &Style,
        engine: &mut Engine,
    ) -> Option<f32> {
        let (width, row) = (ui.available_width(), ui.layout());
        let is_wrapping_row = row.main_wrap() && row.main_dir() == Direction::LeftToRight;
        // An indent would hold for the first line of every paragraph.
        let is_one_paragraph = || !document.text().contains(['\n', '\r', '\u{85}', '\u{2029}']);
        if !(is_wrapping_row && wrap_mode == TextWrapMode::Wrap && is_one_paragraph()) {
            self.trial = None;
            return None;
        }
        let indent = width - ui.available_size_before_wrap().x;
        let trial = self.trial.get_or_insert_default();
        trial.set_document(document);
        trial.set_style(style.clone().first_line_indent(Length::Pixels(indent)));
        trial.set_width(width);
        let layout = trial.layout(engine);
        let [first, _, ..] = layout.lines() else { return None };
        // A right-to-left line is indented from the other side, and would cover what is in the row.
        if first.rect.min.x < indent - 0.5 {
            return None;
        }
        if indent > 0.0 && layout.shaped().min_content_width() > width {
            ui.end_row();
            return Some(0.0);
        }
        Some(indent)
    }
}

/// Takes room for each line of `layout`. Returns the top left of its box, and one response for all.
pub(crate) fn allocate(ui: &mut Ui, layout: &Layout, sense: Sense) -> (Vec2, Response) {
    let row = ui.cursor();
    let first_height = layout.lines().first().map_or(0.0, |line| line.rect.size().y);
    // The first line stands at the foot of the row, so the second clears a taller widget in it.
    let origin = Vec2::new(ui.max_rect().left(), row.top().max(row.bottom() - first_height));
    let to_rect = |line: &Line| {
        let quadtext::Rect { min, max } = line.rect.translated(origin);
        Rect::from_min_max(min.to_array().into(), max.to_array().into())
    };
    let lines = layout.lines().iter().map(|line| ui.allocate_rect(to_rect(line), sense));
    let response = lines.reduce(|all, line| all | line);
    (origin, response.unwrap_or_else(|| ui.allocate_response(egui::Vec2::ZERO, sense)))
}
