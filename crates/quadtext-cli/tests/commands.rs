//! The command as a script would use it.

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Output, Stdio};

fn run(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_quadtext"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap()
}

fn succeed(folder: &Path, arguments: &[&str]) -> String {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn layout(arguments: &[&str]) -> Value {
    serde_json::from_str(&succeed(Path::new("."), &[&["layout"], arguments].concat())).unwrap()
}

#[test]
fn the_demo_is_animated_on_each_back_end() {
    let folder = tempfile::tempdir().unwrap();
    for back_ends in [&[][..], &["--shaper", "rustybuzz", "--rasterizer", "fontdue"]] {
        succeed(folder.path(), &[&["demo", "--scale", "1"], back_ends].concat());
        let file = BufReader::new(std::fs::File::open(folder.path().join("demo.gif")).unwrap());
        let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
        assert!(frames.len() > 1 && frames[0].buffer() != frames[1].buffer());
    }
}

#[test]
fn layout_prints_the_documented_keys() {
    let text = "<quad name=smile#wink size=24 des=face /><color=red>a</color></b>";
    let report = layout(&[text, "--time", "0.2", "--hit", "5,5"]);
    assert_eq!(report["text"], "\u{fffc}a");
    assert_eq!(
        report["images"],
        json!([{"name": "smile#wink", "cluster": 0, "line": 0, "rect": [0.0, 0.0, 24.0, 24.0], "sprite": "wink"}])
    );
    let glyph = &report["glyphs"][0];
    assert_eq!(
        [&glyph["cluster"], &glyph["x"], &glyph["y"], &glyph["color"]],
        [&json!(3), &json!(24.0), &json!(24.0), &json!("#ff0000ff")]
    );
    assert_eq!(
        (&report["hit"]["target"], &report["links"][0]["target"]),
        (&json!("face"), &json!("face"))
    );
    assert_eq!(report["sprite_mesh"]["indices"], json!([0, 1, 2, 2, 3, 0]));
    assert_eq!(report["warnings"][0]["offset"], text.len() - "</b>".len());
}

#[test]
fn json_holds_no_bare_control_character() {
    let text = "a\u{1b}é\u{7f}\u{9b}2J";
    let line = succeed(Path::new("."), &["layout", text]);
    assert!(!line.trim_end().contains(char::is_control));
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["text"], text);
}

#[test]
fn given_fonts_are_the_only_ones() {
    let font =
        |script| format!("{}/fonts/NotoSans{script}-Regular.ttf", env!("CARGO_MANIFEST_DIR"));
    let report = layout(&["אก今", "--font", &font("Thai"), "--font", &font("Hebrew")]);
    let fonts: Vec<_> =
        report["glyphs"].as_array().unwrap().iter().map(|glyph| glyph["font"].clone()).collect();
    assert_eq!(fonts, [0, 0, 1]);
    assert!(report["warnings"][0]["message"].as_str().unwrap().contains("U+4ECA"));
}

#[test]
#[ignore = "needs Debian's fonts-noto-core"]
fn system_fonts_fill_in_for_the_bundled_ones() {
    assert_eq!(layout(&["தமிழ் ქართული"])["warnings"], json!([]));
}

#[test]
#[ignore = "needs Debian's fonts-noto-core"]
fn system_fonts_give_the_text_form_of_an_emoji() {
    let font_of = |text| layout(&[text])["glyphs"][0]["font"].as_u64().unwrap();
    assert!(font_of("\u{231a}\u{fe0e}") > font_of("\u{231a}"));
}

