//! Widgets with little or no room, and labels in a wrapping row, beside egui's own label.

use crate::{copied, drag, harness};
use egui::{Align, Layout, Rect, TextWrapMode, Ui, vec2};
use quadtext_egui::{ChatView, RichLabel};

const LONG: &str = "a sentence that is a good deal too long for one line of this narrow window";

type Place = fn(&mut Ui, &mut dyn FnMut(&mut Ui));

const TIGHT_PLACES: [Place; 5] = [
    |ui, add| _ = ui.allocate_ui(vec2(0.0, 0.0), add),
    |ui, add| _ = ui.allocate_ui(vec2(3.0, 99.0), add),
    |ui, add| _ = ui.allocate_ui_with_layout(vec2(0.0, 99.0), Layout::top_down(Align::Center), add),
    |ui, add| {
        ui.horizontal(|ui| {
            ui.add_space(400.0);
            add(ui);
        });
    },
    |ui, add| {
        _ = ui.allocate_ui(vec2(0.0, 99.0), |ui| ui.horizontal_wrapped(add));
    },
];

#[test]
fn a_label_with_no_room_is_about_as_large_as_eguis_own() {
    for (index, place) in TIGHT_PLACES.into_iter().enumerate() {
        for mode in [TextWrapMode::Wrap, TextWrapMode::Truncate, TextWrapMode::Extend] {
            let [own, rich] = [false, true].map(|is_rich| {
                let harness = harness(Rect::NOTHING, move |ui, rect| {
                    ui.style_mut().wrap_mode = Some(mode);
                    place(ui, &mut |ui| {
                        let text = "Longsword";
                        *rect = if is_rich { ui.add(RichLabel::new(text)) } else { ui.label(text) }
                            .rect;
                    });
                });
                harness.state().size()
            });
            // The two have different fonts.
            let ratio = rich / own;
            let is_alike = ratio.min_elem() > 0.6 && ratio.max_elem() < 1.4;
            assert!(is_alike, "{mode:?} in place {index}: {rich}, and egui has {own}");
        }
    }
}

#[test]
fn a_chat_view_shows_its_messages_again_after_having_no_room() {
    let mut harness = harness((scene::history(), 300.0), |ui, (log, width)| {
        ui.allocate_ui(vec2(*width, 150.0), |ui| ui.add(ChatView::new(log)));
    });
    let before = crate::shot(&mut harness);
    for width in [0.0, 1.0, 12.0, 20.0, 300.0] {
        harness.state_mut().1 = width;
        harness.step();
    }
    crate::shot(&mut harness).assert_within(0, &before);
}

/// The rectangles of a widget of `size`, then `text`, then a short label, in one wrapping row.
fn row(size: egui::Vec2, text: &'static str) -> egui_kittest::Harness<'static, [Rect; 3]> {
    harness([Rect::NOTHING; 3], move |ui, rects| {
        ui.horizontal_wrapped(|ui| {
            let before = ui.allocate_space(size).1;
            *rects = [before, ui.add(RichLabel::new(text)).rect, ui.add(RichLabel::new("x")).rect];
        });
    })
}

#[test]
fn in_a_wrapping_row_a_label_goes_on_from_the_widget_before_it() {
    for height in [10.0, 50.0] {
        let mut harness = row(vec2(100.0, height), LONG);
        let [before, label, after] = *harness.state();
        assert!(label.top() < before.bottom() && label.left() == 0.0, "{label} after {before}");
        assert!(label.contains(after.center()) && after.top() >= before.bottom(), "{after}");

        let start = egui::pos2(before.right() + 9.0, label.top() + 8.0);
        drag(&mut harness, start, egui::pos2(310.0, label.bottom() - 2.0));
        assert_eq!(copied(&mut harness).as_deref(), Some(LONG));
    }
}

#[test]
fn a_first_word_that_does_not_fit_the_row_starts_the_next() {
    for width in [290.0, 318.0] {
        for text in ["Longsword", "Longsword of the north", "L"] {
            let [before, label, _] = *row(vec2(width, 20.0), text).state();
            let is_beside = text == "L" && width == 290.0;
            assert_eq!(label.top() < before.bottom(), is_beside, "{text} at {label}");
            assert!(label.height() < 20.0 && label.right() <= 320.0, "{text} at {label}");
        }
    }
}

#[test]
fn a_right_to_left_label_does_not_cover_what_is_in_its_row() {
    let hebrew = "כל הכבוד כל הכבוד כל הכבוד כל הכבוד כל הכבוד";
    let [before, label, _] = *row(vec2(150.0, 20.0), hebrew).state();
    assert!(!label.intersects(before.shrink(0.5)), "{label} over {before}");
}
