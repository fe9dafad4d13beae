//! Inline images: their boxes, their placeholders, their sprites and their frames.

use crate::support::*;
use quadtext::*;

const IMAGE: &str = "<quad name=a size=20 />";

fn placeholders(mesh: &Mesh) -> Vec<Rect> {
    let is_placeholder = |quad: &&[Vertex; 4]| {
        quad.iter().all(|vertex| vertex.uv == [0.0; 2] && vertex.color == [0; 4])
    };
    quads(mesh).iter().filter(is_placeholder).map(rect_of).collect()
}

fn size_of(markup: &str) -> [f32; 2] {
    image_rects(&lay_out(markup, None))[0]
        .size()
        .to_array()
        .map(|side| (side * 100.0).round() / 100.0)
}

/// The name of the first image's frame at each of `times`.
fn frames(markup: &str, times: &[u64]) -> String {
    let layout = lay_out(markup, None);
    let clip = layout.images().next().unwrap().clip.unwrap();
    times.iter().map(|&time| clip.frame_at(millis(time)).name()).collect()
}

#[test]
fn a_sprite_equals_its_placeholder_wherever_the_line_breaks() {
    let mut engine = engine();
    for letters in 0..=40 {
        let mut label = label(&format!("loot{}{IMAGE}", "x".repeat(letters))).width(150.0);
        let drawn = label.draw(&mut engine, START);
        let image = drawn.layout.images().next().unwrap();
        assert_eq!(placeholders(drawn.text), [image.rect]);
        assert_eq!(quads(drawn.sprites).iter().map(rect_of).collect::<Vec<_>>(), [image.rect]);
        let line = drawn.layout.lines()[image.line].rect;
        assert!(
            line.union(image.rect).size().abs_diff_eq(line.size(), 0.01)
                && image.rect.max.x <= 150.01
        );
    }
}

#[test]
fn a_wrapped_image_has_its_own_pixels_and_no_glyph() {
    let mut screen = Screen::new(engine());
    let mut label = label("go <quad name=a size=20> now <quad name=b size=20>").width(90.0);
    let picture = screen.show(&mut label, START);
    let drawn = label.draw(&mut screen.engine, START);
    let images: Vec<_> = drawn.layout.images().collect();
    assert_eq!([images[0].line, images[1].line], [0, 1]);
    assert_eq!([0, 1].map(|index| color_at(&picture, images[index].rect.center())), [RED, GREEN]);
    assert_eq!(quads(drawn.text).len(), "gonow".len() + 2);
}

#[test]
fn images_wrap_like_words() {
    let layout = lay_out(&IMAGE.repeat(10), 65.0);
    assert_eq!(
        layout.images().map(|image| image.line).collect::<Vec<_>>(),
        [0, 0, 0, 1, 1, 1, 2, 2, 2, 3]
    );
}

#[test]
fn an_image_can_start_a_paragraph() {
    let layout = lay_out(&format!("hi\n{IMAGE}yo"), None);
    let image = layout.images().next().unwrap();
    assert_eq!((image.line, image.rect.min.x), (1, 0.0));
}

#[test]
fn an_image_alone_makes_a_line_that_holds_it() {
    let layout = lay_out("<quad name=a size=50>", None);
    assert_eq!(layout.lines().len(), 1);
    assert!(layout.size().y >= 50.0);
    assert_eq!(image_rects(&layout), [Rect::new(0.0, 0.0, 50.0, 50.0)]);
    assert_eq!(layout.lines()[0].baseline, 50.0);
}

#[test]
fn a_word_joiner_ties_a_number_to_its_image() {
    let text = format!("pay 250\u{2060}{IMAGE}");
    let layout = lay_out(&text, lay_out(&text, None).size().x - 1.0);
    assert_eq!(line_texts(&layout), ["pay ", "250\u{2060}\u{fffc}"]);
}

#[test]
fn a_changed_label_equals_a_fresh_one() {
    let mut engine = engine();
    let text = |size| format!("one two <quad name=a size={size}> three <link=x>four five</link>");
    let mut used = label(&text(20)).width(300.0);
    used.draw(&mut engine, START);
    used.set_width(90.0);
    used.set_document(&markup::parse(&text(40)).unwrap());
    let mut fresh = label(&text(40)).width(90.0);
    let (used, fresh) = (used.draw(&mut engine, START), fresh.draw(&mut engine, START));
    assert_eq!(
        (used.text, used.sprites, used.layout.lines()),
        (fresh.text, fresh.sprites, fresh.layout.lines())
    );
}

