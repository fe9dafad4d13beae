//! Text that has broken other engines. `benches/scaling.rs` checks that such text takes linear time.

use crate::support::*;
use quadtext::*;

/// Draws `label`, and checks that its lines hold all its text and that its vertices are finite.
fn draw_whole<'a>(label: &'a mut Label, engine: &mut Engine) -> Drawn<'a> {
    let drawn = label.draw(engine, START);
    assert!(line_texts(drawn.layout).concat() == drawn.layout.document().text());
    assert!(drawn.text.vertices.iter().all(|vertex| vertex.position.iter().all(|x| x.is_finite())));
    drawn
}

#[test]
fn a_hundred_thousand_accents_draw_thirty() {
    let mut label = Label::new(format!("x{}", "\u{301}".repeat(100_000))).width(100.0);
    let drawn = draw_whole(&mut label, &mut engine());
    assert_eq!(quads(drawn.text).len(), 31);
    assert!(
        drawn.layout.warnings().map(|warning| &warning.kind).eq([&WarningKind::TooManyMarks(30)])
    );
}

#[test]
fn a_hundred_thousand_joined_emoji_are_one_grapheme() {
    let mut engine = engine();
    engine.add_font(bundled("NotoColorEmoji.ttf"));
    let mut label = Label::new("😀\u{200d}".repeat(100_000)).width(100.0);
    let drawn = draw_whole(&mut label, &mut engine);
    assert_eq!((drawn.layout.lines().len(), quads(drawn.text).len()), (1, 100_000));
}

#[test]
fn hundreds_of_ligatures_form_in_one_word() {
    let mut engine = engine();
    // Twice, since the cache takes over from the shaper.
    for count in [900, 901] {
        let mut label = Label::new("ffi".repeat(count));
        assert_eq!(quads(draw_whole(&mut label, &mut engine).text).len(), count);
    }
}

#[test]
fn fifty_thousand_nested_isolates_leave_their_text() {
    for isolate in ["\u{2066}", "\u{2067}", "\u{2068}"] {
        let mut label = Label::new(format!("{}ab אב", isolate.repeat(50_000))).width(100.0);
        assert_eq!(quads(draw_whole(&mut label, &mut engine()).text).len(), 4);
    }
}

#[test]
fn a_hundred_thousand_characters_of_any_kind_are_all_laid_out() {
    let mut engine = engine();
    for (unit, quads_in_unit) in
        [("word ", 4), ("w", 1), (" ", 0), ("\n", 0), ("<i>a</i>", 1), ("<link=x>a</link> ", 1)]
    {
        let count = 100_000 / unit.len();
        let mut label = label(&unit.repeat(count)).width(400.0);
        let drawn = draw_whole(&mut label, &mut engine);
        assert_eq!(quads(drawn.text).len(), count * quads_in_unit, "{unit:?}");
        for (link, rect) in drawn.layout.link_rects() {
            assert_eq!(drawn.layout.link_at(rect.center()), Some(link));
        }
    }
}

#[test]
fn every_size_across_a_page_has_ink() {
    let mut options = options();
    options.atlas_page_side = 64;
    let mut screen = Screen::new(engine_with(options));
    for size in 8..140 {
        let mut label = Label::new("W").style(Style::new().size(size as f32));
        assert!(ink(&screen.show(&mut label, START)) > (size * size) as f32 / 10.0, "{size}");
    }
}

#[test]
fn a_frame_of_huge_glyphs_stops_growing_the_atlas_and_blurs_nothing_else() {
    let markup: String = (0..400).map(|step| format!("<size=999.{step:03}>W</size>")).collect();
    let mut engine = engine();
    assert_eq!(quads(draw_whole(&mut label(&markup), &mut engine).text).len(), 400);
    assert!(engine.atlas_bytes() < options().atlas_bytes + (104 << 20));
    assert!(engine.atlas_warning().is_some());

    let (mut ordinary, mut large) = (label("<size=48>B"), label("<size=200>B"));
    let is_sharp = |label: &mut Label, engine: &mut Engine| {
        let quad = quads(label.draw(engine, START).text)[0];
        ((quad[3].uv[0] - quad[1].uv[0]) * 1024.0 - rect_of(&quad).width()).abs() < 0.01
    };
    let frames = [(); 3].map(|()| {
        let sharp = [is_sharp(&mut ordinary, &mut engine), is_sharp(&mut large, &mut engine)];
        engine.end_frame();
        sharp
    });
    assert_eq!((frames[0], frames[2]), ([true, false], [true, true]));
}

#[test]
fn ems_of_a_label_too_large_are_of_the_size_that_it_is_clamped_to() {
    let size_at = |size: f32| {
        let mut label = label("<indent=1em>a<space=1em>b<right>c").style(Style::new().size(size));
        draw_whole(&mut label, &mut engine()).layout.size()
    };
    assert_eq!(size_at(f32::MAX), size_at(1024.0));
}
