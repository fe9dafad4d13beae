//! Inline images and fills at sizes other than their own, and with outlines and shadows.

use crate::art;
use crate::support::*;
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use quadtext::glam::{UVec2, Vec2};
use quadtext::preview::Picture;
use quadtext::*;

const HEART: [&str; 7] =
    [".##.##.", "#######", "#######", "#######", ".#####.", "..###..", "...#..."];

/// Every fourth column is white.
fn stripes(side: u32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, _| Rgba(if x % 4 == 0 { [255; 4] } else { [0, 0, 0, 255] }))
}

/// A button's icon: a ring three texels thick.
fn ring() -> RgbaImage {
    RgbaImage::from_fn(128, 128, |x, y| {
        let radius = (UVec2::new(x, y).as_vec2() - 63.5).length();
        let grey = ((2.0 - (radius - 56.0).abs()) * 255.0) as u8;
        Rgba([grey, grey, grey, 255])
    })
}

fn heart() -> RgbaImage {
    RgbaImage::from_fn(7, 7, |x, y| {
        Rgba([if HEART[y as usize].as_bytes()[x as usize] == b'#' { 255 } else { 0 }; 4])
    })
}

fn screen_with(images: &[(&str, RgbaImage)], filter: Filter) -> Screen {
    let (mut screen, mut sheet) = (Screen::new(engine()), SpriteSheet::new("art"));
    images.iter().for_each(|(name, image)| sheet.add_image(name, art::to_pixels(image), filter));
    screen.engine.add_sprites(sheet);
    screen
}

/// The pixels under the first quad of the sprite mesh.
fn shown(screen: &mut Screen, label: &mut Label, millis_in: u64) -> RgbaImage {
    let picture = screen.show(label, millis(millis_in));
    let rect = rect_of(&quads(label.draw(&mut screen.engine, millis(millis_in)).sprites)[0]);
    let [corner, size] =
        [rect.min, rect.size()].map(|pair| (pair * screen.scale).round().as_uvec2());
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        Rgba(picture.pixel(corner.x + x, corner.y + y).premultiplied())
    })
}

fn mean_difference(a: &RgbaImage, b: &RgbaImage) -> f32 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / a.len() as f32
}

#[track_caller]
fn assert_is_even_grey(image: &RgbaImage) {
    // The first and last columns show that the stripes start with white and end with black.
    let inner = image.enumerate_pixels().filter(|&(x, ..)| (1..image.width() - 1).contains(&x));
    inner.for_each(|(x, y, pixel)| assert!(pixel[0].abs_diff(64) <= 3, "{pixel:?} at {x}, {y}"));
}

fn filled(screen: &mut Screen, name: &str, size: u32, fill: Fill) -> RgbaImage {
    let (mut mesh, rect) =
        (Mesh::default(), Rect::from_min_size(Vec2::ZERO, Vec2::splat(size as f32)));
    mesh.fill(screen.engine.sprites().sprite(name).unwrap(), rect, fill).unwrap();
    screen.end_frame();
    art::render(&mesh, &screen.textures, UVec2::splat(size))
}

#[test]
fn fine_stripes_at_text_size_are_an_even_grey() {
    for (filter, scale) in [(Filter::Linear, 1.0), (Filter::Linear, 1.25), (Filter::Nearest, 2.0)] {
        let mut screen = screen_with(&[("stripes", stripes(256))], filter).at_scale(scale);
        assert_is_even_grey(&shown(&mut screen, &mut label("a<sprite name=stripes height=17>"), 0));
    }
}

#[test]
fn an_image_larger_than_a_page_is_filtered_too() {
    let mut options = options();
    options.atlas_page_side = 64;
    let (mut screen, mut sheet) = (Screen::new(engine_with(options)), SpriteSheet::new("art"));
    sheet.add_image("stripes", art::to_pixels(&stripes(720)), Filter::Linear);
    screen.engine.add_sprites(sheet);
    for height in [12, 100] {
        assert_is_even_grey(&shown(
            &mut screen,
            &mut label(&format!("<sprite=stripes height={height}>")),
            0,
        ));
    }
}

#[test]
fn a_thin_ring_in_small_text_is_like_another_librarys_resize() {
    let shown = shown(
        &mut screen_with(&[("ring", ring())], Filter::Linear),
        &mut label("a<sprite=ring>"),
        0,
    );
    assert!(
        mean_difference(&shown, &imageops::resize(&ring(), 17, 17, FilterType::CatmullRom)) < 0.5
    );
}

#[test]
fn every_frame_of_a_clip_is_filtered() {
    let mut screen = screen_with(&[("ring", ring()), ("stripes", stripes(128))], Filter::Linear);
    let mut clip = label("<quad name=ring#stripes size=17>");
    let [first, second, third] = [0, 200, 400].map(|time| shown(&mut screen, &mut clip, time));
    assert_is_even_grey(&second);
    assert!(
        first == third && first == shown(&mut screen, &mut label("<quad name=ring size=17>"), 0)
    );
}

