//! The render pipeline, for each kind of camera and pass.

use bevy::asset::load_embedded_asset;
use bevy::camera::CompositingSpace;
use bevy::mesh::{VertexBufferLayout, VertexFormat};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer_sized};
use bevy::render::render_resource::*;
use bevy::render::view::ExtractedView;

#[derive(Resource)]
pub(super) struct Pipeline {
    pub layout: BindGroupLayoutDescriptor,
    shader: Handle<Shader>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub format: TextureFormat,
    pub space: CompositingSpace,
    pub samples: u32,
    pub depth: Option<TextureFormat>,
}

impl Key {
    /// For a pass with one sample and no depth buffer.
    pub fn new(camera: &ExtractedCamera, view: &ExtractedView) -> Self {
        let space = camera.compositing_space.unwrap_or(CompositingSpace::Linear);
        Self { format: view.target_format, space, samples: 1, depth: None }
    }
}

impl FromWorld for Pipeline {
    fn from_world(world: &mut World) -> Self {
        let texture = texture_2d(TextureSampleType::Float { filterable: true });
        let entries = BindGroupLayoutEntries::sequential(
            ShaderStages::FRAGMENT,
            (texture, sampler(SamplerBindingType::Filtering), uniform_buffer_sized(false, None)),
        );
        Self {
            layout: BindGroupLayoutDescriptor::new("quadtext", &entries),
            shader: load_embedded_asset!(world.resource::<AssetServer>(), "shader.wgsl"),
        }
    }
}

impl SpecializedRenderPipeline for Pipeline {
    type Key = Key;

    fn specialize(&self, key: Key) -> RenderPipelineDescriptor {
        use VertexFormat::{Float32x2, Float32x4, Unorm8x4};
        let buffers = vec![
            VertexBufferLayout::from_vertex_formats(
                VertexStepMode::Vertex,
                [Float32x2, Float32x2, Unorm8x4],
            ),
            VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, [Float32x4; 5])
                .offset_locations_by(3),
        ];
        let entry_point = match key.space {
            CompositingSpace::Srgb => "srgb_values",
            CompositingSpace::Linear => "linear_light",
            CompositingSpace::Oklab => "oklab",
        };
        let blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        RenderPipelineDescriptor {
            label: Some("quadtext".into()),
            layout: vec![self.layout.clone()],
            vertex: VertexState { shader: self.shader.clone(), buffers, ..default() },
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                entry_point: Some(entry_point.into()),
                targets: vec![Some(ColorTargetState { blend, ..key.format.into() })],
                ..default()
            }),
            depth_stencil: key.depth.map(|format| DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                // Bevy's depth is greatest at the near plane.
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: key.samples, ..default() },
            ..default()
        }
    }
}
