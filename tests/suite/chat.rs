//! The chat log: what is in view, where the reader stays, and what each change costs.

use crate::support::*;
use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::Picture;
use quadtext::*;
use std::time::Duration;

/// The height of a one-line message at the default size.
pub const ROW: f32 = 22.0;
const LONG: &str = "this one goes on for long enough to wrap more than once in a narrow window";

/// A log of five rows, holding the messages `0`, `1` and so on, the odd ones on channel 1.
fn numbered(count: u32) -> (ChatLog, Vec<MessageId>) {
    let mut log = ChatLog::new((300.0, 5.0 * ROW)).capacity(count as usize + 10);
    let message = |number: u32| Message::new(number.to_string()).channel(number % 2);
    let ids = (0..count).map(|number| log.append(message(number)).unwrap()).collect();
    (log, ids)
}

/// The text and the top of each message in view.
pub fn view(log: &mut ChatLog, engine: &mut Engine) -> Vec<(String, f32)> {
    log.layout(engine);
    log.in_view().map(|row| (row.layout.document().text().to_owned(), row.origin.y)).collect()
}

fn texts(log: &mut ChatLog, engine: &mut Engine) -> String {
    view(log, engine).into_iter().map(|(text, _)| text).collect::<Vec<_>>().join(" ")
}

/// One frame that shows `log` on black, with 40 pixels to spare below it.
pub fn show(screen: &mut Screen, log: &mut ChatLog, now: Duration) -> Picture {
    let mut picture = Picture::new((log.bounds().max + Vec2::Y * 40.0).as_uvec2(), Color::BLACK);
    let drawn = log.draw(&mut screen.engine, now);
    screen.textures.apply(screen.engine.end_frame());
    for mesh in [drawn.text, drawn.sprites] {
        picture.draw(mesh, &screen.textures, Affine2::from_translation(drawn.origin));
    }
    picture
}

#[test]
fn it_sticks_to_the_bottom_until_scrolled_and_again_on_coming_back() {
    let (mut engine, (mut log, _)) = (engine(), numbered(20));
    assert_eq!(texts(&mut log, &mut engine), "15 16 17 18 19");
    log.append("20").unwrap();
    assert_eq!(texts(&mut log, &mut engine), "16 17 18 19 20");

    log.scroll_by(-2.0 * ROW);
    assert_eq!((texts(&mut log, &mut engine).as_str(), log.new_below()), ("14 15 16 17 18", 0));
    for message in [Message::new("21"), Message::new("22"), Message::new("x").channel(7)] {
        log.append(message).unwrap();
    }
    log.set_channels(Channels::Except(vec![7]));
    assert_eq!((texts(&mut log, &mut engine).as_str(), log.new_below()), ("14 15 16 17 18", 2));
    log.scroll_by(3.0 * ROW);
    assert_eq!((texts(&mut log, &mut engine).as_str(), log.new_below()), ("17 18 19 20 21", 1));

    log.scroll_by(100.0);
    log.layout(&mut engine);
    log.append("23").unwrap();
    assert_eq!((texts(&mut log, &mut engine).as_str(), log.new_below()), ("19 20 21 22 23", 0));
}

#[test]
fn the_readers_place_holds_whatever_happens_around_it() {
    let (mut engine, (mut log, ids)) = (engine(), numbered(40));
    log.scroll_to_message(ids[10]);
    log.scroll_by(7.0);
    let before = view(&mut log, &mut engine);
    assert_eq!((before[0].0.as_str(), before[0].1.round()), ("10", -7.0));

    log.prepend(LONG).unwrap();
    log.edit(ids[9], LONG).unwrap();
    log.delete(ids[8]);
    log.delete(ids[30]);
    (0..15).for_each(|_| _ = log.append(LONG).unwrap());
    assert_eq!(log.document(ids[0]), None);
    assert_eq!(view(&mut log, &mut engine), before);

    // When the top message goes, the one after it stays put.
    log.delete(ids[10]);
    assert_eq!(view(&mut log, &mut engine)[1..], before[1..]);
    log.set_channels(Channels::Only(vec![0]));
    assert!(view(&mut log, &mut engine).contains(&before[2]));
}

