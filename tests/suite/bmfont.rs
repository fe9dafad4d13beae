//! BMFont in its three syntaxes, as exporters write it.

use crate::art;
use crate::support::*;
use image::{ImageFormat, Rgba, RgbaImage};
use quadtext::*;
use std::io;

/// Id, x, y, width, height, x offset, y offset, advance and page.
const CHARS: [[i16; 9]; 6] = [
    ['L' as i16, 0, 0, 3, 5, 0, 1, 4, 0],
    ['T' as i16, 4, 0, 3, 5, 0, 1, 4, 0],
    ['.' as i16, 0, 0, 1, 1, 0, 5, 2, 0],
    [' ' as i16, 0, 0, 0, 0, 0, 0, 3, 0],
    ['*' as i16, 0, 0, 2, 2, 0, 4, 3, 1],
    ['=' as i16, 2, 0, 2, 1, 0, 5, 3, 1],
];
const KEYS: [&str; 9] =
    ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page"];
/// With the two kerned together by one pixel.
const LT: [&str; 5] = ["#..###", "#...#.", "#...#.", "#...#.", "###.#."];

fn page(rows: &[&str]) -> RgbaImage {
    RgbaImage::from_fn(8, 8, |x, y| {
        match rows.get(y as usize).and_then(|row| row.as_bytes().get(x as usize)) {
            Some(b'#') => Rgba([255; 4]),
            Some(b'r') => Rgba([255, 0, 0, 255]),
            Some(b'-') => Rgba([128, 128, 128, 255]),
            _ => Rgba([0; 4]),
        }
    })
}

fn letters() -> RgbaImage {
    page(&["#...###", "#....#.", "#....#.", "#....#.", "###..#."])
}

fn read_page(name: &str) -> io::Result<Vec<u8>> {
    match name {
        "ui 0.png" => Ok(art::png(&letters())),
        "ui 1.png" => Ok(art::png(&page(&["rr#-", "rr"]))),
        _ => Err(io::ErrorKind::NotFound.into()),
    }
}

