//! TexturePacker's JSON: hash and array forms, and multipacks in one file or several.
//! Aseprite writes the same, with more in `meta`.

use super::{Page, ReadFile, Reading, aseprite, syntax, text};
use crate::Rect;
use crate::sprite::{Borders, Rotation, SheetErrorKind, Sprite};
use crate::texture::{AlphaMode, Filter, Texture};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::time::Duration;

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

#[derive(Deserialize)]
#[serde(untagged, expecting = "\"frames\" as an object or an array")]
enum Frames {
    Hash(Map<String, Value>),
    Array(Vec<Value>),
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

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    /// Has the upright size, even when the sprite is rotated.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// The centre of a nine-slice.
    scale9_borders: Option<Area>,
    /// PixiJS's form of the same.
    #[serde(default, with = "Edges")]
    borders: Borders,
    /// In milliseconds.
    duration: Option<u64>,
}

#[derive(Deserialize)]
#[serde(remote = "Borders")]
struct Edges {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Area {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    w: f32,
    h: f32,
}

impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(x, y, w, h)
    }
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
        let other = bytes.and_then(|bytes| read_pack(&text(&bytes), read_file, reading));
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
        for (name, entry) in pack.frames.named() {
            let entry = Entry::deserialize(entry)
                .map_err(|error| syntax(format_args!("in the frame {name:?}: {error}")))?;
            let sprite = entry.sprite(texture);
            let index = reading.add_sprite(&name, sprite)?;
            let duration = entry.duration.map(Duration::from_millis);
            cels.push(aseprite::Cel { name, index, sprite, duration });
        }
    }
    aseprite::add_clips(&file.meta.tags, &cels, reading)?;
    aseprite::add_slices(&file.meta.slices, &cels, reading)?;
    Ok(file)
}

impl Frames {
    fn named(self) -> Vec<(String, Value)> {
        let named =
            |entry: Value| (entry["filename"].as_str().unwrap_or_default().to_owned(), entry);
        match self {
            Self::Hash(entries) => entries.into_iter().collect(),
            Self::Array(entries) => entries.into_iter().map(named).collect(),
        }
    }
}

impl Entry {
    fn sprite(&self, texture: Texture) -> Sprite {
        let Area { x, y, w, h } = self.frame;
        let rotation = if self.rotated { Rotation::Clockwise } else { Rotation::None };
        let area = Rect::from_min_size((x, y), rotation.turn((w, h).into()));
        let mut sprite = Sprite::new(texture, area).rotated(rotation);
        if let (Some(kept), Some(source)) = (self.sprite_source_size, self.source_size) {
            sprite = sprite.trimmed((kept.x, kept.y), (source.w, source.h));
        }
        let around = |center: Area| Borders::around(center.into(), sprite.source_size);
        sprite.bordered(self.scale9_borders.map_or(self.borders, around))
    }
}
