//! Fills, in geometry and in pixels, for every way in which a sprite can be packed.

use crate::art::*;
use crate::support::{RED, assert_near, quads, rect_of, seeded};
use image::{Rgba, RgbaImage, imageops};
use proptest::prelude::*;
use quadtext::glam::{Mat4, Quat, UVec2, Vec2, Vec3};
use quadtext::preview::Textures;
use quadtext::*;

const BORDERS: Borders = Borders { left: 2.0, top: 3.0, right: 4.0, bottom: 2.0 };
const SWEEPS: [Sweep; 5] =
    [Sweep::Horizontal, Sweep::Vertical, Sweep::Radial90, Sweep::Radial180, Sweep::Radial360];
const MIXED: Parts = Parts {
    center: Repeat::Tile,
    left: Repeat::Hide,
    top: Repeat::Hide,
    right: Repeat::Tile,
    bottom: Repeat::Stretch,
};

/// A sprite among hostile neighbours, and the picture that it stands for.
struct Packed {
    sprite: Sprite,
    textures: Textures,
    picture: RgbaImage,
}

impl Packed {
    fn new(is_trimmed: bool, rotation: Rotation, filter: Filter) -> Self {
        let kept =
            if is_trimmed { KEPT } else { Rect::from_min_size(Vec2::ZERO, SOURCE.as_vec2()) };
        let (page, area) = page(kept, rotation);
        let texture = Texture {
            id: TextureId::Host(1, AlphaMode::Straight),
            size: page.dimensions().into(),
            filter,
        };
        let mut textures = Textures::default();
        textures.insert(texture.id, &to_pixels(&page), filter);
        let sprite =
            Sprite::new(texture, area).rotated(rotation).trimmed(kept.min, SOURCE.as_vec2());
        Self {
            sprite: sprite.bordered(BORDERS),
            textures,
            picture: if is_trimmed { padded() } else { solid() },
        }
    }

    fn plain() -> Self {
        Self::new(false, Rotation::None, Filter::Nearest)
    }

    fn every_way(filter: Filter) -> impl Iterator<Item = Self> {
        [Rotation::None, Rotation::Clockwise, Rotation::HalfTurn, Rotation::CounterClockwise]
            .into_iter()
            .flat_map(move |rotation| [false, true].map(|trim| Self::new(trim, rotation, filter)))
    }

    fn mesh(&self, size: impl Into<Vec2>, fill: Fill) -> Mesh {
        let mut mesh = Mesh::default();
        mesh.fill(&self.sprite, Rect::from_min_size(Vec2::ZERO, size), fill).unwrap();
        mesh
    }

    fn draw(&self, size: UVec2, fill: Fill) -> RgbaImage {
        render(&self.mesh(size.as_vec2(), fill), &self.textures, size)
    }
}

fn every_fill(amount: f32) -> Vec<Fill> {
    let swept =
        SWEEPS.map(|sweep| [Fill::filled(sweep, amount), Fill::filled_inverted(sweep, amount)]);
    let others = [
        Fill::simple(),
        Fill::sliced(),
        Fill::hollow(),
        Fill::tiled(),
        Fill::advanced(MIXED),
        Fill::grid(4, 3),
    ];
    [swept.as_flattened(), &others].concat()
}

/// Positive for triangles that are clockwise on screen.
fn areas(mesh: &Mesh) -> impl Iterator<Item = f32> {
    mesh.indices.as_chunks().0.iter().map(|triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|index| Vec2::from(mesh.vertices[index as usize].position));
        (b - a).perp_dot(c - a) / 2.0
    })
}

/// Checks a fill against `texel`, which says what each pixel shows.
#[track_caller]
fn assert_shows(fill: Fill, size: (u32, u32), texel: impl Fn(u32, u32) -> Option<(u32, u32)>) {
    for packed in Packed::every_way(Filter::Nearest) {
        let color = |x, y| texel(x, y).map_or(Rgba([0; 4]), |at| packed.picture[at]);
        assert_eq!(
            packed.draw(size.into(), fill),
            RgbaImage::from_fn(size.0, size.1, color),
            "{:?}",
            packed.sprite
        );
    }
}

/// The texel that a pixel shows along one axis of a nine-slice, and which third it is in.
fn slice(
    pixel: u32,
    length: u32,
    source: u32,
    [first, last]: [u32; 2],
    tiles: bool,
) -> (u32, usize) {
    let middle = source - first - last;
    match pixel {
        _ if pixel < first => (pixel, 0),
        _ if pixel >= length - last => (source - (length - pixel), 2),
        _ if tiles => (first + (pixel - first) % middle, 1),
        _ => (first + (pixel - first) * middle / (length - first - last), 1),
    }
}

