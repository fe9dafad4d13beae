//! Wrapping, direction and alignment.

use crate::support::*;
use proptest::prelude::*;
use quadtext::*;

/// Text in many scripts, with the characters that trouble line breakers.
pub fn awkward_text() -> impl Strategy<Value = String> {
    let parts = [
        "the",
        "office",
        "AVATAR",
        " ",
        " ",
        " ",
        "  ",
        "-",
        ",",
        "(",
        ")",
        "12.5",
        "\n",
        "\r\n",
        "\t",
        "\u{1c}",
        "שלום",
        "مرحبا",
        "今天",
        "，",
        "한국어",
        "がっこう",
        "สวัสดีครับ",
        "नमस्ते",
        "e\u{301}",
        "\u{301}",
        "\u{200d}",
        "\u{2060}",
        "\u{ad}",
        "\u{a0}",
        "\u{202e}",
        "\u{2067}",
        "\u{2069}",
        "👩‍🚀",
        "🇫🇷",
        "<b>",
        "</b>",
        "<size=24>",
        "</size>",
        "<color=red>",
        "</color>",
        "<u>",
        "<link=x>",
        "</link>",
        "<sprite=a>",
    ];
    prop::collection::vec(prop::sample::select(parts.to_vec()), 0..24)
        .prop_map(|parts| parts.concat())
}

#[test]
fn no_line_starts_with_closing_punctuation() {
    assert_eq!(
        line_texts(&lay_out("今天打副本，明天休息。", 80.0)),
        ["今天打副", "本，明天休", "息。"]
    );
}

#[test]
fn thai_breaks_between_words() {
    assert_eq!(line_texts(&lay_out("ภาษาไทยง่ายนิดเดียว", 45.0)), ["ภาษา", "ไทย", "ง่ายนิด", "เดียว"]);
}

#[test]
fn a_joined_emoji_is_one_cluster_that_never_wraps() {
    let layout = lay_out("a👩‍🚀b", 1.0);
    assert_eq!(line_texts(&layout), ["a", "👩‍🚀", "b"]);
    let runs: Vec<_> = layout.glyph_runs().filter(|run| run.line == 1).collect();
    assert!(runs.len() == 1 && runs[0].glyphs.iter().all(|glyph| glyph.cluster == 1));
}

#[test]
fn separators_lose_no_letters() {
    for text in ["x\u{1c}א", "x\ry"] {
        let mut label = label(text);
        let drawn = label.draw(&mut engine(), START);
        assert_eq!((quads(drawn.text).len(), drawn.layout.warnings().count()), (2, 0), "{text:?}");
    }
}

#[test]
fn line_breaks_hold_without_a_width() {
    assert_eq!(line_texts(&lay_out("a\nb", None)), ["a\n", "b"]);
    assert_eq!(line_texts(&lay_out("a\r\n<br>b\u{2028}", None)), ["a\r\n", "\n", "b\u{2028}", ""]);
    assert_eq!(lay_out("", None).size().to_array(), [0.0, lay_out("a", None).size().y]);
}

#[test]
fn every_glyph_but_a_space_has_ink() {
    for text in ["office", "السلام عليكم"] {
        let mut label = label(text);
        let drawn = label.draw(&mut engine(), START);
        assert_eq!(quads(drawn.text).len(), glyphs(drawn.layout).len() - text.matches(' ').count());
    }
}

#[test]
fn trailing_spaces_hang() {
    let word = lay_out("word", None).size().x;
    let layout = lay_out("word     word", word);
    assert_eq!((line_texts(&layout), layout.size().x), (vec!["word     ", "word"], word));
    let right_to_left = lay_out("אב    גד", 30.0);
    assert_near(right_to_left.lines()[0].rect.max.x, 30.0);
    assert_near(glyphs(&right_to_left)[5].position.x + glyphs(&right_to_left)[5].advance, 30.0);
}

#[test]
fn a_word_wider_than_the_line_breaks_between_graphemes() {
    assert_eq!(line_texts(&lay_out("a mmmme\u{301}m", 47.0)), ["a ", "mmm", "me\u{301}m"]);
}

#[test]
fn a_line_edge_loses_the_kerning_that_crossed_it() {
    let alone = glyphs(&lay_out("A", None))[0].advance;
    assert!(glyphs(&lay_out("AV", None))[0].advance < alone);
    assert_eq!(glyphs(&lay_out("AV", 12.0))[0].advance, alone);
}

