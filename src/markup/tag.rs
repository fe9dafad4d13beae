//! The shape of a tag, `<name=value key=value …>`, apart from its meaning.

use super::action::Expected;
use super::value;
use crate::document::is_newline;
use smallvec::SmallVec;
use smol_str::{SmolStr, StrExt};

/// A quoted value may run over other tags. Bounding their number bounds how often any byte is
/// read, which keeps hostile input linear.
const MAX_ATTRIBUTES: usize = 16;

/// A name, and a value if it has one.
pub(super) type Attribute<'a> = (&'a str, Option<&'a str>);

pub(super) fn find_attribute<'a>(attributes: &[Attribute<'a>], name: &str) -> Option<&'a str> {
    attributes.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?.1
}

/// A third kind of quote, which templates put round a value that may hold both of the others.
pub(super) const HOLE_QUOTE: u8 = 0;

#[derive(Clone)]
pub(super) struct Tag<'a> {
    /// In lower case.
    pub name: SmolStr,
    pub is_closer: bool,
    pub value: Option<&'a str>,
    pub attributes: SmallVec<[Attribute<'a>; 4]>,
    /// Bytes from the opening bracket through the closing one.
    pub len: usize,
    /// An unquoted value runs up to `/>`, so the slash may not be part of it.
    last_value_ends_in_slash: bool,
    /// From the opening bracket to the end of the markup.
    source: &'a str,
}

impl<'a> Tag<'a> {
    /// Reads the tag whose opening bracket, `<` or `[`, is the first byte of `source`.
    #[inline]
    pub fn scan(source: &'a str) -> Option<Self> {
        Self::scan_with_spaces(source, &[])
    }

    /// The value of a tag or an attribute in `with_spaces` needs no quotes: it runs to the closing bracket.
    #[inline]
    pub fn scan_with_spaces(source: &'a str, with_spaces: &[&str]) -> Option<Self> {
        let (open, close) = if source.starts_with('<') { (b'<', b'>') } else { (b'[', b']') };
        let mut scanner = Scanner { source, at: 1, open, close };
        let is_closer = scanner.eat(b'/');
        let name = scanner.name()?;
        let value = scanner.value(with_spaces.contains(&name.as_str()))?;
        let mut attributes = SmallVec::new();
        loop {
            let last_value_ends_in_slash = source.as_bytes()[scanner.at - 1] == b'/';
            scanner.skip_spaces();
            let self_closing = scanner.eat(b'/');
            if scanner.eat(close) {
                return Some(Self {
                    name,
                    is_closer,
                    value,
                    attributes,
                    len: scanner.at,
                    last_value_ends_in_slash,
                    source,
                });
            }
            if self_closing || attributes.len() == MAX_ATTRIBUTES {
                return None;
            }
            let key = scanner.word()?;
            attributes.push((key, scanner.value(key == "name" && with_spaces.contains(&key))?));
        }
    }

    /// An opening tag with nothing but a name, for the first `len` bytes of `source`.
    pub fn bare(name: &str, source: &'a str, len: usize) -> Self {
        let (name, attributes) = (name.into(), SmallVec::new());
        Self {
            name,
            is_closer: false,
            value: None,
            attributes,
            len,
            last_value_ends_in_slash: false,
            source,
        }
    }

    pub fn with_value(self, value: &'a str) -> Self {
        Self { value: Some(value), ..self }
    }

    pub fn with_attribute(mut self, name: &'a str, value: &'a str) -> Self {
        self.attributes.push((name, Some(value)));
        self
    }

    /// For tags that have no closer: reads `name=a/>` as `name=a />`.
    pub fn drop_closing_slash(&mut self) {
        let last = self.attributes.last_mut().map_or(&mut self.value, |(_, value)| value);
        if let Some(value) = last.as_mut().filter(|_| self.last_value_ends_in_slash) {
            *value = &value[..value.len() - 1];
        }
    }

