//! What Unicode says of a single character, boiled down to what itemising needs.

use super::punctuation;
use crate::IMAGE_CHAR;
use crate::document::{is_newline, primary_language};
use icu_properties::props::{
    self, BidiClass, DefaultIgnorableCodePoint, EmojiPresentation, GeneralCategory,
    GeneralCategoryGroup, GraphemeClusterBreak,
};
use icu_properties::{CodePointMapData, CodePointSetData, PropertyNamesShort};

/// Shows as a hyphen where a line breaks after it, and otherwise not at all.
pub(crate) const SOFT_HYPHEN: char = '\u{ad}';

/// An ISO 15924 code, such as `Latn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Script(pub [u8; 4]);

impl Script {
    /// Spaces, digits, punctuation and marks, which take their neighbours' script.
    pub const COMMON: Self = Self(*b"Zyyy");

    pub const DEVANAGARI: Self = Self(*b"Deva");
    pub const HAN: Self = Self(*b"Hani");
    pub const HANGUL: Self = Self(*b"Hang");
    pub const KANA: Self = Self(*b"Hira");
    pub const LATIN: Self = Self(*b"Latn");
    pub const THAI: Self = Self(*b"Thai");

    pub fn is_common(c: char) -> bool {
        is_shared(CodePointMapData::<props::Script>::new().get(c))
    }

    pub fn of(c: char) -> Self {
        match CodePointMapData::<props::Script>::new().get(c) {
            script if is_shared(script) => Self::COMMON,
            // Fonts have one set of rules for both kinds of kana.
            props::Script::Katakana => Self::KANA,
            script => {
                let code = PropertyNamesShort::new()
                    .get(script)
                    .and_then(|code| code.as_bytes().try_into().ok());
                code.map_or(Self::COMMON, Self)
            }
        }
    }

    /// The script for text of nothing but symbols in a language, given as a BCP 47 tag. Fonts keep
    /// a language's forms of punctuation under its script, and seldom under the default one.
    pub fn of_symbols_in(language: &str) -> Self {
        match primary_language(language).as_str() {
            "zh" | "yue" | "cmn" | "nan" | "hak" | "wuu" => Self::HAN,
            "ja" => Self::KANA,
            "ko" => Self::HANGUL,
            _ => Self::COMMON,
        }
    }

    /// Whether it is set in square characters that need no spaces between them.
    pub fn is_east_asian(self) -> bool {
        matches!(&self.0, b"Hani" | b"Hira" | b"Hang" | b"Bopo")
    }

    /// Whether a shaper leaves its letters as they are, apart from what the font's lookups do.
    pub fn is_shaped_by_lookups_alone(self) -> bool {
        self.is_east_asian()
            || matches!(&self.0, b"Zyyy" | b"Latn" | b"Grek" | b"Cyrl" | b"Armn" | b"Geor")
    }

    /// Whether a letter's form depends on the letters that it joins.
    pub fn is_cursive(self) -> bool {
        const CURSIVE: [&[u8; 4]; 13] = [
            b"Adlm", b"Arab", b"Chrs", b"Mand", b"Mani", b"Mong", b"Nkoo", b"Ougr", b"Phag",
            b"Phlp", b"Rohg", b"Sogd", b"Syrc",
        ];
        CURSIVE.contains(&&self.0)
    }

    /// Whether it stacks so high and low that its lines collide at a Latin font's line height.
    pub fn is_tall(self) -> bool {
        matches!(&self.0, b"Mymr" | b"Tibt" | b"Bali" | b"Java" | b"Lana")
    }

    /// Whether neighbouring letters overlap: where they join, or along a headline.
    pub fn has_touching_letters(self) -> bool {
        self.is_cursive() || matches!(&self.0, b"Beng" | b"Deva" | b"Guru")
    }
}

