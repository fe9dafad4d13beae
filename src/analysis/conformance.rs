//! Unicode's conformance files, run through this stage as layout calls it.
//!
//! Those for line breaks and graphemes are of Unicode 17.0, and come in the package of
//! icu_segmenter. That for bidi is Debian's, of 15.0.

use super::breaks::Breaks;
use super::{Analysis, Analyzer, Script, graphemes};
use crate::document::Words;
use crate::{Direction, Document, Fonts, Limits, Style};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The lines of a file, less comments.
fn cases(path: impl AsRef<Path>) -> Vec<String> {
    let file = std::fs::read_to_string(path).unwrap();
    let lines =
        file.lines().filter_map(|line| line.split('#').next()).filter(|line| !line.is_empty());
    lines.map(str::to_owned).collect()
}

/// Where Cargo has unpacked one of the segmenter's test files.
fn packaged(name: &str) -> PathBuf {
    let arguments = ["metadata", "--format-version=1", "--filter-platform=host-tuple"];
    let metadata = Command::new(env!("CARGO")).args(arguments).output().unwrap().stdout;
    let mut strings = str::from_utf8(&metadata).unwrap().split('"');
    let manifest = strings.find(|it| it.contains("icu_segmenter-") && it.ends_with("Cargo.toml"));
    Path::new(manifest.unwrap()).with_file_name("tests/testdata").join(name)
}

fn from_hex(code: &str) -> Option<char> {
    char::from_u32(u32::from_str_radix(code, 16).ok()?)
}

/// The text of a segmentation case, and its boundaries after the start.
fn segmentation(case: &str) -> (String, Vec<usize>) {
    let (mut text, mut boundaries) = (String::new(), Vec::new());
    for part in case.split_whitespace().skip(1) {
        match part {
            "÷" => boundaries.push(text.len()),
            _ => text.extend(from_hex(part)),
        }
    }
    (text, boundaries)
}

/// The texts of a file's cases whose boundaries differ.
fn differences(name: &str, count: usize, boundaries: impl Fn(&str) -> Vec<usize>) -> Vec<String> {
    let cases = cases(packaged(name));
    assert_eq!(cases.len(), count);
    let cases = cases.iter().map(|case| segmentation(case));
    cases.filter(|(text, expected)| boundaries(text) != *expected).map(|(text, _)| text).collect()
}

#[test]
#[ignore = "reads another package's files"]
fn graphemes_follow_the_conformance_file() {
    let boundaries = |text: &str| {
        let walk = std::iter::successors(Some(0), |&at| {
            (at < text.len()).then(|| graphemes::next(text, at))
        });
        let walked: Vec<_> = walk.skip(1).collect();
        for (at, _) in text.char_indices().skip(1) {
            assert_eq!(graphemes::is_boundary(text, 0, at), walked.contains(&at));
        }
        walked
    };
    // We follow Unicode 18, where a virama joins the next consonant whatever it stands on.
    let after_stray_viramas = ["\u{94d}क", "\u{94d}\u{308}क", "a\u{94d}त", "?\u{94d}त"];
    assert_eq!(differences("GraphemeBreakTest.txt", 766, boundaries), after_stray_viramas);
}

fn line_breaks(text: &str, words: Words) -> Vec<usize> {
    let (breaks, mut found) = (Breaks { text, words }, vec![0]);
    for at in (1..=text.len()).filter(|&at| text.is_char_boundary(at)) {
        if breaks.last_until(0, at, |_| true) == Some(at) {
            found.push(at);
        }
    }
    // Layout also asks from the start of each line.
    let next = |&at: &usize| (at < text.len()).then(|| breaks.first_after(at));
    let walked: Vec<_> = std::iter::successors(Some(0), next).collect();
    if walked == found { found.split_off(1) } else { Vec::new() }
}

#[test]
#[ignore = "reads another package's files"]
fn line_breaks_follow_the_conformance_file_but_for_our_tailoring() {
    let differing = |words| differences("LineBreakTest.txt", 19_338, |it| line_breaks(it, words));
    let (mut counts, split) = (BTreeMap::new(), differing(Words::Split));
    for text in differing(Words::ByScript) {
        let pairs = || text.chars().zip(text.chars().skip(1));
        let tailoring = if !split.contains(&text) {
            assert!(text.contains(|c| Script::of(c) == Script::HANGUL), "{text:?}");
            "Korean words"
        } else if pairs().any(|(a, b)| a.is_ascii_punctuation() && b.is_ascii_punctuation()) {
            "pairs of ASCII marks"
        } else if pairs().any(|(a, b)| "/!".contains(a) && b.is_alphanumeric()) {
            "paths and commands"
        } else if [" .", " ,", " :", " ’", " ”"].iter().any(|pair| text.contains(pair)) {
            "closing marks after a space"
        } else if text.contains(['“', '”', '‘', '’'])
            && text.contains(|c| Script::of(c) == Script::HAN)
        {
            "Chinese quotation marks"
        } else {
            assert!(text.contains(|c| Script::of(c) == Script::HANGUL), "{text:?}");
            "Korean words"
        };
        *counts.entry(tailoring).or_insert(0) += 1;
    }
    assert_eq!(
        Vec::from_iter(counts),
        [
            ("Chinese quotation marks", 3),
            ("Korean words", 404),
            ("closing marks after a space", 3),
            ("pairs of ASCII marks", 41),
            ("paths and commands", 3)
        ]
    );
}

#[test]
#[ignore = "needs Debian's unicode-data"]
fn bidi_levels_follow_the_conformance_file() {
    let (mut analyzer, mut analysis) =
        (Analyzer::new(Fonts::embedded(), Limits::default()), Analysis::default());
    let cases = cases("/usr/share/unicode/BidiCharacterTest.txt");
    for case in &cases {
        let [codes, direction, paragraph_level, levels, _] =
            case.split(';').collect::<Vec<_>>()[..]
        else {
            panic!("{case}")
        };
        let text: String = codes.split(' ').filter_map(from_hex).collect();
        let style = match direction {
            "0" => Style::new().direction(Direction::LeftToRight),
            "1" => Style::new().direction(Direction::RightToLeft),
            _ => Style::new(),
        };
        analyzer.analyze(&Document::from(text.as_str()), &style, &mut analysis);
        assert_eq!(analysis.paragraphs[0].level.to_string(), paragraph_level, "{case}");
        for ((offset, _), expected) in
            text.char_indices().zip(levels.split(' ')).filter(|(_, level)| *level != "x")
        {
            let item = analysis.items.iter().find(|item| item.text.contains(&offset)).unwrap();
            assert_eq!(item.level.to_string(), expected, "{case}");
        }
    }
    println!("BidiCharacterTest.txt: {} cases, no differences", cases.len());
    assert!(cases.len() > 90_000);
}
