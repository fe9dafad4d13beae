//! The render pipeline, for whatever attachments the host's pass has.

use crate::list::Placement;
use crate::{Error, Target};
use quadtext::Vertex;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use wgpu::VertexStepMode;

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

/// Only the device knows all that it can do, so it is asked first. A browser answers later, but it
/// also keeps to what WebGPU guarantees.
pub(crate) fn create(
    device: &wgpu::Device,
    texture_layout: &wgpu::BindGroupLayout,
    target: Target,
) -> Result<wgpu::RenderPipeline, Error> {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let pipeline = create_unchecked(device, texture_layout, target);
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(None) => Ok(pipeline),
        Poll::Ready(Some(refusal)) => {
            // Our own reason is the plainer one, where there is one.
            target.check(device.features())?;
            Err(Error::Target { format: target.format, reason: refusal.to_string() })
        }
        Poll::Pending => target.check(device.features()).map(|()| pipeline),
    }
}

fn create_unchecked(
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
            entry_point: Some(if target.encoding.is_linear_in_shader(target.format) {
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
