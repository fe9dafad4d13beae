//! Compares a picture with the one that is on record. `QUADTEXT_RECORD=1` records it instead:
//! look at it, enlarged, before you commit it.

use image::RgbaImage;
use std::path::Path;

/// Rasterisers round differently on different processors.
const TOLERANCE: u8 = 3;

#[track_caller]
pub fn assert_matches(actual: &RgbaImage, record: &Path) {
    if std::env::var_os("QUADTEXT_RECORD").is_some() {
        return actual.save(record).unwrap();
    }
    let expected = image::open(record).unwrap().into_rgba8();
    let is_close = actual.iter().zip(expected.iter()).all(|(a, b)| a.abs_diff(*b) <= TOLERANCE);
    if !is_close || actual.dimensions() != expected.dimensions() {
        let saved = Path::new(env!("CARGO_TARGET_TMPDIR")).join(record.file_name().unwrap());
        actual.save(&saved).unwrap();
        panic!("{saved:?} differs from {record:?}");
    }
}
