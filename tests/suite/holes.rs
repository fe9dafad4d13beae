//! How what fills a template's hole reads, what rules see of it, and where it counts as coming from.

use crate::support::*;
use quadtext::markup::{Replacement, Rules, Template};
use quadtext::*;

/// The characters that are not Arabic letters or spaces, from left to right.
fn as_seen(document: impl Into<Document>) -> String {
    let layout = Label::new(document).layout(&mut engine()).clone();
    let first_chars = glyphs(&layout)
        .into_iter()
        .filter_map(|glyph| layout.document().text()[glyph.cluster as usize..].chars().next());
    first_chars.filter(|c| !matches!(c, ' ' | 'ء'..='ي')).collect()
}

#[test]
fn a_number_reads_as_it_would_in_the_literal_string() {
    for (source, [a, b], seen) in [
        ("الوقت {a}:{b}", ["05", "30"], "05:30"),
        ("الذهب {a}/{b}", ["1,200", "5.5"], "1,200/5.5"),
        ("الوقت {a}:{b}", ["٠٥", "٣٠"], "٠٥:٣٠"),
        ("الوقت {a}:{b}", ["०५", "३०"], "०५:३०"),
    ] {
        let document = Template::new(source).fill(&[("a", a), ("b", b)]).unwrap();
        assert_eq!([as_seen(document.text()), as_seen(document)], [seen; 2]);
    }
}

#[test]
fn arabic_digits_do_not_turn_a_left_to_right_template_around() {
    let document = Template::new("From {a} -> {b}").fill(&[("a", "١"), ("b", "٢")]).unwrap();
    assert_eq!(as_seen(document), "From١->٢");
}

#[test]
fn a_replacement_keeps_its_own_direction() {
    let rules = Rules::new().symbol("[1]", Replacement::new().text("+5 Sword!"));
    let rules =
        rules.pattern(r"@[A-Za-z]+", |found| Some(Replacement::new().link(found.text()))).unwrap();
    for source in ["{text}", "قال {text}"] {
        let template = Template::new(source).rules("text", rules.clone());
        for (text, seen) in [
            ("خذ [1] الآن", "+5Sword!"),
            ("مرحبا @Tank", "@Tank"),
            ("@Tank خذ [1]", "+5Sword!@Tank"),
        ] {
            let document = template.fill(&[("text", text)]).unwrap();
            let mut log = ChatLog::new((300.0, 50.0));
            let id = log.append(document.clone()).unwrap();
            assert_eq!(
                [as_seen(document), as_seen(log.document(id).unwrap())],
                [seen; 2],
                "{source}"
            );
        }
    }
}

#[test]
fn rules_match_what_a_reader_sees() {
    let stars = || Replacement::new().text("****");
    let by_symbol = Rules::new().symbol("darn", stars());
    for rules in [by_symbol, Rules::new().pattern("darn", move |_| Some(stars())).unwrap()] {
        let template = Template::new("{text}").rules("text", rules.allow_tags(["b", "sprite"]));
        let fill = |text| template.fill(&[("text", text)]).unwrap();
        for text in
            ["d<b></b>arn it", "d\u{200b}arn it", "da\u{ad}<b>r\u{1}n</b> it", "darn\u{200d} it"]
        {
            assert_eq!(fill(text).text(), "**** it", "{text:?}");
        }
        assert_eq!(fill("d<sprite=a>arn <i>").text(), "d\u{fffc}arn <i>");
        // A tag inside a match still opens.
        assert_eq!(font_of(Label::new(fill("da<b>rn it")).layout(&mut engine()), 't'), LATIN_BOLD);
    }
    let linked = Template::new("{text}").rules("text", Rules::new().web_links().allow_tags(["b"]));
    let document = linked.fill(&[("text", "http://a.example<b></b>.org")]).unwrap();
    assert_eq!(document.links()[0].target(), "http://a.example.org");
}

