//! Images with no sheet, their shared pages, and sprites that change while the game runs.

use crate::art::*;
use crate::support::*;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Rgba, RgbaImage, imageops};
use quadtext::preview::Textures;
use quadtext::*;

fn plain(color: Color, side: u32) -> RgbaImage {
    RgbaImage::from_pixel(side, side, Rgba(color.premultiplied()))
}

/// Red for 50 ms, then green with no delay.
fn gif(repeat: Option<Repeat>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = GifEncoder::new(&mut file);
    repeat.into_iter().for_each(|repeat| encoder.set_repeat(repeat).unwrap());
    for (color, delay) in [(RED, 50), (GREEN, 0)] {
        let delay = Delay::from_numer_denom_ms(delay, 1);
        encoder.encode_frame(image::Frame::from_parts(plain(color, 4), 0, 0, delay)).unwrap();
    }
    drop(encoder);
    file
}

fn load(loader: SheetLoader, name: &str, bytes: &[u8]) -> Result<SpriteSheet, SheetError> {
    loader.read(name, bytes, |_| unreachable!("an image names no other file"))
}

fn emote(name: &str, color: Color, side: u32) -> SpriteSheet {
    let mut sheet = SpriteSheet::new(name);
    sheet.add_image(name, to_pixels(&plain(color, side)), Filter::Linear);
    sheet
}

/// The colour of a label's first image, which must be the same right into its corners.
fn shown(screen: &mut Screen, label: &mut Label) -> Color {
    let picture = screen.show(label, START);
    let rect = image_rects(label.layout(&mut screen.engine))[0];
    assert_eq!(color_at(&picture, rect.min + 1.0), color_at(&picture, rect.max - 1.0));
    color_at(&picture, rect.center())
}

/// How many textures the frame creates, and how many it frees.
fn created_and_freed(engine: &mut Engine) -> [usize; 2] {
    engine.end_frame().iter().fold([0, 0], |[created, freed], update| match update {
        TextureUpdate::Create(_) => [created + 1, freed],
        TextureUpdate::Free(_) => [created, freed + 1],
        TextureUpdate::Write { .. } => [created, freed],
    })
}

#[test]
fn a_gif_plays_as_in_a_browser() {
    for (repeat, expected) in [
        (Some(Repeat::Infinite), "011011011"),
        (Some(Repeat::Finite(1)), "011011111"),
        (None, "011111111"),
    ] {
        let sheet = load(SheetLoader::new(), "wave.png", &gif(repeat)).unwrap();
        assert_eq!(
            sequence(sheet.clip("wave").unwrap(), 50, 9).concat().replace("wave_", ""),
            expected
        );
        let pictures: Vec<_> = frames_of(sheet).into_iter().map(|frame| frame.1).collect();
        assert_eq!(pictures, [plain(RED, 4), plain(GREEN, 4)]);
    }
}

/// 16-bit grey, three texels wide: a hidden default image, a white frame, and then a black texel
/// that moves along and is disposed of in each way.
fn apng() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_animated(4, 1).unwrap();
    encoder.set_sep_def_img(true).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[99; 6]).unwrap();
    writer.write_image_data(&[255; 6]).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    for (x, dispose) in
        (0..).zip([png::DisposeOp::Background, png::DisposeOp::Previous, png::DisposeOp::None])
    {
        writer.set_frame_position(x, 0).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&[0; 2]).unwrap();
    }
    writer.finish().unwrap();
    file
}

#[test]
fn an_apng_skips_its_default_image_and_disposes_of_frames() {
    let sheet = load(SheetLoader::new(), "dot.png", &apng()).unwrap();
    let clip = sheet.clip("dot").unwrap();
    assert_eq!(clip.frame_at(clip.duration() * 9).name(), "dot_3");
    let (white, black, clear) = ([255; 4], [0, 0, 0, 255], [0; 4]);
    let expected =
        [[white; 3], [black, white, white], [clear, black, white], [clear, white, black]];
    let rows: Vec<_> = frames_of(sheet).into_iter().map(|frame| frame.1.into_raw()).collect();
    assert_eq!(rows, expected.map(|row| row.concat()));
}