fn is_shared(script: props::Script) -> bool {
    matches!(script, props::Script::Common | props::Script::Inherited | props::Script::Unknown)
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Traits: u16 {
        /// Tells a filled table entry from a blank one.
        const KNOWN = 1;
        /// It can share a grapheme with a neighbour.
        const JOINS = 1 << 1;
        /// It cannot simply continue an item of its own face and script.
        const NEEDS_CARE = 1 << 2;
        /// It counts towards the limit on marks.
        const MARK = 1 << 3;
        /// It draws nothing, so any face will do.
        const INVISIBLE = 1 << 4;
        const EMOJI = 1 << 5;
        const IN_NO_FONT = 1 << 6;
        const LEFT_TO_RIGHT = 1 << 7;
        const RIGHT_TO_LEFT = 1 << 8;
        /// Its level cannot be told without the whole bidi algorithm.
        const CHANGES_LEVEL = 1 << 9;
        /// It turns on a font's rules for fractions, for the digits around it.
        const FRACTION_SLASH = 1 << 10;
        const SOFT_HYPHEN = 1 << 11;
        /// Its script has a shaper of its own, or runs right to left.
        const COMPLEX_SCRIPT = 1 << 12;
        const EAST_ASIAN = 1 << 13;
        /// It is punctuation that Latin and East Asian fonts draw differently.
        const SHARED_PUNCTUATION = 1 << 14;
    }
}

impl Traits {
    pub fn of(c: char) -> Self {
        let mut traits = Self::KNOWN | Self::of_grapheme_part(c) | Self::of_direction(c);
        if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c) {
            traits |= Self::INVISIBLE | Self::NEEDS_CARE;
        }
        if c.is_control() || is_newline(c) || c == IMAGE_CHAR {
            traits |= Self::NEEDS_CARE;
        }
        traits.set(Self::FRACTION_SLASH, c == '\u{2044}');
        traits.set(Self::SOFT_HYPHEN, c == SOFT_HYPHEN);
        traits.set(Self::SHARED_PUNCTUATION, punctuation::is_shared(c));
        traits.set(Self::EMOJI, CodePointSetData::new::<EmojiPresentation>().contains(c));
        traits
    }

    fn of_grapheme_part(c: char) -> Self {
        use GraphemeClusterBreak as Part;
        let category = CodePointMapData::<GeneralCategory>::new().get(c);
        match CodePointMapData::<Part>::new().get(c) {
            Part::Extend | Part::SpacingMark | Part::ZWJ => Self::JOINS | Self::MARK,
            Part::Prepend | Part::L => Self::JOINS | Self::NEEDS_CARE,
            Part::V | Part::T | Part::RegionalIndicator => Self::JOINS,
            // The grapheme rules may be of a later Unicode version than these tables.
            _ if category == GeneralCategory::Unassigned => Self::JOINS,
            _ if GeneralCategoryGroup::Mark.contains(category) => Self::JOINS,
            _ => Self::empty(),
        }
    }

    fn of_direction(c: char) -> Self {
        match CodePointMapData::<BidiClass>::new().get(c) {
            BidiClass::LeftToRight | BidiClass::EuropeanNumber => Self::LEFT_TO_RIGHT,
            BidiClass::RightToLeft | BidiClass::ArabicLetter => Self::RIGHT_TO_LEFT,
            BidiClass::ArabicNumber
            | BidiClass::LeftToRightEmbedding
            | BidiClass::LeftToRightOverride
            | BidiClass::LeftToRightIsolate
            | BidiClass::RightToLeftEmbedding
            | BidiClass::RightToLeftOverride
            | BidiClass::RightToLeftIsolate
            | BidiClass::FirstStrongIsolate => Self::CHANGES_LEVEL,
            _ => Self::empty(),
        }
    }
}

/// Whether `c` is visible, and neither a mark nor any other part of a longer grapheme.
pub(crate) fn stands_alone(c: char) -> bool {
    !Traits::of(c).intersects(Traits::JOINS | Traits::NEEDS_CARE)
}

/// Whether `c` takes no room at the end of a line.
pub(crate) fn is_hanging_space(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