#[test]
fn all_that_fills_a_hole_comes_from_the_hole() {
    let rules = Rules::new().emotes(["smile"]).allow_tags(["uppercase"]);
    for (source, value) in [("{text}!", ":smile:x"), ("<b>é</b> {text}!", "<uppercase>ßi and x")]
    {
        let template = Template::new(source).rules("text", rules.clone());
        let document = template.fill(&[("text", value)]).unwrap();
        let last = document.text().len() - 1;
        assert_eq!(document.source_offset(last - 1).0, source.find('{').unwrap());
        assert_eq!(document.source_offset(last).0, source.len() - 1);
    }
}

#[test]
fn a_log_takes_whatever_a_template_gives() {
    let rules = Rules::new().symbol("#", Replacement::new().text("a much longer name"));
    let template = Template::new("{name}: {text}").rules("text", rules);
    let mut log = ChatLog::new((100.0, 100.0));
    for letter in ["x", "#"] {
        let fill = |count| template.fill(&[("name", "Tank"), ("text", &letter.repeat(count))]);
        let id = log.append(fill(16_380).unwrap()).unwrap();
        log.edit(id, log.document(id).unwrap()).unwrap();
        assert!(fill(16_381).is_err());
    }
    let mut limits = Limits::default();
    limits.message_bytes = 8;
    log.set_limits(limits);
    assert!(log.append(template.fill(&[("name", "Tank"), ("text", "hello")]).unwrap()).is_err());
}

#[test]
fn rules_see_an_image_tag_that_stays_as_typed() {
    let rules = Rules::new().symbol("darn", Replacement::new().text("****"));
    let template =
        Template::new("{text}").rules("text", rules.allow_tags(["sprite"]).max_images(1));
    let document = template.fill(&[("text", "<sprite=a><sprite name=darn you>")]).unwrap();
    assert_eq!(document.text(), "\u{fffc}<sprite name=**** you>");
}

#[test]
fn invisible_characters_neither_repeat_a_match_nor_hide_a_flag() {
    let calls = std::sync::Arc::new(std::sync::Mutex::new(0));
    let counted = calls.clone();
    let rules =
        Rules::new().symbol("🏴", Replacement::new().text("flag")).pattern("@Tank", move |_| {
            *counted.lock().unwrap() += 1;
            None
        });
    let text = "@Tank\u{200d} ❤\u{fe0f} 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}";
    let document =
        Template::new("{text}").rules("text", rules.unwrap()).fill(&[("text", text)]).unwrap();
    assert_eq!((document.text(), *calls.lock().unwrap()), (text, 1));
}

#[test]
fn a_players_godot_image_is_a_whole_sprite_in_its_line() {
    let parser = markup::Parser::new().dialect(markup::Dialect::BbCode);
    let template = parser.template("{text}").rules("text", Rules::new().allow_tags(["img"]));
    let rects = |text| {
        image_rects(
            Label::new(template.fill(&[("text", text)]).unwrap())
                .width(400.0)
                .layout(&mut engine()),
        )
    };
    for text in ["[img region=0,0,8,0.01]a[/img]", "[img=t,t]a[/img]", "[img=100%]a[/img]"] {
        assert_eq!(rects(text), rects("[img]a[/img]"), "{text}");
    }
}

#[test]
fn holes_are_filled_in_a_godot_tag_with_a_mistake() {
    let parser = markup::Parser::new().dialect(markup::Dialect::BbCode);
    for (source, value) in [
        ("[img foo=1]{x}[/img]", "wide"),
        ("[img width={x} foo=1]a[/img]", "16"),
        ("[img alt={x} foo=1]wide[/img]", "] \" [b]"),
    ] {
        let mut label = Label::new(parser.template(source).fill(&[("x", value)]).unwrap());
        let layout = label.layout(&mut engine());
        assert_eq!(
            (layout.document().text(), layout.warnings().count()),
            ("\u{fffc}", 1),
            "{source}"
        );
        assert_eq!(image_rects(layout)[0].width(), 16.0, "{source}");
    }
}
