//! Known tags that have lost a bracket, a quote or a slash in translation, and so show as text.

use super::host::{is_known_tag, shown_brackets, split_name};
use quadtext::Document;
use quadtext::markup::Parser;

/// The offset in `source` of each, with a message.
pub fn find(source: &str, document: &Document, parser: &Parser) -> Vec<(usize, String)> {
    // What a string shows inside `<noparse>` is meant to look like tags.
    if source.to_ascii_lowercase().contains("<noparse>") {
        return Vec::new();
    }
    let damaged = shown_brackets(source, document).filter_map(|offset| {
        let (bracket, rest) = source[offset..].split_at(1);
        let unspaced = rest.trim_start_matches(' ');
        let named = unspaced.strip_prefix(['/', '\\']);
        let (name, after) = split_name(named.unwrap_or(unspaced).trim_start_matches(' '));
        let is_spaced = unspaced.len() < rest.len();
        let has_value = || {
            let (_, value) = split_name(after.strip_prefix(' ').unwrap_or(after));
            !is_spaced && value.starts_with('=')
        };
        let is_meant =
            named.is_some() || has_value() || (is_spaced && after.starts_with(['>', ']']));
        (is_meant && is_known_tag(bracket, name, parser))
            .then(|| (offset, format!("the tag {name:?} is not well formed, so it shows as text")))
    });
    damaged.collect()
}
