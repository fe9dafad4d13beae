//! What each packer's format means, and the same files as people save them and break them.

use crate::art::*;
use crate::support::millis;
use image::imageops;
use quadtext::*;
use std::path::Path;

const TEXTURE_PACKER: &str = r#"{"frames": {"héro.png": {
  "frame": {"x": 3, "y": 2, "w": 9, "h": 7}, "rotated": true, "scale9Borders": {"x": 2, "y": 3, "w": 6, "h": 2},
  "spriteSourceSize": {"x": 1, "y": 2, "w": 9, "h": 7}, "sourceSize": {"w": 12, "h": 10}}},
"meta": {"image": "page.png"}}
"#;
const STARLING: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="page.png">
  <SubTexture name="héro" x="3" y="2" width="7" height="9" rotated="true"
    frameX="-1" frameY="-2" frameWidth="12" frameHeight="10"/>
</TextureAtlas>
"#;
const OLD_ATLAS: &str = "\npage.png\nsize: 16, 16\nfilter: Linear, Linear\nhéro\n  rotate: true\n  xy: 3, 2\n  \
                         size: 9, 7\n  split: 2, 4, 3, 5\n  orig: 12, 10\n  offset: 1, 1\n  index: -1\n";
const NEW_ATLAS: &str =
    "page.png\nsize:16,16\nhéro\nbounds:3,2,9,7\noffsets:1,1,12,10\nrotate:90\n";

/// Each describes the padded picture, trimmed and turned this way.
const SHEETS: [(&str, &str, Rotation); 4] = [
    ("s.json", TEXTURE_PACKER, Rotation::Clockwise),
    ("s.xml", STARLING, Rotation::Clockwise),
    ("s.atlas", OLD_ATLAS, Rotation::CounterClockwise),
    ("s.atlas.txt", NEW_ATLAS, Rotation::CounterClockwise),
];

fn load(name: &str, text: impl AsRef<[u8]>, rotation: Rotation) -> Result<SpriteSheet, SheetError> {
    SpriteSheet::from_bytes(name, text.as_ref(), |_| Ok(png(&page(KEPT, rotation).0)))
}

/// With a byte order mark, with CRLF or CR, with no last line ending, and in both orders of UTF-16.
fn saved_otherwise(text: &str) -> [Vec<u8>; 6] {
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let crlf = text.replace("\r\n", "\n").replace('\n', "\r\n");
    [
        marked.clone().into(),
        crlf.replace('\n', "").into(),
        crlf.into(),
        text.trim_end().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ]
}

