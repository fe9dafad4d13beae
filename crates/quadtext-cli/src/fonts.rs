//! The fonts that are named, or that ship with the command.

use quadtext::{Font, FontError, Fonts};
use std::path::Path;

/// The font that `--font FILE[,pixelated]` names.
pub fn open(argument: &Path) -> Result<Font, FontError> {
    match argument.to_str().and_then(|text| text.strip_suffix(",pixelated")) {
        Some(path) => Font::open(path).map(Font::pixelated),
        None => Font::open(argument),
    }
}

pub fn bundled() -> Fonts {
    static FILES: [&[u8]; 6] = [
        include_bytes!("../fonts/NotoSansCJKsc-Regular.otf"),
        include_bytes!("../fonts/NotoSansArabic-Regular.ttf"),
        include_bytes!("../fonts/NotoSansHebrew-Regular.ttf"),
        include_bytes!("../fonts/NotoSansDevanagari-Regular.ttf"),
        include_bytes!("../fonts/NotoSansThai-Regular.ttf"),
        include_bytes!("../fonts/NotoColorEmoji.ttf"),
    ];
    let mut fonts = Fonts::embedded();
    for bytes in FILES {
        fonts.push(Font::from_bytes("a bundled font", bytes).expect("the demo's test loads it"));
    }
    fonts
}
