//! Many meshes as few draw calls. Items are sorted by depth and merged wherever that cannot change
//! the picture, and an update costs only what changed. Nothing here knows of text.

mod calls;
mod item;
mod overlap;
mod pieces;
mod plan;
mod queue;
mod slots;
mod vertices;

pub use calls::{CallContent, DrawCall, PanelChanges, PanelFrame};
pub(crate) use item::Copied;
pub use item::{Hit, HitRegion, Item};
pub use queue::{QueueMode, RenderQueue};
pub use slots::ItemId;

use crate::{Mesh, Rect};
use glam::Vec2;
use plan::Plan;
use queue::Numbering;
use slots::Slots;
use vertices::VertexWriter;

/// Holds [`Item`]s, and turns them into one mesh and a short list of draw calls.
///
/// ```
/// use quadtext::{CallContent, Item, Mesh, Panel};
///
/// let mut panel = Panel::new();
/// let window = panel.insert(Item::new(Mesh::default()).depth(0));
/// let sparks = panel.insert(Item::external().depth(1));
///
/// let frame = panel.update();
/// for call in frame.calls {
///     match &call.content {
///         CallContent::Triangles { batch, material } => { /* Draw that part of `frame.mesh`. */ }
///         CallContent::External(item) => assert_eq!(*item, sparks),
///     }
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Panel {
    slots: Slots,
    clip: Option<Rect>,
    mesh: Mesh,
    vertices: VertexWriter,
    plan: Plan,
    is_plan_outdated: bool,
    numbering: Numbering,
}

impl Panel {
    /// An empty panel with no clip.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an item, in front of those that have the same depth.
    pub fn insert(&mut self, item: Item) -> ItemId {
        self.is_plan_outdated = true;
        self.slots.insert(item)
    }

    /// Takes an item out.
    pub fn remove(&mut self, id: ItemId) -> Option<Item> {
        let entry = self.slots.remove(id)?;
        self.vertices.release(&entry);
        self.is_plan_outdated = true;
        Some(entry.item)
    }

    /// The item, unless it was removed.
    pub fn get(&self, id: ItemId) -> Option<&Item> {
        Some(&self.slots.get(id)?.item)
    }

    /// The item, to change in any way. The next update finds out what differs.
    pub fn get_mut(&mut self, id: ItemId) -> Option<&mut Item> {
        self.slots.touch(id)
    }

    /// Shows, and hit-tests, only what lies in `clip`.
    pub fn set_clip(&mut self, clip: impl Into<Option<Rect>>) {
        let clip = clip.into();
        self.is_plan_outdated |= std::mem::replace(&mut self.clip, clip) != clip;
    }

    /// Sets how the calls are numbered in a [`RenderQueue`].
    pub fn set_queue_mode(&mut self, mode: QueueMode) {
        self.numbering.mode = mode;
    }

    /// Brings the mesh and the calls up to date, as the only panel in its render queue.
    pub fn update(&mut self) -> PanelFrame<'_> {
        self.update_in(&mut RenderQueue::new())
    }

    /// Brings the mesh and the calls up to date, and numbers the calls after those in `queue`.
    pub fn update_in(&mut self, queue: &mut RenderQueue) -> PanelFrame<'_> {
        self.vertices.start_frame();
        while let Some(entry) = self.slots.next_touched() {
            self.is_plan_outdated |= self.vertices.write(entry, &mut self.mesh.vertices);
            self.is_plan_outdated =
                self.is_plan_outdated || !self.plan.still_fits(entry, &self.mesh, self.clip);
        }
        self.is_plan_outdated |= self.vertices.compact(&mut self.slots, &mut self.mesh.vertices);
        let is_rebuilt = std::mem::take(&mut self.is_plan_outdated);
        if is_rebuilt {
            self.plan.rebuild(&mut self.slots, self.clip, &mut self.mesh);
        }
        let is_renumbered = self.numbering.number(&mut self.plan.calls, is_rebuilt, queue);
        let changes = PanelChanges {
            vertices: self.vertices.written(),
            indices: is_rebuilt,
            calls: is_rebuilt || is_renumbered,
            externals: self.numbering.moved(),
        };
        PanelFrame { mesh: &self.mesh, calls: &self.plan.calls, changes }
    }

    /// The frontmost item under `point`, which is in the panel's space.
    pub fn hit(&self, point: impl Into<Vec2>) -> Option<Hit> {
        let point = point.into();
        let entries =
            self.slots.iter().filter(|_| self.clip.is_none_or(|clip| clip.contains(point)));
        let hits = entries.filter_map(|entry| Some((entry.rank(), entry.hit(point)?)));
        hits.max_by_key(|&(rank, _)| rank).map(|(_, hit)| hit)
    }
}
