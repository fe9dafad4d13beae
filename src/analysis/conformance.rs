//! Unicode's conformance files, run through this stage as layout calls it.
//!
//! The files are those of Unicode 15.0, and the libraries follow later versions. Each case that
//! differs must be explained by one of the rule changes named here.

use super::breaks::Breaks;
use super::{Analysis, Analyzer, graphemes};
use crate::{Direction, Document, Fonts, Limits, Style};
use icu_properties::CodePointMapData;
use icu_properties::props::LineBreak;
use std::collections::BTreeMap;

/// The lines of a file from Debian's unicode-data, less comments.
fn cases(name: &str) -> Vec<String> {
    let file = std::fs::read_to_string(format!("/usr/share/unicode/{name}")).unwrap();
    let lines =
        file.lines().filter_map(|line| line.split('#').next()).filter(|line| !line.is_empty());
    lines.map(str::to_owned).collect()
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

/// Counts the cases of a file whose boundaries differ, under the reason that `explain` gives for
/// the text before and after the first difference.
fn differences(
    file: &str,
    boundaries: impl Fn(&str) -> Vec<usize>,
    explain: impl Fn(&str, &str) -> Option<&'static str>,
) -> Vec<(&'static str, usize)> {
    let mut counts = BTreeMap::new();
    let cases = cases(file);
    for case in &cases {
        let (text, expected) = segmentation(case);
        let found = boundaries(&text);
        if let Some(at) = (0..=text.len()).find(|at| expected.contains(at) != found.contains(at)) {
            let reason = explain(&text[..at], &text[at..]).unwrap_or_else(|| {
                println!("{case}: found {found:?}");
                "unexplained"
            });
            *counts.entry(reason).or_insert(0) += 1;
        }
    }
    println!("{file}: {} cases, differences: {counts:?}", cases.len());
    counts.into_iter().collect()
}

#[test]
#[ignore = "needs Debian's unicode-data"]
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
    const SCISSORS: &str = "17.0: U+2701 is no longer Extended_Pictographic";
    let explain = |_: &str, after: &str| after.starts_with('\u{2701}').then_some(SCISSORS);
    assert_eq!(
        differences("auxiliary/GraphemeBreakTest.txt", boundaries, explain),
        [(SCISSORS, 1)]
    );
}

#[test]
#[ignore = "needs Debian's unicode-data"]
fn line_breaks_follow_the_conformance_file() {
    let boundaries = |text: &str| {
        let breaks = Breaks { text, keep_words: false };
        let mut found = vec![0];
        for at in (1..=text.len()).filter(|&at| text.is_char_boundary(at)) {
            let line_start = found[found.len() - 1];
            if breaks.last_until(0, at, |_| true) == Some(at) {
                assert_eq!(breaks.first_after(line_start), at);
                found.push(at);
            }
        }
        found.split_off(1)
    };
    const QUOTES: &str = "15.1: LB15a and LB15b replaced LB15, on quotation marks beside spaces";
    const NUMBERS: &str =
        "tailoring: the file breaks numbers by the annex's example 7, and we by the pairs of LB25";
    let explain = |before: &str, after: &str| {
        use LineBreak as Class;
        let class = |c| CodePointMapData::<Class>::new().get(c);
        let last = before
            .chars()
            .map(class)
            .rfind(|&class| !matches!(class, Class::Space | Class::CombiningMark));
        match (last?, class(after.chars().next()?)) {
            (Class::Quotation, _) if before.ends_with(' ') => Some(QUOTES),
            (
                Class::ClosePunctuation | Class::CloseParenthesis,
                Class::PostfixNumeric | Class::PrefixNumeric,
            )
            | (Class::PostfixNumeric | Class::PrefixNumeric, Class::OpenPunctuation)
            | (Class::InfixNumeric | Class::BreakSymbols, Class::Numeric) => Some(NUMBERS),
            _ => None,
        }
    };
    assert_eq!(
        differences("auxiliary/LineBreakTest.txt", boundaries, explain),
        [(QUOTES, 8), (NUMBERS, 34)]
    );
}

#[test]
#[ignore = "needs Debian's unicode-data"]
fn bidi_levels_follow_the_conformance_file() {
    let (mut analyzer, mut analysis) =
        (Analyzer::new(Fonts::embedded(), Limits::default()), Analysis::default());
    let cases = cases("BidiCharacterTest.txt");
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
