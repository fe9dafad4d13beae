//! Decides which call draws each piece. A piece joins the earliest call that suits it and comes no
//! sooner than all that it overlaps, and no sooner than the last external item.

use super::overlap::OverlapGrid;
use super::pieces::{Extent, Source, pieces_of};
use super::slots::{Entry, Slots};
use super::{CallContent, DrawCall};
use crate::buffer;
use crate::{Batch, Mesh, Rect};
use foldhash::HashMap;
use std::ops::Range;

/// How many calls a piece tries for a scissor that suits it, besides the last.
const TRIES: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub calls: Vec<DrawCall>,
    /// From back to front.
    pieces: Vec<Piece>,
    /// The pieces' indices in that order, before they are grouped by call.
    indices: Vec<u32>,
    grid: OverlapGrid,
}

#[derive(Clone, Debug)]
struct Piece {
    source: Source,
    extent: Extent,
    /// Its part of [`Plan::indices`].
    indices: Range<u32>,
    call: u32,
}

/// The pieces of one call, while they gather.
struct Group {
    source: Source,
    extent: Extent,
    index_count: u32,
}

impl Plan {
    /// Lists the calls afresh, and writes the mesh's indices and batches for them.
    pub fn rebuild(&mut self, slots: &mut Slots, clip: Option<Rect>, mesh: &mut Mesh) {
        self.pieces.clear();
        self.indices.clear();
        slots.for_each_back_to_front(|entry| {
            let first = self.pieces.len();
            for (source, extent, indices) in pieces_of(entry, &mesh.vertices, clip) {
                let start = self.indices.len() as u32;
                self.indices.extend(indices);
                let indices = start..self.indices.len() as u32;
                self.pieces.push(Piece { source, extent, indices, call: 0 });
            }
            (entry.pieces, entry.planned_depth) = (first..self.pieces.len(), entry.item.depth);
        });
        let groups = self.group_pieces();
        self.write_calls(&groups, mesh);
        buffer::trim(&mut self.indices);
        mesh.trim();
    }

    /// Whether the calls and indices are still right for an item whose vertices were just written.
    pub fn still_fits(&mut self, entry: &Entry, mesh: &Mesh, clip: Option<Rect>) -> bool {
        let mut planned = entry.pieces.clone();
        let all_fit = pieces_of(entry, &mesh.vertices, clip).all(|(source, extent, indices)| {
            planned.next().is_some_and(|index| {
                let piece = &self.pieces[index];
                let scissor = self.calls[piece.call as usize].clip;
                // Nothing is known of where an external item draws, so it needs its very clip.
                let is_scissored = if entry.item.is_external {
                    extent.clip == scissor
                } else {
                    extent.suits(scissor)
                };
                piece.source == source
                    && is_scissored
                    && indices.eq(self.indices_of(piece).iter().copied())
                    && self.grid.try_move(index, extent.shown)
            })
        });
        all_fit && planned.is_empty() && entry.planned_depth == entry.item.depth
    }

    fn group_pieces(&mut self) -> Vec<Group> {
        self.grid.reset(self.pieces.iter().map(|piece| piece.extent.shown));
        let mut groups = Vec::<Group>::new();
        let mut calls_by_source = HashMap::<Source, Vec<u32>>::default();
        let mut barrier = 0;
        for piece in &mut self.pieces {
            let floor = self.grid.latest_call_under(piece.extent.shown, barrier);
            let calls = calls_by_source.entry(piece.source).or_default();
            let late_enough = &calls[calls.partition_point(|&call| call < floor)..];
            let mut tries = late_enough.iter().take(TRIES).chain(late_enough.last()).copied();
            piece.call =
                tries.find(|&call| groups[call as usize].try_join(piece)).unwrap_or_else(|| {
                    groups.push(Group::of(piece));
                    groups.len() as u32 - 1
                });
            calls.extend(calls.last().is_none_or(|&last| last < piece.call).then_some(piece.call));
            self.grid.push(piece.extent.shown, piece.call);
            if matches!(piece.source, Source::External(_)) {
                barrier = piece.call;
            }
        }
        groups
    }

    fn write_calls(&mut self, groups: &[Group], mesh: &mut Mesh) {
        self.calls.clear();
        mesh.batches.clear();
        let (mut cursors, mut start) = (Vec::with_capacity(groups.len()), 0);
        for group in groups {
            let content = match group.source {
                Source::Triangles { texture, material } => {
                    let batch = Batch { texture, indices: start..start + group.index_count };
                    mesh.batches.push(batch.clone());
                    CallContent::Triangles { batch, material }
                }
                Source::External(item) => CallContent::External(item),
            };
            self.calls.push(DrawCall { content, clip: group.extent.clip, queue: 0 });
            cursors.push(start as usize);
            start += group.index_count;
        }
        mesh.indices.resize(self.indices.len(), 0);
        for piece in &self.pieces {
            let (cursor, indices) = (&mut cursors[piece.call as usize], self.indices_of(piece));
            mesh.indices[*cursor..][..indices.len()].copy_from_slice(indices);
            *cursor += indices.len();
        }
    }

    fn indices_of(&self, piece: &Piece) -> &[u32] {
        &self.indices[piece.indices.start as usize..piece.indices.end as usize]
    }
}

impl Group {
    fn of(piece: &Piece) -> Self {
        Self { source: piece.source, extent: piece.extent, index_count: piece.indices.len() as u32 }
    }

    fn try_join(&mut self, piece: &Piece) -> bool {
        let Some(extent) = self.extent.joined(piece.extent) else { return false };
        self.extent = extent;
        self.index_count += piece.indices.len() as u32;
        true
    }
}
