//! What the names of an Aseprite export's frames say about where they came from.
//!
//! By default a frame is called `title (layer) #tag 3.aseprite`, where the layer and the tag are
//! there only if the export is split by them. Artists can set any other pattern.

use super::super::super::names::{SEPARATORS, split_number};
use super::Cel;
use crate::sprite::sheet::without_image_extension;
use std::collections::HashMap;

/// No tag's name is looked for in more than this many of a frame's last words.
const MOST_WORDS: usize = 16;

/// Frames that follow each other under one name, with rising numbers.
pub(super) struct Strip<'a> {
    /// The frames' name, less the number.
    pub name: &'a str,
    /// The tag's name that it ends in, if any.
    pub tag: Option<&'a str>,
    /// Each frame's number, and its place in the file. Frames with no numbers are counted from 0.
    pub frames: Vec<(i64, usize)>,
    pub is_numbered: bool,
    /// Whether the first frame is named by the default pattern, which counts from 0.
    pub has_default_pattern: bool,
}

impl<'a> Strip<'a> {
    pub fn first(&self) -> i64 {
        self.frames[0].0
    }

    pub fn last(&self) -> i64 {
        self.frames[self.frames.len() - 1].0
    }

    /// The name less the tag: the title, and the layer if there is one.
    pub fn source(&self) -> &'a str {
        let Some(tag) = self.tag else { return self.name };
        self.name[..self.name.len() - tag.len()].trim_end_matches('#').trim_end_matches(SEPARATORS)
    }
}

/// The file that a [source](Strip::source) stands for.
pub(super) fn title(source: &str) -> &str {
    let layered = source.strip_suffix(')').and_then(|source| source.split_once(" ("));
    layered.map_or(source, |(title, _)| title)
}

/// Cuts the frames into strips. `tags` has the name of every tag as a key.
pub(super) fn strips<'a, T>(cels: &'a [Cel], tags: &HashMap<&str, T>) -> Vec<Strip<'a>> {
    let mut strips = Vec::<Strip>::new();
    for (place, cel) in cels.iter().enumerate() {
        let whole = without_image_extension(&cel.name).unwrap_or(&cel.name);
        // A tag of one frame gets no number, and its own name may end in one.
        let is_only_frame = whole.rsplit_once(" #").is_some_and(|(_, tag)| tags.contains_key(tag));
        let (name, number) = if is_only_frame { (whole, None) } else { split_number(whole) };
        let number = number.and_then(|number| u32::try_from(number).ok()).map(i64::from);
        match strips.last_mut().filter(|strip| strip.name == name) {
            Some(strip) if number.is_none_or(|number| number > strip.last()) => {
                strip.frames.push((number.unwrap_or(strip.last() + 1), place));
            }
            _ => strips.push(Strip {
                name,
                tag: endings(name).find(|ending| tags.contains_key(ending)),
                frames: vec![(number.unwrap_or(0), place)],
                is_numbered: number.is_some(),
                has_default_pattern: is_only_frame
                    || number.is_some_and(|number| whole == format!("{name} {number}")),
            }),
        }
    }
    strips
}

/// `a_b_c`, `b_c` and `c`.
fn endings(name: &str) -> impl Iterator<Item = &str> {
    let breaks = name.rmatch_indices(|c| c == '#' || SEPARATORS.contains(&c)).take(MOST_WORDS);
    let endings: Vec<_> = breaks.map(|(at, _)| &name[at + 1..]).chain([name]).collect();
    endings.into_iter().rev()
}
