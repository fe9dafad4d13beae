//! A device with no window, and the pass of a host that draws into a texture.

use quadtext::{Color, Engine, Label};
use quadtext_wgpu::{DrawList, External, Renderer, Target, Textures};
use scene::checks::Host;
use scene::{BACKGROUND, NOW, Row, SIZE, Shot};
use wgpu::{TextureFormat, TextureUsages};

/// What the depth buffer holds everywhere, as if the host had drawn a wall there.
pub const WALL: f32 = 0.5;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub engine: Engine,
    pub textures: Textures,
    pub renderer: Renderer,
    pub background: Color,
    attachments: Attachments,
    labels: Vec<Label>,
}

#[derive(Clone, Copy)]
pub struct Attachments {
    pub format: TextureFormat,
    pub samples: u32,
    pub has_depth: bool,
}

pub const PLAIN: Attachments =
    Attachments { format: TextureFormat::Rgba8Unorm, samples: 1, has_depth: false };

impl Gpu {
    pub fn with(mut engine: Engine, attachments: Attachments, limits: wgpu::Limits) -> Self {
        let descriptor = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter().request_device(&descriptor)).unwrap();
        let mut target = Target::new(attachments.format).samples(attachments.samples);
        if attachments.has_depth {
            target = target.depth(TextureFormat::Depth32Float, wgpu::CompareFunction::Less);
        }
        let textures = Textures::new(&device, &queue);
        textures.connect(&mut engine);
        let renderer = Renderer::new(&textures, target);
        Self {
            device,
            queue,
            engine,
            textures,
            renderer,
            background: BACKGROUND,
            attachments,
            labels: Vec::new(),
        }
    }

    pub fn prepare(&mut self, scale: f32, fill: impl FnOnce(&mut DrawList, &mut Engine)) {
        self.engine.set_scale(scale);
        self.renderer.prepare(size(scale), scale, |list| fill(list, &mut self.engine)).unwrap();
        self.textures.apply(self.engine.end_frame()).unwrap();
    }

    pub fn draw(&mut self, scale: f32, fill: impl FnOnce(&mut DrawList, &mut Engine)) -> Shot {
        self.prepare(scale, fill);
        self.render(scale, |_, _| {})
    }

    pub fn render(
        &self,
        scale: f32,
        external: impl FnMut(External, &mut wgpu::RenderPass<'_>),
    ) -> Shot {
        let Attachments { format, samples, has_depth } = self.attachments;
        let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
        let output = self.texture(size(scale), format, 1);
        let (resolved, multisampled) =
            (view(&output), view(&self.texture(size(scale), format, samples)));
        let depth = view(&self.texture(size(scale), TextureFormat::Depth32Float, samples));
        let is_srgb = format == TextureFormat::Rgba8UnormSrgb;
        let value =
            |channel| if is_srgb { scene::decode(channel) } else { f32::from(channel) / 255.0 };
        let [r, g, b, a] = self.background.premultiplied().map(value).map(f64::from);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: if samples > 1 { &multisampled } else { &resolved },
                resolve_target: (samples > 1).then_some(&resolved),
                depth_slice: None,
                ops: clear(wgpu::Color { r, g, b, a }),
            })],
            depth_stencil_attachment: has_depth.then_some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(clear(WALL)),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.renderer.render_with(&self.textures, &mut pass, external);
        drop(pass);
        self.read(encoder, &output)
    }

    pub fn texture(
        &self,
        [width, height]: [u32; 2],
        format: TextureFormat,
        samples: u32,
    ) -> wgpu::Texture {
        let copied =
            TextureUsages::COPY_SRC | TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | if samples == 1 { copied } else { TextureUsages::empty() },
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    fn read(&self, mut encoder: wgpu::CommandEncoder, texture: &wgpu::Texture) -> Shot {
        let texel_bytes = texture.format().block_copy_size(None).unwrap();
        let stride =
            (texture.width() * texel_bytes).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride * texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let target = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), target, texture.size());
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let mut bytes = buffer.get_mapped_range(..).unwrap().to_vec();
        if texture.format() == TextureFormat::Rgba16Float {
            bytes = bytes.as_chunks().0.iter().copied().map(half_to_byte).collect();
        }
        Shot::new([texture.width(), texture.height()], bytes)
    }
}

impl Host for Gpu {
    fn new(engine: Engine) -> Self {
        Self::with(engine, PLAIN, wgpu::Limits::downlevel_webgl2_defaults())
    }

    fn with_engine<R>(&mut self, change: impl FnOnce(&mut Engine) -> R) -> R {
        change(&mut self.engine)
    }

    fn show(&mut self, rows: &[Row], scale: f32) -> Shot {
        let mut labels = std::mem::take(&mut self.labels);
        labels.extend(rows.iter().skip(labels.len()).map(Row::label));
        let shot = self.draw(scale, |list, engine| {
            for (label, row) in labels.iter_mut().zip(rows) {
                label.set_document(&row.document);
                label.set_position(row.position);
                list.label(label.draw(engine, NOW));
            }
        });
        self.labels = labels;
        shot
    }
}

pub fn adapter() -> wgpu::Adapter {
    pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))
        .expect("these tests need a device, such as Mesa's software Vulkan")
}

/// A half float from 0 to 1 as a byte, with no change of encoding.
fn half_to_byte(half: [u8; 2]) -> u8 {
    // In an `f32`, the same bits stand 13 places higher, and the exponent's bias is 112 greater.
    let value = f32::from_bits(u32::from(u16::from_le_bytes(half)) << 13) * 2f32.powi(112);
    (value * 255.0).round() as u8
}

pub fn size(scale: f32) -> [u32; 2] {
    (SIZE * scale).as_uvec2().into()
}

fn clear<V>(value: V) -> wgpu::Operations<V> {
    wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
}