#[track_caller]
fn assert_says(result: Result<SpriteSheet, SheetError>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

/// Four timed frames called 0 to 3, with this in `meta`.
fn aseprite(meta: &str) -> Result<SpriteSheet, SheetError> {
    let frame = |name| {
        format!(r#""{name}": {{"frame": {{"x": 3, "y": 2, "w": 9, "h": 7}}, "duration": 50}}"#)
    };
    let frames = [0, 1, 2, 3].map(frame).join(",");
    let meta = format!(r#"{{"app": "https://www.aseprite.org/", {meta}}}"#);
    load("cat.json", format!(r#"{{"frames": {{{frames}}}, "meta": {meta}}}"#), Rotation::None)
}

#[test]
fn every_format_gives_the_picture_that_was_packed_however_it_is_saved() {
    for (name, text, rotation) in SHEETS {
        let names = [name.to_owned(), name.to_uppercase(), format!("{name}.txt")];
        let mut files = Vec::from(names.map(|name| (name, text.into())));
        files.extend(saved_otherwise(text).map(|bytes| (name.to_owned(), bytes)));
        for (name, bytes) in files {
            let sheet = load(&name, bytes, rotation).unwrap();
            assert!(sheet.sprite("héro").is_some(), "{name}");
            assert_eq!(frames_of(sheet)[0].1, padded(), "{name}");
        }
    }
}

#[test]
fn spine_turns_regions_by_any_quarter() {
    for (degrees, rotation) in [("180", Rotation::HalfTurn), ("270", Rotation::Clockwise)] {
        let sheet = load("s.atlas", NEW_ATLAS.replace("90", degrees), rotation).unwrap();
        assert_eq!(frames_of(sheet)[0].1, padded());
    }
}

#[test]
fn nine_slice_borders_are_read() {
    for (name, text, rotation) in [SHEETS[0], SHEETS[2]] {
        let borders = load(name, text, rotation).unwrap().sprite("héro").unwrap().borders;
        assert_eq!(borders, Borders { left: 2.0, top: 3.0, right: 4.0, bottom: 5.0 });
    }
}

#[test]
fn an_atlas_clip_is_ordered_by_index_across_pages() {
    let text = "a.png\nfilter:Linear,Linear\nrun\nindex:10\nbounds:0,0,1,1\n\nb.png\npma:true\nrun\nindex:2\nbounds:0,0,1,1\n";
    let glass = image::RgbaImage::from_pixel(1, 1, image::Rgba([100, 0, 0, 100]));
    let sheet = SpriteSheet::from_bytes("s.atlas", text.as_bytes(), |_| Ok(png(&glass))).unwrap();
    assert_eq!(sequence(sheet.clip("run").unwrap(), 200, 3), ["run_2", "run_10", "run_2"]);
    let filters: Vec<_> = sheet.sprites().map(|(_, sprite)| sprite.texture.filter).collect();
    assert_eq!(filters, [Filter::Linear, Filter::Nearest]);
    // The second page says that its colours are premultiplied already.
    assert_eq!(frames_of(sheet)[1].1[(0, 0)].0, [255, 0, 0, 100]);
}

#[test]
fn aseprite_tags_have_directions_and_repeats() {
    for (tag, expected) in [
        (r#""direction": "forward""#, "123123123"),
        (r#""direction": "reverse""#, "321321321"),
        (r#""direction": "pingpong""#, "123212321"),
        (r#""direction": "pingpong_reverse""#, "321232123"),
        (r#""direction": "forward", "repeat": "2""#, "123123333"),
        (r#""direction": "pingpong", "repeat": "2""#, "123211111"),
        (r#""direction": "pingpong", "repeat": 3"#, "123212333"),
    ] {
        let sheet =
            aseprite(&format!(r#""frameTags": [{{"name": "t", "from": 1, "to": 3, {tag}}}]"#))
                .unwrap();
        let clip = sheet.clip("t").unwrap();
        assert_eq!(sequence(clip, 50, 9).concat(), expected, "{tag}");
        assert_eq!(clip.next_change(millis(420)), (!tag.contains("repeat")).then_some(millis(450)));
        let last_change = std::iter::successors(Some(millis(0)), |&time| clip.next_change(time));
        assert_eq!(clip.stops_at(), last_change.take(20).last().filter(|_| tag.contains("repeat")));
    }
    let untagged = aseprite(r#""frameTags": []"#).unwrap();
    assert_eq!(sequence(untagged.clip("cat").unwrap(), 50, 5).concat(), "01230");
}

#[test]
fn a_tag_finds_its_frames_however_they_were_exported() {
    let tags = r#"[{"name": "dog", "from": 0, "to": 1}, {"name": "emptied", "from": 0, "to": -1}]"#;
    for (names, expected) in [
        (["cat:0", "cat:1", "dog:0", "dog:1"], [2.0, 3.0]),
        (["a #cat 0.ase", "a #dog 0.ase", "a #dog 1.ase", "a #eel 0.ase"], [1.0, 2.0]),
        (["dog", "dog", "cat", "cat"], [0.0, 1.0]),
    ] {
        let frame = |(name, x)| {
            format!(r#""{name}": {{"frame": {{"x": {x}, "w": 1, "h": 1}}, "duration": 50.0}}"#)
        };
        let frames = Vec::from_iter(names.into_iter().zip(0..).map(frame)).join(",");
        let json = format!(r#"{{"frames": {{{frames}}}, "meta": {{"frameTags": {tags}}}}}"#);
        let sheet = load("s.json", json, Rotation::None).unwrap();
        let frames = sheet.clip("dog").unwrap().frames().iter();
        assert!(frames.map(|frame| frame.sprite().unwrap().area.min.x).eq(expected), "{names:?}");
        assert!(sheet.clip("emptied").is_none());
    }
}

#[test]
fn a_trim_is_read_as_each_formats_own_reader_reads_it() {
    let untrimmed = TEXTURE_PACKER.replace(r#""rotated""#, r#""trimmed": false, "rotated""#);
    let no_height = STARLING.replace(r#"frameHeight="10""#, "").replace("?>", "?><!DOCTYPE a>");
    for (name, text, source_size) in [
        ("s.json", untrimmed, (9.0, 7.0)),
        ("s.xml", no_height, (9.0, 7.0)),
        ("s.atlas", OLD_ATLAS.replace("orig: 12, 10", "orig: 0, 0"), (9.0, 7.0)),
        // Scaling an atlas rounds its numbers apart.
        ("s.atlas", OLD_ATLAS.replace("orig: 12, 10", "orig: 9, 10"), (9.0, 10.0)),
    ] {
        let sheet = load(name, &text, Rotation::None).unwrap();
        assert_eq!(sheet.sprite("héro").unwrap().source_size, source_size.into(), "{text}");
    }
}

#[test]
fn a_long_atlas_index_keeps_its_digits() {
    let text = OLD_ATLAS.replace("index: -1", "index: 20240101");
    assert!(load("s.atlas", text, Rotation::None).unwrap().sprite("héro_20240101").is_some());
}

#[test]
fn a_sheet_in_another_encoding_is_refused_with_its_line() {
    for ((name, text, rotation), line) in SHEETS.into_iter().zip([1, 3, 5, 3]) {
        let latin1: Vec<_> = text.chars().map(|c| c as u8).collect();
        assert_says(load(name, latin1, rotation), &[name, &format!("line {line} is not UTF-8")]);
        let unmarked: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_says(load(name, unmarked, rotation), &[name, "line 1 is not UTF-8"]);
    }
}

#[test]
fn a_page_may_be_a_jpeg_in_a_folder_of_another_case() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("art [v1.2] ü");
    std::fs::create_dir_all(folder.join("Écrans")).unwrap();
    let grey = image::GrayImage::from_pixel(16, 16, image::Luma([128]));
    grey.save(folder.join("Écrans/PAGE.JPG")).unwrap();
    std::fs::write(folder.join("s.atlas"), NEW_ATLAS.replace("page.png", r"écrans\page.jpg"))
        .unwrap();
    let frames = frames_of(SpriteSheet::open(folder.join("s.atlas")).unwrap());
    assert_eq!(frames[0].1[(4, 4)].0, [128, 128, 128, 255]);
}

#[test]
fn an_aseprite_slice_is_a_sprite_with_borders() {
    let key = r#"{"frame": 1, "bounds": {"x": 2, "y": 1, "w": 6, "h": 5}, "center": {"x": 1, "y": 2, "w": 2, "h": 1}}"#;
    let sheet = aseprite(&format!(r#""slices": [{{"name": "box", "keys": [{key}]}}]"#)).unwrap();
    let sprite = sheet.sprite("box").unwrap();
    assert_eq!(sprite.borders, Borders { left: 1.0, top: 2.0, right: 3.0, bottom: 2.0 });
    assert_eq!(sprite.texture.filter, Filter::Nearest);
    assert_eq!(frames_of(sheet)[4].1, imageops::crop_imm(&solid(), 3, 3, 6, 5).to_image());
}

#[test]
fn a_multipack_is_one_sheet_with_clips_across_its_pages() {
    let frames = |name| format!(r#""frames": {{"{name}": {{"frame": {{"w": 2, "h": 2}}}}}}"#);
    let (a, b, clip) = (frames("a"), frames("b"), r#""animations": {"ab": ["a", "b"]}"#);
    let linked = format!(
        r#"{{{a}, {clip}, "meta": {{"image": "0.png", "related_multi_packs": ["1.json"]}}}}"#
    );
    let other =
        format!(r#"{{{b}, "meta": {{"image": "1.png", "related_multi_packs": ["0.json"]}}}}"#);
    let joint = format!(
        r#"{{"textures": [{{"image": "0.png", {a}}}, {{"image": "1.png", {b}}}], {clip}}}"#
    );
    for json in [&linked, &joint] {
        let read =
            |name: &str| Ok(if name == "1.json" { other.clone().into() } else { png(&solid()) });
        let sheet = SpriteSheet::from_bytes("0.json", json.as_bytes(), read).unwrap();
        let [a, b] = sheet.clip("ab").unwrap().frames() else { panic!("not two frames") };
        assert_ne!(a.sprite().unwrap().texture.id, b.sprite().unwrap().texture.id);
    }
    assert_says(load("0.json", linked, Rotation::None), &["0.json", "1.json", "line 1"]);
}

#[test]
fn a_missing_image_is_named_and_can_be_supplied() {
    let folder = tempfile::tempdir().unwrap();
    let [sheet, image] = ["s.json", "other.png"].map(|name| folder.path().join(name));
    std::fs::write(&sheet, TEXTURE_PACKER.replace("page.png", r"C:\\art\\page.png")).unwrap();
    std::fs::write(&image, png(&page(KEPT, Rotation::Clockwise).0)).unwrap();
    assert_says(SpriteSheet::open(&sheet), &["s.json", "page.png", "missing"]);
    assert_eq!(frames_of(SheetLoader::new().image(&image).open(&sheet).unwrap())[0].1, padded());

    std::fs::rename(&image, folder.path().join("Page.PNG")).unwrap();
    assert_eq!(frames_of(SpriteSheet::open(&sheet).unwrap())[0].1, padded());
}

#[test]
fn broken_sheets_are_refused_by_name_and_cause() {
    for (name, text, rotation) in SHEETS {
        assert_says(load(name, &text.as_bytes()[..text.len() * 2 / 5], rotation), &[name]);
        assert_says(load(name, text.replacen('3', "13", 1), rotation), &[name, "héro", "outside"]);
        assert_says(load(name, "", rotation), &[name]);
        let cut_image = |_: &str| Ok(png(&solid())[..60].to_vec());
        assert_says(
            SpriteSheet::from_bytes(name, text.as_bytes(), cut_image),
            &[name, "page.png", "end of file"],
        );
        let mut limits = Limits::default();
        limits.image_bytes = 12 * 10 * 4 - 1;
        let large =
            SheetLoader::new().limits(limits).read(name, text.as_bytes(), |_| Ok(png(&solid())));
        assert_says(large, &[name, "page.png", "limit of 479"]);
    }
    let two = format!("{OLD_ATLAS}next\n  xy: 0, 0\n  size: 1, 1\n");
    assert_says(load("s.atlas", two, Rotation::None), &["next", "line 13", "cut short"]);
    assert_says(
        load("s.atlas", NEW_ATLAS.replace("0\nrotate:90\n", ""), Rotation::None),
        &["cut short"],
    );
    assert_says(load("s.doc", "words", Rotation::None), &["s.doc", ".atlas"]);
}

#[test]
fn deep_nesting_is_refused_without_overflowing_the_stack() {
    for (name, level) in [("s.xml", "<a>"), ("s.json", r#"{"frames":"#)] {
        assert_says(load(name, level.repeat(100_000), Rotation::None), &[name]);
    }
}

/// Opens `bytes` under `name`, among copies of the files beside `original`.
fn open_beside(original: &Path, name: &Path, bytes: &[u8]) -> Result<SpriteSheet, SheetError> {
    let folder = tempfile::tempdir().unwrap();
    for file in original.parent().unwrap().read_dir().unwrap().map(Result::unwrap) {
        std::fs::write(folder.path().join(file.file_name()), std::fs::read(file.path()).unwrap())
            .unwrap();
    }
    let path = folder.path().join(name.file_name().unwrap());
    std::fs::write(&path, bytes).unwrap();
    SpriteSheet::open(&path).or_else(|error| match error.kind {
        SheetErrorKind::MissingImage(_) => {
            SheetLoader::new().image(path.with_extension("png")).open(&path)
        }
        _ => Err(error),
    })
}

#[test]
#[ignore = "needs real sheets in $QUADTEXT_DATA/sheets"]
fn real_sheets_survive_other_ways_of_saving_and_are_refused_when_cut() {
    let mut paths = vec![Path::new(&std::env::var("QUADTEXT_DATA").unwrap()).join("sheets")];
    let mut files = 0;
    while let Some(path) = paths.pop() {
        if let Ok(entries) = path.read_dir() {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        let bytes = std::fs::read(&path).unwrap();
        let expected = frames_of(open_beside(&path, &path, &bytes).unwrap());
        let shouting = path.with_extension(path.extension().unwrap().to_ascii_uppercase());
        assert!(frames_of(open_beside(&path, &shouting, &bytes).unwrap()) == expected, "{path:?}");
        for variant in str::from_utf8(&bytes).into_iter().flat_map(saved_otherwise) {
            assert!(
                frames_of(open_beside(&path, &path, &variant).unwrap()) == expected,
                "{path:?}"
            );
        }
        // An atlas that stops at the end of a region is a whole, shorter one. So is a GIF that stops
        // at the end of a frame.
        let is_whole = |end: usize| {
            bytes[..end].ends_with(b"-1\n")
                || matches!(bytes[end..], [0, b'!', 0xf9, ..] | [b'!', 0xf9, ..])
        };
        let half = (bytes.len() / 2..).find(|&end| !is_whole(end)).unwrap();
        let cut = open_beside(&path, &path, &bytes[..half]);
        assert!(cut.is_err(), "half of {path:?} loads");
        assert_says(cut, &[path.file_name().unwrap().to_str().unwrap()]);
        files += 1;
    }
    assert!(files > 0);
}
