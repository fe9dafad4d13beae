//! Reveal, outlines, effects and colour emoji.

use crate::support::*;
use quadtext::*;

fn emoji_engine() -> Engine {
    let mut engine = engine();
    engine.add_font(bundled("NotoColorEmoji.ttf"));
    engine
}

/// The count of text quads at each step of a reveal.
fn steps(markup: &str, last: usize) -> Vec<usize> {
    let (mut engine, mut label) = (emoji_engine(), label(markup));
    let step = |count| {
        label.set_reveal(count);
        quads(label.draw(&mut engine, START).text).len()
    };
    (0..=last).map(step).collect()
}

fn is_colorful(picture: &preview::Picture) -> bool {
    pixels(picture)
        .filter(|pixel| pixel.r.max(pixel.g).max(pixel.b) - pixel.r.min(pixel.g).min(pixel.b) > 60)
        .count()
        > 20
}

#[test]
fn revealed_glyphs_are_at_their_final_places() {
    for text in ["the last word wraps", "המילה האחרונה נשברת"] {
        let (mut engine, mut label) = (engine(), label(text).width(120.0));
        let whole = label.draw(&mut engine, START).text.clone();
        for count in 0..=19 {
            label.set_reveal(count);
            let shown = quads(label.draw(&mut engine, START).text);
            assert_eq!(shown.len(), text.chars().take(count).filter(|&c| c != ' ').count());
            assert!(shown.iter().all(|quad| quads(&whole).contains(quad)));
        }
    }
}

#[test]
fn an_image_is_one_step_and_its_link_waits_for_it() {
    let (mut engine, mut label) = (engine(), label("hit <quad name=a des=x>!"));
    let center = image_rects(label.layout(&mut engine))[0].center();
    let shown = [4, 5].map(|count| {
        label.set_reveal(count);
        (quads(label.draw(&mut engine, START).sprites).len(), label.link_at(center).is_some())
    });
    assert_eq!(shown, [(0, false), (1, true)]);
}

#[test]
fn a_ligature_comes_with_its_first_letter_and_an_emoji_comes_whole() {
    assert_eq!(steps("office👨‍👩‍👧!", 8), [0, 1, 2, 2, 2, 3, 4, 5, 6]);
}

#[test]
fn an_underline_grows_with_the_reveal() {
    let (mut engine, mut label) = (engine(), label("<u>mmmm"));
    label.set_reveal(2);
    let drawn = label.draw(&mut engine, START);
    assert!((rect_of(&quads(drawn.text)[2]).width() - drawn.layout.size().x / 2.0).abs() <= 1.0);
}

#[test]
fn only_the_revealed_part_of_a_link_answers() {
    let mut engine = engine();
    let mut label = Label::new(markup::parse("<a href=x>iron sword</a>").unwrap());
    let (_, rect) = label.layout(&mut engine).link_rects().next().unwrap();
    let ends = [rect.min.x + 1.0, rect.max.x - 1.0].map(|x| (x, (rect.min.y + rect.max.y) / 2.0));
    for (count, answers) in [(0, [false, false]), (4, [true, false]), (10, [true, true])] {
        label.set_reveal(count);
        label.draw(&mut engine, START);
        assert_eq!(ends.map(|end| label.link_at(end).is_some()), answers, "{count}");
    }
}

#[test]
fn a_reveal_says_what_it_has_just_shown() {
    let mut label = label("<action=start>Hi.<action=pause> e\u{301}");
    let mut step = |count: usize| {
        let revealed = label.set_reveal(count);
        (
            revealed.text().to_owned(),
            revealed.actions().collect::<Vec<_>>().join(","),
            revealed.is_complete(),
        )
    };
    let expected = [
        (0, "", ""),
        (1, "H", "start"),
        (3, "i.", "pause"),
        (3, "", ""),
        (9, " e\u{301}", ""),
        (2, "", ""),
        (3, ".", "pause"),
    ];
    for (count, text, actions) in expected {
        assert_eq!(step(count), (text.to_owned(), actions.to_owned(), count == 9));
    }
}

#[test]
fn a_frame_of_reveal_fade_or_an_effect_neither_lays_out_nor_allocates() {
    type Step = fn(&mut Label, usize);
    let reveal: Step = |label, frame| _ = label.set_reveal(frame / 2);
    let fade: Step = |label, frame| label.set_opacity(0.99 - frame as f32 / 50.0);
    for (markup, step) in [
        ("<outline><wave>one <sprite=a> two</wave> <u><rainbow>three", reveal),
        ("<wave>one <sprite=blink> two</wave> <rainbow>three", fade),
        ("<outline><shadow>one two <u>three", fade),
    ] {
        let (mut engine, mut label) = (engine(), label(markup).width(80.0));
        for _ in 0..3 {
            label.draw(&mut engine, START);
            engine.end_frame();
            step(&mut label, 0);
        }
        let work = engine.as_mut().work();
        let allocations = allocation_counter::measure(|| {
            for frame in 1..40 {
                step(&mut label, frame);
                assert!(
                    label.draw(&mut engine, millis(frame as u64 * 16)).changes.text || frame < 2
                );
                engine.end_frame();
            }
        });
        assert_eq!((allocations.count_total, engine.as_mut().work()), (0, work), "{markup}");
    }
}

#[test]
fn an_effect_asks_for_every_frame_and_depends_only_on_the_time() {
    let (mut engine, mut label) = (engine(), label("<shake>x"));
    let first = label.draw(&mut engine, millis(130)).text.clone();
    assert!(!label.draw(&mut engine, millis(130)).changes.any());
    assert_eq!(label.draw(&mut engine, millis(900)).next_change, Some(millis(900)));
    assert_eq!(label.draw(&mut engine, millis(130)).text, &first);
}

