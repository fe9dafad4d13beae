//! A BMFont's description, over one fixed page, shaped and drawn in each style.
#![no_main]

use quadtext::*;
use quadtext_fuzz::{draw, options};
use std::time::Duration;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let page = |_: &str| Ok(include_bytes!("../seeds/page.png").to_vec());
    let font = match Font::from_bmfont("font.fnt", bytes, page) {
        Ok(font) => font,
        Err(error) => return assert_eq!(error.name, "font.fnt"),
    };
    let text = markup::parse("AB? <b>BA<i>AB<u><outline>A <alpha=#80>B").unwrap();
    draw(
        &mut Label::new(text).width(90.0),
        &mut Engine::with_options(font, options()),
        Duration::ZERO,
    );
});
