//! The atlas over time: sizes that move, pages that die in part, draw calls, and what is out of view.

use crate::support::*;
use quadtext::glam::Vec2;
use quadtext::*;
use std::time::Duration;

const FRAME: Duration = Duration::from_micros(16_667);

fn batches(drawn: &DrawnChat<'_>) -> usize {
    drawn.text.batches.len() + drawn.sprites.batches.len()
}

fn sized(size: f32) -> Style {
    Style::new().size(size)
}

/// Messages of twelve characters, the commonest of 3,000 most often.
fn chinese() -> impl Iterator<Item = String> {
    let (all, mut random) = (han(3000), fastrand::Rng::with_seed(1));
    std::iter::repeat_with(move || {
        (0..12).map(|_| all[3000f32.powf(random.f32()) as usize - 1]).collect()
    })
}

/// Labels of three new characters arrive and stay, and `draw_title` follows them in each frame.
/// Returns how many glyphs were rasterised.
fn labels_beside_a_title(
    options: EngineOptions,
    frames: u32,
    mut draw_title: impl FnMut(&mut Engine, f32, Duration),
) -> u64 {
    let mut screen = Screen::new(engine_with(options)).at_scale(2.0);
    screen.engine.set_scale(2.0);
    let (all, mut labels) = (han(600), Vec::new());
    for frame in 0..frames {
        if frame % 20 == 0 {
            labels.push(Label::new(String::from_iter(&all[labels.len() * 3..][..3])));
        }
        let now = FRAME * frame;
        labels.iter_mut().for_each(|label| _ = label.draw(&mut screen.engine, now));
        draw_title(&mut screen.engine, 48.0 + 5.0 * now.as_secs_f32().sin(), now);
        assert!(screen.engine.atlas_bytes() <= options.atlas_bytes, "in frame {frame}");
        screen.end_frame();
    }
    let (count, mut fresh) = (rasterized(&screen.engine), Screen::new(engine()).at_scale(2.0));
    for label in labels.iter_mut().step_by(7) {
        assert!(screen.show(label, START) == fresh.show(&mut label.clone(), START));
    }
    count
}

#[test]
fn a_title_whose_size_moves_reuses_a_few_pictures() {
    let mut title = Label::new("Game Over");
    let count = labels_beside_a_title(options(), 1500, |engine, size, now| {
        title.set_style(sized(size));
        title.draw(engine, now);
    });
    assert!(count <= 75 * 3 + 4 * 8, "{count}");
}

#[test]
fn room_is_won_back_from_dead_glyphs_that_share_a_page_with_live_ones() {
    let mut options = options();
    (options.atlas_page_side, options.atlas_bytes) = (512, 4 << 20);
    // A new label in each frame has no past, so it rasterises every size.
    let count = labels_beside_a_title(options, 600, |engine, size, now| {
        Label::new("Ge").style(sized(size)).draw(engine, now);
    });
    assert!(count < 2 * (600 * 2 + 30 * 3), "{count} is mostly copying");
}

#[test]
fn pages_that_are_full_of_live_glyphs_are_left_alone() {
    let mut options = options();
    (options.atlas_page_side, options.atlas_bytes) = (256, 1 << 20);
    let (mut engine, mut label) =
        (engine_with(options), Label::new(String::from_iter(han(420))).width(400.0));
    for _ in 0..400 {
        label.draw(&mut engine, START);
        engine.end_frame();
    }
    assert!(engine.atlas_bytes() > 1 << 19 && engine.atlas_warning().is_none());
    assert_eq!(rasterized(&engine), 420);
}

