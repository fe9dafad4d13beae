//! What must hold for every adapter. [`adapter_tests!`](crate::adapter_tests) makes each a test.

use crate::content::{hebrew, sheet};
use crate::{
    BACKGROUND, Row, Shot, TOLERANCE, emotes, engine, reference, reference_of, rows, swapped_sheet,
};
use quadtext::{Color, Engine, EngineOptions, Rasterizer};

/// An adapter that draws off screen. Its labels and textures last from one picture to the next.
pub trait Host {
    /// Starts with `engine`. Panics if there is no device to draw with.
    fn new(engine: Engine) -> Self;

    /// Lends out the engine.
    fn with_engine<R>(&mut self, change: impl FnOnce(&mut Engine) -> R) -> R;

    /// Draws `rows` at the time [`NOW`](crate::NOW), on the scene's background and at its size.
    fn show(&mut self, rows: &[Row], scale: f32) -> Shot;
}

/// Declares each check as a test of a [`Host`].
#[macro_export]
macro_rules! adapter_tests {
    ($host:ty) => {
        $crate::adapter_tests!(
            $host: the_scene_matches_the_software_renderer_at_each_scale,
            outlines_groups_and_reduced_images_match_the_software_renderer,
            eviction_leaves_a_fresh_picture,
            a_change_of_scale_leaves_a_fresh_picture,
            a_reloaded_sheet_leaves_a_fresh_picture,
            a_late_font_leaves_a_fresh_picture,
            edits_leave_a_fresh_picture
        );
    };
    ($host:ty: $($check:ident),*) => {
        $(#[test]
        fn $check() {
            $crate::checks::$check::<$host>();
        })*
    };
}

/// Scales 1, 1.5 and 2.
pub fn the_scene_matches_the_software_renderer_at_each_scale<H: Host>() {
    for scale in [1.0, 1.5, 2.0] {
        H::new(engine())
            .show(&rows(), scale)
            .assert_within(TOLERANCE, &reference(scale, BACKGROUND));
    }
}

/// The pictures that are made on the CPU, on pages of masks and of colours.
pub fn outlines_groups_and_reduced_images_match_the_software_renderer<H: Host>() {
    let rows = [
        Row::new(
            10.0,
            "<size=30><outline=#f008 width=4>Even HH</outline> <alpha=#a0><outline>Gold",
        ),
        Row::new(
            70.0,
            "<outline=#c00 width=2>edge <sprite=gem></outline> <shadow>shade <sprite=star>",
        ),
        Row::new(
            110.0,
            "<sprite=shield height=7> <sprite=shield height=48> <size=11>small and hinted",
        ),
    ];
    for scale in [1.0, 1.5] {
        H::new(engine())
            .show(&rows, scale)
            .assert_within(TOLERANCE, &reference_of(&rows, scale, BACKGROUND));
    }
}

/// For a target that blends in linear light, which `show` draws rows on, over a background.
/// Solid colours are the same as in sRGB values, and text is as heavy to within a twentieth.
pub fn check_linear_light(mut show: impl FnMut(&[Row], Color) -> Shot) {
    for (text, background) in [("#fff", BACKGROUND), ("#fd6", Color::BLACK), ("#000", Color::WHITE)]
    {
        let rows =
            [Row::new(10.0, &format!("<color={text}>{}", "The quick brown fox jumps. ".repeat(4)))];
        let [actual, expected] = [show(&rows, background), reference_of(&rows, 1.0, background)];
        let ratio = actual.weight_on(background) / expected.weight_on(background);
        println!("{text} on {background} is {ratio} times as heavy");
        assert!((ratio - 1.0).abs() < 0.05);
    }
    let solid = show(&[Row::new(10.0, "<mark=#c86432><space=50>")], BACKGROUND).pixel(30, 20);
    assert_eq!(solid, Color::rgb(200, 100, 50));
}

/// Other text pushes the scene's glyphs out of a small atlas.
pub fn eviction_leaves_a_fresh_picture<H: Host>() {
    let mut options = EngineOptions::default();
    (options.atlas_page_side, options.atlas_bytes) = (128, 128 * 128 * 4);
    let mut small = Engine::with_options(engine().fonts().clone(), options);
    small.add_sprites(emotes());
    let mut host = H::new(small);
    let rasterized = |engine: &mut Engine| engine.glyphs_rasterized_by(Rasterizer::default());

    host.show(&rows(), 1.0);
    for other in ["<size=60>ABCDEFGH", "<size=90>MNOQRUVW"] {
        host.show(&[Row::new(0.0, other)], 1.0);
    }
    let before = host.with_engine(rasterized);
    let again = host.show(&rows(), 1.0);
    assert!(host.with_engine(rasterized) > before, "nothing was evicted");
    again.assert_within(0, &H::new(engine()).show(&rows(), 1.0));
}

/// As when a window moves to another display.
pub fn a_change_of_scale_leaves_a_fresh_picture<H: Host>() {
    let mut host = H::new(engine());
    host.show(&rows(), 1.0);
    host.show(&rows(), 1.5).assert_within(0, &H::new(engine()).show(&rows(), 1.5));
}

/// The sheet comes back with another picture under a name that is on screen.
pub fn a_reloaded_sheet_leaves_a_fresh_picture<H: Host>() {
    check_change::<H>(engine, |engine| engine.replace_sprites(sheet(&swapped_sheet())));
}

/// The scene shows boxes for Hebrew until its font arrives.
pub fn a_late_font_leaves_a_fresh_picture<H: Host>() {
    let without_hebrew = || {
        let mut engine = Engine::new();
        engine.add_sprites(emotes());
        engine
    };
    check_change::<H>(without_hebrew, |engine| engine.add_font(hebrew()));
}

/// Rows shrink, grow, move and go, over buffers that still hold what they were.
pub fn edits_leave_a_fresh_picture<H: Host>() {
    let mut host = H::new(engine());
    let mut edited = rows();
    host.show(&edited, 1.0);
    let edits: [fn(&mut Vec<Row>); 4] = [
        |rows| rows[1] = Row::new(70.0, "a little shorter than it was"),
        |rows| rows[0] = Row::new(10.0, &"a good deal longer ".repeat(5)),
        |rows| rows[2].position.x += 8.0,
        |rows| drop(rows.remove(1)),
    ];
    for edit in edits {
        edit(&mut edited);
        host.show(&edited, 1.0).assert_within(0, &H::new(engine()).show(&edited, 1.0));
    }
}

fn check_change<H: Host>(start: fn() -> Engine, change: fn(&mut Engine)) {
    let mut host = H::new(start());
    let before = host.show(&rows(), 1.0);
    host.with_engine(change);
    let after = host.show(&rows(), 1.0);
    assert!(after != before, "the change does not show");

    let mut fresh = start();
    change(&mut fresh);
    after.assert_within(0, &H::new(fresh).show(&rows(), 1.0));
}
