//! What a panel holds, and what a pointer finds in it.

use super::ItemId;
use crate::{Color, Mesh, Rect};
use glam::{Affine2, Vec2};

/// One thing in a [`Panel`](super::Panel): a mesh, or a place for the host to draw something.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// What it draws, in its own space. A mesh with a vertex that is not finite is left out, and
    /// so is a batch with an index out of range.
    pub mesh: Mesh,
    /// Whether the host draws it. It then has a call to itself, and its mesh is not used.
    pub is_external: bool,
    /// Greater depths are in front. Of two that are equal, the one inserted later is.
    pub depth: i32,
    /// From its own space to the panel's.
    pub transform: Affine2,
    /// Multiplies the colours of its vertices.
    pub tint: Color,
    /// Fades it, from 1 down to 0, where it is as good as hidden.
    pub alpha: f32,
    /// A hidden item is neither drawn nor hit.
    pub is_visible: bool,
    /// The part of the panel's space that it shows in.
    pub clip: Option<Rect>,
    /// The host's number for a shader or a blend mode: 0 to begin with. Only equal ones merge.
    pub material: u32,
    /// Parts that a hit test tells apart. Later ones are in front.
    pub regions: Vec<HitRegion>,
    /// Whether a pointer anywhere in the mesh's bounds hits it, as to begin with, or only one in
    /// a region.
    pub blocks_pointer: bool,
    pub(crate) copied: Option<Copied>,
}

/// Which drawing of a widget an item's mesh is a copy of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Copied {
    pub stamp: u64,
    pub origin: Vec2,
    /// Whether the item's regions came with it.
    pub has_links: bool,
}

/// A part of an [`Item`] that answers to a pointer, such as a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitRegion {
    /// In the item's own space.
    pub rect: Rect,
    /// What a [`Hit`] reports. It means nothing to the panel.
    pub tag: usize,
}

/// What lies under a pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The frontmost item there.
    pub item: ItemId,
    /// The tag of its region there, if it has one.
    pub tag: Option<usize>,
    /// The pointer, in the item's own space.
    pub point: Vec2,
}

impl Default for Item {
    fn default() -> Self {
        Self::new(Mesh::default())
    }
}

impl Item {
    /// An item that draws `mesh` as it is, at depth 0.
    pub fn new(mesh: Mesh) -> Self {
        Self {
            mesh,
            is_external: false,
            depth: 0,
            transform: Affine2::IDENTITY,
            tint: Color::WHITE,
            alpha: 1.0,
            is_visible: true,
            clip: None,
            material: 0,
            regions: Vec::new(),
            blocks_pointer: true,
            copied: None,
        }
    }

    /// A place in the order for the host's particles or 3D model. Nothing merges across it.
    pub fn external() -> Self {
        Self { is_external: true, ..Self::default() }
    }

    /// The item at `depth`.
    pub fn depth(self, depth: i32) -> Self {
        Self { depth, ..self }
    }

    /// The item with its origin at `position` in the panel.
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.transform.translation = position.into();
        self
    }

    /// The item, shown only in `clip`.
    pub fn clip(self, clip: Rect) -> Self {
        Self { clip: Some(clip), ..self }
    }

    pub(super) fn is_shown(&self) -> bool {
        self.is_visible && self.alpha > 0.0
    }
}