#[test]
fn images_follow_right_to_left_text() {
    let rects = image_rects(&lay_out("שלום <sprite=a> עולם <sprite=b>", None));
    assert!(rects[0].min.x > rects[1].max.x);
}

#[test]
fn an_image_is_drawn_over_a_highlight() {
    let document = Document::builder()
        .styled(&Style::new().highlight(BLUE), |text| {
            text.text("a").image(Image::sprite("a").height(8.0)).text("b")
        })
        .build();
    let (mut screen, mut label) = (Screen::new(engine()), Label::new(document));
    let picture = screen.show(&mut label, START);
    let center = image_rects(label.layout(&mut screen.engine))[0].center();
    assert_eq!([color_at(&picture, center), color_at(&picture, center.with_y(1.0))], [RED, BLUE]);
}

#[test]
fn both_meshes_move_fade_and_hide_together() {
    let (mut engine, mut label) = (engine(), label(&format!("x{IMAGE}")));
    label.draw(&mut engine, START);

    label.set_position((10.3, 20.6));
    let moved = label.draw(&mut engine, START);
    assert_eq!(moved.origin.to_array(), [10.0, 21.0]);
    assert!(moved.changes.origin && !moved.changes.text && !moved.changes.sprites);

    label.set_opacity(0.5);
    let faded = label.draw(&mut engine, START);
    assert!(faded.changes.text && faded.changes.sprites);
    assert_eq!([faded.text.vertices[0].color, faded.sprites.vertices[0].color], [[128; 4]; 2]);

    label.set_visible(false);
    let hidden = label.draw(&mut engine, START);
    assert!(
        hidden.changes.text
            && hidden.changes.sprites
            && hidden.text.is_empty()
            && hidden.sprites.is_empty()
    );
}

#[test]
fn a_quads_box_comes_from_its_attributes() {
    assert_eq!(size_of("<quad name=wide>"), [16.0, 16.0]);
    assert_eq!(size_of("<quad width=3 size=24/>"), [72.0, 24.0]);
    assert_eq!(size_of("<quad name=a size=200% width=50% height=2 />"), [8.0, 32.0]);
    assert_eq!(size_of("<size=30><QUAD NAME = 'a'/>"), [30.0, 30.0]);
    assert_eq!(size_of("<quad size=99999>"), [4096.0, 4096.0]);
}

#[test]
fn a_sprite_keeps_its_aspect_and_does_not_grow_the_line() {
    assert_eq!(size_of("<sprite name=wide>"), [34.21, 17.1]);
    assert_eq!(size_of("<sprite name=wide.png width=10>"), [10.0, 5.0]);
    assert_eq!(size_of("<sprite=wide height=1em width=3>"), [3.0, 16.0]);
    assert_eq!(lay_out("x<sprite=a>", None).size().y, lay_out("x", None).size().y);
}

#[test]
fn images_align_against_the_text() {
    let layout = lay_out(
        &["top", "middle", "baseline", "bottom"]
            .map(|to| format!("<sprite=a height=4 align={to}>"))
            .concat(),
        None,
    );
    let (rects, line) = (image_rects(&layout), &layout.lines()[0]);
    assert_near(rects[0].min.y, line.rect.min.y);
    assert_near(rects[1].center().y, line.rect.center().y);
    assert_near(rects[2].max.y, line.baseline);
    assert_near(rects[3].max.y, line.rect.max.y);
}

#[test]
fn every_way_to_name_a_sprite_finds_it() {
    for tag in [
        "=1",
        " index=1",
        " name=b",
        "=b",
        "=\"swatches\" name=b",
        "=\"swatches\" index=1",
        " name='b'/",
    ] {
        assert_eq!(frames(&format!("<sprite{tag}>"), &[0]), "b", "{tag}");
    }
}

