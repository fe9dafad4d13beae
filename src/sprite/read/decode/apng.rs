//! An APNG's frames. The `image` crate can compose them too, but in 0.25.10 restoring the previous
//! pixels undoes the clearing that the frame before asked for, and 16-bit files are refused.

use super::Cause;
use super::canvas::{Disposal, Patch, compose};
use image::{Rgba, RgbaImage};
use png::{BlendOp, DisposeOp, Info, OutputInfo, Transformations};
use std::io::Cursor;
use std::time::Duration;

/// Each whole picture, with the delay that the file gives it.
pub(super) fn frames(bytes: &[u8]) -> Result<Vec<(RgbaImage, Duration)>, Cause> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let count = reader.info().animation_control.map_or(0, |control| control.num_frames);
    let mut canvas = RgbaImage::new(reader.info().width, reader.info().height);
    let mut buffer = vec![0; canvas.len()];
    if reader.info().frame_control.is_none() {
        // The default image is only for viewers that cannot animate.
        reader.next_frame(&mut buffer)?;
    }
    let next = |_| {
        let output = reader.next_frame(&mut buffer)?;
        let control = reader.info().frame_control.ok_or("a frame has no fcTL chunk")?;
        let patch = Patch {
            texels: texels(&buffer, &output, reader.info()),
            x: control.x_offset,
            y: control.y_offset,
            is_blended: control.blend_op == BlendOp::Over,
            disposal: match control.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Restore,
            },
        };
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        let delay = Duration::from_secs(control.delay_num.into()) / per_second;
        Ok((compose(&mut canvas, &patch)?, delay))
    };
    (0..count).map(next).collect()
}

/// The frame that was decoded into `buffer`, as grey or colour with alpha.
fn texels(buffer: &[u8], output: &OutputInfo, file: &Info) -> RgbaImage {
    // `png` 0.18 gives an interlaced frame the whole picture's stride, whatever it reports.
    let stride = if file.interlaced { file.width } else { output.width } as usize;
    let samples = output.color_type.samples();
    RgbaImage::from_fn(output.width, output.height, |x, y| {
        match buffer[(y as usize * stride + x as usize) * samples..][..samples] {
            [red, green, blue, alpha] => Rgba([red, green, blue, alpha]),
            [gray, alpha] => Rgba([gray, gray, gray, alpha]),
            _ => unreachable!("the decoder was asked to add alpha"),
        }
    })
}
