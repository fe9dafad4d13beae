//! One small picture, packed in every way that a packer may, for the tests of sheets and fills.

use image::{Rgba, RgbaImage, imageops};
use quadtext::glam::{Affine2, UVec2};
use quadtext::preview::{Picture, Textures};
use quadtext::*;
use std::io::Cursor;

/// The size of the whole picture, and the part of it that is not clear.
pub const SOURCE: UVec2 = UVec2::new(12, 10);
pub const KEPT: Rect = Rect::new(1.0, 2.0, 9.0, 7.0);
/// The colour around a packed sprite, which must never show.
pub const NEIGHBOUR: Rgba<u8> = Rgba([0, 0, 255, 255]);

/// Each texel has a colour of its own, with no blue in it.
pub fn solid() -> RgbaImage {
    RgbaImage::from_fn(SOURCE.x, SOURCE.y, |x, y| {
        Rgba([20 * x as u8 + 10, 20 * y as u8 + 10, 0, 255])
    })
}

/// The same with uneven clear edges, for a packer to trim.
pub fn padded() -> RgbaImage {
    let solid = solid();
    RgbaImage::from_fn(SOURCE.x, SOURCE.y, |x, y| {
        if KEPT.contains((x as f32, y as f32)) { solid[(x, y)] } else { Rgba([0; 4]) }
    })
}

/// A page of 16 by 16 with `kept` of the picture at 3, 2, and the area that it takes there.
pub fn page(kept: Rect, rotation: Rotation) -> (RgbaImage, Rect) {
    let (corner, size) = (kept.min.as_uvec2(), kept.size().as_uvec2());
    let part = imageops::crop_imm(&solid(), corner.x, corner.y, size.x, size.y).to_image();
    let turned = match rotation {
        Rotation::None => part,
        Rotation::Clockwise => imageops::rotate90(&part),
        Rotation::HalfTurn => imageops::rotate180(&part),
        Rotation::CounterClockwise => imageops::rotate270(&part),
    };
    let mut page = RgbaImage::from_pixel(16, 16, NEIGHBOUR);
    imageops::replace(&mut page, &turned, 3, 2);
    (page, Rect::new(3.0, 2.0, turned.width() as f32, turned.height() as f32))
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn to_pixels(image: &RgbaImage) -> Pixels {
    Pixels::from_rgba(image.dimensions(), image.to_vec()).unwrap()
}

pub fn render(mesh: &Mesh, textures: &Textures, size: UVec2) -> RgbaImage {
    let mut picture = Picture::new(size, Color::TRANSPARENT);
    picture.draw(mesh, textures, Affine2::IDENTITY);
    RgbaImage::from_raw(size.x, size.y, picture.to_rgba()).unwrap()
}

/// A sprite at its own size.
pub fn render_sprite(sprite: &Sprite, textures: &Textures) -> RgbaImage {
    let mut mesh = Mesh::default();
    mesh.fill(sprite, Rect::from_min_size((0.0, 0.0), sprite.source_size), Fill::simple()).unwrap();
    render(&mesh, textures, sprite.source_size.as_uvec2())
}

/// Every sprite of a sheet, with its name, as an engine shows it.
pub fn frames_of(sheet: SpriteSheet) -> Vec<(String, RgbaImage)> {
    let (mut engine, mut textures) = (Engine::new(), Textures::default());
    let sheet = engine.add_sprites(sheet).clone();
    textures.apply(engine.end_frame());
    sheet
        .sprites()
        .map(|(name, sprite)| (name.to_owned(), render_sprite(sprite, &textures)))
        .collect()
}

/// The names of the frames that a clip shows in the middle of each of its first `count` steps.
pub fn sequence(clip: &Clip, step_millis: u64, count: u64) -> Vec<&str> {
    let time = |step| std::time::Duration::from_millis(step * step_millis + step_millis / 2);
    (0..count).map(|step| clip.frame_at(time(step)).name()).collect()
}
