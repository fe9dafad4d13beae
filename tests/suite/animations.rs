//! Animated files that bend their standards, and the ways in which frames are laid over each other.

use crate::art::*;
use image::codecs::webp::WebPEncoder;
use image::{Rgba, RgbaImage};
use quadtext::*;

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn load(file: &[u8]) -> SpriteSheet {
    SpriteSheet::from_bytes("a", file, |_| unreachable!("an image names no other file")).unwrap()
}

/// The texels of each frame, row by row.
fn texels(file: &[u8]) -> Vec<Vec<[u8; 4]>> {
    frames_of(load(file)).iter().map(|(_, frame)| frame.as_chunks().0.to_vec()).collect()
}

/// A screen of 2 by 1, with a palette of red and green.
const SCREEN: &[u8] = b"GIF89a\x02\0\x01\0\x80\0\0\xff\0\0\0\xff\0";
/// The next frame lasts 50 ms, and stays.
const CONTROL: &[u8] = b"!\xf9\x04\x04\x05\0\0\0";
/// One texel each: colour 0 on the left, and colour 1 on the right.
const LEFT: &[u8] = b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0";
const RIGHT: &[u8] = b",\x01\0\0\0\x01\0\x01\0\0\x02\x02\x4c\x01\0";

#[test]
fn a_gif_is_read_despite_what_viewers_forgive() {
    let gif = |screen, between, end| [screen, CONTROL, LEFT, between, CONTROL, RIGHT, end].concat();
    let sized = |width, height| [&SCREEN[..6], &[width, 0, height, 0], &SCREEN[10..]].concat();
    let (no_screen, small_screen) = (sized(0, 0), sized(1, 1));
    for (oddity, file) in [
        ("none", gif(SCREEN, b"", b";")),
        ("no trailer", gif(SCREEN, b"", b"")),
        ("no last terminator", [SCREEN, CONTROL, LEFT, CONTROL, &RIGHT[..14]].concat()),
        ("stray bytes", gif(SCREEN, b"\0\0\x07", b"\0;")),
        ("bytes after the trailer", gif(SCREEN, b"", b";,!")),
        ("an unknown extension", gif(SCREEN, b"!\x99\x02,;\x01!\0", b";")),
        ("an empty control", gif(SCREEN, b"!\xf9\0", b";")),
        ("a long control", [SCREEN, b"!\xf9\x05\x04\x05\0\0\0\0", LEFT, CONTROL, RIGHT].concat()),
        ("a screen of 0 by 0", gif(&no_screen, b"", b";")),
        ("a screen too small", gif(&small_screen, b"", b";")),
    ] {
        assert_eq!(texels(&file), [[RED, CLEAR], [RED, GREEN]], "{oddity}");
        assert_eq!(load(&file).clip("a").unwrap().duration().as_millis(), 100, "{oddity}");
    }
    assert_eq!(texels(&[&no_screen, LEFT].concat()), [[RED]]);
}

#[test]
fn a_gif_may_lack_a_palette_and_use_old_codes() {
    assert_eq!(texels(&[b"GIF87a\x02\0\x01\0\0\0\0", RIGHT].concat()), [[CLEAR, [1, 1, 1, 255]]]);
    let restored = [SCREEN, b"!\xf9\x04\x10\x05\0\0\0", LEFT, CONTROL, RIGHT].concat();
    assert_eq!(texels(&restored), [[RED, CLEAR], [CLEAR, GREEN]]);
    let looping = [SCREEN, b"!\xff\x0bANIMEXTS1.0\x03\x01\0\0\0", LEFT, RIGHT].concat();
    assert_eq!(load(&looping).clip("a").unwrap().stops_at(), None);
}

fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    [name, &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]].concat()
}

/// The lossless chunk for one row of texels.
fn lossless(row: &[[u8; 4]]) -> Vec<u8> {
    let (mut file, color) = (Vec::new(), image::ExtendedColorType::Rgba8);
    let encoder = WebPEncoder::new_lossless(&mut file);
    encoder.encode(row.as_flattened(), row.len() as u32, 1, color).unwrap();
    file.split_off(12)
}

/// A WebP of 4 by 1.
fn webp(flags: u8, chunks: &[u8]) -> Vec<u8> {
    let header = chunk(b"VP8X", &[flags, 0, 0, 0, 3, 0, 0, 0, 0, 0]);
    chunk(b"RIFF", &[b"WEBP", &header[..], chunks].concat())
}

/// Each frame is given as its left edge, its flags and its texels. The background is white.
fn animated_webp(frames: &[(u8, u8, &[[u8; 4]])]) -> Vec<u8> {
    let mut chunks = chunk(b"ANIM", &[255, 255, 255, 255, 0, 0]);
    for &(x, flags, row) in frames {
        let header = [x / 2, 0, 0, 0, 0, 0, row.len() as u8 - 1, 0, 0, 0, 0, 0, 50, 0, 0, flags];
        chunks.extend(chunk(b"ANMF", &[&header[..], &lossless(row)].concat()));
    }
    webp(0x12, &chunks)
}

#[test]
fn a_disposed_webp_frame_clears_only_its_own_area() {
    let (blend, dispose, replace) = (0, 1, 2);
    for (last, expected) in [
        ((0, blend, &[BLUE, CLEAR, CLEAR, CLEAR][..]), [BLUE, RED, CLEAR, RED]),
        ((0, blend, &[CLEAR, [0, 0, 255, 51], CLEAR, BLUE]), [RED, [204, 0, 51, 255], CLEAR, BLUE]),
        ((0, replace, &[CLEAR]), [CLEAR, RED, CLEAR, RED]),
    ] {
        let file = animated_webp(&[(0, blend, &[RED; 4]), (2, dispose, &[GREEN]), last]);
        assert_eq!(texels(&file), [[RED; 4], [RED, RED, GREEN, RED], expected]);
    }
}

#[test]
fn a_webp_needs_none_of_the_metadata_that_its_flags_promise() {
    let (row, exif_and_xmp) = ([RED, GREEN, CLEAR, BLUE], 0x0c);
    assert_eq!(texels(&webp(0x10 | exif_and_xmp, &lossless(&row))), [row]);
}

/// An APNG of two RGBA frames, of which the second is blended.
fn apng(first: &RgbaImage, second: &RgbaImage) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, first.width(), first.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(first).unwrap();
    writer.set_blend_op(png::BlendOp::Over).unwrap();
    writer.write_image_data(second).unwrap();
    writer.finish().unwrap();
    file
}

#[test]
fn an_opaque_apng_stays_opaque_under_a_blended_frame() {
    let glass = RgbaImage::from_fn(256, 1, |alpha, _| Rgba([0, 0, 255, alpha as u8]));
    let file = apng(&RgbaImage::from_pixel(256, 1, Rgba(RED)), &glass);
    assert_eq!(texels(&file)[1], Vec::from_iter((0..=255).map(|blue| [255 - blue, 0, blue, 255])));
}

#[test]
fn an_interlaced_apng_may_have_a_narrow_frame() {
    // A red picture of 2 by 2, and then green over blue in its right column.
    let file = include_bytes!("interlaced.png");
    assert_eq!(texels(file), [[RED; 4], [RED, GREEN, RED, BLUE]]);
}
