//! A folder of loose images.

use crate::file::composed;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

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
