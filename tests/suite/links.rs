//! Link rectangles, underlines and hit tests.

use crate::support::*;
use quadtext::glam::Vec2;
use quadtext::*;

fn target_at(layout: &Layout, point: impl Into<Vec2>) -> Option<&str> {
    layout.link_at(point).map(Link::target)
}

/// The middle of each glyph hits exactly when it is in the document's first link.
fn assert_glyphs_hit(layout: &Layout) {
    let range = layout.document().links()[0].range();
    for glyph in glyphs(layout) {
        if !layout.document().text()[glyph.cluster as usize..].starts_with(' ') {
            let hit = layout.link_at(glyph.position + Vec2::new(glyph.advance / 2.0, -4.0));
            assert_eq!(hit.is_some(), range.contains(&(glyph.cluster as usize)), "{glyph:?}");
        }
    }
}

#[test]
fn a_wrapped_link_has_one_rectangle_and_one_underline_on_each_line() {
    let (mut engine, mut label) =
        (engine(), label("see <a href=x>one <b>two</b> three four</a> now").width(130.0));
    let drawn = label.draw(&mut engine, START);
    let rects: Vec<_> = drawn.layout.link_rects().map(|(_, rect)| rect).collect();
    assert_eq!((drawn.layout.lines().len(), rects.len()), (2, 2));
    let is_solid = |quad: &&[Vertex; 4]| quad[0].uv == quad[2].uv;
    let underlines: Vec<_> = quads(drawn.text).iter().filter(is_solid).map(rect_of).collect();
    assert_eq!(underlines.len(), 2);
    for (underline, rect) in underlines.iter().zip(rects) {
        assert!(
            (underline.width() - rect.width()).abs() <= 1.0 && rect.contains(underline.center())
        );
    }
    assert_glyphs_hit(drawn.layout);
}

#[test]
fn points_beside_and_below_a_link_hit_nothing() {
    let layout = lay_out("<link=go>go</link>", 500.0);
    assert_eq!(target_at(&layout, (5.0, 10.0)), Some("go"));
    for point in [(100.0, 10.0), (5.0, 100.0), (-1.0, 10.0), (5.0, -1.0), (f32::NAN, 10.0)] {
        assert_eq!(target_at(&layout, point), None);
    }
}

#[test]
fn a_link_on_a_justified_line_is_where_its_glyphs_are() {
    let mut label = label("a b <link=x>c d e</link> f unbreakable_word").width(180.0);
    label.set_style(Style::new().align(Align::Justified));
    let layout = label.layout(&mut engine());
    assert_near(layout.lines()[0].rect.width(), 180.0);
    assert!(layout.lines()[1].rect.width() < 170.0);
    assert_glyphs_hit(layout);
}

#[test]
fn a_link_across_directions_has_a_rectangle_for_each_visual_run() {
    let layout = lay_out("ab <link=x>cd אב</link> גד", None);
    assert_eq!(layout.link_rects().count(), 2);
    assert_glyphs_hit(&layout);
}

#[test]
fn an_image_with_a_destination_is_a_link_even_inside_another() {
    let layout = lay_out(
        "<link=outer>a<quad name=a des=inner><quad name=a des=0></link><quad name=a>",
        None,
    );
    let hits: Vec<_> =
        layout.images().map(|image| target_at(&layout, image.rect.center())).collect();
    assert_eq!(hits, [Some("inner"), Some("outer"), None]);
}

#[test]
fn a_link_can_start_inside_a_ligature() {
    let layout = lay_out("f<link=x>i</link>", None);
    let [ligature] = glyphs(&layout)[..] else { panic!("a link must not split the shaping run") };
    assert_eq!(target_at(&layout, (ligature.advance * 0.25, 10.0)), None);
    assert_eq!(target_at(&layout, (ligature.advance * 0.75, 10.0)), Some("x"));
}

#[test]
fn a_label_hit_tests_where_it_stands_and_only_while_shown() {
    let mut label = label("<link=x>link</link>");
    label.set_position((100.0, 100.0));
    label.draw(&mut engine(), START);
    assert!(label.link_at((105.0, 110.0)).is_some() && label.link_at((5.0, 10.0)).is_none());
    label.set_visible(false);
    assert!(label.link_at((105.0, 110.0)).is_none());
    label.set_visible(true);
    label.set_text("gone");
    assert!(label.link_at((105.0, 110.0)).is_none());
}
