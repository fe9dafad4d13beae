//! Sheets from files: those that packers write, loose images and animations.
//! A sheet is whole before the caller sees it, so a failure changes nothing.

mod decode;
mod folder;
mod images;
mod names;
#[cfg(feature = "sheet-files")]
mod packed;
mod reading;

pub use images::Cells;

use super::{SheetError, SheetErrorKind, SpriteSheet, Sprites};
use crate::{Filter, Limits, file};
use names::stem;
use reading::Reading;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

impl SpriteSheet {
    /// [Opens](SheetLoader::open) a sheet, an image or a folder, with the default options.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SheetError> {
        SheetLoader::new().open(path)
    }

    /// [Reads](SheetLoader::read) a sheet or an image from memory, with the default options.
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, SheetError> {
        SheetLoader::new().read(name, bytes, read_file)
    }
}

/// Loads sheets with options.
///
/// ```no_run
/// use quadtext::{Cells, Filter, SheetLoader};
///
/// let loader = SheetLoader::new().filter(Filter::Nearest).cells(Cells::new((16, 16)));
/// let tiles = loader.open("tiles.png")?;
/// # Ok::<(), quadtext::SheetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SheetLoader {
    filter: Option<Filter>,
    cells: Option<Cells>,
    image: Option<PathBuf>,
    frame_interval: Duration,
    limits: Limits,
}

impl Default for SheetLoader {
    fn default() -> Self {
        Self {
            filter: None,
            cells: None,
            image: None,
            frame_interval: Sprites::DEFAULT_FRAME_INTERVAL,
            limits: Limits::default(),
        }
    }
}

impl SheetLoader {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Samples every texture this way, whatever the file asks for.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter: Some(filter), ..self }
    }

    /// Cuts each still image into a grid of sprites, which also make a clip.
    pub fn cells(self, cells: Cells) -> Self {
        Self { cells: Some(cells), ..self }
    }

    /// Has [`open`](Self::open) read `path` in place of the first image that the sheet names.
    pub fn image(self, path: impl Into<PathBuf>) -> Self {
        Self { image: Some(path.into()), ..self }
    }

    /// Sets how long a frame lasts where the file does not say: 0.2 s to begin with.
    pub fn frame_interval(self, frame_interval: Duration) -> Self {
        Self { frame_interval, ..self }
    }

    /// Sets the bounds on bytes and frames.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Reads a `.json`, `.atlas` or `.xml` sheet and the files that it names; a PNG, JPEG, GIF or
    /// WebP image, still or animated; or a folder of such images.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<SpriteSheet, SheetError> {
        let (path, limit) = (path.as_ref(), self.limits.image_bytes);
        let source = path.display().to_string();
        if path.is_dir() {
            return self.load(&source, &folder::folder_name(path), |reading| {
                let files = folder::images_in(path).map_err(SheetErrorKind::Io)?;
                images::read_all(files, |path| file::read(&path, limit), reading)
            });
        }
        self.load(&source, &stem(&source), |reading| {
            let bytes = file::read(path, limit).map_err(SheetErrorKind::Io)?;
            let mut image = self.image.clone();
            let read_file = |name: &str| {
                file::read(&image.take().unwrap_or_else(|| file::beside(path, name)), limit)
            };
            read_any(path, &bytes, read_file, reading)
        })
    }

    /// Reads the sheet or image called `name` from its `bytes`. `read_file` is given the name of
    /// each image or further pack in a sheet, and returns that file or one to use in its place.
    pub fn read(
        &self,
        name: &str,
        bytes: &[u8],
        read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<SpriteSheet, SheetError> {
        self.load(name, &stem(name), |reading| read_any(Path::new(name), bytes, read_file, reading))
    }

    /// Makes the sheet `name` from the names and bytes of image files, as from a folder.
    pub fn read_images<'a>(
        &self,
        name: &str,
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<SpriteSheet, SheetError> {
        let files = files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes)).collect();
        self.load(name, name, |reading| images::read_all(files, Ok, reading))
    }

    /// An error names the `source`, and markup the sheet's `name`.
    fn load(
        &self,
        source: &str,
        name: &str,
        read: impl FnOnce(&mut Reading) -> Result<(), SheetErrorKind>,
    ) -> Result<SpriteSheet, SheetError> {
        let mut reading = Reading::new(name, self);
        let sheet = read(&mut reading).and_then(|()| reading.finish());
        sheet.map_err(|kind| SheetError { name: source.to_owned(), kind })
    }
}

/// An image is known by its content, since downloads often have the wrong extension or none.
#[cfg_attr(not(feature = "sheet-files"), expect(unused_variables, unused_mut))]
fn read_any(
    path: &Path,
    bytes: &[u8],
    mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    if decode::format_of(bytes).is_some() || folder::has_image_extension(path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        return images::read(&name, bytes, reading).map(drop);
    }
    #[cfg(feature = "sheet-files")]
    return packed::read(path, bytes, &mut read_file, reading);
    #[cfg(not(feature = "sheet-files"))]
    Err(SheetErrorKind::UnknownFormat)
}
