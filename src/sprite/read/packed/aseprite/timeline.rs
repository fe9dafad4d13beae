//! Puts an export's frames back on the timelines that they came from.
//!
//! Tags and slices count the frames of the artist's own file. An export may leave out those that
//! are empty or untagged, repeat them for each layer or tag, or join several files. Only the frames'
//! names then tell which is which.

use super::strips::{Strip, strips, title};
use super::{Cel, Tag};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// One pass through the frames of a file, or of one of its layers.
struct Timeline<'a> {
    source: &'a str,
    /// Each frame's number in the artist's file, rising, and its place in the export.
    frames: Vec<(i64, usize)>,
}

/// An exported frame. These sort by file, and then by number.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Located {
    file: usize,
    number: i64,
    timeline: usize,
    place: usize,
}

pub(super) struct Timelines<'a> {
    tags: &'a [Tag],
    timelines: Vec<Timeline<'a>>,
    /// For each tag, the timelines on which frames are named after it.
    named: Vec<BTreeSet<usize>>,
    /// For each tag, which of the joined files it is from. All are 0 where that is not known.
    files: Vec<usize>,
    /// Every frame, for looking up a range of numbers.
    sorted: Vec<Located>,
    /// Whether the names say too little, so that a frame's number is taken to be its place.
    pub goes_by_place: bool,
}

impl<'a> Timelines<'a> {
    /// `may_be_renumbered` is for the versions of Aseprite that move tags up over empty frames.
    pub fn new(tags: &'a [Tag], cels: &'a [Cel], may_be_renumbered: bool) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, tag) in tags.iter().enumerate() {
            by_name.entry(tag.name.as_str()).or_default().push(index);
        }
        let mut strips = strips(cels, &by_name);
        let owners = owners(&mut strips, tags, &by_name);
        let reach = tags.iter().map(|tag| tag.to).max().unwrap_or(-1);
        let untagged: Vec<_> = strips.iter().filter(|strip| strip.tag.is_none()).collect();
        let origin = origin(&untagged, tags, reach);

        let (mut timelines, mut named) = (Vec::new(), vec![BTreeSet::new(); tags.len()]);
        for (strip, owner) in strips.iter().zip(owners) {
            let shift = owner.map_or(-origin.unwrap_or(0), |tag| shift_into(&tags[tag], strip));
            append(&mut timelines, strip, shift);
            if let Some(tag) = owner {
                named[tag].insert(timelines.len() - 1);
            }
        }
        let (files, sorted) = index(tags, &timelines);
        let mut this = Self { tags, timelines, named, files, sorted, goes_by_place: false };

        let (count, is_alone) = (cels.len() as i64, strips.len() == 1);
        let is_renumbered = tags.iter().any(|tag| tag.to < tag.from)
            || (may_be_renumbered && is_alone && reach < count);
        // A pattern of the artist's own is doubted if it loses a tag that the places account for.
        let is_misread = reach + 1 == count
            && !strips.iter().any(|strip| strip.has_default_pattern)
            && (0..tags.len()).any(|tag| this.named[tag].is_empty() && this.within(tag).is_empty());
        let says_nothing = untagged.len() == strips.len()
            && (origin.is_none() || restarts_with_tags(&strips, reach, count));
        this.goes_by_place = is_renumbered || is_misread || says_nothing;
        this
    }

    /// Whether any frames are named after the tag at `index`.
    pub fn names(&self, index: usize) -> bool {
        !self.named[index].is_empty()
    }

    /// The places of a tag's frames on each timeline that has any, with that timeline's source.
    pub fn frames_of(&self, index: usize) -> Vec<(&'a str, Vec<usize>)> {
        let (Tag { from, to, .. }, mut found) = (&self.tags[index], BTreeMap::<_, Vec<_>>::new());
        for &timeline in &self.named[index] {
            let frames = &self.timelines[timeline].frames;
            let later = &frames[frames.partition_point(|(number, _)| number < from)..];
            let own = later.iter().take_while(|(number, _)| number <= to);
            found.insert(timeline, own.map(|&(_, place)| place).collect());
        }
        if found.is_empty() {
            for &Located { timeline, place, .. } in self.within(index) {
                found.entry(timeline).or_default().push(place);
            }
        }
        let with_source = |(index, places): (usize, _)| (self.timelines[index].source, places);
        found.into_iter().map(with_source).collect()
    }

    /// The place of the first frame from `number` on that was exported.
    pub fn first_from(&self, number: i64) -> Option<usize> {
        let first = self.sorted.partition_point(|frame| (frame.file, frame.number) < (0, number));
        self.sorted.get(first).filter(|frame| frame.file == 0).map(|frame| frame.place)
    }

    /// The frames of a tag's file whose numbers are in its range.
    fn within(&self, index: usize) -> &[Located] {
        let (file, Tag { from, to, .. }) = (self.files[index], &self.tags[index]);
        let start = self.sorted.partition_point(|frame| (frame.file, frame.number) < (file, *from));
        let end = self.sorted.partition_point(|frame| (frame.file, frame.number) <= (file, *to));
        self.sorted.get(start..end).unwrap_or_default()
    }
}