    /// The text from the tag's end up to the next opening bracket.
    pub fn content(&self) -> &'a str {
        let rest = &self.source[self.len..];
        &rest[..memchr::memchr(self.source.as_bytes()[0], rest.as_bytes()).unwrap_or(rest.len())]
    }

    /// Makes the [content](Self::content) part of the tag, and `closer` too if it follows.
    pub fn take_content(&mut self, closer: &str) {
        self.len += self.content().len();
        if value::starts_with_ignoring_case(&self.source[self.len..], closer) {
            self.len += closer.len();
        }
    }

    /// Whether it is an opening tag with nothing but a name.
    pub fn is_bare(&self) -> bool {
        !self.is_closer && self.value.is_none() && self.attributes.is_empty()
    }

    /// Whether each word after the name has a value.
    pub fn has_only_values(&self) -> bool {
        self.attributes.iter().all(|(_, value)| value.is_some())
    }

    /// Whether each word after the name is one of `known`, with a value.
    pub fn has_only(&self, known: &[&str]) -> bool {
        let is_known = |name: &str| known.iter().any(|known| known.eq_ignore_ascii_case(name));
        self.attributes.iter().all(|(name, value)| is_known(name) && value.is_some())
    }

    /// Its own value, then those of its attributes.
    pub fn values(&self) -> impl Iterator<Item = &'a str> {
        self.value.into_iter().chain(self.attributes.iter().filter_map(|&(_, value)| value))
    }

    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        find_attribute(&self.attributes, name)
    }

    /// The first that the tag has of an attribute's several `names`.
    pub fn first_of(&self, names: &[&str]) -> Option<&'a str> {
        names.iter().find_map(|name| self.attribute(name))
    }

    /// Sets each number from the attribute of its name, if the tag has it.
    pub fn numbers<const N: usize>(&self, numbers: [(&str, &mut f32); N]) -> Result<(), Expected> {
        for (name, number) in numbers {
            *number = self.optional(name, value::number)?.unwrap_or(*number);
        }
        Ok(())
    }

    /// The attribute `name` as `read` understands it, if the tag has it.
    pub fn optional<T>(
        &self,
        name: &str,
        read: fn(&'a str) -> Result<T, Expected>,
    ) -> Result<Option<T>, Expected> {
        self.attribute(name).map(read).transpose()
    }

    /// The tag's own value as `read` understands it.
    pub fn required<T>(&self, read: fn(&'a str) -> Result<T, Expected>) -> Result<T, Expected> {
        read(self.value.unwrap_or_default())
    }
}

struct Scanner<'a> {
    source: &'a str,
    at: usize,
    open: u8,
    close: u8,
}

impl<'a> Scanner<'a> {
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.source.as_bytes().get(self.at) == Some(&byte);
        self.at += usize::from(found);
        found
    }

    fn take_while(&mut self, mut belongs: impl FnMut(u8) -> bool) -> &'a str {
        let rest = &self.source[self.at..];
        let len = rest.bytes().position(|byte| !belongs(byte)).unwrap_or(rest.len());
        self.at += len;
        &rest[..len]
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        self.take_while(|byte| byte == b' ' || byte == b'\t');
        if self.source.as_bytes().get(self.at).is_some_and(|byte| !byte.is_ascii()) {
            self.at = self.source.len() - self.source[self.at..].trim_start_matches(is_space).len();
        }
    }

    #[inline(always)]
    fn word(&mut self) -> Option<&'a str> {
        let word = self
            .take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'#'));
        (!word.is_empty()).then_some(word)
    }

    /// A word in lower case.
    #[inline]
    fn name(&mut self) -> Option<SmolStr> {
        let word = self.word()?;
        Some(if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            word.to_ascii_lowercase_smolstr()
        } else if word.len() <= 16 {
            SmolStr::new_inline(word)
        } else {
            word.into()
        })
    }

    /// Reads `= value` if it comes next. The outer `None` is for a quote that never closes.
    #[inline(always)]
    fn value(&mut self, has_spaces: bool) -> Option<Option<&'a str>> {
        self.skip_spaces();
        if !self.eat(b'=') {
            return Some(None);
        }
        self.skip_spaces();
        for quote in [b'"', b'\'', HOLE_QUOTE] {
            if self.eat(quote) {
                let value = self.take_while(|byte| byte != quote);
                return self.eat(quote).then_some(Some(value));
            }
        }
        if has_spaces && self.source[self.at..].starts_with("{\"") {
            return Some(Some(self.json()));
        }
        let (open, close, start) = (self.open, self.close, self.at);
        let is_inside =
            |byte| byte != open && byte != close && (byte > b' ' || (has_spaces && byte == b' '));
        self.take_while(|byte| byte.is_ascii() && is_inside(byte));
        if self.source.as_bytes().get(self.at).is_some_and(|byte| !byte.is_ascii()) {
            let rest = &self.source[self.at..];
            let ends = |c: char| {
                if c.is_ascii() { !is_inside(c as u8) } else { !has_spaces && is_space(c) }
            };
            self.at += rest.find(ends).unwrap_or(rest.len());
        }
        Some(Some(&self.source[start..self.at]))
    }

    /// Reads a value that is JSON, as a link's target often is. Its strings may hold brackets.
    #[cold]
    fn json(&mut self) -> &'a str {
        let (open, close, mut is_quoted) = (self.open, self.close, false);
        self.take_while(|byte| {
            is_quoted ^= byte == b'"';
            is_quoted || (byte != open && byte != close)
        })
    }
}

/// Translators' tools and input methods put other spaces than U+0020 into tags.
fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_newline(c)
}
