//! Orders quads so that they take few batches.
//!
//! Layers are drawn in their order. Within a layer, quads may change places unless that would show,
//! so those that share a texture are brought together.

use super::append::{clip_quad, is_inside, is_upright, push_clipped_quad};
use super::text::Pace;
use super::{Batch, Mesh, Vertex};
use crate::atlas::Atlas;
use crate::{Rect, TextureId};
use glam::{Vec2, Vec2Swizzles, Vec4};
use std::ops::Range;

/// In drawing order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Highlight,
    Selection,
    Shadow,
    Outline,
    Fill,
    /// With the placeholders of images.
    Lines,
    Cover,
    Images,
}

impl Layer {
    /// Whether its quads show pictures, and not just the blocks that every page has.
    pub fn has_pictures(self) -> bool {
        matches!(self, Self::Shadow | Self::Outline | Self::Fill | Self::Images)
    }
}

/// Neighbouring quads of one layer and one texture.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub layer: Layer,
    /// Counts up within a layer wherever a run has to stay above the one before it.
    pub stratum: u32,
    /// `None` if any page will do.
    pub texture: Option<TextureId>,
    /// Which mesh the quads are in, where several are joined.
    pub source: u32,
    pub quads: Range<u32>,
}

impl Run {
    /// The stratum of the next run in the layer, which `must_follow` this one or may go anywhere.
    pub fn next_stratum(&self, must_follow: bool) -> u32 {
        /// Each can cost a batch. A longer chain of overlaps is crowded text, not a built-up picture.
        const HIGHEST: u32 = 4;
        if must_follow { (self.stratum + 1).min(HIGHEST) } else { 0 }
    }

    pub fn vertices(&self) -> Range<usize> {
        self.quads.start as usize * 4..self.quads.end as usize * 4
    }
}

/// A mesh of quads alone, and its runs, by which it can be joined with others.
#[derive(Clone, Debug, Default)]
pub(crate) struct LayeredMesh {
    pub mesh: Mesh,
    pub(super) runs: Vec<Run>,
    /// If the quads are a group's tiles, their opacity apart from the label's.
    pub(super) tile_opacity: Option<u8>,
    pub pace: Pace,
}

impl LayeredMesh {
    pub fn clear(&mut self) {
        self.mesh.clear();
        self.runs.clear();
        self.tile_opacity = None;
    }

    /// Cuts the vertices and the runs to `clip`. It leaves the indices as they are.
    #[inline(never)]
    pub(super) fn cut_to(&mut self, clip: Rect) {
        let (quads, mut has_turned) = (self.mesh.vertices.as_chunks_mut().0, false);
        let is_turned_across = |quad: &[Vertex; 4]| !is_upright(quad) && !is_inside(quad, clip);
        for quad in quads {
            if is_turned_across(quad) { has_turned = true } else { clip_quad(quad, clip) }
        }
        if !has_turned {
            return;
        }
        // What is left of a turned quad can take several.
        let whole = std::mem::take(&mut self.mesh.vertices);
        self.runs.retain_mut(|run| {
            let first = self.mesh.vertices.len() as u32 / 4;
            for quad in whole[run.vertices()].as_chunks().0 {
                if is_turned_across(quad) {
                    push_clipped_quad(&mut self.mesh, *quad, clip);
                } else {
                    self.mesh.vertices.extend(quad);
                }
            }
            run.quads = first..self.mesh.vertices.len() as u32 / 4;
            !run.quads.is_empty()
        });
    }
}

/// Puts `runs` into the order that changes texture least often.
pub(super) fn arrange(runs: &mut [Run]) {
    runs.sort_unstable_by_key(|run| {
        (run.layer, run.stratum, run.texture, run.source, run.quads.start)
    });
    // Each stratum starts with the texture that the one before ended on, if it has that.
    let mut current = None;
    for stratum in runs.chunk_by_mut(|a, b| (a.layer, a.stratum) == (b.layer, b.stratum)) {
        stratum.rotate_left(stratum.iter().position(|run| run.texture == current).unwrap_or(0));
        current = stratum[stratum.len() - 1].texture.or(current);
    }
}

/// Adds the batches for `runs`, whose quads lie in the same order.
#[inline(never)]
pub(super) fn batch(runs: &[Run], batches: &mut Vec<Batch>, atlas: &mut Atlas) {
    for run in runs {
        let indices = run.quads.start * 6..run.quads.end * 6;
        match batches.last_mut() {
            Some(last) if run.texture.is_none_or(|own| own == last.texture) => {
                last.indices.end = indices.end
            }
            _ => {
                let texture = run.texture.unwrap_or_else(|| first_texture(runs, atlas));
                batches.push(Batch { texture, indices });
            }
        }
    }
}

/// The texture to start with: that of the first run that needs one, or else any page.
fn first_texture(runs: &[Run], atlas: &mut Atlas) -> TextureId {
    runs.iter().find_map(|run| run.texture).unwrap_or_else(|| atlas.any_page().into())
}

/// A mesh to join with others, moved by `offset` and then cut to `clip`.
pub(crate) struct Part<'a> {
    pub mesh: &'a LayeredMesh,
    pub offset: Vec2,
    pub clip: Rect,
}

/// Joins meshes layer by layer, so that together they take no more batches than one would.
#[derive(Clone, Debug, Default)]
pub(crate) struct Joiner(Vec<Run>);

impl Joiner {
    /// Adds `part(0)` to `part(count - 1)` on top of `joined`.
    pub fn join<'a>(
        &mut self,
        count: usize,
        part: impl Fn(usize) -> Part<'a>,
        joined: &mut Mesh,
        atlas: &mut Atlas,
    ) {
        let runs = &mut self.0;
        runs.clear();
        for source in 0..count as u32 {
            runs.extend(
                part(source as usize).mesh.runs.iter().map(|run| Run { source, ..run.clone() }),
            );
        }
        if runs.is_empty() {
            return;
        }
        arrange(runs);
        let mut texture = first_texture(runs, atlas);
        for run in runs {
            let (Part { mesh, offset, clip }, first) =
                (part(run.source as usize), joined.vertices.len());
            append_quads(joined, &mesh.mesh.vertices[run.vertices()], offset, clip);
            texture = run.texture.unwrap_or(texture);
            joined.index_quads(first..joined.vertices.len(), texture);
        }
    }
}

/// Most quads are whole, and copying one is several times quicker than cutting it.
fn append_quads(joined: &mut Mesh, vertices: &[Vertex], offset: Vec2, clip: Rect) {
    let (min, max) = ((clip.min - offset).xyxy(), (clip.max - offset).xyxy());
    let is_inside = |quad: &[Vertex; 4]| {
        let pair = |first: usize| {
            Vec4::from((Vec2::from(quad[first].position), Vec2::from(quad[first + 1].position)))
        };
        (pair(0).min(pair(2)).cmpge(min) & pair(0).max(pair(2)).cmple(max)).all()
    };
    let mut quads = vertices.as_chunks::<4>().0;
    loop {
        let (whole, rest) = quads.split_at(quads.iter().take_while(|quad| is_inside(quad)).count());
        joined.vertices.extend(whole.as_flattened().iter().map(|vertex| vertex.moved(offset)));
        let [cut, rest @ ..] = rest else { return };
        push_clipped_quad(joined, cut.map(|vertex| vertex.moved(offset)), clip);
        quads = rest;
    }
}
