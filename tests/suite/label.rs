//! The widget redoes only what changed, and says when nothing did.

use crate::support::*;
use quadtext::*;

/// How many times `change` and the next draw shape and wrap, and whether the text mesh is new.
fn cost_of(change: impl FnOnce(&mut Label, &mut Engine)) -> (u64, u64, bool) {
    let (mut engine, mut label) =
        (engine(), label("<color=red>one</color> two <sprite=a>").width(200.0));
    label.draw(&mut engine, START);
    let before = engine.as_mut().work();
    change(&mut label, &mut engine);
    let changed = label.draw(&mut engine, START).changes.text;
    let after = engine.as_mut().work();
    (after.shaped - before.shaped, after.wrapped - before.wrapped, changed)
}

#[test]
fn each_change_redoes_only_its_own_stages() {
    let parse = |markup| markup::parse(markup).unwrap();
    assert_eq!(cost_of(|_, _| ()), (0, 0, false));
    assert_eq!(cost_of(|label, _| label.set_width(200.0)), (0, 0, false));
    assert_eq!(cost_of(|label, _| label.set_document(&label.document().clone())), (0, 0, false));
    assert_eq!(cost_of(|label, _| label.set_position((5.0, 5.0))), (0, 0, false));
    assert_eq!(cost_of(|label, _| label.set_color(BLUE)), (0, 0, true));
    assert_eq!(cost_of(|label, _| label.set_opacity(0.5)), (0, 0, true));
    assert_eq!(cost_of(|_, engine| engine.set_scale(2.0)), (0, 0, true));
    assert_eq!(cost_of(|label, _| label.set_width(30.0)), (0, 1, true));
    assert_eq!(
        cost_of(|label, _| label.set_style(Style::new().align(Align::Center))),
        (0, 1, true)
    );
    assert_eq!(
        cost_of(|label, _| label.set_document(&parse("one <u>two</u> <sprite=a>"))),
        (0, 1, true)
    );
    assert_eq!(cost_of(|label, _| label.set_style(Style::new().size(20.0))), (1, 1, true));
    assert_eq!(cost_of(|label, _| label.set_text("new")), (1, 1, true));
}

#[test]
fn measuring_touches_no_atlas() {
    let mut engine = Engine::with_options(Fonts::embedded(), options());
    assert!(Label::new("tooltip").measure(&mut engine).x > 40.0);
    assert!(engine.atlas_bytes() == 0 && engine.end_frame().is_empty());
}

#[test]
fn a_layout_made_on_a_worker_is_drawn_as_it_is() {
    fn shareable(_: &(impl Send + Sync)) {}
    let (mut screen, mut label) = (Screen::new(engine()), label("from afar <sprite=a>"));
    let mut layouter = screen.engine.new_layouter();
    shareable(&(&screen.engine, &label, &layouter));
    std::thread::scope(|scope| scope.spawn(|| label.measure(&mut layouter)).join().unwrap());
    assert_eq!(screen.show(&mut label, START), picture("from afar <sprite=a>"));
    assert_eq!(screen.engine.as_mut().work(), Work::default());
}

#[test]
fn lengths_that_are_no_lengths_draw_nothing() {
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut engine = engine();
        for mut label in
            [label("a<sprite=a>").width(bad), label("a<sprite=a>").style(Style::new().size(bad))]
        {
            let drawn = label.draw(&mut engine, START);
            assert!(drawn.text.is_empty() && drawn.sprites.is_empty());
            assert!(matches!(
                drawn.layout.warnings().next().unwrap().kind,
                WarningKind::BadLength(_)
            ));
        }
        engine.set_scale(bad);
        assert!(label("a").draw(&mut engine, START).text.is_empty());
    }
}

/// The allocations made to draw new messages, after others with the same characters.
fn allocations_for(seen: &str, new: &[&str]) -> u64 {
    let (mut engine, mut label) =
        (Engine::with_options(fonts(), options()), Label::default().width(120.0));
    let mut draw_all = |messages: &[&str]| {
        for message in messages {
            label.set_text(message);
            assert!(!label.draw(&mut engine, START).text.is_empty());
            engine.end_frame();
        }
    };
    draw_all(&[seen]);
    // Moves each glyph along, so that it gets drawn at every subpixel step.
    for c in seen.chars() {
        (0..8).for_each(|shift| draw_all(&[&format!("{}{c}.", " ".repeat(shift))]));
    }
    allocation_counter::measure(|| draw_all(new)).count_total
}

#[test]
fn a_new_message_allocates_nothing_once_warm() {
    let english = allocations_for(
        "the quick brown fox jumps over the lazy dog, twice",
        &["who wants a sword", "never seen before, this"],
    );
    let chinese = allocations_for(
        "今天打副本，明天休息。我们一起去吧",
        &["明天我们一起打副本，去吧。", "休息"],
    );
    assert_eq!((english, chinese), (0, 0));
}

#[test]
#[ignore = "needs chat files in $QUADTEXT_DATA"]
fn real_chat_allocates_only_to_learn_new_characters_and_glyphs() {
    use icu_properties::{CodePointMapData, props::BidiClass};
    let right_to_left = |c| {
        let class = CodePointMapData::<BidiClass>::new().get(c);
        matches!(class, BidiClass::RightToLeft | BidiClass::ArabicLetter)
    };
    let data = std::env::var("QUADTEXT_DATA").unwrap();
    for language in ["en", "zh", "ar", "th"] {
        let chat = std::fs::read_to_string(format!("{data}/chat/{language}.txt")).unwrap();
        let messages: Vec<_> = chat.lines().collect();
        let (first, second) = messages.split_at(messages.len() / 2);
        let mut engine = Engine::with_options(fonts(), options());
        let mut label = Label::default().width(400.0);
        let mut allocating = |messages: &[&str]| {
            let counts = messages.iter().map(|&message| {
                let allocations = allocation_counter::measure(|| {
                    label.set_text(message);
                    label.draw(&mut engine, START);
                    engine.end_frame();
                });
                (message.to_owned(), allocations.count_total)
            });
            counts.filter(|&(_, count)| count > 0).collect::<Vec<_>>()
        };
        let [_, new, again] = [first, second, second].map(&mut allocating);
        let mean = new.iter().map(|&(_, count)| count as f64).sum::<f64>() / second.len() as f64;
        println!(
            "{language}: {} of {} new messages allocate, {mean:.2} times a message",
            new.len(),
            second.len()
        );
        if matches!(language, "en" | "zh") {
            assert!(new.len() < second.len() / 10, "{language}");
            // unicode-bidi allocates, and even these files hold a few lines of Arabic or Hebrew.
            for (message, _) in again {
                assert!(message.contains(right_to_left), "{message:?} allocates every time");
            }
        }
    }
}

#[test]
fn a_stamp_lasts_as_long_as_the_meshes_and_is_no_other_labels() {
    let mut engine = quadtext::Engine::new();
    let mut stamp = |label: &mut Label| label.draw(&mut engine, Default::default()).stamp;
    let mut label = Label::new("one");
    let first = stamp(&mut label);
    label.set_position((5.0, 5.0));
    assert_eq!(stamp(&mut label), first);
    assert_ne!(stamp(&mut Label::new("two")), first);
    label.set_visible(false);
    assert_ne!(stamp(&mut label), first);
}
