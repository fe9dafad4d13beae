//! What Aseprite adds to TexturePacker's JSON: durations, tags and slices.

use super::super::names::numbered_groups;
use super::frames::Area;
use super::{Reading, syntax};
use crate::sprite::{Borders, PlayOrder, Playback, SheetErrorKind, Sprite};
use serde::Deserialize;
use std::collections::HashMap;
use std::num::NonZeroU32;
use std::ops::Range;
use std::time::Duration;

/// A frame of the file, which is already in the sheet at `index`.
pub(super) struct Cel {
    pub name: String,
    pub index: usize,
    pub sprite: Sprite,
    pub duration: Option<Duration>,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    name: String,
    from: usize,
    /// One less than `from` if all its frames were left out for being empty.
    to: isize,
    #[serde(default, with = "Direction")]
    direction: PlayOrder,
    /// A number, which Aseprite puts in quotes.
    repeat: Option<serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(remote = "PlayOrder", rename_all = "lowercase")]
enum Direction {
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    ReversePingPong,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Area,
    /// From the top left of the bounds.
    center: Option<Area>,
}

/// Adds a clip for each tag. Timed frames with no tags make one clip, named after the sheet.
pub(super) fn add_clips(
    tags: &[Tag],
    cels: &[Cel],
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    let interval = reading.options.frame_interval;
    let timed = |cel: &Cel| (cel.index, cel.duration.unwrap_or(interval));
    if tags.is_empty() && cels.iter().all(|cel| cel.duration.is_some()) {
        let (name, frames) =
            (reading.sheet.name().to_owned(), Vec::from_iter(cels.iter().map(timed)));
        return reading.add_clip(&name, &frames, Playback::default());
    }
    let named = named_after_tags(cels);
    for tag in tags {
        // Tags count the frames of their own file, even if the export joins several files or
        // leaves untagged frames out. Only frames that are named after a tag then tell where it is.
        let frames: Vec<_> = match named.get(tag.name.as_str()) {
            Some(named) if tag.range().len() == named.len() => {
                named.iter().map(|&cel| timed(&cels[cel])).collect()
            }
            _ => tag.cels(cels)?.iter().map(timed).collect(),
        };
        reading.add_clip(&tag.name, &frames, tag.playback()?)?;
    }
    Ok(())
}

/// The frames called `walk 0` and so on, or `cat #walk 0` as splitting by tags names them.
fn named_after_tags(cels: &[Cel]) -> HashMap<&str, Vec<usize>> {
    let groups = numbered_groups(cels.iter().map(|cel| cel.name.as_str()).zip(0..));
    let mut named = HashMap::new();
    for (name, frames) in groups {
        named.entry(name.rsplit_once(" #").map_or(name, |(_, tag)| tag)).or_insert(frames);
    }
    named
}

/// Adds a sprite for each slice, as it is on the first frame that has it.
pub(super) fn add_slices(
    slices: &[Slice],
    cels: &[Cel],
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    for slice in slices {
        let Some(key) = slice.keys.first() else { continue };
        let cel =
            cels.get(key.frame).ok_or_else(|| SheetErrorKind::BadFrame(slice.name.clone()))?;
        let sprite = cel.sprite.cropped(key.bounds.into());
        let borders = key.center.map(|center| Borders::around(center.into(), sprite.source_size));
        reading.add_sprite(&slice.name, sprite.bordered(borders.unwrap_or_default()))?;
    }
    Ok(())
}

impl Tag {
    fn range(&self) -> Range<usize> {
        self.from..usize::try_from(self.to).map_or(0, |to| to + 1)
    }

    fn cels<'a>(&self, all: &'a [Cel]) -> Result<&'a [Cel], SheetErrorKind> {
        let Self { name, from, to, .. } = self;
        all.get(self.range()).ok_or_else(|| {
            let count = all.len();
            syntax(format_args!(
                "the tag {name:?} runs from frame {from} to {to}, of {count}; export every frame, \
                 or no tags"
            ))
        })
    }

    fn playback(&self) -> Result<Playback, SheetErrorKind> {
        let repeat = self.repeat.as_ref().map_or_else(|| "0".to_owned(), ToString::to_string);
        let passes = repeat.trim_matches('"').parse().map_err(|_| {
            syntax(format_args!(
                "the tag {:?} repeats {repeat} times, which is no count",
                self.name
            ))
        })?;
        Ok(Playback { order: self.direction, passes: NonZeroU32::new(passes) })
    }
}
