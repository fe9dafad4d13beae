//! A layout's sprite mesh: one quad over each placeholder that has something to show.
//! When time moves on, only the quads whose frame changed are written again.

use super::device::DeviceScale;
use super::moment::clip_quad;
use super::quads::quad;
use super::{Mesh, Moment, Vertex};
use crate::{Clip, Color, Filter, Layout, Rect, Sprite, TextureId};
use glam::Vec2;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub(crate) struct SpriteMesh {
    pub mesh: Mesh,
    /// One for each quad.
    shown: Vec<Shown>,
    clip: Option<Rect>,
    /// The time since the start at which some frame changes.
    next_change: Option<Duration>,
    /// The time since the start that the quads show.
    elapsed: Duration,
}

#[derive(Clone, Debug)]
struct Shown {
    clip: Clip,
    frame: usize,
    rect: Rect,
    color: [u8; 4],
    texture: TextureId,
}

impl SpriteMesh {
    pub fn clear(&mut self) {
        self.mesh.clear();
        self.shown.clear();
        self.next_change = None;
    }

    pub fn next_change(&self) -> Option<Duration> {
        self.next_change
    }

    /// Fills the mesh afresh.
    pub fn write(
        &mut self,
        layout: &Layout,
        &Moment { scale, opacity, elapsed, revealed, .. }: &Moment,
    ) {
        self.clear();
        self.clip = layout.clip;
        for image in layout.images().filter(|image| image.offset < revealed) {
            let Some(clip) = image.clip else { continue };
            let Some(sprite) = clip.frames().iter().find_map(|frame| frame.sprite()) else {
                continue;
            };
            let text = layout.color_at(image.offset);
            let tint =
                if image.image.takes_text_color { text } else { Color::WHITE.with_alpha(text.a) };
            let color = image.image.color.tinted(tint).faded(opacity).premultiplied();
            self.shown.push(Shown {
                clip: clip.clone(),
                frame: usize::MAX,
                rect: image.rect,
                color,
                texture: sprite.texture.id,
            });
        }
        if !self.shown.is_empty() {
            self.mesh.vertices.resize(self.shown.len() * 4, Vertex::default());
            self.show(scale, elapsed);
        }
    }

    /// Moves the animations to `elapsed`. Returns whether any vertex changed.
    pub fn advance(&mut self, scale: DeviceScale, elapsed: Duration) -> bool {
        let is_due = self.next_change.is_some_and(|due| due <= elapsed) || elapsed < self.elapsed;
        is_due && self.show(scale, elapsed)
    }

    fn show(&mut self, scale: DeviceScale, elapsed: Duration) -> bool {
        let (mut changed, mut textures_changed) = (false, self.mesh.batches.is_empty());
        (self.elapsed, self.next_change) = (elapsed, None);
        for (shown, vertices) in self.shown.iter_mut().zip(self.mesh.vertices.as_chunks_mut().0) {
            let (frame, due) = shown.clip.position(elapsed);
            self.next_change = self.next_change.into_iter().chain(due).min();
            if std::mem::replace(&mut shown.frame, frame) == frame {
                continue;
            }
            changed = true;
            *vertices = match shown.clip.frames()[frame].sprite() {
                Some(sprite) => {
                    textures_changed |= std::mem::replace(&mut shown.texture, sprite.texture.id)
                        != sprite.texture.id;
                    let rect = sprite.kept_part(shown.rect);
                    quad(rect, sprite.uvs(inset(sprite, rect, scale)), shown.color)
                }
                None => quad(shown.rect, [Vec2::ZERO; 4], [0; 4]),
            };
            self.clip.inspect(|&clip| clip_quad(vertices, clip));
        }
        if textures_changed {
            self.batch();
        }
        changed
    }

    fn batch(&mut self) {
        self.mesh.indices.clear();
        self.mesh.batches.clear();
        let mut first = 0;
        for same in self.shown.chunk_by(|a, b| a.texture == b.texture) {
            self.mesh.index_quads(first..first + same.len() * 4, same[0].texture);
            first += same.len() * 4;
        }
    }
}

/// How many texels to stay inside a sprite's edges. Smooth filtering reads half a texel around each
/// sample, which reaches the next sprite unless texels and device pixels line up.
fn inset(sprite: &Sprite, rect: Rect, scale: DeviceScale) -> f32 {
    let (size, texels) = (rect.size(), sprite.upright_size());
    let lines_up = (0..2).all(|axis| scale.lines_up(rect.min[axis], size[axis], texels[axis]));
    if lines_up || sprite.texture.filter == Filter::Nearest { 0.0 } else { 0.5 }
}