/// Two lossy, half-clear frames of 50 and 150 ms that play twice, as Pillow writes them.
const WEBP: &[u8] = include_bytes!("red_then_blue.webp");

#[test]
fn a_webp_plays_and_no_damaged_byte_makes_it_panic() {
    let sheet = load(SheetLoader::new(), "w.webp", WEBP).unwrap();
    assert_eq!(sequence(sheet.clip("w").unwrap(), 50, 10).concat().replace("w_", ""), "0111011111");
    let [red, _, blue, alpha] = frames_of(sheet)[1].1[(3, 3)].0;
    assert!(red < 10 && blue > 245 && alpha == 128);

    let mut limits = Limits::default();
    limits.image_bytes = 1 << 16;
    for (at, bit) in (0..WEBP.len()).flat_map(|at| (0..8).map(move |bit| (at, bit))) {
        let mut file = WEBP.to_vec();
        file[at] ^= 1 << bit;
        if let Err(error) = load(SheetLoader::new().limits(limits), "w.webp", &file) {
            assert!(error.to_string().contains("w.webp"));
        }
    }
}

#[test]
fn a_webp_frame_of_the_wrong_size_is_refused_even_where_it_overruns_the_file() {
    let frame = WEBP.windows(4).rposition(|name| name == b"ANMF").unwrap();
    let picture = WEBP.windows(4).rposition(|name| name == b"VP8 ").unwrap();
    for (length_at, length) in [(frame + 4, 1 << 20), (4, frame as u32 - 8)] {
        let mut file = WEBP.to_vec();
        file[picture + 14] += 1;
        file[length_at..][..4].copy_from_slice(&length.to_le_bytes());
        let error = load(SheetLoader::new(), "w.webp", &file).unwrap_err().to_string();
        assert!(error.contains("does not match its frame"), "{error}");
    }
}

/// Dark above light, 8 by 16 as stored. Its Exif data asks for a quarter turn clockwise, and has
/// an end mark in it as a thumbnail would.
fn photo() -> Vec<u8> {
    let stored =
        image::GrayImage::from_fn(8, 16, |_, y| image::Luma([if y < 8 { 0 } else { 255 }]));
    let mut file = Vec::new();
    image::codecs::jpeg::JpegEncoder::new(&mut file).encode_image(&stored).unwrap();
    let exif = b"\xff\xe1\0\x24Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0\xff\xd9";
    file.splice(2..2, *exif);
    file
}

#[test]
fn a_photo_is_turned_upright() {
    let picture = &frames_of(load(SheetLoader::new(), "me.jpeg", &photo()).unwrap())[0].1;
    assert_eq!(picture.dimensions(), (16, 8));
    assert!(picture[(2, 4)].0[0] > 245 && picture[(13, 4)].0[0] < 10);
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    // A GIF needs no trailer, so one that stops after its first frame is a whole, shorter file.
    let second_frame = gif(None).windows(2).rposition(|start| start == b"!\xf9").unwrap();
    let is_whole_gif =
        |file: &[u8], end| file[0] == b'G' && matches!(second_frame.checked_sub(end), Some(0 | 1));
    // The last 16 bytes of a PNG hold no pixels, and nor do the last 2 of a GIF.
    for (file, spare) in [(gif(None), 2), (apng(), 16), (WEBP.to_vec(), 0), (photo(), 0)] {
        for end in (0..file.len() - spare).filter(|&end| !is_whole_gif(&file, end)) {
            let error = load(SheetLoader::new(), "cut.gif", &file[..end]).unwrap_err();
            assert!(matches!(error.kind, SheetErrorKind::Image { .. }), "{error}");
        }
    }
}

