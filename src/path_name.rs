//! Paths as names. Markup written for another engine names a font or a sprite by its path in that
//! engine's project, of which only the end can match ours. Nothing here opens a file.

const SEPARATORS: [char; 2] = ['/', '\\'];

/// The file's name, without folders.
pub(crate) fn last_part(path: &str) -> &str {
    path.rsplit(SEPARATORS).next().unwrap_or(path)
}

pub(crate) fn part_count(path: &str) -> usize {
    path.split(SEPARATORS).count()
}

/// How many parts two paths have in common, counted from their ends and ignoring letter case.
pub(crate) fn shared_parts(a: &str, b: &str) -> usize {
    let pairs = a.rsplit(SEPARATORS).zip(b.rsplit(SEPARATORS));
    pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}
