//! What players type stays text, and stays in its place.

use crate::support::*;
use proptest::prelude::*;
use quadtext::markup::{Dialect, FillError, Meaning, Parser, Rules, Template};
use quadtext::*;

const CHAT: &str = "<link=player:{id}><color=#00f>{name}</color></link>: {text}";

fn chat(name: &str, text: &str, rules: Rules) -> Document {
    let values = [("id", "7"), ("name", name), ("text", text)];
    Template::new(CHAT).rules("text", rules).fill(&values).unwrap()
}

pub fn typed(text: &str, rules: Rules) -> Document {
    Template::new("{text}").rules("text", rules).fill(&[("text", text)]).unwrap()
}

fn laid_out(document: Document) -> Layout {
    Label::new(document).layout(&mut engine()).clone()
}

/// A size, a font and a colour.
type Look = (f32, usize, Color);

/// That of the glyph for the byte at `offset`.
fn look_at(layout: &Layout, offset: usize) -> Look {
    let run = layout.glyph_runs().find(|run| run.range.contains(&offset)).unwrap();
    (run.size, run.font, run.color)
}

const PLAIN: Look = (16.0, LATIN, Color::WHITE);

/// The characters that have glyphs, from left to right.
fn visual_order(layout: &Layout) -> String {
    let text = layout.document().text();
    glyphs(layout)
        .iter()
        .filter_map(|glyph| text[glyph.cluster as usize..].chars().next())
        .collect()
}

#[test]
fn tags_and_holes_show_exactly_as_typed() {
    for text in
        ["<size=9999>hey", "</noparse><b>x", "</nop</noparse>arse>", "<3", "{name}", "\\n{{"]
    {
        for source in ["{name}: {text}", "{name}<noparse>: {text}</noparse>"] {
            let template = Parser::new().decode_escapes().template(source);
            let layout = laid_out(template.fill(&[("name", "me"), ("text", text)]).unwrap());
            assert_eq!(layout.document().text(), format!("me: {text}"));
            assert_eq!(visual_order(&layout), layout.document().text());
            assert!((0..4 + text.len()).all(|offset| look_at(&layout, offset) == PLAIN));
            assert_eq!(layout.warnings().count(), 0);
        }
    }
}

#[test]
fn only_allowed_tags_apply() {
    let layout =
        laid_out(typed("<color=red><size=900><sprite=0>", Rules::new().allow_tags(["color"])));
    assert_eq!(layout.document().text(), "<size=900><sprite=0>");
    assert!(layout.glyph_runs().all(|run| (run.size, run.color) == (16.0, RED)));
    assert_eq!(layout.images().len(), 0);
}

#[test]
fn an_allowed_tag_ends_with_its_hole_and_closes_nothing_outside() {
    let rules = Rules::new().allow_tags(["color", "B", "link"]);
    let template = Template::new("<color=#00f>{text} after</color>").rules("text", rules);
    let mut log = ChatLog::new((400.0, 100.0));
    log.append(template.fill(&[("text", "</color><#f00><b><link=x>open")]).unwrap()).unwrap();
    log.append("next").unwrap();
    log.layout(&mut engine());
    let [first, next] = log.in_view().map(|row| row.layout).collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(first.document().text(), "</color>open after");
    let looks = [0, 8, 13].map(|offset| look_at(first, offset));
    assert_eq!(looks, [(16.0, LATIN, BLUE), (16.0, LATIN_BOLD, RED), (16.0, LATIN, BLUE)]);
    assert_eq!(first.document().links()[0].range(), 8..12);
    assert_eq!(look_at(next, 0), PLAIN);
}

