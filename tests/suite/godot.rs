//! Strings that were written for Godot 4. `scripts/compare_bbcode.py` sets many more beside Godot itself.

use crate::support::*;
use quadtext::markup::Dialect;
use quadtext::*;

fn godot(source: &str) -> Document {
    parse(Dialect::BbCode, source)
}

fn laid_out(source: &str, width: impl Into<Option<f32>>) -> Layout {
    let mut label = Label::new(godot(source)).width(width).style(Style::new().color(GREEN));
    label.layout(&mut engine()).clone()
}

#[test]
fn colours_have_godots_names_and_an_unknown_one_is_the_labels() {
    for (source, color, warnings) in [
        ("[color=navy_blue]a", Color::rgb(0, 0, 128), 0),
        ("[color=LIGHT GOLDENROD]a", Color::rgb(250, 250, 210), 0),
        ("[color=transparent]a", Color::rgba(255, 255, 255, 0), 0),
        ("[color=red][color=]a", GREEN, 1),
        ("[color=red][color=bluish][/color]a", RED, 1),
        ("[color=#12][color=blue]a", BLUE, 1),
    ] {
        let layout = laid_out(source, None);
        let found = layout.glyph_runs().next().unwrap().color;
        assert_eq!(
            (layout.document().text(), found, layout.warnings().count()),
            ("a", color, warnings)
        );
    }
}

#[test]
fn a_mistake_in_a_tag_is_ignored_with_a_warning() {
    let drawn = |source| {
        let mut label = Label::new(godot(source));
        let drawn = label.draw(&mut engine(), millis(300));
        let positions = |mesh: &Mesh| Vec::from_iter(mesh.vertices.iter().map(|it| it.position));
        (positions(drawn.text), positions(drawn.sprites))
    };
    for (mistaken, meant) in [
        ("[wave amp=50, freq=2]ab[/wave]", "[wave amp=50 freq=2]ab[/wave]"),
        ("[wave amp=50 speed=2 fast]ab[/wave]", "[wave amp=50]ab[/wave]"),
        ("[shake level=lots rate=5]ab", "[shake rate=5]ab"),
        ("[font_size=24;]a[/font_size]b", "[font_size=24]a[/font_size]b"),
        ("[font_size=0]a[/font_size]b", "ab"),
        ("[p align=middle]a[/p]", "[p]a[/p]"),
        ("[img width=20 hieght=3]a[/img]", "[img width=20]a[/img]"),
    ] {
        assert_eq!(drawn(mistaken), drawn(meant), "{mistaken}");
        let [Warning { offset, kind, .. }] = &godot(mistaken).warnings().to_vec()[..] else {
            panic!("{mistaken}")
        };
        assert!(offset.0 == 0 && matches!(kind, WarningKind::IgnoredTagValue { .. }), "{mistaken}");
    }
}

#[test]
fn a_button_in_brackets_is_no_tag() {
    let prompt = "Press [B] or [LB], [I] for items, [S] to save";
    assert_eq!(godot(prompt).text(), prompt);
    assert_eq!(godot("[B] or [b][B][/b]").text(), "[B] or [B]");
    assert_eq!(godot("[B]bo[/B][I]ld[/i] [COLOR=red]red").text(), "bold red");
}

#[test]
fn json_in_a_link_may_hold_brackets() {
    assert_eq!(
        godot(r#"[url={"item": "[Axe]"}]a[/url]"#).links()[0].target(),
        r#"{"item": "[Axe]"}"#
    );
}

#[test]
fn an_image_takes_each_of_godots_sizes() {
    for (source, width, size) in [
        ("[img=50%]wide[/img]", Some(200.0), (100.0, 50.0)),
        ("[img=8x25%]a[/img]", Some(200.0), (8.0, 50.0)),
        ("[img height=10%]wide[/img]", Some(300.0), (60.0, 30.0)),
        ("[img=50%]wide[/img]", None, (16.0, 8.0)),
        ("[img=x16]wide[/img]", None, (32.0, 16.0)),
        ("[img=16x]wide[/img]", None, (16.0, 8.0)),
        ("[img region=8,0,4,8]wide[/img]", None, (4.0, 8.0)),
    ] {
        let layout = laid_out(source, width);
        assert_eq!(
            (image_rects(&layout)[0].size(), layout.warnings().count()),
            (size.into(), 0),
            "{source}"
        );
        assert_eq!(layout.size().x, size.0);
    }
    assert_eq!(laid_out("[img=60%]a[/img][img=60%]a[/img]", 200.0).lines().len(), 2);
}

#[test]
fn an_image_shows_its_region() {
    for (region, color) in [("0,0,8,8", RED), ("9,2,4,4", GREEN)] {
        let mut label = Label::new(godot(&format!("[img=24 region={region}]wide[/img]")));
        let picture = Screen::new(engine()).show(&mut label, START);
        assert_eq!([2, 12, 21].map(|x| picture.pixel(x, 12)), [color; 3]);
    }
}

#[test]
fn an_image_aligns_its_own_point_with_one_of_the_text() {
    for (points, share) in [("top", 0.0), ("center", 0.5), ("b", 1.0)] {
        let layout = laid_out(&format!("x[img={points},baseline]a[/img]"), None);
        assert_near(image_rects(&layout)[0].min.y + 8.0 * share, layout.lines()[0].baseline);
    }
}

#[test]
fn a_path_finds_the_sprite_that_shares_most_of_its_end() {
    let mut sheet = SpriteSheet::new("art");
    for (name, width) in
        [("ui/icons/gem.png", 1), ("world/gem.png", 2), ("gem", 3), ("deep/down/key", 4), ("a", 5)]
    {
        sheet.add_image(
            name,
            Pixels::from_rgba((width, 1), vec![255; width as usize * 4]).unwrap(),
            Filter::Linear,
        );
    }
    let mut engine = engine();
    engine.add_sprites(sheet);
    for (path, width) in [
        ("res://ui/icons/gem.png", 1.0),
        ("res://art/World/gem.svg", 2.0),
        ("res://other/gem.png", 3.0),
        ("res://down/key.png", 4.0),
        ("res://icons/swatches/a.png", 8.0),
        ("res://icons/art/a.png", 5.0),
    ] {
        let mut label = Label::new(godot(&format!("[img]{path}[/img]")));
        assert_eq!(image_rects(label.layout(&mut engine))[0].width(), width, "{path}");
    }
    let mut elsewhere = Label::new(godot("[img]res://up/key.png[/img]"));
    assert_eq!(elsewhere.layout(&mut engine).warnings().count(), 1);
}

#[test]
fn a_space_after_a_paragraph_makes_no_blank_line() {
    for source in
        ["[center]a[/center] \nb", "[p]a[/p] [p]b[/p]", "[right]a[/right]  b", "[p]a[/p] [b] [/b]b"]
    {
        let layout = laid_out(source, 200.0);
        assert_eq!(Vec::from_iter(line_texts(&layout).iter().map(|line| line.trim())), ["a", "b"]);
        assert_eq!(glyph_of(&layout, 'b').position.x, 0.0, "{source}");
        let last = layout.document().source_offset(layout.document().text().len() - 1);
        assert_eq!(&source[last.0..=last.0], "b");
    }
}
