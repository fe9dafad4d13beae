//! Widgets as items of a panel, which itself knows only meshes and tagged rectangles.

use super::{ChatLog, Drawn, DrawnChat, Label};
use crate::panel::Copied;
use crate::{Engine, HitRegion, Item, ItemId, Layout, Link, Mesh, Panel, Rect, buffer};
use glam::Vec2;
use std::ops::Range;
use std::time::Duration;

impl Label {
    /// [Draws](Self::draw) the label, and [copies](Drawn::copy_to) it to the panel's `item` unless
    /// that shows the same already. Call it in every frame that shows the label.
    pub fn draw_in(
        &mut self,
        panel: &mut Panel,
        item: ItemId,
        engine: &mut Engine,
        now: Duration,
    ) -> Drawn<'_> {
        let drawn = self.draw(engine, now);
        if let Some(item) = outdated(panel, item, (drawn.stamp, drawn.origin), drawn.text) {
            drawn.copy_to(item);
        }
        drawn
    }
}

impl Drawn<'_> {
    /// Gives `item` both meshes, at the label's position, and a hit region for each rectangle of a
    /// link. A region's tag is the link's place in [`Document::links`](crate::Document::links).
    pub fn copy_to(&self, item: &mut Item) {
        fill(
            item,
            [self.text, self.sprites],
            Copied { stamp: self.stamp, origin: self.origin, has_links: true },
        );
        item.regions.clear();
        // A hidden label keeps its layout, but its links must not answer.
        if !item.mesh.is_empty() {
            item.regions.extend(self.layout.link_rects().filter_map(|(link, rect)| {
                let rect = revealed_part(
                    self.layout,
                    link,
                    rect,
                    self.reveal.map_or(usize::MAX, |it| it.offset),
                )?;
                Some(HitRegion { rect: rect.translated(self.origin), tag: link.id().index() })
            }));
        }
        buffer::trim(&mut item.regions);
    }
}

/// The part of a link's `rect` whose text comes before the offset `revealed`.
fn revealed_part(layout: &Layout, link: &Link, rect: Rect, revealed: usize) -> Option<Rect> {
    let Range { start, end } = link.range();
    if end <= revealed || revealed <= start {
        return Some(rect).filter(|_| end <= revealed);
    }
    let line = layout.line_near(rect.center())?;
    let mut part: Option<Rect> = None;
    layout.for_each_selection_rect(
        start.max(line.range.start)..revealed.min(line.range.end),
        |shown| {
            part = part.into_iter().chain(shown.intersection(rect)).reduce(|a, b| a.union(b));
        },
    );
    part
}

impl ChatLog {
    /// Does for a log what [`Label::draw_in`] does for a label.
    pub fn draw_in(
        &mut self,
        panel: &mut Panel,
        item: ItemId,
        engine: &mut Engine,
        now: Duration,
    ) -> DrawnChat<'_> {
        let drawn = self.draw(engine, now);
        if let Some(item) = outdated(panel, item, (drawn.stamp, drawn.origin), drawn.text) {
            drawn.copy_to(item);
        }
        drawn
    }
}

impl DrawnChat<'_> {
    /// Gives a panel's `item` both meshes, at the log's position.
    pub fn copy_to(&self, item: &mut Item) {
        // Regions that the host gave the item stay, and a label's do not.
        if item.copied.is_some_and(|copied| copied.has_links) {
            item.regions.clear();
        }
        fill(
            item,
            [self.text, self.sprites],
            Copied { stamp: self.stamp, origin: self.origin, has_links: false },
        );
    }
}

/// The item, unless it holds the meshes with this stamp at this origin, of which `text` is one.
fn outdated<'a>(
    panel: &'a mut Panel,
    item: ItemId,
    drawing: (u64, Vec2),
    text: &Mesh,
) -> Option<&'a mut Item> {
    let Item { copied, mesh, .. } = panel.get(item)?;
    let was_emptied = mesh.is_empty() && !text.is_empty();
    let is_same = copied.is_some_and(|copied| (copied.stamp, copied.origin) == drawing);
    if was_emptied || !is_same { panel.get_mut(item) } else { None }
}

fn fill(item: &mut Item, meshes: [&Mesh; 2], copied: Copied) {
    item.mesh.clear();
    for mesh in meshes {
        item.mesh.append(mesh, copied.origin);
    }
    item.mesh.trim();
    item.copied = Some(copied);
}