/// For a rectangle of 24 by 20, where the middle is three times its own size.
fn slices(x: u32, y: u32, tiles: [bool; 2]) -> ((u32, u32), [usize; 2]) {
    let (x, y) = (slice(x, 24, 12, [2, 4], tiles[0]), slice(y, 20, 10, [3, 2], tiles[1]));
    ((x.0, y.0), [x.1, y.1])
}

#[test]
fn simple_and_grid_fills_stretch_the_picture() {
    for fill in [Fill::simple(), Fill::grid(4, 3)] {
        assert_shows(fill, (36, 20), |x, y| Some((x / 3, y / 2)));
        assert_shows(fill.flip_horizontally(), (12, 10), |x, y| Some((11 - x, y)));
        assert_shows(fill.flip_vertically(), (12, 10), |x, y| Some((x, 9 - y)));
    }
}

#[test]
fn a_nine_slice_keeps_its_corners() {
    let stretched = |x, y| slices(x, y, [false; 2]);
    assert_shows(Fill::sliced(), (24, 20), |x, y| Some(stretched(x, y).0));
    assert_shows(Fill::sliced().flip_horizontally().flip_vertically(), (24, 20), |x, y| {
        Some(stretched(23 - x, 19 - y).0)
    });
    assert_shows(Fill::sliced().texel_size(2.0), (48, 40), |x, y| Some(stretched(x / 2, y / 2).0));
    assert_shows(Fill::hollow(), (24, 20), |x, y| {
        (stretched(x, y).1 != [1, 1]).then(|| stretched(x, y).0)
    });
}

#[test]
fn borders_shrink_in_proportion_when_the_rectangle_is_too_small() {
    let mesh = Packed::plain().mesh((3.0, 2.5), Fill::sliced());
    let corners =
        [(0.0, 0.0, 1.0, 1.5), (1.0, 0.0, 2.0, 1.5), (0.0, 1.5, 1.0, 1.0), (1.0, 1.5, 2.0, 1.0)];
    assert_eq!(quads(&mesh).len(), 4);
    for (quad, (x, y, width, height)) in quads(&mesh).iter().zip(corners) {
        let (rect, expected) = (rect_of(quad), Rect::new(x, y, width, height));
        assert_near(rect.min.distance(expected.min) + rect.max.distance(expected.max), 0.0);
    }
}

#[test]
fn tiles_repeat_the_inner_rectangle_and_are_cut_at_the_end() {
    assert_shows(Fill::tiled(), (20, 13), |x, y| Some((2 + x % 6, 3 + y % 5)));
    assert_shows(Fill::tiled(), (2, 1), |x, y| Some((2 + x, 3 + y)));
    assert_shows(Fill::tiled().flip_horizontally(), (20, 13), |x, y| Some((7 - x % 6, 3 + y % 5)));
    // With no borders, the trimmed edges are the gaps between tiles.
    let mut packed = Packed::new(true, Rotation::Clockwise, Filter::Linear);
    packed.sprite.borders = Borders::default();
    let expected = RgbaImage::from_fn(29, 25, |x, y| packed.picture[(x % 12, y % 10)]);
    assert_eq!(packed.draw((29, 25).into(), Fill::tiled()), expected);
}

#[test]
fn an_advanced_fill_treats_each_part_separately() {
    assert_shows(Fill::advanced(MIXED), (24, 20), |x, y| match slices(x, y, [false; 2]) {
        (_, [0, 0] | [1, 0] | [0, 1]) => None,
        (_, [1, 1] | [2, 1]) => Some(slices(x, y, [true; 2]).0),
        (stretched, _) => Some(stretched),
    });
}

/// How far along a sweep a point of the unit square is.
fn progress(sweep: Sweep, at: Vec2) -> f32 {
    let degrees = |right: f32, up: f32| right.atan2(up).to_degrees();
    match sweep {
        Sweep::Horizontal => at.x,
        Sweep::Vertical => 1.0 - at.y,
        Sweep::Radial90 => degrees(at.x, 1.0 - at.y) / 90.0,
        Sweep::Radial180 => (degrees(2.0 * at.x - 1.0, 1.0 - at.y) + 90.0) / 180.0,
        Sweep::Radial360 => degrees(at.x - 0.5, 0.5 - at.y).rem_euclid(360.0) / 360.0,
    }
}

