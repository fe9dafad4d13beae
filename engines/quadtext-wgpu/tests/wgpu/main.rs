//! The adapter on a real device, which software Vulkan can be.

mod buffers;
mod formats;
mod gpu;
mod memory;
mod panels;
mod recovery;
mod targets;

use quadtext::Engine;
use quadtext_wgpu::DrawList;

scene::adapter_tests!(gpu::Gpu);

fn list_scene(list: &mut DrawList, engine: &mut Engine) {
    scene::rows().iter().for_each(|row| list.label(row.label().draw(engine, scene::NOW)));
}
