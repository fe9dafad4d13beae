//! Finds and reads files.

use icu_normalizer::ComposingNormalizerBorrowed;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Reads a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let mut bytes = Vec::new();
    // A pipe or a device tells no length, so reading is bounded as well.
    let is_short = file.metadata()?.len() <= limit as u64
        && file.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)? <= limit;
    if is_short {
        return Ok(bytes);
    }
    let message = format!("the file is longer than the limit of {limit} bytes");
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}

/// The file that `referrer` calls `name`. One made on another machine may have a letter case that
/// only Windows forgives, or the artist's own path, whose last part is then looked for.
pub(crate) fn beside(referrer: &Path, name: &str) -> PathBuf {
    let (folder, name) = (referrer.with_file_name("."), PathBuf::from(name.replace('\\', "/")));
    let whole = name.iter().try_fold(folder.clone(), |folder, part| in_any_case(&folder, part));
    whole.or_else(|| in_any_case(&folder, name.file_name()?)).unwrap_or_else(|| folder.join(name))
}

fn in_any_case(folder: &Path, name: &OsStr) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let lower = |name: &OsStr| composed(name).to_lowercase();
    let (wanted, entries) = (lower(name), fs::read_dir(folder).ok()?.flatten());
    entries.filter(|entry| lower(&entry.file_name()) == wanted).map(|entry| entry.path()).min()
}

/// A file's name as people type it. macOS stores accents apart from their letters.
pub(crate) fn composed(name: &OsStr) -> String {
    ComposingNormalizerBorrowed::new_nfc().normalize(&name.to_string_lossy()).into_owned()
}
