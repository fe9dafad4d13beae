//! Tags whose values the game fills in, such as `<color={0}>` or `[color=%s]`. What is wrong with
//! one cannot be known from the file.

use quadtext::{Warning, WarningKind};

/// Those of the `warnings` about `source` that no placeholder explains.
pub fn unexplained<'a>(
    source: &str,
    warnings: impl Iterator<Item = &'a Warning>,
) -> impl Iterator<Item = &'a Warning> {
    // The tags that would have opened, so that their closers are no fault either.
    let mut unopened = Vec::new();
    warnings.filter(move |warning| match &warning.kind {
        WarningKind::UnknownSprite(name) | WarningKind::UnknownFamily(name) => {
            !has_placeholder(name)
        }
        WarningKind::BadTagValue { tag, .. } | WarningKind::IgnoredTagValue { tag, .. } => {
            let rest = source.get(warning.offset.0 + 1..).unwrap_or_default();
            let is_filled = rest.split(['>', ']', '<', '[']).next().is_some_and(has_placeholder);
            if is_filled && matches!(warning.kind, WarningKind::BadTagValue { .. }) {
                unopened.push(tag);
            }
            !is_filled
        }
        WarningKind::NothingToClose(tag) => unopened.pop_if(|latest| *latest == tag).is_none(),
        _ => true,
    })
}

/// Whether `text` has one in braces, or one of printf's.
fn has_placeholder(text: &str) -> bool {
    let is_printf = |rest: &str| {
        rest.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '$' | '.'))
            .starts_with(['s', 'd', 'i', 'f', 'x', 'X'])
    };
    text.split_once('{').is_some_and(|(_, rest)| rest.contains('}'))
        || text.split('%').skip(1).any(is_printf)
}
