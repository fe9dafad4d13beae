//! Emotes, web addresses and the host's patterns in player text.

use crate::player::typed;
use crate::support::*;
use quadtext::markup::{Replacement, Rules, Template};
use quadtext::*;

fn rules() -> Rules {
    let symbols =
        [(":)", "a"), (":))", "b"), (":/", "c"), (":D", "a"), ("👩", "b"), ("👩\u{200d}🚀", "c")];
    let rules = Rules::new().emotes(["blink"]).web_links();
    symbols.iter().fold(rules, |rules, (symbol, name)| rules.symbol(symbol, Image::sprite(name)))
}

/// The text with each image's name in braces.
fn with_names(document: Document) -> String {
    let mut label = Label::new(document);
    let layout = label.layout(&mut engine());
    let text = layout.document().text().to_owned();
    layout
        .images()
        .fold(text, |text, image| text.replacen(IMAGE_CHAR, &format!("{{{}}}", image.name()), 1))
}

fn links(document: &Document) -> Vec<(&str, &str)> {
    document.links().iter().map(|link| (&document.text()[link.range()], link.target())).collect()
}

#[test]
fn the_longest_symbol_wins_but_never_inside_a_grapheme_word_or_address() {
    for (text, shown) in [
        ("gg:) :))) :blink::blink: :nope:blink:", "gg{a} {b}) {blink}{blink} :nope{blink}"),
        ("👩 👩\u{200d}🚀 👩🏽 👩\u{200d}🔬", "{b} {c} 👩🏽 👩\u{200d}🔬"),
        (":))\u{301}", "{a})\u{301}"),
        ("note:Done :D", "note:Done {a}"),
        ("http://a.example/:blink:/x :/", "http://a.example/:blink:/x {c}"),
        ("http://a.example:)", "http://a.example{a}"),
    ] {
        let document = typed(text, rules());
        assert_eq!(document.copy_text(0..usize::MAX), text);
        assert_eq!(with_names(document), shown);
    }
    let unlinked = typed("http://a.example", Rules::new().symbol(":/", Image::sprite("a")));
    assert_eq!((unlinked.text(), unlinked.links()), ("http://a.example", &[][..]));
}

#[test]
fn an_address_is_its_own_target_without_the_sentence_around_it() {
    for (text, address) in [
        ("see https://a.example/x?y=1&z=2#top.", "https://a.example/x?y=1&z=2#top"),
        ("(HTTP://a.example/), ok", "HTTP://a.example/"),
        ("(at https://a.example/Rust_(metal))!", "https://a.example/Rust_(metal)"),
        ("<https://a.example:8080>", "https://a.example:8080"),
        ("看https://a.example很好", "https://a.example"),
        ("https://a.example/副本。好", "https://a.example/副本"),
        ("https://a.example/\u{202e}gnp.exe", "https://a.example/"),
    ] {
        assert_eq!(links(&typed(text, rules())), [(address, address)]);
    }
    for text in
        ["javascript://a", "file:///x", "xhttp://a.example", "http://", "http://...", "http://["]
    {
        assert_eq!(links(&typed(text, rules())), [], "{text}");
    }
}

#[test]
fn patterns_make_links_whose_words_are_literal() {
    let rules = rules()
        .pattern(r"\B@(\w+)", |found| {
            Some(Replacement::new().link(format!("player:{}", found.group(1)?)))
        })
        .unwrap()
        .pattern(r"\[item:(\d+)\]", |found| {
            let sword =
                Replacement::new().image(Image::sprite("a")).text("<b>Sword").link("item:42");
            (found.group(1)? == "42").then_some(sword)
        })
        .unwrap();
    let document = typed("@tank [item:42] [item:1] https://a.example/@tank", rules.clone());
    let address = "https://a.example/@tank";
    assert_eq!(
        links(&document),
        [("@tank", "player:tank"), ("\u{fffc}<b>Sword", "item:42"), (address, address)]
    );
    assert_eq!(document.copy_text(5..27), " <b>Sword [item:1] ");

    let in_link = Template::new("<link=own>{text}</link>").rules("text", rules);
    assert_eq!(links(&in_link.fill(&[("text", "hi @tank")]).unwrap()), [("hi @tank", "own")]);
    let error = Rules::new().pattern("(", |_| None).unwrap_err();
    assert!(error.to_string().contains("unclosed group"));
}

#[test]
fn images_past_the_bound_stay_as_typed() {
    let document =
        typed(":) <sprite=b> :) <sprite=b>", rules().allow_tags(["sprite"]).max_images(3));
    assert_eq!(with_names(document), "{a} {b} {a} <sprite=b>");
}
