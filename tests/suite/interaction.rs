//! Pointers, focus and selection, on a label and across the messages of a log.

use crate::chat::{ROW, show};
use crate::support::*;
use quadtext::glam::Vec2;
use quadtext::*;

const SOURCE: &str =
    "take <link=one>this one</link> <sprite=a> or <link=two><sprite=c>that</link> now";
const AT: Vec2 = Vec2::new(10.0, 20.0);

/// The label as drawn at `AT`, and a point just inside the start of the byte at each offset.
fn placed(source: &str) -> (Label, impl Fn(usize) -> Vec2 + use<>) {
    let mut label = label(source);
    label.set_position(AT);
    let layout = label.draw(&mut engine(), START).layout.clone();
    (label, move |offset| AT + layout.caret_rect(offset).unwrap().center() + Vec2::X)
}

fn drag(
    mut handle: impl FnMut(Input) -> Option<Target>,
    from: Pointer,
    to: Pointer,
) -> Option<Target> {
    assert_eq!((handle(Input::Press(from)), handle(Input::Move(to))), (None, None));
    handle(Input::Release(to))
}

fn click(label: &mut Label, pointer: Pointer) -> Option<Target> {
    drag(|input| label.handle(input), pointer, pointer)
}

fn name_of(target: Option<Target>) -> String {
    let parts = target.iter().flat_map(|target| [target.link_target(), target.image_name()]);
    parts.flatten().collect::<Vec<_>>().join("+")
}

#[test]
fn a_click_is_a_press_and_a_release_on_the_same_thing() {
    let (mut label, point) = placed(SOURCE);
    let mut clicked = |from, to| {
        name_of(drag(
            |input| label.handle(input),
            Pointer::mouse(point(from)),
            Pointer::mouse(point(to)),
        ))
    };
    let cases = [(5, 5), (5, 11), (14, 14), (21, 21), (21, 25), (0, 0), (5, 25), (0, 5), (5, 0)];
    assert_eq!(
        cases.map(|(from, to)| clicked(from, to)),
        ["one", "one", "a", "two+c", "two+c", "", "", "", ""]
    );

    label.handle(Input::Press(Pointer::mouse(point(5))));
    assert_eq!(name_of(label.attention().pressed.clone()), "one");
    label.handle(Input::Leave);
    assert_eq!(label.handle(Input::Release(Pointer::mouse(point(5)))), None);
    label.set_visible(false);
    assert_eq!(click(&mut label, Pointer::mouse(point(5))), None);
}

#[test]
fn a_finger_reaches_the_nearest_link_and_a_swipe_clicks_nothing() {
    let (mut label, point) = placed(SOURCE);
    let below = point(7) + Vec2::Y * 18.0;
    assert_eq!(click(&mut label, Pointer::mouse(below)), None);
    assert_eq!(name_of(click(&mut label, Pointer::touch(below))), "one");
    assert_eq!(label.attention(), &Attention::default());
    assert_eq!(click(&mut label, Pointer::touch(below + Vec2::Y * 6.0)), None);
    assert_eq!(name_of(click(&mut label, Pointer::touch(point(19)).reach(90.0))), "two");
    assert_eq!(
        drag(|input| label.handle(input), Pointer::touch(point(5)), Pointer::touch(point(11))),
        None
    );
}

#[test]
fn hovering_restyles_one_link_without_laying_out_again() {
    let ((mut label, point), mut screen) = (placed(SOURCE), Screen::new(engine()));
    let mut feedback = Feedback::default();
    (feedback.hover, feedback.press) =
        (Style::new().color(GREEN).size(40.0), Style::new().highlight(BLUE));
    label.set_feedback(feedback);
    let plain = screen.show(&mut label, START);
    let mut after = |input: Input, tag: &str| {
        let (mut expected, work) = (
            crate::support::label(
                &SOURCE.replace("this one", &format!("{tag}this one</color></mark>")),
            ),
            screen.engine.as_mut().work(),
        );
        label.handle(input);
        let picture = screen.show(&mut label, START);
        assert_eq!(screen.engine.as_mut().work(), work);
        expected.set_position(AT);
        assert!(picture == screen.show(&mut expected, START), "{input:?}");
        (label.attention().cursor, picture == plain)
    };
    assert_eq!(after(Input::Move(Pointer::mouse(point(6))), "<color=#0f0>"), (Cursor::Hand, false));
    assert_eq!(
        after(Input::Press(Pointer::mouse(point(6))), "<color=#0f0><mark=#00f>"),
        (Cursor::Hand, false)
    );
    assert_eq!(after(Input::Release(Pointer::mouse(point(1))), ""), (Cursor::Default, true));
    label.handle(Input::Move(Pointer::mouse(point(2))));
    assert!(!label.draw(&mut screen.engine, START).changes.any());
}