#[test]
fn history_loads_above_a_reader_who_is_at_the_very_top() {
    let (mut engine, (mut log, _)) = (engine(), numbered(8));
    log.scroll_by(f32::NEG_INFINITY);
    assert_eq!(texts(&mut log, &mut engine), "0 1 2 3 4");
    assert_eq!(log.scrollbar().position, 0.0);
    log.prepend("older").unwrap();
    assert_eq!((texts(&mut log, &mut engine).as_str(), log.new_below()), ("0 1 2 3 4", 0));
    log.scroll_by(-ROW);
    assert_eq!(texts(&mut log, &mut engine), "older 0 1 2 3");
}

#[test]
fn rewrapping_keeps_the_same_words_at_the_top() {
    let (mut engine, mut log) = (engine(), ChatLog::new((200.0, 100.0)));
    let words: Vec<_> = (0..200).map(|number| format!("w{number}")).collect();
    let id = log.append(words.join(" ")).unwrap();
    log.scroll_to_message(id);
    log.scroll_by(10.5 * ROW);
    let mut top_line = |log: &mut ChatLog, width: f32| {
        log.set_size((width, 100.0));
        log.layout(&mut engine);
        let row = log.in_view().next().unwrap();
        let line = row.layout.lines().iter().find(|line| row.origin.y + line.rect.max.y > 0.0);
        line.unwrap().range.clone()
    };
    let first = top_line(&mut log, 200.0);
    for width in [90.0, 333.0, 150.0] {
        assert!(top_line(&mut log, width).contains(&first.start), "at {width}");
    }
    assert_eq!(top_line(&mut log, 200.0), first);
}

#[test]
fn the_scrollbar_follows_the_view_and_can_be_dragged() {
    let (mut engine, (mut log, ids)) = (engine(), numbered(105));
    log.scroll_to_message(ids[25]);
    log.layout(&mut engine);
    assert_near(log.scrollbar().position, 0.25);
    assert_near(log.scrollbar().extent * 105.0, 5.0);

    for count in [3, 8, 30] {
        let mut log = ChatLog::new((200.0, 5.0 * ROW));
        (0..count).for_each(|index| _ = log.append(["hi", LONG, "ho"][index % 3]).unwrap());
        for fraction in [0.0, 0.1, 0.5, 0.8, 1.0] {
            log.scroll_to_fraction(fraction);
            log.layout(&mut engine);
            assert!((log.scrollbar().position - fraction).abs() < 0.02, "{count} at {fraction}");
        }
    }
    let (mut short, _) = numbered(2);
    assert_eq!(view(&mut short, &mut engine)[1].1, 4.0 * ROW);
    assert_eq!(short.scrollbar(), Scrollbar::default());
}

#[test]
fn a_refused_change_leaves_the_log_as_it_was() {
    let (mut engine, (mut log, ids)) = (engine(), numbered(6));
    log.set_capacity(6);
    log.draw(&mut engine, START);
    let long = "x".repeat(16 * 1024 + 1);
    let error = log.append(long.as_str()).unwrap_err();
    assert_eq!(error.to_string(), "the text is 16385 bytes long, over the limit of 16384");
    assert_eq!(log.prepend(long.as_str()), Err(error));
    assert_eq!(log.edit(ids[5], long.as_str()), Err(error));
    assert_eq!(log.prepend("old"), Err(ChatError::Full(6)));
    assert!(log.ids().eq(ids.iter().copied()) && !log.draw(&mut engine, START).changes.any());

    log.append(&long[1..]).unwrap();
    assert_eq!((log.edit(ids[0], "new"), log.delete(ids[0])), (Err(ChatError::Gone), false));
}

