//! Decides which call draws each batch of each item. A batch joins the earliest call of its kind
//! that comes no sooner than all that it overlaps, and no sooner than the last external item.

use super::overlap::OverlapGrid;
use super::slots::{Entry, Slots};
use super::{CallContent, DrawCall, ItemId};
use crate::{Batch, Mesh, Rect, TextureId, Vertex};
use foldhash::HashMap;
use glam::Vec2;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub calls: Vec<DrawCall>,
    /// From back to front.
    pieces: Vec<Piece>,
    /// The pieces' indices in that order, before they are grouped by call.
    indices: Vec<u32>,
    grid: OverlapGrid,
}

/// A batch that shows, or an external item.
#[derive(Clone, Debug)]
struct Piece {
    kind: Kind,
    /// What it may draw on, in the panel's space.
    rect: Rect,
    /// Its part of [`Plan::indices`].
    indices: Range<u32>,
    call: u32,
}

/// What pieces must have in common to share a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Kind {
    source: Source,
    /// The bits of the scissor's corners.
    clip: Option<[u32; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Source {
    Triangles { texture: TextureId, material: u32 },
    External(ItemId),
}

impl Plan {
    /// Lists the calls afresh, and writes the mesh's indices and batches for them.
    pub fn rebuild(&mut self, slots: &mut Slots, clip: Option<Rect>, mesh: &mut Mesh) {
        self.pieces.clear();
        self.indices.clear();
        slots.for_each_back_to_front(|entry| {
            let first = self.pieces.len();
            for (kind, rect, indices) in pieces_of(entry, &mesh.vertices, clip) {
                let start = self.indices.len() as u32;
                self.indices.extend(indices);
                self.pieces.push(Piece {
                    kind,
                    rect,
                    indices: start..self.indices.len() as u32,
                    call: 0,
                });
            }
            (entry.pieces, entry.planned_depth) = (first..self.pieces.len(), entry.item.depth);
        });
        self.assign_calls();
        self.write_indices(mesh);
    }

    /// Whether the calls and indices are still right for an item whose vertices were just written.
    pub fn still_fits(&mut self, entry: &Entry, mesh: &Mesh, clip: Option<Rect>) -> bool {
        let mut planned = entry.pieces.clone();
        let all_fit = pieces_of(entry, &mesh.vertices, clip).all(|(kind, rect, indices)| {
            planned.next().is_some_and(|index| {
                let piece = &self.pieces[index];
                piece.kind == kind
                    && indices.eq(self.indices[widen(&piece.indices)].iter().copied())
                    && self.grid.try_move(index, rect)
            })
        });
        all_fit && planned.is_empty() && entry.planned_depth == entry.item.depth
    }

    /// Leaves each call's batch with the right length, but starting at zero.
    fn assign_calls(&mut self) {
        self.calls.clear();
        self.grid.reset(self.pieces.iter().map(|piece| piece.rect));
        let mut calls_of_kind = HashMap::<Kind, Vec<u32>>::default();
        let mut barrier = 0;
        for piece in &mut self.pieces {
            let floor = self.grid.latest_call_under(piece.rect, barrier);
            let suitable = calls_of_kind.entry(piece.kind).or_default();
            let earliest = suitable.partition_point(|&call| call < floor);
            if earliest == suitable.len() {
                suitable.push(self.calls.len() as u32);
                self.calls.push(piece.kind.empty_call());
            }
            piece.call = suitable[earliest];
            self.grid.push(piece.rect, piece.call);
            match &mut self.calls[piece.call as usize].content {
                CallContent::Triangles { batch, .. } => {
                    batch.indices.end += piece.indices.len() as u32
                }
                CallContent::External(_) => barrier = piece.call,
            }
        }
    }

    fn write_indices(&mut self, mesh: &mut Mesh) {
        mesh.batches.clear();
        mesh.indices.resize(self.indices.len(), 0);
        let (mut cursors, mut end) = (Vec::with_capacity(self.calls.len()), 0);
        for call in &mut self.calls {
            cursors.push(end as usize);
            if let CallContent::Triangles { batch, .. } = &mut call.content {
                batch.indices = end..end + batch.indices.end;
                end = batch.indices.end;
                mesh.batches.push(batch.clone());
            }
        }
        for piece in &self.pieces {
            let (cursor, indices) =
                (&mut cursors[piece.call as usize], &self.indices[widen(&piece.indices)]);
            mesh.indices[*cursor..][..indices.len()].copy_from_slice(indices);
            *cursor += indices.len();
        }
    }
}

impl Kind {
    fn new(source: Source, clip: Option<Rect>) -> Self {
        let bits = |Rect { min, max }| [min.x, min.y, max.x, max.y].map(f32::to_bits);
        Self { source, clip: clip.map(bits) }
    }

    fn empty_call(self) -> DrawCall {
        let content = match self.source {
            Source::Triangles { texture, material } => {
                CallContent::Triangles { batch: Batch { texture, indices: 0..0 }, material }
            }
            Source::External(item) => CallContent::External(item),
        };
        let clip = self.clip.map(|bits| bits.map(f32::from_bits));
        let clip = clip.map(|[left, top, right, bottom]| Rect {
            min: Vec2::new(left, top),
            max: Vec2::new(right, bottom),
        });
        DrawCall { content, clip, queue: 0 }
    }
}

/// The kind, the rectangle and the indices into the panel's `vertices` of each piece of an item.
fn pieces_of<'a>(
    entry: &'a Entry,
    vertices: &'a [Vertex],
    panel_clip: Option<Rect>,
) -> impl Iterator<Item = (Kind, Rect, impl Iterator<Item = u32>)> {
    let (item, first) = (&entry.item, entry.room.start as u32);
    let vertices = &vertices[entry.room.clone()][..entry.vertex_count];
    let external = (item.is_external && item.is_shown()).then(|| {
        let kind = Kind::new(Source::External(entry.id), both(panel_clip, item.clip)?);
        Some((kind, Rect::default(), &[][..]))
    });
    let batches = item.mesh.batches.iter().filter_map(move |batch| {
        let indices = item.mesh.indices_of(batch);
        let bounds = bounds(vertices, indices)?;
        // A clip that cuts nothing off must not keep the item from merging.
        let clip =
            both(panel_clip, item.clip.filter(|&clip| clip.intersection(bounds) != Some(bounds)))?;
        let source = Source::Triangles { texture: batch.texture, material: item.material };
        Some((Kind::new(source, clip), bounds.intersection(clip.unwrap_or(bounds))?, indices))
    });
    (external.flatten().into_iter().chain(batches)).map(move |(kind, rect, indices)| {
        (kind, rect, indices.iter().map(move |index| index + first))
    })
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

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}
