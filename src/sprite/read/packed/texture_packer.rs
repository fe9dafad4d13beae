//! TexturePacker's JSON: hash and array forms, and multipacks in one file or several.
//! Aseprite writes the same, with more in `meta`.

use super::frames::Frames;
use super::{Page, ReadFile, Reading, aseprite, syntax, text};
use crate::sprite::SheetErrorKind;
use crate::texture::{AlphaMode, Filter};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    /// Phaser's multipack, in place of `frames`.
    #[serde(default)]
    textures: Vec<Pack>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Pack {
    image: Option<String>,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    app: String,
    image: Option<String>,
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<aseprite::Tag>,
    slices: Vec<aseprite::Slice>,
}

pub(super) fn read(
    json: &str,
    read_file: ReadFile,
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    let mut file = read_pack(json, read_file, reading)?;
    // Each pack lists all the others, so their lists need no following.
    for name in file.meta.related_multi_packs {
        let bytes = read_file(&name).map_err(SheetErrorKind::Io);
        let other = bytes.and_then(|bytes| read_pack(&text(&bytes)?, read_file, reading));
        let other =
            other.map_err(|cause| SheetErrorKind::OtherPack { file: name, cause: cause.into() })?;
        for (name, frames) in other.animations {
            file.animations.entry(name).or_insert(frames);
        }
    }
    let interval = reading.options.frame_interval;
    for (name, frames) in &file.animations {
        reading.reserve_frames(frames.len())?;
        let frames = frames.iter().map(|frame| (frame.as_str(), interval));
        reading.sheet.add_clip(name, frames).map_err(|error| error.kind)?;
    }
    Ok(())
}

/// Adds the sprites of one file, and returns the rest of it.
fn read_pack(
    json: &str,
    read_file: ReadFile,
    reading: &mut Reading,
) -> Result<File, SheetErrorKind> {
    let mut file: File = serde_json::from_str(json).map_err(syntax)?;
    let is_pixel_art = file.meta.app.contains("aseprite");
    let filter = if is_pixel_art { Filter::Nearest } else { Filter::Linear };
    let own = file.frames.take().map(|frames| Pack { image: file.meta.image.take(), frames });
    let mut cels = Vec::new();
    for pack in own.into_iter().chain(file.textures.drain(..)) {
        let page = Page { image: pack.image.as_deref(), filter, alpha: AlphaMode::Straight };
        let texture = page.load(read_file, reading)?;
        for (name, entry) in pack.frames.0 {
            let sprite = entry.sprite(texture);
            let index = reading.add_sprite(&name, sprite)?;
            cels.push(aseprite::Cel { name, index, sprite, duration: entry.duration() });
        }
    }
    aseprite::add_clips(&file.meta.tags, &cels, reading)?;
    aseprite::add_slices(&file.meta.slices, &cels, reading)?;
    Ok(file)
}
