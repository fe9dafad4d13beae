//! Where each picture is. Every glyph of every mesh is looked up here, so a table with one
//! place for each key stands in front of the hash table. Both point into one list, in which the
//! common glyphs lie together because they came first.

use crate::font::FaceId;
use crate::texture::PageId;
use crate::{GlyphId, Rect};
use foldhash::HashMap;
use foldhash::fast::RandomState;
use glam::{Vec2, Vec4, Vec4Swizzles};
use hashbrown::HashTable;
use std::hash::BuildHasher;

/// Enough that the ideographs of one font seldom want the same place.
const RECENT: usize = 1 << 15;
/// Blank glyphs are on no page, so eviction never removes them. This many are kept.
const MAX_BLANKS: usize = 4096;

/// What the glyphs of one face at one size have in common.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    key: SlotKey,
    /// Keeps strikes from all wanting the same places in the recent table.
    first_place: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SlotKey {
    face: u64,
    /// The size, the treatment, the subpixel step and the glyph.
    rest: u64,
}

/// One picture of one glyph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    key: SlotKey,
    place: usize,
}

impl Strike {
    #[inline]
    pub(super) fn new(face: FaceId, size: f32, treatment: u16) -> Self {
        let key = SlotKey {
            face: face.0,
            rest: u64::from(size.to_bits()) << 32 | u64::from(treatment) << 18,
        };
        Self {
            key,
            first_place: ((key.face ^ key.rest).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize,
        }
    }

    #[inline]
    pub fn key(self, glyph: GlyphId, step: u32) -> GlyphKey {
        GlyphKey {
            key: SlotKey {
                rest: self.key.rest | u64::from(step) << 16 | u64::from(glyph.0),
                ..self.key
            },
            place: (self.first_place + usize::from(glyph.0) + step as usize * (RECENT / 4))
                % RECENT,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Slot {
    /// Left, top, right and bottom of the picture with its margin, in the bitmap's own space.
    pub bounds: Vec4,
    /// The same edges on the page.
    pub uv: Vec4,
    /// `None` for a glyph without ink.
    pub page: Option<PageId>,
    /// 1 if it has ink and 0 if not, for arithmetic in place of a branch.
    pub quads: u32,
    /// Whether the picture has colours of its own, and so takes only the text's alpha.
    pub is_color: bool,
}

impl Slot {
    #[inline]
    pub fn rect(&self) -> Rect {
        Rect { min: self.bounds.xy(), max: self.bounds.zw() }
    }

    #[inline]
    pub fn uv_rect(&self) -> Rect {
        Rect { min: self.uv.xy(), max: self.uv.zw() }
    }

    /// The UVs of what lies inside the margin and the apron, for a picture that was `size` texels
    /// before it was given an apron.
    pub fn uvs_within_apron(&self, size: Vec2) -> Rect {
        self.uv_rect().expanded(-2.0 * self.uv_rect().size() / (size + 4.0))
    }

    /// Whether it can be drawn in a batch for `page`.
    #[inline]
    pub fn fits(&self, page: Option<PageId>) -> bool {
        let number = |page: Option<PageId>| page.map_or(0, PageId::number);
        // Spaces come at random, so this must not be two branches.
        (number(self.page) ^ number(page)) * u64::from(self.quads) == 0
    }
}

#[repr(align(64))]
struct Entry(SlotKey, Slot);

struct Made {
    slot: Slot,
    /// For a picture that comes back from time to time, the frame in which it was last asked for.
    recurred: Option<u64>,
}

pub(super) struct Slots {
    entries: Vec<Entry>,
    /// The entry that was last wanted in each place.
    recent: Box<[u32; RECENT]>,
    by_key: HashTable<u32>,
    hasher: RandomState,
    blanks: usize,
    /// The pictures that are not glyphs.
    recipes: HashMap<Box<[u32]>, Made>,
}

/// The table of recent glyphs, in a form that a loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Recent<'a> {
    entries: &'a [Entry],
    places: &'a [u32; RECENT],
}

impl<'a> Recent<'a> {
    #[inline]
    pub fn get(self, key: GlyphKey) -> Option<&'a Slot> {
        let Entry(own_key, slot) = self.entries.get(self.places[key.place] as usize)?;
        (*own_key == key.key).then_some(slot)
    }
}

impl Slots {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            recent: bytemuck::zeroed_box(),
            by_key: HashTable::new(),
            hasher: RandomState::default(),
            blanks: 0,
            recipes: HashMap::default(),
        }
    }

    #[inline]
    pub fn recent(&self) -> Recent<'_> {
        Recent { entries: &self.entries, places: &self.recent }
    }

    /// Finds a slot, and makes it recent.
    #[inline]
    pub fn recall(&mut self, key: GlyphKey) -> Option<&Slot> {
        if self.recent().get(key).is_none() {
            let is_for_key = |&index: &u32| self.entries[index as usize].0 == key.key;
            self.recent[key.place] =
                *self.by_key.find(self.hasher.hash_one(key.key), is_for_key)?;
        }
        self.recent().get(key)
    }

    pub fn insert(&mut self, key: GlyphKey, slot: Slot) {
        self.blanks += usize::from(slot.page.is_none());
        if self.blanks > MAX_BLANKS {
            self.forget(None);
            self.blanks = 1;
        }
        let index = self.entries.len() as u32;
        self.entries.push(Entry(key.key, slot));
        self.recent[key.place] = index;
        self.list(index);
    }

    /// `recurring` is the present frame, for a picture that counts as alive between its showings.
    #[inline]
    pub fn by_recipe(&mut self, recipe: &[u32], recurring: Option<u64>) -> Option<Slot> {
        let made = self.recipes.get_mut(recipe)?;
        made.recurred = made.recurred.max(recurring);
        Some(made.slot)
    }

    pub fn insert_recipe(&mut self, recipe: &[u32], slot: Slot, recurring: Option<u64>) {
        self.recipes.insert(recipe.into(), Made { slot, recurred: recurring });
    }

    /// The page and a UV of each recurring picture that was asked for in `frame` or later.
    pub fn recurring_since(&self, frame: u64) -> impl Iterator<Item = (PageId, Vec2)> {
        let recent = self.recipes.values().filter(move |made| made.recurred >= Some(frame));
        recent.filter_map(|Made { slot, .. }| Some((slot.page?, slot.uv_rect().center())))
    }

    pub fn forget_recipes(&mut self) {
        self.recipes.clear();
    }

    /// Drops the slots on `page`. What is recent can stay, since keys are compared.
    pub fn forget(&mut self, page: Option<PageId>) {
        self.recipes.retain(|_, made| made.slot.page != page);
        self.entries.retain(|Entry(_, slot)| slot.page != page);
        if self.entries.len() < self.by_key.len() {
            self.by_key.clear();
            (0..self.entries.len() as u32).for_each(|index| self.list(index));
        }
    }

    fn list(&mut self, index: u32) {
        let hash = |&index: &u32| self.hasher.hash_one(self.entries[index as usize].0);
        self.by_key.insert_unique(hash(&index), index, hash);
    }
}
