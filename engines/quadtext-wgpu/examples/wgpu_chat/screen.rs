//! The window, its surface and the one render pass: the part that a game already has.

use quadtext_wgpu::{Renderer, Textures};
use std::error::Error;
use std::sync::Arc;
use wgpu::CurrentSurfaceTexture::{Outdated, Suboptimal, Success};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub struct Screen {
    pub window: Arc<Window>,
    pub textures: Textures,
    pub renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let size = winit::dpi::LogicalSize::new(480, 360);
        let attributes = Window::default_attributes().with_title("quadtext").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes)?);
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config = surface.get_default_config(&adapter, 0, 0).ok_or("no surface format")?;
        config.format = config.format.remove_srgb_suffix();

        let textures = Textures::new(&device, &queue);
        let renderer = Renderer::new(&textures, config.format);
        Ok(Self { window, textures, renderer, surface, config, device, queue })
    }

    pub fn size(&self) -> [u32; 2] {
        <[u32; 2]>::from(self.window.inner_size()).map(|side| side.max(1))
    }

    pub fn present(&mut self) {
        if self.size() != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = self.size();
            self.surface.configure(&self.device, &self.config);
        }
        let frame = match self.surface.get_current_texture() {
            Success(frame) | Suboptimal(frame) => frame,
            Outdated => {
                self.surface.configure(&self.device, &self.config);
                return self.window.request_redraw();
            }
            _ => return,
        };
        let background = wgpu::Color { r: 0.12, g: 0.14, b: 0.19, a: 1.0 };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &frame.texture.create_view(&Default::default()),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(background),
                    ..Default::default()
                },
                depth_slice: None,
                resolve_target: None,
            })],
            ..Default::default()
        });
        self.renderer.render(&self.textures, &mut pass);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(frame);
    }
}
