//! A font file, shaped until the cache has read its rules, and drawn.
#![no_main]

use quadtext::*;
use quadtext_fuzz::{draw, options};
use std::ops::RangeInclusive;
use std::time::Duration;

/// The letters of the seed fonts. The last two are emoji and a colour font's test glyphs.
const ALPHABETS: [RangeInclusive<char>; 7] = [
    'A'..='z',
    '\u{5b0}'..='\u{5ea}',
    '\u{621}'..='\u{652}',
    '\u{901}'..='\u{94d}',
    '\u{e01}'..='\u{e4d}',
    '\u{1f600}'..='\u{1f64f}',
    '\u{f0100}'..='\u{f1500}',
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(font) = Font::from_bytes("font", bytes.to_vec()) else { return };
    let letters = ALPHABETS
        .map(|alphabet| Vec::from_iter(alphabet.filter(|&letter| font.has_char(letter))))
        .into_iter()
        .max_by_key(Vec::len)
        .unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut words = |bytes| {
        let mut text = String::new();
        while text.len() < bytes {
            let letter = random.choice(&letters).filter(|_| random.u8(..6) > 0);
            text.push(*letter.unwrap_or(&' '));
        }
        text
    };
    let mut engine = Engine::with_options(font, options());
    // The rules are read after 2 KB.
    Label::new(words(2100)).layout(&mut engine);
    let text = format!("{}<b><i><u><outline>{}", words(300), words(20));
    let mut label = Label::new(markup::parse(&text).unwrap()).width(90.0);
    draw(&mut label, &mut engine, Duration::ZERO);
});
