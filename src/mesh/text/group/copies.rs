//! The pictures that groups are blended from. The atlas keeps none on the CPU, so these are drawn
//! apart from it, and only for text that is in a group.

use crate::atlas::GlyphKey;
use crate::bitmap::Bitmap;
use crate::mesh::image::Recipe;
use foldhash::HashMap;

/// Past this many bytes, the copies that the last frame did not use are dropped.
const KEPT_BYTES: usize = 4 << 20;
/// A group that would take them past this many is given up.
const MOST_BYTES: usize = 32 << 20;
/// What a copy takes beside its texels.
const OVERHEAD: usize = 192;

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Source {
    Glyph(GlyphKey),
    Image(Recipe),
}

/// Tiles are known by the ids of the copies in them, so an id never names a second copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CopyId(pub u32);

#[derive(Default)]
pub(super) struct Copies {
    entries: HashMap<Source, Entry>,
    bitmaps: HashMap<CopyId, Bitmap>,
    last_id: u32,
    bytes: usize,
    frame: u64,
}

struct Entry {
    /// `None` for a glyph without ink.
    id: Option<CopyId>,
    last_used: u64,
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
        let entry = self.entries.entry(source).or_insert_with(|| {
            self.bytes += OVERHEAD;
            let id = draw().map(|bitmap| {
                (self.last_id, self.bytes) = (self.last_id + 1, self.bytes + bitmap.texels.len());
                self.bitmaps.insert(CopyId(self.last_id), bitmap);
                CopyId(self.last_id)
            });
            Entry { id, last_used: 0 }
        });
        entry.last_used = self.frame;
        entry.id
    }

    pub fn get(&self, id: CopyId) -> &Bitmap {
        &self.bitmaps[&id]
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MOST_BYTES
    }

    /// Call before each group, with the number of the engine's frame.
    pub fn start_group(&mut self, frame: u64) {
        if std::mem::replace(&mut self.frame, frame) == frame || self.bytes <= KEPT_BYTES {
            return;
        }
        for (_, Entry { id, .. }) in self.entries.extract_if(|_, entry| entry.last_used + 1 < frame)
        {
            let bitmap = id.and_then(|id| self.bitmaps.remove(&id));
            self.bytes -= OVERHEAD + bitmap.map_or(0, |bitmap| bitmap.texels.len());
        }
    }
}