/// Each tag with its attributes, some of which only one exporter writes.
fn tags() -> Vec<String> {
    let mut tags = vec![
        r#"info face="Game UI" size="-8" unicode="1" padding="0,0,0,0" spacing="-2,-2""#.to_owned(),
        r#"common lineHeight="8" base="6" scaleW="8" scaleH="8" pages="2""#.to_owned(),
        r#"page id="0" file="ui 0.png""#.to_owned(),
        r#"page id="1" file="ui 1.png""#.to_owned(),
        r#"chars count="6""#.to_owned(),
    ];
    for char in CHARS {
        let pairs = KEYS.iter().zip(char).map(|(key, value)| format!(r#" {key}="{value}""#));
        tags.push(format!(r#"char{} chnl="15" letter="x""#, pairs.collect::<String>()));
    }
    tags.push(r#"kerning first="76" second="84" amount="-1.0""#.to_owned());
    tags
}

fn text() -> String {
    let unquoted = |tag: &String| match tag.starts_with("char") || tag.starts_with("kerning") {
        true => tag.replace('"', "").replace(" x=", r#" letter=""" x="#),
        false => tag.clone(),
    };
    tags().iter().map(|tag| unquoted(tag) + "\n").collect()
}

fn xml() -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<font>\n{}</font>",
        tags().iter().map(|tag| format!("<{tag}/>\n")).collect::<String>()
    )
}

fn binary() -> Vec<u8> {
    let shorts =
        |values: &[i16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let record = |char: &[i16; 9]| {
        [shorts(&[char[0], 0]), shorts(&char[1..8]), vec![char[8] as u8, 15]].concat()
    };
    let blocks = [
        [shorts(&[-8, 0x40, 100, 1, 0, 0, 0]), b"Game UI\0".to_vec()].concat(),
        [shorts(&[8, 6, 8, 8, 2]), vec![0; 5]].concat(),
        b"ui 0.png\0ui 1.png\0".to_vec(),
        CHARS.iter().flat_map(record).collect(),
        shorts(&[76, 0, 84, 0, -1]),
    ];
    let framed = |(block, kind): (Vec<u8>, u8)| {
        [vec![kind], (block.len() as u32).to_le_bytes().to_vec(), block].concat()
    };
    b"BMF\x03".iter().copied().chain(blocks.into_iter().zip(1..).flat_map(framed)).collect()
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Font, FontError> {
    Font::from_bmfont("ui.fnt", bytes.as_ref(), read_page)
}

fn show(font: Font, markup: &str) -> Vec<String> {
    sketch(&Screen::with_fonts(font).show(&mut inset_label(&format!("<size=8>{markup}")), START))
}

#[test]
fn every_syntax_gives_the_same_kerned_glyphs() {
    let utf16 = |text: String| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let windows = format!("\u{feff}{}", text().replace('\n', "\r\n"));
    for file in [text().into(), xml().into(), binary(), windows.into(), utf16(text()), utf16(xml())]
    {
        let font = load(file).unwrap();
        assert_eq!(font.family(), "Game UI");
        assert_eq!(show(font, "LT"), LT);
    }
}

#[test]
fn kerning_holds_once_the_shape_cache_has_taken_over() {
    let mut engine = Engine::with_options(load(text()).unwrap(), options());
    for count in [2000, 2001] {
        assert_near(
            label(&format!("<size=8>{}", "LTL. ".repeat(count))).measure(&mut engine).x
                / count as f32,
            16.0,
        );
    }
}

#[test]
fn a_file_finds_its_pages_in_any_letter_case_and_as_tga() {
    let folder = tempfile::tempdir().unwrap();
    letters().save_with_format(folder.path().join("UI 0.TGA"), ImageFormat::Tga).unwrap();
    std::fs::write(folder.path().join("ui 1.png"), read_page("ui 1.png").unwrap()).unwrap();
    for file in [text(), xml()] {
        std::fs::write(folder.path().join("ui.txt"), file.replace("ui 0.png", r"C:\art\ui 0.tga"))
            .unwrap();
        assert_eq!(show(Font::open(folder.path().join("ui.txt")).unwrap(), "LT"), LT);
    }
}

#[test]
fn white_glyphs_and_grey_ones_take_the_texts_colour_and_coloured_ones_keep_theirs() {
    let picture =
        Screen::with_fonts(load(text()).unwrap()).show(&mut label("<size=8><#0f0>.*="), START);
    let bottom_row: Vec<_> = (0..7).map(|x| picture.pixel(x, 5)).collect();
    assert_eq!(
        bottom_row,
        [GREEN, Color::BLACK, RED, RED, Color::BLACK, GREEN, Color::rgb(0, 128, 0)]
    );
}

#[test]
fn glyphs_may_be_black_on_an_opaque_page_or_in_one_channel() {
    type Recolor = fn(u8) -> [u8; 4];
    let pages: [(Recolor, &str, &str); 6] = [
        (|ink| [0, 0, 0, ink], "", "chnl=15"),
        (|ink| [ink, ink, ink, 255], "", "chnl=15"),
        (|ink| [7, ink, 99, 200], "packed=1", "chnl=2"),
        (|ink| [255, 255, 255, ink], "packed=0 alphaChnl=4", "chnl=4"),
        (|ink| [ink, ink, ink, 0], "alphaChnl=3", "chnl=15"),
        (|ink| [ink, 0, 0, 255], "alphaChnl=4 redChnl=0 greenChnl=3 blueChnl=3", "chnl=15"),
    ];
    for (recolor, common, channel) in pages {
        let page = RgbaImage::from_fn(8, 8, |x, y| Rgba(recolor(letters()[(x, y)][3])));
        let file =
            text().replace("chnl=15", channel).replace("common", &format!("common {common}"));
        let font = Font::from_bmfont("ui.fnt", file.as_bytes(), |_| Ok(art::png(&page)));
        assert_eq!(show(font.unwrap(), "LT"), LT, "{common}");
    }
}

#[test]
fn the_quirks_of_exporters_are_taken_as_they_are_meant() {
    let file =
        text().replace(r#"id=76 letter=""" x="#, "id=76x=").replace("id=61", "id=4294967295");
    let mut file = file.replace("Game UI", "Caf~").into_bytes();
    file.iter_mut().filter(|byte| **byte == b'~').for_each(|byte| *byte = 0xe9);
    assert_eq!(show(load(file).unwrap(), "LT"), LT);

    let without_base = load(text().replace(r#"base="6""#, "base=0")).unwrap();
    assert_eq!(show(without_base, "<u>.").last().unwrap(), "##");

    // Unicode and bold, numbered from the lowest bit. A font that is bold is not thickened.
    let mut bold = binary();
    bold[11] = 0b1010;
    assert_eq!(show(load(bold).unwrap(), "<b>LT"), LT);
}

#[test]
fn a_vowel_that_is_drawn_in_parts_is_missing_unless_the_parts_are_there() {
    let whole = text().replace("id=61", "id=3635");
    assert!(!load(&whole).unwrap().has_char('ำ'));
    assert!(
        load(whole.replace("id=42", "id=3634").replace("id=46", "id=3661")).unwrap().has_char('ำ')
    );
}

#[test]
fn a_file_that_is_asked_for_by_name_is_kept_when_it_is_made_bold() {
    let twin = Font::from_bmfont("gold.fnt", text().as_bytes(), read_page).unwrap();
    let mut engine =
        Engine::with_options(Fonts::from_iter([load(text()).unwrap(), twin]), options());
    let mut label = label("<font=gold>L<b>L</b><i>L");
    assert!(label.layout(&mut engine).glyph_runs().all(|run| run.font == 1));
}

#[test]
fn characters_may_be_numbered_by_a_code_page() {
    let russian = text()
        .replace(r#"unicode="1""#, r#"unicode=0 charset="RUSSIAN""#)
        .replace("id=84", "id=210");
    assert!(load(russian).unwrap().has_char('Т'));
}

#[test]
fn it_takes_part_in_styles() {
    let font = || load(text()).unwrap();
    assert_eq!(show(font(), "<size=16>LT")[8], "######..##..");
    assert_eq!(show(font(), "<b>LL")[0], "##...##..");
    assert_eq!(show(font(), "<i>L")[..], [".#.", ".#.", ".#.", "#..", "###"]);
    assert_eq!(show(font(), "<outline=#f00>."), ["rrr", "r#r", "rrr"]);
    assert_eq!(show(font(), "<shadow=#fff offset=3,0>*"), ["rr.##", "rr.##"]);
    assert_eq!(show(font(), "<u>."), ["#.", "..", "##"]);
}

#[test]
fn it_takes_part_in_fallback_either_way() {
    let (bitmap, smooth) = (load(text()).unwrap(), Fonts::embedded().as_slice()[0].clone());
    for (fonts, markup, expected) in [
        ([bitmap.clone(), smooth.clone()], "LaT", [0, 1, 0]),
        ([smooth, bitmap], r#"a<font="Game UI">Lb"#, [0, 1, 0]),
    ] {
        let mut engine = Engine::with_options(Fonts::from_iter(fonts), options());
        assert!(label(markup).layout(&mut engine).glyph_runs().map(|run| run.font).eq(expected));
    }
}

#[test]
fn it_takes_part_in_every_overflow_mode() {
    let mut screen = Screen::with_fonts(load(text()).unwrap());
    let mut fit = |overflow| {
        let mut label = Label::new("LL LL LL LL")
            .style(Style::new().size(8.0))
            .width(20.0)
            .height(9.0)
            .overflow(overflow);
        let rows = sketch(&screen.show(&mut label, START));
        (rows.len(), rows[4].clone(), label.layout(&mut screen.engine).page_count())
    };
    let first_line = "###.###....###.###".to_owned();
    assert_eq!(fit(Overflow::Visible).0, 13);
    assert_eq!(fit(Overflow::Clip), (5, first_line.clone(), 1));
    assert_eq!(fit(Overflow::Truncate), (5, first_line.clone(), 1));
    assert_eq!(fit(Overflow::Pages), (5, first_line, 2));
    assert_eq!(fit(Overflow::Ellipsis).1, "###.###.#.#.#");
    assert!(fit(Overflow::Shrink { min_size: 2.0 }).0 <= 9);
}

#[test]
fn a_broken_one_names_the_file_and_the_cause() {
    let cut = text().lines().take(7).collect::<Vec<_>>().join("\n");
    for (file, cause) in [
        (text().replace("ui 1", "gone").into_bytes(), "its page \"gone.png\" cannot be read"),
        (
            text().replace("width=3", "width=30").into(),
            "the character 76 does not lie on its page 0",
        ),
        (text().replace("page=1", "page=7").into(), "it names no file for page 7"),
        (text().replace("xadvance=2", "xadvance=two").into(), "line 8: xadvance cannot be \"two\""),
        (xml().replace(" height=\"5\"", "").into(), "line 8: \"char\" has no height"),
        (xml().replace("</font>", "").into(), "never closed"),
        ((text() + "distanceField fieldType=msdf").into(), "distance fields"),
        (cut.into(), "cut short after 2 of its 6 characters"),
        (binary()[..100].to_vec(), "cut short"),
        (b"BMF\x02".to_vec(), "version 2"),
        (b"i\0n\0f\0o\0".to_vec(), "line 1 is not UTF-8"),
        (br#"{"chars": []}"#.to_vec(), "it is JSON"),
    ] {
        let error = load(file).unwrap_err().to_string();
        assert!(error.contains("ui.fnt") && error.contains(cause), "{error}");
    }
    let not_an_image =
        Font::from_bmfont("ui.fnt", text().replace("0.png", "0.dds").as_bytes(), |_| {
            Ok(b"DDS ".to_vec())
        });
    assert!(not_an_image.unwrap_err().to_string().contains("not a PNG or TGA"));
    assert!(Font::from_bytes("ui.fnt", text()).unwrap_err().to_string().contains("from_bmfont"));
}

#[test]
fn a_damaged_one_draws_or_is_refused() {
    let mut random = fastrand::Rng::with_seed(1);
    for mut file in [binary(), binary(), text().into_bytes()].into_iter().cycle().take(600) {
        for _ in 0..2 {
            let at = random.usize(..file.len());
            file[at] = [random.u8(..), random.u8(b'0'..=b'9'), 0xff, 0x7f][random.usize(..4)];
        }
        let Ok(font) = load(file) else { continue };
        let mut options = options();
        options.atlas_page_side = 64;
        let mut label = label("LT <b><i><outline>L*=.x</i><alpha=#80>T");
        let drawn = label.draw(&mut Engine::with_options(font, options), START);
        assert!(drawn.text.vertices.iter().flat_map(|vertex| vertex.position).all(f32::is_finite));
    }
}
