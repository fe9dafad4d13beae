//! quadtext-wgpu and glyphon. Both keep their laid-out text, and lay out again only what changed.

use crate::timing::{Contestant, LABELS, TARGET, WIDTH, position};
use crate::{FONT, FONT_SIZE};
use glyphon::{Attrs, Buffer, Family, Metrics, Shaping, TextArea};
use quadtext::{Engine, Label};
use quadtext_wgpu::{Renderer, Textures};
use std::time::{Duration, Instant};

/// Declares a device with a target to draw into. glyphon is on another version of wgpu than we are.
macro_rules! gpu {
    ($name:ident, $wgpu:ident $(, $field:ident)?) => {
        struct $name {
            device: $wgpu::Device,
            queue: $wgpu::Queue,
            view: $wgpu::TextureView,
        }

        impl $name {
            const FORMAT: $wgpu::TextureFormat = $wgpu::TextureFormat::Rgba8UnormSrgb;

            fn new() -> Self {
                let adapter = $wgpu::Instance::default().request_adapter(&Default::default());
                let device = pollster::block_on(adapter).expect("no device").request_device(&Default::default());
                let (device, queue) = pollster::block_on(device).expect("no device");
                let target = device.create_texture(&$wgpu::TextureDescriptor {
                    label: None,
                    size: $wgpu::Extent3d { width: TARGET[0], height: TARGET[1], ..Default::default() },
                    mip_level_count: 1,
                    sample_count: 1,
                    dimension: $wgpu::TextureDimension::D2,
                    format: Self::FORMAT,
                    usage: $wgpu::TextureUsages::RENDER_ATTACHMENT,
                    view_formats: &[],
                    $($field: None,)?
                });
                Self { device, queue, view: target.create_view(&Default::default()) }
            }

            /// Draws a frame that was begun at `start` and is now prepared.
            fn finish(&self, start: Instant, draw: impl FnOnce(&mut $wgpu::RenderPass<'_>)) -> [Duration; 2] {
                let prepared = start.elapsed();
                let mut encoder = self.device.create_command_encoder(&Default::default());
                let (view, ops) = (&self.view, Default::default());
                let target = $wgpu::RenderPassColorAttachment { view, ops, depth_slice: None, resolve_target: None };
                draw(&mut encoder.begin_render_pass(&$wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() }));
                let commands = encoder.finish();
                let recorded = start.elapsed();
                self.queue.submit([commands]);
                self.device.poll($wgpu::PollType::wait_indefinitely()).expect("the device was lost");
                [prepared, recorded]
            }
        }
    };
}

gpu!(OurGpu, wgpu, texture_binding_view_dimension);
gpu!(GlyphonGpu, glyphon_wgpu);

pub struct Ours {
    gpu: OurGpu,
    engine: Engine,
    textures: Textures,
    renderer: Renderer,
    labels: Vec<Label>,
}

impl Ours {
    pub fn new() -> Self {
        let gpu = OurGpu::new();
        let textures = Textures::new(&gpu.device, &gpu.queue);
        let renderer = Renderer::new(&textures, OurGpu::FORMAT);
        let mut labels = vec![Label::default().width(WIDTH); LABELS];
        labels
            .iter_mut()
            .enumerate()
            .for_each(|(index, label)| label.set_position(position(index)));
        let mut engine = Engine::new();
        textures.connect(&mut engine);
        Self { gpu, engine, textures, renderer, labels }
    }
}

impl Contestant for Ours {
    fn frame(&mut self, edits: &[(usize, &str)]) -> [Duration; 2] {
        let Self { gpu, engine, textures, renderer, labels } = self;
        let start = Instant::now();
        edits.iter().for_each(|&(label, text)| labels[label].set_text(text));
        let prepared = renderer.prepare(TARGET, 1.0, |list| {
            labels.iter_mut().for_each(|label| list.label(label.draw(engine, Duration::ZERO)));
        });
        prepared.and(textures.apply(engine.end_frame())).expect("the frame is small");
        gpu.finish(start, |pass| renderer.render(textures, pass))
    }
}

pub struct Glyphon {
    gpu: GlyphonGpu,
    fonts: glyphon::FontSystem,
    rasterizer: glyphon::SwashCache,
    viewport: glyphon::Viewport,
    atlas: glyphon::TextAtlas,
    renderer: glyphon::TextRenderer,
    buffers: Vec<Buffer>,
}

impl Glyphon {
    pub fn new() -> Self {
        let gpu = GlyphonGpu::new();
        let mut database = glyphon::fontdb::Database::new();
        database.load_font_data(FONT.to_vec());
        let cache = glyphon::Cache::new(&gpu.device);
        let mut viewport = glyphon::Viewport::new(&gpu.device, &cache);
        viewport.update(&gpu.queue, glyphon::Resolution { width: TARGET[0], height: TARGET[1] });
        let mut atlas =
            glyphon::TextAtlas::new(&gpu.device, &gpu.queue, &cache, GlyphonGpu::FORMAT);
        let mut buffer = Buffer::new_empty(Metrics::relative(FONT_SIZE, 1.36));
        buffer.set_size(Some(WIDTH), None);
        Self {
            fonts: glyphon::FontSystem::new_with_locale_and_db("en".into(), database),
            rasterizer: glyphon::SwashCache::new(),
            renderer: glyphon::TextRenderer::new(&mut atlas, &gpu.device, Default::default(), None),
            buffers: vec![buffer; LABELS],
            gpu,
            viewport,
            atlas,
        }
    }
}

impl Contestant for Glyphon {
    fn frame(&mut self, edits: &[(usize, &str)]) -> [Duration; 2] {
        let Self { gpu, fonts, rasterizer, viewport, atlas, renderer, buffers } = self;
        let start = Instant::now();
        let attributes = Attrs::new().family(Family::Name("Noto Sans"));
        for &(label, text) in edits {
            buffers[label].set_text(text, &attributes, Shaping::Advanced, None);
            buffers[label].shape_until_scroll(fonts, false);
        }
        let areas = buffers.iter().enumerate().map(|(index, buffer)| {
            let ([left, top], default_color) = (position(index), glyphon::Color(u32::MAX));
            TextArea {
                buffer,
                left,
                top,
                scale: 1.0,
                bounds: Default::default(),
                default_color,
                custom_glyphs: &[],
            }
        });
        renderer
            .prepare(&gpu.device, &gpu.queue, fonts, atlas, viewport, areas, rasterizer)
            .expect("the atlas is full");
        let times = gpu
            .finish(start, |pass| renderer.render(atlas, viewport, pass).expect("it was prepared"));
        atlas.trim();
        times
    }
}
