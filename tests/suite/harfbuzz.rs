//! Real chat, shaped here and by HarfBuzz itself, must give the same glyphs.

use crate::support::*;
use quadtext::*;
use std::fmt::Write as _;
use std::io::Write as _;
use std::process::{Command, Stdio};

const LINES: usize = 1000;

fn noto(name: &str) -> String {
    match name {
        "CJK" => "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc".to_owned(),
        _ => format!("/usr/share/fonts/truetype/noto/NotoSans{name}-Regular.ttf"),
    }
}

fn ask_harfbuzz(paths: &[String], runs: &str) -> String {
    let mut python = Command::new("python3")
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/harfbuzz.py"))
        .args(paths)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    python.stdin.take().unwrap().write_all(runs.as_bytes()).unwrap();
    String::from_utf8(python.wait_with_output().unwrap().stdout).unwrap()
}

/// The runs of `chat` in which we differ from HarfBuzz, and the count of all.
fn differences(chat: &str, paths: &[String]) -> (Vec<String>, usize) {
    let fonts: Fonts = paths.iter().map(|path| Font::open(path).unwrap()).collect();
    let (mut layouter, mut shaped) =
        (Engine::with_options(fonts, options()).new_layouter(), ShapedText::default());
    let (mut questions, mut ours) = (String::new(), Vec::new());
    for line in chat.lines().take(LINES) {
        layouter.shape_into(&line.into(), &Style::new(), &mut shaped);
        for ShapedRun { font, script, direction, range, glyphs, .. } in shaped.runs() {
            let direction = if direction == Direction::LeftToRight { "ltr" } else { "rtl" };
            writeln!(
                questions,
                "{font}\t{script}\t{direction}\t{}\t{}\t{}",
                range.start,
                range.end,
                shaped.document().text()
            )
            .unwrap();
            let glyphs: Vec<_> = glyphs
                .iter()
                .map(|at| (at.id.0, at.cluster, at.advance, at.x_offset, at.y_offset))
                .collect();
            ours.push(format!("{glyphs:?}"));
        }
    }
    let theirs = ask_harfbuzz(paths, &questions);
    assert_eq!(theirs.lines().count(), ours.len());
    let answers = questions.lines().zip(&ours).zip(theirs.lines());
    let differing = answers.filter(|((_, ours), theirs)| ours != theirs);
    (
        differing.map(|((run, ours), theirs)| format!("{run}\n{ours}\n{theirs}")).collect(),
        ours.len(),
    )
}

#[test]
#[ignore = "needs uharfbuzz, Debian's Noto fonts, and chat files in $QUADTEXT_DATA"]
fn real_chat_in_every_script_is_shaped_as_harfbuzz_shapes_it() {
    let scripts = [("en", ""), ("de", ""), ("ru", ""), ("zh", "CJK"), ("ja", "CJK"), ("ko", "CJK")];
    let more = [("ar", "Arabic"), ("he", "Hebrew"), ("hi", "Devanagari"), ("th", "Thai")];
    let mut failures = Vec::new();
    for (language, font) in scripts.into_iter().chain(more) {
        let chat = std::fs::read_to_string(format!(
            "{}/chat/{language}.txt",
            std::env::var("QUADTEXT_DATA").unwrap()
        ))
        .unwrap();
        for paths in [[noto(font), noto("")], [noto(""), noto(font)]] {
            let (differing, runs) = differences(&chat, &paths);
            println!("{language}: {} of {runs} runs differ", differing.len());
            // rustybuzz follows an older HarfBuzz, which turned contextual forms off for all Hangul.
            if options().shaper == Shaper::Harfrust || language != "ko" {
                failures.extend(differing.into_iter().take(3));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
