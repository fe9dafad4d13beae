//! Widgets as items of a panel, which itself knows only meshes and tagged rectangles.

use super::{Changes, ChatLog, Drawn, DrawnChat, Label};
use crate::{Engine, HitRegion, Item, ItemId, Mesh, Panel};
use glam::Vec2;
use std::time::Duration;

impl Label {
    /// [Draws](Self::draw) the label, and [copies](Drawn::copy_to) it to the panel's `item` if it
    /// changed or the item is empty. Call it in every frame that shows the label, in place of
    /// `draw` and always with the same item.
    pub fn draw_in(
        &mut self,
        panel: &mut Panel,
        item: ItemId,
        engine: &mut Engine,
        now: Duration,
    ) -> Drawn<'_> {
        let drawn = self.draw(engine, now);
        if let Some(item) = outdated(panel, item, drawn.changes, drawn.text) {
            drawn.copy_to(item);
        }
        drawn
    }
}

impl Drawn<'_> {
    /// Gives `item` both meshes, at the label's position, and a hit region for each rectangle of a
    /// link. A region's tag is the link's place in [`Document::links`](crate::Document::links).
    pub fn copy_to(&self, item: &mut Item) {
        fill(item, [self.text, self.sprites], self.origin);
        item.regions.clear();
        // A hidden label keeps its layout, but its links must not answer.
        if !item.mesh.is_empty() {
            item.regions.extend(self.layout.link_rects().map(|(link, rect)| HitRegion {
                rect: rect.translated(self.origin),
                tag: link.id().index(),
            }));
        }
    }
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
        if let Some(item) = outdated(panel, item, drawn.changes, drawn.text) {
            drawn.copy_to(item);
        }
        drawn
    }
}

impl DrawnChat<'_> {
    /// Gives a panel's `item` both meshes, at the log's position.
    pub fn copy_to(&self, item: &mut Item) {
        fill(item, [self.text, self.sprites], self.origin);
    }
}

/// The item, if its widget has changed or it has yet to be given the widget's `text`.
fn outdated<'a>(
    panel: &'a mut Panel,
    item: ItemId,
    changes: Changes,
    text: &Mesh,
) -> Option<&'a mut Item> {
    let is_unfilled = !text.is_empty() && panel.get(item)?.mesh.is_empty();
    if changes.any() || is_unfilled { panel.get_mut(item) } else { None }
}

fn fill(item: &mut Item, meshes: [&Mesh; 2], origin: Vec2) {
    item.mesh.clear();
    for mesh in meshes {
        item.mesh.append(mesh, origin);
    }
}