/// The tag that each strip is named after. Of several tags with one name, each title takes the
/// next. A strip that is longer than its tag has that name by chance, and loses it.
fn owners(
    strips: &mut [Strip],
    tags: &[Tag],
    by_name: &HashMap<&str, Vec<usize>>,
) -> Vec<Option<usize>> {
    let (mut latest, mut owners) = (HashMap::new(), Vec::new());
    for strip in strips {
        let owner = strip.tag.map(|name| {
            let (title, namesakes) = (title(strip.source()), &by_name[name]);
            let (previous, turn) = latest.entry(name).or_insert((title, 0));
            *turn += usize::from(std::mem::replace(previous, title) != title);
            namesakes[(*turn).min(namesakes.len() - 1)]
        });
        let span = strip.last() - strip.first();
        let owner = owner.filter(|&tag| span <= tags[tag].to - tags[tag].from);
        strip.tag = strip.tag.filter(|_| owner.is_some());
        owners.push(owner);
    }
    owners
}

/// What to add to a strip's numbers, which may count from the file's start or from the tag's.
fn shift_into(tag: &Tag, strip: &Strip) -> i64 {
    let is_inside = strip.first() >= tag.from && strip.last() <= tag.to;
    if is_inside { 0 } else { tag.from.min(tag.to - strip.last()) }
}

/// The number that the names give to a file's first frame, if they are frame numbers at all.
/// Names that start at 1 either count from 1, or have lost an empty first frame.
fn origin(strips: &[&Strip], tags: &[Tag], reach: i64) -> Option<i64> {
    let numbered = || strips.iter().filter(|strip| strip.is_numbered);
    let lowest = numbered().map(|strip| strip.first()).min()?;
    let highest = numbered().map(|strip| strip.last()).max()?;
    let is_default = numbered().all(|strip| strip.has_default_pattern);
    let spans_from_one = reach + 1 == highest && tags.iter().any(|tag| tag.from == 0);
    match lowest {
        1 if reach < highest && (spans_from_one || !is_default) => Some(1),
        _ => (lowest == 0 || is_default || reach >= highest).then_some(0),
    }
}

/// Whether the numbers seem to start again with each tag, rather than with each layer or file.
fn restarts_with_tags(strips: &[Strip], reach: i64, count: i64) -> bool {
    let names: HashSet<_> = strips.iter().map(|strip| strip.name).collect();
    let are_layers = strips.iter().all(|strip| title(strip.name) == title(strips[0].name));
    let is_beyond_names = reach < count && strips.iter().all(|strip| strip.last() < reach);
    names.len() < strips.len() || (is_beyond_names && !are_layers)
}

/// Continues the last timeline with `strip` if it follows on, and otherwise starts another.
fn append<'a>(timelines: &mut Vec<Timeline<'a>>, strip: &Strip<'a>, shift: i64) {
    let frames = strip.frames.iter().map(|&(number, place)| (number + shift, place));
    let follows = |timeline: &Timeline| {
        timeline.source == strip.source()
            && timeline.frames.last().is_some_and(|&(last, _)| last < strip.first() + shift)
    };
    match timelines.last_mut() {
        Some(timeline) if follows(timeline) => timeline.frames.extend(frames),
        _ => timelines.push(Timeline { source: strip.source(), frames: frames.collect() }),
    }
}

/// Makes the `files` and `sorted` of [`Timelines`]. Each file lists its tags by their first
/// frames, so a step back starts the next file's. That counts only if it gives every title some.
fn index(tags: &[Tag], timelines: &[Timeline]) -> (Vec<usize>, Vec<Located>) {
    let mut titles = HashMap::new();
    for timeline in timelines {
        let next = titles.len();
        titles.entry(title(timeline.source)).or_insert(next);
    }
    // Two tags that start together may be nested, so they are parted only if need be.
    let files = [i64::lt, i64::le].into_iter().find_map(|is_step_back| {
        let files = tags.chunk_by(|tag, next| !is_step_back(&next.from, &tag.from)).enumerate();
        let files: Vec<_> = files.flat_map(|(file, tags)| vec![file; tags.len()]).collect();
        (files.last()? + 1 == titles.len()).then_some(files)
    });
    let mut sorted = Vec::new();
    for (index, timeline) in timelines.iter().enumerate() {
        let file = if files.is_some() { titles[title(timeline.source)] } else { 0 };
        let located = |&(number, place)| Located { file, number, timeline: index, place };
        sorted.extend(timeline.frames.iter().map(located));
    }
    sorted.sort_unstable();
    (files.unwrap_or_else(|| vec![0; tags.len()]), sorted)
}
