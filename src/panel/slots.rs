//! A panel's items by id and by depth, and the list of those that may have changed.

use super::{Hit, Item};
use crate::{Rect, unique};
use glam::Vec2;
use std::collections::VecDeque;
use std::ops::Range;

/// Names an item in a [`Panel`](super::Panel). It never comes to name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId {
    /// Comes first, so that ids sort in the order of insertion.
    serial: u64,
    slot: usize,
}

/// Sorts items from back to front.
pub(super) type Rank = (i32, ItemId);

/// An item, and what the last update made of it.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub id: ItemId,
    pub item: Item,
    is_touched: bool,
    /// Of its mesh, in its own space.
    bounds: Option<Rect>,
    /// Its room among the panel's vertices.
    pub room: Range<usize>,
    /// How much of the room is in use.
    pub vertex_count: usize,
    pub planned_depth: i32,
    pub pieces: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    entries: Vec<Option<Entry>>,
    vacant: Vec<usize>,
    touched: VecDeque<ItemId>,
    /// As last sorted, then the new items. Sorting it again is quick, since little moves.
    order: Vec<Rank>,
}

impl Slots {
    pub fn insert(&mut self, item: Item) -> ItemId {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() - 1
        });
        let id = ItemId { serial: unique::next(), slot };
        self.order.push((item.depth, id));
        self.touched.push_back(id);
        self.entries[slot] = Some(Entry {
            id,
            planned_depth: item.depth,
            item,
            is_touched: true,
            bounds: None,
            room: 0..0,
            vertex_count: 0,
            pieces: 0..0,
        });
        id
    }

    pub fn remove(&mut self, id: ItemId) -> Option<Entry> {
        let entry = self.entries.get_mut(id.slot)?.take_if(|entry| entry.id == id)?;
        self.vacant.push(id.slot);
        Some(entry)
    }

    pub fn get(&self, id: ItemId) -> Option<&Entry> {
        self.entries.get(id.slot)?.as_ref().filter(|entry| entry.id == id)
    }

    pub fn touch(&mut self, id: ItemId) -> Option<&mut Item> {
        let entry = find(&mut self.entries, id)?;
        if !std::mem::replace(&mut entry.is_touched, true) {
            self.touched.push_back(id);
        }
        Some(&mut entry.item)
    }

    /// Takes an entry off the list of touched ones.
    pub fn next_touched(&mut self) -> Option<&mut Entry> {
        let id = loop {
            let id = self.touched.pop_front()?;
            if self.get(id).is_some() {
                break id;
            }
        };
        let entry = find(&mut self.entries, id)?;
        (entry.is_touched, entry.bounds) = (false, entry.item.mesh.bounds());
        Some(entry)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    pub fn for_each_back_to_front(&mut self, mut visit: impl FnMut(&mut Entry)) {
        let Self { entries, order, .. } = self;
        order.retain_mut(|(depth, id)| {
            find(entries, *id).map(|entry| *depth = entry.item.depth).is_some()
        });
        order.sort();
        for &(_, id) in order.iter() {
            find(entries, id).into_iter().for_each(&mut visit);
        }
    }
}

impl Entry {
    pub fn rank(&self) -> Rank {
        (self.item.depth, self.id)
    }

    /// `point` is in the panel's space.
    pub fn hit(&self, point: Vec2) -> Option<Hit> {
        let item = &self.item;
        if !item.is_shown()
            || item.clip.is_some_and(|clip| !clip.contains(point))
            || !item.transform.matrix2.determinant().is_normal()
        {
            return None;
        }
        let point = item.transform.inverse().transform_point2(point);
        let tag = item
            .regions
            .iter()
            .rev()
            .find(|region| region.rect.contains(point))
            .map(|region| region.tag);
        let bounds = if self.is_touched { item.mesh.bounds() } else { self.bounds };
        let blocks = item.blocks_pointer && bounds.is_some_and(|bounds| bounds.contains(point));
        (blocks || tag.is_some()).then_some(Hit { item: self.id, tag, point })
    }
}

fn find(entries: &mut [Option<Entry>], id: ItemId) -> Option<&mut Entry> {
    entries.get_mut(id.slot)?.as_mut().filter(|entry| entry.id == id)
}
