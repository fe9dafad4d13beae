//! Where each glyph's picture is. Every glyph of every mesh is looked up here, so a small table
//! with one place for each key stands in front of the full map.

use super::PageId;
use crate::GlyphId;
use crate::font::FaceId;
use foldhash::HashMap;
use glam::Vec4;

const RECENT: usize = 4096;
/// Blank glyphs are on no page, so eviction never removes them. This many are kept.
const MAX_BLANKS: usize = 4096;

/// What the glyphs of one face at one size have in common.
#[derive(Clone, Copy)]
pub(crate) struct Strike {
    key: SlotKey,
    /// Keeps strikes from all wanting the same places in the recent table.
    first_place: usize,
}

/// The default is the key of no glyph, since no face has that id.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct SlotKey {
    face: u64,
    /// The size, the outline, the subpixel step and the glyph.
    rest: u64,
}

/// One picture of one glyph.
#[derive(Clone, Copy)]
pub(crate) struct GlyphKey {
    key: SlotKey,
    place: usize,
}

impl Strike {
    #[inline]
    pub(super) fn new(face: FaceId, size: f32, outline: u16) -> Self {
        let key = SlotKey {
            face: face.0,
            rest: u64::from(size.to_bits()) << 32 | u64::from(outline) << 18,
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
    /// Left, top, right and bottom of the picture around the glyph's origin, in device pixels.
    pub bounds: Vec4,
    /// The same edges on the page.
    pub uv: Vec4,
    /// `None` for a glyph without ink.
    pub page: Option<PageId>,
    /// Whether the picture has colours of its own, and so takes only the text's alpha.
    pub is_color: bool,
}

impl Slot {
    /// Whether it can be drawn in a batch for `page`.
    #[inline]
    pub fn fits(&self, page: Option<PageId>) -> bool {
        let number = |page: Option<PageId>| page.map_or(0, |page| page.0.get());
        // Spaces come at random, so this must not be two branches.
        number(self.page).min(number(self.page) ^ number(page)) == 0
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Recent(SlotKey, Slot);

pub(super) struct Slots {
    recent: Box<[Recent; RECENT]>,
    all: HashMap<SlotKey, Slot>,
    blanks: usize,
}

impl Slots {
    pub fn new() -> Self {
        let recent = vec![Recent::default(); RECENT]
            .try_into()
            .unwrap_or_else(|_| unreachable!("it has that length"));
        Self { recent, all: HashMap::default(), blanks: 0 }
    }

    #[inline]
    pub fn recent(&self, key: GlyphKey) -> Option<&Slot> {
        let Recent(own_key, slot) = &self.recent[key.place];
        (*own_key == key.key).then_some(slot)
    }

    /// Finds a slot, and makes it recent.
    #[inline]
    pub fn recall(&mut self, key: GlyphKey) -> Option<&Slot> {
        if self.recent[key.place].0 != key.key {
            self.recent[key.place] = Recent(key.key, *self.all.get(&key.key)?);
        }
        self.recent(key)
    }

    pub fn insert(&mut self, key: GlyphKey, slot: Slot) {
        self.blanks += usize::from(slot.page.is_none());
        if self.blanks > MAX_BLANKS {
            self.forget(None);
            self.blanks = 1;
        }
        self.all.insert(key.key, slot);
        self.recent[key.place] = Recent(key.key, slot);
    }

    /// Drops the slots on `page`.
    pub fn forget(&mut self, page: Option<PageId>) {
        self.all.retain(|_, slot| slot.page != page);
        self.recent.fill(Recent::default());
    }
}
