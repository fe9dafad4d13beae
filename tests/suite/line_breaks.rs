//! Where each language's lines break.

use crate::support::*;
use quadtext::*;

/// `text` cut wherever a line starts at some width that breaks no word.
fn words_in(text: &str, style: Style) -> Vec<String> {
    let (mut engine, mut label) = (engine(), Label::new(text).style(style));
    let narrowest = label.layout(&mut engine).shaped().min_content_width();
    let mut starts = std::collections::BTreeSet::from([0, text.len()]);
    for width in (0..200).map(|step| narrowest + 2.0 * step as f32) {
        label.set_width(width);
        starts.extend(label.layout(&mut engine).lines().iter().map(|line| line.range.start));
    }
    Vec::from_iter(starts).windows(2).map(|pair| text[pair[0]..pair[1]].to_owned()).collect()
}

#[track_caller]
fn assert_words(pieces: &str) {
    assert_eq!(words_in(&pieces.replace('|', ""), Style::new()).join("|"), pieces);
}

#[test]
fn a_mark_after_thai_stays_with_its_word() {
    for mark in ["!", ")", "\"", "...", "ๆ", " ๆ", "?", "ฯ"] {
        let text = format!("ขอบคุณมากนะครับ{mark}");
        for width in 60..130 {
            let layout = Label::new(&*text).width(width as f32).layout(&mut engine()).clone();
            assert!(
                line_texts(&layout).last().unwrap().ends_with(&format!("ครับ{mark}")),
                "{text} {width}"
            );
        }
    }
}

#[test]
fn thai_is_cut_into_the_fewest_listed_words() {
    // Always taking the longest word gives หาม and leaves fragments.
    assert_words("ไปหา|มเหสี");
    assert_words("อร่อย|มากกกก|เลย");
}

#[test]
fn chinese_quotation_marks_break_as_brackets_do() {
    let lines = lay_out("他说：“走吧。”“好。”他们走了", 96.0);
    assert_eq!(line_texts(&lines), ["他说：“走", "吧。”", "“好。”他们", "走了"]);
    assert_words("something |小|明’s |friend");
    assert_words("我们都|说|“好|吗”|“好”|他|走|了");
}

#[test]
fn korean_keeps_its_words_unless_a_style_splits_them() {
    assert_eq!(line_texts(&lay_out("오늘 던전에", 70.0)), ["오늘 ", "던전에"]);
    assert_words("안녕하세요 |\"검\"을 |15%야 |싶어.|엉엉");
    let mut label = Label::new("오늘 던전에").width(70.0).style(Style::new().split_words());
    assert_eq!(line_texts(label.layout(&mut engine())), ["오늘 던전", "에"]);
    assert_eq!(words_in("我们 走了", Style::new().keep_words()), ["我们 ", "走了"]);
}

#[test]
fn commands_and_emoticons_are_not_cut_from_their_first_mark() {
    assert_words("something |type |/help |see !rules |sad :(x |so ;-P |C++");
}

#[test]
fn a_word_that_has_to_be_broken_keeps_a_letter_with_its_punctuation() {
    let width = lay_out("extraordinary", None).size().x;
    assert_eq!(line_texts(&lay_out("extraordinary?!", width)), ["extraordinar", "y?!"]);
    assert_eq!(
        line_texts(&lay_out("extraordinary ,what", width + 25.0)),
        ["extraordinary ", ",what"]
    );
    assert_eq!(line_texts(&lay_out("감사합니다.", 74.0)), ["감사합니", "다."]);
}

#[test]
#[ignore = "needs Debian's Noto fonts, and chat files in $QUADTEXT_DATA"]
fn real_chat_strands_no_punctuation() {
    const CLOSING: &str = ".,:;!?)]}”’»、。，．：；！？）］｝」』】〉》〕…،؛؟।ๆฯ";
    const OPENING: &str = "([{“‘«„（［｛「『【〈《〔";
    let mut fonts = fonts();
    fonts.push(Font::open("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc").unwrap());
    let (mut engine, mut stranded) = (Engine::with_options(fonts, options()), Vec::new());
    for language in ["en", "de", "ru", "ar", "he", "hi", "th", "zh", "ja", "ko"] {
        let path = format!("{}/chat/{language}.txt", std::env::var("QUADTEXT_DATA").unwrap());
        let mut label = Label::default().style(Style::new().language(language));
        for message in std::fs::read_to_string(path).unwrap().lines() {
            label.set_text(message);
            for width in [120.0, 240.0, 400.0] {
                label.set_width(width);
                let layout = label.layout(&mut engine);
                let strands = line_texts(layout).windows(2).any(|pair| {
                    // German closes a quotation with the mark that opens an English one.
                    let is_opening = |c| OPENING.contains(c) && !(c == '“' && language == "de");
                    pair[1].starts_with(|c| CLOSING.contains(c))
                        || pair[0].trim_end().ends_with(is_opening)
                });
                if strands && layout.shaped().min_content_width() <= width {
                    stranded.push(format!("{language} {width}: {}", line_texts(layout).join("|")));
                }
            }
        }
    }
    assert!(stranded.is_empty(), "{}", stranded.join("\n"));
}
