//! What sets the dialects apart, and what they share.

use crate::support::*;
use proptest::prelude::*;
use quadtext::markup::{Dialect, Meaning, Parser};
use quadtext::*;

fn laid_out(dialect: Dialect, source: &str) -> Layout {
    Label::new(parse(dialect, source)).layout(&mut engine()).clone()
}

fn colors(layout: &Layout) -> Vec<Color> {
    layout.glyph_runs().map(|run| run.color).collect()
}

fn links(document: &Document) -> Vec<(&str, &str)> {
    document.links().iter().map(|link| (&document.text()[link.range()], link.target())).collect()
}

/// One style's opening and closing tags in Unity's dialect, NGUI's and Godot's.
const STYLES: [[(&str, &str); 3]; 8] = [
    [("<b>", "</b>"), ("[b]", "[/b]"), ("[b]", "[/b]")],
    [("<i>", "</i>"), ("[i]", "[/i]"), ("[i]", "[/i]")],
    [("<u>", "</u>"), ("[u]", "[/u]"), ("[u]", "[/u]")],
    [("<s>", "</s>"), ("[s]", "[/s]"), ("[s]", "[/s]")],
    [("<color=red>", "</color>"), ("[ff0000ff]", "[-]"), ("[color=red]", "[/color]")],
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
            // NGUI's tags are switches, so none but a colour or a link is opened twice.
            let mut open = [false; STYLES.len()];
            let steps = steps.iter().filter(|&&(style, opens, _)| (4..=5).contains(&style) || style == 7 || std::mem::replace(&mut open[style], opens) != opens);
            let tag = |style: usize, opens| if opens { STYLES[style][column].0 } else { STYLES[style][column].1 };
            let source: String = steps.flat_map(|(style, opens, text)| [tag(*style, *opens), text]).collect();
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
    let expected = [GREEN, Color::rgb(255, 255, 0), Color::rgb(255, 0, 255)];
    assert_eq!(colors(label.layout(&mut engine())), expected);
    label.set_document(&parse(Dialect::Ngui, "[c]a[/c]b"));
    assert_eq!(colors(label.layout(&mut engine())), [Color::WHITE, Color::rgb(0, 255, 255)]);
}

#[test]
fn an_ngui_colour_with_no_alpha_keeps_that_of_the_one_before() {
    let layout = laid_out(Dialect::Ngui, "[ff000080]a[00ff00]b[0000ffff]c");
    assert_eq!(colors(&layout), [RED.with_alpha(128), GREEN.with_alpha(128), BLUE]);
}

#[test]
fn an_ngui_subscript_can_name_its_scale() {
    let size = |source| laid_out(Dialect::Ngui, source).glyph_runs().next().unwrap().size;
    assert_near(size("[sub=0.75]a"), size("[sub]a"));
    assert_near(size("[sup=1.5]a"), 2.0 * size("[sup]a"));
}

#[test]
fn a_unity_colour_brings_its_own_alpha() {
    let layout = laid_out(Dialect::Unity, "<alpha=#40>a<color=red>b<alpha=#20>c<#00f8>d");
    let expected =
        [Color::WHITE.with_alpha(0x40), RED, RED.with_alpha(0x20), BLUE.with_alpha(0x88)];
    assert_eq!(colors(&layout), expected);
}

#[test]
fn only_godot_takes_hex_digits_with_no_hash() {
    let unity = parse(Dialect::Unity, "<color=ff0000>a");
    assert_eq!((unity.text(), unity.warnings().len()), ("<color=ff0000>a", 1));
    assert_eq!(colors(&laid_out(Dialect::BbCode, "[color=ff0000]a")), [RED]);
}

