//! Templates and the rules for player text. The first line is the template; the next two fill it.
#![no_main]

use quadtext::IMAGE_CHAR;
use quadtext::markup::{Parser, Replacement, Rules, Template};
use quadtext_fuzz::{DIALECTS, check_document};
use std::sync::LazyLock;

const MAX_IMAGES: usize = 3;

const TAGS: &str =
    "b i u color size sprite quad img sp link a url wave noparse uppercase font align";

/// Made once, since rules take far longer to compile than to run.
static SAID: LazyLock<[Template; 3]> = LazyLock::new(|| {
    DIALECTS.map(|dialect| Parser::new().dialect(dialect).template("{text}").rules("text", rules()))
});

fn rules() -> Rules {
    Rules::new()
        .allow_tags(TAGS.split(' '))
        .emotes(["wave", "gem"])
        .symbol(":)", Replacement::new().text("☺"))
        .web_links()
        .pattern(r"\[item:(\d*)\]|é*", |found| Some(Replacement::new().link(found.group(1)?)))
        .unwrap()
        .max_images(MAX_IMAGES)
        .max_line_breaks(1)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = String::from_utf8_lossy(bytes);
    let mut parts = input.splitn(3, '\n');
    let [source, name, text] = [(); 3].map(|()| parts.next().unwrap_or_default());
    for (dialect, said) in DIALECTS.into_iter().zip(&*SAID) {
        let rules = Rules::new().allow_tags(TAGS.split(' '));
        let template = Parser::new().dialect(dialect).template(source).rules("text", rules);
        if let Ok(document) = template.fill(&[("name", name), ("text", text)]) {
            check_document(&document);
        }
        if let Ok(document) = said.fill(&[("text", &input)]) {
            check_document(&document);
            assert!(document.text().matches(IMAGE_CHAR).count() <= MAX_IMAGES);
        }
    }
    // Without rules, nothing that a player types makes a link, an image or a line.
    if let Ok(document) = Template::new("<b>{text}</b>").fill(&[("text", &input)]) {
        assert!(document.links().is_empty() && !document.text().contains([IMAGE_CHAR, '\n']));
    }
});
