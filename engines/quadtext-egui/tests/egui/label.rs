//! The label beside egui's own: size, theme, pointer, keyboard, screen readers and repaints.

use crate::pictures::show_row;
use crate::{copied, drag, harness, shot};
use egui::{CursorIcon, Key, Pos2, Rect, Role, TextWrapMode, Theme, Ui, ViewportId, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use quadtext_egui::RichLabel;
use std::time::Duration;

const LONG: &str = "a sentence that is a good deal too long for one line of this narrow window";

/// The scene's first row, and the links that were clicked in it.
fn linked() -> Harness<'static, Vec<String>> {
    let row = scene::rows().remove(0);
    harness(Vec::new(), move |ui, clicks| {
        clicks.extend(show_row(ui, &row).clicked_link().map(String::from))
    })
}

fn rect_of(add: impl Fn(&mut Ui) -> egui::Response + 'static) -> Rect {
    *harness(Rect::NOTHING, move |ui, rect| *rect = add(ui).rect).state()
}

#[test]
fn it_wraps_and_aligns_as_its_ui_says() {
    let short = rect_of(|ui| ui.add(RichLabel::new("short")));
    assert!(short.min == Pos2::ZERO && short.width() < 50.0);
    let wrapped = rect_of(|ui| ui.add(RichLabel::new(LONG)));
    assert!(wrapped.width() <= 320.0 && wrapped.height() > 1.9 * short.height());
    let extended = rect_of(|ui| ui.horizontal(|ui| ui.add(RichLabel::new(LONG))).inner);
    assert!(extended.width() > 320.0 && extended.height() < 1.5 * short.height());
    let cut = rect_of(|ui| ui.add(RichLabel::new(LONG).wrap_mode(TextWrapMode::Truncate)));
    assert!(cut.width() <= 320.0 && cut.height() == short.height());
    let centred = rect_of(|ui| ui.vertical_centered(|ui| ui.add(RichLabel::new("short"))).inner);
    assert!(
        (centred.center().x - 160.0).abs() < 0.1 && (centred.width() - short.width()).abs() < 0.1
    );
}

#[test]
fn it_takes_the_colours_of_the_theme() {
    let mut harness =
        harness((), |ui, ()| drop(ui.add(RichLabel::markup("<size=60>I <a href=x>I</a>"))));
    for theme in [Theme::Dark, Theme::Light] {
        harness.ctx.set_theme(theme);
        harness.step();
        let (shot, visuals) = (shot(&mut harness), theme.default_visuals());
        for color in [visuals.text_color(), visuals.hyperlink_color] {
            let color = quadtext::Color::rgb(color.r(), color.g(), color.b());
            assert!((0..100).any(|x| shot.pixel(x, 40) == color), "no {color} in {theme:?}");
        }
    }
}

#[test]
fn the_second_line_of_a_link_shows_a_hand_and_clicks() {
    let (mut harness, link) = (linked(), scene::wrapped_link().to_array().into());
    drag(&mut harness, pos2(20.0, 20.0), pos2(20.0, 20.0));
    assert_eq!(harness.output().platform_output.cursor_icon, CursorIcon::Text);
    assert!(harness.state().is_empty());
    drag(&mut harness, link, link);
    assert_eq!(harness.output().platform_output.cursor_icon, CursorIcon::PointingHand);
    assert_eq!(harness.state(), &["item:42"]);
}

#[test]
fn a_link_that_is_disabled_or_covered_does_not_click() {
    let (row, link) = (scene::rows().remove(0), scene::wrapped_link().to_array().into());
    for is_covered in [false, true] {
        let row = row.clone();
        let mut harness = harness((), move |ui, ()| {
            if is_covered {
                egui::Area::new(ui.make_persistent_id("cover"))
                    .fixed_pos(Pos2::ZERO)
                    .show(ui.ctx(), |ui| ui.allocate_space(egui::vec2(300.0, 99.0)));
            } else {
                ui.disable();
            }
            let shown = show_row(ui, &row);
            assert_eq!((shown.clicked, shown.hovered), (None, None));
        });
        drag(&mut harness, link, link);
    }
}

#[test]
fn a_selection_copies_until_a_press_elsewhere() {
    let mut harness = linked();
    drag(&mut harness, pos2(11.0, 20.0), pos2(310.0, 150.0));
    let all = "Tank: who wants the [Iron Sword of the Northern Wastes] :sword:?";
    assert_eq!(copied(&mut harness).as_deref(), Some(all));
    drag(&mut harness, pos2(200.0, 180.0), pos2(200.0, 180.0));
    assert_eq!(copied(&mut harness), None);
    for _ in 0..2 {
        drag(&mut harness, pos2(20.0, 20.0), pos2(20.0, 20.0));
    }
    assert_eq!(copied(&mut harness).as_deref(), Some("Tank"));
}

#[test]
fn the_keyboard_and_a_screen_reader_reach_a_link() {
    let mut harness = linked();
    let unfocused = shot(&mut harness);
    harness.key_press(Key::Tab);
    harness.step();
    assert!(shot(&mut harness) != unfocused, "the focus does not show");
    harness.key_press(Key::Enter);
    harness.step();
    assert_eq!(harness.state().len(), 1);

    harness.get_by_label_contains("Tank: who wants");
    let name = "[Iron Sword of the Northern Wastes]";
    harness.get_by_role_and_label(Role::Link, name).click_accesskit();
    harness.step();
    harness.get_by_role_and_label(Role::Link, name).click();
    harness.step();
    assert_eq!(harness.state(), &["item:42"; 3]);
}

#[test]
fn it_asks_for_a_repaint_only_when_a_frame_is_due() {
    let delay = |source: &'static str, top: f32| {
        let mut harness = harness((), move |ui, ()| {
            ui.add_space(top);
            ui.add(RichLabel::markup(source));
        });
        for _ in 0..3 {
            harness.input_mut().time = Some(0.05);
            harness.step();
        }
        harness.output().viewport_output[&ViewportId::ROOT].repaint_delay
    };
    assert_eq!(delay("still <sprite name=sword>", 0.0), Duration::MAX);
    assert_eq!(delay("out of view <sprite name=fire>", 500.0), Duration::MAX);
    // The frame ends at 200 ms.
    assert_eq!(delay("<sprite name=fire>", 0.0).as_millis(), 150);
}

#[test]
fn lines_that_are_clipped_away_are_not_rasterised() {
    let text = format!("a{}bcdefgh", "\n".repeat(40));
    let harness = harness((), move |ui, ()| _ = ui.add(RichLabel::new(&text)));
    let count = |engine: &mut quadtext::Engine| engine.glyphs_rasterized_by(Default::default());
    assert_eq!(quadtext_egui::with_engine(&harness.ctx, count), 1);
}
