//! The render world. Each entity keeps its buffers while it shows, and is one item in the UI's, the
//! 2D or the 3D transparent phase, where it is sorted among Bevy's own.

mod buffers;
mod draw;
mod extract;
mod images;
mod pipeline;
mod queue;
mod textures;

use crate::engine;
use crate::surplus::{Surplus, held_bytes};
use bevy::asset::embedded_asset;
use bevy::core_pipeline::core_2d::Transparent2d;
use bevy::core_pipeline::core_3d::Transparent3d;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::render_phase::AddRenderCommand;
use bevy::render::render_resource::{BufferUsages, RawBufferVec, SpecializedRenderPipelines};
use bevy::render::renderer::RenderDevice;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};
use bevy::ui_render::TransparentUi;
use buffers::Buffers;

/// One entity as one camera sees it.
struct Sighting {
    /// In the main world.
    entity: Entity,
    /// In the render world.
    camera: Entity,
    /// From layout pixels to the world or, for a node, to the viewport's pixels.
    placement: Mat4,
    space: Space,
}

enum Space {
    Ui { order: f32, clip: Option<Rect> },
    World { center: Vec3 },
}

/// A [`Sighting`] for the shader.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Instance {
    transform: [f32; 16],
    /// In the target's pixels.
    clip: [[f32; 2]; 2],
}

/// All that this frame draws.
#[derive(Resource)]
struct Frame {
    sightings: Vec<Sighting>,
    /// One for each phase item, whose batch range indexes them.
    instances: RawBufferVec<Instance>,
    buffers: EntityHashMap<Buffers>,
    surplus: Surplus,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            sightings: Vec::new(),
            instances: buffers::labelled(BufferUsages::VERTEX),
            buffers: default(),
            surplus: default(),
        }
    }
}

impl Frame {
    /// Forgets the last frame's sightings. All three collections grow with their number, and shrink
    /// once that has long been far below its peak.
    fn start(&mut self) {
        let needed = size_of_val(self.sightings.as_slice());
        if self.surplus.has_lasted(held_bytes(&self.sightings), needed) {
            *self = Self { buffers: std::mem::take(&mut self.buffers), ..default() };
            self.buffers.shrink_to_fit();
        }
        self.sightings.clear();
    }
}

pub(crate) fn add_to(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    embedded_asset!(app, "shader.wgsl");
    app.add_systems(First, engine::resend_textures.run_if(is_device_replaced));
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<Frame>()
        .init_gpu_resource::<textures::Textures>()
        .init_gpu_resource::<images::Images>()
        .init_gpu_resource::<pipeline::Pipeline>()
        .init_gpu_resource::<SpecializedRenderPipelines<pipeline::Pipeline>>()
        .add_render_command::<TransparentUi, draw::DrawPainting>()
        .add_render_command::<Transparent2d, draw::DrawPainting>()
        .add_render_command::<Transparent3d, draw::DrawPainting>()
        .add_systems(
            ExtractSchedule,
            (
                textures::apply_uploads,
                images::extract,
                (extract::nodes, extract::world_texts, extract::meshes).chain(),
            )
                // For that one frame, our buffers and textures are still the old device's.
                .run_if(not(is_device_replaced)),
        )
        .add_systems(
            Render,
            (
                queue::queue.in_set(RenderSystems::Queue),
                images::bind.in_set(RenderSystems::PrepareBindGroups),
            ),
        );
}

/// Whether Bevy has just recovered from an error. It then makes each GPU resource anew.
fn is_device_replaced(device: Option<Res<RenderDevice>>) -> bool {
    device.is_some_and(|device| device.is_changed() && !device.is_added())
}