#[test]
fn a_reduced_sprite_is_the_same_however_it_was_packed_and_shows_no_neighbour() {
    let mut screen = screen_with(&[("whole", art::padded())], Filter::Linear);
    let expected = shown(&mut screen, &mut label("<sprite=whole height=5>"), 0);
    for rotation in
        [Rotation::None, Rotation::Clockwise, Rotation::HalfTurn, Rotation::CounterClockwise]
    {
        let ((page, area), mut sheet) =
            (art::page(art::KEPT, rotation), SpriteSheet::new("packed"));
        let sprite = Sprite::new(sheet.add_texture(art::to_pixels(&page), Filter::Linear), area);
        sheet
            .add_sprite("x", sprite.rotated(rotation).trimmed(art::KEPT.min, art::SOURCE.as_vec2()))
            .unwrap();
        screen.engine.replace_sprites(sheet);
        assert_eq!(
            shown(&mut screen, &mut label("<sprite=x height=5>"), 0),
            expected,
            "{rotation:?}"
        );
    }
}

#[test]
fn a_sprite_at_its_own_size_is_sharp_and_shows_no_neighbour_when_it_is_moved() {
    let (mut screen, mut label) = (Screen::new(engine()), label("<space=0.4><sprite=b height=8>"));
    assert_eq!(count_of(&screen.show(&mut label, START), GREEN), 64);
    let drawn = label.draw(&mut screen.engine, START);
    let moved = screen.render(
        [drawn.text, drawn.sprites],
        Vec2::splat(30.0),
        Vec2::splat(0.4),
        Color::BLACK,
    );
    assert!(pixels(&moved).all(|pixel| pixel.r == 0 && pixel.b == 0));
}

#[test]
fn an_image_that_takes_a_removed_ones_place_gets_a_picture_of_its_own() {
    let mut screen = screen_with(&[("keeps the page", heart())], Filter::Linear);
    let mut label = label("<sprite=x>");
    for color in [RED, GREEN, BLUE] {
        screen.engine.remove_sprites("x");
        screen.end_frame();
        let (mut sheet, image) =
            (SpriteSheet::new("x"), RgbaImage::from_pixel(64, 64, Rgba(color.premultiplied())));
        sheet.add_image("x", art::to_pixels(&image), Filter::Linear);
        screen.engine.add_sprites(sheet);
        assert_eq!(shown(&mut screen, &mut label, 0)[(8, 8)].0, color.premultiplied());
    }
}

#[test]
fn a_fill_that_is_smaller_than_its_texels_is_filtered() {
    let mut screen = screen_with(&[("stripes", stripes(256)), ("ring", ring())], Filter::Linear);
    for fill in [Fill::simple(), Fill::sliced(), Fill::grid(3, 3), Fill::tiled().texel_size(0.05)] {
        assert_is_even_grey(&filled(&mut screen, "stripes", 17, fill));
    }
    for size in [13, 17, 25, 40, 64] {
        let expected = imageops::resize(&ring(), size, size, FilterType::CatmullRom);
        let difference =
            mean_difference(&filled(&mut screen, "ring", size, Fill::simple()), &expected);
        assert!(difference < 6.0, "{difference} at {size}");
    }
}

#[test]
fn a_reduced_nine_slice_keeps_its_borders() {
    let frame = RgbaImage::from_fn(96, 96, |x, y| {
        Rgba(if x.min(y) < 32 || x.max(y) >= 64 { RED } else { BLUE }.premultiplied())
    });
    let (mut screen, mut sheet) = (Screen::new(engine()), SpriteSheet::new("ui"));
    let sprite = Sprite::whole(sheet.add_texture(art::to_pixels(&frame), Filter::Linear));
    sheet.add_sprite("frame", sprite.bordered(Borders::all(32.0))).unwrap();
    screen.engine.add_sprites(sheet);
    let picture = filled(&mut screen, "frame", 40, Fill::sliced().texel_size(0.125));
    let across = [0, 3, 4, 35, 36, 39].map(|x| picture[(x, 20)].0);
    assert_eq!(across, [RED, RED, BLUE, BLUE, RED, RED].map(Color::premultiplied));
}

/// The sketch of each image of `markup`, which has nothing else with ink.
fn shapes(screen: &mut Screen, markup: &str) -> Vec<Vec<String>> {
    let mut label = inset_label(markup);
    let count = label.layout(&mut screen.engine).images().len();
    screen.show(&mut label, START);
    let drawn = label.draw(&mut screen.engine, START);
    let alone = |index: usize| {
        let mut mesh = drawn.sprites.clone();
        mesh.batches[0].indices = index as u32 * 6..(index as u32 + 1) * 6;
        sketch(&screen.render(
            [&mesh, &Mesh::default()],
            Vec2::new(160.0, 70.0),
            drawn.origin,
            Color::BLACK,
        ))
    };
    (0..count).map(alone).collect()
}