#[test]
fn a_sweep_shows_the_pixels_that_pass_the_angle_test() {
    let size = UVec2::new(36, 20);
    for packed in [Packed::plain(), Packed::new(true, Rotation::Clockwise, Filter::Nearest)] {
        for (sweep, step) in
            SWEEPS.into_iter().flat_map(|sweep| (0..=40).map(move |step| (sweep, step)))
        {
            let amount = step as f32 / 40.0;
            let fills = [Fill::filled(sweep, amount), Fill::filled_inverted(sweep, amount)];
            for (fill, start) in fills.into_iter().zip([0.0, 1.0]) {
                // Half clear, so that a pixel drawn twice shows too.
                let picture = packed.draw(size, fill.tint(Color::WHITE.with_alpha(128)));
                for (x, y, pixel) in picture.enumerate_pixels() {
                    let along =
                        (progress(sweep, (Vec2::new(x as f32, y as f32) + 0.5) / size.as_vec2())
                            - start)
                            .abs();
                    let texel = packed.picture[(x / 3, y / 2)];
                    let expected = if along < amount && texel[3] > 0 {
                        [texel[0], texel[1], 0, 128]
                    } else {
                        [0; 4]
                    };
                    let matches = pixel.0.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1);
                    assert!(matches || (along - amount).abs() < 1e-3, "{fill:?} at {x}, {y}");
                }
            }
        }
    }
}

#[test]
fn a_grid_shares_its_vertices_in_rows_from_the_bottom_left() {
    let mesh = Packed::plain().mesh((20.0, 10.0), Fill::grid(3, 3));
    assert_eq!(
        mesh.indices,
        [0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5, 3, 6, 4, 4, 6, 7, 4, 7, 5, 5, 7, 8]
    );
    assert_eq!(
        [0, 1, 8].map(|index| mesh.vertices[index].position),
        [[0.0, 10.0], [10.0, 10.0], [20.0, 0.0]]
    );
}

#[test]
fn a_fill_returns_the_vertices_that_it_wrote() {
    let packed = Packed::plain();
    let mut mesh = packed.mesh((5.0, 5.0), Fill::simple());
    let rect = Rect::new(10.0, 0.0, 30.0, 30.0);
    assert_eq!(mesh.fill(&packed.sprite, rect, Fill::sliced().tint(RED.with_alpha(51))), Ok(4..40));
    assert!(mesh.vertices[4..].iter().all(|vertex| vertex.color == [51, 0, 0, 51]));
    assert_eq!((mesh.batches.len(), mesh.bounds()), (1, Some(Rect::new(0.0, 0.0, 40.0, 30.0))));
}

#[test]
fn unusable_sizes_give_nothing_and_too_many_quads_an_error() {
    let packed = Packed::plain();
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        for fill in every_fill(0.5) {
            assert!(packed.mesh((bad, 9.0), fill).vertices.is_empty());
            assert!(packed.mesh((9.0, 9.0), fill.texel_size(bad)).vertices.is_empty());
        }
    }
    assert!(
        every_fill(f32::NAN)[..10].iter().all(|&fill| packed.mesh((9.0, 9.0), fill).is_empty())
    );
    assert_eq!(quads(&packed.mesh((6.0 * 256.0, 5.0 * 256.0), Fill::tiled())).len(), 65_536);
    for fill in [Fill::tiled(), Fill::advanced(MIXED), Fill::grid(u32::MAX, u32::MAX)] {
        let mut mesh = Mesh::default();
        let error = mesh.fill(&packed.sprite, Rect::new(0.0, 0.0, 1e30, 1e30), fill).unwrap_err();
        assert_eq!((error.limit, mesh), (65_536, Mesh::default()));
    }
}

#[test]
fn a_smooth_sprite_is_sharp_at_its_own_size_and_never_shows_its_neighbours() {
    for packed in Packed::every_way(Filter::Linear) {
        assert_eq!(packed.draw(SOURCE, Fill::sliced()), packed.picture);
        for fill in every_fill(0.7) {
            let mut mesh = packed.mesh((15.3, 12.0), fill.display_scale(2.0));
            mesh.transform(glam::Affine2::from_scale(Vec2::splat(2.0)));
            let picture = render(&mesh, &packed.textures, UVec2::new(31, 24));
            assert!(picture.pixels().all(|pixel| pixel[2] == 0), "{fill:?}");
        }
    }
}

#[test]
fn a_cropped_sprite_shows_that_part_of_the_picture() {
    for packed in Packed::every_way(Filter::Nearest) {
        let cropped =
            render_sprite(&packed.sprite.cropped(Rect::new(4.0, 1.0, 8.0, 5.0)), &packed.textures);
        assert_eq!(cropped, imageops::crop_imm(&packed.picture, 4, 1, 8, 5).to_image());
    }
}

