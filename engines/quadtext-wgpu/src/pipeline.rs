//! The render pipeline, for whatever attachments the host's pass has.

use crate::list::Placement;
use quadtext::Vertex;
use wgpu::{CompareFunction, TextureFormat, VertexStepMode};

/// The attachments of the pass that a [`Renderer`](crate::Renderer) draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    format: TextureFormat,
    samples: u32,
    depth: Option<(TextureFormat, CompareFunction)>,
}

impl Target {
    /// One colour attachment, with one sample and no depth buffer. An sRGB or floating-point format
    /// is given linear light; any other is given sRGB values.
    pub fn new(format: TextureFormat) -> Self {
        Self { format, samples: 1, depth: None }
    }

    /// The target with this many samples for each pixel.
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// The target with a depth buffer, which text is tested against and never writes.
    /// For a HUD in such a pass, compare with [`Always`](CompareFunction::Always).
    pub fn depth(self, format: TextureFormat, compare: CompareFunction) -> Self {
        Self { depth: Some((format, compare)), ..self }
    }
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        Self::new(format)
    }
}

/// Whether a shader reads and writes linear light in this format.
pub(crate) fn is_linear(format: TextureFormat) -> bool {
    use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.remove_srgb_suffix() != format
        || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
}

const BUFFERS: [Option<wgpu::VertexBufferLayout<'static>>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Placement>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4
        ],
    }),
];

pub(crate) fn create(
    device: &wgpu::Device,
    texture_layout: &wgpu::BindGroupLayout,
    target: Target,
) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("shader.wgsl"));
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: Some("quadtext"),
        bind_group_layouts: &[Some(texture_layout)],
        immediate_size: 0,
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("quadtext"),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &BUFFERS,
        },
        primitive: Default::default(),
        depth_stencil: target.depth.map(|(format, compare)| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(false),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(if is_linear(target.format) {
                "linear_light"
            } else {
                "srgb_values"
            }),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState {
                format: target.format,
                blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
