//! PNG, JPEG, GIF and WebP files into whole frames. A file's headers are read first, so that its
//! size is known before anything is allocated for it.

mod apng;
mod canvas;
mod gif;
mod jpeg;
mod webp;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use std::borrow::Cow;
use std::io::Cursor;
use std::num::NonZeroU32;
use std::time::Duration;

pub(super) type Cause = Box<dyn std::error::Error>;

const CUT_SHORT: &str = "unexpected end of file";

/// An image file whose headers have been read.
pub(super) struct ImageFile<'a> {
    bytes: Cow<'a, [u8]>,
    format: ImageFormat,
    /// The bytes that one decoded frame takes.
    pub frame_bytes: u64,
    pub animation: Option<Animation>,
}

#[derive(Clone, Copy)]
pub(super) struct Animation {
    pub frames: usize,
    /// `None` loops for ever.
    pub passes: Option<NonZeroU32>,
}

pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    let format = image::guess_format(bytes).ok()?;
    let known = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP];
    known.contains(&format).then_some(format)
}

impl<'a> ImageFile<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Cause> {
        let format = format_of(bytes).ok_or("it is not a PNG, JPEG, GIF or WebP image")?;
        let bytes: Cow<[u8]> =
            if format == ImageFormat::Gif { gif::tidied(bytes)?.into() } else { bytes.into() };
        let ((width, height), animation) = match format {
            ImageFormat::Png => survey_png(&bytes),
            ImageFormat::Jpeg => jpeg::size(&bytes).map(|size| (size, None)),
            ImageFormat::Gif => gif::survey(&bytes),
            _ => webp::survey(&bytes),
        }?;
        let frame_bytes = (u64::from(width) * u64::from(height)).saturating_mul(4);
        Ok(Self { bytes, format, frame_bytes, animation })
    }

    /// The picture that a viewer without animation shows.
    pub fn still(&self) -> Result<RgbaImage, Cause> {
        match self.format {
            ImageFormat::Jpeg => jpeg::upright(&self.bytes),
            ImageFormat::WebP => webp::still(&self.bytes),
            format => {
                let mut reader = ImageReader::with_format(Cursor::new(&self.bytes), format);
                reader.limits(self.limits());
                Ok(reader.decode()?.into_rgba8())
            }
        }
    }

    /// Every frame of an animation, with its duration.
    pub fn frames(&self) -> Result<Vec<(RgbaImage, Duration)>, Cause> {
        let mut frames = match self.format {
            ImageFormat::Png => apng::frames(&self.bytes),
            ImageFormat::Gif => {
                let mut decoder = GifDecoder::new(Cursor::new(&self.bytes))?;
                decoder.set_limits(self.limits())?;
                frames_of(decoder)
            }
            _ => webp::frames(&self.bytes)?.collect(),
        }?;
        frames.iter_mut().for_each(|(_, delay)| *delay = as_browsers_play(*delay));
        Ok(frames)
    }

    /// Room for a decoder's working copies of one frame, and for metadata.
    fn limits(&self) -> image::Limits {
        let mut limits = image::Limits::default();
        limits.max_alloc = Some(self.frame_bytes.saturating_mul(4).saturating_add(1 << 24));
        limits
    }
}

fn frames_of<'a>(decoder: impl AnimationDecoder<'a>) -> Result<Vec<(RgbaImage, Duration)>, Cause> {
    let timed = |frame: image::ImageResult<image::Frame>| {
        let frame = frame?;
        let delay = frame.delay().into();
        Ok((frame.into_buffer(), delay))
    };
    decoder.into_frames().map(timed).collect()
}

/// Many files have no delay at all, and are made to look right in a browser.
fn as_browsers_play(delay: Duration) -> Duration {
    if delay <= Duration::from_millis(10) { Duration::from_millis(100) } else { delay }
}

/// The size of a frame, and the animation if there is one.
type Survey = Result<((u32, u32), Option<Animation>), Cause>;

fn survey_png(bytes: &[u8]) -> Survey {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    let animation = reader.info().animation_control.map(|control| Animation {
        frames: control.num_frames as usize,
        passes: NonZeroU32::new(control.num_plays),
    });
    Ok((reader.info().size(), animation))
}
