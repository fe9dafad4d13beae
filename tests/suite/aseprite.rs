//! Aseprite's export options, each of which changes what the numbers in its JSON mean.

use crate::art::*;
use crate::support::millis;
use image::{RgbaImage, imageops};
use quadtext::*;
use serde_json::{Value, json};

fn load(frames: Value, meta: Value, page: &RgbaImage) -> Result<SpriteSheet, SheetError> {
    let json = json!({"frames": frames, "meta": meta}).to_string();
    SpriteSheet::from_bytes("sheet.json", json.as_bytes(), |_| Ok(png(page)))
}

/// Frames of 50 ms with the `names`, which are parted by commas. Each lies at its place in the file.
fn export(names: &str, meta: Value) -> Result<SpriteSheet, SheetError> {
    let frame =
        |(x, name)| json!({"filename": name, "frame": {"x": x, "w": 1, "h": 1}, "duration": 50});
    load(names.split(',').enumerate().map(frame).collect(), meta, &solid())
}

fn tags(tags: &[(&str, i32, i32)]) -> Value {
    let tag = |(name, from, to): &(&str, i32, i32)| json!({"name": name, "from": from, "to": to});
    json!({"frameTags": Value::from_iter(tags.iter().map(tag))})
}

/// The places in the file of a clip's frames, as digits.
fn places(sheet: &SpriteSheet, clip: &str) -> String {
    let frames = sheet.clip(clip).map_or(&[][..], Clip::frames);
    frames.iter().map(|frame| frame.sprite().unwrap().area.min.x.to_string()).collect()
}

/// Each tag is given with the places of the frames that it must play.
#[track_caller]
fn assert_plays(names: &str, expected: &[(&str, i32, i32, &str)]) -> SpriteSheet {
    let ranges: Vec<_> = expected.iter().map(|&(name, from, to, _)| (name, from, to)).collect();
    let sheet = export(names, tags(&ranges)).unwrap();
    for (name, _, _, frames) in expected {
        assert_eq!(places(&sheet, name), *frames, "{name} in {names}");
    }
    sheet
}

#[test]
fn a_tag_keeps_its_own_frames_when_empty_ones_are_left_out() {
    for names in ["cat 0,cat 2,cat 3", "cat 0.aseprite,cat 2.aseprite,cat 3.aseprite", "0,2,3"] {
        assert_plays(names, &[("gone", 1, 1, ""), ("walk", 2, 3, "12")]);
        assert_plays(names, &[("walk", 0, 2, "01"), ("end", 3, 4, "2")]);
    }
    assert_plays("cat 0,cat 2,cat 3,cat 4", &[("walk", 2, 3, "12")]);
    assert_plays("cat 1.ase,cat 2.ase,cat 3.ase", &[("walk", 1, 2, "01")]);
    assert_plays("cat_2,cat_3", &[("walk", 2, 3, "01")]);
    assert_plays("cat_001,cat_003,cat_004", &[("sit", 0, 1, "0"), ("walk", 2, 3, "12")]);
    assert_plays("a:0,a:2,b:1", &[("a", 0, 2, "01"), ("b", 3, 4, "2")]);
}

#[test]
fn a_whole_export_plays_by_place_whatever_its_frames_are_called() {
    for names in [
        "cat 1,cat 2,cat 3,cat 4,cat 5",
        "f100,f101,f102,f103,f104",
        "cat-0,cat-1,cat-0,cat-1,cat-2",
        "hit-cat-0,hit-cat-1,hit2-cat-0,hit2-cat-1,hit2-cat-2",
        "hit0,hit1,hit20,hit21,hit22",
        "cat_hit_1,cat_hit_2,cat_hit2_1,cat_hit2_2,cat_hit2_3",
        "hit 0,hit 1,hit 2,hit 3,hit 4",
        "a,b,c,d,e",
        ",,,,",
    ] {
        assert_plays(names, &[("hit", 0, 1, "01"), ("hit2", 2, 4, "234")]);
    }
}

#[test]
fn a_tag_beyond_frames_that_have_no_numbers_is_refused() {
    let error = export("a,b,c", tags(&[("walk", 2, 3)])).unwrap_err().to_string();
    assert!(error.contains("\"walk\"") && error.contains("{frame}"), "{error}");
}

#[test]
fn tags_that_an_older_aseprite_renumbered_are_not_moved_again() {
    for (version, expected) in [("1.2.25-x64", "12"), ("1.3-beta7", "12"), ("1.3.7-x64", "1")] {
        let mut meta = tags(&[("walk", 1, 2)]);
        meta["version"] = version.into();
        assert_eq!(places(&export("cat 0,cat 2,cat 3", meta).unwrap(), "walk"), expected);
    }
}

