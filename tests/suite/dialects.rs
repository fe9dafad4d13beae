//! What sets the dialects apart, and what they share.

use crate::support::*;
use proptest::prelude::*;
use quadtext::markup::{Dialect, Meaning, Parser};
use quadtext::*;

fn parse(dialect: Dialect, source: &str) -> Document {
    Parser::new().dialect(dialect).parse(source).unwrap()
}

/// One style's opening and closing tags in Unity's dialect, NGUI's and Godot's.
const STYLES: [[(&str, &str); 3]; 8] = [
    [("<b>", "</b>"), ("[b]", "[/b]"), ("[b]", "[/b]")],
    [("<i>", "</i>"), ("[i]", "[/i]"), ("[i]", "[/i]")],
    [("<u>", "</u>"), ("[u]", "[/u]"), ("[u]", "[/u]")],
    [("<s>", "</s>"), ("[s]", "[/s]"), ("[s]", "[/s]")],
    [("<color=red>", "</color>"), ("[ff0000]", "[-]"), ("[color=red]", "[/color]")],
    [("<#00ff0080>", "</color>"), ("[00FF0080]", "[-]"), ("[color=00ff0080]", "[/color]")],
    [("<size=150%>", "</size>"), ("[y=1.5]", "[/y]"), ("[font_size=24]", "[/font_size]")],
    [("<link=x>", "</link>"), ("[url=x]", "[/url]"), ("[url=x]", "[/url]")],
];

#[test]
fn the_same_styles_give_the_same_document_in_every_dialect() {
    let engine = std::cell::RefCell::new(engine());
    let step = (0..STYLES.len(), any::<bool>(), "[a-z ]{0,4}|שלום|今天");
    proptest!(seeded(200), |(steps in prop::collection::vec(step, 0..12))| {
        let [unity, ngui, godot] = [(0, Dialect::Unity), (1, Dialect::Ngui), (2, Dialect::BbCode)].map(|(column, dialect)| {
            let tag = |style: usize, opens| if opens { STYLES[style][column].0 } else { STYLES[style][column].1 };
            let source: String = steps.iter().flat_map(|(style, opens, text)| [tag(*style, *opens), text]).collect();
            let document = Parser::new().dialect(dialect).link_style(Style::new()).parse(&source).unwrap();
            let parts = (document.text().to_owned(), document.links().to_vec(), document.warnings().len());
            let mut label = Label::new(document).width(90.0);
            (parts, label.draw(&mut engine.borrow_mut(), START).text.clone())
        });
        prop_assert_eq!(&unity, &ngui);
        prop_assert_eq!(&unity, &godot);
    });
}

#[test]
fn prose_in_square_brackets_stays() {
    for dialect in [Dialect::Ngui, Dialect::BbCode] {
        for text in [
            "[9, 9]",
            "[ 10 ]",
            "[Optional]",
            "[b and c]",
            "[0]",
            "a[",
            "[url",
            "[]",
            "[\"gems\"]",
            "[ul]",
            "<b>",
        ] {
            let document = parse(dialect, text);
            assert_eq!((document.text(), document.warnings()), (text, &[][..]), "{dialect:?}");
        }
    }
}

#[test]
fn ngui_multiplies_by_the_labels_colour_unless_told_not_to() {
    let mut label = Label::new(parse(Dialect::Ngui, "[ffff00]a[c]b[ff00ff]c"))
        .style(Style::new().color(Color::rgb(0, 255, 255)));
    let colors: Vec<_> = label.layout(&mut engine()).glyph_runs().map(|run| run.color).collect();
    assert_eq!(colors, [GREEN, Color::rgb(255, 255, 0), Color::rgb(255, 0, 255)]);
}

#[test]
fn a_godot_paragraph_adds_only_the_line_breaks_that_are_missing() {
    for source in [
        "a[center]b[/center]c",
        "a\n[center]b[/center]\nc",
        "[left]a[/left][right][url=x]b[/url][/right]c",
    ] {
        let document = parse(Dialect::BbCode, source);
        assert_eq!(document.text(), "a\nb\nc");
        assert!(document.links().iter().all(|link| link.range() == (2..3)));
        assert!(source[document.source_offset(2).0..].starts_with('b'));
    }
    assert_eq!(markup::parse("a\n<hr>\nb<hr><hr>").unwrap().text(), "a\n\nb\n\n");
}

