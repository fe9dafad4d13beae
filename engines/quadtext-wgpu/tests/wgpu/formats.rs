//! The encodings of targets and of the host's textures, and the formats that cannot be used.

use crate::gpu::{Attachments, Gpu, PLAIN, adapter, size};
use crate::list_scene;
use quadtext::{AlphaMode, Color, Fill, Filter, Mesh, Rect, Sprite, Texture, TextureId};
use quadtext_wgpu::{Encoding, Error, Renderer, Target, Textures};
use scene::checks::Host;
use scene::{BACKGROUND, Row, TOLERANCE, engine, reference, rows};
use wgpu::TextureFormat::*;
use wgpu::util::DeviceExt;
use wgpu::{CompareFunction, TextureDimension, TextureFormat, TextureUsages};

const HOST: TextureId = TextureId::Host(1, AlphaMode::Straight);

fn gpu(format: TextureFormat, encoding: Option<Encoding>) -> Gpu {
    let mut gpu = Gpu::with(engine(), Attachments { format, ..PLAIN }, Default::default());
    let target = encoding.into_iter().fold(Target::new(format), Target::encoding);
    gpu.renderer = Renderer::new(&gpu.textures, target);
    gpu
}

#[test]
fn a_float_canvas_that_holds_srgb_values_gets_the_plain_picture() {
    let shot = gpu(Rgba16Float, Some(Encoding::Srgb)).show(&rows(), 1.0);
    shot.assert_within(TOLERANCE, &reference(1.0, BACKGROUND));
}

#[test]
fn a_mid_grey_is_stored_as_the_encoding_says() {
    let grey = [Row::new(10.0, "<mark=#808080><space=50>")];
    for (format, encoding, stored) in [
        (Rgba16Float, None, 55),
        (Rgba16Float, Some(Encoding::Srgb), 128),
        (Rgba8Unorm, Some(Encoding::Linear), 55),
        (Rgba8UnormSrgb, Some(Encoding::Srgb), 128),
        (Rgba8UnormSrgb, Some(Encoding::Linear), 128),
    ] {
        let pixel = gpu(format, encoding).show(&grey, 1.0).pixel(30, 20);
        assert_eq!(pixel.g, stored, "{format:?} as {encoding:?}");
    }
}

#[test]
fn an_unusable_target_is_an_error_that_says_why_and_draws_nothing() {
    let mut gpu = Gpu::new(engine());
    let blank = gpu.draw(1.0, |_, _| {});
    let plain = Target::new(Rgba8Unorm);
    let depth = |format| plain.depth(format, CompareFunction::Less);
    for (target, expected) in [
        (Rgba32Float.into(), "Rgba32Float: the device cannot blend"),
        (Rgba8Uint.into(), "Rgba8Uint: the device cannot blend"),
        (Rgba8Snorm.into(), "Rgba8Snorm: the device cannot render"),
        (Rg11b10Ufloat.into(), "Rg11b10Ufloat: the device cannot render"),
        (Bc1RgbaUnorm.into(), "Bc1RgbaUnorm: the device cannot render"),
        (Depth32Float.into(), "Depth32Float: it is not a colour format"),
        (depth(R8Unorm), "R8Unorm: it is not a depth format"),
        (depth(Stencil8), "Stencil8: it is not a depth format"),
        (depth(Depth32FloatStencil8), "Depth32FloatStencil8: the device was made without"),
        (plain.samples(0), "cannot take 0 samples"),
        (plain.samples(3), "cannot take 3 samples"),
        (plain.samples(64), "cannot take 64 samples"),
    ] {
        gpu.renderer = Renderer::new(&gpu.textures, target);
        let result = gpu.renderer.prepare(size(1.0), 1.0, |list| list_scene(list, &mut gpu.engine));
        gpu.textures.apply(gpu.engine.end_frame()).unwrap();
        let message = result.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
        gpu.render(1.0, |_, _| {}).assert_within(0, &blank);
    }
}

