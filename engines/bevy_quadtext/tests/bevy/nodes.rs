//! UI nodes beside Bevy's own: size, visibility, order, clip and pointers.

use crate::game::{Game, PRESS, RELEASE, placed};
use bevy::input::mouse::MouseScrollUnit;
use bevy::input::touch::TouchPhase;
use bevy::picking::pointer::{PointerAction, PointerId};
use bevy::prelude::*;
use bevy_quadtext::{ChatView, RichText};
use quadtext::Label;
use scene::checks::Host;
use scene::{BACKGROUND, Row, TOLERANCE, engine, reference, rows, wrapped_link};
use std::path::Path;

/// The scene, with its nodes under one parent that fills the view.
fn scene_in(parent: Node) -> (Game, Entity) {
    let mut game = Game::new(engine());
    game.show(&rows(), 1.0);
    let parent = game.app.world_mut().spawn(parent).add_children(&game.nodes).id();
    (game, parent)
}

#[test]
fn a_node_is_as_large_as_its_text_and_wraps_in_its_parent() {
    for scale in [1.0, 1.5] {
        let mut game = Game::new(engine());
        game.set_scale(scale);
        let column = Node {
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::Start,
            ..placed(0.0, 0.0, 151.0)
        };
        let column = game.world().spawn(column).id();
        let long = Label::new("a sentence that is too long for one line");
        let cut = long.clone().max_lines(2).overflow(quadtext::Overflow::Ellipsis);
        let nodes = [Label::new("short"), long, cut].map(|label| {
            let padded = Node { padding: px(5).all(), ..default() };
            game.world().spawn((RichText(label), padded, ChildOf(column))).id()
        });
        game.settle();
        for (node, lines) in nodes.into_iter().zip([1, 3, 2]) {
            let room = game.world().get::<ComputedNode>(node).unwrap().content_box().size() / scale;
            let mut label = game.world().get::<RichText>(node).unwrap().0.clone();
            let layout = label.layout(&mut engine());
            assert_eq!(layout.lines().len(), lines);
            assert!((0.0..1.0).contains(&(room.y - layout.size().y)), "{room} at {scale}");
            assert!((layout.size().x..=142.0).contains(&room.x), "{room} at {scale}");
        }
    }
}

#[test]
fn a_parent_clips_and_hides_the_text_and_its_links() {
    let (mut game, parent) =
        scene_in(Node { height: px(110), overflow: Overflow::clip(), ..placed(0.0, 0.0, 25.0) });
    let clipped = |x, y, color| if x < 25 && y < 110 { color } else { BACKGROUND };
    game.shot().assert_within(TOLERANCE, &reference(1.0, BACKGROUND).map(clipped));
    assert_eq!(game.click(wrapped_link()), []);

    game.world().entity_mut(parent).insert((placed(0.0, 0.0, 320.0), Visibility::Hidden));
    game.shot().assert_within(1, &reference(1.0, BACKGROUND).map(|_, _, _| BACKGROUND));
    assert_eq!(game.click(wrapped_link()), []);

    game.point([2.0, 2.0], &[]);
    game.world().entity_mut(parent).insert(Visibility::Visible);
    game.shot().assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
}

#[test]
fn other_nodes_cover_it_or_lie_under_it_by_their_order() {
    let (mut game, parent) = scene_in(placed(0.0, 0.0, 320.0));
    let cover =
        (Node { height: px(200), ..placed(0.0, 0.0, 320.0) }, BackgroundColor(Color::BLACK));
    let cover = game.world().spawn((cover, GlobalZIndex(1))).id();
    let black = quadtext::Color::BLACK;
    game.shot().assert_within(0, &reference(1.0, black).map(|_, _, _| black));
    assert_eq!(game.click(wrapped_link()), []);

    game.point([2.0, 2.0], &[]);
    game.world().entity_mut(cover).insert(GlobalZIndex(-1));
    game.shot().assert_within(TOLERANCE, &reference(1.0, black));
    let bubbled = [game.nodes[0], parent].map(|entity| (entity, "item:42".to_owned()));
    assert_eq!(game.click(wrapped_link()), bubbled);
}

#[test]
fn the_second_line_of_a_link_clicks_at_another_scale() {
    let mut game = Game::new(engine());
    game.show(&rows(), 1.5);
    assert_eq!(game.click([20.0, 20.0]), []);
    assert_eq!(game.click(wrapped_link()), [(game.nodes[0], "item:42".to_owned())]);
}

#[test]
fn text_has_the_same_weight_on_the_default_camera() {
    let mut game = Game::with(engine(), Path::new("."), Camera2d);
    scene::checks::check_linear_light(|rows, quadtext::Color { r, g, b, .. }| {
        game.world().insert_resource(ClearColor(Color::srgb_u8(r, g, b)));
        game.show(rows, 1.0)
    });
}

#[test]
fn masks_take_one_channel_and_lines_off_the_screen_are_not_rasterised() {
    let mut game = Game::new(engine());
    game.show(&[Row::new(0.0, &format!("a{}bcdefgh", "\n".repeat(30)))], 1.0);
    let work =
        game.with_engine(|engine| (engine.atlas_bytes(), engine.glyphs_rasterized_by(default())));
    assert_eq!(work, (1 << 20, 1));
}

