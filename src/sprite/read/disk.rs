//! Finds and reads files.

use super::names::composed;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Reads a file of at most `limit` bytes.
pub(super) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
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

/// The file that `sheet` calls `name`. A sheet made on another machine may have a letter case that
/// only Windows forgives, or the artist's own path, whose last part is then looked for.
pub(super) fn beside(sheet: &Path, name: &str) -> PathBuf {
    let (folder, name) = (sheet.with_file_name("."), PathBuf::from(name.replace('\\', "/")));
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

/// All of it, since a dot in a folder's name starts no extension. `.` has a name too.
pub(super) fn folder_name(folder: &Path) -> String {
    let name = folder.file_name().map(OsStr::to_owned);
    let name = name.or_else(|| Some(folder.canonicalize().ok()?.file_name()?.to_owned()));
    composed(&name.unwrap_or_default())
}

/// The names and paths of the images directly in `folder`, less hidden ones.
pub(super) fn images_in(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut images = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (composed(&entry.file_name()), entry.path());
        if !name.starts_with('.') && has_image_extension(&path) && !path.is_dir() {
            images.push((name, path));
        }
    }
    Ok(images)
}

pub(super) fn has_image_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let known = ["png", "apng", "jpg", "jpeg", "gif", "webp"];
    known.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