#[test]
fn appending_with_a_clip_draws_what_a_scissor_would() {
    let (packed, size) = (Packed::plain(), UVec2::new(40, 30));
    let clip = Rect::new(7.0, 4.0, 17.0, 12.0);
    for fill in every_fill(0.7) {
        let mesh = packed.mesh((24.0, 20.0), fill);
        let (mut whole, mut cut) = (Mesh::default(), Mesh::default());
        whole.append(&mesh, (3.0, 2.0));
        assert_eq!(cut.append_clipped(&mesh, (3.0, 2.0), clip), 0..cut.vertices.len());
        let whole = render(&whole, &packed.textures, size);
        let inside =
            |x, y| if clip.contains((x as f32, y as f32)) { whole[(x, y)] } else { Rgba([0; 4]) };
        assert!(
            render(&cut, &packed.textures, size) == RgbaImage::from_fn(size.x, size.y, inside),
            "{fill:?}"
        );
    }
}

#[test]
fn a_mesh_in_space_winds_as_asked_around_its_normal() {
    let mesh = Packed::plain().mesh((20.0, 10.0), Fill::sliced());
    let turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    for (scale, normal) in [
        (Vec3::new(2.0, 3.0, 1.0), Vec3::X),
        (Vec3::new(-1.0, 1.0, 1.0), Vec3::X),
        (Vec3::new(1.0, 1.0, -1.0), -Vec3::X),
    ] {
        for (winding, sign) in [(Winding::CounterClockwise, 1.0), (Winding::Clockwise, -1.0)] {
            let mut placed = Mesh3d::default();
            placed.append(
                &mesh,
                Mat4::from_scale_rotation_translation(scale, turn, Vec3::Y),
                winding,
            );
            assert!(
                placed.vertices.iter().all(|vertex| normal.abs_diff_eq(vertex.normal.into(), 1e-5))
            );
            assert_eq!(placed.batches, mesh.batches);
            for triangle in placed.indices.as_chunks::<3>().0 {
                let [a, b, c] =
                    triangle.map(|index| Vec3::from(placed.vertices[index as usize].position));
                assert!((b - a).cross(c - a).dot(normal) * sign > 0.0);
            }
            let (low, high) = placed.bounds().unwrap();
            assert_near(high.y, 1.0);
            assert_near(low.y, 1.0 - 10.0 * scale.y);
        }
    }
    assert!(Mesh3d::default().append(&mesh, Mat4::NAN, Winding::Clockwise).is_empty());
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn fills_are_clockwise_and_stay_inside_the_rectangle_and_the_sprite(
        size in prop_oneof![(0.1f32..6.0, 0.1f32..5.0), (0.1f32..60.0, 0.1f32..60.0)],
        amount in 0.0f32..1.0,
        flips: [bool; 2],
    ) {
        let within = |rect: Rect, point: Vec2| point.clamp(rect.min, rect.max).distance(point) < 1e-3;
        for packed in Packed::every_way(Filter::Linear) {
            for fill in every_fill(amount) {
                let fill = if flips[0] { fill.flip_horizontally() } else { fill };
                let mesh = packed.mesh(size, if flips[1] { fill.flip_vertically() } else { fill });
                prop_assert!(areas(&mesh).all(|area| area > -1e-4));
                for vertex in &mesh.vertices {
                    prop_assert!(within(Rect::from_min_size(Vec2::ZERO, size), vertex.position.into()));
                    prop_assert!(within(packed.sprite.area, Vec2::from(vertex.uv) * 16.0));
                }
            }
        }
    }

    #[test]
    fn fills_cover_the_area_that_they_should(size in (0.1f32..40.0, 0.1f32..40.0), amount in 0.0f32..1.0) {
        for packed in Packed::every_way(Filter::Linear) {
            let share = |fill| areas(&packed.mesh(size, fill)).sum::<f32>() / (size.0 * size.1);
            let kept = packed.sprite.area.size().element_product() / 120.0;
            let middle = (1.0 - 6.0 / size.0).max(0.0) * (1.0 - 5.0 / size.1).max(0.0);
            let mut shares = vec![
                (share(Fill::simple()), kept),
                (share(Fill::grid(5, 2)), kept),
                (share(Fill::tiled()), 1.0),
                (share(Fill::sliced()) - share(Fill::hollow()), middle),
                (share(Fill::advanced(Parts::all(Repeat::Tile))), share(Fill::sliced())),
            ];
            shares.extend(SWEEPS.map(|sweep| {
                (share(Fill::filled(sweep, amount)) + share(Fill::filled_inverted(sweep, 1.0 - amount)), kept)
            }));
            if kept == 1.0 {
                shares.extend([(share(Fill::sliced()), 1.0), (share(Fill::filled(Sweep::Vertical, amount)), amount)]);
            }
            prop_assert!(shares.iter().all(|(actual, expected)| (actual - expected).abs() < 1e-3), "{shares:?}");
        }
    }
}