#[test]
fn shadows_then_outlines_lie_under_all_glyphs() {
    let mut label = Label::new("ab").style(Style::new().outline(RED, 3.0).shadow(BLUE, (2.0, 2.0)));
    let mesh = quads(label.draw(&mut engine(), START).text);
    let colors = [BLUE, BLUE, RED, RED, Color::WHITE, Color::WHITE].map(Color::premultiplied);
    assert_eq!(mesh.iter().map(|quad| quad[0].color).collect::<Vec<_>>(), colors);
    assert_eq!(rect_of(&mesh[2]).size(), rect_of(&mesh[4]).size() + 6.0);
    assert_eq!(rect_of(&mesh[0]), rect_of(&mesh[2]).translated((2.0, 2.0)));
}

#[test]
fn an_outline_past_the_limit_is_clamped_with_a_warning() {
    let mut label = label("<outline width=5000>.");
    let drawn = label.draw(&mut engine(), START);
    assert!(drawn.text.bounds().unwrap().width() < 140.0);
    assert_eq!(
        drawn.layout.warnings().next().unwrap().kind,
        WarningKind::Clamped { what: "outline width", limit: 64.0 }
    );
}

#[test]
fn letter_spacing_never_pulls_arabic_apart() {
    assert_eq!(glyphs(&lay_out("<cspace=5>السلام", None)), glyphs(&lay_out("السلام", None)));
}

#[test]
fn a_sequence_is_one_colour_glyph_that_takes_only_the_texts_alpha() {
    let mut screen = Screen::new(emoji_engine());
    for sequence in ["👩‍🚀", "👍🏽", "🇧🇷", "1\u{fe0f}\u{20e3}"] {
        let mut label = label(&format!("<size=32><color=#00ff00f0>{sequence}")).width(1.0);
        assert!(is_colorful(&screen.show(&mut label, START)), "{sequence}");
        let drawn = label.draw(&mut screen.engine, START);
        assert_eq!(
            (drawn.layout.lines().len(), quads(drawn.text).len(), drawn.text.vertices[0].color),
            (1, 1, [0xf0; 4])
        );
    }
}

#[test]
fn variation_selectors_choose_between_text_and_emoji() {
    let mut engine = emoji_engine();
    let emoji = engine.fonts().as_slice().len() - 1;
    let fonts = ["♥", "♥\u{fe0e}", "♥\u{fe0f}", "😀\u{fe0e}", "1"]
        .map(|text| Label::new(text).layout(&mut engine).glyph_runs().next().unwrap().font);
    assert_eq!(fonts, [CJK, CJK, emoji, emoji, LATIN]);
}

#[test]
#[ignore = "needs Debian's unicode-data and fonts-noto-color-emoji, and colour fonts in $QUADTEXT_DATA"]
fn real_colour_fonts_draw_every_emoji_as_one_cluster_with_ink() {
    let list = std::fs::read_to_string("/usr/share/unicode/emoji/emoji-test.txt").unwrap();
    let codes = list.lines().filter_map(|line| line.split_once("; fully-qualified"));
    let to_char = |code| char::from_u32(u32::from_str_radix(code, 16).unwrap()).unwrap();
    let sequences: Vec<String> =
        codes.map(|(codes, _)| codes.split_whitespace().map(to_char).collect()).collect();
    let folder =
        std::fs::read_dir(format!("{}/fonts", std::env::var("QUADTEXT_DATA").unwrap())).unwrap();
    for path in folder
        .map(|entry| entry.unwrap().path())
        .chain(["/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf".into()])
    {
        let font = Font::open(&path).unwrap();
        let mut screen = Screen::new(Engine::with_options(Fonts::embedded(), options()));
        screen.engine.add_font(font.clone());
        let is_drawn = |c: char| font.has_char(c) || matches!(c, '\u{200d}' | '\u{fe0f}');
        let mut count = 0;
        for sequence in sequences.iter().filter(|sequence| sequence.chars().all(is_drawn)) {
            let mut label = Label::new(sequence.as_str()).width(1.0);
            screen.show(&mut label, START);
            let drawn = label.draw(&mut screen.engine, START);
            let is_one_cluster = drawn
                .layout
                .glyph_runs()
                .all(|run| run.font == 2 && run.glyphs.iter().all(|glyph| glyph.cluster == 0));
            let mut picture = preview::Picture::new((24, 24), Color::TRANSPARENT);
            picture.draw(drawn.text, &screen.textures, Default::default());
            assert!(
                is_one_cluster && pixels(&picture).any(|pixel| pixel.a > 0),
                "{path:?}: {sequence:?}"
            );
            count += 1;
        }
        let sample: String = ('\u{1f600}'..='\u{1f64f}')
            .chain('\u{f0100}'..='\u{f0103}')
            .filter(|&c| font.has_char(c))
            .take(4)
            .collect();
        assert!(is_colorful(&screen.show(&mut Label::new(sample), START)), "{path:?}");
        println!("{path:?}: {count} of {} sequences", sequences.len());
    }
}

#[test]
fn a_mark_turns_with_its_base() {
    let gap = |markup| {
        let mut label = label(markup);
        let [base, mark] = quads(label.draw(&mut engine(), START).text) else {
            panic!("two glyphs")
        };
        [base, mark]
            .map(|quad| glam::Vec2::from(quad[0].position).midpoint(quad[2].position.into()))
            .into_iter()
            .reduce(|a, b| a - b)
            .unwrap()
    };
    assert!(gap("<rotate=180>x\u{301}").abs_diff_eq(-gap("<rotate=0>x\u{301}"), 0.01));
}

#[test]
fn an_alpha_tag_fades_bars_too() {
    assert_eq!(ink(&picture("<alpha=#00><mark=#ff0>s</mark><u color=red>s")), 0.0);
}
