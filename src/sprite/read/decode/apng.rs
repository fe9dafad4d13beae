//! Lays an APNG's frames over each other. The `image` crate can too, but in 0.25.10 restoring the
//! previous pixels undoes the clearing that the frame before asked for, and 16-bit files are refused.

use super::Cause;
use image::{GenericImage, Rgba, RgbaImage, imageops};
use png::{BlendOp, ColorType, DisposeOp, FrameControl, Transformations};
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
        let texels = &buffer[..output.buffer_size()];
        let texels = match output.color_type {
            ColorType::GrayscaleAlpha => texels
                .as_chunks()
                .0
                .iter()
                .flat_map(|&[gray, alpha]| [gray, gray, gray, alpha])
                .collect(),
            _ => texels.to_vec(),
        };
        let patch = RgbaImage::from_raw(output.width, output.height, texels)
            .ok_or("a frame is cut short")?;
        let per_second = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        let delay = Duration::from_secs(control.delay_num.into()) / per_second;
        Ok((compose(&mut canvas, &patch, &control)?, delay))
    };
    (0..count).map(next).collect()
}

/// Returns the picture with `patch` on it, and leaves the canvas as the next frame finds it.
fn compose(
    canvas: &mut RgbaImage,
    patch: &RgbaImage,
    control: &FrameControl,
) -> Result<RgbaImage, Cause> {
    let (x, y, mut picture) = (control.x_offset, control.y_offset, canvas.clone());
    match control.blend_op {
        BlendOp::Source => picture.copy_from(patch, x, y)?,
        BlendOp::Over => imageops::overlay(&mut picture, patch, x.into(), y.into()),
    }
    match control.dispose_op {
        DisposeOp::None => canvas.clone_from(&picture),
        DisposeOp::Background => canvas.copy_from(
            &RgbaImage::from_pixel(patch.width(), patch.height(), Rgba([0; 4])),
            x,
            y,
        )?,
        DisposeOp::Previous => {}
    }
    Ok(picture)
}