#[test]
fn allowed_tags_are_held_to_their_bounds() {
    let rules =
        Rules::new().allow_tags(["size", "quad", "voffset", "align", "pos", "br"]).max_images(2);
    let sized = laid_out(typed("<size=900>a<size=1>b<size=+4>c", rules.clone()));
    assert_eq!([0, 1, 2].map(|offset| look_at(&sized, offset).0), [24.0, 12.0, 20.0]);

    let images = laid_out(typed(&"<quad name=a size=999 des=x>".repeat(3), rules.clone()));
    assert_eq!(images.document().text(), "\u{fffc}\u{fffc}<quad name=a size=999 des=x>");
    assert_eq!((images.size().y, images.link_rects().count()), (lay_out("a", None).size().y, 0));

    let moving = "<voffset=99>a<align=right>b<pos=99>c<br>";
    assert_eq!(typed(moving, rules).text(), moving);
}

#[test]
fn a_name_cannot_turn_or_break_the_message_after_it() {
    for name in [
        "bob\u{202e}",
        "\u{2069}שלום",
        "x\u{2069}\u{202e}",
        "\nשלום",
        "\u{2067}\u{2067}א",
        "\u{1c}\u{202e}",
    ] {
        let layout = laid_out(chat(name, "12 reads well.", Rules::new()));
        assert_eq!(layout.lines().len(), 1, "{name:?}");
        assert!(visual_order(&layout).ends_with(": 12 reads well."), "{name:?}");
    }
}

#[test]
fn a_web_link_always_shows_its_own_host_first() {
    for text in [
        "\u{202e}https://evil.example/#/moc.knab//:sptth",
        "א https://evil.example/א/https://bank.com",
        "א https://evil.example/١/https://bank.com",
        &format!("{}https://evil.example/א/https://bank.com", "\u{202b}".repeat(63)),
    ] {
        let shown = visual_order(&laid_out(typed(text, Rules::new().web_links())));
        assert_eq!(shown.find("https://"), shown.find("https://evil.example"), "{shown}");
        assert!(shown.contains("https://evil.example"), "{shown}");
    }
}

#[test]
fn each_hole_takes_its_own_direction() {
    assert_eq!(visual_order(&laid_out(chat("אב", "גד!", Rules::new()))), "בא: !דג");
    let alone = Label::new(typed("אב c", Rules::new())).width(200.0).layout(&mut engine()).clone();
    assert_near(alone.lines()[0].rect.max.x, 200.0);
}

#[test]
fn line_breaks_become_spaces_unless_some_are_allowed() {
    let text = "a\r\nb\u{2028}c\u{85}d\u{c}\u{fffc}";
    assert_eq!(typed(text, Rules::new()).text(), "a b c d \u{fffd}");
    assert_eq!(typed(text, Rules::new().max_line_breaks(2)).text(), "a\nb\nc d \u{fffd}");
}

#[test]
fn holes_work_in_the_values_of_every_dialect() {
    let value = "a\"b' c=d></link>[/url]{x}/";
    for (dialect, source) in [
        (Dialect::Unity, "<link=to:{x}>in</link> out"),
        (Dialect::Unity, "<a href='to:{x}'>in</a> out"),
        (Dialect::Unity, "<own={x}>in</own> out"),
        (Dialect::Ngui, "[url=to:{x}]in[/url] out"),
        (Dialect::BbCode, "[url=to:{x}]in[/url] out"),
    ] {
        let own = |tag: markup::HostTag<'_>| {
            Some(Meaning::Link(format!("to:{}", tag.value()?), Style::new()))
        };
        let template = Parser::new().dialect(dialect).tag("own", own).template(source);
        let document = template.fill(&[("x", value)]).unwrap();
        let link = &document.links()[0];
        assert_eq!(
            (document.text(), link.target(), link.range()),
            ("in out", &*format!("to:{value}"), 0..2)
        );
    }
    let template = Parser::new().dialect(Dialect::BbCode).template("[url]{x}[/url][img]{y}[/img]");
    let layout = laid_out(template.fill(&[("x", "[b]"), ("y", "blink")]).unwrap());
    assert_eq!(
        (layout.document().text(), layout.document().links()[0].target()),
        ("[b]\u{fffc}", "[b]")
    );
    assert_eq!(layout.images().next().unwrap().name(), "blink");
}

