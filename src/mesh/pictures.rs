//! Everything that quads are textured from, and what a mesh owes the atlas in each frame.

use super::text::Group;
use super::{Mesh, Vertex};
use crate::atlas::{Atlas, Census};
use crate::sprite::{SheetUploads, SpriteSheet};
use crate::texture::PageId;
use glam::Vec2;
use smallvec::SmallVec;
use std::sync::Arc;

/// A widget that takes more draw calls than this has its pictures gathered.
const MOST_BATCHES: usize = 8;
/// However many of those go to sheets, the atlas may take this many.
const BATCHES_FOR_PAGES: usize = 4;
/// Moving a widget off a page that it fills more of would only fill another.
const SPARSE: f32 = 0.45;
/// So would moving a picture with a side over this share of the page's, since few of those fit one.
const BULKY: f32 = 0.25;

pub(crate) struct Pictures {
    pub atlas: Atlas,
    pub sheets: SheetUploads,
    pub(super) group: Group,
    /// Scratch space for putting quads in another order.
    pub(super) spare_vertices: Vec<Vertex>,
}

impl Pictures {
    pub fn new(atlas: Atlas) -> Self {
        Self {
            atlas,
            sheets: SheetUploads::default(),
            group: Group::default(),
            spare_vertices: Vec::new(),
        }
    }

    /// Queues a sheet's images, and returns it as the engine holds it.
    pub fn upload(&mut self, sheet: SpriteSheet) -> Arc<SpriteSheet> {
        self.sheets.upload(sheet, &mut self.atlas.updates)
    }

    /// Keeps the pages of an unchanged mesh for this frame. Returns whether it may still be shown.
    #[inline]
    pub fn keep(&mut self, mesh: &Mesh) -> bool {
        pages_of(mesh).all(|page| self.atlas.keep(page))
    }

    pub fn has_pages_of(&self, mesh: &Mesh) -> bool {
        pages_of(mesh).all(|page| self.atlas.has_page(page))
    }

    /// Tells the atlas which pictures `meshes` show, if it is asking in this frame.
    #[inline]
    pub fn report(&mut self, meshes: [&Mesh; 2]) {
        if let Some(census) = self.atlas.census() {
            enter(meshes, census);
        }
    }

    /// If a widget's `meshes` take too many batches, closes the pages that they use least. Returns
    /// whether it did; writing the meshes again then brings those pictures onto the newest page.
    #[inline]
    pub fn gather(&mut self, meshes: [&Mesh; 2]) -> bool {
        meshes[0].batches.len() + meshes[1].batches.len() > MOST_BATCHES && self.drain_for(meshes)
    }

    #[cold]
    fn drain_for(&mut self, meshes: [&Mesh; 2]) -> bool {
        let mut batches: SmallVec<[PageId; 16]> = meshes.into_iter().flat_map(pages_of).collect();
        let on_sheets = meshes[0].batches.len() + meshes[1].batches.len() - batches.len();
        let (allowed, before) =
            (MOST_BATCHES.saturating_sub(on_sheets).max(BATCHES_FOR_PAGES), batches.len());
        let mut census = Census::default();
        enter(meshes, &mut census);
        let populations = self.atlas.count(census);
        let population = |page: &PageId| populations.get(page).copied().unwrap_or_default();
        while batches.len() > allowed {
            let is_worth_leaving = |page: &PageId| {
                self.atlas.is_closed(*page)
                    && population(page).share < SPARSE
                    && population(page).longest_side < BULKY
            };
            let candidates = batches.iter().copied().filter(is_worth_leaving);
            let by_share =
                |a: &PageId, b: &PageId| population(a).share.total_cmp(&population(b).share);
            let Some(sparsest) = candidates.min_by(by_share) else { break };
            self.atlas.drain(sparsest);
            batches.retain(|page| *page != sparsest);
        }
        batches.len() < before
    }

    /// Gives up the room of the sheets that were removed. Call it once the frame's updates are
    /// handed over, since that frame may still show them.
    #[inline]
    pub fn release_retired_sheets(&mut self) {
        if self.sheets.has_retired() {
            self.sheets.release_retired(&mut self.atlas.updates);
            // A recipe names an image by its place, which another image may now take.
            self.atlas.forget_recipes();
            self.group = Group::default();
        }
    }
}

#[inline]
fn pages_of(mesh: &Mesh) -> impl Iterator<Item = PageId> {
    mesh.batches.iter().filter_map(|batch| batch.texture.page())
}

#[inline(never)]
fn enter(meshes: [&Mesh; 2], census: &mut Census) {
    for mesh in meshes {
        for (batch, page) in
            mesh.batches.iter().filter_map(|batch| Some((batch, batch.texture.page()?)))
        {
            for &[_, top_left, _, _, bottom_right, _] in mesh.indices_of(batch).as_chunks().0 {
                let [from, to] =
                    [top_left, bottom_right].map(|index| mesh.vertices[index as usize].uv);
                census.enter(page, Vec2::from(from).midpoint(to.into()));
            }
        }
    }
}
