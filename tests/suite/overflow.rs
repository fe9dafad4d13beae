//! Text that needs more room than it has.

use crate::lines::awkward_text;
use crate::support::*;
use proptest::prelude::*;
use quadtext::*;

const LINE: f32 = 21.792;
const STORY: &str = "one two three four five six seven eight nine ten";

fn boxed(markup: &str, width: f32, height: f32, overflow: Overflow) -> Layout {
    label(markup).width(width).height(height).overflow(overflow).layout(&mut engine()).clone()
}

fn ellipsis(layout: &Layout) -> GlyphRun<'_> {
    layout.glyph_runs().find(|run| run.range.is_empty()).expect("no ellipsis")
}

#[test]
fn each_overflow_keeps_its_own_lines() {
    let lines = |overflow| boxed(STORY, 100.0, 1.5 * LINE, overflow).lines().len();
    assert_eq!(
        [Overflow::Visible, Overflow::Clip, Overflow::Truncate, Overflow::Ellipsis].map(lines),
        [5, 2, 1, 1]
    );
    assert!(boxed(STORY, 100.0, LINE, Overflow::Truncate).is_cut());
    assert!(!boxed("fits\n", 100.0, LINE, Overflow::Ellipsis).is_cut());
}

#[test]
fn a_count_of_lines_works_as_a_height_does() {
    let mut label = label("one two\nthree unbelievably long")
        .width(100.0)
        .max_lines(2)
        .overflow(Overflow::Ellipsis);
    assert_eq!(line_texts(label.layout(&mut engine())), ["one two\n", "three unbel"]);
    for overflow in
        [Overflow::Visible, Overflow::Ellipsis, Overflow::Shrink { min_size: 8.0 }, Overflow::Pages]
    {
        assert!(
            label
                .clone()
                .max_lines(0)
                .overflow(overflow)
                .draw(&mut engine(), START)
                .text
                .is_empty()
        );
    }
}

#[test]
fn clipping_cuts_through_glyphs_images_and_links() {
    let mut label = label("<link=x>Hg<quad name=a size=30></link>\n<link=y>gone<sprite=b>")
        .width(60.0)
        .height(24.0)
        .overflow(Overflow::Clip);
    let mut screen = Screen::new(engine());
    let picture = screen.show(&mut label, START);
    let drawn = label.draw(&mut screen.engine, START);
    assert!([drawn.text, drawn.sprites].iter().all(|mesh| mesh.bounds().unwrap().max.y <= 24.0));
    assert_eq!(
        (drawn.layout.images().len(), picture.pixel(30, 23), picture.pixel(30, 24)),
        (1, RED, Color::BLACK)
    );
    assert!(
        label.link_at((5.0, 20.0)).is_some()
            && label.link_at((5.0, 26.0)).is_none()
            && label.link_at((5.0, 45.0)).is_none()
    );
}

#[test]
fn an_ellipsis_after_an_image_has_the_texts_size_and_the_image_is_whole_or_absent() {
    let mut counts = Vec::new();
    for width in 40..90 {
        let layout =
            boxed("ab<quad name=a size=30>cdefghijkl", width as f32, 40.0, Overflow::Ellipsis);
        let dots = ellipsis(&layout);
        assert!(
            dots.size == 16.0
                && dots.glyphs[0].position.x + dots.glyphs[0].advance <= width as f32 + 0.01
        );
        assert!(layout.images().all(|image| (image.rect.width() - 30.0).abs() < 0.01
            && image.rect.max.x <= dots.glyphs[0].position.x + 0.01));
        counts.push(layout.images().len());
    }
    assert!(counts.contains(&0) && counts.contains(&1));
}

#[test]
fn what_is_past_the_cut_never_comes_back() {
    for overflow in [Overflow::Truncate, Overflow::Ellipsis, Overflow::Pages] {
        let (mut engine, mut label) = (
            engine(),
            label("first\n<link=x><quad name=a#b></link>").max_lines(1).overflow(overflow),
        );
        for time in [0, 200, 400, 1234] {
            let drawn = label.draw(&mut engine, millis(time));
            assert!(
                drawn.sprites.is_empty()
                    && drawn.next_change.is_none()
                    && drawn.layout.link_rects().count() == 0
            );
        }
    }
}

#[test]
fn a_font_without_an_ellipsis_borrows_one_or_has_three_dots() {
    let arabic = bundled("NotoSansArabic-Regular.ttf");
    assert!(!arabic.has_char('…') && arabic.has_char('.'));
    let cut = |fonts: Fonts| {
        let mut label = Label::new("مرحبا بكم جميعا في اللعبة")
            .width(80.0)
            .max_lines(1)
            .overflow(Overflow::Ellipsis);
        let layout = label.layout(&mut Engine::with_options(fonts, options()));
        assert!(
            layout.glyph_runs().next().unwrap().range.is_empty(),
            "it ends the line, at the left"
        );
        (ellipsis(layout).font, ellipsis(layout).glyphs.len())
    };
    assert_eq!(cut(arabic.clone().into()), (0, 3));
    assert_eq!(
        cut([arabic, Fonts::embedded().as_slice()[0].clone()].into_iter().collect()),
        (1, 1)
    );
}

