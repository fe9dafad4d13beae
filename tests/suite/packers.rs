//! What packers write besides rectangles: scales, numbered names, pivots and polygons.

use crate::art::*;
use crate::support::*;
use image::{Rgba, RgbaImage};
use quadtext::glam::Vec2;
use quadtext::markup::{Dialect, Parser};
use quadtext::*;
use serde_json::{Value, json};

fn load(name: &str, text: impl ToString) -> Result<SpriteSheet, SheetError> {
    let page = RgbaImage::from_pixel(64, 64, Rgba([255; 4]));
    SpriteSheet::from_bytes(name, text.to_string().as_bytes(), |_| Ok(png(&page)))
}

fn frame(w: u32, h: u32) -> Value {
    json!({"frame": {"x": 0, "y": 0, "w": w, "h": h}})
}

#[test]
fn a_scaled_sheet_shows_its_sprites_at_the_size_they_were_drawn() {
    let frames = json!({"gem": frame(64, 32)});
    for (name, text, width) in [
        ("s.json", json!({"frames": frames, "meta": {"scale": "0.5"}}).to_string(), 128.0),
        ("s.json", json!({"frames": frames, "meta": {"scale": 2}}).to_string(), 32.0),
        ("s.json", json!({"frames": frames, "meta": {"scale": ""}}).to_string(), 64.0),
        ("s.json", json!({"textures": [{"frames": frames, "scale": 0.25}]}).to_string(), 256.0),
        ("s.json", format!(r#"{{"frames": {frames}, "meta": {{"scale": 1, "scale": 2}}}}"#), 32.0),
        ("s.atlas", "s.png\nscale: 0.5\ngem\nbounds: 0, 0, 64, 32\n".into(), 128.0),
    ] {
        let mut engine = Engine::with_options(Fonts::embedded(), options());
        engine.add_sprites(load(name, &text).unwrap());
        let document = Parser::new().dialect(Dialect::BbCode).parse("[img]gem[/img]").unwrap();
        let size = image_rects(Label::new(document).layout(&mut engine))[0].size();
        assert_eq!(size, Vec2::new(width, width / 2.0), "{text}");
    }
}

#[test]
fn a_scale_that_is_no_size_is_refused() {
    for (name, text) in [
        ("s.json", json!({"frames": {"a": frame(1, 1)}, "meta": {"scale": "half"}}).to_string()),
        ("s.atlas", "s.png\nscale: 0\na\nbounds: 0, 0, 1, 1\n".into()),
    ] {
        let error = load(name, text).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains("scale"), "{error}");
    }
}

#[test]
fn borders_follow_the_scale_unless_the_fill_sets_a_texel_size() {
    let sheet = load("s.atlas", "s.png\nscale: 0.5\na\nbounds: 0, 0, 9, 9\nsplit: 3, 3, 3, 3\n");
    let sprite = *sheet.unwrap().sprite("a").unwrap();
    for (fill, border) in [(Fill::sliced(), 6.0), (Fill::sliced().texel_size(1.0), 3.0)] {
        let mut mesh = Mesh::default();
        mesh.fill(&sprite, Rect::new(0.0, 0.0, 50.0, 50.0), fill).unwrap();
        let edges = mesh.vertices.iter().map(|vertex| vertex.position[0]).filter(|&x| x > 0.0);
        assert_eq!(edges.reduce(f32::min), Some(border));
    }
}

#[test]
fn frames_from_pages_of_two_scales_play_at_one_size() {
    let text =
        "a.png\nscale: 0.5\nrun_0\nbounds: 0, 0, 8, 8\n\nb.png\nrun_1\nbounds: 0, 0, 16, 16\n";
    for frame in load("s.atlas", text).unwrap().clip("run").unwrap().frames() {
        let sprite = frame.sprite().unwrap();
        assert_eq!((sprite.natural_size(), sprite.trim_offset), (Vec2::splat(16.0), Vec2::ZERO));
    }
}

#[test]
fn numbered_names_make_a_clip_in_every_format() {
    for [first, second] in [
        ["run_0", "run_1"],
        ["run-9.png", "run-10.png"],
        ["run/0001.png", "run/0002.png"],
        ["Run (9).png", "Run (10).png"],
    ] {
        let pack = |name: &str| json!({"frames": {name: frame(1, 1)}});
        let element =
            |name| format!(r#"<SubTexture name="{name}" x="0" y="0" width="1" height="1"/>"#);
        for (name, text) in [
            ("s.json", json!({"frames": {second: frame(1, 1), first: frame(1, 1)}}).to_string()),
            ("s.json", json!({"textures": [pack(second), pack(first)]}).to_string()),
            ("s.atlas", format!("s.png\n{second}\nbounds:0,0,1,1\n{first}\nbounds:0,0,1,1\n")),
            (
                "s.xml",
                format!("<TextureAtlas>{}{}</TextureAtlas>", element(second), element(first)),
            ),
        ] {
            let sheet = load(name, &text).unwrap();
            let clip = sheet.clip(&first[..3]).expect(&text);
            assert_eq!(sequence(clip, 200, 3), [first, second, first]);
        }
    }
}

#[test]
fn numbered_names_leave_a_name_that_is_taken() {
    let names = ["run_0", "run_1", "gem.png", "gem_1", "gem_2"];
    let frames = Value::from_iter(names.map(|name| (name, frame(1, 1))));
    let sheet =
        load("s.json", json!({"frames": frames, "animations": {"run": ["run_1"]}})).unwrap();
    assert_eq!(sequence(sheet.clip("run").unwrap(), 200, 2), ["run_1"; 2]);
    assert_eq!(sequence(sheet.clip("gem").unwrap(), 200, 2), ["gem.png"; 2]);
}

#[test]
fn frames_are_lined_up_by_their_pivots() {
    let json = |key: &str| {
        let mut frames = json!({"hop_0": frame(4, 2), "hop_1": frame(6, 8)});
        frames["hop_0"][key] = json!({"x": 0.25, "y": 1});
        frames["hop_1"][key] = json!({"x": 0.666667, "y": 1});
        json!({"frames": frames}).to_string()
    };
    let xml = r#"<TextureAtlas>
        <SubTexture name="hop0" x="0" y="0" width="4" height="2" pivotX="1" pivotY="2"/>
        <SubTexture name="hop1" x="0" y="0" width="6" height="8" pivotX="4" pivotY="8"/>
    </TextureAtlas>"#;
    for (name, text) in
        [("s.json", json("pivot")), ("s.json", json("anchor")), ("s.xml", xml.into())]
    {
        let sheet = load(name, text).unwrap();
        let sprites = sheet.clip("hop").unwrap().frames().iter().filter_map(Frame::sprite);
        let boxes: Vec<_> =
            sprites.map(|sprite| (sprite.trim_offset, sprite.source_size)).collect();
        let size = Vec2::new(7.0, 8.0);
        assert_eq!(boxes, [(Vec2::new(3.0, 6.0), size), (Vec2::ZERO, size)]);
    }
}

#[test]
fn a_pivot_that_is_no_fraction_leaves_frames_centred() {
    for pivot in [json!("center"), json!({"x": 40, "y": 1e39})] {
        let mut frames = json!({"hop_0": frame(2, 2), "hop_1": frame(4, 4)});
        frames["hop_0"]["pivot"] = pivot;
        let sheet = load("s.json", json!({"frames": frames})).unwrap();
        assert_eq!(sheet.clip("hop").unwrap().frames()[0].sprite().unwrap().trim_offset, Vec2::ONE);
    }
}

#[test]
fn a_polygon_shows_none_of_the_sprites_in_its_corners() {
    let is_own = |x, y| x + y < 4;
    let own = Rgba([255, 0, 0, 255]);
    let page =
        RgbaImage::from_fn(6, 4, |x, y| if x >= 2 && is_own(x - 2, y) { own } else { NEIGHBOUR });
    let load = |triangles: Value| {
        let json = json!({"frames": {"sail": {
            "frame": {"x": 2, "y": 0, "w": 4, "h": 4},
            "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": 5, "h": 4},
            "verticesUV": [[2, 0], [6, 0], [2, 4], [4, 2]], "triangles": triangles,
        }}});
        SpriteSheet::from_bytes("s.json", json.to_string().as_bytes(), |_| Ok(png(&page)))
    };
    let expected = RgbaImage::from_fn(5, 4, |x, y| if is_own(x, y) { own } else { Rgba([0; 4]) });
    for triangles in [json!([[0, 1, 2]]), json!([[0, 1, 3], [0, 2, 3]])] {
        assert_eq!(frames_of(load(triangles).unwrap())[0].1, expected);
    }
    for (triangles, cause) in [(json!([[0, 1, 4]]), "vertex"), (json!(vec![[0, 1, 2]; 99]), "over")]
    {
        let error = load(triangles).unwrap_err().to_string();
        assert!(error.contains("\"sail\"") && error.contains(cause), "{error}");
    }
}