#[test]
fn an_image_past_the_limit_is_refused_before_it_is_decoded() {
    let (mut gif, mut webp, mut jpeg) = (gif(None), WEBP.to_vec(), photo());
    // One frame of this canvas is within the limit, and two are not.
    gif[6..10].copy_from_slice(&[7000u16.to_le_bytes(); 2].concat());
    webp[24..30].copy_from_slice(&[&7000u32.to_le_bytes()[..3]; 2].concat());
    let header = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[header + 5..][..4].copy_from_slice(&[9000u16.to_be_bytes(); 2].concat());
    let mut png = Vec::new();
    let writer = png::Encoder::new(&mut png, 9000, 9000).write_header();
    writer.unwrap().write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    for file in [gif, webp, jpeg, png] {
        let memory = allocation_counter::measure(|| {
            let error = load(SheetLoader::new(), "bomb", &file).unwrap_err().to_string();
            assert!(error.contains("bomb") && error.contains("limit of 268435456"), "{error}");
        });
        assert!(memory.bytes_max < 1 << 20, "{memory:?}");
    }
}

#[test]
fn a_grid_is_cut_row_by_row() {
    let grid = |cells| load(SheetLoader::new().cells(cells), "tiles.png", &png(&solid()));
    let sheet = grid(Cells::new((4, 3)).margin(1).spacing(2)).unwrap();
    assert_eq!(
        sequence(sheet.clip("tiles").unwrap(), 200, 5),
        ["tiles_0", "tiles_1", "tiles_2", "tiles_3", "tiles_0"]
    );
    for ((_, picture), (x, y)) in frames_of(sheet).into_iter().zip([(1, 1), (7, 1), (1, 6), (7, 6)])
    {
        assert_eq!(picture, imageops::crop_imm(&solid(), x, y, 4, 3).to_image());
    }
    for size in [(0, 0), (13, 1), (u32::MAX, u32::MAX)] {
        assert!(matches!(grid(Cells::new(size)).unwrap_err().kind, SheetErrorKind::BadFrame(_)));
    }
    let mut limits = Limits::default();
    limits.sheet_frames = 100;
    let fine =
        load(SheetLoader::new().cells(Cells::new((1, 1))).limits(limits), "t.png", &png(&solid()));
    assert!(matches!(fine.unwrap_err().kind, SheetErrorKind::TooManyFrames(100)));
}

#[test]
fn a_folder_gives_sprites_and_numbered_clips() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("emotes [v1.2] ü");
    std::fs::create_dir_all(folder.join("old.png")).unwrap();
    assert!(matches!(SpriteSheet::open(&folder).unwrap_err().kind, SheetErrorKind::Empty));
    for (name, bytes) in [
        ("run_10.png", png(&solid())),
        ("run_2.PNG", png(&padded())),
        ("wave.gif", gif(None)),
        ("zoe.JPG", photo()),
        ("notes.txt", "not an image".into()),
        ("Thumbs.db", "what Windows leaves behind".into()),
        ("._run_2.png", "what macOS leaves behind".into()),
    ] {
        std::fs::write(folder.join(name), bytes).unwrap();
    }
    let sheet = SpriteSheet::open(&folder).unwrap();
    assert!(sheet.name() == "emotes [v1.2] ü" && sheet.sprite("zoe").is_some());
    assert_eq!(SpriteSheet::open(folder.join("old.png/..")).unwrap().name(), sheet.name());
    assert_eq!(sequence(sheet.clip("run").unwrap(), 200, 2), ["run_2", "run_10"]);
    assert_eq!(sheet.clip("wave").unwrap().duration(), millis(150));
    assert_eq!(frames_of(sheet)[..2], [("run_2".into(), padded()), ("run_10".into(), solid())]);

    let error = SheetLoader::new().read_images("emotes", [("bad.png", &b"?"[..])]).unwrap_err();
    assert!(error.to_string().contains("bad.png"), "{error}");
}

#[test]
fn a_file_that_macos_named_is_found_as_it_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cafe\u{301}.png");
    std::fs::write(&file, png(&solid())).unwrap();
    for path in [folder.path(), &file] {
        assert!(SpriteSheet::open(path).unwrap().sprite("caf\u{e9}").is_some());
    }
}

