//! Fills triangles into pixels, by the sampling and fill rules of a GPU.

use super::Textures;
use super::textures::Sampler;
use crate::{Batch, CallContent, Color, Mesh, PanelFrame, Rect, Vertex};
use glam::{Affine2, I64Vec2, UVec2, Vec2, Vec4};

/// Vertices snap to this many steps in a pixel, so that shared edges are shared exactly.
const STEPS: i64 = 256;

/// Pixels that meshes are drawn onto.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    size: UVec2,
    /// Premultiplied.
    pixels: Vec<[u8; 4]>,
    clip: Option<Rect>,
}

impl Picture {
    /// A picture filled with `background`.
    pub fn new(size: impl Into<UVec2>, background: Color) -> Self {
        let size = size.into();
        Self {
            size,
            pixels: vec![background.premultiplied(); size.x as usize * size.y as usize],
            clip: None,
        }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Limits later drawing to the pixels whose centres are in `clip`, as a scissor test does.
    pub fn set_clip(&mut self, clip: Option<Rect>) {
        self.clip = clip;
    }

    /// Draws `mesh`, with `transform` from its positions to the picture's pixels.
    /// A batch whose texture is not in `textures` is left out.
    pub fn draw(&mut self, mesh: &Mesh, textures: &Textures, transform: Affine2) {
        mesh.batches.iter().for_each(|batch| self.draw_batch(mesh, batch, textures, transform));
    }

    /// Draws a panel's calls in order, each within its clip, and leaves external ones out.
    /// `transform` may move and scale the panel, but not turn it.
    pub fn draw_panel(&mut self, frame: &PanelFrame<'_>, textures: &Textures, transform: Affine2) {
        let own_clip = self.clip;
        for call in frame.calls {
            let CallContent::Triangles { batch, .. } = &call.content else { continue };
            let clip = call.clip.map(|Rect { min, max }| {
                let [a, b] = [min, max].map(|corner| transform.transform_point2(corner));
                Rect { min: a.min(b), max: a.max(b) }
            });
            self.clip = own_clip
                .into_iter()
                .chain(clip)
                .reduce(|a, b| a.intersection(b).unwrap_or_default());
            self.draw_batch(frame.mesh, batch, textures, transform);
        }
        self.clip = own_clip;
    }

    /// Like [`draw`](Self::draw), for one batch.
    pub fn draw_batch(
        &mut self,
        mesh: &Mesh,
        batch: &Batch,
        textures: &Textures,
        transform: Affine2,
    ) {
        let Some(sampler) = textures.get(batch.texture) else { return };
        for triangle in mesh.indices_of(batch).as_chunks().0 {
            self.fill(triangle.map(|index| mesh.vertices[index as usize]), sampler, transform);
        }
    }

    /// The pixel at `x`, `y`.
    ///
    /// # Panics
    ///
    /// If that is outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        assert!(x < self.size.x, "x is outside the picture");
        straight(self.pixels[y as usize * self.size.x as usize + x as usize])
    }

    /// RGBA8 rows from the top with straight alpha, as image files want them.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels
            .iter()
            .map(|&pixel| straight(pixel))
            .flat_map(|Color { r, g, b, a }| [r, g, b, a])
            .collect()
    }

    fn fill(&mut self, mut vertices: [Vertex; 3], sampler: &Sampler, transform: Affine2) {
        let far = Vec2::splat((1 << 21) as f32);
        let mut points = vertices.map(|vertex| {
            (transform.transform_point2(vertex.position.into()).clamp(-far, far) * STEPS as f32)
                .round()
                .as_i64vec2()
        });
        let area = (points[1] - points[0]).perp_dot(points[2] - points[0]);
        if area < 0 {
            points.swap(1, 2);
            vertices.swap(1, 2);
        }
        let [a, b, c] = points;
        let first = (a.min(b).min(c) / STEPS).max(I64Vec2::ZERO);
        let end = (a.max(b).max(c) / STEPS + 1).min(self.size.as_i64vec2());
        for pixel in
            (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| I64Vec2::new(x, y)))
        {
            let center = pixel * STEPS + STEPS / 2;
            let weights = [weight(b, c, center), weight(c, a, center), weight(a, b, center)];
            let [Some(wa), Some(wb), Some(wc)] = weights else { continue };
            if area != 0 && self.clip.is_none_or(|clip| clip.contains(pixel.as_vec2() + 0.5)) {
                let (mut uv, mut color) = (Vec2::ZERO, Vec4::ZERO);
                for (vertex, weight) in vertices.iter().zip([wa, wb, wc]) {
                    let share = (weight as f64 / area.abs() as f64) as f32;
                    uv += Vec2::from(vertex.uv) * share;
                    color += Vec4::from(vertex.color.map(f32::from)) * share;
                }
                self.blend(pixel, sampler.sample(uv) * color / 255.0);
            }
        }
    }

    fn blend(&mut self, at: I64Vec2, color: Vec4) {
        let pixel = &mut self.pixels[at.y as usize * self.size.x as usize + at.x as usize];
        let blended = color + Vec4::from(pixel.map(f32::from)) * (1.0 - color.w / 255.0);
        *pixel = blended.to_array().map(|channel| (channel + 0.5) as u8);
    }
}

/// How far `point` is inside a clockwise edge. On the edge itself, only top and left ones count.
fn weight(from: I64Vec2, to: I64Vec2, point: I64Vec2) -> Option<i64> {
    let edge = to - from;
    let weight = edge.perp_dot(point - from);
    let is_top_or_left = edge.y < 0 || (edge.y == 0 && edge.x > 0);
    (weight > 0 || (weight == 0 && is_top_or_left)).then_some(weight)
}

fn straight([r, g, b, a]: [u8; 4]) -> Color {
    let [r, g, b] =
        [r, g, b].map(|channel| (f32::from(channel) * 255.0 / f32::from(a.max(1)) + 0.5) as u8);
    Color { r, g, b, a }
}
