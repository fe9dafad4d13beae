//! What one frame shows, as slices for three buffers and the steps that draw them.

use crate::lane::{Item, Lane};
use quadtext::glam::{Affine2, Mat4, Vec2, Vec4};
use quadtext::{
    Batch, CallContent, Drawn, DrawnChat, ItemId, Mesh, PanelFrame, Rect, TextureId, Vertex,
};
use std::ops::Range;

/// Takes what a frame shows, from back to front. See [`Renderer::prepare`](crate::Renderer::prepare).
pub struct DrawList {
    pub(crate) vertices: Lane<Vertex>,
    pub(crate) indices: Lane<u32>,
    pub(crate) placements: Vec<Placement>,
    pub(crate) steps: Vec<Step>,
    /// From layout pixels to clip space.
    screen: Mat4,
    transform: Mat4,
    clip: Rect,
    panels: usize,
}

/// A place in a panel's order where the host draws something of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct External {
    /// How many panels came before this one in the list.
    pub panel: usize,
    /// The panel's item.
    pub item: ItemId,
    /// The item's clip, in the panel's space.
    pub clip: Option<Rect>,
}

pub(crate) enum Step {
    Triangles { texture: TextureId, indices: Range<u32>, placement: u32 },
    External(External),
}

/// One instance for the shader.
#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Placement {
    transform: [f32; 16],
    clip: [[f32; 2]; 2],
}

/// Finite, since a shader may assume that every number is.
const EVERYWHERE: Rect = Rect { min: Vec2::splat(-1e30), max: Vec2::splat(1e30) };

impl DrawList {
    /// Adds a label.
    pub fn label(&mut self, drawn: Drawn<'_>) {
        // The stamp covers both meshes, and a slot may have held either.
        self.add(drawn.text, Some(drawn.stamp * 2), drawn.origin);
        self.add(drawn.sprites, Some(drawn.stamp * 2 + 1), drawn.origin);
    }

    /// Adds a chat log.
    pub fn chat(&mut self, drawn: DrawnChat<'_>) {
        self.mesh(drawn.text, drawn.origin);
        self.mesh(drawn.sprites, drawn.origin);
    }

    /// Adds any mesh, moved by `offset`.
    pub fn mesh(&mut self, mesh: &Mesh, offset: impl Into<Vec2>) {
        self.add(mesh, None, offset.into());
    }

    /// Adds a panel. Every material is drawn alike.
    pub fn panel(&mut self, frame: PanelFrame<'_>) {
        let slot = self.push_mesh(frame.mesh, None, Vec2::ZERO);
        for call in frame.calls {
            let Some(clip) = self.clip.intersection(call.clip.unwrap_or(EVERYWHERE)) else {
                continue;
            };
            match call.content {
                CallContent::Triangles { ref batch, .. } => {
                    self.push_batch(frame.mesh, batch, &slot, clip)
                }
                CallContent::External(item) => {
                    let clip = (clip != EVERYWHERE).then_some(clip);
                    self.steps.push(Step::External(External { panel: self.panels, item, clip }));
                }
            }
        }
        self.panels += 1;
    }

    /// Shows only what lies in `clip`, of all that is added from now on. The clip is in the same
    /// space as the meshes, so it moves and turns with them.
    pub fn set_clip(&mut self, clip: impl Into<Option<Rect>>) {
        self.clip = clip
            .into()
            .map_or(EVERYWHERE, |clip| EVERYWHERE.intersection(clip).unwrap_or_default());
    }

    /// Moves, turns or scales all that is added from now on, in layout pixels.
    pub fn set_transform(&mut self, transform: impl Into<Affine2>) {
        let Affine2 { matrix2, translation } = transform.into();
        let [x, y] = [matrix2.x_axis, matrix2.y_axis].map(|axis| Vec4::from((axis, Vec2::ZERO)));
        self.transform =
            self.screen * Mat4::from_cols(x, y, Vec4::Z, (translation, 0.0, 1.0).into());
    }

