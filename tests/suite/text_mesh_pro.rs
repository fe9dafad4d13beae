//! Idioms of strings that were written for TextMeshPro and for NGUI.

use crate::support::*;
use quadtext::markup::Dialect;
use quadtext::*;

fn baselines(markup: &str) -> Vec<f32> {
    lay_out(markup, 200.0).lines().iter().map(|line| line.baseline).collect()
}

fn line_height() -> f32 {
    lay_out("a", None).size().y
}

#[test]
fn a_size_or_scale_of_zero_hides_text_but_not_its_line_breaks() {
    let visible = lay_out("a<b></b>", None).size().x + lay_out("b", None).size().x;
    for tag in ["size=0", "size=0%", "scale=0"] {
        let name = tag.split('=').next().unwrap();
        let layout = lay_out(&format!("a<{tag}>hidden<sprite=a></{name}>b"), None);
        assert_eq!(
            (glyphs(&layout).len(), layout.images().len(), layout.warnings().count()),
            (2, 0, 0)
        );
        assert_near(layout.size().x, visible);
        assert_eq!(lay_out(&format!("a<{tag}>x\r\ny</{name}>b"), None).lines().len(), 2);
    }
}

#[test]
fn other_zeros_and_points_are_values() {
    for (markup, same) in [
        ("<mspace=0>ill", "ill"),
        ("<size=10pt>ill", "<size=10>ill"),
        ("<cspace=2PT>ill", "<cspace=2>ill"),
    ] {
        assert_eq!(glyphs(&lay_out(markup, 100.0)), glyphs(&lay_out(same, 100.0)), "{markup}");
    }
    assert_eq!(line_texts(&lay_out("<width=0>abc", 100.0)), ["a", "b", "c"]);
    assert_eq!(line_texts(&lay_out("<width=0%>abc", None)), ["abc"]);
}

#[test]
fn a_line_height_of_zero_puts_two_texts_on_one_line() {
    let markup = "<align=left><link=l>L</link><line-height=0>\n<align=right><link=r>R</link></line-height>\nnext";
    let layout = lay_out(markup, 200.0);
    let [left, right, next] = ['L', 'R', 'n'].map(|c| glyph_of(&layout, c).position);
    assert_eq!((left.x, left.y), (0.0, right.y));
    assert!(right.x > 185.0);
    assert_near(next.y - right.y, line_height());
    assert_near(layout.size().y, 2.0 * line_height());
    assert_eq!(layout.shaped().measure(200.0), layout.size());
    assert_eq!([4.0, 196.0].map(|x| layout.link_at((x, 10.0)).unwrap().target()), ["l", "r"]);
    assert_eq!(layout.offset_at((199.0, 10.0)), 3);

    let mut cut =
        label(markup).width(200.0).height(line_height() + 1.0).overflow(Overflow::Truncate);
    assert_eq!(cut.layout(&mut engine()).lines().len(), 2);
}

#[test]
fn the_line_height_in_force_at_a_break_sets_the_distance_to_the_next_baseline() {
    for (markup, distances) in [
        ("a<line-height=200%>\n</line-height>b\nc", [2.0 * line_height(), line_height()]),
        ("a<line-height=-5>\n</line-height>b<line-height=9>\nc", [-5.0, 9.0]),
        ("<line-height=30>a</line-height>\n<line-height=2em>b\n<size=8>c", [line_height(), 32.0]),
    ] {
        let baselines = baselines(markup);
        assert_near(baselines[1] - baselines[0], distances[0]);
        assert_near(baselines[2] - baselines[1], distances[1]);
    }
}

#[test]
fn a_line_is_as_tall_as_its_content_whatever_the_size_of_its_break() {
    for (markup, share) in [
        ("a\n<size=4> </size>\nb", 0.25),
        ("a\n<size=8>x</size>\nb", 0.5),
        ("a\n\nb", 1.0),
        ("a\n<size=4>\n</size>b", 0.25),
    ] {
        assert_near(lay_out(markup, None).lines()[1].rect.height(), share * line_height());
    }
}

#[test]
fn an_em_is_the_size_at_its_tag() {
    let furigana = lay_out("A<voffset=1em><size=50%>B", None);
    assert_near(glyph_of(&furigana, 'A').position.y - glyph_of(&furigana, 'B').position.y, 16.0);
    for (markup, x) in [
        ("<size=32><indent=1em><size=8>x", 32.0),
        ("<size=+4><margin=2em></size>x", 40.0),
        ("<size=50%><line-indent=1em>x", 8.0),
        ("<mspace=1em><size=8>..</mspace>x", 32.0),
    ] {
        assert_near(glyph_of(&lay_out(markup, 200.0), 'x').position.x, x);
    }
}

#[test]
fn alignment_and_margins_act_on_the_line_that_they_are_in() {
    for (markup, same) in [
        (" <align=center>x", "<align=center> x"),
        ("a<align=right>b\nc", "<align=right>ab\nc"),
        ("• <margin=40>one two three four five six", "<margin=40>• one two three four five six"),
    ] {
        assert_eq!(glyphs(&lay_out(markup, 200.0)), glyphs(&lay_out(same, 200.0)), "{markup}");
    }
}

