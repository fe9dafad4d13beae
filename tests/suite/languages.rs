//! Each language's letter forms, punctuation and case, and what spacing and lines do around them.

use crate::support::*;
use quadtext::*;

fn in_language(markup: &str, language: &str) -> Layout {
    label(markup).style(Style::new().language(language)).layout(&mut engine()).clone()
}

#[test]
fn shared_punctuation_takes_the_font_of_the_east_asian_text_around_it() {
    for (text, marks, font) in [
        ("好“好……”", "“…”", CJK),
        ("あ……い", "…", CJK),
        ("他说“hello”", "“”", CJK),
        ("“你好”", "“”", CJK),
        ("好——好", "—", CJK),
        ("<b>好</b>……", "…", CJK),
        ("He said “你好” to me", "“”", LATIN),
        ("我 don’t 去", "’", LATIN),
        ("I met 小明’s friend", "’", LATIN),
        ("the players’ 金", "’", LATIN),
        ("Wait… 好", "…", LATIN),
        ("그는 “안녕”", "“”", LATIN),
        ("好\n“Well…”", "“…”", LATIN),
    ] {
        let layout = lay_out(text, None);
        marks.chars().for_each(|mark| assert_eq!(font_of(&layout, mark), font, "{mark} in {text}"));
    }
}

#[test]
fn punctuation_with_no_letter_beside_it_has_its_languages_form() {
    for language in ["zh-TW", "zh-Hant", "zh_HK"] {
        let [alone, after_letter] = ["😀，。", "好，。"].map(|text| in_language(text, language));
        for mark in ['，', '。'] {
            assert_eq!(glyph_of(&alone, mark).id, glyph_of(&after_letter, mark).id);
            assert_ne!(
                glyph_of(&alone, mark).id,
                glyph_of(&in_language("好，。", "zh-CN"), mark).id
            );
        }
    }
}

#[test]
fn shared_punctuation_with_no_letter_beside_it_takes_its_languages_font() {
    for (language, font) in [("zh", CJK), ("ja", CJK), ("en", LATIN)] {
        assert_eq!(['“', '…'].map(|mark| font_of(&in_language("“……”", language), mark)), [font; 2]);
    }
}

#[test]
fn the_newest_message_keeps_the_marks_below_its_line() {
    let mut screen = Screen::new(engine());
    for text in ["ट्टू", "ट्ठृ ङ्कु"] {
        let mut log = ChatLog::new((100.0, 60.0));
        log.append(text).unwrap();
        let drawn = log.draw(&mut screen.engine, START);
        screen.end_frame();
        let in_log = screen.render(
            [drawn.text, drawn.sprites],
            (100.0, 60.0).into(),
            drawn.origin,
            Color::BLACK,
        );
        assert_near(ink(&in_log), ink(&picture(text)));
    }
}

#[test]
#[ignore = "needs Debian's fonts-noto-core"]
fn a_tall_script_from_a_fallback_font_gets_that_fonts_line_height() {
    for (name, text) in [("SansMyanmar", "ကျွန်ုပ်"), ("NastaliqUrdu", "کتب")] {
        let font =
            Font::open(format!("/usr/share/fonts/truetype/noto/Noto{name}-Regular.ttf")).unwrap();
        let mut behind_latin = Engine::with_options(Fonts::embedded(), options());
        behind_latin.add_font(font.clone());
        let height = |engine: &mut Engine| Label::new(text).measure(engine).y;
        assert_near(height(&mut behind_latin), height(&mut Engine::with_fonts(font)));
    }
}

#[test]
fn case_follows_the_language_of_the_label() {
    for (markup, language, expected) in [
        ("<uppercase>iyi", "tr", "İYİ"),
        ("<uppercase>ılık Iği", "az-Latn", "ILIK IĞİ"),
        ("<lowercase>ISI İLE", "tr", "ısı ile"),
        ("<smallcaps>bir", "TR_tr", "BİR"),
        ("<uppercase>iyi <lang=en>it", "tr", "İYİ IT"),
        ("<uppercase>iyi", "en", "IYI"),
        ("<uppercase>καλημέρα, ρολόι ή Μάιος ΐ", "el", "ΚΑΛΗΜΕΡΑ, ΡΟΛΟΪ Ή ΜΑΪΟΣ Ϊ"),
        ("<uppercase>ε\u{301}να é", "el", "ΕΝΑ É"),
        ("<lowercase>ΟΔΟΣ ΣΟΦΟΣ", "el", "οδος σοφος"),
        ("<lowercase>ΟΔΟ<b>Σ</b> ΟΣ<b>Α", "el", "οδος οσα"),
        ("<uppercase>αρχ<b>ή</b> Ω n\u{301}", "el", "ΑΡΧΗ Ω N\u{301}"),
        ("<uppercase>გამარჯობა a", "ka", "გამარჯობა A"),
    ] {
        assert_eq!(in_language(markup, language).document().text(), expected);
    }
}

