//! Labels as items of a panel, which itself knows only meshes and tagged rectangles.

use super::{Drawn, Label};
use crate::{Engine, HitRegion, Item, ItemId, Panel};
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
        let is_unfilled =
            !drawn.text.is_empty() && panel.get(item).is_some_and(|item| item.mesh.is_empty());
        if (drawn.changes.any() || is_unfilled)
            && let Some(item) = panel.get_mut(item)
        {
            drawn.copy_to(item);
        }
        drawn
    }
}

impl Drawn<'_> {
    /// Gives `item` both meshes, at the label's position, and a hit region for each rectangle of a
    /// link. A region's tag is the link's place in [`Document::links`](crate::Document::links).
    pub fn copy_to(&self, item: &mut Item) {
        item.mesh.clear();
        item.mesh.append(self.text, self.origin);
        item.mesh.append(self.sprites, self.origin);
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