#[test]
fn paint_and_links_neither_split_shaping_nor_allow_a_break() {
    let plain = glyphs(&lay_out("x office AVA مرحبا", 50.0));
    let painted =
        glyphs(&lay_out("x of<color=red>fi</color>ce A<link=x>V</link><u>A مر</u>حبا", 50.0));
    assert_eq!(plain.len(), painted.len());
    assert!(
        plain
            .iter()
            .zip(painted)
            .all(|(a, b)| a.id == b.id && a.position.abs_diff_eq(b.position, 0.01))
    );
}

#[test]
fn arabic_joins_across_a_change_of_size() {
    let ids =
        |markup| glyphs(&lay_out(markup, None)).iter().map(|glyph| glyph.id).collect::<Vec<_>>();
    assert_eq!(ids("مح<size=20>مد"), ids("محمد"));
}

#[test]
fn lines_align_to_their_start_unless_told() {
    let left_edge = |text: &str, style: Style| {
        Label::new(text).width(100.0).style(style).layout(&mut engine()).lines()[0].rect.min.x
    };
    let slack = |text| 100.0 - lay_out(text, None).size().x;
    assert_near(left_edge("ab", Style::new()), 0.0);
    assert_near(left_edge("אב", Style::new()), slack("אב"));
    assert_near(left_edge("אב", Style::new().align(Align::End)), 0.0);
    assert_near(left_edge("ab", Style::new().align(Align::Center)), slack("ab") / 2.0);
    assert_near(left_edge("ab", Style::new().direction(Direction::RightToLeft)), slack("ab"));

    let unbounded = lay_out("a long line\nאב", None);
    assert_near(unbounded.lines()[1].rect.max.x, unbounded.size().x);
}

#[test]
fn numbers_read_left_to_right_within_right_to_left_text() {
    let clusters: Vec<_> =
        glyphs(&lay_out("א 12 ב", None)).iter().map(|glyph| glyph.cluster).collect();
    assert_eq!(clusters, [6, 5, 3, 4, 2, 0]);
}

#[test]
fn only_primary_fonts_and_images_set_the_line_height() {
    let height = |markup| lay_out(markup, None).size().y;
    assert_eq!(height("a مرحبا 今"), height("a"));
    assert_near(height("a<size=32>b"), 2.0 * height("a"));
}

#[test]
fn content_widths_need_no_engine() {
    let shaped = lay_out("a wonderful day\nok", None).shaped().clone();
    assert_near(shaped.min_content_width(), lay_out("wonderful", None).size().x);
    assert_near(shaped.max_content_width(), lay_out("a wonderful day", None).size().x);
    assert_eq!(shaped.measure(80.0), lay_out("a wonderful day\nok", 80.0).size());
}

#[test]
fn wrapping_at_the_measured_width_changes_nothing() {
    let engine = std::cell::RefCell::new(engine());
    proptest!(seeded(400), |(text in awkward_text(), width in prop::option::of(70f32..300.0))| {
        let mut label = label(&text).width(width);
        let first = label.layout(&mut *engine.borrow_mut()).clone();
        prop_assume!(first.size().x > 0.0);
        prop_assert!(width.is_none_or(|width| first.size().x <= width + 0.01));
        label.set_width(first.size().x);
        prop_assert_eq!(line_texts(label.layout(&mut *engine.borrow_mut())), line_texts(&first));
    });
}

#[test]
fn lines_hold_all_the_text_and_vertices_are_finite() {
    let engine = std::cell::RefCell::new(engine());
    proptest!(seeded(400), |(text in awkward_text(), width in 0.5f32..200.0)| {
        let mut label = label(&text).width(width);
        let drawn = label.draw(&mut engine.borrow_mut(), START);
        prop_assert_eq!(line_texts(drawn.layout).concat(), drawn.layout.document().text());
        prop_assert_eq!(drawn.layout.images().len(), text.matches("<sprite").count());
        prop_assert!(drawn.text.vertices.iter().all(|vertex| vertex.position.iter().all(|at| at.is_finite())));
        prop_assert!(drawn.layout.shaped().min_content_width() <= drawn.layout.shaped().max_content_width() + 32.0);
    });
}

#[test]
fn a_line_never_ends_at_a_soft_hyphen_without_showing_it() {
    assert_eq!(line_texts(&lay_out("aaaa\u{ad}bbbb", 38.0))[0], "aaa");
}
