//! What a panel hands to a renderer.

use super::ItemId;
use crate::{Batch, Mesh, Rect};
use std::ops::Range;

/// What to render for a panel: its [`calls`](Self::calls), in order.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PanelFrame<'a> {
    /// Every item, in the panel's space, with one batch for each call that draws triangles.
    /// Some vertices may be spare, and in no triangle.
    pub mesh: &'a Mesh,
    /// From back to front.
    pub calls: &'a [DrawCall],
    /// What differs from the last update.
    pub changes: PanelChanges<'a>,
}

/// Which parts of a [`PanelFrame`] are new.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PanelChanges<'a> {
    /// The vertices to upload again. The buffer may have grown or shrunk to hold them.
    pub vertices: &'a [Range<usize>],
    /// The indices were written again.
    pub indices: bool,
    /// The calls were listed or numbered again.
    pub calls: bool,
    /// The external items whose call is new or has another number, each with that number.
    pub externals: &'a [(ItemId, u32)],
}

impl PanelChanges<'_> {
    /// Whether anything is new.
    pub fn any(&self) -> bool {
        self.indices || self.calls || !self.vertices.is_empty()
    }
}

/// One step in drawing a panel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawCall {
    /// What to draw.
    pub content: CallContent,
    /// The scissor, in the panel's space: draw only the pixels whose centres are in it.
    pub clip: Option<Rect>,
    /// Its number in the [render queue](super::RenderQueue).
    pub queue: u32,
}

/// What a [`DrawCall`] draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallContent {
    /// Part of [`PanelFrame::mesh`].
    Triangles {
        /// The texture and the indices.
        batch: Batch,
        /// The [material](super::Item::material) of the items in it.
        material: u32,
    },
    /// Whatever the host shows for this item.
    External(ItemId),
}
