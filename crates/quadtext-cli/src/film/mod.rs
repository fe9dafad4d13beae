//! From meshes over time to a PNG or GIF file, which is replaced only once the new one is whole.

mod canvas;
mod gif;
mod length;

pub use canvas::{Canvas, Layer};
pub use length::Length;

use anyhow::{Context, Result, bail};
use image::{ColorType, ImageFormat};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Duration;

/// Writes the start of a scene to a PNG, or its whole `length` to a GIF. `paint` shows the scene
/// at a time, and returns the time at which it next differs.
pub fn write(
    path: &Path,
    mut canvas: Canvas,
    length: &Length,
    mut paint: impl FnMut(&mut Canvas, Duration) -> Option<Duration>,
) -> Result<()> {
    let written = replace(path, |file| match ImageFormat::from_path(path) {
        Ok(ImageFormat::Png) => {
            paint(&mut canvas, length.times().start);
            let (rgba, [width, height]) = (canvas.to_rgba(), canvas.size().to_array());
            let (color, format) = (ColorType::Rgba8, ImageFormat::Png);
            Ok(image::write_buffer_with_format(file, &rgba, width, height, color, format)?)
        }
        Ok(ImageFormat::Gif) => gif::write(file, canvas, length, paint),
        _ => bail!("the name must end in .png or .gif"),
    });
    written.with_context(|| format!("cannot write {path:?}"))
}

fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let folder = path.with_file_name(".");
    // Opened as any new file is, so that it does not get a temporary file's narrow permissions.
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let mut writer = BufWriter::new(file.as_file());
    write(&mut writer)?;
    writer.flush()?;
    drop(writer);
    file.persist(path).map_err(|error| error.error)?;
    Ok(())
}
