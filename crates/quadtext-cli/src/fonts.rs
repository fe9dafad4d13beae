//! The fonts that ship with the command, and the system's for whatever those lack.

use fontique::{Collection, CollectionOptions, FontInfo};
use quadtext::{Font, Fonts, WarningKind};
use std::collections::HashSet;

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

/// The installed fonts. They are not listed until something is missing, which keeps start-up quick.
#[derive(Default)]
pub struct SystemFonts {
    /// One font of each family, emoji and sans-serif ones first.
    families: Option<Vec<Font>>,
    searched: HashSet<String>,
}

impl SystemFonts {
    /// A font that would mend what the warning is about, unless it was asked for before.
    pub fn find(&mut self, warning: &WarningKind) -> Option<Font> {
        if !self.searched.insert(warning.to_string()) {
            return None;
        }
        let mends: &dyn Fn(&&Font) -> bool = match warning {
            WarningKind::MissingGlyph(missing) => &|font| font.has_char(*missing),
            WarningKind::UnknownFamily(name) => &|font| font.family().eq_ignore_ascii_case(name),
            _ => return None,
        };
        self.families.get_or_insert_with(list).iter().find(mends).cloned()
    }
}

fn list() -> Vec<Font> {
    let mut collection = Collection::new(CollectionOptions::default());
    let mut names: Vec<_> = collection.family_names().map(str::to_owned).collect();
    names
        .sort_by_cached_key(|name| (!name.contains("Emoji"), !name.contains("Sans"), name.clone()));
    names.iter().filter_map(|name| load(collection.family_by_name(name)?.default_font()?)).collect()
}

fn load(info: &FontInfo) -> Option<Font> {
    let fonts = Font::collection_from_bytes("a system font", info.load(None)?).ok()?;
    fonts.into_iter().nth(info.index() as usize)
}