#[test]
fn five_hundred_tweened_labels_rasterise_nothing_after_a_second_and_are_sharp_at_rest() {
    let mut screen = Screen::new(engine());
    let mut labels: Vec<_> = (0..500).map(|number| Label::new(format!("{}", number * 7))).collect();
    let style = |index: usize, now: Duration| {
        let style = sized(24.0 + 12.0 * (now.as_secs_f32() * 3.0 + index as f32).sin());
        if index.is_multiple_of(5) { style.outline(RED, 2.0) } else { style }
    };
    let mut after_a_second = 0;
    for frame in 0..100 {
        for (index, label) in labels.iter_mut().enumerate() {
            label.set_style(style(index, FRAME * frame));
            label.draw(&mut screen.engine, FRAME * frame);
        }
        screen.end_frame();
        if frame == 60 {
            after_a_second = rasterized(&screen.engine);
        }
    }
    assert_eq!(rasterized(&screen.engine), after_a_second);

    let rested = labels[5].draw(&mut screen.engine, FRAME * 100).next_change.unwrap();
    let mut fresh = Label::new("35").style(style(5, FRAME * 99));
    assert!(screen.show(&mut labels[5], rested) == Screen::new(engine()).show(&mut fresh, START));
    assert_eq!(labels[5].draw(&mut screen.engine, rested).next_change, None);
}

#[test]
fn a_scale_that_moves_reuses_pictures_of_images_and_faded_outlines_too() {
    let (mut engine, mut label) =
        (engine(), label("<outline width=2><shadow>123</outline></shadow><sprite=wide height=5>"));
    label.set_opacity(0.5);
    let writes: Vec<_> = (0..300)
        .map(|frame| {
            engine.set_scale(1.3 + 0.2 * (frame as f32 * 0.13).sin());
            label.draw(&mut engine, FRAME * frame);
            engine.end_frame().iter().count()
        })
        .collect();
    assert!(writes[150..].iter().sum::<usize>() <= 2, "{writes:?}");
}

#[test]
fn text_in_motion_has_the_ink_that_it_has_at_rest_and_leaves_other_sizes_sharp() {
    let markup =
        |size: f32| markup::parse(&format!("<size=14>Still</size>\n<size={size}>Moving")).unwrap();
    let (mut screen, mut fresh, mut moving) =
        (Screen::new(engine()), Screen::new(engine()), Label::default());
    for frame in 0..20 {
        let document = markup(40.0 + frame as f32 * 1.3);
        moving.set_document(&document);
        let (picture, at_rest) =
            (screen.show(&mut moving, FRAME * frame), fresh.show(&mut Label::new(document), START));
        assert!((ink(&picture) / ink(&at_rest) - 1.0).abs() < 0.02);
        assert!(
            pixels(&picture)
                .zip(pixels(&at_rest))
                .take(picture.size().x as usize * 18)
                .all(|(a, b)| a == b)
        );
    }
}

#[test]
fn one_change_of_size_is_sharp_at_once() {
    let (mut screen, mut label) = (Screen::new(engine()), Label::new("Text"));
    for (size, time) in [(16.0, 0), (17.3, 16), (18.1, 500), (20.0, 1000)] {
        label.set_style(sized(size));
        assert!(screen.show(&mut label, millis(time)) == picture(&format!("<size={size}>Text")));
    }
}

#[test]
fn a_log_of_chinese_takes_at_most_eight_batches() {
    for style in [Style::new(), Style::new().outline(RED, 1.0).shadow(BLUE, (1.0, 1.0))] {
        let (mut engine, mut log) = (engine(), ChatLog::new((400.0, 600.0)).style(style));
        engine.set_scale(2.0);
        log.set_bubble(Bubble::solid(GREEN));
        for (count, message) in chinese().take(2000).enumerate() {
            log.append(markup::parse(&format!("<u>{message}</u><sprite=a>")).unwrap()).unwrap();
            if count % 10 == 0 {
                assert!(batches(&log.draw(&mut engine, START)) <= 8, "after {count}");
                engine.end_frame();
            }
        }
        assert!(engine.atlas_bytes() > 8 << 20);
    }
}

#[test]
fn a_log_takes_at_most_eight_batches_however_its_glyphs_were_scattered() {
    let mut options = options();
    options.atlas_page_side = 256;
    let (mut screen, mut log) = (Screen::new(engine_with(options)), ChatLog::new((400.0, 600.0)));
    for (frame, letter) in ('a'..='z').chain('A'..='Z').enumerate() {
        log.append(format!("the letter {letter}").as_str()).unwrap();
        assert!(batches(&log.draw(&mut screen.engine, START)) <= 8);
        Label::new("Title").style(sized(200.0 + frame as f32)).draw(&mut screen.engine, START);
        screen.end_frame();
    }
    let show = |screen: &mut Screen, log: &mut ChatLog| {
        let drawn = log.draw(&mut screen.engine, START);
        screen.end_frame();
        screen.render(
            [drawn.text, drawn.sprites],
            Vec2::new(400.0, 600.0),
            Vec2::ZERO,
            Color::BLACK,
        )
    };
    assert!(show(&mut screen, &mut log) == show(&mut Screen::new(engine()), &mut log));
}

