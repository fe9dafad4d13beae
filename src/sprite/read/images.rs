//! Image files with no sheet: stills, grids and animations, each named by its stem.

use super::decode::{Animation, ImageFile};
use super::names::{split_number, stem};
use super::reading::{Reading, to_pixels, unreadable};
use crate::Rect;
use crate::sprite::{Playback, SheetErrorKind, Sprite};
use crate::texture::{AlphaMode, Filter, Pixels};
use glam::UVec2;
use std::io;

/// How to [cut an image](super::SheetLoader::cells) into sprites of one size, row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells {
    size: UVec2,
    margin: u32,
    spacing: u32,
}

impl Cells {
    /// Cells of `size` texels that touch each other and the image's edges.
    pub fn new(size: impl Into<UVec2>) -> Self {
        Self { size: size.into(), margin: 0, spacing: 0 }
    }

    /// Sets the texels to the left of the first column and above the first row.
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Sets the texels between two cells.
    pub fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }
}

/// Reads named files in the order of their names, with `a_2` before `a_10`.
pub(super) fn read_all<File, Bytes: AsRef<[u8]>>(
    mut files: Vec<(String, File)>,
    read_file: impl Fn(File) -> io::Result<Bytes>,
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    files.sort_by(|(a, _), (b, _)| (split_number(a), a).cmp(&(split_number(b), b)));
    let (names, files): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    let mut stills = Vec::new();
    for (name, file) in names.iter().zip(files) {
        let bytes = read_file(file).map_err(unreadable(name))?;
        stills.extend(read(name, bytes.as_ref(), reading)?.map(|index| (name.as_str(), index)));
    }
    reading.add_numbered_clips(&stills)
}

/// Returns the index of the sprite, if the file is just one.
pub(super) fn read(
    name: &str,
    bytes: &[u8],
    reading: &mut Reading,
) -> Result<Option<usize>, SheetErrorKind> {
    let file = ImageFile::new(bytes).map_err(unreadable(name))?;
    if let Some(animation) = file.animation {
        return add_animation(name, &file, animation, reading).map(|()| None);
    }
    let pixels = reading.decode_still(name, &file, AlphaMode::Straight)?;
    if let Some(cells) = reading.options.cells {
        return add_cells(&stem(name), pixels, cells, reading).map(|()| None);
    }
    reading.reserve_frames(1)?;
    Ok(Some(add_loose(&stem(name), pixels, reading)))
}

fn add_loose(name: &str, pixels: Pixels, reading: &mut Reading) -> usize {
    reading.sheet.add_image(name, pixels, reading.options.filter.unwrap_or_default());
    reading.next_index() - 1
}

fn add_animation(
    name: &str,
    file: &ImageFile,
    animation: Animation,
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    reading.reserve_bytes(name, file.frame_bytes.saturating_mul(animation.frames as u64))?;
    reading.reserve_frames(animation.frames)?;
    let (stem, mut frames) = (stem(name), Vec::new());
    for (image, duration) in file.frames().map_err(unreadable(name))? {
        let pixels = to_pixels(name, image, AlphaMode::Straight)?;
        frames.push((add_loose(&format!("{stem}_{}", frames.len()), pixels, reading), duration));
    }
    reading.add_clip(&stem, &frames, Playback { passes: animation.passes, ..Playback::default() })
}

fn add_cells(
    name: &str,
    pixels: Pixels,
    cells: Cells,
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    let texture = reading.add_texture(pixels, Filter::Linear);
    let [margin, spacing] = [cells.margin, cells.spacing].map(u64::from);
    let pitch = cells.size.max(UVec2::ONE).as_u64vec2() + spacing;
    let room = (texture.size.as_u64vec2() + spacing).map(|side| side.saturating_sub(margin));
    // With no room for a cell, the first is still added, to be refused by name.
    let counts = (room / pitch).map(|count| count.max(1));
    let first = reading.next_index();
    for index in 0..counts.element_product() {
        let corner = pitch * glam::u64vec2(index % counts.x, index / counts.x) + margin;
        let area = Rect::from_min_size(corner.as_vec2(), cells.size.as_vec2());
        reading.add_sprite(&format!("{name}_{index}"), Sprite::new(texture, area))?;
    }
    reading.add_even_clip(name, first..reading.next_index())
}
