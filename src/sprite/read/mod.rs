//! Sheets from the files that packers write.

mod texture_packer;

use super::{SheetError, SheetErrorKind, SpriteSheet};
use crate::Limits;
use crate::texture::Pixels;
use std::io::{self, Cursor};
use std::path::Path;

impl SpriteSheet {
    /// Reads a TexturePacker JSON file, and the image that it names from the same folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SheetError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        match std::fs::read(path) {
            Ok(bytes) => {
                Self::from_bytes(&name, &bytes, |image| std::fs::read(path.with_file_name(image)))
            }
            Err(error) => Err(SheetError { name, kind: SheetErrorKind::Io(error) }),
        }
    }

    /// Reads the sheet file called `name` from its `bytes`. `read_image` is given the name of each
    /// image in the sheet, and returns the bytes of that file or of one to use in its place.
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        mut read_image: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, SheetError> {
        let mut sheet =
            Self::new(&Path::new(name).file_stem().unwrap_or_default().to_string_lossy());
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let mut load_image = |image: &str| {
            let pixels = read_image(image)
                .map_err(|error| error.to_string())
                .and_then(|bytes| decode(&bytes));
            pixels.map_err(|cause| SheetErrorKind::Image { image: image.to_owned(), cause })
        };
        match texture_packer::read(&text, &mut load_image, &mut sheet) {
            Ok(()) => Ok(sheet),
            Err(kind) => Err(SheetError { name: name.to_owned(), kind }),
        }
    }
}

fn decode(bytes: &[u8]) -> Result<Pixels, String> {
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(Limits::default().image_bytes as u64);
    let mut reader = image::ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(|e| e.to_string())?;
    reader.limits(limits);
    let image = reader.decode().map_err(|error| error.to_string())?.into_rgba8();
    Pixels::from_rgba(image.dimensions(), image.into_raw()).ok_or_else(|| "it is empty".to_owned())
}
