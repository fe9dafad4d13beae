//! Prepares a frame's buffers outside the render pass, and draws them inside it.

use crate::lane::Lane;
use crate::list::{Placement, Step};
use crate::surplus::{Surplus, Usage};
use crate::{DrawList, Error, External, Target, Textures, pipeline};
use quadtext::glam::UVec2;

/// Draws one list of labels, chat logs and panels in each frame. A game with a pass for its world
/// and one for its HUD has two renderers, which share their [`Textures`].
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: Result<wgpu::RenderPipeline, Error>,
    list: DrawList,
    placements: Lane<Placement>,
    surplus: Surplus,
    uploaded_bytes: usize,
}

impl Renderer {
    /// A renderer for passes with this `target`, which can be just a [`wgpu::TextureFormat`].
    /// If the device cannot draw into it, [`prepare`](Self::prepare) says why.
    pub fn new(textures: &Textures, target: impl Into<Target>) -> Self {
        Self {
            device: textures.device.clone(),
            queue: textures.queue.clone(),
            pipeline: pipeline::create(&textures.device, &textures.layout, target.into()),
            list: DrawList::new(),
            placements: Lane::new(),
            surplus: Surplus::default(),
            uploaded_bytes: 0,
        }
    }

    /// Has `fill` list what this frame shows, and uploads what differs from the last frame. The
    /// target is `size` device pixels, and `scale` is [the engine's](quadtext::Engine::set_scale).
    ///
    /// Uploads go through the queue, so submit the pass before preparing again. After an error,
    /// the frame draws nothing.
    pub fn prepare(
        &mut self,
        size: [u32; 2],
        scale: f32,
        fill: impl FnOnce(&mut DrawList),
    ) -> Result<(), Error> {
        let size = UVec2::from(size).as_vec2() / scale;
        self.release_surplus();
        self.list.start_frame(size);
        fill(&mut self.list);
        self.placements.start_frame();
        self.placements.push(&self.list.placements, None, ());

        let Self { device, queue, pipeline, list, placements, .. } = self;
        let uploads = [
            list.vertices.upload(device, queue),
            list.indices.upload(device, queue),
            placements.upload(device, queue),
        ];
        self.uploaded_bytes = uploads.iter().flatten().sum();
        let error = pipeline.as_ref().err().cloned().or(uploads.into_iter().find_map(Result::err));
        if error.is_some() || !(size.is_finite() && size.min_element() > 0.0) {
            list.steps.clear();
        }
        error.map_or(Ok(()), Err)
    }

    /// Draws what was prepared. It sets the pass's pipeline, buffers and first bind group, and
    /// keeps to its viewport and scissor. Triangles whose texture is unknown are left out, and
    /// nothing is drawn with the textures of another device.
    pub fn render(&self, textures: &Textures, pass: &mut wgpu::RenderPass<'_>) {
        self.render_with(textures, pass, |_, _| {});
    }

    /// Like [`render`](Self::render), and calls `draw_external` where a panel has an external item.
    /// That may change the pipeline, the buffers and the bind groups.
    pub fn render_with<'pass>(
        &self,
        textures: &Textures,
        pass: &mut wgpu::RenderPass<'pass>,
        mut draw_external: impl FnMut(External, &mut wgpu::RenderPass<'pass>),
    ) {
        if textures.device != self.device {
            return;
        }
        let mut is_bound = false;
        for step in &self.list.steps {
            match *step {
                Step::Triangles { texture, ref indices, placement } => {
                    let Some(bind_group) = textures.bind_group(texture) else { continue };
                    is_bound = is_bound || self.bind(pass).is_some();
                    if is_bound {
                        pass.set_bind_group(0, bind_group, &[]);
                        pass.draw_indexed(indices.clone(), 0, placement..placement + 1);
                    }
                }
                Step::External(external) => {
                    draw_external(external, pass);
                    is_bound = false;
                }
            }
        }
    }

    /// The bytes that the last [`prepare`](Self::prepare) sent to the GPU.
    pub fn uploaded_bytes(&self) -> usize {
        self.uploaded_bytes
    }

    /// How many draw calls the prepared frame takes, with those of external items.
    pub fn draw_calls(&self) -> usize {
        self.list.steps.len()
    }

    /// Starts again with empty buffers, once the frames have long needed far less than they hold.
    fn release_surplus(&mut self) {
        let buffers = [
            self.list.vertices.usage(),
            self.list.indices.usage(),
            self.placements.usage(),
            Usage::of(&self.list.placements),
            Usage::of(&self.list.steps),
        ];
        if self.surplus.has_lasted(&buffers) {
            (self.list, self.placements) = (DrawList::new(), Lane::new());
        }
    }

    fn bind(&self, pass: &mut wgpu::RenderPass<'_>) -> Option<()> {
        pass.set_vertex_buffer(0, self.list.vertices.slice()?);
        pass.set_vertex_buffer(1, self.placements.slice()?);
        pass.set_index_buffer(self.list.indices.slice()?, wgpu::IndexFormat::Uint32);
        pass.set_pipeline(self.pipeline.as_ref().ok()?);
        Some(())
    }
}
