//! A sheet while it is read. Every format adds to it through here, which holds them all to the limits.

use super::SheetLoader;
use super::decode::ImageFile;
use super::names::numbered_groups;
use crate::sprite::{Playback, SheetErrorKind, Sprite, SpriteSheet};
use crate::texture::{AlphaMode, Filter, Pixels, Texture};
use image::RgbaImage;
use std::fmt::Display;
use std::time::Duration;

pub(super) struct Reading<'a> {
    pub sheet: SpriteSheet,
    pub options: &'a SheetLoader,
    bytes_left: u64,
    frames_left: usize,
}

impl<'a> Reading<'a> {
    pub fn new(name: &str, options: &'a SheetLoader) -> Self {
        Self {
            sheet: SpriteSheet::new(name),
            options,
            bytes_left: options.limits.image_bytes as u64,
            frames_left: options.limits.sheet_frames,
        }
    }

    pub fn finish(self) -> Result<SpriteSheet, SheetErrorKind> {
        if self.sheet.stills().is_empty() { Err(SheetErrorKind::Empty) } else { Ok(self.sheet) }
    }

    /// The index that the next sprite will have.
    pub fn next_index(&self) -> usize {
        self.sheet.stills().len()
    }

    /// Makes sure that `bytes` more of decoded images, which `name` needs, are within the limit.
    pub fn reserve_bytes(&mut self, name: &str, bytes: u64) -> Result<(), SheetErrorKind> {
        let left = self.bytes_left.checked_sub(bytes);
        let limit = self.options.limits.image_bytes;
        self.bytes_left =
            left.ok_or_else(|| SheetErrorKind::ImageTooLarge { image: name.to_owned(), limit })?;
        Ok(())
    }

    pub fn reserve_frames(&mut self, count: usize) -> Result<(), SheetErrorKind> {
        let too_many = SheetErrorKind::TooManyFrames(self.options.limits.sheet_frames);
        self.frames_left = self.frames_left.checked_sub(count).ok_or(too_many)?;
        Ok(())
    }

    pub fn decode_still(
        &mut self,
        name: &str,
        file: &ImageFile,
        alpha: AlphaMode,
    ) -> Result<Pixels, SheetErrorKind> {
        self.reserve_bytes(name, file.frame_bytes)?;
        to_pixels(name, file.still().map_err(unreadable(name))?, alpha)
    }

    /// `filter` is what the file asks for.
    pub fn add_texture(&mut self, pixels: Pixels, filter: Filter) -> Texture {
        self.sheet.add_texture(pixels, self.options.filter.unwrap_or(filter))
    }

    /// Returns the sprite's index.
    pub fn add_sprite(&mut self, name: &str, sprite: Sprite) -> Result<usize, SheetErrorKind> {
        self.reserve_frames(1)?;
        self.sheet.add_sprite(name, sprite).map_err(|error| error.kind)?;
        Ok(self.next_index() - 1)
    }

    /// Adds a clip of the sprites at the given indices.
    pub fn add_clip(
        &mut self,
        name: &str,
        frames: &[(usize, Duration)],
        playback: Playback,
    ) -> Result<(), SheetErrorKind> {
        self.reserve_frames(frames.len())?;
        self.sheet.push_clip(name, frames, playback);
        Ok(())
    }

    /// Adds a looping clip whose frames have no durations of their own.
    pub fn add_even_clip(
        &mut self,
        name: &str,
        sprites: impl IntoIterator<Item = usize>,
    ) -> Result<(), SheetErrorKind> {
        let interval = self.options.frame_interval;
        let frames: Vec<_> = sprites.into_iter().map(|index| (index, interval)).collect();
        self.add_clip(name, &frames, Playback::default())
    }

    /// Makes a clip `name` of `name_0`, `name_1` and so on, unless that name is taken.
    pub fn add_numbered_clips(&mut self, sprites: &[(&str, usize)]) -> Result<(), SheetErrorKind> {
        for (name, frames) in numbered_groups(sprites.iter().copied()) {
            if self.sheet.clip(name).is_none() {
                self.add_even_clip(name, frames)?;
            }
        }
        Ok(())
    }

    /// Makes the [numbered clips](Self::add_numbered_clips) of every sprite in the sheet.
    #[cfg(feature = "sheet-files")]
    pub fn add_all_numbered_clips(&mut self) -> Result<(), SheetErrorKind> {
        let names: Vec<_> = self.sheet.sprites().map(|(name, _)| name.to_owned()).collect();
        self.add_numbered_clips(&Vec::from_iter(names.iter().map(String::as_str).zip(0..)))
    }
}

pub(super) fn to_pixels(
    name: &str,
    image: RgbaImage,
    alpha: AlphaMode,
) -> Result<Pixels, SheetErrorKind> {
    let pixels = match alpha {
        AlphaMode::Straight => Pixels::from_rgba(image.dimensions(), image.into_raw()),
        AlphaMode::Premultiplied => {
            Pixels::from_premultiplied(image.dimensions(), image.into_raw())
        }
    };
    pixels.ok_or("it is empty").map_err(unreadable(name))
}

/// Blames a cause on the image called `name`.
pub(super) fn unreadable<Cause: Display>(name: &str) -> impl Fn(Cause) -> SheetErrorKind {
    move |cause| SheetErrorKind::Image { image: name.to_owned(), cause: cause.to_string() }
}
