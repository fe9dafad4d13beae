//! Panels, with the host's own textures and draws.

use crate::gpu::{Gpu, size};
use quadtext::*;
use quadtext_wgpu::Renderer;
use scene::checks::Host;
use scene::{BACKGROUND, NOW, TOLERANCE, engine, reference, rows};
use wgpu::TextureFormat;

/// A mesh that stretches a row of the host's texels over `rect`.
fn host_quad(gpu: &mut Gpu, format: TextureFormat, texels: &[[u8; 4]], rect: Rect) -> Mesh {
    let id = TextureId::Host(u32::from_le_bytes(texels[0]).into(), AlphaMode::Straight);
    let size = [texels.len() as u32, 1];
    let texture = gpu.texture(size, format, 1);
    gpu.queue.write_texture(
        texture.as_image_copy(),
        texels.as_flattened(),
        Default::default(),
        texture.size(),
    );
    gpu.textures.insert(id, &texture, Filter::Linear).unwrap();
    let mut mesh = Mesh::default();
    let sprite = Sprite::whole(Texture { id, size: size.into(), filter: Filter::Linear });
    mesh.fill(&sprite, rect, Fill::default()).unwrap();
    mesh
}

#[test]
fn a_panel_of_clipped_labels_matches_the_software_renderer() {
    let mut panel = Panel::new();
    let shot = Gpu::new(engine()).draw(1.0, |list, engine| {
        for row in rows() {
            let item = panel.insert(Item::default().clip(Rect::new(0.0, 0.0, 90.0, 200.0)));
            row.label().draw_in(&mut panel, item, engine, NOW);
        }
        list.panel(panel.update());
    });
    let clipped = |x, _, color| if x < 90 { color } else { BACKGROUND };
    shot.assert_within(TOLERANCE, &reference(1.0, BACKGROUND).map(clipped));
}

#[test]
fn the_host_draws_between_the_items_around_an_external_one() {
    let mut gpu = Gpu::new(engine());
    let colors = [Color::rgb(255, 0, 0), Color::rgb(0, 255, 0), Color::rgb(0, 0, 255)];
    let [back, middle, front] = [0, 1, 2].map(|index| {
        let rect = Rect::new(index as f32 * 20.0, 0.0, 40.0, 10.0);
        host_quad(&mut gpu, TextureFormat::Rgba8Unorm, &[colors[index].premultiplied()], rect)
    });
    // A second renderer stands in for the host: it sets a pipeline and buffers of its own.
    let mut host = Renderer::new(&gpu.textures, TextureFormat::Rgba8Unorm);
    host.prepare(size(1.0), 1.0, |list| list.mesh(&middle, (0.0, 0.0))).unwrap();

    let (mut panel, clip) = (Panel::new(), Rect::new(0.0, 0.0, 99.0, 99.0));
    panel.insert(Item::new(front).depth(2));
    panel.insert(Item::new(back));
    let item = panel.insert(Item::external().depth(1).clip(clip));
    gpu.prepare(1.0, |list, _| list.panel(panel.update()));
    let shot = gpu.render(1.0, |external, pass| {
        assert_eq!((external.panel, external.item, external.clip), (0, item, Some(clip)));
        host.render(&gpu.textures, pass);
    });
    assert_eq!([10, 30, 50].map(|x| shot.pixel(x, 5)), colors);
}

#[test]
fn a_straight_texture_has_its_colour_and_no_dark_fringe_in_either_format() {
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let mut gpu = Gpu::new(engine());
        gpu.background = Color::rgb(200, 100, 50);
        let texels = [[200, 100, 50, 255], [200, 100, 50, 255], [0, 0, 255, 0]];
        let mesh = host_quad(&mut gpu, format, &texels, Rect::new(0.0, 0.0, 100.0, 10.0));
        let blank = gpu.draw(1.0, |_, _| {});
        gpu.draw(1.0, |list, _| list.mesh(&mesh, (0.0, 0.0))).assert_within(1, &blank);

        gpu.background = Color::BLACK;
        let shot = gpu.draw(1.0, |list, _| list.mesh(&mesh, (0.0, 0.0)));
        assert_eq!(shot.pixel(5, 5), Color::rgb(200, 100, 50));
    }
}