#[test]
fn glyphs_of_different_colours_that_overlap_keep_their_order_across_pages() {
    let mut options = options();
    options.atlas_page_side = 64;
    let markup =
        "<size=40><#f00>M<space=-30><#0f0>W<space=-30><#00f>M<space=-30><#ff0>W<space=-30><#f00>M";
    assert!(Screen::new(engine_with(options)).show(&mut label(markup), START) == picture(markup));
}

#[test]
fn only_the_lines_of_a_long_message_that_are_in_view_are_rasterised() {
    let message = String::from_iter(han(4000));
    let mut log = ChatLog::new((400.0, 300.0)).style(Style::new().outline(RED, 1.0));
    let mut screen = Screen::new(engine()).at_scale(3.0);
    screen.engine.set_scale(3.0);
    log.append(message.as_str()).unwrap();
    log.draw(&mut screen.engine, START);
    // 14 lines show, and the ink of the next few could reach in.
    assert!(rasterized(&screen.engine) <= 2 * 25 * 17, "{}", rasterized(&screen.engine));
    assert!(
        screen.show(&mut label("next"), START)
            == Screen::new(engine()).at_scale(3.0).show(&mut label("next"), START)
    );
}

#[test]
fn what_a_clip_or_a_viewport_leaves_out_is_not_rasterised_and_not_missed() {
    let text = format!(
        "<outline=#f00 width=3><shadow=#00f offset=0,40><tornado>{}",
        String::from_iter(han(1500))
    );
    let (mut whole, mut reference) = (label(&text).width(400.0), Screen::new(engine()));
    let all = whole.draw(&mut reference.engine, START);
    reference.end_frame();
    let size = Vec2::new(400.0, 90.0);
    for top in [0.0, 333.0, 1250.0] {
        let (mut screen, mut part) = (Screen::new(engine()), label(&text).width(400.0));
        part.set_position((0.0, -top));
        part.set_viewport(Rect::from_min_size(Vec2::ZERO, size));
        let drawn = part.draw(&mut screen.engine, START);
        screen.end_frame();
        let expected = reference.render([all.text, all.sprites], size, drawn.origin, Color::BLACK);
        assert!(
            difference(
                &screen.render([drawn.text, drawn.sprites], size, drawn.origin, Color::BLACK),
                &expected
            ) <= 1
        );
        assert!(rasterized(&screen.engine) < 700);
    }
    for width in [400.0, 16.0] {
        let (mut engine, markup) = (engine(), format!("<nobr>{}", String::from_iter(han(1500))));
        label(&markup).width(width).height(40.0).overflow(Overflow::Clip).draw(&mut engine, START);
        assert!(rasterized(&engine) < 120);
    }
}

#[test]
fn a_label_that_is_wholly_in_its_viewport_is_not_written_again_when_it_moves() {
    let (mut engine, mut label) = (engine(), label("scrolling by"));
    label.set_viewport(Rect::new(0.0, 0.0, 400.0, 300.0));
    label.draw(&mut engine, START);
    label.set_position((10.0, 200.0));
    assert!(!label.draw(&mut engine, START).changes.text);
}

#[test]
fn a_log_that_is_scrolled_by_fractions_always_equals_a_rebuilt_one() {
    let (mut engine, mut log) = (engine(), ChatLog::new((200.0, 100.0)));
    engine.set_scale(1.25);
    log.set_bubble(Bubble::solid(BLUE).padding((7.0, 3.0)));
    log.set_spacing(2.0);
    (0..30).for_each(|number| _ = log.append(format!("message {number}").as_str()));
    for frame in 0..200 {
        log.scroll_by(-0.2);
        let kept = log.draw(&mut engine, START).text.clone();
        let mut rebuilt = log.clone();
        rebuilt.set_size((201.0, 100.0));
        rebuilt.draw(&mut engine, START);
        rebuilt.set_size((200.0, 100.0));
        assert!(*rebuilt.draw(&mut engine, START).text == kept, "frame {frame}");
    }
}

