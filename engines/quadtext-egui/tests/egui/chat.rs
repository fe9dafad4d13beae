//! The chat view: links, the wheel, the scrollbar, selection and screen readers.

use crate::{copied, drag, harness, shot};
use egui::{Event, Key, Pos2, Role, pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use quadtext::ChatLog;
use quadtext_egui::ChatView;

/// The examples' log, and the links that were clicked in it.
fn chat() -> Harness<'static, (ChatLog, Vec<String>)> {
    harness((scene::history(), Vec::new()), |ui, (log, clicks)| {
        clicks.extend(ChatView::new(log).show(ui).clicked_link().map(String::from));
    })
}

#[test]
fn the_last_line_of_a_wrapped_link_clicks() {
    let mut harness = chat();
    let message = harness.state().0.in_view().next_back().unwrap();
    assert!(message.layout.link_rects().count() > 1);
    let (_, rect) = message.layout.link_rects().last().unwrap();
    let link: Pos2 = (message.origin + rect.center()).to_array().into();
    drag(&mut harness, link, link);
    assert_eq!(harness.state().1, ["item:42"]);
}

#[test]
fn the_wheel_and_the_thumb_scroll() {
    let mut harness = chat();
    harness.hover_at(pos2(100.0, 100.0));
    harness.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: egui::vec2(0.0, 5.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Unknown,
        modifiers: Default::default(),
    });
    harness.step();
    assert!((0.9..1.0).contains(&harness.state().0.scrollbar().position));
    drag(&mut harness, pos2(317.0, 190.0), pos2(317.0, 0.0));
    assert_eq!(harness.state().0.scrollbar().position, 0.0);
}

#[test]
fn a_selection_across_messages_copies() {
    let mut harness = chat();
    drag(&mut harness, pos2(1.0, 50.0), pos2(100.0, 100.0));
    assert!(copied(&mut harness).unwrap().lines().count() > 2);
}

#[test]
fn the_keyboard_and_a_screen_reader_reach_the_messages_in_view() {
    let mut harness = chat();
    harness.get_by_role(Role::Log);
    harness.get_by_label_contains("Tank: 250 :coin:");
    harness.key_press(Key::Tab);
    harness.key_press(Key::Enter);
    harness.step();
    assert_eq!(harness.state().1, ["item:42"]);
}

#[test]
fn another_log_in_the_same_place_is_drawn_as_itself() {
    let show = |harness: &mut Harness<'_, _>| {
        harness.input_mut().time = Some(1.0);
        harness.step();
        shot(harness)
    };
    let mut harness = chat();
    let first = show(&mut harness);
    let log = std::mem::replace(&mut harness.state_mut().0, ChatLog::new((0.0, 0.0)));
    assert!(show(&mut harness) != first);
    harness.state_mut().0 = log;
    show(&mut harness).assert_within(0, &first);
}

#[test]
fn a_finger_scrolls_and_selects_nothing() {
    let mut harness = chat();
    let (device_id, id, phase) =
        (egui::TouchDeviceId(0), egui::TouchId(0), egui::TouchPhase::Start);
    harness.event(Event::Touch { device_id, id, phase, pos: pos2(50.0, 50.0), force: None });
    drag(&mut harness, pos2(50.0, 50.0), pos2(50.0, 150.0));
    let log = &harness.state().0;
    assert!(log.scrollbar().position < 1.0 && log.selected_text().is_none());
}
