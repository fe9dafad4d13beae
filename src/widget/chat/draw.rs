//! Joins the rows in view into one pair of meshes, cut to the view, and only when one changed.

use super::ChatLog;
use super::look::{Backdrop, Bubble};
use super::rows::Row;
use crate::mesh::DeviceScale;
use crate::{Changes, Color, Engine, Input, Mesh, Rect, TextureId};
use glam::Vec2;
use std::time::Duration;

/// What to render for a chat log: [`text`](Self::text), then [`sprites`](Self::sprites), both moved
/// by [`origin`](Self::origin). They are cut to the view already, and need no scissor.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawnChat<'a> {
    /// The bubbles, then the text mesh of each message.
    pub text: &'a Mesh,
    /// The images.
    pub sprites: &'a Mesh,
    /// The log's position, snapped to device pixels.
    pub origin: Vec2,
    /// What differs from the last time that the log was drawn.
    pub changes: Changes,
    /// The time at which drawing again will give something else, if it ever will by itself.
    pub next_change: Option<Duration>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Meshes {
    text: Mesh,
    sprites: Mesh,
    origin: Vec2,
    /// What the meshes were written for, apart from their rows.
    written_for: Option<Circumstances>,
    /// The page that solid bubbles are drawn from.
    solid_page: Option<TextureId>,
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
        let has_page = self.meshes.solid_page.is_none_or(|page| engine.atlas.keep(page));
        let rewrite = self.meshes.written_for != circumstances || !has_page;
        self.meshes.written_for = circumstances;

        let mut changes = Changes { text: rewrite, sprites: rewrite, origin: false };
        let snap = |scale: Option<DeviceScale>, point| scale.map_or(point, |s| s.snap_point(point));
        for row in &mut self.rows.live {
            let at = snap(engine.scale, self.rows.padding + Vec2::Y * row.top);
            let has_moved = row.drawn_at.replace(at) != Some(at);
            let drawn = row.label.draw(engine, now);
            changes.text |= has_moved || drawn.changes.text;
            changes.sprites |= has_moved || drawn.changes.sprites;
            next_change = next_change.into_iter().chain(drawn.next_change).min();
        }
        self.join_rows(changes, engine);

        let origin = engine.scale.map_or(self.meshes.origin, |s| s.snap_point(self.position));
        changes.origin = std::mem::replace(&mut self.meshes.origin, origin) != origin;
        let Meshes { text, sprites, .. } = &self.meshes;
        DrawnChat { text, sprites, origin, changes, next_change }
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

    fn join_rows(&mut self, changes: Changes, engine: &mut Engine) {
        let Self { meshes, rows, bubble, size, .. } = self;
        let rows = rows.live.iter().filter(|row| row.opacity > 0.0);
        if changes.text {
            meshes.text.clear();
            meshes.solid_page = None;
            if let (Some(bubble), Some(scale)) = (bubble, engine.scale) {
                rows.clone().for_each(|row| meshes.add_bubble(bubble, row, *size, scale, engine));
            }
        }
        if changes.sprites {
            meshes.sprites.clear();
        }
        for (row, at) in rows.filter_map(|row| Some((row, row.drawn_at?))) {
            let ([text, sprites], clip) = (row.label.last_meshes(), clip_for(row, *size));
            if changes.text {
                append_within(&mut meshes.text, text, at, clip);
            }
            if changes.sprites {
                append_within(&mut meshes.sprites, sprites, at, clip);
            }
        }
    }
}

/// Most rows are whole, and copying them is several times quicker than cutting each quad.
fn append_within(joined: &mut Mesh, mesh: &Mesh, at: Vec2, clip: Rect) {
    if mesh.bounds().is_some_and(|ink| clip.union(ink.translated(at)) == clip) {
        joined.append(mesh, at);
    } else {
        joined.append_clipped(mesh, at, clip);
    }
}

/// The view's top and bottom cut exactly. Elsewhere ink may stray from its message by the height
/// of a line, as italics and outlines do.
fn clip_for(row: &Row, size: Vec2) -> Rect {
    let lines = row.label.last_layout().lines().iter();
    let stray = lines.map(|line| line.rect.height()).reduce(f32::min).unwrap_or(0.0).floor();
    Rect {
        min: Vec2::new(-stray, (row.top - stray).max(0.0)),
        max: Vec2::new(size.x + stray, (row.top + row.height + stray).min(size.y)),
    }
}

impl Meshes {
    fn add_bubble(
        &mut self,
        bubble: &Bubble,
        row: &Row,
        size: Vec2,
        scale: DeviceScale,
        engine: &mut Engine,
    ) {
        let lines = row.label.last_layout().lines().iter().map(|line| line.rect);
        let Some(text) = lines.reduce(|all, line| all.union(line)) else { return };
        let rect = Rect {
            min: scale.snap_point(Vec2::new(text.min.x, row.top)),
            max: scale
                .snap_point(Vec2::new(text.max.x + 2.0 * bubble.padding.x, row.top + row.height)),
        };
        self.bubble.clear();
        match &bubble.backdrop {
            &Backdrop::Solid(color) => {
                self.solid_page = Some(self.bubble.push_solid(rect, color, &mut engine.atlas));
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
        self.text.append_clipped(&self.bubble, Vec2::ZERO, clip_for(row, size));
    }
}
