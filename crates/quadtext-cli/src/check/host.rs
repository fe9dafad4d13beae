//! The game's own tags and styles, and the search for tags that nobody defined.

use super::entry::Entry;
use clap::Args;
use quadtext::markup::{Meaning, Parser};
use quadtext::{Document, Style, WarningKind};
use std::collections::HashSet;

/// The tag that stands in for each unknown name. It is one byte, so that it fits in any of them.
const PROBE: &str = "_";

#[derive(Args)]
pub struct Host {
    /// Tags that the game defines, such as key,shout; can be repeated. Implies --unknown-tags
    #[arg(long = "tag", value_name = "NAMES", value_delimiter = ',', value_parser = tag_name)]
    tags: Vec<String>,
    /// Styles that the game defines, for <style=NAME>; can be repeated. Implies --unknown-tags
    #[arg(long = "style", value_name = "NAMES", value_delimiter = ',')]
    styles: Vec<String>,
    /// Also warn of what looks like a tag, but is neither built in nor named by --tag
    #[arg(long)]
    unknown_tags: bool,
}

fn tag_name(text: &str) -> Result<String, &'static str> {
    let name = text.trim();
    let is_name = !name.is_empty() && name.is_ascii() && name.chars().all(is_in_name);
    is_name.then(|| name.to_lowercase()).ok_or("expected a name of ASCII letters, digits, - and _")
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

impl Host {
    /// Adds the game's tags and styles to `parser`, as ones that change nothing.
    pub fn define(&self, mut parser: Parser, entries: &[Entry]) -> Parser {
        for name in &self.styles {
            parser = parser.style(name.trim(), Style::new());
        }
        // A tag that the file never closes, such as an icon, must not pile up as open tags do.
        let closed = closed_names(entries.iter().map(|entry| entry.text.as_str()));
        for name in &self.tags {
            let has_closer = closed.contains(name);
            parser = parser.tag(name, move |_| {
                Some(if has_closer {
                    Meaning::Style(Style::new())
                } else {
                    Meaning::Text("".into())
                })
            });
        }
        parser
    }

    /// The search for unknown tags in what `parser` reads, if it was asked for.
    pub fn search(&self, parser: &Parser) -> Option<UnknownTags> {
        let is_asked = self.unknown_tags || !self.tags.is_empty() || !self.styles.is_empty();
        is_asked.then(|| UnknownTags { probe: parser.clone().tag(PROBE, |_| None) })
    }
}

/// Finds the tags that a document shows as text because their names mean nothing.
///
/// Each such name is replaced by a tag that always draws a warning, and the source is parsed
/// again. So it is the parser that says what has the shape of a tag, and where tags count at all.
pub struct UnknownTags {
    probe: Parser,
}

impl UnknownTags {
    /// The offset in `source` of each, with a message.
    pub fn find(&self, source: &str, document: &Document) -> Vec<(usize, String)> {
        let suspects = suspects(source, document);
        if suspects.is_empty() {
            return Vec::new();
        }
        let mut probed = String::new();
        for suspect in &suspects {
            probed.push_str(&source[probed.len()..suspect.name_offset]);
            probed.extend(PROBE.chars().chain(std::iter::repeat(' ')).take(suspect.name.len()));
        }
        probed.push_str(&source[probed.len()..]);
        // It is as long as the source, which was within the limit.
        let probed = self.probe.parse(&probed).unwrap_or_default();
        let is_probe = |kind: &WarningKind| match kind {
            WarningKind::BadTagValue { tag, .. } | WarningKind::NothingToClose(tag) => tag == PROBE,
            _ => false,
        };
        let warnings = probed.warnings().iter().filter(|warning| is_probe(&warning.kind));
        let tags: HashSet<_> = warnings.map(|warning| warning.offset.0).collect();
        let found = suspects.iter().filter(|suspect| tags.contains(&suspect.offset));
        found.map(|tag| (tag.offset, self.message(&source[tag.offset..], tag.name))).collect()
    }

    /// `tag` starts at the opening bracket.
    fn message(&self, tag: &str, name: &str) -> String {
        if is_known_tag(&tag[..1], name, &self.probe) {
            format!("the tag {name:?} has an attribute that it does not take, so it shows as text")
        } else {
            format!("the tag {name:?} is neither built in nor named by --tag, so it shows as text")
        }
    }
}

/// An opening bracket and a name.
struct Suspect<'a> {
    offset: usize,
    name_offset: usize,
    name: &'a str,
}

/// Only the closer of a known tag is taken out of the text.
pub fn is_known_tag(bracket: &str, name: &str, parser: &Parser) -> bool {
    let closer = if bracket == "<" { format!("</{name}>") } else { format!("[/{name}]") };
    parser.parse(&closer).is_ok_and(|document| document.text().is_empty())
}

/// The offsets in `source` of the opening brackets that `document` shows as they were typed, with
/// no warning.
pub fn shown_brackets(source: &str, document: &Document) -> impl Iterator<Item = usize> {
    let warned: HashSet<_> = document.warnings().iter().map(|warning| warning.offset.0).collect();
    document.text().match_indices(['<', '[']).filter_map(move |(at, bracket)| {
        let offset = document.source_offset(at).0;
        // What `[lb]` or an escape gives is followed by text from further on in the source.
        let is_as_typed = at + 1 < document.text().len()
            && document.source_offset(at + 1).0 == offset + 1
            && source.get(offset..)?.starts_with(bracket);
        (is_as_typed && !warned.contains(&offset)).then_some(offset)
    })
}

/// The brackets that are shown, with a name after them that does not read as prose.
fn suspects<'a>(source: &'a str, document: &Document) -> Vec<Suspect<'a>> {
    let (closed, mut suspects) = (closed_names([source]), Vec::<Suspect>::new());
    for offset in shown_brackets(source, document) {
        let (bracket, rest) = source[offset..].split_at(1);
        let named = rest.strip_prefix('/').unwrap_or(rest);
        let (name, after) = split_name(named);
        // Unless they are closed, `[Enter]`, `[x]`, `[меч]` and `items[index]` are prose.
        let is_subscript = bracket == "[" && source[..offset].ends_with(is_in_name);
        let is_bare = after.trim_start_matches(' ').starts_with(['>', ']']);
        let is_tag_word = name.len() > 1 && name.is_ascii() && name.starts_with(char::is_lowercase);
        if name.starts_with(char::is_alphabetic)
            && suspects.last().is_none_or(|last| last.offset < offset)
            && (!is_bare || (is_tag_word && !is_subscript) || closed.contains(&name.to_lowercase()))
        {
            suspects.push(Suspect { offset, name_offset: source.len() - named.len(), name });
        }
    }
    suspects
}

/// The names, in lower case, that follow `</` or `[/` in any of `sources`.
fn closed_names<'a>(sources: impl IntoIterator<Item = &'a str>) -> HashSet<String> {
    let tags = sources.into_iter().flat_map(|source| source.split(['<', '[']).skip(1));
    tags.filter_map(|tag| Some(split_name(tag.strip_prefix('/')?).0.to_lowercase())).collect()
}

pub fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()))
}
