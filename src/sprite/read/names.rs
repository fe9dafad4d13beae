//! What the names of files and frames say: a stem, and a place in a clip.

use crate::file::composed;
use crate::sprite::sheet::without_image_extension;
use std::collections::BTreeMap;
use std::path::Path;

pub(super) fn stem(file: &str) -> String {
    composed(Path::new(file).file_stem().unwrap_or_default())
}

/// Groups the indices of numbered names by what comes before the number, in numerical order.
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
    groups
}

/// `walk_10.png` is `walk` and 10.
pub(super) fn split_number(name: &str) -> (&str, Option<u64>) {
    let name = without_image_extension(name).unwrap_or(name);
    let start = name.trim_end_matches(|c: char| c.is_ascii_digit());
    match name[start.len()..].parse() {
        Ok(number) => (start.trim_end_matches(['_', '-', ' ', '.', ':', '/']), Some(number)),
        Err(_) => (name, None),
    }
}
