//! Colour formats, multisampling, depth and clips.

use crate::gpu::{Attachments, Gpu, PLAIN, WALL};
use crate::list_scene;
use quadtext::glam::{Affine2, Mat4, Vec2, Vec3};
use quadtext::{Filter, Rect, preview};
use scene::checks::Host;
use scene::{BACKGROUND, NOW, Row, SIZE, TOLERANCE, engine, reference, rows};

fn gpu(attachments: Attachments) -> Gpu {
    Gpu::with(engine(), attachments, Default::default())
}

#[test]
fn text_on_an_srgb_target_has_the_same_weight() {
    let mut gpu = gpu(Attachments { format: wgpu::TextureFormat::Rgba8UnormSrgb, ..PLAIN });
    scene::checks::check_linear_light(|rows, background| {
        gpu.background = background;
        gpu.show(rows, 1.0)
    });
}

#[test]
fn multisampling_lets_no_neighbour_bleed_into_a_sprite() {
    for filter in [Filter::Linear, Filter::Nearest] {
        let mut gpu = gpu(Attachments { samples: 4, ..PLAIN });
        gpu.engine.add_sprites(scene::gutterless_sheet(filter));
        let shot = gpu.draw(1.0, |list, engine| {
            list.set_transform(Affine2::from_scale_angle_translation(
                Vec2::splat(0.6),
                0.3,
                Vec2::splat(20.3),
            ));
            list.label(
                Row::new(0.0, &"<sprite=green height=8> ".repeat(9)).label().draw(engine, NOW),
            );
        });
        shot.assert_green_alone_on(BACKGROUND);
    }
}

#[test]
fn masks_take_one_channel() {
    let mut gpu = gpu(PLAIN);
    gpu.show(&[Row::new(0.0, "plain")], 1.0);
    assert_eq!(gpu.engine.atlas_bytes(), 1 << 20);
}

#[test]
fn multisampling_leaves_glyphs_as_they_are() {
    let shot = gpu(Attachments { samples: 4, ..PLAIN }).show(&rows(), 1.0);
    // This row has no image, whose edges may lie between pixels and be smoothed.
    let second_row = |_, y, color| if (70..98).contains(&y) { color } else { BACKGROUND };
    shot.map(second_row).assert_within(TOLERANCE, &reference(1.0, BACKGROUND).map(second_row));
}

#[test]
fn text_in_the_world_is_hidden_where_it_passes_behind_a_wall() {
    let shot = gpu(Attachments { has_depth: true, ..PLAIN }).draw(1.0, |list, engine| {
        let mut transform = Mat4::from_translation(Vec3::new(-1.0, 1.0, 0.0))
            * Mat4::from_scale((2.0 / SIZE).extend(1.0));
        transform.x_axis.z = WALL / 160.0;
        list.set_world_transform(transform.to_cols_array());
        list_scene(list, engine);
    });
    let left_half = |x, _, color| if x < 160 { color } else { BACKGROUND };
    shot.assert_within(TOLERANCE, &reference(1.0, BACKGROUND).map(left_half));
}

#[test]
fn a_clip_keeps_the_pixels_whose_centres_are_in_it() {
    // At this scale, each edge runs through pixel centres.
    let clip = Rect::new(25.0, 19.0, 100.0, 62.0);
    let shot = gpu(PLAIN).draw(1.5, |list, engine| {
        list.set_clip(clip);
        list_scene(list, engine);
    });
    let is_kept = |x, y| (37..187).contains(&x) && (28..121).contains(&y);
    let expected = reference(1.5, BACKGROUND)
        .map(|x, y, color| if is_kept(x, y) { color } else { BACKGROUND });
    shot.assert_within(TOLERANCE, &expected);
}

#[test]
fn a_clip_turns_with_the_transform() {
    let shot = gpu(PLAIN).draw(1.0, |list, engine| {
        list.set_transform(Affine2::from_scale_angle_translation(Vec2::NEG_ONE, 0.0, SIZE));
        list.set_clip(Rect::new(0.0, 0.0, 100.0, 200.0));
        list_scene(list, engine);
    });
    let upright = reference(1.0, BACKGROUND);
    let turned = |x, y, _| if x >= 220 { upright.pixel(319 - x, 199 - y) } else { BACKGROUND };
    shot.assert_within(TOLERANCE, &upright.map(turned));
}

#[test]
fn a_chat_log_matches_the_software_renderer() {
    let (mut log, mut engine, mut textures) =
        (scene::history(), engine(), preview::Textures::default());
    log.set_position((10.0, 10.0));
    log.set_size((300.0, 170.0));
    let drawn = log.draw(&mut engine, scene::NOW);
    textures.apply(engine.end_frame());
    let mut picture = preview::Picture::new(SIZE.as_uvec2(), BACKGROUND);
    for mesh in [drawn.text, drawn.sprites] {
        picture.draw(mesh, &textures, Affine2::from_translation(drawn.origin));
    }
    let shot = gpu(PLAIN).draw(1.0, |list, engine| list.chat(log.draw(engine, scene::NOW)));
    shot.assert_within(TOLERANCE, &(&picture).into());
}
