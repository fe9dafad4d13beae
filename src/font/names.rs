//! Which font a style means by a name: a family, a file, or one face as a font menu or a
//! TextMeshPro asset calls it. A looser reading is tried only where no stricter one finds a font.

use super::{Font, Fonts, MONOSPACE};
use crate::path_name;
use skrifa::raw::model::name::NameId;

/// Those that end in another come first.
const WEIGHTS: [(&str, u16); 14] = [
    ("extralight", 200),
    ("ultralight", 200),
    ("semibold", 600),
    ("demibold", 600),
    ("extrabold", 800),
    ("ultrabold", 800),
    ("thin", 100),
    ("light", 300),
    ("regular", 400),
    ("book", 400),
    ("medium", 500),
    ("bold", 700),
    ("black", 900),
    ("heavy", 900),
];

/// What a name stands for. A style's own weight and slant come on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NamedFont {
    /// Indexes the fonts.
    pub index: usize,
    /// Whether the name is of this very font, and not just of its family.
    pub is_exact: bool,
    pub weight: Option<u16>,
    pub italic: bool,
}

impl Fonts {
    pub(crate) fn named(&self, name: &str) -> Option<NamedFont> {
        self.family_where(|font| font.family().eq_ignore_ascii_case(name))
            .or_else(|| self.by_path(name))
            .or_else(|| self.family_where(|font| name == MONOSPACE && font.is_monospace()))
            .or_else(|| self.by_loose_name(name))
    }

    /// Of the files with that name, the one with most of the same folders.
    fn by_path(&self, path: &str) -> Option<NamedFont> {
        let shared = |font: &Font| path_name::shared_parts(stem(&font.path), stem(path));
        let most = self.as_slice().iter().map(shared).max().filter(|&most| most > 0)?;
        self.face_where(|font| shared(font) == most)
    }

    fn by_loose_name(&self, name: &str) -> Option<NamedFont> {
        // TextMeshPro calls an asset after its font's file, with "SDF" and sometimes more.
        let name = folded(path_name::last_part(name.split(" SDF").next().unwrap_or(name)));
        let family = |name: &str| self.family_where(|font| folded(font.family()) == name);
        if name.is_empty() {
            return None;
        }
        let face = || self.face_where(|font| font.face_names().any(|own| folded(&own) == name));
        family(&name).or_else(face).or_else(|| {
            let upright = name.strip_suffix("italic").or(name.strip_suffix("oblique"));
            let rest = upright.unwrap_or(&name);
            let weighted =
                WEIGHTS.iter().find_map(|&(word, weight)| Some((rest.strip_suffix(word)?, weight)));
            let (rest, weight) =
                weighted.map_or((rest, None), |(rest, weight)| (rest, Some(weight)));
            Some(NamedFont { weight, italic: upright.is_some(), ..family(rest)? })
        })
    }

    fn family_where(&self, suits: impl Fn(&Font) -> bool) -> Option<NamedFont> {
        let index = self.as_slice().iter().position(suits)?;
        Some(NamedFont { index, is_exact: false, weight: None, italic: false })
    }

    /// The most regular of the fonts that suit.
    fn face_where(&self, suits: impl Fn(&Font) -> bool) -> Option<NamedFont> {
        let fonts = self.as_slice().iter().enumerate().filter(|(_, font)| suits(font));
        let (index, font) = fonts.min_by_key(|(_, font)| font.mismatch(None, false, 100.0))?;
        Some(NamedFont {
            index,
            is_exact: true,
            weight: font.fixed_weight(),
            italic: font.is_italic(),
        })
    }
}

impl Font {
    /// Its file's name, its full and PostScript names, and its family where that includes a width.
    fn face_names(&self) -> impl Iterator<Item = String> {
        let ids = [NameId::FULL_NAME, NameId::POSTSCRIPT_NAME, NameId::FAMILY_NAME];
        let own = ids.into_iter().filter_map(|id| self.tables.names().get(id)?.english_or_first());
        let file = path_name::last_part(stem(&self.path));
        own.map(|name| name.name().to_string()).chain([file.to_owned()])
    }

    fn is_monospace(&self) -> bool {
        self.only_for.is_none()
            && self.tables.style_metrics().is_fixed_pitch == Some(true)
            && self.has_char('m')
    }
}

/// `path` less its extension.
fn stem(path: &str) -> &str {
    let extension = path_name::last_part(path).rsplit_once('.').map(|(_, extension)| extension);
    extension.map_or(path, |extension| &path[..path.len() - extension.len() - 1])
}

/// The letters and digits of `name`, in lower case.
fn folded(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
