//! The engine's textures and the host's own, each with a bind group.

use crate::lane::write_buffer;
use crate::{Encoding, Error, TooLarge};
use foldhash::HashMap;
use quadtext::glam::UVec2;
use quadtext::{
    AlphaMode, Engine, Filter, TexelFormat, Texture, TextureId, TextureUpdate, TextureUpdates,
};
use wgpu::{BindingResource, BindingType};

/// The atlas pages and sheets of one engine, on the GPU.
pub struct Textures {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) layout: wgpu::BindGroupLayout,
    entries: HashMap<TextureId, (wgpu::Texture, wgpu::BindGroup)>,
}

/// How the shader is to read a texture.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Source {
    is_straight: u32,
    is_linear: u32,
    is_nearest: u32,
    is_mask: u32,
    /// The number of its smallest mip level, which a shader on WebGL 2 cannot ask for.
    last_level: u32,
    padding: [u32; 3],
}

impl Textures {
    /// No textures yet. If the engine has already ended a frame, as after a lost device, have it
    /// [resend](quadtext::Engine::resend_textures) them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let types = [
            BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
        ];
        let entries = [0, 1, 2].map(|binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty: types[binding as usize],
            count: None,
        });
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("quadtext"),
            entries: &entries,
        });
        Self { device: device.clone(), queue: queue.clone(), layout, entries: HashMap::default() }
    }

    /// Tells `engine` that these textures can hold masks in one channel, which takes a quarter of the
    /// memory. Call it before the first frame.
    pub fn connect(&self, engine: &mut Engine) {
        engine.set_mask_format(TexelFormat::Alpha8);
    }

    /// Makes the changes that [`Engine::end_frame`](quadtext::Engine::end_frame) returned, writing
    /// only the dirty rectangles. After an error, all the other changes have still been made.
    pub fn apply(&mut self, updates: &TextureUpdates) -> Result<(), Error> {
        let mut result = Ok(());
        for update in updates.iter() {
            match update {
                TextureUpdate::Create(texture) => result = result.and(self.create(texture)),
                TextureUpdate::Write { id, origin, size, pixels } => {
                    self.write(id, origin, size, pixels)
                }
                TextureUpdate::Free(id) => self.remove(id),
            }
        }
        result
    }

    /// Lets meshes show a 2D texture of your own, under a [`TextureId::Host`]. A floating-point
    /// format is taken to hold linear light, and any other sRGB values.
    pub fn insert(
        &mut self,
        id: TextureId,
        texture: &wgpu::Texture,
        filter: Filter,
    ) -> Result<(), Error> {
        self.insert_encoded(id, texture, filter, Encoding::usual_for(texture.format()))
    }

    /// Like [`insert`](Self::insert), for a texture whose encoding is not its format's usual one.
    pub fn insert_encoded(
        &mut self,
        id: TextureId,
        texture: &wgpu::Texture,
        filter: Filter,
        encoding: Encoding,
    ) -> Result<(), Error> {
        check_sampling(texture, self.device.features())?;
        let is_nearest = filter == Filter::Nearest;
        let source = self.create_uniform(Source {
            is_straight: matches!(id, TextureId::Host(_, AlphaMode::Straight)).into(),
            is_linear: encoding.is_linear_in_shader(texture.format()).into(),
            is_mask: (id.format() == TexelFormat::Alpha8).into(),
            is_nearest: is_nearest.into(),
            last_level: texture.mip_level_count() - 1,
            padding: [0; 3],
        })?;
        let mode = if is_nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
        let sampler = self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: mode,
            min_filter: mode,
            ..Default::default()
        });
        let view = texture.create_view(&Default::default());
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bind_group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("quadtext"),
            layout: &self.layout,
            entries: &[
                entry(0, BindingResource::TextureView(&view)),
                entry(1, BindingResource::Sampler(&sampler)),
                entry(2, source.as_entire_binding()),
            ],
        });
        self.entries.insert(id, (texture.clone(), bind_group));
        Ok(())
    }

    /// Lets go of a texture that you [inserted](Self::insert).
    pub fn remove(&mut self, id: TextureId) {
        self.entries.remove(&id);
    }

    pub(crate) fn bind_group(&self, id: TextureId) -> Option<&wgpu::BindGroup> {
        self.entries.get(&id).map(|(_, bind_group)| bind_group)
    }

    fn create_uniform(&self, source: Source) -> Result<wgpu::Buffer, Error> {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("quadtext"),
            size: size_of::<Source>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        write_buffer(&self.queue, &buffer, 0, bytemuck::bytes_of(&source))?;
        Ok(buffer)
    }

    fn create(&mut self, Texture { id, size, filter }: Texture) -> Result<(), Error> {
        let (side, limit) = (size.max_element(), self.device.limits().max_texture_dimension_2d);
        if side > limit {
            return Err(TooLarge::Texture { side, limit }.into());
        }
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("quadtext"),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: match id.format() {
                TexelFormat::Alpha8 => wgpu::TextureFormat::R8Unorm,
                // Not an sRGB format: the texels were premultiplied after they were encoded.
                _ => wgpu::TextureFormat::Rgba8Unorm,
            },
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        self.insert(id, &texture, filter)
    }

    fn write(&self, id: TextureId, origin: UVec2, size: UVec2, pixels: &[u8]) {
        let Some((texture, _)) = self.entries.get(&id) else { return };
        let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: 0 };
        let bytes_per_row = Some(size.x * id.format().bytes() as u32);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        let target = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
        self.queue.write_texture(target, pixels, layout, extent(size));
    }
}

fn check_sampling(texture: &wgpu::Texture, features: wgpu::Features) -> Result<(), Error> {
    let format = texture.format();
    let filterable = wgpu::TextureSampleType::Float { filterable: true };
    let reason = if texture.dimension() != wgpu::TextureDimension::D2 {
        "it is not a 2D texture"
    } else if texture.depth_or_array_layers() > 1 {
        "it has several layers"
    } else if texture.sample_count() > 1 {
        "it is multisampled"
    } else if !texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING) {
        "its usage lacks TEXTURE_BINDING"
    } else if format.sample_type(None, Some(features)) != Some(filterable) {
        "the device cannot filter that format"
    } else {
        return Ok(());
    };
    Err(Error::HostTexture { format, reason })
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}