#[test]
fn a_material_names_part_of_a_sheets_texture() {
    let markup = "<quad material=0 size=20 x=0.7 y=0.1 width=0.2 height=0.2>";
    assert_eq!(color_at(&picture(markup), image_rects(&lay_out(markup, None))[0].center()), BLUE);
    let (mut engine, mut label) = (engine(), label(markup));
    let uv = quads(label.draw(&mut engine, START).sprites)[0].map(|vertex| vertex.uv[1]);
    assert!(uv.iter().all(|v| (0.7..=0.9).contains(v)), "y counts from the bottom: {uv:?}");
}

#[test]
fn frames_are_a_function_of_time() {
    assert_eq!(frames("<quad name=a#b#c>", &[0, 199, 200, 400, 600, 600_000_200]), "aabcab");
    assert_eq!(frames("<quad name=blink>", &[0, 99, 100, 399, 400]), "aacca");
    assert_eq!(frames("<sprite anim=\"0,2,10\">", &[0, 100, 200, 300]), "abca");
    assert_eq!(frames("<sprite anim=\"0,2,-10\">", &[0, 100, 200, 300]), "cbac");
}

#[test]
fn time_rewrites_only_the_sprites_whose_frame_changed() {
    let (mut engine, mut label) = (engine(), label("<sprite=a><quad name=a#b>"));
    engine.set_frame_interval(millis(50));
    label.set_start_time(millis(1000));
    let first = label.draw(&mut engine, millis(1000));
    let before = first.sprites.clone();
    assert_eq!(first.next_change, Some(millis(1050)));
    assert!(!label.draw(&mut engine, millis(1049)).changes.any());

    let later = label.draw(&mut engine, millis(1050));
    assert!(later.changes.sprites && !later.changes.text);
    assert!(
        quads(later.sprites)[0] == quads(&before)[0]
            && quads(later.sprites)[1] != quads(&before)[1]
    );
    assert_eq!(label.draw(&mut engine, millis(1010)).sprites, &before, "time can run backwards");
}

#[test]
fn frames_can_lie_on_different_textures() {
    let mut other = SpriteSheet::new("other");
    let texture =
        other.add_texture(Pixels::from_rgba((1, 1), vec![255; 4]).unwrap(), Filter::Nearest);
    other.add_sprite("dot", Sprite::new(texture, Rect::new(0.0, 0.0, 1.0, 1.0))).unwrap();
    let (mut engine, mut label) = (engine(), label("<sprite=a><quad name=a#dot>"));
    engine.add_sprites(other);
    assert_eq!(label.draw(&mut engine, START).sprites.batches.len(), 1);
    assert_eq!(
        label.draw(&mut engine, millis(200)).sprites.batches[1],
        Batch { texture: texture.id, indices: 6..12 }
    );
}

#[test]
fn images_take_their_own_colour_or_the_texts_and_always_its_alpha() {
    let mut label = label("<color=#ff000080><sprite=a><sprite=a tint=1><sprite=a color=#00ff00>");
    let colors: Vec<_> =
        quads(label.draw(&mut engine(), START).sprites).iter().map(|quad| quad[0].color).collect();
    assert_eq!(colors, [[128; 4], [128, 0, 0, 128], [0, 128, 0, 128]]);
}

#[test]
fn an_unknown_sprite_keeps_its_box_until_its_sheet_arrives() {
    let (mut engine, mut label) =
        (Engine::with_options(Fonts::embedded(), options()), label("<b>x</b><quad name=a>"));
    let drawn = label.draw(&mut engine, START);
    assert!(drawn.sprites.is_empty() && placeholders(drawn.text).len() == 1);
    let warnings: Vec<_> =
        drawn.layout.warnings().map(|warning| (warning.offset, warning.kind.clone())).collect();
    assert_eq!(warnings, [(SourceOffset(8), WarningKind::UnknownSprite("a".into()))]);

    engine.add_sprites(swatches());
    let drawn = label.draw(&mut engine, START);
    assert!(quads(drawn.sprites).len() == 1 && drawn.layout.warnings().count() == 0);
}

#[test]
fn no_neighbour_bleeds_into_an_enlarged_sprite() {
    assert!(
        pixels(&picture(" <quad name=b size=77.7>"))
            .all(|pixel| pixel == GREEN || pixel == Color::BLACK)
    );
}

#[test]
fn a_prefix_character_does_not_swallow_an_image() {
    assert_eq!(lay_out("\u{600}<sprite=a>", None).images().len(), 1);
}
