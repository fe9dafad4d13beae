//! Joins the rows in view into one pair of meshes, cut to the view, and only when one changed.

use super::ChatLog;
use super::look::{Backdrop, Bubble};
use super::rows::{Placed, Row};
use crate::mesh::{DeviceScale, Joiner, Part};
use crate::{Changes, Color, Engine, Input, Mesh, Rect};
use glam::Vec2;
use std::time::Duration;

/// The pictures that are gathered may fill their new page, and need gathering once more.
const GATHERINGS: usize = 3;

/// What to render for a chat log: [`text`](Self::text), then [`sprites`](Self::sprites), both moved
/// by [`origin`](Self::origin). They are cut to the view already, and need no scissor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawnChat<'a> {
    /// The bubbles, then the messages' text meshes, layer by layer.
    pub text: &'a Mesh,
    /// The images.
    pub sprites: &'a Mesh,
    /// The log's position, snapped to device pixels.
    pub origin: Vec2,
    /// What differs from the last time that the log was drawn.
    pub changes: Changes,
    /// The time at which drawing again will give something else, if it ever will by itself.
    pub next_change: Option<Duration>,
    /// Equal stamps mean equal meshes, as for [a label](crate::Drawn::stamp).
    pub stamp: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Meshes {
    text: Mesh,
    sprites: Mesh,
    origin: Vec2,
    stamp: u64,
    /// What the meshes were written for, apart from their rows.
    written_for: Option<Circumstances>,
    joiner: Joiner,
    /// Scratch space for one bubble before it is cut.
    bubble: Mesh,
}

#[derive(Clone, Debug, PartialEq)]
struct Circumstances {
    scale: Option<DeviceScale>,
    /// As bits, so that a size that is no number equals itself.
    size: [u32; 2],
    rows: usize,
    /// With the revision of the sprites.
    bubble: Option<(Bubble, u64)>,
}

impl ChatLog {
    /// Brings the view and its meshes up to date for the time `now`. Call it in every frame that
    /// shows the log, which keeps its glyphs in the atlas.
    pub fn draw(&mut self, engine: &mut Engine, now: Duration) -> DrawnChat<'_> {
        self.store.stamp(now);
        let dragging = self.scroll_with_drag(now);
        self.arrange(engine.as_mut());
        let mut next_change = self.fade_rows(now);
        if let Some(pointer) = dragging {
            self.handle(Input::Move(pointer));
            next_change = Some(now);
        }
        self.follow_rows();

        let circumstances = Some(Circumstances {
            scale: engine.scale,
            size: self.size.to_array().map(f32::to_bits),
            rows: self.rows.live.len(),
            bubble: self.bubble.clone().map(|bubble| (bubble, engine.sprites().revision())),
        });
        let rewrite = self.meshes.written_for != circumstances;
        self.meshes.written_for = circumstances;

        let mut changes = Changes { text: rewrite, sprites: rewrite, origin: false };
        let mut rows_change = self.draw_rows(&mut changes, engine, now);
        // Bubbles and lines may be on a page that no row keeps.
        changes.text = changes.text || !engine.pictures.keep(&self.meshes.text);
        self.join_rows(changes, engine);
        for _ in 0..GATHERINGS {
            if !(changes.any() && engine.pictures.gather([&self.meshes.text, &self.meshes.sprites]))
            {
                break;
            }
            self.rows.live.iter_mut().for_each(|row| row.label.outdate_meshes());
            rows_change = self.draw_rows(&mut changes, engine, now);
            self.join_rows(changes, engine);
        }
        let next_change = next_change.into_iter().chain(rows_change).min();

