//! Seeded messages whose words and characters repeat about as often as those of real chat.

use fastrand::Rng;
use quadtext::Font;

/// Phrases from the licence's text, which is the only English prose that will never be edited.
pub fn english(count: usize) -> Vec<String> {
    let words: Vec<_> = include_str!("../../../LICENSE-APACHE").split_whitespace().collect();
    let mut random = Rng::with_seed(1);
    let message = |_| {
        let start = random.usize(..words.len() - 16);
        words[start..start + random.usize(2..16)].join(" ")
    };
    (0..count).map(message).collect()
}

/// Sentences of 3,000 ideographs that `font` has, with Zipf's distribution.
pub fn chinese(count: usize, font: &Font) -> Vec<String> {
    let all: Vec<_> = ('\u{4e00}'..'\u{9fff}').filter(|&c| font.has_char(c)).take(3000).collect();
    let mut random = Rng::with_seed(1);
    let message = |_| {
        let length = random.usize(4..20);
        let character = |_| all[(all.len() as f32).powf(random.f32()) as usize - 1];
        (0..length).map(character).chain(['。']).collect()
    };
    (0..count).map(message).collect()
}