#[test]
fn loose_images_share_a_page_and_do_not_bleed() {
    let mut screen = Screen::new(engine());
    for (name, color, side) in [("x", RED, 2), ("y", GREEN, 2), ("z", BLUE, 2), ("huge", RED, 600)]
    {
        screen.engine.add_sprites(emote(name, color, side));
    }
    let mut all = label("<sprite=x><sprite=y><sprite=z><sprite=huge>");
    assert_eq!(all.draw(&mut screen.engine, START).sprites.batches.len(), 2);
    assert_eq!(shown(&mut screen, &mut label("<sprite=y height=50>")), GREEN);

    screen.textures = Textures::default();
    screen.engine.resend_textures();
    assert_eq!(shown(&mut screen, &mut label("<sprite=z>")), BLUE);
    assert_eq!(shown(&mut screen, &mut label("<sprite=huge>")), RED);
}

#[test]
fn a_removed_sheet_lasts_out_the_frame_and_then_gives_its_room_back() {
    let mut engine = Engine::new();
    engine.add_sprites(emote("stays", RED, 8));
    assert_eq!(created_and_freed(&mut engine), [1, 0]);
    for _ in 0..30 {
        engine.add_sprites(emote("visits", GREEN, 300));
        assert!(engine.remove_sprites("visits") && engine.sprites().clip("visits").is_none());
        assert_eq!(created_and_freed(&mut engine), [0, 0]);
    }
    assert!(engine.remove_sprites("stays") && !engine.remove_sprites("stays"));
    assert_eq!(created_and_freed(&mut engine), [0, 0]);
    assert_eq!(created_and_freed(&mut engine), [0, 1]);
}

#[test]
fn a_label_follows_a_replaced_sheet() {
    let (mut screen, mut label) = (Screen::new(engine()), label("<sprite=x>"));
    screen.engine.add_sprites(emote("x", RED, 8));
    assert_eq!(shown(&mut screen, &mut label), RED);
    screen.engine.replace_sprites(emote("x", GREEN, 8));
    assert_eq!(shown(&mut screen, &mut label), GREEN);

    // A sheet may be replaced by a copy of itself, which shares its textures.
    let copies: Vec<_> = screen.engine.sprites().sheets().cloned().collect();
    copies.into_iter().for_each(|sheet| screen.engine.replace_sprites(sheet));
    assert_eq!(shown(&mut screen, &mut label), GREEN);
    assert_eq!(shown(&mut screen, &mut crate::support::label("<sprite=c>")), BLUE);
}

#[test]
fn the_first_sheet_with_a_name_wins_as_others_come_and_go() {
    let sheet = |name, side| {
        let mut sheet = SpriteSheet::new(name);
        sheet.add_image("x.png", to_pixels(&plain(RED, side)), Filter::Linear);
        sheet
    };
    let side = |engine: &Engine| engine.sprites().sprite("x").map(|sprite| sprite.source_size.x);
    let mut engine = engine();
    for (name, side) in [("first", 1), ("second", 2)] {
        engine.add_sprites(sheet(name, side));
    }
    let changes = allocation_counter::measure(|| engine.replace_sprites(sheet("first", 3)));
    assert_eq!(side(&engine), Some(3.0));
    engine.remove_sprites("first");
    engine.add_sprites(sheet("first", 4));
    assert_eq!(side(&engine), Some(2.0));

    // The names of other sheets are not gone through again.
    let tiles = load(SheetLoader::new().cells(Cells::new((1, 1))), "t.png", &png(&plain(RED, 64)));
    engine.add_sprites(tiles.unwrap());
    let later = allocation_counter::measure(|| engine.replace_sprites(sheet("second", 5)));
    assert!(later.bytes_total < changes.bytes_total + 4096, "{later:?}");
    assert!(engine.remove_sprites("first") && engine.remove_sprites("second"));
    assert!(side(&engine).is_none() && engine.sprites().names().all(|name| name != "x"));
}

#[test]
fn an_alias_can_be_pointed_elsewhere() {
    let (mut screen, mut label) = (Screen::new(engine()), label("<sprite=a>"));
    for (target, color) in [("b", GREEN), ("c", BLUE)] {
        screen.engine.set_sprite_alias("a", target);
        assert_eq!(shown(&mut screen, &mut label), color);
    }
    screen.engine.set_sprite_alias("a", "c");
    assert!(!label.draw(&mut screen.engine, START).changes.any());
    screen.engine.remove_sprite_alias("a");
    assert_eq!(shown(&mut screen, &mut label), RED);
}
