//! Finds and reads files.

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

/// The file that `sheet` calls `name`. A sheet made on another machine may hold the artist's own
/// path, or a letter case that only Windows forgives, so the sheet's folder is searched as well.
pub(super) fn beside(sheet: &Path, name: &str) -> PathBuf {
    let named = sheet.with_file_name(name.replace('\\', "/"));
    if named.exists() {
        return named;
    }
    let wanted = named.file_name().unwrap_or_default();
    let entries = fs::read_dir(sheet.with_file_name(".")).into_iter().flatten().flatten();
    let matches = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(wanted));
    matches.map(|entry| entry.path()).min().unwrap_or(named)
}

/// The names and paths of the images directly in `folder`, less hidden ones.
pub(super) fn images_in(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let mut images = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if !name.starts_with('.') && has_image_extension(&path) && !path.is_dir() {
            images.push((name, path));
        }
    }
    Ok(images)
}

pub(super) fn has_image_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["png", "apng", "gif", "webp"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}
