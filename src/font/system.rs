//! The fonts that are installed on the machine, as a last fallback.
//!
//! They are not listed until some text needs one. All engines and threads share the list, and the
//! fonts that were opened from it.

use super::{Font, Fonts};
use foldhash::{HashMap, HashSet};
use fontique::{
    Blob, Collection, CollectionOptions, FallbackKey, FamilyId, FamilyInfo, FontInfo, FontStyle,
    FontWeight, FontWidth, Script, SourceCache,
};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// A character that text needs a font for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Wanted {
    pub character: char,
    /// Whether the font must have colour, or must not, as U+FE0F and U+FE0E ask.
    pub in_color: Option<bool>,
}

impl Wanted {
    fn is_in(self, font: &Font) -> bool {
        font.has_char(self.character) && self.in_color.is_none_or(|it| it == font.has_color())
    }
}

/// The faces of an installed family that has `wanted`, unless one of `loaded` has it. `script` is
/// the character's ISO 15924 code.
pub(crate) fn fonts_with(
    wanted: Wanted,
    script: [u8; 4],
    language: Option<&str>,
    loaded: &Fonts,
) -> Vec<Font> {
    if loaded.as_slice().iter().any(|font| wanted.is_in(font)) {
        return Vec::new();
    }
    let key = (Script::from_bytes(script), language.unwrap_or_default()).into();
    installed().search(wanted, key).unwrap_or_default()
}

/// The faces of the installed family called `name`.
pub(crate) fn family(name: &str) -> Vec<Font> {
    let mut installed = installed();
    let family = installed.collection.family_by_name(name);
    family.map(|family| installed.open(&family)).unwrap_or_default()
}

struct Installed {
    collection: Collection,
    /// Keeps the files mapped, so that a search does not open each of them again.
    files: SourceCache,
    /// Every family: emoji first, then sans-serif ones.
    by_preference: Vec<FamilyId>,
    opened: HashMap<FamilyId, Vec<Font>>,
    in_no_font: HashSet<Wanted>,
}

fn installed() -> MutexGuard<'static, Installed> {
    static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| Mutex::new(Installed::list()));
    INSTALLED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Installed {
    fn list() -> Self {
        let mut collection = Collection::new(CollectionOptions::default());
        let mut names: Vec<_> = collection.family_names().map(str::to_owned).collect();
        names.sort_by_cached_key(|name| {
            (!name.contains("Emoji"), !name.contains("Sans"), name.clone())
        });
        let by_preference = names.iter().filter_map(|name| collection.family_id(name)).collect();
        let (files, opened, in_no_font) = Default::default();
        Self { collection, files, by_preference, opened, in_no_font }
    }

    /// Tries the system's own choice for the script and language first.
    fn search(&mut self, wanted: Wanted, key: FallbackKey) -> Option<Vec<Font>> {
        if self.in_no_font.contains(&wanted) {
            return None;
        }
        let is_symbol = key.script() == Script::COMMON;
        let chosen = self.collection.fallback_families(key).filter(|_| !is_symbol);
        let candidates: Vec<_> = chosen.chain(self.by_preference.iter().copied()).collect();
        let found = candidates.into_iter().find_map(|id| {
            let family = self.collection.family(id)?;
            let regular = family.default_font()?;
            regular.charmap_index().charmap(self.file(regular)?.as_ref())?.map(wanted.character)?;
            Some(self.open(&family)).filter(|fonts| fonts.iter().any(|font| wanted.is_in(font)))
        });
        if found.is_none() {
            self.in_no_font.insert(wanted);
        }
        found
    }

    /// The faces for regular, bold, italic and both.
    fn open(&mut self, family: &FamilyInfo) -> Vec<Font> {
        if let Some(fonts) = self.opened.get(&family.id()) {
            return fonts.clone();
        }
        let mut faces = vec![family.default_font_index()];
        for style in [FontStyle::Normal, FontStyle::Italic] {
            for weight in [FontWeight::NORMAL, FontWeight::BOLD] {
                let face = family.match_index(FontWidth::NORMAL, style, weight, false);
                faces.extend(face.filter(|face| !faces.contains(face)));
            }
        }
        let fonts = faces.into_iter().filter_map(|face| {
            let info = family.fonts().get(face)?;
            // Fontconfig keeps the number of a variable font's named instance in the upper half.
            let font = Font::from_system(family.name(), self.file(info)?, info.index() & 0xffff);
            Some(font.ok()?.with_family(family.name()))
        });
        let fonts: Vec<_> = fonts.collect();
        self.opened.insert(family.id(), fonts.clone());
        fonts
    }

    fn file(&mut self, info: &FontInfo) -> Option<Blob<u8>> {
        info.load(Some(&mut self.files))
    }
}
