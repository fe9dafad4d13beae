//! The size of a text node, against that of Bevy's own `Text` in the same tree of nodes.

use crate::game::{Game, placed};
use bevy::prelude::*;
use bevy_quadtext::{RichText, TextAssets, TextEngine};
use quadtext::{Label, Length, Style};
use scene::checks::Host;
use scene::{TOLERANCE, engine};

/// In Bevy's default font at its default size, each letter takes 12 by 24 pixels.
fn label(text: &str) -> Label {
    Label::new(text).style(Style::new().size(20.0).line_height(Length::Pixels(24.0)))
}

fn game() -> Game {
    let mut game = Game::new(engine());
    game.world().resource_mut::<TextAssets>().fonts.push(Handle::default());
    game
}

fn parents(width: f32) -> [(&'static str, Node); 6] {
    let row = Node { height: px(width), align_items: AlignItems::Start, ..placed(0.0, 0.0, width) };
    let column = Node { flex_direction: FlexDirection::Column, height: auto(), ..row.clone() };
    let grid = Node { display: Display::Grid, ..row.clone() };
    [
        ("row", row.clone()),
        ("stretching column", Node { align_items: AlignItems::Stretch, ..column.clone() }),
        ("centring column", Node { align_items: AlignItems::Center, ..column }),
        ("grid", grid.clone()),
        ("grid track", Node { grid_template_columns: vec![GridTrack::flex(1.0)], ..grid }),
        ("block", Node { display: Display::Block, ..row }),
    ]
}

fn absolute() -> Node {
    Node { position_type: PositionType::Absolute, ..default() }
}

fn children() -> [(&'static str, Node); 9] {
    [
        ("in the flow", Node::default()),
        ("padded", Node { padding: px(9).all(), ..default() }),
        ("shrinking", Node { overflow: Overflow::clip(), ..default() }),
        ("absolute", absolute()),
        ("absolute and padded", Node { padding: px(9).all(), left: percent(100), ..absolute() }),
        ("absolute with margins", Node { margin: px(9).all(), ..absolute() }),
        ("absolute between insets", Node { left: px(0), right: px(0), ..absolute() }),
        ("absolute and as wide", Node { width: percent(100), ..absolute() }),
        ("absolute and capped", Node { max_width: px(200), ..absolute() }),
    ]
}

fn spawn_under(game: &mut Game, parent: &Node, child: impl Bundle) -> Entity {
    let parent = game.world().spawn(parent.clone()).id();
    game.world().spawn((child, ChildOf(parent))).id()
}

fn size(game: &mut Game, node: Entity) -> Vec2 {
    game.world().get::<ComputedNode>(node).unwrap().content_box().size()
}

/// The size of the lines that `node` drew.
fn text_size(game: &mut Game, node: Entity) -> Vec2 {
    let mut label = game.world().get::<RichText>(node).unwrap().0.clone();
    label.measure(&mut game.world().resource_mut::<TextEngine>().0).to_array().into()
}

#[test]
fn a_node_has_the_size_of_bevys_own_text_in_the_same_place() {
    let (mut game, mut pairs) = (game(), Vec::new());
    for text in ["Longsword", "Rusty broken dagger"] {
        for width in [0.0, 1.0, 16.0, 32.0, 64.0, 160.0, 300.0] {
            for (outer, parent) in parents(width) {
                for (inner, child) in children() {
                    let own = spawn_under(&mut game, &parent, (Text::new(text), child.clone()));
                    let rich = spawn_under(&mut game, &parent, (RichText(label(text)), child));
                    pairs.push((format!("{text:?}, {inner}, in a {outer} of {width}"), own, rich));
                }
            }
        }
    }
    game.settle();
    let differences = pairs.into_iter().filter_map(|(case, own, rich)| {
        let (expected, actual) = (size(&mut game, own), size(&mut game, rich));
        let is_shown = !game.world().get::<ComputedNode>(own).unwrap().is_empty();
        let drawn = text_size(&mut game, rich);
        let is_drawn = !is_shown || (drawn.x >= 60.0 && drawn.y <= actual.y);
        // Bevy counts the space at the end of a wrapped line, which hangs in ours.
        let space = Vec2::X * if drawn.y > 24.0 { 12.0 } else { 0.0 };
        let is_as_large =
            [actual, actual + space].iter().any(|size| size.abs_diff_eq(expected, 1.0));
        (!(is_drawn && is_as_large))
            .then(|| format!("{case}: {actual} with lines of {drawn}, and Bevy has {expected}"))
    });
    let differences: Vec<_> = differences.collect();
    assert!(differences.is_empty(), "{} differ:\n{}", differences.len(), differences.join("\n"));
}

#[test]
fn a_name_shows_whole_under_a_point_and_under_an_icon() {
    let shots = [300.0, 0.0, 24.0].map(|width| {
        let mut game = game();
        let parent = Node { height: px(width), ..placed(20.0, 20.0, width) };
        spawn_under(&mut game, &parent, (RichText(label("Longsword")), absolute()));
        game.shot()
    });
    assert!(shots[0].weight_on(scene::BACKGROUND) > 10_000.0);
    shots[1].assert_within(TOLERANCE, &shots[0]);
    shots[2].assert_within(TOLERANCE, &shots[0]);
}

#[test]
fn a_word_that_is_too_long_widens_a_loose_node_and_is_broken_in_any_other() {
    let mut game = game();
    let text = || RichText(label("Dragonslayers"));
    let [row, stretching, _, _, track, block] = parents(120.0).map(|(_, parent)| parent);
    let loose = spawn_under(&mut game, &row, (text(), absolute()));
    let held = [
        (&row, Node { width: px(120), ..absolute() }),
        (&row, Node { max_width: percent(100), ..absolute() }),
        (&block, Node { left: px(0), right: px(0), ..absolute() }),
        (&track, Node { left: px(0), right: px(0), ..absolute() }),
        (&stretching, Node::default()),
        (&track, Node::default()),
        (&block, Node::default()),
    ];
    let held = held.map(|(parent, child)| spawn_under(&mut game, parent, (text(), child)));
    game.settle();
    assert_eq!(size(&mut game, loose).round().y, 24.0);
    assert!(size(&mut game, loose).x >= 156.0);
    for (index, node) in held.into_iter().enumerate() {
        let (room, drawn) = (size(&mut game, node), text_size(&mut game, node));
        assert!(room.x <= 120.0 && drawn.x <= room.x, "{index}: {drawn} in {room}");
        assert_eq!((room.y, drawn.y), (48.0, 48.0), "{index}");
    }
}

#[test]
fn a_label_with_an_ellipsis_is_cut_to_its_room_but_never_vanishes() {
    let mut game = game();
    let cut = label("Dragonslayers").max_lines(1).overflow(quadtext::Overflow::Ellipsis);
    let [narrow, point] = [50.0, 0.0].map(|width| {
        spawn_under(&mut game, &placed(0.0, 0.0, width), (RichText(cut.clone()), absolute()))
    });
    game.settle();
    assert!((24.0..=50.0).contains(&text_size(&mut game, narrow).x));
    assert!(text_size(&mut game, point).x > 155.0);
}
