//! Which face draws a character or a grapheme. The search starts from the primary every time.

use super::chars::{Script, Traits};
use super::punctuation;
use crate::Fonts;
use crate::char_map::CharMap;
use crate::font::{Face, FaceQuery};
use icu_normalizer::ComposingNormalizerBorrowed;
use std::sync::Arc;

const TEXT_SELECTOR: char = '\u{fe0e}';
const EMOJI_SELECTOR: char = '\u{fe0f}';

/// With no more than this, faces and kinds of character both have 16-bit numbers.
const MAX_FACES: usize = 4096;

/// The faces for one family, weight and slant, in the order to try them.
pub(super) struct Chain {
    pub query: FaceQuery,
    faces: Vec<Arc<Face>>,
    /// Indexes `kinds`. Thousands of ideographs are of one kind, so this keeps the table small.
    chars: CharMap<u16>,
    /// The first is for characters that have not been met.
    kinds: Vec<CharInfo>,
    /// Whether the primary draws all of printable ASCII.
    pub primary_has_ascii: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(8))]
pub(super) struct CharInfo {
    pub script: Script,
    /// The place in the chain of the face that draws the character when it stands alone.
    pub face: u16,
    pub traits: Traits,
}

/// How much of a grapheme one face can draw, with that face's place in the chain.
pub(super) enum Coverage {
    Whole(u16),
    /// No face has all of it. This one is for its first character.
    Base(u16),
    /// It has nothing to draw, so any face will do.
    Invisible,
}

impl CharInfo {
    /// Whether the character is known, and can simply be added to text in `face`.
    #[inline]
    pub fn continues(self, face: u16) -> bool {
        self.face == face && self.traits & (Traits::KNOWN | Traits::NEEDS_CARE) == Traits::KNOWN
    }
}

impl Chain {
    pub fn new(fonts: &Fonts, query: FaceQuery) -> Self {
        let mut faces = fonts.faces(&query);
        faces.truncate(MAX_FACES);
        let primary_has_ascii = (' '..='~').all(|c| faces[0].font.has_char(c));
        Self {
            query,
            faces,
            chars: CharMap::default(),
            kinds: vec![CharInfo::default()],
            primary_has_ascii,
        }
    }

    pub fn face(&self, place: u16) -> &Arc<Face> {
        &self.faces[usize::from(place)]
    }

    /// Has no traits if the character has not been met. Unlike [`info`](Self::info) it cannot change
    /// the table, which lets a loop keep the table in registers.
    #[inline]
    pub fn known(&self, c: char) -> CharInfo {
        self.kinds[usize::from(self.chars.get(c))]
    }

    #[inline]
    pub fn info(&mut self, c: char) -> CharInfo {
        let info = self.known(c);
        if info.traits.is_empty() { self.learn(c) } else { info }
    }

    #[cold]
    fn learn(&mut self, c: char) -> CharInfo {
        let mut traits = Traits::of(c);
        let script = Script::of(c);
        let face =
            self.first_face(script, traits.contains(Traits::EMOJI), |face| face.font.has_char(c));
        traits.set(Traits::IN_NO_FONT, face.is_none());
        traits.set(Traits::COMPLEX_SCRIPT, !script.is_shaped_by_lookups_alone());
        traits.set(Traits::EAST_ASIAN, punctuation::is_east_asian(c));
        let info = CharInfo { script, face: face.unwrap_or(0), traits };
        let kind = self.kinds.iter().position(|&kind| kind == info).unwrap_or_else(|| {
            self.kinds.push(info);
            self.kinds.len() - 1
        });
        self.chars.set(c, kind as u16);
        info
    }

    /// The first face that has all of `grapheme`.
    pub fn face_for(&mut self, grapheme: &str) -> Coverage {
        let mut visible = smallvec::SmallVec::<[char; 8]>::new();
        let mut has_emoji = false;
        for c in grapheme.chars() {
            let traits = self.info(c).traits;
            has_emoji |= traits.contains(Traits::EMOJI) || c == EMOJI_SELECTOR;
            if !traits.contains(Traits::INVISIBLE) {
                visible.push(c);
            }
        }
        let Some(&base) = visible.first() else { return Coverage::Invisible };
        let script = self.known(base).script;
        let in_color = has_emoji && !grapheme.contains(TEXT_SELECTOR);
        // The shaper composes a letter with its marks if the font has only the composed form.
        let composed =
            || ComposingNormalizerBorrowed::new_nfc().normalize_iter(visible.iter().copied());
        let whole = self.first_face(script, in_color, |Face { font, .. }| {
            visible.iter().all(|&c| font.has_char(c))
                || (visible.len() > 1 && composed().all(|c| font.has_char(c)))
        });
        let of_base =
            || self.first_face(script, in_color, |face| face.font.has_char(base)).unwrap_or(0);
        whole.map_or_else(|| Coverage::Base(of_base()), Coverage::Whole)
    }

    /// The first face that `suits`, among those with or without colour if there is one there.
    /// The primary is the host's choice, so it is never passed over for having colour.
    fn first_face(
        &self,
        script: Script,
        in_color: bool,
        suits: impl Fn(&Face) -> bool,
    ) -> Option<u16> {
        let suits = |face: &Face| face.font.serves(script.0) && suits(face);
        let preferred = |(place, face): (usize, &Arc<Face>)| {
            (face.has_color == in_color || (place == 0 && face.has_color)) && suits(face)
        };
        let first = self.faces.iter().enumerate().position(preferred);
        first.or_else(|| self.faces.iter().position(|face| suits(face))).map(|place| place as u16)
    }
}