#[test]
fn shrinking_finds_the_largest_size_that_fits_and_then_ellipsises() {
    let shrunk =
        boxed(&format!("{STORY}<quad name=a>"), 100.0, 60.0, Overflow::Shrink { min_size: 4.0 });
    let size = shrunk.glyph_runs().next().unwrap().size;
    let height_at = |size: f32| {
        label(&format!("{STORY}<quad name=a>"))
            .width(100.0)
            .style(Style::new().size(size))
            .measure(&mut engine())
            .y
    };
    assert!(!shrunk.is_cut() && height_at(size) <= 60.0 && height_at(size + 0.25) > 60.0);
    assert_near(shrunk.size().y, height_at(size));
    assert_near(image_rects(&shrunk)[0].height(), size);

    assert_eq!(
        ellipsis(&boxed(STORY, 100.0, 20.0, Overflow::Shrink { min_size: 12.0 })).size,
        12.0
    );
    assert_eq!(
        boxed("unbreakable", 60.0, 100.0, Overflow::Shrink { min_size: 4.0 }).lines().len(),
        1
    );
}

#[test]
fn lines_stand_where_the_vertical_alignment_says() {
    for (align, top) in [
        (VerticalAlign::Top, 0.0),
        (VerticalAlign::Middle, 50.0 - LINE / 2.0),
        (VerticalAlign::Bottom, 100.0 - LINE),
    ] {
        let mut label = label("<link=x>a").height(100.0);
        label.set_vertical_align(align);
        assert_near(label.layout(&mut engine()).lines()[0].rect.min.y, top);
        assert!(label.link_at((3.0, top + 5.0)).is_some());
    }
}

#[test]
fn tabs_go_to_their_stops_and_then_every_two_ems() {
    let mut label = Label::new("a\tb\tc\td").style(Style::new().tab_stops([70.0, 25.0]));
    let places: Vec<_> =
        glyphs(label.layout(&mut engine())).iter().map(|glyph| glyph.position.x.round()).collect();
    assert_eq!(places, [0.0, 25.0, 70.0, 96.0]);
}

#[test]
fn an_ellipsised_or_shrunk_layout_fits_its_box_or_is_empty() {
    let engine = std::cell::RefCell::new(engine());
    let overflow =
        prop::sample::select(vec![Overflow::Ellipsis, Overflow::Shrink { min_size: 9.0 }]);
    let direction = prop::sample::select(vec![Direction::LeftToRight, Direction::RightToLeft]);
    proptest!(seeded(1000), |(text in awkward_text(), width in 1f32..200.0, height in 1f32..90.0, overflow in overflow, direction in direction)| {
        let mut label = label(&text).width(width).height(height).overflow(overflow).style(Style::new().direction(direction));
        let layout = label.layout(&mut *engine.borrow_mut());
        let room = Rect::new(-0.01, -0.01, width + 0.02, height + 0.02);
        for rect in layout.lines().iter().map(|line| line.rect).chain(image_rects(layout)) {
            prop_assert_eq!(room.union(rect), room);
        }
        prop_assert!(layout.glyph_runs().all(|run| run.size >= 9.0 - 0.01));
    });
}

#[test]
fn the_pages_together_hold_each_grapheme_once() {
    let engine = std::cell::RefCell::new(engine());
    proptest!(seeded(300), |(parts in [awkward_text(), awkward_text()], width in 1f32..200.0, height in 1f32..90.0)| {
        let mut label = label(&parts.join("<page>")).width(width).height(height).overflow(Overflow::Pages);
        let mut pages = String::new();
        let count = label.layout(&mut *engine.borrow_mut()).page_count();
        for page in 0..=count {
            label.set_page(page);
            let layout = label.layout(&mut *engine.borrow_mut());
            prop_assert!(layout.lines().len() <= 1 || layout.size().y <= height + 0.01);
            pages += &line_texts(layout).concat();
        }
        prop_assert_eq!(pages, label.document().text());
    });
}

#[test]
fn an_ellipsis_cuts_no_more_than_it_must() {
    let wide = boxed("one\n<quad size=20 width=10>\nthree", 100.0, 200.0, Overflow::Ellipsis);
    assert_eq!((line_texts(&wide), wide.is_cut()), (vec!["one\n", "", "three"], true));
    let tall = boxed("hello <quad size=60> world", 200.0, 30.0, Overflow::Ellipsis);
    assert_eq!((line_texts(&tall), ellipsis(&tall).line), (vec!["hello"], 0));
}

#[test]
fn without_a_width_lines_align_against_those_that_are_shown() {
    let mut label = label("<align=right>hi\nmuch longer second line").max_lines(1);
    assert_eq!(label.layout(&mut engine()).lines()[0].rect.min.x, 0.0);
}

#[test]
fn a_turned_glyph_on_the_edge_of_a_clip_is_cut_and_not_left_out() {
    for markup in ["<size=40><rotate=30>HH", "<size=40><outline=#f00><rotate=-60>H<rotate=0>H"] {
        let whole = picture(markup);
        let mut cut = label(markup).width(100.0).height(28.0).overflow(Overflow::Clip);
        let cut = Screen::new(engine()).show(&mut cut, START);
        assert!(ink(&cut) > 50.0);
        for (x, y) in (0..50).flat_map(|x| (0..50).map(move |y| (x, y))) {
            let expected = if y < 28 { whole.pixel(x, y) } else { Color::BLACK };
            assert!(cut.pixel(x, y).r.abs_diff(expected.r) <= 2, "{markup} at {x}, {y}");
        }
    }
}

#[test]
fn hidden_text_neither_styles_an_ellipsis_nor_calls_for_one() {
    let cut = |markup: &str| {
        glyphs(label(markup).max_lines(1).overflow(Overflow::Ellipsis).layout(&mut engine()))
    };
    let places =
        |markup| Vec::from_iter(cut(markup).iter().map(|glyph| (glyph.id, glyph.position)));
    for markup in ["a<scale=0>b</scale>\nc", "a<size=0>b</size>\nc", "<size=0>b</size>a\nc"] {
        assert_eq!(places(markup), places("a\nc"), "{markup}");
    }
    assert_eq!(places("a\n<size=0>hidden"), places("a"));
}
