//! What the names of files and frames say: a stem, and a place in a clip.

use crate::file::composed;
use crate::sprite::sheet::without_image_extension;
use std::collections::BTreeMap;
use std::path::Path;

/// What may stand between a name and its number.
pub(super) const SEPARATORS: [char; 6] = ['_', '-', ' ', '.', ':', '/'];

pub(super) fn stem(file: &str) -> String {
    composed(Path::new(file).file_stem().unwrap_or_default())
}

/// Groups the indices of numbered names by what comes before the number, in numerical order.
/// A name with only one number makes no group, and nor do bare numbers.
pub(super) fn numbered_groups<'a>(
    names: impl Iterator<Item = (&'a str, usize)>,
) -> BTreeMap<&'a str, Vec<usize>> {
    let mut numbered: Vec<_> = names.map(|(name, index)| (split_number(name), index)).collect();
    numbered.retain(|((_, number), _)| number.is_some());
    numbered.sort_unstable();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for ((name, _), index) in numbered {
        groups.entry(name).or_default().push(index);
    }
    groups.retain(|name, indices| !name.is_empty() && indices.len() > 1);
    groups
}

/// `walk_10.png` is `walk` and 10. So is `walk (10).png`, as Windows numbers files.
pub(super) fn split_number(name: &str) -> (&str, Option<u64>) {
    let name = without_image_extension(name).unwrap_or(name);
    let bracketed = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
    let (start, digits) = bracketed.unwrap_or_else(|| {
        name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len())
    });
    match digits.parse() {
        Ok(number) => (start.trim_end_matches(SEPARATORS), Some(number)),
        Err(_) => (name, None),
    }
}