#[test]
fn pos_and_cr_go_back_over_the_line() {
    let width = lay_out("Long name", None).size().x;
    for (markup, x) in [
        ("Long name<pos=10>x", 10.0),
        ("Long name<cr>x", 0.0),
        ("Long name<pos=-20>x", -20.0),
        ("Long name<pos=5%>x", 10.0),
    ] {
        let layout = lay_out(markup, 200.0);
        assert_near(glyph_of(&layout, 'x').position.x, x);
        assert_eq!(layout.lines().len(), 1);
        assert_near(layout.size().x, width);
    }
    assert_near(
        glyph_of(&lay_out("<size=32><indent=2em><size=16>aa<cr>X", 200.0), 'X').position.x,
        64.0,
    );
    let tight = "<cspace=-2>abc<cr>a";
    assert_eq!(lay_out(tight, lay_out(tight, None).size().x).lines().len(), 1);
    let right_to_left = lay_out("שלום לכם<cr>א", 200.0);
    let first = glyph_of(&right_to_left, 'א');
    assert_near(first.position.x + first.advance, 200.0);
}

#[test]
fn a_closer_turns_off_what_has_no_stack() {
    for (markup, same) in [
        ("<voffset=2>a<voffset=4>b</voffset>c", "<voffset=2>a</voffset><voffset=4>b</voffset>c"),
        ("<margin-left=9><margin-right=9>a\n</margin>b", "<margin=9>a\n</margin>b"),
    ] {
        assert_eq!(glyphs(&lay_out(markup, 200.0)), glyphs(&lay_out(same, 200.0)), "{markup}");
    }
    // Generators write a tag for each letter, and close none.
    for tag in ["<voffset={}>a", "<#{}0>a"] {
        let source: String =
            (10..100).cycle().take(600).map(|n| tag.replace("{}", &n.to_string())).collect();
        assert_eq!(markup::parse(&source).unwrap().text(), "a".repeat(600));
    }
}

#[test]
fn a_sprite_is_found_in_another_case_where_none_matches_exactly() {
    let mut sheet = SpriteSheet::new("More");
    for (name, width) in [("A", 16), ("Two Words", 24)] {
        sheet.add_image(
            name,
            Pixels::from_rgba((width, 8), vec![255; width as usize * 32]).unwrap(),
            Filter::Linear,
        );
    }
    let mut engine = engine();
    engine.add_sprites(sheet);
    for (tag, aspect) in [
        ("name=\"a\"", 1.0),
        ("name=\"A\"", 2.0),
        ("name=\"WIDE\"", 2.0),
        ("=\"more\" name=a", 2.0),
        ("name=two words", 3.0),
    ] {
        let mut label = label(&format!("<sprite {tag}>"));
        let layout = label.layout(&mut engine);
        assert_eq!(layout.warnings().count(), 0, "{tag}");
        assert_near(image_rects(layout)[0].width() / image_rects(layout)[0].height(), aspect);
    }
    let mut namesake = SpriteSheet::new("Swatches");
    namesake.add_image("a", Pixels::from_rgba((1, 2), vec![255; 8]).unwrap(), Filter::Linear);
    engine.add_sprites(namesake);
    for tag in ["<sprite=Swatches name=a height=8>", "<sprite=Swatches index=0 height=8>"] {
        assert_eq!(image_rects(label(tag).layout(&mut engine))[0].width(), 4.0);
    }
    engine.remove_sprites("More");
    assert_eq!(label("<sprite name='two words'>").layout(&mut engine).warnings().count(), 1);
}

#[test]
fn any_space_parts_the_attributes_of_a_tag() {
    for space in ['\u{a0}', '\u{202f}', '\u{3000}'] {
        let layout =
            lay_out(&format!("<sprite{space}name=a{space}height{space}={space}9{space}/>"), None);
        assert_eq!((image_rects(&layout)[0].height(), layout.warnings().count()), (9.0, 0));
        let wave = parse(Dialect::BbCode, &format!("[wave{space}amp=5{space}freq=2]é"));
        assert_eq!((wave.text(), wave.warnings()), ("é", &[][..]));
    }
}

fn in_ngui(source: &str, color: Color) -> Layout {
    let mut label = Label::new(parse(Dialect::Ngui, source)).style(Style::new().color(color));
    label.layout(&mut engine()).clone()
}

#[test]
fn ngui_tags_are_switches() {
    assert_eq!(font_of(&in_ngui("[b][b]a[/b]b", Color::WHITE), 'b'), LATIN);
    assert_eq!(in_ngui("[sup][sup]a[/sup]b", Color::WHITE).glyph_runs().last().unwrap().size, 16.0);

    let colors =
        |source, label| Vec::from_iter(in_ngui(source, label).glyph_runs().map(|run| run.color));
    let grey = Color::rgb(128, 128, 128);
    assert_eq!(colors("[c][ff0000]a[/c]b", grey), [RED, Color::rgb(128, 0, 0)]);
    assert_eq!(colors("[ff0000]a[c]b[-]c", grey), [Color::rgb(128, 0, 0), RED, Color::WHITE]);
    assert_eq!(colors("[80]a", Color::rgba(255, 0, 0, 128)), [Color::rgba(255, 0, 0, 64)]);
}

#[test]
fn ngui_tints_a_symbol_only_inside_t() {
    let mut label = Label::new(parse(Dialect::Ngui, "[ff0000][sp=a][t][sp=a]"));
    let colors = quads(label.draw(&mut engine(), START).sprites).iter().map(|quad| quad[0].color);
    assert_eq!(Vec::from_iter(colors), [[255; 4], RED.premultiplied()]);
}

#[test]
fn grey_has_both_its_spellings() {
    for name in ["grey", "DarkGrey", "lightslategrey"] {
        let american = markup::parse_color(&name.replace("rey", "ray"));
        assert!(american.is_some() && markup::parse_color(name) == american, "{name}");
    }
}
