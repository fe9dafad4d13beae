//! The fonts that are named or that ship with the command, and the system's for whatever those lack.

use fontique::{Collection, CollectionOptions};
use quadtext::{Font, FontError, Fonts, Layout, WarningKind};
use std::collections::HashSet;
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

/// Something that text asks of fonts.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Need {
    Family(String),
    Char(char),
    /// A character before U+FE0E.
    AsText(char),
    /// A character before U+FE0F.
    AsEmoji(char),
}

impl Need {
    /// What a layout warns of, and the forms that it asks for: another stands in without a warning.
    pub fn all_in(layout: &Layout) -> Vec<Self> {
        let warned = layout.warnings().filter_map(|warning| match &warning.kind {
            WarningKind::MissingGlyph(missing) => Some(Self::Char(*missing)),
            WarningKind::UnknownFamily(name) => Some(Self::Family(name.clone())),
            _ => None,
        });
        let text = layout.document().text();
        let bases = |selector| {
            text.match_indices(selector).filter_map(|(at, _)| text[..at].chars().next_back())
        };
        let forms = bases("\u{fe0e}").map(Self::AsText).chain(bases("\u{fe0f}").map(Self::AsEmoji));
        warned.chain(forms).collect()
    }

    fn is_met_by(&self, font: &Font) -> bool {
        match *self {
            Self::Family(ref name) => font.family().eq_ignore_ascii_case(name),
            Self::Char(c) => font.has_char(c),
            Self::AsText(c) => font.has_char(c) && !is_emoji_family(font.family()),
            Self::AsEmoji(c) => font.has_char(c) && is_emoji_family(font.family()),
        }
    }
}

/// The installed fonts. They are not listed until something is missing, which keeps start-up quick.
#[derive(Default)]
pub struct SystemFonts {
    /// One font of each family, emoji and sans-serif ones first.
    families: Option<Vec<Font>>,
    searched: HashSet<Need>,
}

impl SystemFonts {
    /// A font that meets `need`, unless one of `loaded` does or it was asked for before.
    pub fn find(&mut self, need: Need, loaded: &Fonts) -> Option<Font> {
        let meets = |font: &Font| need.is_met_by(font);
        if !self.searched.insert(need.clone()) || loaded.as_slice().iter().any(meets) {
            return None;
        }
        self.families.get_or_insert_with(list).iter().find(|font| meets(font)).cloned()
    }
}

fn list() -> Vec<Font> {
    let mut collection = Collection::new(CollectionOptions::default());
    let mut names: Vec<_> = collection.family_names().map(str::to_owned).collect();
    names.sort_by_cached_key(|name| (!is_emoji_family(name), !name.contains("Sans"), name.clone()));
    let load = |name: &String| {
        let info = collection.family_by_name(name)?.default_font()?.clone();
        let fonts = Font::collection_from_bytes("a system font", info.load(None)?).ok()?;
        fonts.into_iter().nth(info.index() as usize)
    };
    names.iter().filter_map(load).collect()
}

fn is_emoji_family(name: &str) -> bool {
    name.to_ascii_lowercase().contains("emoji")
}
