//! A thousand seeded corruptions of each kind of file end in an error or a result, never a panic.
//! The sheets are the fuzzer's seeds, which use every feature of their formats.

use crate::support::*;
use fastrand::Rng;
use quadtext::*;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

const CORRUPTIONS: u64 = 1000;

fn read(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// `load` corrupts the file called `name` and uses it, or else returns the error's message.
fn survives(name: &str, load: impl Fn(&mut Rng) -> Result<(), String>) {
    let mut refused = 0;
    for seed in 0..CORRUPTIONS {
        let result = catch_unwind(AssertUnwindSafe(|| load(&mut Rng::with_seed(seed))));
        if let Err(message) = result.unwrap_or_else(|_| panic!("{name} with the seed {seed}")) {
            assert!(message.contains(name), "{message}");
            refused += 1;
        }
    }
    // Otherwise the damage misses the checks, or never gets past them.
    assert!((10..CORRUPTIONS - 10).contains(&refused), "{refused} of {name} were refused");
}

/// Overwrites `count` bytes of a part, most of them near its start, where counts and offsets are.
fn overwrite(part: &mut [u8], count: usize, random: &mut Rng) {
    for _ in 0..count.min(part.len()) {
        let reach = random.usize(1..=part.len());
        let byte = &mut part[random.usize(..reach)];
        let values = [0, 0x7f, 0x80, 0xff, *byte ^ (1 << random.u8(..8)), random.u8(..)];
        *byte = values[random.usize(..values.len())];
    }
}

fn sometimes_cut(file: &mut Vec<u8>, random: &mut Rng) {
    if random.u8(..20) == 0 {
        file.truncate(random.usize(..file.len()));
    }
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn assert_sound(mesh: &Mesh) {
    let mut numbers = mesh.vertices.iter().flat_map(|vertex| [vertex.position, vertex.uv]);
    assert!(numbers.all(|[x, y]| x.is_finite() && y.is_finite()));
    assert!(mesh.indices.iter().all(|&index| (index as usize) < mesh.vertices.len()));
}

/// Where a font's table directory and each of its tables are.
fn font_parts(font: &[u8]) -> Vec<Range<usize>> {
    let directory = 0..12 + 16 * big_endian(&font[4..6]);
    let tables = font[12..directory.end].chunks(16).map(|record| {
        let start = big_endian(&record[8..12]);
        start..start + big_endian(&record[12..])
    });
    tables.chain([directory]).collect()
}

/// Lays out each of `texts` in turn, and draws the last.
fn font_survives(name: &str, texts: &[&str]) {
    let font = read(&format!("crates/quadtext-cli/fonts/{name}"));
    let parts = font_parts(&font);
    let mut options = options();
    options.atlas_page_side = 64;
    survives(name, |random| {
        let mut file = font.clone();
        let part = &mut file[random.choice(&parts).unwrap().clone()];
        // Only a few glyphs are drawn, so a long table needs more damage for any to meet it.
        overwrite(part, random.usize(1..4 + part.len() / 200), random);
        sometimes_cut(&mut file, random);
        let font = Font::from_bytes(name, file).map_err(|error| error.to_string())?;
        let (mut engine, mut label) = (Engine::with_options(font, options), Label::default());
        for text in texts {
            label.set_text(text);
            label.layout(&mut engine);
        }
        assert_sound(label.draw(&mut engine, START).text);
        Ok(())
    });
}

#[test]
fn a_corrupt_font_is_refused_or_drawn() {
    // The cache reads a font's rules once it has shaped 2 KB.
    font_survives("NotoSansThai-Regular.ttf", &[&"น้ำ ปู่ ".repeat(110), "ญู ฝั่ง ที่นี่ ฤๅ"]);
}

#[test]
fn a_corrupt_colour_font_is_refused_or_drawn() {
    font_survives("NotoColorEmoji.ttf", &["👩‍🚀"]);
}

/// `corrupt` damages a copy of the file.
fn sheet_survives(name: &str, corrupt: impl Fn(&mut Vec<u8>, &mut Rng)) {
    let (sheet, other_pack) = (read(&format!("fuzz/seeds/{name}")), read("fuzz/seeds/phaser.json"));
    let page = crate::art::png(&image::RgbaImage::new(32, 16));
    let read_file =
        |name: &str| Ok(if name.ends_with("json") { &other_pack } else { &page }.clone());
    let mut limits = Limits::default();
    limits.image_bytes = 1 << 16;
    let load = |file: &[u8]| SheetLoader::new().limits(limits).read(name, file, read_file);
    load(&sheet).unwrap();
    survives(name, |random| {
        let mut file = sheet.clone();
        corrupt(&mut file, random);
        sometimes_cut(&mut file, random);
        let (sheet, mut mesh) = (load(&file).map_err(|error| error.to_string())?, Mesh::default());
        let frames = sheet.clips().filter_map(|(_, clip)| clip.frame_at(millis(730)).sprite());
        for sprite in sheet.sprites().map(|(_, sprite)| sprite).chain(frames) {
            mesh.fill(sprite, Rect::new(0.0, 0.0, 30.0, 30.0), Fill::sliced()).unwrap();
        }
        assert_sound(&mesh);
        Ok(())
    });
}

#[test]
fn a_corrupt_packers_file_is_refused_or_drawn() {
    let json = ["texture_packer.json", "phaser.json", "aseprite.json"];
    let scraps =
        ["", "-", "0", "999999999999", "e38", "e-44", "NaN", "inf", ",", ":", "\n\n", "\""];
    for name in json.into_iter().chain(["old.atlas", "new.atlas", "starling.xml"]) {
        sheet_survives(name, |file, random| {
            // Most other damage only breaks the syntax, so three times in four it follows a digit.
            let anywhere = random.u8(..4) == 0;
            let places = (1..file.len()).filter(|&at| anywhere || file[at - 1].is_ascii_digit());
            let at = random.choice(Vec::from_iter(places)).unwrap();
            file.splice(at - random.usize(..2)..at, random.choice(scraps).unwrap().bytes());
        });
    }
}

#[test]
fn a_corrupt_image_is_refused_or_drawn() {
    for name in ["still.jpg", "progressive.jpg", "animated.gif", "lossless.webp", "lossy.webp"] {
        sheet_survives(name, |file, random| overwrite(file, random.usize(1..4), random));
    }
}

#[test]
fn a_corrupt_png_with_right_checksums_is_refused_or_drawn() {
    let crc = |bytes: &[u8]| {
        let shift = |crc: u32, _| (crc >> 1) ^ ((crc & 1) * 0xedb8_8320);
        !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
    };
    for name in ["still.png", "animated.png"] {
        sheet_survives(name, |file, random| {
            let next = |at: usize| at + big_endian(&file[at..at + 4]) + 12;
            let starts =
                std::iter::successors(Some(8), |&at| Some(next(at)).filter(|&at| at < file.len()));
            let start = random.choice(Vec::from_iter(starts)).unwrap();
            let checked = start + 4..next(start) - 4;
            overwrite(&mut file[checked.start + 4..checked.end], random.usize(1..3), random);
            let checksum = crc(&file[checked.clone()]).to_be_bytes();
            file[checked.end..][..4].copy_from_slice(&checksum);
        });
    }
}
