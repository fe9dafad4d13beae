//! Pointers that rest, press again, or drag at another scale.

use crate::game::{Game, PRESS, RELEASE, placed};
use bevy::picking::pointer::{PointerAction, PointerId};
use bevy::prelude::*;
use bevy_quadtext::{ChatView, RichText};
use quadtext::Label;
use scene::checks::Host;
use scene::{WIDTH, engine, rows, wrapped_link};

#[test]
fn text_that_appears_or_moves_under_a_still_pointer_is_hovered() {
    let mut game = Game::new(engine());
    game.settle();
    game.point(wrapped_link(), &[]);
    game.show(&rows(), 1.0);
    let node = game.nodes[0];
    // At 25, the pointer is on the first line, which starts with no link.
    for (top, is_on_link) in [(10.0, true), (25.0, false), (10.0, true), (150.0, false)] {
        game.world().entity_mut(node).insert(placed(10.0, top, WIDTH));
        game.settle();
        let hovered = &game.world().get::<RichText>(node).unwrap().attention().hovered;
        assert_eq!(hovered.is_some(), is_on_link, "at {top}");
    }
}

#[test]
fn a_finger_keeps_hold_of_a_log_at_any_scale() {
    let mut game = Game::new(engine());
    game.set_scale(1.5);
    game.world().insert_resource(UiScale(2.0));
    game.pointer = PointerId::Touch(0);
    game.world().spawn(PointerId::Touch(0));
    let node = Node { height: px(100), ..placed(0.0, 0.0, 160.0) };
    let view = game.world().spawn((ChatView(scene::history()), node)).id();
    game.settle();
    game.point([50.0, 50.0], &[PRESS]);
    let top = game.world().get::<ChatView>(view).unwrap().in_view().next().unwrap();
    let (id, before) = (top.id, top.origin.y);
    // Going to a point is itself a move of one pixel.
    game.point([50.0, 110.0], &[PointerAction::Move { delta: Vec2::new(0.0, 59.0) }, RELEASE]);
    let log = game.world().get::<ChatView>(view).unwrap();
    let after = log.in_view().find(|message| message.id == id).unwrap().origin.y;
    assert_eq!((after - before).round(), 30.0);
}

#[test]
fn presses_in_one_place_select_a_word_and_then_a_line() {
    let mut game = Game::new(engine());
    let label = Label::new("several words here").selectable(true);
    let node = game.world().spawn((RichText(label), placed(0.0, 0.0, WIDTH))).id();
    let expected = [None, None, Some("several"), Some("several words here")];
    for (x, expected) in [80.0, 20.0, 20.0, 20.0].into_iter().zip(expected) {
        game.click([x, 10.0]);
        let selected = game.world().get::<RichText>(node).unwrap().selected_text();
        assert_eq!(selected.as_deref(), expected);
    }
}
