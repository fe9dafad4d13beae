//! The piece cache never changes a glyph: whole-run shaping is the reference.

use crate::font_sequences::{self, Sequences};
use crate::support::*;
use fastrand::Rng;
use quadtext::*;
use std::path::{Path, PathBuf};

const ROOMY: usize = 8 << 20;
const TINY: usize = 2048;

fn engine_caching(font: &Font, bytes: usize) -> Engine {
    let mut options = options();
    options.shape_cache_bytes = bytes;
    Engine::with_options(font.clone(), options)
}

/// A message of the font's own sequences and characters, with spaces and styles around and inside them.
fn message(sequences: &Sequences, random: &mut Rng) -> Document {
    let mut text = String::new();
    for _ in 0..random.usize(1..14) {
        match random.u8(0..16) {
            0..7 => {
                text += random
                    .choice(&sequences.groups)
                    .and_then(|group| random.choice(group))
                    .map_or("", String::as_str)
            }
            7..10 => text.extend(random.choice(&sequences.chars)),
            10 => {
                text += random
                    .choice([
                        "\u{301}",
                        "\u{200d}",
                        "\u{200c}",
                        "\u{fe0f}",
                        "\u{ad}",
                        "1\u{2044}2",
                        "3",
                        ".",
                    ])
                    .unwrap()
            }
            _ => text.push(' '),
        }
    }
    let styles = [
        Style::new(),
        Style::new().color(RED),
        Style::new().size(20.0),
        Style::new().language("ko"),
    ];
    let (mut builder, mut style) = (Document::builder(), &styles[0]);
    for c in text.chars() {
        match random.u8(0..60) {
            0 => style = random.choice(&styles).unwrap(),
            1 => drop(builder.text(" ")),
            _ => {}
        }
        builder.styled(style, |builder| builder.text(c.encode_utf8(&mut [0; 4])));
    }
    builder.build()
}

/// Checks `count` messages, and returns the share of their bytes that a warm cache spared the shaper.
/// It is below zero where cuts made on trust often fail, as they do on text like this.
fn check(path: &Path, count: usize) -> f64 {
    let (font, mut random) = (Font::open(path).unwrap(), Rng::with_seed(1));
    let sequences = font_sequences::read(&std::fs::read(path).unwrap(), &mut random);
    let mut engines = [0, ROOMY, TINY].map(|bytes| engine_caching(&font, bytes));
    let mut labels = [(); 3].map(|()| Label::default());
    for _ in 0..count {
        let (document, width) =
            (message(&sequences, &mut random), Some(120.0).filter(|_| random.bool()));
        let [whole, roomy, tiny] = std::array::from_fn(|index| {
            labels[index].set_document(&document);
            labels[index].set_width(width);
            let layout = labels[index].layout(&mut engines[index]);
            let shaped = layout.shaped().runs().flat_map(|run| run.glyphs);
            let shaped: Vec<_> = shaped
                .map(|at| (at.id, at.cluster, at.advance, at.x_offset, at.y_offset))
                .collect();
            (shaped, layout.size())
        });
        assert_eq!(roomy, whole, "{path:?}: {:?}", document.text());
        assert_eq!(tiny, whole, "{path:?}: {:?}", document.text());
    }
    let [whole, roomy, _] = engines.map(|mut engine| engine.as_mut().work().shaper_bytes as f64);
    1.0 - roomy / whole
}

fn font_files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let is_font = |path: &PathBuf| {
        path.extension().is_some_and(|end| end == "ttf" || end == "otf" || end == "ttc")
    };
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { font_files(&path) } else { vec![path] })
        .filter(is_font)
        .collect()
}

#[test]
fn cached_glyphs_equal_whole_runs_in_the_bundled_fonts() {
    for folder in ["fonts", "crates/quadtext-cli/fonts"] {
        for path in font_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            assert!(check(&path, 2500) != 0.0, "the cache was never used for {path:?}");
        }
    }
}

#[test]
#[ignore = "needs Debian's fonts-roboto, fonts-inter and fonts-firacode, or fonts under $QUADTEXT_FONTS"]
fn cached_glyphs_equal_whole_runs_in_fonts_whose_rules_cross_spaces() {
    let known = [
        "truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf",
        "opentype/inter/Inter-Regular.otf",
        "truetype/firacode/FiraCode-Regular.ttf",
    ];
    let paths = match std::env::var_os("QUADTEXT_FONTS") {
        Some(folders) => {
            std::env::split_paths(&folders).flat_map(|folder| font_files(&folder)).collect()
        }
        None => known.map(|path| Path::new("/usr/share/fonts").join(path)).to_vec(),
    };
    // Tries every font before it fails, so that one run shows all the faults.
    let shares: Vec<_> = paths
        .iter()
        .filter_map(|path| std::panic::catch_unwind(|| check(path, 4000)).ok())
        .collect();
    let cached = shares.iter().filter(|&&share| share != 0.0).count();
    println!(
        "{} of {} fonts gave equal glyphs; the cache was used for {cached}",
        shares.len(),
        paths.len()
    );
    assert!(shares.len() == paths.len() && cached > 0);
}

#[test]
fn known_words_and_characters_never_reach_the_shaper() {
    let cases = [
        ("the quick brown fox ", "brown fox the quick "),
        ("今天打副本，明天休息。", "明天打副本。今天休息，"),
        ("하루가 또 지나네요", "또 하루네요 지나"),
        ("مرحبا بكم جميعا ", "جميعا مرحبا بكم "),
        ("नमस्ते मेरे दोस्तों ", "मेरे दोस्तों नमस्ते "),
    ];
    for (known, new) in cases {
        let font = fonts()
            .as_slice()
            .iter()
            .find(|font| known.chars().all(|c| font.has_char(c)))
            .unwrap()
            .clone();
        let mut engine = engine_caching(&font, ROOMY);
        Label::new(known.repeat(1000)).measure(&mut engine);
        let before = engine.as_mut().work().shaper_bytes;
        Label::new(new).measure(&mut engine);
        assert_eq!(engine.as_mut().work().shaper_bytes, before, "{new}");
    }
}
