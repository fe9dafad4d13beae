//! The loaded sheets, in the order in which names are looked up.

use super::sheet::without_image_extension;
use super::{Clip, Sprite, SpriteSheet};
use crate::{path_name, unique};
use foldhash::HashMap;
use smallvec::SmallVec;
use smol_str::{SmolStr, StrExt};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

/// Every sheet that an engine knows. Cloning is cheap, and a clone does not see later changes.
#[derive(Clone, Debug)]
pub struct Sprites {
    /// By their places, which stay the same when other sheets go.
    sheets: BTreeMap<usize, Arc<SpriteSheet>>,
    /// The places of the sheets with each [bare name](bare), in order: every emote may be a sheet.
    holders: Arc<HashMap<SmolStr, SmallVec<[usize; 2]>>>,
    /// The bare names by their [file name in lower case](loose), in the order in which they came.
    spellings: Arc<HashMap<SmolStr, SmallVec<[SmolStr; 1]>>>,
    aliases: Arc<HashMap<SmolStr, SmolStr>>,
    frame_interval: Duration,
    /// Changes whenever a name could come to mean something else.
    revision: u64,
}

impl Default for Sprites {
    fn default() -> Self {
        Self {
            sheets: BTreeMap::new(),
            holders: Arc::default(),
            spellings: Arc::default(),
            aliases: Arc::default(),
            frame_interval: Self::DEFAULT_FRAME_INTERVAL,
            revision: 0,
        }
    }
}

impl Sprites {
    /// How long a frame lasts where nothing says.
    pub const DEFAULT_FRAME_INTERVAL: Duration = Duration::from_millis(200);

    /// The sheets, in the order in which they were added.
    pub fn sheets(&self) -> impl Iterator<Item = &SpriteSheet> {
        self.sheets.values().map(Arc::as_ref)
    }

