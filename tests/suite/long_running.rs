//! Widgets that live for a whole game: what they keep in memory, and what they leave in a panel.

use crate::support::*;
use quadtext::*;

/// An engine whose own caches have taken all that they take at once.
fn warm_engine() -> Engine {
    let mut engine = engine();
    label(&"warm <b>x</b> ".repeat(1000)).draw(&mut engine, START);
    engine.end_frame();
    engine
}

#[test]
fn a_log_gives_back_what_long_messages_took() {
    for (message, clears) in [(" ".repeat(16_000), true), ("x\t".repeat(2000), false)] {
        let (mut engine, mut log) = (warm_engine(), ChatLog::new((400.0, 300.0)).capacity(40));
        let kept = allocation_counter::measure(|| {
            (0..40).for_each(|_| assert!(log.append(&*message).is_ok()));
            for _ in 0..2 {
                log.draw(&mut engine, START);
                log.scroll_by(-250.0);
            }
            if clears {
                log.clear();
            } else {
                (0..40).for_each(|_| assert!(log.append("x").is_ok()));
                log.scroll_to_bottom();
                log.draw(&mut engine, START);
            }
        });
        assert!(kept.bytes_current < 1 << 20, "{} of {}", kept.bytes_current, kept.bytes_max);
    }
}

#[test]
fn a_label_and_its_panel_give_back_what_a_long_text_took() {
    for long in [
        "warm x ".repeat(30_000),
        "<outline><b>x</b><sprite=a><link=x>x</link>\n".repeat(250) + &"<space=1>".repeat(30_000),
    ] {
        let (mut engine, mut label, mut panel) =
            (warm_engine(), Label::default().width(300.0), Panel::new());
        let item = panel.insert(Item::default());
        let kept = allocation_counter::measure(|| {
            for source in [&*long, &(long.clone() + "x"), "x", "xx"] {
                label.set_document(&markup::parse(source).unwrap());
                label.draw_in(&mut panel, item, &mut engine, START);
                engine.end_frame();
                panel.update();
            }
        });
        assert!(kept.bytes_max > 10 << 20 && kept.bytes_current < 1 << 20, "{kept:?}");
    }
}

#[test]
fn too_many_runs_or_lines_are_refused() {
    let mut options = options();
    options.limits.runs = 100;
    for (text, width) in
        [("x\n".repeat(51), None), ("x\t".repeat(51), None), ("x".repeat(101), Some(1.0))]
    {
        let mut label = Label::new(text).width(width);
        let drawn = label.draw(&mut engine_with(options), START);
        assert!(drawn.text.is_empty() && drawn.layout.lines().is_empty());
        assert_eq!(drawn.layout.warnings().next().unwrap().kind, WarningKind::TooManyRuns(100));
    }
    assert_eq!(Label::new("x\n".repeat(49)).layout(&mut engine_with(options)).lines().len(), 50);
}

#[test]
fn text_past_the_limit_on_quads_shows_through_a_viewport() {
    let mut options = options();
    options.limits.label_quads = 300;
    let mut engine = engine_with(options);
    for line in ["xxxx\n", "אבגד\n"] {
        let mut label = label(&format!("<outline><shadow><u>{}", line.repeat(100)));
        let drawn = label.draw(&mut engine, START);
        assert!((200..=300).contains(&quads(drawn.text).len()));
        assert_eq!(drawn.layout.warnings().next().unwrap().kind, WarningKind::TooManyQuads(300));
        let bottom = drawn.layout.size().y;
        label.set_viewport(Rect::new(0.0, bottom - 100.0, 100.0, 100.0));
        assert!(label.draw(&mut engine, START).text.bounds().unwrap().max.y > bottom - 30.0);
    }
}

#[test]
fn updates_stay_bounded_while_no_frame_is_ended() {
    let mut options = options();
    (options.atlas_page_side, options.atlas_bytes) = (128, 256 << 10);
    let letters = han(1500);
    for keeps_label in [true, false] {
        let (mut screen, mut label) = (Screen::new(engine_with(options)), Label::default());
        for (frame, letter) in letters.iter().enumerate() {
            if !keeps_label {
                label = Label::default();
            }
            label.set_text(&letter.to_string());
            label.draw(&mut screen.engine, millis(16 * frame as u64));
        }
        let updates = screen.engine.end_frame();
        assert!(bytes_written(updates) < 2 * options.atlas_bytes, "{}", bytes_written(updates));
        screen.textures.apply(updates);
        for text in [letters[1499], letters[0]].map(String::from) {
            label.set_text(&text);
            assert_eq!(difference(&screen.show(&mut label, START), &picture(&text)), 0);
        }
    }
}

#[test]
fn a_link_in_a_panel_answers_only_where_it_is_revealed() {
    let (mut engine, mut panel) = (engine(), Panel::new());
    let item = panel.insert(Item::default());
    for (markup, first, last) in
        [("Go to <a href=x>the cave</a>", 'h', 'v'), ("לך אל <a href=x>המערות</a>", 'ה', 'ת')]
    {
        let mut label = label(markup);
        let layout = label.layout(&mut engine).clone();
        for (reveal, answers) in [(3, [false, false]), (8, [true, false]), (99, [true, true])] {
            label.set_reveal(reveal);
            label.draw_in(&mut panel, item, &mut engine, START);
            let answer = |c| {
                panel
                    .hit((glyph_of(&layout, c).position.x + 2.0, 10.0))
                    .and_then(|hit| hit.tag)
                    .is_some()
            };
            assert_eq!([first, last].map(answer), answers, "{markup} {reveal}");
        }
    }
}

#[test]
fn an_item_shows_whatever_was_last_drawn_into_it() {
    let (mut engine, mut panel) = (engine(), Panel::new());
    let item = panel.insert(Item::default());
    let count = |panel: &Panel| quads(&panel.get(item).unwrap().mesh).len();
    let mut labels = [label("<link=x>A"), label("BB")];
    for (index, expected) in [(0, 1), (1, 2), (0, 1)] {
        labels[index].draw_in(&mut panel, item, &mut engine, START);
        assert_eq!(count(&panel), expected);
    }
    let mut log = ChatLog::new((100.0, 100.0));
    for (text, expected) in [("CCC", 3), ("DD", 5)] {
        log.append(text).unwrap();
        log.draw(&mut engine, START);
        log.draw_in(&mut panel, item, &mut engine, START);
        assert_eq!((count(&panel), panel.get(item).unwrap().regions.len()), (expected, 0));
    }
    labels[0].set_text("AAAA");
    labels[0].draw(&mut engine, START);
    labels[0].draw_in(&mut panel, item, &mut engine, START);
    assert_eq!(count(&panel), 4);

    panel.update();
    labels[0].draw_in(&mut panel, item, &mut engine, START);
    assert!(panel.update().changes.vertices.is_empty());
}

#[test]
fn a_clock_that_is_read_for_each_label_frees_no_page_of_the_frame() {
    let mut options = options();
    (options.atlas_page_side, options.atlas_bytes) = (128, 64 << 10);
    let mut engine = engine_with(options);
    let draw = |(letter, micros): (char, u64)| {
        let now = std::time::Duration::from_micros(50 * micros);
        Label::new(letter.to_string()).draw(&mut engine, now).text.clone()
    };
    let meshes: Vec<_> = han(600).into_iter().zip(1..).map(draw).collect();
    engine.end_frame();
    assert!(engine.atlas_warning().is_some() && meshes.iter().all(|mesh| engine.is_current(mesh)));
}
