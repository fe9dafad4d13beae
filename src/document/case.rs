//! Changes of letter case, which can change the length of text.

use super::{Case, Style};

/// One way to change case, in one language.
#[derive(Clone, Copy)]
pub(super) struct CaseChange {
    case: Case,
    has_dotless_i: bool,
}

impl CaseChange {
    /// The one that `style` asks for.
    #[inline]
    pub fn of(style: &Style) -> Option<Self> {
        let typography = style.font.typography.get()?;
        let code = typography.language.as_deref().and_then(|tag| tag.split('-').next());
        let has_dotless_i = code
            .is_some_and(|code| code.eq_ignore_ascii_case("tr") || code.eq_ignore_ascii_case("az"));
        Some(Self { case: typography.case?, has_dotless_i })
    }

    pub fn apply(self, text: &str) -> String {
        match (self.case, self.has_dotless_i) {
            (Case::Lower, false) => text.to_lowercase(),
            (Case::Lower, true) => text.replace('I', "ı").replace('İ', "i").to_lowercase(),
            (_, false) => text.to_uppercase(),
            (_, true) => text.replace('i', "İ").to_uppercase(),
        }
    }

    /// Whether `c` becomes a small capital.
    pub fn shrinks(self, c: char) -> bool {
        self.case == Case::SmallCaps && c.is_lowercase()
    }

    /// Whether `c` keeps its length in bytes.
    pub fn keeps_length(self, c: char) -> bool {
        (c.is_ascii() && !self.has_dotless_i)
            || self.apply(c.encode_utf8(&mut [0; 4])).len() == c.len_utf8()
    }
}
