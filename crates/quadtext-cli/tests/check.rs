//! `check` on the files that games keep their text in, and with the game's own tags.

use std::process::Command;

/// Checks one file, and returns the exit status with all that was printed.
fn run(name: &str, bytes: impl AsRef<[u8]>, options: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadtext"));
    let output = command.current_dir(&folder).args(["check", name]).args(options).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

/// `marked` is the file with a `^` just before each place that must get a warning.
#[track_caller]
fn assert_warns_at_marks(name: &str, marked: &str, options: &[&str]) {
    let mut expected = Vec::new();
    for (text, line) in marked.lines().zip(1..) {
        let marks = text.chars().zip(1..).filter(|&(c, _)| c == '^').enumerate();
        expected.extend(marks.map(|(earlier, (_, at))| format!("{name}:{line}:{}:", at - earlier)));
    }
    let (status, report) = run(name, marked.replace('^', ""), options);
    let places: Vec<_> = report.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(places, expected, "{report}");
    assert_eq!(status, i32::from(!expected.is_empty()));
}

const JSON: &str = r#"{
  // A comment may say <color=nothing>.
  "<color=key>": "<align=\"center\">fine<\/align>",
  "list": [1, null, {"deep": "é\u00e9\ud83d\ude00\n\"^<sprite name=\"swrod\">"},],
  "open": "<b>", "shut": "^\u003c/b>", /* Each string is on its own. */
}
"#;

const PO: &str = r#"# A comment may say <color=nothing>.
msgid ""
msgstr ""
"Last-Translator: <color=header>\n"
"Plural-Forms: nplurals=1; plural=0;\n"

#, fuzzy
msgctxt "<color=context>"
msgid "<color=translated>"
msgstr ""
"<align=\"center\"><col"
"or=red>é\t\303\251^<sprite na"
  "me=\"swrod\"></color>^</b>"

msgid "Untranslated ^</i>"
msgstr ""

msgid "<color=one>"
msgid_plural "^<color=many>"
msgstr[0] "^</u>"
msgstr[1] ""
msgstr[2] "\"^</s>"

msgid "<color=one>"
msgid_plural "<color=many>"
msgstr[0] "The only form"

#~ msgid "obsolete"
#~ msgstr "</b>"
"#;

const CSV: &str = r#"key,en,de
a,"<align=""center"">One, two; three",<b>

b,^</b>,"é ""x""
^<sprite name=""swrod"">"
c,,"^</i>"
"#;

