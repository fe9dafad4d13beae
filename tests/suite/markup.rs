//! What tags do, and what happens to text that only looks like one.

use crate::support::*;
use quadtext::*;

fn warnings(source: &str) -> Vec<(usize, WarningKind)> {
    markup::parse(source)
        .unwrap()
        .warnings()
        .iter()
        .map(|warning| (warning.offset.0, warning.kind.clone()))
        .collect()
}

#[test]
fn prose_stays_as_typed_without_a_warning() {
    for text in [
        "<3",
        "a < b > c",
        "<E.G.O>",
        "<I can't hear you>",
        "<b and c>",
        "<size does matter>",
        "<b",
        "<>",
        "\\n",
        "<a href=\"x>",
    ] {
        let document = markup::parse(text).unwrap();
        assert_eq!((document.text(), document.warnings()), (text, &[][..]));
    }
}

#[test]
fn a_bad_value_stays_visible_and_warns_with_its_offset() {
    for tag in [
        "<color=bluish>",
        "<color=#12>",
        "<size=big>",
        "<size=NaN>",
        "<quad size=-1>",
        "<sprite>",
        "<a>",
    ] {
        let source = format!("<b>é</b>{tag}x");
        assert_eq!(markup::parse(&source).unwrap().text(), format!("é{tag}x"));
        assert!(matches!(warnings(&source)[..], [(9, WarningKind::BadTagValue { .. })]), "{tag}");
    }
}

#[test]
fn a_stray_closer_is_dropped_with_a_warning() {
    assert_eq!(markup::parse("a</b>c</nope>").unwrap().text(), "ac</nope>");
    assert_eq!(warnings("a</b>c"), [(1, WarningKind::NothingToClose("b".into()))]);
}

#[test]
fn crossed_tags_each_end_their_own_property() {
    let layout = lay_out("<b>a<COLOR = 'Red'>b</B>c<color=#00f>d</color>e</color>f", None);
    let looks: Vec<_> = layout.glyph_runs().map(|run| (run.font, run.color)).collect();
    let white = Color::WHITE;
    assert_eq!(
        looks,
        [
            (LATIN_BOLD, white),
            (LATIN_BOLD, RED),
            (LATIN, RED),
            (LATIN, BLUE),
            (LATIN, RED),
            (LATIN, white)
        ]
    );
}

#[test]
fn colours_take_hex_digits_or_unitys_names() {
    let read = |text| markup::parse_color(text).map(|color| color.to_string());
    for (text, expected) in [
        ("#f80", "#ff8800ff"),
        ("#f808", "#ff880088"),
        ("#12345678", "#12345678"),
        ("GREEN", "#00ff00ff"),
        ("Teal", "#008080ff"),
    ] {
        assert_eq!(read(text).as_deref(), Some(expected));
    }
    assert_eq!(
        [read("#+ff"), read("#123456789"), read("rgb(1,2,3)"), read("")],
        [None, None, None, None]
    );
}

#[test]
fn relative_sizes_start_from_the_labels_and_never_compound() {
    let mut label = label("<size=+4>a<size=150%>b<size=2em>c<size=-5>d<size=9px>e")
        .style(Style::new().size(20.0));
    let sizes: Vec<_> = label.layout(&mut engine()).glyph_runs().map(|run| run.size).collect();
    assert_eq!(sizes, [24.0, 30.0, 40.0, 15.0, 9.0]);
}

#[test]
fn lines_go_under_and_through_the_text_in_its_colour_or_their_own() {
    let baseline = lay_out("x", None).lines()[0].baseline as u32;
    let rows = |markup, color| {
        let picture = picture(markup);
        (0..picture.size().y).filter(|&y| picture.pixel(10, y) == color).collect::<Vec<_>>()
    };
    assert!(matches!(rows("<color=red><u>\u{a0}\u{a0}\u{a0}\u{a0}", RED)[..], [y] if y > baseline));
    assert!(
        matches!(rows("<s color=blue>\u{a0}\u{a0}\u{a0}\u{a0}", BLUE)[..], [y] if y < baseline - 2)
    );
}

#[test]
fn noparse_shows_tags() {
    assert_eq!(markup::parse("<noparse><b></NOPARSE><b>x<noparse><i>").unwrap().text(), "<b>x<i>");
}

#[test]
fn an_unquoted_target_may_be_a_whole_address() {
    let document =
        markup::parse("<a href=https://example.com/a?b=c&d#e/>go</a> <link=\"a > b\">x").unwrap();
    let links: Vec<_> = document.links().iter().map(|link| (link.target(), link.range())).collect();
    assert_eq!(links, [("https://example.com/a?b=c&d#e/", 0..2), ("a > b", 3..4)]);
}

#[test]
fn text_offsets_map_back_to_the_source() {
    let document = markup::parse("a<b>cd</b><sprite=0><noparse>e").unwrap();
    assert_eq!([0, 1, 2, 3, 6].map(|offset| document.source_offset(offset).0), [0, 4, 5, 10, 29]);
}

#[test]
fn a_bare_string_is_literal_and_holds_no_image() {
    assert_eq!(Document::from("<b>\u{fffc}").text(), "<b>\u{fffd}");
}

#[test]
fn the_builder_and_markup_agree() {
    let built = Document::builder()
        .text("a ")
        .styled(&Style::new().bold().color(RED), |text| {
            text.link("x", |link| link.text("b").image(Image::sprite("a")))
        })
        .build();
    let (mut engine, mut built, mut parsed) =
        (engine(), Label::new(built), label("a <b><color=red><link=x>b<sprite=a>"));
    let (built, parsed) = (built.draw(&mut engine, START), parsed.draw(&mut engine, START));
    assert_eq!((built.text, built.sprites), (parsed.text, parsed.sprites));
    assert!(built.layout.link_rects().eq(parsed.layout.link_rects()));
}

#[test]
fn limits_are_named() {
    let nested = "<b>".repeat(258);
    assert_eq!(markup::parse(&nested).unwrap().text(), "<b><b>");
    assert_eq!(warnings(&nested)[0], (768, WarningKind::TooManyOpenTags(256)));

    let long = "x".repeat((4 << 20) + 1);
    assert!(markup::parse(&long).unwrap_err().to_string().contains("4194304"));
    let mut literal = Label::new(long);
    let layout = literal.layout(&mut engine());
    assert!(
        layout.lines().is_empty()
            && matches!(layout.warnings().next().unwrap().kind, WarningKind::TextTooLong(_))
    );
}

#[test]
fn source_offsets_hold_where_case_changes_a_letters_length() {
    let source = "<uppercase>ıῗﬁ!";
    let document = markup::parse(source).unwrap();
    let at = |c| document.source_offset(document.text().find(c).unwrap()).0;
    assert_eq!([at('Ϊ'), at('F'), at('!')], ['ῗ', 'ﬁ', '!'].map(|c| source.find(c).unwrap()));
}
