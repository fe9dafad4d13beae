//! Runs a label's stages, from the earliest that is outdated: shaping, wrapping, then the meshes.

use super::{Changes, Drawn, Label, Stage};
use crate::mesh::{self, Dependencies, DeviceScale, FrameTime, Moment, Pictures};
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
        let (scale, view) = (engine.scale.filter(|_| self.is_shown()), self.view_of_layout());
        if (self.scale, self.view) != (scale, view) {
            (self.scale, self.view) = (scale, view);
            self.outdate(Stage::Mesh);
        }
        let outdated = self.outdated.take();
        let is_outdated = outdated.is_some();
        let mut changes = match scale {
            Some(_)
                if outdated == Some(Stage::Fade) && self.fade_in_place(&mut engine.pictures) =>
            {
                Changes { text: true, ..Changes::default() }
            }
            Some(scale) => self.update_meshes(is_outdated, scale, now, engine),
            None => {
                self.text.clear();
                self.sprites.clear();
                self.is_animated = false;
                self.forget_sizes();
                Changes { text: is_outdated, sprites: is_outdated, origin: false }
            }
        };
        let origin = scale.map_or(self.origin, |scale| scale.snap_point(self.position));
        changes.origin = std::mem::replace(&mut self.origin, origin) != origin;
        if changes.text || changes.sprites {
            self.mesh_stamp = engine.stamps.take();
        }
        Drawn {
            text: &self.text.mesh,
            sprites: &self.sprites.quads.mesh,
            origin,
            changes,
            stamp: self.mesh_stamp,
            next_change: if self.is_animated { self.next_change() } else { None },
            layout: &self.layout,
            reveal: &self.reveal,
        }
    }

    /// Returns whether the meshes could take a new opacity without being written again.
    #[inline(never)]
    fn fade_in_place(&mut self, pictures: &mut Pictures) -> bool {
        let is_faded = !self.is_animated
            && mesh::fade_tiles(&mut self.text, &self.layout, self.opacity)
            && pictures.keep(&self.text.mesh);
        if is_faded {
            pictures.report([&self.text.mesh, &self.sprites.quads.mesh]);
        }
        is_faded
    }

    #[inline]
    fn update_meshes(
        &mut self,
        is_outdated: bool,
        scale: DeviceScale,
        now: Duration,
        engine: &mut Engine,
    ) -> Changes {
        let pictures = &mut engine.pictures;
        let rewrite = is_outdated
            || !(pictures.keep(&self.text.mesh) && pictures.keep(&self.sprites.quads.mesh));
        let mut changes = Changes { text: rewrite, sprites: rewrite, origin: false };
        if rewrite || self.is_animated {
            pictures.atlas.note_time(now);
            let instant = FrameTime { time: now, frame: pictures.atlas.frame() };
            let elapsed = now.saturating_sub(self.start_time);
            if is_outdated {
                self.resizing.observe(&self.layout, scale, instant);
            }
            if self.is_animated {
                self.note_what_time_changed(&mut changes, instant, elapsed, pictures);
            }
            if changes.text || self.sprites.is_due(elapsed) {
                self.write_meshes(&mut changes, scale, elapsed, engine);
                if engine.pictures.gather([&self.text.mesh, &self.sprites.quads.mesh]) {
                    changes = self.write_gathered(scale, elapsed, engine);
                }
                self.is_animated = !self.dependencies.is_empty()
                    || self.lacks_pictures
                    || self.resizing.is_moving()
                    || self.sprites.has_clips();
            }
        }
        engine.pictures.report([&self.text.mesh, &self.sprites.quads.mesh]);
        changes
    }

    fn note_what_time_changed(
        &mut self,
        changes: &mut Changes,
        now: FrameTime,
        elapsed: Duration,
        pictures: &Pictures,
    ) {
        let needs = |flag| self.dependencies.contains(flag);
        let can_sharpen =
            self.resizing.settles(now) || (self.lacks_pictures && !pictures.atlas.is_overloaded());
        changes.sprites |= can_sharpen;
        changes.text |= can_sharpen
            || (needs(Dependencies::REST)
                && self.text.pace.is_at_rest(FrameTime { time: elapsed, ..now }))
            || (needs(Dependencies::TIME) && self.text_time != elapsed)
            || (needs(Dependencies::FRAMES) && self.sprites.is_due(elapsed));
    }

    #[cold]
    fn write_gathered(
        &mut self,
        scale: DeviceScale,
        elapsed: Duration,
        engine: &mut Engine,
    ) -> Changes {
        let mut changes = Changes { text: true, sprites: true, origin: false };
        self.write_meshes(&mut changes, scale, elapsed, engine);
        changes
    }

    /// Writes the meshes that `changes` names, and moves the sprites on if theirs is not among them.
    #[inline(always)]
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
        let (options, refusals) = (&engine.layouter.options, engine.pictures.atlas.refusals());
        let end = self.layout.end_of_budget(self.view, options.limits.label_quads);
        let moment = Moment {
            scale,
            opacity: self.opacity,
            elapsed,
            revealed: self.revealed().min(end.unwrap_or(usize::MAX)),
            selection: accents.and_then(|accents| accents.selection()),
            view: self.view,
            resizing: &self.resizing,
            hints: options.hinting && options.rasterizer.can_hint(),
            has_subpixels: options.rasterizer.has_subpixels(),
        };
        if changes.text {
            self.dependencies =
                mesh::write_text(&self.layout, &moment, &mut engine.pictures, &mut self.text);
            self.text_time = elapsed;
        }
        let rewrites_sprites = changes.sprites;
        if rewrites_sprites {
            self.sprites.write(&self.layout, &moment, &mut engine.pictures);
        } else if self.sprites.is_due(elapsed) {
            changes.sprites = self.sprites.advance(&moment, &mut engine.pictures);
        }
        let was_refused = engine.pictures.atlas.refusals() != refusals;
        self.lacks_pictures = was_refused || (self.lacks_pictures && !rewrites_sprites);
        if accents.is_some() {
            std::mem::swap(&mut self.own_paints, &mut self.layout.shaped.document.paints);
        }
    }

    fn next_change(&self) -> Option<Duration> {
        let needs = |flag| self.dependencies.contains(flag);
        let animated = if needs(Dependencies::TIME) {
            Some(self.text_time)
        } else {
            self.sprites.next_change()
        };
        let rested = self.text.pace.rest_time().filter(|_| needs(Dependencies::REST));
        let since_start = animated.into_iter().chain(rested);
        let times = since_start.filter_map(|due| due.checked_add(self.start_time));
        times.chain(self.resizing.settles_at()).min()
    }
}
