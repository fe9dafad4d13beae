//! The fonts that are installed on the machine, as a last fallback.
//!
//! They are not listed until some text needs one. All engines and threads share the list, and the
//! fonts that were opened from it.

use super::{Font, Fonts};
use foldhash::{HashMap, HashSet};
use fontique::{
    Collection, CollectionOptions, FallbackKey, FamilyId, FamilyInfo, FontStyle, FontWeight,
    FontWidth, Script, SourceCache,
};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

/// ISO 15924's code for what is not written.
const NO_SCRIPT: [u8; 4] = *b"Zxxx";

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
    if loaded.as_slice().iter().any(|font| font.serves(script) && wanted.is_in(font)) {
        return Vec::new();
    }
    let key = (Script::from_bytes(script), language.unwrap_or_default()).into();
    reserved(installed().search(wanted, key), script)
}

/// All faces of the installed family that `name` is, or starts with, as `Inter Bold` does.
pub(crate) fn family(name: &str) -> Vec<Font> {
    /// No face's name has more words after its family's.
    const MOST_WORDS: usize = 4;
    let mut installed = installed();
    let ends = name.rmatch_indices([' ', '-']).map(|(at, _)| at).take(MOST_WORDS);
    let mut starts = [name.len()].into_iter().chain(ends).map(|end| &name[..end]);
    let family = starts.find_map(|start| installed.collection.family_by_name(start));
    reserved(family.map(|family| installed.open(&family, 0..family.fonts().len())), NO_SCRIPT)
}

fn reserved(fonts: Option<Vec<Font>>, script: [u8; 4]) -> Vec<Font> {
    let mut fonts = fonts.unwrap_or_default();
    fonts.iter_mut().for_each(|font| font.only_for = Some(script));
    fonts
}

struct Installed {
    collection: Collection,
    /// Keeps the files mapped, so that a search does not open each of them again.
    files: SourceCache,
    /// Every family: emoji first, then sans-serif ones.
    by_preference: Vec<FamilyId>,
    /// By family, and by place in it.
    opened: HashMap<(FamilyId, usize), Option<Font>>,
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
            let file = regular.load(Some(&mut self.files))?;
            regular.charmap_index().charmap(file.as_ref())?.map(wanted.character)?;
            Some(self.open(&family, usual_faces(&family)))
                .filter(|fonts| fonts.iter().any(|font| wanted.is_in(font)))
        });
        if found.is_none() {
            self.in_no_font.insert(wanted);
        }
        found
    }

    fn open(&mut self, family: &FamilyInfo, faces: impl IntoIterator<Item = usize>) -> Vec<Font> {
        let fonts = faces.into_iter().filter_map(|face| {
            let open = || {
                let info = family.fonts().get(face)?;
                // Fontconfig lists each named instance of a variable font, in the index's upper half.
                let file = info.load(Some(&mut self.files))?;
                let font = Font::from_system(family.name(), file, info.index() & 0xffff).ok()?;
                Some(font.with_family(family.name()))
            };
            self.opened.entry((family.id(), face)).or_insert_with(open).clone()
        });
        fonts.collect()
    }
}

/// The places in `family` of its faces for regular, bold, italic and both.
fn usual_faces(family: &FamilyInfo) -> Vec<usize> {
    let mut faces = vec![family.default_font_index()];
    for style in [FontStyle::Normal, FontStyle::Italic] {
        for weight in [FontWeight::NORMAL, FontWeight::BOLD] {
            let face = family.match_index(FontWidth::NORMAL, style, weight, false);
            faces.extend(face.filter(|face| !faces.contains(face)));
        }
    }
    faces
}