#[test]
fn split_and_nested_tags_find_their_frames() {
    assert_plays(
        "cat #all 0,cat #all 2,cat #all 3,cat #walk 1,cat #hit2.ase",
        &[("all", 0, 3, "012"), ("walk", 1, 2, "3"), ("gone", 5, 6, ""), ("hit2", 7, 7, "4")],
    );
    assert_plays("all 0,in 0,in 1,all 4", &[("all", 0, 4, "0123"), ("in", 2, 3, "12")]);
}

#[test]
fn each_layer_or_joined_file_has_its_own_clip_of_a_tag() {
    let names = "cat (body) 0,cat (body) 1,cat (body) 2,cat (hat) 2,cat (hat) 3";
    let layers = assert_plays(names, &[("walk", 1, 2, "12"), ("bow", 3, 3, "4")]);
    assert_eq!(places(&layers, "cat (hat) #walk"), "3");
    assert_eq!(layers.clip("cat (hat)").unwrap().duration(), millis(100));

    let names = "cat 0,cat 1,cat 2,dog 0,dog 1";
    assert_plays(names, &[("sit", 0, 0, "0"), ("walk", 1, 2, "12"), ("bark", 0, 1, "34")]);
    for names in [names, "cat #walk 0,cat #walk 1,cat #walk 2,dog #walk 0,dog #walk 1"] {
        let files = export(names, tags(&[("walk", 0, 2), ("walk", 0, 1)])).unwrap();
        let clips = ["walk", "cat #walk", "dog #walk"].map(|clip| places(&files, clip));
        assert_eq!(clips, ["012", "012", "34"]);
    }
}

#[test]
fn a_slice_is_cut_from_its_own_frame_and_needs_no_keys() {
    let key = |frame, w| json!({"frame": frame, "bounds": {"x": 0, "y": 0, "w": w, "h": 1}});
    let slices = json!([
        {"name": "bare"},
        {"name": "none", "keys": []},
        {"name": "past", "keys": [key(4, 1)]},
        {"name": "late", "keys": [key(0, 0), key(3, 1)]},
        {"name": "on_empty", "keys": [key(1, 1)]},
    ]);
    let sheet = export("cat 0,cat 2,cat 3", json!({"slices": slices})).unwrap();
    let found = ["bare", "none", "past", "late", "on_empty"].map(|name| places(&sheet, name));
    assert_eq!(found, ["", "", "", "2", "1"]);
}

#[test]
fn inner_padding_moves_neither_frames_nor_slices() {
    let whole = Rect::from_min_size((0.0, 0.0), SOURCE.as_vec2());
    for (kept, padding, picture) in
        [(KEPT, 1.0, padded()), (KEPT, 2.0, padded()), (whole, 1.0, solid())]
    {
        let (corner, size) = (kept.min, kept.size());
        let frames = json!({"cat 0": {
            "frame": {"x": 3.0 - padding, "y": 2.0 - padding, "w": size.x + 2.0 * padding, "h": size.y + 2.0 * padding},
            "trimmed": kept != whole,
            "spriteSourceSize": {"x": corner.x, "y": corner.y, "w": size.x, "h": size.y},
            "sourceSize": {"w": SOURCE.x, "h": SOURCE.y},
            "duration": 50,
        }});
        let key = json!({"frame": 0, "bounds": {"x": 2, "y": 3, "w": 4, "h": 5}});
        let meta = json!({"slices": [{"name": "part", "keys": [key]}]});
        let shown = frames_of(load(frames, meta, &page(kept, Rotation::None).0).unwrap());
        assert_eq!(shown[1].1, imageops::crop_imm(&picture, 2, 3, 4, 5).to_image());
        assert_eq!(shown[0].1, picture);
    }
}

#[test]
fn a_cell_of_a_split_grid_fills_its_box() {
    let cell = json!({"x": 4, "y": 4, "w": 4, "h": 4});
    let frames = json!({"tiles": {
        "frame": cell, "trimmed": true, "spriteSourceSize": cell, "sourceSize": {"w": 4, "h": 4}, "duration": 50,
    }});
    let shown = frames_of(load(frames, json!({}), &solid()).unwrap());
    assert_eq!(shown[0].1, imageops::crop_imm(&solid(), 4, 4, 4, 4).to_image());
}
