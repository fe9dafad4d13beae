//! TexturePacker's JSON: hash and array forms, and multipacks in one file or several.
//! Aseprite writes the same, with more in `meta`.

use super::frames::{Entry, Frames};
use super::{Page, ReadFile, Reading, aseprite, scale, syntax, text};
use crate::sprite::{SheetErrorKind, Sprite};
use crate::texture::{AlphaMode, Filter};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct File {
    frames: Option<Frames>,
    /// Phaser's multipack, in place of `frames`.
    #[serde(default)]
    textures: Vec<Pack>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default, deserialize_with = "meta")]
    meta: Meta,
}

#[derive(Deserialize)]
struct Pack {
    image: Option<String>,
    #[serde(default)]
    scale: Value,
    frames: Frames,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    app: String,
    version: Value,
    /// A number, which most tools put in quotes.
    scale: Value,
    image: Option<String>,
    related_multi_packs: Vec<String>,
    #[serde(rename = "frameTags")]
    tags: Vec<aseprite::Tag>,
    slices: Vec<aseprite::Slice>,
}

/// Some files give a key twice, which a `Value` allows and a struct does not.
fn meta<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Meta, D::Error> {
    Meta::deserialize(Value::deserialize(deserializer)?).map_err(D::Error::custom)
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
    let image = file.meta.image.take();
    let own = file.frames.take().map(|frames| Pack { image, scale: Value::Null, frames });
    let mut cels = Vec::new();
    for pack in own.into_iter().chain(file.textures.drain(..)) {
        let page = Page { image: pack.image.as_deref(), filter, alpha: AlphaMode::Straight };
        let texture = page.load(read_file, reading)?;
        let scale = scale_of(if pack.scale.is_null() { &file.meta.scale } else { &pack.scale })?;
        for (name, entry) in pack.frames.0 {
            let sprite = entry.sprite(texture).scaled(scale);
            let index = add_frame(&name, &entry, sprite, reading)?;
            cels.push(aseprite::Cel { name, index, sprite, duration: entry.duration() });
        }
    }
    let Meta { version, tags, slices, .. } = &file.meta;
    let version = version.as_str().unwrap_or_default();
    aseprite::Export { version, tags, slices }.add(&cels, reading)?;
    Ok(file)
}

fn scale_of(value: &Value) -> Result<f32, SheetErrorKind> {
    let scale = match value {
        Value::Null => Ok(1.0),
        Value::String(text) if text.is_empty() => Ok(1.0),
        Value::String(text) => scale(text),
        other => scale(&other.to_string()),
    };
    scale.map_err(|fault| syntax(format_args!("it {fault}")))
}

/// Adds a sprite of the page that was loaded last, and returns its index.
fn add_frame(
    name: &str,
    entry: &Entry,
    sprite: Sprite,
    reading: &mut Reading,
) -> Result<usize, SheetErrorKind> {
    if entry.polygon.is_empty() || !sprite.is_sound() {
        return reading.add_sprite(name, sprite);
    }
    reading.reserve_bytes(name, sprite.area.size().as_u64vec2().element_product() * 4)?;
    let (_, page) = reading.sheet.textures.last().expect("the frame's page was just added");
    let cut = entry.polygon.cut(page, sprite.area);
    match cut.map_err(|fault| syntax(format_args!("the frame {name:?} {fault}")))? {
        Some(pixels) => {
            reading.reserve_frames(1)?;
            reading.sheet.add_copy(name, sprite, pixels);
            Ok(reading.next_index() - 1)
        }
        None => reading.add_sprite(name, sprite),
    }
}