#[test]
fn each_change_lays_out_only_what_comes_into_view() {
    let (mut engine, (mut log, ids)) = (engine(), numbered(100_000));
    let mut cost_of = |change: &dyn Fn(&mut ChatLog)| {
        let before = engine.as_mut().work();
        change(&mut log);
        log.draw(&mut engine, START);
        let after = engine.as_mut().work();
        (after.shaped - before.shaped, after.wrapped - before.wrapped)
    };
    assert_eq!(cost_of(&|_| ()), (5, 5));
    assert_eq!(cost_of(&|log| _ = log.append("new")), (1, 1));
    assert_eq!(cost_of(&|log| log.set_channels(Channels::Only(vec![0]))), (2, 2));
    assert_eq!(cost_of(&|log| log.scroll_by(-1.0)), (1, 1));
    assert_eq!(cost_of(&|log| log.scroll_by(-1.0)), (0, 0));
    assert_eq!(cost_of(&|log| log.set_size((250.0, 5.0 * ROW))), (0, 6));
    assert_eq!(cost_of(&|log| _ = log.edit(ids[4], "far away")), (0, 0));
    assert_eq!(cost_of(&|log| log.scroll_to_fraction(0.4321)), (6, 6));
    assert!(cost_of(&|log| log.scroll_by(-400_000.0)).0 <= 6);
}

#[test]
fn an_idle_frame_allocates_and_rewrites_nothing() {
    let (mut engine, (mut log, _)) = (engine(), numbered(50));
    log.set_bubble(Bubble::solid(BLUE));
    log.append(markup::parse("<a href=x>link</a> <sprite=blink>").unwrap()).unwrap();
    log.scroll_by(-3.5);
    log.draw(&mut engine, START);
    log.handle(Input::Move(Pointer::mouse((20.0, 100.0))));
    assert_eq!(log.attention().cursor, Cursor::Hand);
    assert_eq!(log.draw(&mut engine, START).next_change, Some(millis(100)));
    engine.end_frame();
    let (work, idle) = (engine.as_mut().work(), || {
        assert!(!log.draw(&mut engine, millis(50)).changes.any());
        assert!(engine.end_frame().is_empty());
    });
    assert_eq!(allocation_counter::measure(idle).count_total, 0);
    assert_eq!(engine.as_mut().work(), work);
    let changes = log.draw(&mut engine, millis(100)).changes;
    assert!(changes.sprites && !changes.text);
}

#[test]
fn a_message_looks_as_its_label_does_and_is_cut_at_the_edges() {
    let source = "<u>one</u> <sprite=a> <color=#0f0>two</color>";
    let (mut screen, mut log) = (Screen::new(engine()), ChatLog::new((120.0, ROW)));
    (0..3).for_each(|_| _ = log.append(markup::parse(source).unwrap()).unwrap());
    let (alone, in_log) = (picture(source), show(&mut screen, &mut log, START));
    assert!((0..80).all(|x| (0..22).all(|y| alone.pixel(x, y) == in_log.pixel(x, y))));

    log.set_position((0.0, 30.0));
    log.scroll_by(-11.0);
    let cut = show(&mut screen, &mut log, START);
    let has_ink = |y| (0..120).any(|x| cut.pixel(x, y) != Color::BLACK);
    assert_eq!([29, 30, 51, 52].map(has_ink), [false, true, true, false]);
}

