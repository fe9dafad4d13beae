//! The `"frames"` of TexturePacker's and Aseprite's JSON, as a hash or an array, in file order.

use super::polygon::Polygon;
use super::with_pivot;
use crate::Rect;
use crate::sprite::{Borders, Rotation, Sprite};
use crate::texture::Texture;
use glam::{DVec2, Vec2};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::fmt;
use std::time::Duration;

/// Not a map, since Aseprite can give many frames one name, and its tags count them all.
#[derive(Default)]
pub(super) struct Frames(pub Vec<(String, Entry)>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    /// Has the upright size, even when the sprite is rotated.
    frame: Area,
    #[serde(default)]
    rotated: bool,
    trimmed: Option<bool>,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// The centre of a nine-slice.
    scale9_borders: Option<Area>,
    /// PixiJS's form of the same.
    #[serde(default, with = "Edges")]
    borders: Borders,
    /// In milliseconds.
    duration: Option<f64>,
    /// Tools write many things here. Only an `x` and a `y` are understood.
    #[serde(default)]
    pivot: Value,
    /// PixiJS's name for the same.
    #[serde(default)]
    anchor: Value,
    #[serde(flatten)]
    pub polygon: Polygon,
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

impl Area {
    pub fn has_size(self) -> bool {
        self.w != 0.0 && self.h != 0.0
    }
}

impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(x, y, w, h)
    }
}

impl Entry {
    pub fn duration(&self) -> Option<Duration> {
        // Whole microseconds, so that a whole number of milliseconds stays exact.
        self.duration.map(|millis| Duration::from_micros((millis * 1000.0).round() as u64))
    }

    pub fn sprite(&self, texture: Texture) -> Sprite {
        let Area { x, y, w, h } = self.unpadded_frame();
        let rotation = if self.rotated { Rotation::Clockwise } else { Rotation::None };
        let area = Rect::from_min_size((x, y), rotation.turn((w, h).into()));
        let mut sprite = Sprite::new(texture, area).rotated(rotation);
        // PixiJS ignores both sizes on an untrimmed frame, so some tools write anything there.
        if let (Some(kept), Some(source)) = (self.sprite_source_size, self.source_size)
            && self.trimmed != Some(false)
            && !self.is_grid_cell()
        {
            sprite = sprite.trimmed((kept.x, kept.y), (source.w, source.h));
        }
        let point = |at: &Value| Some(DVec2::new(at["x"].as_f64()?, at["y"].as_f64()?).as_vec2());
        let sprite = with_pivot(sprite, point(&self.anchor).or_else(|| point(&self.pivot)));
        let around = |center: Area| Borders::around(center.into(), sprite.source_size);
        sprite.bordered(self.scale9_borders.map_or(self.borders, around))
    }

    /// Aseprite, which alone writes durations, counts its inner padding as part of the frame, but
    /// not as part of the kept picture.
    fn unpadded_frame(&self) -> Area {
        let (Some(kept), Some(_)) = (self.sprite_source_size, self.duration) else {
            return self.frame;
        };
        let Area { x, y, w, h } = self.frame;
        let padding = Vec2::new(w - kept.w, h - kept.h) / 2.0;
        let is_padded = padding.x == padding.y && padding.x > 0.0 && padding.x.fract() == 0.0;
        if is_padded && kept.has_size() {
            Area { x: x + padding.x, y: y + padding.y, ..kept }
        } else {
            self.frame
        }
    }

    /// With "Split Grid", Aseprite gives a cell's place on the whole canvas as its trim, though the
    /// source's size is that of one cell.
    fn is_grid_cell(&self) -> bool {
        let sizes = self.sprite_source_size.zip(self.source_size);
        self.duration.is_some()
            && sizes.is_some_and(|(kept, source)| (kept.w, kept.h) == (source.w, source.h))
    }
}

impl Frames {
    fn push<E: Error>(&mut self, name: String, entry: Value) -> Result<(), E> {
        let entry = Entry::deserialize(entry)
            .map_err(|error| E::custom(format_args!("in the frame {name:?}: {error}")))?;
        self.0.push((name, entry));
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"frames\" as an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut hash: A) -> Result<Self, A::Error> {
        while let Some((name, entry)) = hash.next_entry()? {
            self.push(name, entry)?;
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(entry) = array.next_element::<Value>()? {
            let name = entry["filename"].as_str().unwrap_or_default().to_owned();
            self.push(name, entry)?;
        }
        Ok(self)
    }
}