        let origin = engine.scale.map_or(self.meshes.origin, |s| s.snap_point(self.position));
        changes.origin = std::mem::replace(&mut self.meshes.origin, origin) != origin;
        let Meshes { text, sprites, stamp, .. } = &self.meshes;
        DrawnChat { text, sprites, origin, changes, next_change, stamp: *stamp }
    }

    /// Returns when some opacity next changes.
    fn fade_rows(&mut self, now: Duration) -> Option<Duration> {
        let is_in_use = self.anchor().is_some()
            || self.attention().focused.is_some()
            || self.interaction.selected().is_some();
        let fade = self.fading.filter(|_| !is_in_use);
        let changes = self.rows.live.iter_mut().filter_map(|row| {
            let faded = fade.and_then(|fade| Some(fade.at(self.store.get(row.id)?.time?, now)));
            let (opacity, next_change) = faded.unwrap_or((1.0, None));
            row.opacity = opacity * self.opacity;
            row.label.set_opacity(row.opacity);
            next_change
        });
        changes.min()
    }

    /// Notes in `changes` what is new in any row. Returns when one next changes by itself.
    fn draw_rows(
        &mut self,
        changes: &mut Changes,
        engine: &mut Engine,
        now: Duration,
    ) -> Option<Duration> {
        let (scale, padding) = (engine.scale.unwrap_or(DeviceScale::ONE), self.rows.padding);
        let next_changes = self.rows.live.iter_mut().filter_map(|row| {
            let placed = place(row, padding, self.size, scale);
            let has_moved = row.placed.replace(placed) != Some(placed);
            row.label.set_viewport(placed.clip.translated(-placed.text_origin));
            let drawn = row.label.draw(engine, now);
            changes.text |= has_moved || drawn.changes.text;
            changes.sprites |= has_moved || drawn.changes.sprites;
            drawn.next_change
        });
        next_changes.min()
    }

    fn join_rows(&mut self, changes: Changes, engine: &mut Engine) {
        let Self { meshes, rows, bubble, .. } = self;
        if changes.text {
            meshes.text.clear();
            if let (Some(bubble), Some(scale)) = (bubble, engine.scale) {
                let shown = rows.live.iter().filter(|row| row.opacity > 0.0);
                shown.for_each(|row| meshes.add_bubble(bubble, row, scale, engine));
            }
        }
        if changes.sprites {
            meshes.sprites.clear();
        }
        let joined = [(changes.text, &mut meshes.text), (changes.sprites, &mut meshes.sprites)];
        for (which, (_, joined)) in
            joined.into_iter().enumerate().filter(|(_, (is_new, _))| *is_new)
        {
            let part = |index: usize| {
                let row = &rows.live[index];
                let Placed { text_origin, clip, .. } =
                    row.placed.expect("every row was just drawn");
                Part { mesh: row.label.last_meshes()[which], offset: text_origin, clip }
            };
            meshes.joiner.join(rows.live.len(), part, joined, &mut engine.pictures.atlas);
            joined.trim();
            meshes.stamp = engine.stamps.take();
        }
    }
}

/// The top and bottom of a view of `size` cut exactly. Elsewhere ink may stray from its message by
/// the height of a line, as italics and outlines do.
fn place(row: &Row, padding: Vec2, size: Vec2, scale: DeviceScale) -> Placed {
    let lines = row.label.last_layout().lines().iter();
    let stray = lines.map(|line| line.rect.height()).reduce(f32::min).unwrap_or(0.0).floor();
    let (top, bottom) = (scale.snap(row.top), scale.snap(row.top + row.height));
    let clip = Rect {
        min: Vec2::new(-stray, (top - stray).max(0.0)),
        max: Vec2::new(size.x + stray, (bottom + stray).min(size.y)),
    };
    Placed { top, bottom, text_origin: scale.snap_point(padding) + Vec2::Y * top, clip }
}

impl Meshes {
    fn add_bubble(&mut self, bubble: &Bubble, row: &Row, scale: DeviceScale, engine: &mut Engine) {
        let lines = row.label.last_layout().lines().iter().map(|line| line.rect);
        let text = lines.reduce(|all, line| all.union(line));
        let Some((text, placed)) = text.zip(row.placed) else { return };
        let right = scale.snap(text.max.x + 2.0 * bubble.padding.x);
        let rect = Rect {
            min: Vec2::new(scale.snap(text.min.x), placed.top),
            max: Vec2::new(right, placed.bottom),
        };
        self.bubble.clear();
        match &bubble.backdrop {
            &Backdrop::Solid(color) => {
                self.bubble.push_solid(rect, color, &mut engine.pictures.atlas)
            }
            Backdrop::Sprite(name, fill) => {
                let Some(sprite) = engine.sprites().sprite(name) else { return };
                // A fill that is refused leaves the mesh empty.
                let _ = self.bubble.fill(sprite, rect, fill.display_scale(scale.get()));
            }
        }
        let opacity = Color::WHITE.faded(row.opacity).a;
        for vertex in &mut self.bubble.vertices {
            vertex.color = vertex.color.map(|channel| crate::color::product(channel, opacity));
        }
        self.text.append_clipped(&self.bubble, Vec2::ZERO, placed.clip);
    }
}
