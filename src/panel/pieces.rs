//! Splits an item into what must be drawn in one go: each batch that shows, or all of an external.

use super::ItemId;
use super::slots::Entry;
use crate::{Rect, TextureId, Vertex};
use glam::Vec2;

/// What pieces must have in common to share a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Triangles { texture: TextureId, material: u32 },
    External(ItemId),
}

/// The scissors that draw something right: those that hold `shown` and lie within `clip`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// What it may draw on, in the panel's space.
    pub shown: Rect,
    pub clip: Option<Rect>,
}

impl Extent {
    /// The extent of both in one call, if one scissor suits them.
    pub fn joined(self, other: Self) -> Option<Self> {
        let joined =
            Self { shown: self.shown.union(other.shown), clip: both(self.clip, other.clip)? };
        joined.suits(joined.clip).then_some(joined)
    }

    pub fn suits(self, scissor: Option<Rect>) -> bool {
        match scissor {
            Some(scissor) => {
                holds(scissor, self.shown) && self.clip.is_none_or(|clip| holds(clip, scissor))
            }
            None => self.clip.is_none(),
        }
    }
}

/// The source, the extent and the indices into the panel's `vertices` of each piece of an item.
pub(super) fn pieces_of<'a>(
    entry: &'a Entry,
    vertices: &'a [Vertex],
    panel_clip: Option<Rect>,
) -> impl Iterator<Item = (Source, Extent, impl Iterator<Item = u32>)> {
    let (item, first) = (&entry.item, entry.room.start as u32);
    let vertices = &vertices[entry.room.clone()][..entry.vertex_count];
    let external = (item.is_external && item.is_shown()).then(|| {
        let extent = Extent { shown: Rect::default(), clip: both(panel_clip, item.clip)? };
        Some((Source::External(entry.id), extent, &[][..]))
    });
    let batches = item.mesh.batches.iter().filter_map(move |batch| {
        let indices = item.mesh.indices_of(batch);
        let bounds = bounds(vertices, indices)?;
        // A clip that cuts nothing off must not keep the item from merging.
        let clip = both(panel_clip, item.clip.filter(|&clip| !holds(clip, bounds)))?;
        let extent = Extent { shown: bounds.intersection(clip.unwrap_or(bounds))?, clip };
        Some((
            Source::Triangles { texture: batch.texture, material: item.material },
            extent,
            indices,
        ))
    });
    let pieces = external.flatten().into_iter().chain(batches);
    pieces.map(move |(source, extent, indices)| {
        (source, extent, indices.iter().map(move |index| index + first))
    })
}

fn holds(outer: Rect, inner: Rect) -> bool {
    outer.min.cmple(inner.min).all() && inner.max.cmple(outer.max).all()
}

/// The clip that has the effect of two, unless they leave nothing.
fn both(a: Option<Rect>, b: Option<Rect>) -> Option<Option<Rect>> {
    match (a.or(b), b.or(a)) {
        (Some(a), Some(b)) => a.intersection(b).map(Some),
        _ => Some(None),
    }
}

/// Returns `None` if there are no indices, or one is out of range.
fn bounds(vertices: &[Vertex], indices: &[u32]) -> Option<Rect> {
    let point = |&index: &u32| {
        let position = Vec2::from(vertices.get(index as usize)?.position);
        Some(Rect { min: position, max: position })
    };
    let (first, rest) = indices.split_first()?;
    rest.iter().try_fold(point(first)?, |all, index| Some(all.union(point(index)?)))
}