#[test]
fn the_focus_walks_the_links_and_then_leaves() {
    let (mut label, point) = placed(SOURCE);
    let mut press = |input| {
        label.handle(input);
        name_of(label.handle(Input::Activate))
    };
    let (next, previous) = (Input::FocusNext, Input::FocusPrevious);
    let inputs = [next, next, next, previous, previous, previous, next, Input::Dismiss];
    assert_eq!(inputs.map(&mut press), ["one", "two", "", "two", "one", "", "one", ""]);

    label.handle(next);
    let bounds = label.bounds_of(label.attention().focused.as_ref().unwrap()).unwrap();
    assert!(bounds.contains(point(5)) && bounds.contains(point(12)) && !bounds.contains(point(13)));
    label.set_text("no links");
    label.draw(&mut engine(), START);
    assert_eq!(label.handle(Input::Activate), None);
}

#[test]
fn dragging_selects_by_letter_word_or_line() {
    let (mut label, point) = placed("one two <sprite=a> <link=x>three</link>\nfour");
    let select = |label: &mut Label, from: Pointer, to| {
        assert_eq!(drag(|input| label.handle(input), from, Pointer::mouse(point(to))), None);
        label.selected_text().unwrap_or_default()
    };
    let mouse = |offset| Pointer::mouse(point(offset));
    assert_eq!(select(&mut label, mouse(1), 6), "");
    label.set_selectable(true);
    assert_eq!(select(&mut label, mouse(1), 6), "ne tw");
    assert_eq!(select(&mut label, mouse(20).extending(true), 20), "ne two :a: three\nfo");
    assert_eq!(select(&mut label, mouse(16), 13), "hre");
    assert_eq!(select(&mut label, mouse(5).clicks(2), 5), "two");
    assert_eq!(select(&mut label, mouse(5).clicks(2), 1), "one two");
    assert_eq!(select(&mut label, mouse(5).clicks(3), 5), "one two :a: three");
    assert_eq!((label.selection(), label.attention().cursor), (Some(0..17), Cursor::Text));
    assert_eq!(select(&mut label, mouse(5), 5), "");
    label.handle(Input::SelectAll);
    assert_eq!(label.selection(), Some(0..22));
    label.set_text("é");
    assert_eq!(label.selection(), None);
}

#[test]
fn a_selection_is_drawn_behind_its_text() {
    let ((mut label, _), mut screen) = (placed("<mark=#f00>HHHH</mark>"), Screen::new(engine()));
    let mut feedback = Feedback::default();
    feedback.selection = BLUE;
    label.set_feedback(feedback);
    label.set_selection(Some(1..3));
    let picture = screen.show(&mut label, START);
    let origins: Vec<_> =
        glyphs(label.layout(&mut screen.engine)).iter().map(|glyph| glyph.position).collect();
    let below: Vec<_> =
        origins.iter().map(|origin| color_at(&picture, AT + origin + 3.0)).collect();
    assert_eq!(below, [RED, BLUE, BLUE, RED]);
    assert!(color_at(&picture, AT + origins[1] + Vec2::new(2.5, -3.0)).g > 100);
}

/// Twenty messages of which three show, with a link in every fifth.
fn linked_log(engine: &mut Engine) -> (ChatLog, Vec<MessageId>) {
    let mut log = ChatLog::new((300.0, 3.0 * ROW));
    log.set_position(AT);
    let source = |n| {
        if n % 5 == 3 {
            format!("<link={n}>link {n}</link>")
        } else {
            format!("line {n} <sprite=a>")
        }
    };
    let ids = (0..20).map(|n| log.append(markup::parse(&source(n)).unwrap()).unwrap()).collect();
    log.draw(engine, START);
    (log, ids)
}