#[test]
fn messages_fade_with_age_unless_the_reader_scrolls_back() {
    let (mut screen, mut log) = (Screen::new(engine()), ChatLog::new((100.0, 30.0)));
    log.set_bubble(Bubble::sprite("c", Fill::simple()));
    log.set_fading(Fading { after: millis(1000), over: millis(400) });
    log.append("old").unwrap();
    log.append(markup::parse("<link=x><sprite=a></link>").unwrap()).unwrap();
    assert_eq!(log.draw(&mut screen.engine, millis(5000)).next_change, Some(millis(6000)));
    let mut colors_at = |log: &mut ChatLog, time| {
        let picture = show(&mut screen, log, millis(time));
        [(2, 15), (16, 15), (40, 15)].map(|(x, y)| picture.pixel(x, y))
    };
    assert_eq!(colors_at(&mut log, 6000), [BLUE, RED, Color::BLACK]);
    let [bubble, image, _] = colors_at(&mut log, 6200);
    assert_eq!((bubble.b, image.r), (128, 128));
    assert!(log.link_at((16.0, 15.0)).is_some());
    assert_eq!(colors_at(&mut log, 6400), [Color::BLACK; 3]);
    assert!(log.link_at((16.0, 15.0)).is_none());
    log.handle(Input::SelectAll);
    assert_eq!(colors_at(&mut log, 8000), [BLUE, RED, Color::BLACK]);
    log.handle(Input::Dismiss);
    log.scroll_by(-1.0);
    assert_eq!(colors_at(&mut log, 9000), [BLUE, RED, Color::BLACK]);
}

#[test]
fn the_view_survives_losing_its_textures() {
    let (mut screen, (mut log, _)) = (Screen::new(engine()), numbered(9));
    log.set_bubble(Bubble::solid(BLUE));
    let before = show(&mut screen, &mut log, START);
    screen.textures = Default::default();
    screen.engine.resend_textures();
    assert_eq!(show(&mut screen, &mut log, START), before);
}

#[test]
fn lengths_that_are_no_lengths_draw_nothing_and_lose_nothing() {
    let (mut engine, (mut log, ids)) = (engine(), numbered(30));
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        log.scroll_to_message(ids[3]);
        for size in [(bad, 50.0), (50.0, bad)] {
            log.set_size(size);
            assert!(log.draw(&mut engine, START).text.is_empty());
        }
        log.set_size((300.0, 2.0 * ROW));
        assert_eq!(texts(&mut log, &mut engine), "3 4");
        log.set_spacing(bad);
        log.scroll_to_fraction(bad);
        log.scroll_by(bad);
        log.set_anchor(log.anchor().map(|anchor| Anchor { y: bad, ..anchor }));
        let bounds = log.draw(&mut engine, START).text.bounds().unwrap();
        assert!(bounds.min.is_finite() && bounds.max.is_finite());
    }
}

#[test]
fn a_scroll_and_an_arrival_in_one_frame_count_in_their_order() {
    let engine = &mut engine();
    let [apart, together] = [true, false].map(|has_frame_between| {
        let (mut log, _) = numbered(50);
        log.layout(engine);
        log.scroll_by(-40.0);
        if has_frame_between {
            log.layout(engine);
        }
        for _ in 0..3 {
            log.append("new").unwrap();
        }
        (view(&mut log, engine), log.new_below())
    });
    assert_eq!((&together, apart.1), (&apart, 3));
}

#[test]
fn a_panel_shows_a_log_over_a_solid_background() {
    let (mut screen, mut panel, (mut log, _)) = (Screen::new(engine()), Panel::new(), numbered(9));
    let (mut back, bounds) = (Item::default(), log.bounds());
    back.mesh.fill(&screen.engine.solid_sprite(), bounds, Fill::simple().tint(BLUE)).unwrap();
    panel.insert(back.clip(Rect::new(100.0, 0.0, 50.0, 500.0)));
    let item = panel.insert(Item::default());
    log.draw_in(&mut panel, item, &mut screen.engine, START);
    let alone = show(&mut screen, &mut log, START);

    let mut picture = Picture::new(alone.size(), Color::BLACK);
    picture.draw_panel(&panel.update(), &screen.textures, Affine2::IDENTITY);
    let differing: Vec<_> =
        pixels(&picture).zip(pixels(&alone)).filter(|(own, other)| own != other).collect();
    assert_eq!(differing, vec![(BLUE, Color::BLACK); 50 * bounds.height() as usize]);
}
