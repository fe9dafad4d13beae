//! Gaps, columns and indents.

use crate::support::*;

/// The x of the glyph for the byte at `offset`.
fn x_at(markup: &str, width: f32, offset: u32) -> f32 {
    glyphs(&lay_out(markup, width)).iter().find(|glyph| glyph.cluster == offset).unwrap().position.x
}

#[test]
fn a_gap_has_the_paint_and_link_in_force_at_its_tag() {
    for gap in ["<right>", "<pos=100>", "<space=80>", "<indent=100>"] {
        let layout = lay_out(&format!("a{gap}<link=x>b"), 200.0);
        assert!(layout.link_rects().all(|(_, rect)| rect.width() < 12.0), "{gap}");
    }
    assert!(lay_out("a<link=x><space=80></link>b", 200.0).link_at((50.0, 10.0)).is_some());
    assert!(ink(&picture("a<u><space=30></u>b")) > ink(&picture("a<space=30>b")) + 25.0);
}

#[test]
fn a_gaps_ems_are_of_the_size_at_its_tag() {
    assert_near(x_at("<space=1em><size=40>b", 200.0, 0), 16.0);
    assert_near(x_at("<size=40><space=1em></size>b", 200.0, 0), 40.0);
}

#[test]
fn an_indent_is_the_same_on_every_line() {
    let layout = lay_out("<indent=2em><size=32>A</size>aaa bbb ccc ddd", 120.0);
    assert!(layout.lines().len() > 1 && layout.lines().iter().all(|line| line.rect.min.x == 32.0));
}

#[test]
fn justifying_leaves_columns_where_they_are() {
    assert_near(x_at("<align=justified>- <indent=20>bb cc dddddddd", 110.0, 2), 20.0);
    assert_near(x_at("<align=flush>a b<pos=60>c", 110.0, 3), 60.0);
}

#[test]
fn columns_keep_their_order_whichever_way_their_text_runs() {
    assert_near(x_at("אב abc<right>def", 200.0, 8), 0.0);
}

#[test]
fn a_line_breaks_at_a_gap_rather_than_inside_a_word_or_a_value() {
    assert_eq!(line_texts(&lay_out("Name<space=20>Value", 90.0)), ["Name", "Value"]);
    let stat = lay_out("Damage<right>12 to 18 fire", 120.0);
    assert_eq!(line_texts(&stat), ["Damage", "12 to 18 fire"]);
    assert_near(stat.lines()[1].rect.max.x, 120.0);
}

#[test]
fn a_link_answers_under_a_negative_gap() {
    assert!(
        lay_out("<link=a>abcdef</link><space=-40><link=b>x", None).link_at((40.0, 10.0)).is_some()
    );
}
