//! Points to offsets and back, and the ranges and rectangles of a selection.

use crate::support::*;
use proptest::prelude::*;
use quadtext::glam::Vec2;
use quadtext::*;

fn caret_x(layout: &Layout, offset: usize) -> f32 {
    layout.caret_rect(offset).unwrap().min.x
}

#[test]
fn a_caret_stands_at_the_origin_of_its_glyph() {
    let layout = lay_out("one <b>two</b> three\nand<sprite=a>", 70.0);
    for glyph in glyphs(&layout) {
        let caret = layout.caret_rect(glyph.cluster as usize).unwrap();
        assert_near(caret.min.x, glyph.position.x);
        assert!((caret.min.y..caret.max.y).contains(&glyph.position.y) && caret.width() == 0.0);
        for (share, step) in [(0.4, 0), (0.6, 1)] {
            let point = glyph.position + Vec2::X * glyph.advance * share;
            assert_eq!(layout.offset_at(point), glyph.cluster as usize + step);
        }
    }
    assert_near(caret_x(&layout, usize::MAX), image_rects(&layout)[0].max.x);
    let beside_line_break = Vec2::new(500.0, layout.lines()[1].baseline);
    let outside = [Vec2::new(30.0, -5.0), beside_line_break, Vec2::new(0.0, 500.0)];
    assert_eq!(outside.map(|point| layout.offset_at(point)), [0, 13, 20]);
}

#[test]
fn a_ligature_is_shared_by_its_letters_and_a_grapheme_is_never_cut() {
    let layout = lay_out("office", None);
    let ligature = glyphs(&layout)[1];
    assert_eq!(glyphs(&layout).len(), 4);
    assert_near(caret_x(&layout, 3), ligature.position.x + ligature.advance * 2.0 / 3.0);

    let layout = lay_out("e<color=red>\u{301}</color>\u{302}x", None);
    let mut offsets: Vec<_> = (0..40).map(|x| layout.offset_at((x as f32, 10.0))).collect();
    offsets.dedup();
    assert_eq!(offsets, [0, 5, 6]);
}

#[test]
fn a_selection_across_a_change_of_direction_is_in_two_pieces() {
    // Shown as "ab גבא cd", so the first Hebrew letter is the rightmost.
    let layout = lay_out("ab אבג cd", None);
    let span_of = |offset| {
        let glyph = glyphs(&layout).into_iter().find(|glyph| glyph.cluster == offset).unwrap();
        (glyph.position.x, glyph.position.x + glyph.advance)
    };
    let [latin, hebrew] = layout.selection_rects(1..5)[..] else { panic!() };
    let expected = [span_of(1).0, span_of(2).1, span_of(3).0, span_of(3).1];
    let edges = [latin.min.x, latin.max.x, hebrew.min.x, hebrew.max.x];
    edges.into_iter().zip(expected).for_each(|(edge, expected)| assert_near(edge, expected));
    assert_eq!(layout.offset_at((span_of(3).0 + 1.0, 10.0)), 5);
    assert_eq!(layout.selection_rects(1..11).len(), 1);
}

#[test]
fn words_and_lines_are_what_a_reader_would_take() {
    let layout = lay_out("don't stop,<sprite=a> שלום 3.5\r\nภาษาไทยง่าย", None);
    let text = layout.document().text();
    let word_with = |part| &text[layout.word_range(text.find(part).unwrap())];
    assert_eq!(
        ["'", "p", ",", "\u{fffc}", "ל", "5", "\r"].map(word_with),
        ["don't", "stop", ",", "\u{fffc}", "שלום", "3.5", "3.5"]
    );
    assert_eq!(
        word_with("ท"),
        if cfg!(feature = "dictionary") {
            "ไทย"
        } else {
            "ภาษาไทยง่าย"
        }
    );
    assert_eq!(&text[layout.line_range(4)], "don't stop,\u{fffc} שלום 3.5");
}

#[test]
fn plain_text_has_words_for_images_and_ranges_for_links() {
    let document = Document::builder()
        .image(Image::sprite("a"))
        .link("item", |link| link.image(Image::sprite("b").alt("sword")).text(" é"))
        .image(Image::empty())
        .link("empty", |link| link)
        .link("end", |link| link.text("!"))
        .build();
    let plain = document.plain_text();
    let links: Vec<_> =
        plain.links.iter().map(|link| (link.target(), &plain.text[link.range()])).collect();
    assert_eq!(
        (plain.text.as_str(), links),
        (":a:sword é!", vec![("item", "sword é"), ("end", "!")])
    );
    assert_eq!(document.copy_text(1..8), "sword ");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn rectangles_cover_the_selected_glyphs_and_no_others(
        markup in "(ab |שלום |12|, |副本|<b>|<u>|</u>|<sprite=a>|<br>|<space=9>|<align=flush>|<cspace=2>){0,14}",
        ends: [prop::sample::Index; 2],
        width in 30.0f32..200.0,
    ) {
        let layout = lay_out(&markup, width);
        let text = layout.document().text();
        let boundaries: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let [a, b] = ends.map(|end| *end.get(&boundaries));
        let (range, rects) = (a.min(b)..a.max(b), layout.selection_rects(a.min(b)..a.max(b)));
        let middles = glyphs(&layout).into_iter().map(|glyph| (glyph.cluster as usize, glyph.position + Vec2::X * glyph.advance / 2.0));
        for (offset, middle) in middles.chain(layout.images().map(|image| (image.offset, image.rect.center()))) {
            let covering = rects.iter().filter(|rect| rect.contains(middle)).count();
            prop_assert_eq!(covering, usize::from(range.contains(&offset)), "at {}", offset);
            let next = boundaries[boundaries.partition_point(|&at| at <= offset)];
            prop_assert!([offset, next].contains(&layout.offset_at(middle)));
        }
        for offset in 0..text.len() + 2 {
            prop_assert!(text.get(layout.word_range(offset)).is_some() && layout.caret_rect(offset).is_some());
        }
    }
}
