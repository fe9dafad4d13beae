//! Runs a label's stages, from the earliest that is outdated: shaping, wrapping, then the meshes.

use super::{Changes, Drawn, Label, Stage};
use crate::mesh::{self, DeviceScale, Moment};
use crate::{Engine, Layout, Layouter};
use glam::Vec2;
use std::time::Duration;

impl Label {
    /// Brings the layout up to date, without touching the atlas. It takes the [`Engine`] or, on
    /// another thread, a [`Layouter`].
    pub fn layout(&mut self, layouter: &mut impl AsMut<Layouter>) -> &Layout {
        let layouter = layouter.as_mut();
        let revision = layouter.revision_for(self.document());
        if self.outdated == Some(Stage::Shape) || self.revision != revision {
            layouter.shape(&mut self.layout.shaped);
            (self.revision, self.outdated) = (revision, Some(Stage::Wrap));
        }
        if self.outdated == Some(Stage::Wrap) {
            self.layout.wrap(&self.text_box, &layouter.options.limits);
            layouter.work.wrapped += 1;
            self.outdated = Some(Stage::Mesh);
        }
        &self.layout
    }

    /// The [size](Layout::size) of the text, before or after it is drawn.
    pub fn measure(&mut self, layouter: &mut impl AsMut<Layouter>) -> Vec2 {
        self.layout(layouter).size()
    }

    /// Brings the meshes up to date for the time `now`. Call it in every frame that shows the
    /// label, which keeps its glyphs in the atlas.
    pub fn draw(&mut self, engine: &mut Engine, now: Duration) -> Drawn<'_> {
        self.layout(engine);
        self.follow_layout();
        let elapsed = now.saturating_sub(self.start_time);
        let scale = engine.scale.filter(|_| self.is_shown());
        let has_pages = self.text.batches.iter().all(|batch| engine.atlas.keep(batch.texture));
        let rewrite = self.outdated.take().is_some() || self.scale != scale || !has_pages;
        let has_moved_on = self.effects_time.is_some_and(|shown| shown != elapsed);
        let mut changes =
            Changes { text: rewrite || has_moved_on, sprites: rewrite, origin: false };
        if let Some(scale) = scale {
            self.write_meshes(&mut changes, scale, elapsed, engine);
        } else {
            self.text.clear();
            self.effects_time = None;
            self.sprites.clear();
        }

        let origin = scale.map_or(self.origin, |scale| scale.snap_point(self.position));
        changes.origin = origin != self.origin;
        (self.scale, self.origin) = (scale, origin);
        if changes.text || changes.sprites {
            self.mesh_stamp = engine.stamps.take();
        }

        let next_change = self
            .effects_time
            .or(self.sprites.next_change())
            .and_then(|due| due.checked_add(self.start_time));
        Drawn {
            text: &self.text,
            sprites: &self.sprites.mesh,
            origin,
            changes,
            stamp: self.mesh_stamp,
            next_change,
            layout: &self.layout,
        }
    }

    /// Writes the meshes that `changes` names, and moves the sprites on if theirs is not among them.
    #[inline]
    fn write_meshes(
        &mut self,
        changes: &mut Changes,
        scale: DeviceScale,
        elapsed: Duration,
        engine: &mut Engine,
    ) {
        // The document is lent accented paints for as long as the meshes take.
        let accents = self.accents.as_ref().filter(|_| changes.text);
        let paints = &mut self.layout.shaped.document.paints;
        if let Some(accents) = accents {
            self.own_paints.copy_from(paints);
            accents.apply(paints);
        }
        let selection = accents.and_then(|accents| accents.selection());
        let moment =
            Moment { scale, opacity: self.opacity, elapsed, revealed: self.revealed(), selection };
        if changes.text {
            let moves = mesh::write_text(&self.layout, &moment, &mut engine.atlas, &mut self.text);
            self.effects_time = moves.then_some(elapsed);
        }
        if changes.sprites {
            self.sprites.write(&self.layout, &moment);
        } else {
            changes.sprites = self.sprites.advance(scale, elapsed);
        }
        if accents.is_some() {
            std::mem::swap(&mut self.own_paints, &mut self.layout.shaped.document.paints);
        }
    }
}
