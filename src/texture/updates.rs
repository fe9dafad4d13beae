//! The queue of texture changes between two frames. It is the only copy of a glyph's pixels on the
//! CPU, and its buffers are reused.

use super::{Pixels, Texture, TextureId};
use crate::buffer;
use foldhash::HashSet;
use glam::UVec2;
use std::ops::Range;

/// One change to a [managed](TextureId::Managed) texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextureUpdate<'a> {
    /// Make a texture, in RGBA8 unless its id [says otherwise](TextureId::format).
    /// No texel is sampled before it is written, so it needs no clearing.
    Create(Texture),
    /// Copy pixels into a dirty rectangle of a texture.
    Write {
        /// Which texture.
        id: TextureId,
        /// The rectangle's top left corner, in texels.
        origin: UVec2,
        /// The rectangle's width and height.
        size: UVec2,
        /// Rows from the top in the texture's format, with no gaps between them.
        pixels: &'a [u8],
    },
    /// Drop a texture. Nothing drawn in this frame uses it.
    Free(TextureId),
}

/// The texture changes of one frame, to apply in order before drawing it.
#[derive(Clone, Debug, Default)]
pub struct TextureUpdates {
    changes: Vec<Change>,
    bytes: Vec<u8>,
}

#[derive(Clone, Debug)]
enum Change {
    Create(Texture),
    Patch { id: TextureId, origin: UVec2, size: UVec2, bytes: Range<usize> },
    Image { id: TextureId, origin: UVec2, pixels: Pixels },
    Free(TextureId),
}

impl Change {
    fn id(&self) -> TextureId {
        match *self {
            Self::Create(Texture { id, .. })
            | Self::Patch { id, .. }
            | Self::Image { id, .. }
            | Self::Free(id) => id,
        }
    }
}

impl TextureUpdates {
    /// The changes, in order.
    pub fn iter(&self) -> impl Iterator<Item = TextureUpdate<'_>> {
        self.changes.iter().map(|change| match *change {
            Change::Create(texture) => TextureUpdate::Create(texture),
            Change::Patch { id, origin, size, ref bytes } => {
                TextureUpdate::Write { id, origin, size, pixels: &self.bytes[bytes.clone()] }
            }
            Change::Image { id, origin, ref pixels } => {
                TextureUpdate::Write { id, origin, size: pixels.size(), pixels: pixels.bytes() }
            }
            Change::Free(id) => TextureUpdate::Free(id),
        })
    }

    /// Whether no texture changed.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub(crate) fn create(&mut self, texture: Texture) {
        self.changes.push(Change::Create(texture));
    }

    /// Queues a write, and returns its texels, all clear, to be filled in.
    pub(crate) fn patch(&mut self, id: TextureId, origin: UVec2, size: UVec2) -> &mut [u8] {
        let start = self.bytes.len();
        self.bytes.resize(start + size.x as usize * size.y as usize * id.format().bytes(), 0);
        self.changes.push(Change::Patch { id, origin, size, bytes: start..self.bytes.len() });
        &mut self.bytes[start..]
    }

    /// Queues a write of `pixels` without copying them.
    pub(crate) fn write(&mut self, id: TextureId, origin: UVec2, pixels: Pixels) {
        self.changes.push(Change::Image { id, origin, pixels });
    }

    pub(crate) fn free(&mut self, id: TextureId) {
        self.changes.push(Change::Free(id));
    }

    /// The bytes of the pixels that it holds copies of.
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// Takes out all that concerns a texture which is both made and freed, since the renderer need
    /// never hear of it.
    pub(crate) fn drop_short_lived(&mut self) {
        let ids = |wanted: fn(&Change) -> bool| -> HashSet<_> {
            self.changes.iter().filter(|change| wanted(change)).map(Change::id).collect()
        };
        let gone =
            &ids(|it| matches!(it, Change::Create(_))) & &ids(|it| matches!(it, Change::Free(_)));
        let mut kept = 0;
        self.changes.retain(|change| !gone.contains(&change.id()));
        for change in &mut self.changes {
            if let Change::Patch { bytes, .. } = change {
                self.bytes.copy_within(bytes.clone(), kept);
                *bytes = kept..kept + bytes.len();
                kept = bytes.end;
            }
        }
        self.bytes.truncate(kept);
    }

    pub(crate) fn clear(&mut self) {
        /// A frame that needed more than this was a rare one, such as a loading screen.
        const KEPT_BYTES: usize = 1 << 20;
        buffer::release(&mut self.changes);
        self.bytes.clear();
        self.bytes.shrink_to(KEPT_BYTES);
    }
}
