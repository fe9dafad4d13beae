//! The engine's textures. They are no `Image` assets, since a changed one of those uploads whole.

use super::pipeline::Pipeline;
use crate::engine::Uploads;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use quadtext::glam::UVec2;
use quadtext::{Filter, TexelFormat, TextureUpdate};

#[derive(Resource, Default)]
pub(super) struct Textures(HashMap<quadtext::TextureId, (Texture, BindGroup)>);

impl Textures {
    pub fn bind_group(&self, id: quadtext::TextureId) -> Option<&BindGroup> {
        Some(&self.0.get(&id)?.1)
    }
}

/// How the shader is to read a texture.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Source {
    pub is_straight: u32,
    pub is_linear: u32,
    pub is_nearest: u32,
    pub is_mask: u32,
    /// The number of its smallest mip level, which a shader on WebGL 2 cannot ask for.
    pub last_level: u32,
    pub padding: [u32; 3],
}

pub(super) fn apply_uploads(
    uploads: Extract<Res<Uploads>>,
    mut textures: ResMut<Textures>,
    pipeline: Res<Pipeline>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    for update in uploads.0.iter() {
        match update {
            TextureUpdate::Create(texture) => {
                let limit = device.limits().max_texture_dimension_2d;
                if texture.size.max_element() > limit {
                    error!("a texture of {} is past the device's limit of {limit}", texture.size);
                    continue;
                }
                let layout = cache.get_bind_group_layout(&pipeline.layout);
                textures.0.insert(texture.id, create(texture, &layout, &device, &queue));
            }
            TextureUpdate::Write { id, origin, size, pixels } => {
                let Some((texture, _)) = textures.0.get(&id) else { continue };
                let mut target = texture.as_image_copy();
                (target.origin.x, target.origin.y) = origin.into();
                let bytes_per_row = Some(size.x * id.format().bytes() as u32);
                let rows = TexelCopyBufferLayout { bytes_per_row, ..default() };
                queue.write_texture(target, pixels, rows, extent(size));
            }
            TextureUpdate::Free(id) => drop(textures.0.remove(&id)),
        }
    }
}

fn create(
    wanted: quadtext::Texture,
    layout: &BindGroupLayout,
    device: &RenderDevice,
    queue: &RenderQueue,
) -> (Texture, BindGroup) {
    let is_mask = wanted.id.format() == TexelFormat::Alpha8;
    let texture = device.create_texture(&TextureDescriptor {
        label: Some("quadtext"),
        size: extent(wanted.size),
        // The shader decodes, once it has taken the alpha out again.
        format: if is_mask { TextureFormat::R8Unorm } else { TextureFormat::Rgba8Unorm },
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        ..Image::default_uninit().texture_descriptor
    });
    let is_nearest = (wanted.filter == Filter::Nearest).into();
    let source = Source { is_mask: is_mask.into(), is_nearest, ..default() };
    let bind_group = bind(&texture.create_view(&default()), source, layout, device, queue);
    (texture, bind_group)
}

pub(super) fn bind(
    view: &TextureView,
    source: Source,
    layout: &BindGroupLayout,
    device: &RenderDevice,
    queue: &RenderQueue,
) -> BindGroup {
    let mode = if source.is_nearest != 0 { FilterMode::Nearest } else { FilterMode::Linear };
    let sampler = device.create_sampler(&SamplerDescriptor {
        mag_filter: mode,
        min_filter: mode,
        ..default()
    });
    // On a lost device, `create_buffer_with_data` would panic before Bevy could recover.
    let uniform = device.create_buffer(&BufferDescriptor {
        label: Some("quadtext"),
        size: size_of::<Source>() as u64,
        usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    queue.write_buffer(&uniform, 0, bytemuck::bytes_of(&source));
    let entries = BindGroupEntries::sequential((view, &sampler, uniform.as_entire_binding()));
    device.create_bind_group("quadtext", layout, &entries)
}

fn extent(size: UVec2) -> Extent3d {
    Extent3d { width: size.x, height: size.y, ..default() }
}
