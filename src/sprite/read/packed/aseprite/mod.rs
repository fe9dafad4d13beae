//! What Aseprite adds to TexturePacker's JSON: durations, tags and slices.

mod strips;
mod timeline;

use super::super::names::numbered_groups;
use super::frames::Area;
use super::{Reading, syntax};
use crate::sprite::{Borders, PlayOrder, Playback, SheetErrorKind, Sprite};
use serde::{Deserialize, Deserializer};
use std::collections::HashSet;
use std::num::NonZeroU32;
use std::time::Duration;
use timeline::Timelines;

/// A frame of the file, which is already in the sheet at `index`.
pub(super) struct Cel {
    pub name: String,
    pub index: usize,
    pub sprite: Sprite,
    pub duration: Option<Duration>,
}

/// Aseprite's part of `meta`.
pub(super) struct Export<'a> {
    pub version: &'a str,
    pub tags: &'a [Tag],
    pub slices: &'a [Slice],
}

#[derive(Deserialize)]
pub(super) struct Tag {
    name: String,
    #[serde(deserialize_with = "frame_number")]
    from: i64,
    /// Less than `from` if the tag was renumbered and all its frames were empty.
    #[serde(deserialize_with = "frame_number")]
    to: i64,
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
    #[serde(default)]
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    #[serde(deserialize_with = "frame_number")]
    frame: i64,
    bounds: Area,
    /// From the top left of the bounds.
    center: Option<Area>,
}

/// Reads 32 bits, so that sums of frame numbers cannot overflow.
fn frame_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i64, D::Error> {
    i32::deserialize(deserializer).map(i64::from)
}

impl Export<'_> {
    /// Adds the clips of the tags, and the sprites of the slices.
    pub fn add(&self, cels: &[Cel], reading: &mut Reading) -> Result<(), SheetErrorKind> {
        let timelines = Timelines::new(self.tags, cels, self.may_be_renumbered());
        self.add_tags(&timelines, cels, reading)?;
        self.add_slices(&timelines, cels, reading)?;
        if cels.iter().all(|cel| cel.duration.is_some()) {
            self.add_untagged_clips(cels, reading)?;
        }
        Ok(())
    }

    /// A tag's name goes to its first layer or file. Where there are several, each is also called
    /// `title (layer) #tag`, as Aseprite would name it.
    fn add_tags(
        &self,
        timelines: &Timelines,
        cels: &[Cel],
        reading: &mut Reading,
    ) -> Result<(), SheetErrorKind> {
        let mut seen = HashSet::new();
        let repeated = self.tags.iter().map(|tag| &tag.name).filter(|&name| !seen.insert(name));
        let (repeated, mut taken): (HashSet<_>, _) = (repeated.collect(), HashSet::new());
        for (index, tag) in self.tags.iter().enumerate() {
            let found = if timelines.goes_by_place && !timelines.names(index) {
                vec![("", tag.places(cels.len())?)]
            } else {
                timelines.frames_of(index)
            };
            let is_shared = found.len() > 1 || repeated.contains(&tag.name);
            for (source, places) in found {
                // Frames that no clip takes were still looked for, so they count against the limit.
                reading.reserve_frames(places.len())?;
                let (frames, playback) = (timed(&places, cels, reading), tag.playback()?);
                if !frames.is_empty() && taken.insert(&tag.name) {
                    reading.sheet.push_clip(&tag.name, &frames, playback);
                }
                if is_shared && !source.is_empty() {
                    reading.add_clip(&format!("{source} #{}", tag.name), &frames, playback)?;
                }
            }
        }
        Ok(())
    }

    /// Numbered names make clips as in any sheet, but with the frames' own durations. With no
    /// tags, so do all the frames together, under the sheet's name.
    fn add_untagged_clips(
        &self,
        cels: &[Cel],
        reading: &mut Reading,
    ) -> Result<(), SheetErrorKind> {
        if self.tags.is_empty() {
            let all = timed(&Vec::from_iter(0..cels.len()), cels, reading);
            let name = reading.sheet.name().to_owned();
            reading.add_clip(&name, &all, Playback::default())?;
        }
        for (name, places) in numbered_groups(cels.iter().map(|cel| cel.name.as_str()).zip(0..)) {
            if reading.sheet.clip(name).is_none() {
                reading.add_clip(name, &timed(&places, cels, reading), Playback::default())?;
            }
        }
        Ok(())
    }

    /// Adds a sprite for each slice, as it is on the first frame that has it. A key with no size
    /// hides the slice, and one that is only on empty frames has nothing to show.
    fn add_slices(
        &self,
        timelines: &Timelines,
        cels: &[Cel],
        reading: &mut Reading,
    ) -> Result<(), SheetErrorKind> {
        for slice in self.slices {
            let Some(key) = slice.keys.iter().find(|key| key.bounds.has_size()) else { continue };
            let place = if timelines.goes_by_place {
                usize::try_from(key.frame).ok()
            } else {
                timelines.first_from(key.frame)
            };
            let Some(cel) = place.and_then(|place| cels.get(place)) else { continue };
            let sprite = cel.sprite.cropped(key.bounds.into());
            let borders = key.center.map(|area| Borders::around(area.into(), sprite.source_size));
            reading.add_sprite(&slice.name, sprite.bordered(borders.unwrap_or_default()))?;
        }
        Ok(())
    }

    /// The releases from mid-2019 to March 2022 move tags up over the empty frames that they omit.
    fn may_be_renumbered(&self) -> bool {
        let release = |prefix| {
            let rest = self.version.strip_prefix(prefix)?;
            rest.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
        };
        matches!(release("1.2."), Some(14..=33)) || matches!(release("1.3-beta"), Some(..=14))
    }
}

/// The index in the sheet and the duration of the frames at `places`.
fn timed(places: &[usize], cels: &[Cel], reading: &Reading) -> Vec<(usize, Duration)> {
    let interval = reading.options.frame_interval;
    let cels = places.iter().map(|&place| &cels[place]);
    cels.map(|cel| (cel.index, cel.duration.unwrap_or(interval))).collect()
}

impl Tag {
    /// Its frames, if their numbers are their places among the `count` of the file.
    fn places(&self, count: usize) -> Result<Vec<usize>, SheetErrorKind> {
        let Self { name, from, to, .. } = self;
        if from <= to && (*from < 0 || *to >= count as i64) {
            return Err(syntax(format_args!(
                "the tag {name:?} runs from frame {from} to {to}, of {count}; export every frame, \
                 or end the frames' names in {{frame}}"
            )));
        }
        Ok((*from..=*to).map(|place| place as usize).collect())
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
