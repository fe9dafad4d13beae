//! TexturePacker's JSON, in its hash and array forms.

use crate::Rect;
use crate::sprite::{Rotation, SheetErrorKind, Sprite, SpriteSheet, Sprites};
use crate::texture::{Filter, Pixels, Texture};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

#[derive(Deserialize)]
struct File {
    frames: Frames,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "\"frames\" as an object or an array")]
enum Frames {
    Hash(Map<String, Value>),
    Array(Vec<Value>),
}

#[derive(Deserialize)]
struct Meta {
    image: String,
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
}

#[derive(Deserialize)]
struct Area {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    w: f32,
    h: f32,
}

pub(super) fn read(
    text: &str,
    load_image: &mut dyn FnMut(&str) -> Result<Pixels, SheetErrorKind>,
    sheet: &mut SpriteSheet,
) -> Result<(), SheetErrorKind> {
    let file: File =
        serde_json::from_str(text).map_err(|error| SheetErrorKind::Syntax(error.to_string()))?;
    let texture = sheet.add_texture(load_image(&file.meta.image)?, Filter::Linear);
    let named = |entry: Value| (entry["filename"].as_str().unwrap_or_default().to_owned(), entry);
    let entries: Vec<_> = match file.frames {
        Frames::Hash(entries) => entries.into_iter().collect(),
        Frames::Array(entries) => entries.into_iter().map(named).collect(),
    };
    for (name, entry) in entries {
        let entry = Entry::deserialize(entry)
            .map_err(|error| SheetErrorKind::Syntax(format!("in the frame {name:?}: {error}")))?;
        sheet.add_sprite(&name, entry.sprite(texture)).map_err(|error| error.kind)?;
    }
    for (name, frames) in &file.animations {
        let frames = frames.iter().map(|frame| (frame.as_str(), Sprites::DEFAULT_FRAME_INTERVAL));
        sheet.add_clip(name, frames).map_err(|error| error.kind)?;
    }
    Ok(())
}

impl Entry {
    fn sprite(&self, texture: Texture) -> Sprite {
        let Area { x, y, w, h } = self.frame;
        let sprite = if self.rotated {
            Sprite::new(texture, Rect::new(x, y, h, w)).rotated(Rotation::Clockwise)
        } else {
            Sprite::new(texture, Rect::new(x, y, w, h))
        };
        match (&self.sprite_source_size, &self.source_size) {
            (Some(kept), Some(source)) => sprite.trimmed((kept.x, kept.y), (source.w, source.h)),
            _ => sprite,
        }
    }
}