#[test]
fn standard_input_is_read_and_a_closed_pipe_is_no_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadtext"));
    command.args(["layout", "--each-line", "--file", "-"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all("piped\n".repeat(1000).as_bytes()).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with(r#"{"text":"piped","#));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn check_tells_a_bad_sheet_from_a_warning_and_quotes_no_control_character() {
    let folder = tempfile::tempdir().unwrap();
    let tag = json!({"name": "t", "from": 0, "to": 0, "direction": "\u{1b}[2J"});
    let sheet = json!({"meta": {"frameTags": [tag]}}).to_string();
    std::fs::write(folder.path().join("s.json"), sheet).unwrap();
    let output = run(folder.path(), &["check", "s.json", "--sprites", "s.json"]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && message.contains(r"\u{1b}[2J"), "{message:?}");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        std::fs::write(folder.path().join("text"), bytes).unwrap();
        succeed(folder.path(), &["layout", "--file", "text", "--each-line"])
    };
    let clean = read("é <b>one\ntwo".as_bytes());
    assert_eq!(clean.lines().count(), 2);
    let windows = "\u{feff}é <b>one\r\ntwo\r\n";
    assert_eq!(read(windows.as_bytes()), clean);
    assert_eq!(read(&windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn a_picture_covers_the_layout_and_its_padding() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--padding", "3", "--scale", "2", "--background", "#00f"];
    succeed(
        folder.path(),
        &[&["render", "<quad size=30 width=2>", "-o", "out.PNG"], &flags[..]].concat(),
    );
    let picture = image::open(folder.path().join("out.PNG")).unwrap().into_rgba8();
    assert_eq!((picture.dimensions(), picture.get_pixel(0, 0).0), ((126, 76), [0, 0, 255, 255]));
}

#[test]
fn an_error_names_its_cause_and_leaves_the_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("out.png"), "precious").unwrap();
    std::fs::write(folder.path().join("latin1.txt"), b"one\r\ncaf\xe9").unwrap();
    let cases: [(&[&str], &str); 5] = [
        (&["x", "--font", "latin1.txt"], "latin1.txt"),
        (&["x", "--sprites", "gone.json"], "gone.json"),
        (&["--file", "latin1.txt"], "line 2 is not UTF-8"),
        (&["x", "--size", "-1"], "above zero"),
        (&["x", "--width", "1e9"], "limit"),
    ];
    for (arguments, cause) in cases {
        let output = run(folder.path(), &[&["render", "-o", "out.png"], arguments].concat());
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && message.contains(cause), "{message}");
    }
    assert_eq!(std::fs::read(folder.path().join("out.png")).unwrap(), b"precious");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn bench_counts_the_timed_half() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("chat"), "one\ntwo\n<b>\na b\n").unwrap();
    let report: Value =
        serde_json::from_str(&succeed(folder.path(), &["bench", "chat", "--json"])).unwrap();
    assert_eq!((&report["messages"], &report["glyphs"]), (&json!(2), &json!(6)));
    assert!(report["warm_us"].as_f64() > Some(0.0) && report["cold_us"].as_f64() > Some(0.0));
}

#[test]
fn check_gives_lines_and_columns_and_fails_only_on_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("good.txt"), "[b]fine[/b] <color=x>").unwrap();
    std::fs::write(
        folder.path().join("bad.txt"),
        "\u{feff}ok\r\né\\n[img]nope[/img] [color=x]\r\n",
    )
    .unwrap();
    assert_eq!(succeed(folder.path(), &["check", "good.txt", "--dialect", "bbcode"]), "");
    for each_line in [&[][..], &["--each-line"]] {
        let output = run(
            folder.path(),
            &[&["check", "good.txt", "bad.txt", "--dialect", "BBCode", "--escapes"], each_line]
                .concat(),
        );
        let report = String::from_utf8(output.stdout).unwrap();
        let places: Vec<_> = report.lines().filter_map(|line| line.split(' ').next()).collect();
        assert_eq!(
            (output.status.code(), places),
            (Some(1), vec!["bad.txt:2:4:", "bad.txt:2:20:"])
        );
    }
}

#[test]
fn overflow_and_reveal_reach_the_layout() {
    let second_page = layout(&[
        "[b]a[/b]\nb\nc",
        "--dialect",
        "ngui",
        "--overflow",
        "page",
        "--max-lines",
        "2",
        "--page",
        "2",
    ]);
    assert_eq!(
        (&second_page["lines"][0]["start"], &second_page["lines"][1]),
        (&json!(4), &Value::Null)
    );
    let revealed = layout(&["abc", "--reveal", "1"]);
    assert_eq!(
        [&revealed["glyphs"], &revealed["text_mesh"]["positions"]]
            .map(|list| list.as_array().unwrap().len()),
        [3, 4]
    );
}
