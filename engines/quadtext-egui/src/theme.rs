//! egui's style as quadtext's.

use egui::{Color32, Ui};
use quadtext::{Color, Feedback, Style};

/// The size and colour that `ui` gives its own labels. Widgets use it unless they are given a
/// style, which can start from this one.
pub fn theme_style(ui: &Ui) -> Style {
    let font = egui::FontSelection::Default.resolve(ui.style());
    Style::new().size(font.size).color(to_color(ui.visuals().text_color()))
}

pub(crate) fn feedback(ui: &Ui) -> Feedback {
    let mut feedback = Feedback::default();
    feedback.selection = to_color(ui.visuals().selection.bg_fill);
    feedback
}

pub(crate) fn to_color(color: Color32) -> Color {
    let [r, g, b, a] = color.to_srgba_unmultiplied();
    Color { r, g, b, a }
}