#[test]
fn a_hole_is_filled_once_wherever_an_images_name_is() {
    let name = |dialect, source| {
        let template = Parser::new().dialect(dialect).template(source);
        let document = template.fill(&[("w", "8"), ("x", "{secret}"), ("secret", "s")]).unwrap();
        laid_out(document).images().next().unwrap().name()
    };
    assert_eq!(name(Dialect::BbCode, "[img={w}]{x}[/img]"), "{secret}");
    assert_eq!(name(Dialect::Unity, "<sprite name={x}>"), "{secret}");
}

#[test]
fn braces_in_what_the_hosts_tag_gives_are_no_hole() {
    let parser = Parser::new().tag("own", |_| Some(Meaning::Link("{x}".into(), Style::new())));
    let document = parser.template("<own>{x}").fill(&[("x", "typed")]).unwrap();
    assert_eq!((document.text(), document.links()[0].target()), ("typed", "{x}"));
}

#[test]
fn a_players_godot_tags_give_only_what_they_show() {
    let template = Parser::new().dialect(Dialect::BbCode).template("{text} after");
    let template = template.rules("text", Rules::new().allow_tags(["url", "img"]));
    let document = template.fill(&[("text", "[img alt=forged]a[/img][url]a.example")]).unwrap();
    assert_eq!(document.plain_text().text, ":a:a.example after");
    assert_eq!(document.links()[0].target(), "a.example");
}

#[test]
fn a_tag_is_allowed_under_the_name_that_the_host_gave() {
    assert_eq!(typed("<allcaps>a</allcaps>b", Rules::new().allow_tags(["allcaps"])).text(), "Ab");
}

#[test]
fn a_value_that_spoils_its_tag_leaves_the_rest_alone() {
    let template =
        Template::new("<color=#00f><color={c}>a</color>b</color><sprite name={c}/>{{c}} {");
    let good = laid_out(template.fill(&[("c", "red")]).unwrap());
    assert_eq!([0, 1].map(|offset| look_at(&good, offset).2), [RED, BLUE]);
    assert_eq!(good.images().next().unwrap().name(), "red");
    let bad = laid_out(template.fill(&[("c", "")]).unwrap());
    assert_eq!(bad.document().text(), "ab{c} {");
    assert_eq!([0, 1].map(|offset| look_at(&bad, offset).2), [BLUE, BLUE]);
    assert!(matches!(bad.warnings().next().unwrap().kind, WarningKind::BadHoleValue { .. }));
}

#[test]
fn a_refused_fill_names_its_cause_and_keeps_the_document() {
    let (template, mut document) = (Template::new("{name}: {text}"), Document::from("kept"));
    let error = template.fill_into(&[("text", "hi")], &mut document).unwrap_err();
    assert_eq!(error.to_string(), "the template's hole {name} was given no value");
    let long = "x".repeat(16 * 1024);
    let error = template.fill_into(&[("name", "a"), ("text", &long)], &mut document).unwrap_err();
    assert!(matches!(error, FillError::TooLong(TextTooLong { bytes: 16385, limit: 16384, .. })));
    assert_eq!(document.text(), "kept");
}

#[test]
fn stacked_marks_stay_near_their_line() {
    let (mut engine, plain) = (engine(), lay_out("a", None).size().y);
    for (base, mark) in [
        ("a", "\u{301}"),
        ("a", "\u{323}"),
        ("", "\u{30b}"),
        ("ก", "\u{e49}"),
        ("ب", "\u{651}"),
        ("a", "\u{315}"),
    ] {
        let mut label =
            Label::new(chat("me", &format!("{base}{}", mark.repeat(200)), Rules::new()));
        let drawn = label.draw(&mut engine, START);
        let (ink, size) = (drawn.text.bounds().unwrap(), drawn.layout.size());
        assert_eq!(size.y, plain);
        assert!(
            ink.min.min_element() >= -plain && (ink.max - size).max_element() <= plain,
            "{mark:?}: {ink:?}"
        );
    }
    let mut tower = Label::new(typed(&format!("a{}", "\u{301}".repeat(20)), Rules::new()));
    assert!(tower.draw(&mut engine, START).text.bounds().unwrap().min.y >= -1.0);
    // A few marks are where the font puts them.
    let text = "Việt E\u{323}\u{302}\u{301} น้ำ ปู่ عِلْمٌ لَّأَ हूँ שָׁלוֹם";
    assert_eq!(glyphs(&laid_out(typed(text, Rules::new()))), glyphs(&laid_out(text.into())));
}