#[test]
fn every_string_value_of_json_is_checked_in_its_place() {
    assert_warns_at_marks("de.json", JSON, &[]);
    assert_warns_at_marks(
        "de.json",
        r#"["[url=\"a\"]x[/url]", "^[/b]"]"#,
        &["--dialect", "bbcode"],
    );
    assert_warns_at_marks("de.json", r#""\\n\\u00e9^</b>""#, &["--escapes", "--each-line"]);
}

#[test]
fn a_catalogue_gives_its_translations_or_else_its_source_text() {
    assert_warns_at_marks("de.po", PO, &[]);
    let template = "msgid \"^</b>\"\nmsgid_plural \"^</i>\"\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n";
    assert_warns_at_marks("game.pot", template, &[]);
}

#[test]
fn every_cell_is_checked_whatever_parts_them() {
    for (name, delimiter) in
        [("a.csv", ","), ("a.csv", ";"), ("a.csv", "\t"), ("a.tsv", "\t"), ("a.tsv", ";")]
    {
        assert_warns_at_marks(name, &CSV.replace(',', delimiter), &[]);
    }
    assert_warns_at_marks("a.csv", "a;<shadow offset=1,2>x;^</shadow>\nb;1,2,3;y\n", &[]);
    assert_warns_at_marks("a.csv", "text\n<link=a;b>x</link>\n^</b>\n", &[]);
    assert_warns_at_marks("a.tsv", "a\t\"Unclosed\nb\t<align=\"left\">\t^</b>\n", &[]);
}

#[test]
fn a_localisation_file_reads_the_same_however_it_was_saved() {
    for (name, marked) in [("a.json", JSON), ("a.po", PO), ("a.csv", CSV)] {
        let text = marked.replace('^', "");
        let (clean, windows) =
            (run(name, &text, &[]), format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(run(name, windows, &[]), clean);
        assert_eq!(run(name, utf16, &[]), clean);
        assert_warns_at_marks(&name.to_uppercase(), marked.trim_end(), &[]);
    }
}

#[test]
fn a_broken_file_is_refused_with_its_line() {
    for (name, text, cause) in [
        ("a.json", "{\n\"a\": \"b\" \"c\": 1}", "line 2"),
        ("a.json", "", "empty"),
        ("a.json", &"[".repeat(100_000), "not JSON"),
        ("a.po", "msgid \"a\"\nmsgstr \"b", "line 2"),
        ("a.po", "msgid \"a\"\nmsgstr \"b\\\"", "line 2"),
        ("a.po", "msgid \"a\"\nmsgstr \"<font=\"x\">\"", "line 2: a quote"),
        ("a.po", "msgid \"a\"\nmsgstr \"\\351\"", "line 2: its escapes are not UTF-8"),
        ("a.po", "msgid \"a\"\nmsgtxt \"b\"", "line 2"),
        ("a.po", "msgid \"a\"\nmsgstr[99999999999] \"b\"", "line 2"),
        ("a.csv", "a,b\nc,\"d\ne,f", "line 2"),
        ("a.csv", "a,b\nc,\"<font=\"x\">\"", "line 2"),
    ] {
        let (status, report) = run(name, text, &[]);
        assert!(status == 2 && report.contains(name) && report.contains(cause), "{report}");
    }
}

#[test]
fn tags_that_nobody_defined_are_reported_only_when_asked_for() {
    let text =
        "^<key=jump> ^<shout>a^</shout> ^</foo> ^<Big>b^</Big> ^<цвет=red> ^<icon/> <b>c</b>";
    assert_warns_at_marks("a.txt", &text.replace('^', ""), &[]);
    assert_warns_at_marks("a.txt", text, &["--unknown-tags"]);
    assert_warns_at_marks("a.json", r#"["\"^<key=\"a b\">"]"#, &["--tag", "shout"]);
    assert_warns_at_marks(
        "a.txt",
        "^[shout] ^[key name=a] <key=a>",
        &["--unknown-tags", "--dialect", "bbcode"],
    );
    let report = run("a.txt", "<key=a>\n<b size=1>\n<color=bluish>", &["--unknown-tags"]).1;
    let causes = ["\"key\" is neither built in", "\"b\" has an attribute", "\"color\" needs"];
    assert!(report.lines().zip(causes).all(|(line, cause)| line.contains(cause)), "{report}");
    assert_eq!(report.lines().count(), 3);
}

#[test]
fn prose_in_brackets_is_no_unknown_tag() {
    let unity =
        r"I <3 u, a < b, x<y and y>z, <E.G.O>, <Unknown> <noparse><key=a></noparse> \u003ckey=a>";
    assert_warns_at_marks("a.txt", unity, &["--unknown-tags", "--escapes"]);
    let bbcode = "[9, 9] [10] [Iron Sword] [iron sword] [Enter] [x] [меч] items[index] [lb]shout] [lb]lb[rb] [lb]";
    assert_warns_at_marks("a.txt", bbcode, &["--unknown-tags", "--dialect", "bbcode"]);
}

#[test]
fn the_games_own_tags_and_styles_are_known() {
    let options = ["--tag", "key,Shout", "--tag", "icon", "--style", "Quote, Big Title"];
    let text = "<key=a><icon/><SHOUT>a</shout>^</shout><style=quote>b</style>\n\
                <style=\"Big Title\"><gradient=Quote>^<style=Qoute>^<kye=a>";
    assert_warns_at_marks("a.txt", text, &options);
    assert_warns_at_marks("a.txt", &"<key=jump>\n".repeat(2000), &options);
    assert_eq!(run("a.txt", "", &["--tag", "<key>"]).0, 2);
}

#[test]
fn a_known_tag_that_translation_has_damaged_is_reported() {
    let unity = "<color=red>Feuer^</color und\n^<color=#ff0000 Feuer\n<b>a^<\\b>\n^<sprite name=\"gem>x\n^< b>x^</ b>\n\
        a < b > c, <3, <i can't>, <b and c>, </3, <noparse></b</noparse>";
    assert_warns_at_marks("de.txt", unity, &["--each-line"]);
    let godot = "[color=red]Feuer^[/color und\n[b]x^[\\b]\n[ 10 ] [lb]/b] [b and c]";
    assert_warns_at_marks("de.txt", godot, &["--each-line", "--dialect", "bbcode"]);
}

#[test]
fn a_value_that_the_game_fills_in_is_not_a_bad_one() {
    let unity = "<color={0}><size={1}%>a</size></color> <sprite={icon}> <color=#%02x>b</color>^</color> ^<size=5%%>";
    assert_warns_at_marks("de.txt", unity, &[]);
    assert_warns_at_marks("de.txt", "[color=%s]a[/color]^[/color]", &["--dialect", "bbcode"]);
}