#[test]
fn a_link_in_a_log_answers_where_it_now_is() {
    let mut screen = Screen::new(engine());
    let (mut log, ids) = linked_log(&mut screen.engine);
    let middle = AT + Vec2::new(5.0, 1.5 * ROW);
    assert_eq!(log.link_at(middle).map(|(id, link)| (id, link.target())), Some((ids[18], "18")));
    let plain = show(&mut screen, &mut log, START);
    let clicked = drag(|input| log.handle(input), Pointer::mouse(middle), Pointer::mouse(middle));
    assert_eq!(clicked.unwrap().message, Some(ids[18]));
    assert!(show(&mut screen, &mut log, START) != plain);

    // A message that arrives between the press and the release takes the hover away, not the click.
    log.handle(Input::Press(Pointer::mouse(middle)));
    log.append("new").unwrap();
    log.scroll_by(-1.0);
    log.draw(&mut screen.engine, START);
    assert_eq!((&log.attention().hovered, log.attention().cursor), (&None, Cursor::Text));
    assert_eq!(log.handle(Input::Release(Pointer::mouse(middle))).unwrap().message, Some(ids[18]));
    log.scroll_to_message(ids[13]);
    log.scroll_by(10.0);
    log.draw(&mut screen.engine, START);
    assert_eq!([3.0, -3.0].map(|y| log.link_at(AT + Vec2::new(5.0, y)).is_some()), [true, false]);
}

#[test]
fn the_focus_scrolls_a_log_to_each_link() {
    let mut engine = engine();
    let (mut log, _) = linked_log(&mut engine);
    let inputs = [[Input::FocusPrevious; 4], [Input::FocusNext; 4]].concat();
    let focused = inputs.into_iter().map(|input| {
        log.handle(input);
        log.draw(&mut engine, START);
        let bounds = log.attention().focused.as_ref().map(|link| log.bounds_of(link).unwrap());
        assert!(bounds.is_none_or(|bounds| {
            log.bounds()
                .intersection(bounds)
                .is_some_and(|shown| shown.height() > bounds.height() - 0.01)
        }));
        name_of(log.handle(Input::Activate))
    });
    assert_eq!(focused.collect::<Vec<_>>(), ["18", "13", "8", "3", "8", "13", "18", ""]);
}

#[test]
fn a_selection_runs_across_messages_and_out_of_view() {
    let mut engine = engine();
    let (mut log, ids) = linked_log(&mut engine);
    let mouse = |x, rows: f32| Pointer::mouse(AT + Vec2::new(x, rows * ROW));
    log.handle(Input::Press(mouse(27.0, 2.5)));
    log.handle(Input::Move(mouse(31.0, 0.5)));
    assert_eq!(log.selected_text().unwrap(), "17 :a:\nlink 18\nline");

    // Past the top edge, the log scrolls.
    log.handle(Input::Move(mouse(0.0, -2.0)));
    log.draw(&mut engine, START);
    log.draw(&mut engine, millis(67));
    log.handle(Input::Release(mouse(0.0, 0.5)));
    log.delete(ids[16]);
    assert_eq!(log.selected_text().unwrap(), "line 15 :a:\nline 17 :a:\nlink 18\nline");
    log.handle(Input::SelectAll);
    assert_eq!(log.selected_text().unwrap().lines().count(), 19);
    log.clear();
    assert_eq!(log.selected_text(), None);
}

fn log_of_links() -> ChatLog {
    let mut log = ChatLog::new((300.0, 5.0 * ROW));
    for number in 0..50 {
        log.append(markup::parse(&format!("<link={number}>name</link> some words")).unwrap())
            .unwrap();
    }
    log
}

#[test]
fn a_message_that_arrives_during_a_click_changes_nothing() {
    let (mut log, engine) = (log_of_links(), &mut engine());
    for (x, expected) in [(10.0, "48"), (80.0, "")] {
        let pointer = Pointer::mouse((x, 3.5 * ROW));
        log.draw(engine, START);
        log.handle(Input::Press(pointer));
        log.append("another line of some words").unwrap();
        log.draw(engine, START);
        assert_eq!(name_of(log.handle(Input::Release(pointer))), expected);
        assert_eq!(log.selected_text(), None);
    }
}

#[test]
fn a_drag_past_the_edge_scrolls_by_the_clock() {
    let lines_selected = |frame: u64| {
        let (mut log, engine) = (log_of_links(), &mut engine());
        log.draw(engine, START);
        log.handle(Input::Press(Pointer::mouse((200.0, 4.5 * ROW))));
        log.handle(Input::Move(Pointer::mouse((0.0, -ROW))));
        for time in (0..=1000).step_by(frame as usize).map(millis) {
            assert_eq!(log.draw(engine, time).next_change, Some(time));
        }
        log.selected_text().unwrap().lines().count()
    };
    for lines in [lines_selected(10), lines_selected(50)] {
        assert!((20..=21).contains(&lines), "{lines}");
    }
}