#[test]
fn a_format_is_usable_whenever_the_device_can_blend_in_it() {
    let adapter = adapter();
    let required_features = wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let flags = adapter.get_texture_format_features(Rgba32Float).flags;
    let mut renderer = Renderer::new(&Textures::new(&device, &queue), Rgba32Float);
    assert_eq!(
        renderer.prepare(size(1.0), 1.0, |_| {}).is_ok(),
        flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE)
    );
}

fn descriptor(format: TextureFormat, side: u32) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

#[test]
fn a_host_texture_that_cannot_be_sampled_is_an_error() {
    let mut gpu = gpu(Rgba8Unorm, None);
    let changes: [fn(&mut wgpu::TextureDescriptor<'_>); 7] = [
        |texture| texture.format = Rgba8Uint,
        |texture| texture.format = Rgba32Float,
        |texture| texture.format = Depth32Float,
        |texture| texture.dimension = TextureDimension::D3,
        |texture| texture.size.depth_or_array_layers = 6,
        |texture| texture.usage = TextureUsages::COPY_DST,
        |texture| {
            texture.sample_count = 4;
            texture.usage |= TextureUsages::RENDER_ATTACHMENT;
        },
    ];
    for change in changes {
        let mut descriptor = descriptor(Rgba8Unorm, 4);
        change(&mut descriptor);
        let texture = gpu.device.create_texture(&descriptor);
        let result = gpu.textures.insert(HOST, &texture, Filter::Linear);
        assert!(matches!(result, Err(Error::HostTexture { .. })), "{descriptor:?}");
    }
}

/// The colour in the middle of the host's texture, drawn `side` pixels wide.
fn shown(gpu: &mut Gpu, side: f32) -> Color {
    let sprite = Sprite::whole(Texture { id: HOST, size: (64, 64).into(), filter: Filter::Linear });
    let mut mesh = Mesh::default();
    mesh.fill(&sprite, Rect::new(0.0, 0.0, side, side), Fill::default()).unwrap();
    gpu.draw(1.0, |list, _| list.mesh(&mesh, (0.0, 0.0))).pixel(side as u32 / 2, side as u32 / 2)
}

#[test]
fn a_float_texture_of_the_hosts_is_read_in_its_encoding() {
    let mut gpu = Gpu::new(engine());
    let (half, one) = (0x3800_u16, 0x3c00);
    let texel = [half, half, half, one].map(u16::to_le_bytes);
    let (descriptor, data) = (descriptor(Rgba16Float, 1), texel.as_flattened());
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), data);
    gpu.textures.insert(HOST, &texture, Filter::Linear).unwrap();
    assert!(shown(&mut gpu, 20.0).g.abs_diff(188) <= 1);
    gpu.textures.insert_encoded(HOST, &texture, Filter::Linear, Encoding::Srgb).unwrap();
    assert!(shown(&mut gpu, 20.0).g.abs_diff(128) <= 1);
}

#[test]
fn a_host_texture_that_is_drawn_small_is_read_from_its_mipmaps() {
    let colors = [Color::rgb(255, 0, 0), Color::rgb(0, 255, 0), Color::rgb(0, 0, 255)];
    let levels = [0, 1, 2].map(|level| colors[level].premultiplied().repeat(4096 >> (2 * level)));
    for (format, filter) in [(Rgba8Unorm, Filter::Linear), (Rgba8UnormSrgb, Filter::Nearest)] {
        let mut gpu = Gpu::new(engine());
        let descriptor = wgpu::TextureDescriptor { mip_level_count: 3, ..descriptor(format, 64) };
        let (order, data) = (Default::default(), levels.concat());
        let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, order, &data);
        gpu.textures.insert(HOST, &texture, filter).unwrap();
        let seen = [128.0, 64.0, 32.0, 16.0, 4.0].map(|side| shown(&mut gpu, side));
        assert_eq!(seen, [0, 0, 1, 2, 2].map(|level| colors[level]));
    }
}
