//! A layout's sprite mesh: one quad for each image that has something to show.
//! When time moves on, only the quads whose frame changed are written again.

use super::append::clip_quad;
use super::device::DeviceScale;
use super::image::{ImageBox, ImagePicture};
use super::quads::quad;
use super::runs::{self, Layer, LayeredMesh, Run};
use super::{Moment, Pictures, Vertex};
use crate::{Clip, Color, Filter, InlineImage, Layout, Rect, Sprite, TextureId};
use glam::Vec2;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub(crate) struct SpriteMesh {
    /// Its vertices are in text order, and its indices in the order of the batches.
    pub quads: LayeredMesh,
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
    image_box: ImageBox,
    color: [u8; 4],
    texture: TextureId,
}

impl SpriteMesh {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.shown.clear();
        (self.next_change, self.elapsed) = (None, Duration::ZERO);
    }

    pub fn next_change(&self) -> Option<Duration> {
        self.next_change
    }

    /// Whether some image has more than one frame.
    #[inline]
    pub fn has_clips(&self) -> bool {
        self.shown.iter().any(|shown| shown.clip.frames().len() > 1)
    }

    /// Whether some frame may differ at `elapsed` from what the quads show.
    #[inline]
    pub fn is_due(&self, elapsed: Duration) -> bool {
        self.next_change.is_some_and(|due| due <= elapsed) || elapsed < self.elapsed
    }

    /// Fills the mesh afresh.
    #[inline(always)]
    pub fn write(&mut self, layout: &Layout, moment: &Moment<'_>, pictures: &mut Pictures) {
        if !self.shown.is_empty() {
            self.clear();
        }
        if !layout.images.is_empty() {
            self.list_images(layout, moment);
            self.quads.mesh.vertices.resize(self.shown.len() * 4, Vertex::default());
            self.advance(moment, pictures);
        }
    }

    /// Moves the animations to the moment's time. Returns whether any vertex changed.
    pub fn advance(&mut self, moment: &Moment<'_>, pictures: &mut Pictures) -> bool {
        let (mut changed, mut textures_changed) = (false, self.quads.runs.is_empty());
        (self.elapsed, self.next_change) = (moment.elapsed, None);
        let quads = self.quads.mesh.vertices.as_chunks_mut().0;
        for (shown, vertices) in self.shown.iter_mut().zip(quads) {
            let (frame, due) = shown.clip.position(moment.elapsed);
            self.next_change = self.next_change.into_iter().chain(due).min();
            if std::mem::replace(&mut shown.frame, frame) == frame {
                continue;
            }
            changed = true;
            *vertices = match shown.clip.frames()[frame].sprite() {
                Some(sprite) => {
                    let (texture, rect, uvs) = place(sprite, shown, moment, pictures);
                    textures_changed |= std::mem::replace(&mut shown.texture, texture) != texture;
                    quad(rect, uvs, shown.color)
                }
                None => quad(shown.image_box.rect, [Vec2::ZERO; 4], [0; 4]),
            };
            if let Some(clip) = self.clip {
                clip_quad(vertices, clip);
            }
        }
        if textures_changed {
            self.batch();
        }
        changed
    }

    #[inline(never)]
    fn list_images(&mut self, layout: &Layout, moment: &Moment<'_>) {
        self.clip = layout.clip;
        for (image, image_box) in moment.images(layout) {
            let Some(clip) = image.clip.filter(|_| is_near_view(layout, &image, moment)) else {
                continue;
            };
            let Some(sprite) = clip.frames().iter().find_map(|frame| frame.sprite()) else {
                continue;
            };
            let text = layout.color_at(image.offset);
            let tint =
                if image.image.takes_text_color { text } else { Color::WHITE.with_alpha(text.a) };
            let color = image.image.color.tinted(tint).faded(moment.opacity).premultiplied();
            let (clip, texture) = (clip.clone(), sprite.texture.id);
            self.shown.push(Shown { clip, frame: usize::MAX, image_box, color, texture });
        }
    }

    fn batch(&mut self) {
        let LayeredMesh { mesh, runs, .. } = &mut self.quads;
        runs.clear();
        let mut last_box = Rect::default();
        for (shown, index) in self.shown.iter().zip(0..) {
            let (texture, rect) = (Some(shown.texture), shown.image_box.rect);
            match runs.last_mut() {
                Some(run) if run.texture == texture => run.quads.end += 1,
                _ => {
                    // Boxes that only touch may overlap by a rounding error.
                    let overlaps = rect.expanded([-0.25; 2]).intersection(last_box).is_some();
                    let stratum = runs.last().map_or(0, |run| run.next_stratum(overlaps));
                    runs.push(Run {
                        layer: Layer::Images,
                        stratum,
                        texture,
                        source: 0,
                        quads: index..index + 1,
                    });
                }
            }
            last_box = rect;
        }
        if runs.len() > 2 {
            runs::arrange(runs);
        }
        mesh.indices.clear();
        mesh.batches.clear();
        for (run, texture) in runs.iter().filter_map(|run| Some((run, run.texture?))) {
            mesh.index_quads(run.vertices(), texture);
        }
    }
}

/// Whether the image, its outline or its shadow can be seen. Those go by its frames too.
fn is_near_view(layout: &Layout, image: &InlineImage<'_>, moment: &Moment<'_>) -> bool {
    moment.view.is_none() || {
        let looks = layout.looks_of(layout.document().paints.at(image.offset));
        let shadow = looks.shadow.map_or(Vec2::ZERO, |(_, offset)| offset.abs());
        moment.may_show(image.rect.expanded((shadow + layout.outline_width(&looks)) * layout.zoom))
    }
}

/// The texture, the rectangle and the UVs that show `sprite` in its box.
fn place(
    sprite: &Sprite,
    shown @ Shown { image_box, .. }: &Shown,
    moment: &Moment<'_>,
    Pictures { atlas, sheets, .. }: &mut Pictures,
) -> (TextureId, Rect, [Vec2; 4]) {
    let fit = image_box.fit(sprite, moment);
    let copy = fit.copy.and_then(|size| {
        let picture =
            ImagePicture { sprite, size, outline: None, recurs: shown.clip.frames().len() > 1 };
        let slot = picture.slot(atlas, sheets, |bitmap| bitmap.with_apron())?;
        Some((slot.page?.into(), fit.rect, slot.uvs_within_apron(size.as_vec2()).corners()))
    });
    copy.unwrap_or_else(|| {
        let mut rect = sprite.kept_part(fit.rect);
        // A clip centres its smaller frames, which can leave them on half a texel.
        if sprite.texture.filter == Filter::Nearest && !image_box.is_resizing {
            rect = Rect::from_min_size(moment.scale.snap_point(rect.min), rect.size());
        }
        (sprite.texture.id, rect, sprite.uvs(inset(sprite, rect, moment.scale)))
    })
}

/// How many texels to stay inside a sprite's edges. Smooth filtering reads half a texel around each
/// sample, which reaches the next sprite unless texels and device pixels line up.
fn inset(sprite: &Sprite, rect: Rect, scale: DeviceScale) -> f32 {
    let (size, texels) = (rect.size(), sprite.upright_size());
    let lines_up = (0..2).all(|axis| scale.lines_up(rect.min[axis], size[axis], texels[axis]));
    if lines_up || sprite.texture.filter == Filter::Nearest { 0.0 } else { 0.5 }
}