#[test]
fn masks_take_one_channel_only_once_the_renderer_has_asked() {
    let show = |format| {
        let mut screen = Screen::new(engine());
        screen.engine.add_font(bundled("NotoColorEmoji.ttf"));
        screen.engine.set_mask_format(format);
        let mut label = label("<outline=#f00><u>plain</u> 今天");
        let picture = screen.show(&mut label, START);
        assert_eq!(label.draw(&mut screen.engine, START).text.batches[0].texture.format(), format);
        let bytes = screen.engine.atlas_bytes();
        (
            bytes,
            [
                picture,
                screen.show(&mut crate::support::label("a😀<u>b<sprite=wide height=5>"), START),
            ],
        )
    };
    let ((rgba_bytes, rgba), (alpha_bytes, alpha)) =
        (show(TexelFormat::default()), show(TexelFormat::Alpha8));
    assert!(rgba == alpha && rgba_bytes == 4 * alpha_bytes);
}

/// Draws `labels` for a while. Returns the bytes that are written after the second frame, and the
/// most batches that a label then takes.
fn play(engine: &mut Engine, labels: &mut [Label]) -> (usize, usize) {
    let (mut bytes, mut most) = (0, 0);
    for frame in 0..40 {
        let batches =
            labels.iter_mut().map(|label| label.draw(engine, FRAME * frame).text.batches.len());
        most = batches.max().unwrap();
        let written = bytes_written(engine.end_frame());
        bytes += if frame < 2 { 0 } else { written };
    }
    (bytes, most)
}

#[test]
fn a_still_scene_that_nearly_fills_the_budget_is_not_drawn_again() {
    let mut options = options();
    (options.atlas_page_side, options.atlas_bytes) = (256, 2 << 20);
    for count in [40, 60, 80] {
        let name = |number| label(&format!("<outline=#0008>Player number {number} of the guild"));
        let (mut engine, mut labels) = (engine_with(options), Vec::from_iter((0..count).map(name)));
        assert_eq!(play(&mut engine, &mut labels).0, 0, "{count}");
        assert!(engine.atlas_bytes() > 1 << 19);
    }
}

#[test]
fn glyphs_that_each_take_a_page_are_not_drawn_again_to_save_batches() {
    let mut engine = engine();
    engine.set_scale(2.0);
    engine.set_mask_format(TexelFormat::Alpha8);
    let title = label("<size=280><shadow><outline width=4><wave>胜利者啊魔");
    assert_eq!(play(&mut engine, &mut [title]).0, 0);
}

#[test]
fn masks_and_emoji_that_alternate_take_few_batches() {
    let mut engine = engine();
    engine.add_font(bundled("NotoColorEmoji.ttf"));
    engine.set_mask_format(TexelFormat::Alpha8);
    let mut labels =
        ["<color=red>", "<rotate=30>"].map(|tag| label(&format!("{tag}{}", "of😀".repeat(12))));
    assert!(play(&mut engine, &mut labels).1 <= 8);
}

#[test]
fn one_label_that_draws_two_sizes_in_each_frame_is_not_in_motion() {
    let (mut engine, mut label) = (engine(), Label::new("T"));
    for frame in 0..10 {
        for size in [13.0, 19.0] {
            label.set_style(sized(size));
            let is_moving = label.draw(&mut engine, FRAME * frame).next_change.is_some();
            assert!(!is_moving || frame == 1);
        }
        engine.end_frame();
    }
}

#[test]
fn a_tween_is_noticed_even_when_frames_are_slow() {
    let (mut engine, mut label) = (engine(), Label::new("T"));
    for frame in 0..30 {
        label.set_style(sized(50.0 + frame as f32 * 0.3));
        label.draw(&mut engine, millis(frame * 200));
        engine.end_frame();
    }
    assert!(rasterized(&engine) <= 4);
}