    /// The names of all sprites and clips, without file extensions, and all aliases, in no order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.holders.keys().chain(self.aliases.keys()).map(SmolStr::as_str);
        names.filter(|name| self.clip(name).is_some())
    }

    /// The clip or sprite that `name` stands for, from the first sheet that has one.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.find(None, name, SpriteSheet::clip)
    }

    /// The sprite that `name` stands for, or the first frame of such a clip.
    pub fn sprite(&self, name: &str) -> Option<&Sprite> {
        self.clip(name)?.frames()[0].sprite()
    }

    /// Follows an alias, then asks each sheet called `sheet`, or any, that may have the name.
    pub(crate) fn find<'a>(
        &'a self,
        sheet: Option<&str>,
        name: &str,
        look_up: impl Fn(&'a SpriteSheet, &str) -> Option<&'a Clip>,
    ) -> Option<&'a Clip> {
        let name = self.aliases.get(name).map_or(name, SmolStr::as_str);
        self.holders_of(bare(name))
            .filter(|holder| sheet.is_none_or(|sheet| holder.name() == sheet))
            .find_map(|holder| look_up(holder, name))
    }

    /// Like [`find`](Self::find), for a name in markup. Where none matches exactly, letter case does
    /// not count, and a path means the sprite that shares most of its end.
    #[inline]
    pub(crate) fn find_loosely<'a>(
        &'a self,
        sheet: Option<&str>,
        name: &str,
        look_up: impl Fn(&'a SpriteSheet, &str) -> Option<&'a Clip> + Copy,
    ) -> Option<&'a Clip> {
        self.find(sheet, name, look_up).or_else(|| self.find_by_path(sheet, name, look_up))
    }

    #[cold]
    fn find_by_path<'a>(
        &'a self,
        sheet: Option<&str>,
        path: &str,
        look_up: impl Fn(&'a SpriteSheet, &str) -> Option<&'a Clip> + Copy,
    ) -> Option<&'a Clip> {
        let from_root = path.split_once("://").map(|(_, rest)| rest);
        let wanted = bare(from_root.unwrap_or(path));
        let (file, wanted_parts) = (path_name::last_part(wanted), path_name::part_count(wanted));
        // Where folders contradict each other it is another picture, whatever its file is called.
        let spellings = self.spellings.get(&loose(path)).into_iter().flatten().filter(|own| {
            let shared = path_name::shared_parts(own, wanted);
            shared == path_name::part_count(own) || (shared == wanted_parts && from_root.is_some())
        });
        let candidates = spellings.flat_map(|own| {
            let holders = self.holders_of(own).filter(|holder| {
                sheet.is_none_or(|sheet| holder.name().eq_ignore_ascii_case(sheet))
            });
            holders.filter_map(move |holder| Some((own, holder, look_up(holder, own)?)))
        });
        // A sheet that was read from a folder has that folder's name.
        let best = candidates.min_by_key(|(own, holder, _)| {
            let shared = path_name::shared_parts(&format!("{}/{own}", holder.name()), wanted);
            (
                Reverse(shared),
                sheet.is_some_and(|it| it != holder.name()),
                path_name::last_part(own) != file,
            )
        });
        let alias = || self.aliases.get(path_name::last_part(path)).or(self.aliases.get(file));
        best.map(|(_, _, clip)| clip).or_else(|| self.find(sheet, alias()?, look_up))
    }

    /// The sheets that have the [bare] `name`.
    #[inline(always)]
    fn holders_of<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a SpriteSheet> + use<'a> {
        let places = self.holders.get(name).map_or(&[][..], |places| places);
        places.iter().map(|place| &*self.sheets[place])
    }

    /// The first sheet called `name`, or else called so in another letter case. Without a name, the first.
    pub(crate) fn sheet_named(&self, name: Option<&str>) -> Option<&SpriteSheet> {
        let Some(name) = name else { return self.sheets().next() };
        let exact = self.sheets().find(|sheet| sheet.name() == name);
        exact.or_else(|| self.sheets().find(|sheet| sheet.name().eq_ignore_ascii_case(name)))
    }

    pub(crate) fn push(&mut self, sheet: Arc<SpriteSheet>) -> &SpriteSheet {
        self.insert(self.sheets.last_key_value().map_or(0, |(last, _)| last + 1), sheet)
    }

    /// The place of the first sheet called `name`.
    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.sheets.iter().find(|(_, sheet)| sheet.name() == name).map(|(&place, _)| place)
    }

    /// Takes out the sheet at `place`, and puts `new` there if there is one.
    pub(crate) fn swap(&mut self, place: usize, new: Option<Arc<SpriteSheet>>) -> Arc<SpriteSheet> {
        let old = self.sheets.remove(&place).expect("the place came from `position`");
        let (holders, spellings) =
            (Arc::make_mut(&mut self.holders), Arc::make_mut(&mut self.spellings));
        for name in old.keys().map(bare) {
            let Some(places) = holders.get_mut(name) else { continue };
            places.retain(|holder| *holder != place);
            if places.is_empty() {
                holders.remove(name);
                if let Entry::Occupied(mut entry) = spellings.entry(loose(name)) {
                    entry.get_mut().retain(|spelling| spelling != name);
                    if entry.get().is_empty() {
                        entry.remove();
                    }
                }
            }
        }
        self.revision = unique::next();
        if let Some(new) = new {
            self.insert(place, new);
        }
        old
    }

    pub(crate) fn set_alias(&mut self, alias: &str, name: Option<&str>) {
        // A game may say the same in every frame, which must not lay its labels out again.
        if self.aliases.get(alias).map(SmolStr::as_str) == name {
            return;
        }
        let aliases = Arc::make_mut(&mut self.aliases);
        match name {
            Some(name) => aliases.insert(alias.into(), name.into()),
            None => aliases.remove(alias),
        };
        self.revision = unique::next();
    }

    pub(crate) fn frame_interval(&self) -> Duration {
        self.frame_interval
    }

    pub(crate) fn set_frame_interval(&mut self, interval: Duration) {
        self.frame_interval = interval;
        self.revision = unique::next();
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    fn insert(&mut self, place: usize, sheet: Arc<SpriteSheet>) -> &SpriteSheet {
        let (holders, spellings) =
            (Arc::make_mut(&mut self.holders), Arc::make_mut(&mut self.spellings));
        for name in sheet.keys() {
            let places = holders.entry(bare(name).into()).or_default();
            if places.is_empty() {
                spellings.entry(loose(name)).or_default().push(bare(name).into());
            }
            if let Err(index) = places.binary_search(&place) {
                places.insert(index, place);
            }
        }
        self.revision = unique::next();
        self.sheets.entry(place).or_insert(sheet)
    }
}

/// What all the ways to write a sprite's name have in common.
fn bare(mut name: &str) -> &str {
    while let Some(stem) = without_image_extension(name) {
        name = stem;
    }
    name
}

/// What the names that markup could mean by `name` have in common.
fn loose(name: &str) -> SmolStr {
    bare(path_name::last_part(name)).to_lowercase_smolstr()
}
