//! The demo looks as it did when it was last looked at.

#[path = "../../../tests/snapshots/mod.rs"]
mod snapshots;

use std::path::Path;
use std::process::Command;

#[test]
fn the_demo_matches_its_snapshot() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadtext"));
    command.current_dir(&folder).args(["demo", "-o", "demo.png", "--scale", "1", "--time", "0.45"]);
    assert!(command.output().unwrap().status.success());
    let record = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/snapshots/demo.png");
    snapshots::assert_matches(
        &image::open(folder.path().join("demo.png")).unwrap().into_rgba8(),
        &record,
    );
}
