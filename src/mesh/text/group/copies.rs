//! The pictures that groups are blended from. The atlas keeps none on the CPU, so these are drawn
//! apart from it, and only for text that is in a group.

use crate::atlas::GlyphKey;
use crate::bitmap::Bitmap;
use crate::mesh::image::Recipe;
use crate::unique;
use foldhash::HashMap;

/// Past this many bytes, the copies are dropped before the next group.
const KEPT_BYTES: usize = 4 << 20;
/// One group may take them to this many, and is given up if it needs more.
const MOST_BYTES: usize = 16 << 20;
/// What a copy takes beside its texels.
const OVERHEAD: usize = 128;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Source {
    Glyph(GlyphKey),
    Image(Recipe),
}

/// Names a copy until the [generation](Copies::generation) changes.
#[derive(Clone, Copy)]
pub(super) struct CopyId(pub u32);

pub(super) struct Copies {
    /// `None` for a glyph without ink.
    ids: HashMap<Source, Option<CopyId>>,
    bitmaps: Vec<Bitmap>,
    bytes: usize,
    generation: u64,
}

impl Default for Copies {
    fn default() -> Self {
        Self { ids: HashMap::default(), bitmaps: Vec::new(), bytes: 0, generation: unique::next() }
    }
}

impl Copies {
    /// Once it [is full](Self::is_full), it draws nothing more.
    pub fn find_or_draw(
        &mut self,
        source: Source,
        draw: impl FnOnce() -> Option<Bitmap>,
    ) -> Option<CopyId> {
        if self.is_full() {
            return None;
        }
        *self.ids.entry(source).or_insert_with(|| {
            self.bytes += OVERHEAD;
            self.bytes += self.bitmaps.push_mut(draw()?).texels.len();
            Some(CopyId(self.bitmaps.len() as u32 - 1))
        })
    }

    pub fn get(&self, CopyId(index): CopyId) -> &Bitmap {
        &self.bitmaps[index as usize]
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MOST_BYTES
    }

    pub fn trim(&mut self) {
        if self.bytes > KEPT_BYTES {
            *self = Self::default();
        }
    }
}