#[test]
fn escapes_are_decoded_on_request_and_never_make_a_tag() {
    let source = r"a\nb\t\u003cb> \uD83D\uDE00\U0001F600 \\n \q \u12 \uD83D";
    assert_eq!(markup::parse(source).unwrap().text(), source);
    let document = Parser::new().decode_escapes().parse(source).unwrap();
    assert_eq!(document.text(), "a\nb\t<b> 😀😀 \\n \\q \\u12 \\uD83D");
    assert_eq!(document.source_offset(2), SourceOffset(3));
}

#[test]
fn the_host_can_define_tags_in_any_dialect() {
    let parser = Parser::new()
        .tag("Key", |tag| Some(Meaning::Image(Image::sprite(tag.attribute("of")?))))
        .tag("name", |_| Some(Meaning::Text("<b>".to_owned())))
        .tag("b", |_| Some(Meaning::Style(Style::new().color(RED))));
    let document = parser.clone().parse("<key of=a/><name><b>x</b><key>").unwrap();
    assert_eq!((document.text(), document.warnings().len()), ("\u{fffc}<b>x<key>", 1));
    let mut label =
        Label::new(parser.dialect(Dialect::BbCode).parse("[b]x[/b][key or not]").unwrap());
    let layout = label.layout(&mut engine());
    assert_eq!(
        (layout.glyph_runs().next().unwrap().color, layout.document().text()),
        (RED, "x[key or not]")
    );
}

#[test]
fn alpha_tags_do_not_pile_up() {
    assert_eq!(markup::parse(&"<alpha=#80>x".repeat(1000)).unwrap().warnings(), []);
}

#[test]
fn any_mix_of_tags_and_values_draws_finite_vertices() {
    let names = "size|voffset|scale|cspace|mspace|space|pos|indent|line-indent|margin|width|line-height|rotate|align|font";
    let values = "0|-1|3|1e30|-1e30|1e-30|900em|50%|flush|right";
    let others = "<hr>|<right>|<page>|<nobr>|<sub>|<smallcaps>|<outline width=1e9>|<wave amp=1e38 freq=1e38>|<pulse ease=0>|<sprite=a>";
    let pattern = format!(
        "(<({names})=({values})>|{others}|word|[ \t\n]|\u{ad}|\u{301}|שלום|مرحبا|今天){{0,16}}"
    );
    let overflows = vec![
        Overflow::Visible,
        Overflow::Clip,
        Overflow::Ellipsis,
        Overflow::Shrink { min_size: f32::NAN },
        Overflow::Pages,
    ];
    let engine = std::cell::RefCell::new(engine());
    let inputs = (
        prop::string::string_regex(&pattern).unwrap(),
        prop::option::of(1f32..200.0),
        prop::sample::select(overflows),
    );
    proptest!(seeded(300), |((source, width, overflow) in inputs)| {
        let mut label = label(&source).width(width).height(50.0).overflow(overflow);
        let drawn = label.draw(&mut engine.borrow_mut(), millis(77));
        engine.borrow_mut().end_frame();
        let mut vertices = drawn.text.vertices.iter().chain(&drawn.sprites.vertices);
        prop_assert!(vertices.all(|vertex| vertex.position.iter().chain(&vertex.uv).all(|at| at.is_finite())));
        prop_assert!(drawn.layout.size().is_finite() && drawn.layout.shaped().min_content_width().is_finite());
    });
}

#[test]
fn a_bare_url_targets_all_of_its_text() {
    let document = parse(Dialect::BbCode, "[url][b]a.b[/b]/c[/url] d");
    assert_eq!(document.links()[0].target(), "a.b/c");
}

#[test]
fn tags_for_one_property_close_each_other() {
    let document = markup::parse("<allcaps>a</uppercase>b<margin-left=1></margin>").unwrap();
    assert_eq!((document.text(), document.warnings()), ("Ab", &[][..]));
}

#[test]
fn turkish_keeps_its_two_kinds_of_i_apart() {
    assert_eq!(
        markup::parse("<lang=tr-TR><uppercase>iı</uppercase><lowercase>İI").unwrap().text(),
        "İIiı"
    );
}
