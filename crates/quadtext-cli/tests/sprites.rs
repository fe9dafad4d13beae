//! The forms that `--sprites` takes.

use serde_json::Value;
use std::process::Command;

#[test]
fn sprites_come_from_sheets_images_grids_and_folders() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    image::RgbaImage::new(8, 4).save(path("a,b.png")).unwrap();
    std::fs::write(path("ui.atlas"), "gone.png\nbutton\nbounds:0,0,4,4\n").unwrap();
    let sprite_at = |index: usize, sprites: &str| {
        let output = Command::new(env!("CARGO_BIN_EXE_quadtext"))
            .current_dir(&folder)
            .args(["layout", &format!("<sprite={index}>"), "--sprites", sprites])
            .output()
            .unwrap();
        match serde_json::from_slice::<Value>(&output.stdout) {
            Ok(report) => Ok(report["images"][0]["sprite"].as_str().unwrap().to_owned()),
            Err(_) => Err(String::from_utf8(output.stderr).unwrap()),
        }
    };
    assert_eq!(sprite_at(0, "a,b.png").unwrap(), "a,b");
    assert_eq!(sprite_at(0, ".").unwrap(), "a,b");
    assert_eq!(sprite_at(1, "a,b.png,grid=4x4,nearest").unwrap(), "a,b_1");
    assert!(sprite_at(0, "a,b.png,grid=4").unwrap_err().contains("16x16"));

    assert!(sprite_at(0, "ui.atlas").unwrap_err().contains("\"gone.png\" is missing"));
    std::fs::rename(path("a,b.png"), path("page.png")).unwrap();
    assert_eq!(sprite_at(0, "ui.atlas,image=page.png").unwrap(), "button");
}