#[test]
fn a_name_with_spaces_needs_no_quotes() {
    for (dialect, bare, quoted) in [
        (Dialect::Unity, "<font=Noto Sans SDF>a", "<font='Noto Sans SDF'>a"),
        (Dialect::Unity, "<font=Noto material=Glow>a", "<font='Noto'>a"),
        (Dialect::Unity, "<link=it's here>a", "<link=\"it's here\">a"),
        (Dialect::BbCode, "[font=res://My Fonts/A B.ttf]a", "[font='res://My Fonts/A B.ttf']a"),
        (Dialect::BbCode, "[color=dark red]a", "[color=DARK_RED]a"),
    ] {
        // Padded to one length, so that the text has the same offset in both sources.
        let [bare, quoted] = [bare, quoted].map(|source| {
            let padding = " ".repeat(40 - source.len());
            parse(dialect, &source.replacen('=', &format!("{padding}="), 1))
        });
        assert_eq!(bare.text(), "a");
        assert_eq!(bare, quoted);
    }
}

#[test]
fn what_the_engines_accept_leaves_no_trace() {
    for (dialect, source) in [
        (Dialect::Unity, "<pos=5>a</pos>"),
        (Dialect::Unity, "<action=x>a</action>"),
        (Dialect::Unity, "<gradient=red,blue tint=1>a</gradient>"),
        (Dialect::Ngui, "[t]a[/t]"),
    ] {
        let document = parse(dialect, source);
        assert_eq!((document.text(), document.warnings()), ("a", &[][..]), "{source}");
    }
}

#[test]
fn a_godot_url_has_either_a_target_or_options() {
    let source = r#"[url href=a tooltip="b c"]1[/url][url={"a": "b"}]2[/url][url=a b=c]3[/url]"#;
    let expected = [("1", "a"), ("2", r#"{"a": "b"}"#), ("3", "a b=c")];
    assert_eq!(links(&parse(Dialect::BbCode, source)), expected);

    let quads = |mode| {
        let mut label = Label::new(parse(Dialect::BbCode, &format!("[url underline={mode}]a")));
        label.draw(&mut engine(), START).text.vertices.len() / 4
    };
    assert_eq!(["always", "never", "hover"].map(quads), [2, 1, 1]);
}

#[test]
fn a_hint_leaves_the_link_around_it_clickable() {
    let layout = laid_out(Dialect::BbCode, "[url=shop][hint=Cheap]buy[/hint][/url]");
    assert_eq!(layout.link_at((5.0, 10.0)).map(Link::target), Some("shop"));
    assert_eq!(layout.warnings().count(), 0);
}

#[test]
fn a_godot_image_keeps_its_alt() {
    let described = parse(Dialect::BbCode, "[img alt='a coin']a[/img]");
    assert_eq!(described.plain_text().text, "a coin");
}

#[test]
fn godots_tags_have_godots_defaults() {
    let mesh = |source| {
        let mut label = Label::new(parse(Dialect::BbCode, source)).width(200.0);
        label.draw(&mut engine(), START).text.bounds().unwrap()
    };
    assert_eq!(mesh("[dropcap]O"), mesh("[font_size=48]O"));
    assert_eq!((mesh("[hr]").width(), mesh("[hr]").height()), (180.0, 2.0));
}

#[test]
fn godots_tab_stops_repeat() {
    let layout = laid_out(Dialect::BbCode, "[p tab_stops=10,30]\t\t\ta");
    assert_near(glyphs(&layout).last().unwrap().position.x, 50.0);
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

#[test]
fn a_colours_closer_ends_an_alpha_as_in_textmeshpro() {
    for markup in ["<alpha=#00>a</color>b", "<color=red><alpha=#00>a</color>b"] {
        let layout = lay_out(markup, None);
        assert!(layout.glyph_runs().map(|run| run.color.a).eq([0, 255]), "{markup}");
        assert_eq!(layout.warnings().count(), 0);
    }
}

#[test]
fn the_default_font_is_the_labels() {
    let style = Style::new().family(fonts().as_slice()[CJK].family());
    let mut label = label("<font=\"Noto Sans\">a<font=default>b").style(style);
    let layout = label.layout(&mut engine());
    assert!(layout.glyph_runs().map(|run| run.font).eq([LATIN, CJK]));
    assert_eq!(layout.warnings().count(), 0);
}
