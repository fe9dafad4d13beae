//! Where one script, direction or font meets another.

use crate::support::*;
use quadtext::markup::Template;
use quadtext::*;

fn ids(document: impl Into<Document>, engine: &mut Engine) -> Vec<GlyphId> {
    let mut label = Label::new(document);
    label.layout(engine).shaped().runs().flat_map(|run| run.glyphs).map(|glyph| glyph.id).collect()
}

fn x_of(layout: &Layout, c: char) -> f32 {
    let offset = layout.document().text().find(c).unwrap() as u32;
    glyphs(layout).iter().find(|glyph| glyph.cluster == offset).unwrap().position.x
}

fn engine_with_emoji() -> Engine {
    let mut engine = engine();
    engine.add_font(bundled("NotoColorEmoji.ttf"));
    engine
}

#[test]
fn emoji_stay_whole_after_any_script() {
    let engine = &mut engine_with_emoji();
    let alone = ids("👍🏽🇰🇭", engine);
    assert_eq!(alone.len(), 2);
    for letter in ["a", "ក", "က", "क", "ก", "א"] {
        let mut after = ids(format!("a {letter} 👍🏽🇰🇭"), engine).split_off(4);
        after.retain(|id| !alone.contains(id));
        assert_eq!(after, [], "{letter}");
    }
}

#[test]
fn a_flag_of_tags_stays_whole_at_the_end_of_an_isolate() {
    let (engine, england) =
        (&mut engine_with_emoji(), "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}");
    let message = Template::new("a {text}").fill(&[("text", &format!("ש {england}"))]).unwrap();
    let mut label = Label::new(message);
    let shaped = label.layout(engine).shaped();
    assert!(shaped.document().text()[shaped.runs().last().unwrap().range].ends_with(england));
}

#[test]
fn symbols_after_a_word_of_the_other_direction_lose_its_script() {
    let layout = lay_out("a ש -> c", None);
    let arrow = layout.shaped().runs().find(|run| run.range.contains(&5)).unwrap();
    assert_eq!((arrow.script, arrow.direction), ("Zyyy", Direction::LeftToRight));
}

#[test]
fn a_gap_keeps_the_order_of_the_words_around_it() {
    let layout = lay_out("a אב<space=4>גד", None);
    assert!(x_of(&layout, 'ג') < x_of(&layout, 'ב'));
}

#[test]
fn a_line_separator_keeps_the_direction_of_its_paragraph() {
    for (separator, goes_on) in [('\u{2028}', true), ('\u{b}', true), ('\n', false)] {
        let layout = lay_out(&format!("אב{separator}abc!"), 200.0);
        assert_eq!(x_of(&layout, '!') < x_of(&layout, 'a'), goes_on, "{separator:?}");
    }
}

#[test]
fn decomposed_letters_find_the_font_that_has_them_composed() {
    let engine = &mut engine();
    assert_eq!(ids("a \u{1112}\u{1161}\u{11ab}", engine), ids("a 한", engine));
}

#[test]
fn letters_join_neither_a_players_text_nor_across_a_gap() {
    let engine = &mut engine();
    let alone = ids("ب", engine);
    assert_ne!(ids("ب\u{200d}", engine)[..alone.len()], alone);
    let named = Template::new("ب{name}").fill(&[("name", "\u{200d}ب")]).unwrap();
    assert_eq!(ids(named, engine)[..alone.len()], alone);
    assert_eq!(ids(markup::parse("ب<space=20>ب").unwrap(), engine), alone.repeat(2));
}

#[test]
fn a_nukta_after_a_virama_is_shaped_alike_by_a_warm_cache() {
    let (engine, word) = (&mut engine(), "\u{91c}\u{94d}\u{93c}\u{92f}");
    let cold = ids(word, engine);
    ids("नमस्ते ".repeat(200), engine);
    assert_eq!(ids(word, engine), cold);
}

#[test]
#[ignore = "needs colour fonts in $QUADTEXT_DATA"]
fn real_colour_glyphs_in_the_foreground_colour_take_the_texts() {
    let path =
        format!("{}/fonts/test_glyphs-glyf_colr_1.ttf", std::env::var("QUADTEXT_DATA").unwrap());
    let mut screen = Screen::new(Engine::with_options(Font::open(path).unwrap(), options()));
    let picture = screen.show(&mut label("<color=red>\u{f0b06}"), START);
    assert!(pixels(&picture).any(|pixel| pixel == RED));
}