#[test]
fn a_chat_view_clicks_selects_and_scrolls() {
    let mut game = Game::new(engine());
    let node = Node { height: px(180), ..placed(10.0, 10.0, 300.0) };
    let view = game.world().spawn((ChatView(scene::history()), node)).id();
    let at_bottom = game.shot();
    let log = |game: &Game| game.app.world().get::<ChatView>(view).unwrap().clone();

    let before = log(&game);
    let message = before.in_view().next_back().unwrap();
    let (_, rect) = message.layout.link_rects().nth(1).unwrap();
    assert_eq!(game.click(message.origin + rect.center() + 10.0), [(view, "item:42".to_owned())]);

    // The drag ends outside the node.
    game.point([12.0, 30.0], &[PRESS]);
    game.point([315.0, 80.0], &[RELEASE]);
    assert!(log(&game).selected_text().unwrap().lines().count() > 1);
    game.click([2.0, 2.0]);
    assert_eq!(log(&game).selected_text(), None);
    game.shot().assert_within(0, &at_bottom);

    let (unit, phase) = (MouseScrollUnit::Line, TouchPhase::Moved);
    game.point([50.0, 50.0], &[PointerAction::Scroll { unit, x: 0.0, y: 2.0, phase }]);
    assert!(log(&game).scrollbar().position < 1.0 && game.shot() != at_bottom);
}

#[test]
fn a_finger_scrolls_a_chat_view_and_selects_nothing() {
    let mut game = Game::new(engine());
    game.pointer = PointerId::Touch(0);
    game.world().spawn(PointerId::Touch(0));
    let node = Node { height: px(180), ..placed(10.0, 10.0, 300.0) };
    let view = game.world().spawn((ChatView(scene::history()), node)).id();
    game.settle();
    game.point([50.0, 50.0], &[PRESS]);
    let top = game.world().get::<ChatView>(view).unwrap().in_view().next().unwrap();
    let (id, before) = (top.id, top.origin.y);
    game.point([50.0, 150.0], &[PointerAction::Move { delta: Vec2::new(0.0, 100.0) }, RELEASE]);
    let log = game.world().get::<ChatView>(view).unwrap();
    let after = log.in_view().find(|message| message.id == id).unwrap().origin.y;
    // Going to a point is itself a move of one pixel.
    assert_eq!(((after - before).round(), log.selected_text()), (101.0, None));
}

#[test]
fn text_and_links_turn_with_their_parent() {
    let (mut game, parent) = scene_in(Node { height: px(200), ..placed(0.0, 0.0, 320.0) });
    game.world().entity_mut(parent).insert(UiTransform::from_rotation(Rot2::PI));
    let upright = reference(1.0, BACKGROUND);
    let turned = upright.map(|x, y, _| upright.pixel(319 - x, 199 - y));
    game.shot().assert_within(TOLERANCE, &turned);
    assert_eq!(game.click(scene::SIZE - wrapped_link())[0].1, "item:42");
}

fn size_of(game: &mut Game, node: Entity) -> Vec2 {
    game.settle();
    game.world().get::<ComputedNode>(node).unwrap().size()
}

/// A node that only its content gives a size.
fn loose() -> Node {
    Node { position_type: PositionType::Absolute, ..default() }
}

#[test]
fn a_component_that_is_removed_leaves_no_picture_and_no_size() {
    let mut game = Game::new(engine());
    let blank = game.shot();
    let text = game.world().spawn((RichText::new("text"), loose())).id();
    let node = Node { height: px(100), ..placed(0.0, 50.0, 300.0) };
    let view = game.world().spawn((ChatView(scene::history()), node)).id();
    let both = game.shot();

    game.world().entity_mut(text).remove::<RichText>();
    game.world().entity_mut(view).remove::<ChatView>();
    game.shot().assert_within(0, &blank);
    assert_eq!(size_of(&mut game, text), Vec2::ZERO);

    game.world().entity_mut(text).insert(RichText::new("text"));
    game.world().entity_mut(view).insert(ChatView(scene::history()));
    game.shot().assert_within(0, &both);
}

#[test]
fn text_sizes_a_node_that_also_has_an_image() {
    let mut game = Game::new(engine());
    let node = game.world().spawn((RichText::new("text"), loose())).id();
    let of_text = size_of(&mut game, node);
    let texel = game.world().resource_mut::<Assets<Image>>().add(Image::default());
    for mode in [NodeImageMode::Stretch, NodeImageMode::Auto] {
        game.world().entity_mut(node).insert(ImageNode::new(texel.clone()).with_mode(mode));
        game.app.update();
        assert_eq!(game.world().get::<ComputedNode>(node).unwrap().size(), of_text);
    }
    game.world().entity_mut(node).remove::<RichText>();
    assert_eq!(size_of(&mut game, node), Vec2::ONE);
}

/// The manual warns of this, for as long as it holds.
#[test]
fn bevys_own_nodes_go_dark_when_the_camera_blends_in_srgb() {
    let mut game = Game::new(engine());
    let grey = BackgroundColor(Color::srgb_u8(128, 128, 128));
    game.world().spawn((Node { height: px(20), ..placed(0.0, 0.0, 20.0) }, grey));
    assert!(game.shot().pixel(10, 10).r.abs_diff(55) <= TOLERANCE);
}
