//! PNG, JPEG, GIF and WebP files into whole frames. A file's headers are read first, so that its
//! size is known before anything is allocated for it.

mod apng;
mod jpeg;
mod webp;

use image::codecs::{gif::GifDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use std::io::Cursor;
use std::num::NonZeroU32;
use std::time::Duration;

pub(super) type Cause = Box<dyn std::error::Error>;

/// An image file whose headers have been read.
pub(super) struct ImageFile<'a> {
    bytes: &'a [u8],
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
        let ((width, height), animation) = match format {
            ImageFormat::Png => survey_png(bytes),
            ImageFormat::Jpeg => jpeg::size(bytes).map(|size| (size, None)),
            ImageFormat::Gif => survey_gif(bytes),
            _ => survey_webp(bytes),
        }?;
        let frame_bytes = (u64::from(width) * u64::from(height)).saturating_mul(4);
        Ok(Self { bytes, format, frame_bytes, animation })
    }

    /// The picture that a viewer without animation shows.
    pub fn still(&self) -> Result<RgbaImage, Cause> {
        if self.format == ImageFormat::Jpeg {
            return jpeg::upright(self.bytes);
        }
        let mut reader = ImageReader::with_format(Cursor::new(self.bytes), self.format);
        reader.limits(self.limits());
        Ok(reader.decode()?.into_rgba8())
    }

    /// Every frame of an animation, with its duration.
    pub fn frames(&self) -> Result<Vec<(RgbaImage, Duration)>, Cause> {
        let file = Cursor::new(self.bytes);
        let mut frames = match self.format {
            ImageFormat::Png => apng::frames(self.bytes),
            ImageFormat::Gif => {
                let mut decoder = GifDecoder::new(file)?;
                decoder.set_limits(self.limits())?;
                frames_of(decoder)
            }
            _ => frames_of(WebPDecoder::new(file)?),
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

fn survey_gif(bytes: &[u8]) -> Survey {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes)?;
    let (mut width, mut height, mut frames) = (decoder.width(), decoder.height(), 0);
    while let Some(frame) = decoder.next_frame_info()? {
        (width, height, frames) = (width.max(frame.width), height.max(frame.height), frames + 1);
    }
    // A GIF counts the repeats after the first pass, and plays once if it does not say.
    let passes = match decoder.repeat() {
        gif::Repeat::Finite(repeats) => NonZeroU32::new(u32::from(repeats) + 1),
        gif::Repeat::Infinite => None,
    };
    Ok(((width.into(), height.into()), (frames > 1).then_some(Animation { frames, passes })))
}

fn survey_webp(bytes: &[u8]) -> Survey {
    let decoder = image_webp::WebPDecoder::new(Cursor::new(bytes))?;
    webp::check(bytes, decoder.dimensions())?;
    let passes = match decoder.loop_count() {
        image_webp::LoopCount::Times(passes) => Some(passes.into()),
        image_webp::LoopCount::Forever => None,
    };
    let animation = Animation { frames: decoder.num_frames() as usize, passes };
    Ok((decoder.dimensions(), decoder.is_animated().then_some(animation)))
}
