//! Player text and chat logs, from the command line.

use serde_json::Value;
use std::process::{Command, Output};

/// Runs the command in a new folder that holds `log`, and an `out.png` that is no picture.
fn run(log: impl AsRef<[u8]>, arguments: &[&str]) -> (Output, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("log"), log).unwrap();
    std::fs::write(folder.path().join("out.png"), "kept").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadtext"));
    let output = command.current_dir(&folder).args(arguments).output().unwrap();
    (output, std::fs::read(folder.path().join("out.png")).unwrap())
}

/// The picture of a log file with these contents.
fn chat(log: impl AsRef<[u8]>, flags: &[&str]) -> image::RgbaImage {
    let (output, picture) = run(log, &[&["chat", "log", "-o", "out.png"], flags].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    image::load_from_memory(&picture).unwrap().into_rgba8()
}

#[test]
fn player_text_has_emotes_and_web_links_but_no_tags_or_escapes() {
    let typed = "<b>hi\\n :wave: :nope:\n(https://a.example/:wave:x)";
    let (output, _) = run("", &["layout", "--player", "--escapes", typed]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["text"], "<b>hi\\n \u{fffc} :nope: (https://a.example/:wave:x)");
    assert_eq!(report["images"][0]["name"], "wave");
    assert_eq!(report["links"][0]["target"], "https://a.example/:wave:x");
}

#[test]
fn chat_draws_the_newest_messages_that_fit() {
    let (newest, flags) = ("b: two :gem:\nc: <size=99>three", ["--height", "60", "--padding", "0"]);
    let picture = chat(format!("{}{newest}\n \n", "a: one\n".repeat(100)), &flags);
    assert_eq!(picture.dimensions(), (400, 60));
    assert!(picture == chat(newest, &flags) && picture != chat("c: <size=99>three", &flags));

    let windows = format!("\u{feff}{}\r\n", newest.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(picture == chat(utf16, &flags));
    assert_eq!(chat(newest, &["--padding", "0", "--width", "200"]).dimensions(), (200, 44));
    assert_eq!(chat("", &flags).dimensions(), (400, 60));
}

#[test]
fn the_time_picks_an_emotes_frame() {
    assert!(chat("a: :coin:", &[]) != chat("a: :coin:", &["--time", "0.3"]));
}

#[test]
fn a_message_past_the_limit_is_an_error_that_names_its_line() {
    let log = format!("a: hi\nb: {}{}", "x".repeat(20_000), "\nc: later".repeat(1000));
    let (output, picture) = run(log, &["chat", "log", "-o", "out.png"]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert!(
        message.contains("line 2 of \"log\"") && message.contains("limit of 16384"),
        "{message}"
    );
    assert_eq!(picture, b"kept");
}
