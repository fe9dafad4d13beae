//! Shaped pieces by their text, in one block of memory that never grows.
//!
//! A piece's key and glyphs lie side by side, so a hit touches few cache lines. When the block is
//! full it is emptied: the words in use come back within a few hundred messages.

use super::letters::EdgeId;
use crate::{GlyphId, ShapedGlyph};
use bytemuck::{Pod, Zeroable};
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use std::hash::{BuildHasher, Hasher};

/// Longer text is unlikely to come again.
const MAX_PIECE_BYTES: usize = 96;
/// The share of the budget for each entry of the table: about an average word's record.
const BYTES_PER_PIECE: usize = 150;

/// A piece whose search passes this many others with a like hash is not kept. WebAssembly has no
/// source of a random seed, so there a player could otherwise make every search a long one.
const MOST_COLLISIONS: usize = 8;

/// Everything but the text that a piece's glyphs depend on.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Scope([u8; 8]);

impl Scope {
    #[inline]
    pub fn new(plan: u32, before: EdgeId, after: EdgeId) -> Self {
        Self((u64::from(plan) << 32 | u64::from(before.0) << 16 | u64::from(after.0)).to_le_bytes())
    }
}

/// The start of a record. The text follows, then the glyphs, then their offsets if any has one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    scope: Scope,
    text_len: u8,
    glyph_count: u8,
    offset_count: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct PackedGlyph {
    id: u16,
    unsafe_to_break: u8,
    cluster: u8,
    advance: i16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct PackedOffset {
    x: i16,
    y: i16,
}

pub(super) struct Store {
    /// Where each record starts.
    table: HashTable<u32>,
    records: Vec<u8>,
    budget: usize,
    hasher: RandomState,
}

impl Store {
    pub fn new(budget: usize) -> Self {
        let budget = budget.min(1 << 30);
        Self {
            table: HashTable::new(),
            records: Vec::new(),
            budget,
            hasher: RandomState::default(),
        }
    }

    pub fn has_budget(&self) -> bool {
        self.budget > 0
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.records.clear();
    }

    /// Appends the glyphs for `text`, which starts at `offset`. Returns whether it had them.
    #[inline]
    pub fn append(
        &self,
        scope: Scope,
        text: &[u8],
        offset: u32,
        glyphs: &mut Vec<ShapedGlyph>,
    ) -> bool {
        let found =
            self.table.find(hash(&self.hasher, scope, text), is_for(&self.records, scope, text));
        let Some(&start) = found else { return false };
        let (header, _, rest) = record(&self.records, start);
        let ((packed, rest), first) = (take::<PackedGlyph>(rest, header.glyph_count), glyphs.len());
        glyphs.extend(packed.iter().map(|glyph| ShapedGlyph {
            id: GlyphId(glyph.id),
            unsafe_to_break: glyph.unsafe_to_break != 0,
            cluster: offset + u32::from(glyph.cluster),
            advance: glyph.advance.into(),
            ..ShapedGlyph::default()
        }));
        if header.offset_count > 0 {
            let (offsets, _) = take::<PackedOffset>(rest, header.offset_count);
            for (glyph, offset) in glyphs[first..].iter_mut().zip(offsets) {
                (glyph.x_offset, glyph.y_offset) = (offset.x.into(), offset.y.into());
            }
        }
        true
    }

    /// Keeps the `glyphs` of `text`, which starts at `offset`, unless they do not fit a record.
    pub fn insert(&mut self, scope: Scope, text: &[u8], offset: u32, glyphs: &[ShapedGlyph]) {
        let Ok(glyph_count) = glyphs.len().try_into() else { return };
        let moved = glyphs.iter().rposition(|glyph| (glyph.x_offset, glyph.y_offset) != (0, 0));
        let moved = &glyphs[..moved.map_or(0, |last| last + 1)];
        let size = size_of::<Header>()
            + text.len()
            + glyphs.len() * size_of::<PackedGlyph>()
            + moved.len() * size_of::<PackedOffset>();
        if text.len() > MAX_PIECE_BYTES || !self.make_room(size) {
            return;
        }
        let start = self.records.len();
        let header = Header {
            scope,
            text_len: text.len() as u8,
            glyph_count,
            offset_count: moved.len() as u8,
        };
        self.records.extend_from_slice(bytemuck::bytes_of(&header));
        self.records.extend_from_slice(text);
        let fits = self.write(glyphs.iter().map(|glyph| pack(glyph, offset)))
            && self.write(moved.iter().map(pack_offset));
        if !fits {
            return self.records.truncate(start);
        }

        // A word that is a single piece has just been kept as that.
        let rehash = |&start: &u32| {
            let (header, text, _) = record(&self.records, start);
            hash(&self.hasher, header.scope, text)
        };
        let (is_same, mut compared) = (is_for(&self.records, scope, text), 0);
        let counting = |start: &u32| {
            compared += 1;
            is_same(start)
        };
        let entry = self.table.entry(hash(&self.hasher, scope, text), counting, rehash);
        drop(is_same);
        match entry {
            Entry::Vacant(entry) if compared < MOST_COLLISIONS => drop(entry.insert(start as u32)),
            _ => self.records.truncate(start),
        }
    }

    /// Returns whether there was a value for each item.
    fn write<T: Pod>(&mut self, mut items: impl Iterator<Item = Option<T>>) -> bool {
        items.all(|item| {
            item.inspect(|item| self.records.extend_from_slice(bytemuck::bytes_of(item))).is_some()
        })
    }

    fn make_room(&mut self, size: usize) -> bool {
        if self.records.capacity() == 0 {
            // Taken at once, so that no later message allocates. The system lends pages as they are used.
            self.table = HashTable::with_capacity(self.budget / BYTES_PER_PIECE + 1);
            self.records
                .reserve_exact(self.budget.saturating_sub(self.table.allocation_size()).max(1));
        }
        if self.table.len() == self.table.capacity()
            || self.records.len() + size > self.records.capacity()
        {
            self.clear();
        }
        size <= self.records.capacity()
    }
}

#[inline]
fn hash(state: &RandomState, scope: Scope, text: &[u8]) -> u64 {
    let mut hasher = state.build_hasher();
    hasher.write(text);
    hasher.write_u64(u64::from_le_bytes(scope.0));
    hasher.finish()
}

#[inline]
fn is_for(records: &[u8], scope: Scope, text: &[u8]) -> impl Fn(&u32) -> bool {
    move |&start| {
        let (header, own_text, _) = record(records, start);
        header.scope == scope && own_text == text
    }
}

/// A record's header, its text, and the bytes from its glyphs on.
#[inline]
fn record(records: &[u8], start: u32) -> (&Header, &[u8], &[u8]) {
    let (header, rest) = records[start as usize..].split_at(size_of::<Header>());
    let header: &Header = bytemuck::from_bytes(header);
    let (text, rest) = rest.split_at(header.text_len.into());
    (header, text, rest)
}

/// The first `count` values in `bytes`, and the bytes after them.
#[inline]
fn take<T: Pod>(bytes: &[u8], count: u8) -> (&[T], &[u8]) {
    let (taken, rest) = bytes.split_at(usize::from(count) * size_of::<T>());
    (bytemuck::cast_slice(taken), rest)
}

fn pack(glyph: &ShapedGlyph, offset: u32) -> Option<PackedGlyph> {
    Some(PackedGlyph {
        id: glyph.id.0,
        unsafe_to_break: glyph.unsafe_to_break.into(),
        cluster: (glyph.cluster - offset).try_into().ok()?,
        advance: glyph.advance.try_into().ok()?,
    })
}

fn pack_offset(glyph: &ShapedGlyph) -> Option<PackedOffset> {
    Some(PackedOffset { x: glyph.x_offset.try_into().ok()?, y: glyph.y_offset.try_into().ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_was_made_to_collide_cannot_lengthen_a_search() {
        let (mut store, scope) = (Store::new(8 << 10), Scope([0; 8]));
        // The table has 64 places, and tells keys apart by the top seven bits before comparing them.
        let place_and_tag = |text: &[u8]| hash(&store.hasher, scope, text) & 0xfe00_0000_0000_003f;
        let words = (0u32..).map(u32::to_le_bytes);
        let colliding: Vec<_> = words.filter(|word| place_and_tag(word) == 0).take(30).collect();
        colliding.iter().for_each(|word| store.insert(scope, word, 0, &[]));
        let kept = colliding.iter().filter(|word| store.append(scope, *word, 0, &mut Vec::new()));
        assert_eq!(kept.count(), MOST_COLLISIONS);
    }
}
