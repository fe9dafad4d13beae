//! Writes pictures to a PNG or GIF file, which is replaced only once the new one is whole.

use anyhow::{Context, Result, bail, ensure};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, ImageFormat, RgbaImage};
use quadtext::Limits;
use quadtext::glam::{UVec2, Vec2};
use quadtext::preview::Picture;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

/// Browsers slow down any GIF frame that is shorter than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);

/// The size of a picture that covers `size`, or an error if it is past the limit.
pub fn checked_size(size: Vec2) -> Result<UVec2> {
    let (size, limit) = (size.ceil().max(Vec2::ONE), Limits::default().image_bytes);
    ensure!(
        size.x * size.y * 4.0 <= limit as f32,
        "a picture of {} by {} pixels would be over the limit of {limit} bytes",
        size.x,
        size.y
    );
    Ok(size.as_uvec2())
}

/// Writes the picture at the start of `times` to a PNG, or all of them to a looping GIF.
/// `draw` returns the picture for a time, and the time at which the next one differs.
pub fn write(
    path: &Path,
    times: Range<Duration>,
    mut draw: impl FnMut(Duration) -> (Picture, Option<Duration>),
) -> Result<()> {
    let mut write_file = || -> Result<()> {
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened as any new file is, so that it does not get a temporary file's narrow permissions.
        let mut file =
            tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        let mut writer = BufWriter::new(file.as_file_mut());
        match ImageFormat::from_path(path) {
            Ok(ImageFormat::Png) => {
                to_image(&draw(times.start).0).write_to(&mut writer, ImageFormat::Png)?
            }
            Ok(ImageFormat::Gif) => write_gif(&mut writer, &times, &mut draw)?,
            _ => bail!("the name must end in .png or .gif"),
        }
        writer.flush()?;
        drop(writer);
        file.persist(path).map_err(|error| error.error)?;
        Ok(())
    };
    write_file().with_context(|| format!("cannot write {path:?}"))
}

fn write_gif(
    writer: impl Write,
    times: &Range<Duration>,
    draw: &mut impl FnMut(Duration) -> (Picture, Option<Duration>),
) -> Result<()> {
    let mut encoder = GifEncoder::new_with_speed(writer, 10);
    encoder.set_repeat(Repeat::Infinite)?;
    let progress = crate::progress((times.end - times.start).as_millis() as usize);
    // GIF counts in hundredths of a second. Rounding the times, not the delays, avoids drift.
    let hundredths = |time: Duration| ((time - times.start).as_millis() as u32 + 5) / 10;
    let mut now = times.start;
    loop {
        let (picture, next_change) = draw(now);
        let until =
            next_change.unwrap_or(times.end).min(times.end).max(now.saturating_add(SHORTEST_FRAME));
        let delay = Delay::from_numer_denom_ms((hundredths(until) - hundredths(now)) * 10, 1);
        encoder.encode_frame(Frame::from_parts(to_image(&picture), 0, 0, delay))?;
        progress.set_position((until - times.start).as_millis() as u64);
        now = until;
        if now >= times.end {
            return Ok(());
        }
    }
}

fn to_image(picture: &Picture) -> RgbaImage {
    RgbaImage::from_raw(picture.size().x, picture.size().y, picture.to_rgba())
        .expect("a picture has all its pixels")
}