    /// Puts all that is added from now on in a 3D world. The pixel `(x, y)` stands at `(x, -y, 0)`,
    /// and `clip_from_model`, by columns, is your projection times your view and model matrices.
    pub fn set_world_transform(&mut self, clip_from_model: [f32; 16]) {
        self.transform = Mat4::from_cols_array(&clip_from_model);
        self.transform.y_axis = -self.transform.y_axis;
    }

    pub(crate) fn new() -> Self {
        Self {
            vertices: Lane::new(),
            indices: Lane::new(),
            placements: Vec::new(),
            steps: Vec::new(),
            screen: Mat4::IDENTITY,
            transform: Mat4::IDENTITY,
            clip: EVERYWHERE,
            panels: 0,
        }
    }

    /// Empties the list, for a target of `size` layout pixels.
    pub(crate) fn start_frame(&mut self, size: Vec2) {
        self.vertices.start_frame();
        self.indices.start_frame();
        self.placements.clear();
        self.steps.clear();
        self.screen = Mat4::from_diagonal((Vec2::new(2.0, -2.0) / size, 1.0, 1.0).into());
        self.screen.w_axis = Vec4::new(-1.0, 1.0, 0.0, 1.0);
        (self.transform, self.clip, self.panels) = (self.screen, EVERYWHERE, 0);
    }

    fn add(&mut self, mesh: &Mesh, stamp: Option<u64>, offset: Vec2) {
        let slot = self.push_mesh(mesh, stamp, offset);
        for batch in &mesh.batches {
            self.push_batch(mesh, batch, &slot, self.clip);
        }
    }

    /// Returns the slot of the mesh's indices.
    fn push_mesh(&mut self, mesh: &Mesh, stamp: Option<u64>, offset: Vec2) -> Range<u32> {
        let first = self.vertices.push(&mesh.vertices, stamp, offset).start;
        self.indices.push(mesh.indices.as_chunks::<3>().0.as_flattened(), stamp, first)
    }

    fn push_batch(&mut self, mesh: &Mesh, batch: &Batch, slot: &Range<u32>, clip: Rect) {
        let (Range { start, end }, len) = (batch.indices.clone(), mesh.indices.len() as u32);
        if start >= end || end > len - len % 3 || start % 3 != 0 || end % 3 != 0 {
            return;
        }
        // Spare room holds triangles with no area. Drawing through it joins up with the next mesh.
        let new = slot.start + start..if end == len { slot.end } else { slot.start + end };
        let current = self.placement(clip);
        match self.steps.last_mut() {
            Some(Step::Triangles { texture, indices, placement })
                if (*texture, indices.end, *placement) == (batch.texture, new.start, current) =>
            {
                indices.end = new.end;
            }
            _ => self.steps.push(Step::Triangles {
                texture: batch.texture,
                indices: new,
                placement: current,
            }),
        }
    }

    fn placement(&mut self, clip: Rect) -> u32 {
        let placement = Placement {
            transform: self.transform.to_cols_array(),
            clip: [clip.min.into(), clip.max.into()],
        };
        if self.placements.last() != Some(&placement) {
            self.placements.push(placement);
        }
        self.placements.len() as u32 - 1
    }
}

impl Item for Vertex {
    type Shift = Vec2;
    const USAGE: wgpu::BufferUsages = wgpu::BufferUsages::VERTEX;

    fn shifted(self, offset: Vec2) -> Self {
        Self { position: (Vec2::from(self.position) + offset).into(), ..self }
    }
}

impl Item for u32 {
    type Shift = Self;
    const USAGE: wgpu::BufferUsages = wgpu::BufferUsages::INDEX;

    fn shifted(self, first_vertex: Self) -> Self {
        self.wrapping_add(first_vertex)
    }
}

impl Item for Placement {
    type Shift = ();
    const USAGE: wgpu::BufferUsages = wgpu::BufferUsages::VERTEX;

    fn shifted(self, (): ()) -> Self {
        self
    }
}
