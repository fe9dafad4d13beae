//! Glyph pages: crispness, the budget and eviction.

use crate::support::*;
use quadtext::*;

const PAGE_BYTES: usize = 256 * 256 * 4;

fn small_pages(count: usize) -> Screen {
    let mut options = options();
    (options.atlas_page_side, options.atlas_bytes) = (256, count * PAGE_BYTES);
    Screen::new(engine_with(options))
}

#[test]
fn glyph_texels_land_on_device_pixels_at_any_scale() {
    let (mut engine, mut label) = (engine(), label("Crisp 今天"));
    for scale in [1.0, 1.25, 1.5, 2.0, 3.0] {
        engine.set_scale(scale);
        for quad in quads(label.draw(&mut engine, START).text) {
            let (min, size) = (rect_of(quad).min * scale, rect_of(quad).size() * scale);
            assert!(min.abs_diff_eq(min.round(), 0.01));
            assert_near(size.x, (quad[3].uv[0] - quad[1].uv[0]) * 1024.0);
            assert_near(size.y, (quad[3].uv[1] - quad[1].uv[1]) * 1024.0);
        }
    }
}

#[test]
fn a_glyph_has_the_area_of_its_outline() {
    // Noto Sans draws a hyphen as a box of 242 by 78 units in an em of 1,000.
    let area = ink(&picture("<size=100>-"));
    assert!((area - 24.2 * 7.8).abs() < 2.0, "{area}");
}

#[test]
fn a_glyph_is_uploaded_once() {
    let mut engine = engine();
    label("今天").draw(&mut engine, START);
    engine.end_frame();
    label("天今天明").draw(&mut engine, START);
    let updates: Vec<_> = engine.end_frame().iter().collect();
    assert!(
        matches!(updates[..], [TextureUpdate::Write { size, .. }] if size.max_element() < 24),
        "{updates:?}"
    );
}

#[test]
fn eviction_keeps_the_budget_and_every_live_glyph() {
    let (mut cramped, mut roomy) = (small_pages(3), Screen::new(engine()));
    let mut kept = label("kept on screen");
    for line in han(3000).chunks(100) {
        let mut passing = Label::new(String::from_iter(line)).width(400.0);
        let kept_mesh = kept.draw(&mut cramped.engine, START).text.clone();
        assert_eq!(cramped.show(&mut passing, START), roomy.show(&mut passing.clone(), START));
        assert!(cramped.engine.is_current(&kept_mesh));
        assert!(cramped.engine.atlas_bytes() <= 3 * PAGE_BYTES);
    }
    assert_eq!(cramped.show(&mut kept, START), picture("kept on screen"));
}

#[test]
fn a_label_whose_page_was_evicted_rebuilds_without_layout() {
    let (mut screen, mut early) = (small_pages(1), label("early"));
    let before = screen.show(&mut early, START);
    let kept = early.draw(&mut screen.engine, START).text.clone();
    for line in han(600).chunks(100) {
        screen.show(&mut Label::new(String::from_iter(line)).width(400.0), START);
    }
    assert!(!screen.engine.is_current(&kept));
    let work = screen.engine.as_mut().work();
    assert_eq!(screen.show(&mut early, START), before);
    assert_eq!(screen.engine.as_mut().work(), work);
}

#[test]
fn one_frame_may_exceed_the_budget_with_a_warning() {
    let (mut screen, mut crowded) =
        (small_pages(1), Label::new(String::from_iter(han(1000))).width(800.0));
    assert_eq!(
        screen.show(&mut crowded, START),
        Screen::new(engine()).show(&mut crowded.clone(), START)
    );
    assert_eq!(
        screen.engine.atlas_warning().unwrap().kind,
        WarningKind::AtlasOverBudget(PAGE_BYTES)
    );
    screen.engine.end_frame();
    assert_eq!(screen.engine.atlas_warning(), None);
}

#[test]
fn a_glyph_larger_than_a_page_is_scaled_up() {
    let mut screen = small_pages(2);
    let mut coverage = |size: f32| {
        ink(&screen.show(&mut Label::new("H").style(Style::new().size(size)), START))
            / (size * size)
    };
    let expected = coverage(100.0);
    for size in [250.0, 262.0, 266.0, 270.0, 360.0, 700.0] {
        assert!((coverage(size) / expected - 1.0).abs() < 0.03, "{size}");
    }
}

#[test]
fn ever_new_sizes_stay_within_the_budget() {
    let (mut engine, mut label) = (small_pages(2).engine, Label::new("a b"));
    for step in 0..5000 {
        label.set_style(Style::new().size(10.0 + step as f32 / 200.0));
        assert_eq!(quads(label.draw(&mut engine, START).text).len(), 2);
        engine.end_frame();
    }
    assert!(engine.atlas_bytes() <= 2 * PAGE_BYTES);
}

#[test]
fn a_new_renderer_can_be_sent_everything_again() {
    let (mut screen, mut label) = (Screen::new(engine()), label("<u>a<sprite=b>"));
    let before = screen.show(&mut label, START);
    screen.textures = preview::Textures::default();
    screen.engine.resend_textures();
    assert_eq!(screen.show(&mut label, START), before);
}