#[test]
fn pixel_art_has_one_shape_at_a_whole_multiple_of_its_size() {
    for (size, scale, multiple) in
        [(8, 1.0, 1), (8, 1.5, 1), (8, 2.0, 2), (16, 1.0, 2), (16, 1.25, 3)]
    {
        let mut screen = screen_with(&[("heart", heart())], Filter::Nearest).at_scale(scale);
        let widen = |row: &&str| row.chars().flat_map(|c| vec![c; multiple]).collect::<String>();
        let expected: Vec<_> = HEART.iter().flat_map(|row| vec![widen(row); multiple]).collect();
        for shape in shapes(&mut screen, &format!("<size={size}>{}", "<sprite=heart>".repeat(5))) {
            assert_eq!(shape, expected, "{size} px at scale {scale}");
        }
    }
}

#[test]
fn pixel_art_takes_an_outline_with_square_corners() {
    let mut screen = screen_with(&[("heart", heart())], Filter::Nearest);
    let picture = screen.show(&mut inset_label("<outline=#f00><sprite=heart height=7>"), START);
    assert_eq!(sketch(&picture)[..3], [".rrrrrrr.", "rr##r##rr", "r#######r"]);
}

fn count_of(picture: &Picture, color: Color) -> usize {
    pixels(picture).filter(|&pixel| pixel == color).count()
}

#[test]
fn an_image_casts_a_silhouette_and_takes_an_outline() {
    let mut screen = Screen::new(engine());
    let picture =
        screen.show(&mut inset_label("<shadow=#fff offset=0,-18><quad name=c size=16>"), START);
    assert_eq!([Color::WHITE, BLUE].map(|color| count_of(&picture, color)), [256, 256]);

    let mut outlined = inset_label("<outline=#f00 width=3><quad name=c size=16>");
    let across = &sketch(&screen.show(&mut outlined, START))[11];
    assert!(across.contains(&format!("rr{}rr", "?".repeat(16))) && across.len() == 22, "{across}");
    assert_eq!(quads(outlined.draw(&mut screen.engine, START).sprites).len(), 1);
}

#[test]
fn the_shadow_of_a_clip_follows_its_frames() {
    let mut screen = screen_with(&[("heart", heart()), ("block", stripes(7))], Filter::Nearest);
    let mut clip = inset_label("<shadow=#f00 offset=0,-10><quad name=heart#block size=7>");
    let areas = [0, 200].map(|time| count_of(&screen.show(&mut clip, millis(time)), RED));
    assert_eq!(areas, [HEART.concat().matches('#').count(), 49]);
}

#[test]
fn pixel_art_keeps_its_shape_while_its_size_moves() {
    let (mut screen, mut label) = (screen_with(&[("heart", heart())], Filter::Nearest), label(""));
    for step in 0..20 {
        let markup = format!("<sprite name=heart height={}>", 14.0 + step as f32 * 0.3);
        label.set_document(&markup::parse(&markup).unwrap());
        let area = count_of(&screen.show(&mut label, millis(step * 16)), Color::WHITE);
        assert_eq!(area, 4 * HEART.concat().matches('#').count());
    }
}

#[test]
fn an_image_may_shrink_to_nothing() {
    let (mut screen, mut label) = (screen_with(&[("ring", ring())], Filter::Linear), label(""));
    let inks =
        [(0, 40.0), (16, 30.0), (32, 20.0), (48, 1e-45)].map(|(time, height): (u64, f32)| {
            let markup = format!("<shadow><sprite name=ring height={height}>");
            label.set_document(&markup::parse(&markup).unwrap());
            ink(&screen.show(&mut label, millis(time)))
        });
    assert!(inks[2] > 1.0 && inks[3] < 1.0, "{inks:?}");
}

#[test]
fn the_shadow_of_a_clip_follows_its_frames_when_only_it_is_in_view() {
    let mut screen = screen_with(&[("heart", heart()), ("block", stripes(7))], Filter::Nearest);
    let mut clip = label("<shadow=#f00 offset=0,-60><quad name=heart#block size=7>");
    clip.set_position((0.0, 60.0));
    clip.set_viewport(Rect::new(0.0, 0.0, 50.0, 25.0));
    let areas = [0, 200].map(|time| count_of(&screen.show(&mut clip, millis(time)), RED));
    assert_eq!(areas, [HEART.concat().matches('#').count(), 49]);
}

#[test]
fn a_sprite_that_is_given_another_texture_is_filled_from_that() {
    let screen = screen_with(&[("ring", ring())], Filter::Linear);
    let (mut sprite, mut mesh) =
        (*screen.engine.sprites().sprite("ring").unwrap(), Mesh::default());
    sprite.texture.id = TextureId::Host(7, AlphaMode::Premultiplied);
    mesh.fill(&sprite, Rect::new(0.0, 0.0, 16.0, 16.0), Fill::default()).unwrap();
    assert_eq!(mesh.batches[0].texture, sprite.texture.id);
}