fn anything_typed() -> impl Strategy<Value = String> {
    let tags = r#"</?(b|color|link|noparse|size=99|sprite=a)>|[<>"'=/{}\\\[\] ]|\{a\}"#;
    let controls = "[\0\t\n\r\u{b}\u{1c}\u{1f}\u{85}\u{2028}\u{2029}\u{fffc}\u{200d}-\u{200f}\u{202a}-\u{202e}\u{2066}-\u{2069}]";
    let pattern = format!(
        "({tags}|{controls}|{controls}|word|12|שלום|عربي|٣|副本|\u{301}|\u{600}|[()]|\\PC){{0,12}}"
    );
    proptest::string::string_regex(&pattern).unwrap()
}

/// The looks of the template's own letters, and the link that each is in, from left to right.
fn surroundings(
    layout: &Layout,
    holes: &[std::ops::Range<usize>],
) -> Vec<(char, Look, Option<usize>)> {
    let (text, links) = (layout.document().text(), layout.document().links());
    let offsets = glyphs(layout).into_iter().map(|glyph| glyph.cluster as usize);
    let own = offsets.filter(|offset| !holes.iter().any(|hole| hole.contains(offset)));
    let described = own.map(|offset| {
        let link = links.iter().position(|link| link.range().contains(&offset));
        (text[offset..].chars().next().unwrap(), look_at(layout, offset), link)
    });
    described.collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn whatever_is_typed_comes_out_as_typed_and_disturbs_nothing(a in anything_typed(), b in anything_typed(), is_hebrew: bool) {
        let word = if is_hebrew { "אב" } else { "ab" };
        let template = Template::new(&format!("{word}(<link=\"to:{{b}}\"><b>x {{a}}</b>y</link>) 1<color=red>{{b}}</color>2 גד z"));
        let shown = |text: &str| {
            let is_separator = |c| "\n\u{b}\u{c}\r\u{85}\u{2028}\u{2029}".contains(c);
            text.replace("\r\n", " ").replace(is_separator, " ").replace([IMAGE_CHAR, '\u{202d}', '\u{202e}'], "\u{fffd}")
        };
        let mut engine = engine();
        let mut fill = |a: &str, b: &str| {
            let layout = Label::new(template.fill(&[("a", a), ("b", b)]).unwrap()).layout(&mut engine).clone();
            let first = word.len() + 3..word.len() + 3 + shown(a).len();
            let second = first.end + 4..first.end + 4 + shown(b).len();
            (surroundings(&layout, &[first, second]), layout)
        };
        let harmless = |text: &str| if text.is_empty() { "" } else { "-" };
        let ((around, layout), (expected, _)) = (fill(&a, &b), fill(harmless(&a), harmless(&b)));
        prop_assert_eq!(layout.document().text(), format!("{word}(x {}y) 1{}2 גד z", shown(&a), shown(&b)));
        let targets: Vec<_> = layout.document().links().iter().map(Link::target).collect();
        prop_assert_eq!(targets, [format!("to:{}", b.replace('\0', "\u{fffd}"))]);
        prop_assert_eq!((layout.lines().len(), layout.images().len()), (1, 0));
        prop_assert_eq!(around.len(), expected.len());
        for (letter, expected) in around.iter().zip(&expected) {
            prop_assert_eq!(letter, expected);
        }
    }
}