#[test]
fn a_change_of_language_moves_links_images_and_sources_with_their_letters() {
    let source = "<uppercase>ii<link=x>i<b>z</b></link><sprite=a>!";
    let (mut engine, document) = (engine(), markup::parse(source).unwrap());
    let mut label = Label::new(document.clone()).style(Style::new().language("tr"));
    let turkish = label.layout(&mut engine).clone();
    let text = turkish.document().text();
    assert_eq!(&text[turkish.document().links()[0].range()], "İZ");
    assert_eq!((font_of(&turkish, 'Z'), turkish.images().next().unwrap().offset), (LATIN_BOLD, 7));
    assert_eq!(turkish.document().source_offset(text.len() - 1).0, source.len() - 1);

    label.draw(&mut engine, START);
    label.set_document(&document);
    assert!(!label.draw(&mut engine, START).changes.any());
    label.set_style(Style::new());
    assert_eq!(*label.document(), document);

    let mut log = ChatLog::new((200.0, 50.0)).style(Style::new().language("tr"));
    log.append(markup::parse("<uppercase>iyi").unwrap()).unwrap();
    log.layout(&mut engine);
    log.handle(Input::SelectAll);
    assert_eq!(log.selected_text().unwrap(), "İYİ");
}

#[test]
fn a_mark_that_its_letters_font_lacks_comes_from_a_font_that_has_it() {
    for (text, mark) in
        [("1\u{e49}", '\u{e49}'), ("x\u{5b4}y", '\u{5b4}'), ("好\u{64e}", '\u{64e}')]
    {
        let layout = lay_out(text, None);
        assert!(engine().fonts().as_slice()[font_of(&layout, mark)].has_char(mark), "{text}");
        assert!(glyphs(&layout).iter().all(|glyph| glyph.id.0 != 0), "{text}");
    }
    let lacking = lay_out("1\u{f71}", None);
    assert_eq!(lacking.warnings().next().unwrap().kind, WarningKind::MissingGlyph('\u{f71}'));
}

#[test]
fn letter_spacing_after_the_last_letter_takes_no_room() {
    for (text, spacing) in [("HH", 10.0), ("HH", -2.0), ("שש", 10.0)] {
        let width = lay_out(text, None).size().x + spacing;
        for (align, left) in [("center", (100.0 - width) / 2.0), ("right", 100.0 - width)] {
            let layout = lay_out(&format!("<align={align}><cspace={spacing}>{text}"), 100.0);
            assert!((glyphs(&layout)[0].position.x - left).abs() < 0.02, "{text} {align}");
        }
        let exact = lay_out(&format!("<cspace={spacing}>{text}"), width + 0.02);
        assert_eq!(exact.lines().len(), 1, "{text}");
    }
}

#[test]
fn an_underline_keeps_one_level() {
    let lines_of = |markup: &str| -> Vec<Rect> {
        let mut label = label(&markup.replace("<u>", "<u color=red>"));
        let red = quads(label.draw(&mut engine(), START).text).iter();
        red.filter(|quad| quad[0].color == RED.premultiplied()).map(rect_of).collect()
    };
    for markup in ["<u>1<sup>st</sup>x</u>", "<u><sub>2</sub>O", "<u>a<size=40>B</size>c"] {
        assert_eq!(lines_of(markup).len(), 1, "{markup}");
    }
    // By itself, a superscript has its line right under it.
    assert!(lines_of("1<sup><u>st")[0].min.y < lines_of("<u>1<sup>st")[0].min.y);
}

#[test]
fn a_very_long_word_is_shaped_in_parts_that_still_join() {
    let ids =
        |count| Vec::from_iter(glyphs(&lay_out(&"س".repeat(count), None)).iter().map(|it| it.id));
    let (short, mut long) = (ids(3), ids(5000));
    assert_eq!(long.len(), 5000);
    long.dedup();
    assert_eq!(long, short);
}

#[test]
fn the_shaper_is_given_no_more_than_4096_bytes_at_once() {
    let mut options = options();
    options.shape_cache_bytes = 0;
    let mut label = Label::new("AV".repeat(5000));
    let glyphs = glyphs(label.layout(&mut engine_with(options)));
    // The last V of each part has no A to kern with.
    let unkerned =
        glyphs.iter().filter(|it| it.advance == glyphs[9999].advance && it.id == glyphs[1].id);
    assert_eq!(Vec::from_iter(unkerned.map(|glyph| glyph.cluster)), [4095, 8191, 9999]);
}
