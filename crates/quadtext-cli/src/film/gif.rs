//! Pictures into a GIF. Each frame holds only the pixels that changed, with a palette for those
//! alone: choosing colours is most of the work, and the text stays the same from frame to frame.

use super::{Canvas, Length};
use anyhow::{Context, Result};
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::Write;
use std::time::Duration;

/// Browsers slow down any frame that is shorter than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);

/// A pixel is either clear or solid. This alpha and above is solid.
const SOLID: u8 = 128;

/// The last place in a palette, which leaves this many for colours.
const CLEAR: u8 = 255;

/// The commonest colours are never approximated, or flat areas would show where they were redrawn.
const EXACT_COLORS: usize = 32;

type Rgba = [u8; 4];

pub fn write(
    writer: impl Write,
    mut canvas: Canvas,
    length: &Length,
    mut paint: impl FnMut(&mut Canvas, Duration) -> Option<Duration>,
) -> Result<()> {
    let side = |side| u16::try_from(side).ok().context("a GIF's side is at most 65,535 pixels");
    let (width, height) = (side(canvas.size().x)?, side(canvas.size().y)?);
    let mut encoder = Encoder::new(writer, width, height, &[])?;
    if length.loops() {
        encoder.set_repeat(Repeat::Infinite)?;
    }
    // A frame cannot make a pixel clear again, so on a clear background each starts afresh.
    let is_solid = canvas.background().a >= SOLID;
    let dispose = if is_solid { DisposalMethod::Keep } else { DisposalMethod::Background };

    let times = length.times();
    // GIF counts in hundredths of a second. Rounding the times, not the delays, avoids drift.
    let hundredths = |time: Duration| (((time - times.start).as_millis() + 5) / 10) as u16;
    let progress = crate::terminal::progress(hundredths(times.end).into());
    let (mut now, mut shown) = (times.start, Vec::new());
    loop {
        let next_change = paint(&mut canvas, now).unwrap_or(times.end);
        let until = next_change.min(times.end).max(now.saturating_add(SHORTEST_FRAME));
        let (picture, delay) = (canvas.to_rgba(), hundredths(until) - hundredths(now));
        let frame = difference(shown.as_chunks().0, picture.as_chunks().0);
        encoder.write_frame(&Frame { width, height, delay, dispose, ..frame })?;
        if is_solid {
            shown = picture;
        }
        progress.inc(delay.into());
        now = until;
        if now >= times.end {
            return Ok(encoder.into_inner().map(drop)?);
        }
    }
}

/// The frame that turns `shown`, which may be empty, into `picture`.
fn difference(shown: &[Rgba], picture: &[Rgba]) -> Frame<'static> {
    let is_new = |&at: &usize| picture[at][3] >= SOLID && shown.get(at) != Some(&picture[at]);
    let changed: Vec<_> = (0..picture.len()).filter(is_new).collect();
    let runs = changed.chunk_by(|&a, &b| picture[a] == picture[b]);
    let (palette, places) = palette(runs.clone().map(|run| (picture[run[0]], run.len())));
    let mut buffer = vec![CLEAR; picture.len()];
    for run in runs {
        let place = places[&picture[run[0]]];
        run.iter().for_each(|&at| buffer[at] = place);
    }
    Frame {
        buffer: buffer.into(),
        palette: Some(palette),
        transparent: Some(CLEAR),
        ..Frame::default()
    }
}

/// The RGB bytes of a palette for runs of these colours and lengths, and each colour's place in it.
fn palette(runs: impl Iterator<Item = (Rgba, usize)>) -> (Vec<u8>, HashMap<Rgba, u8>) {
    let mut counts = HashMap::<Rgba, usize>::new();
    runs.for_each(|(color, length)| *counts.entry(color).or_default() += length);
    let mut colors: Vec<_> = counts.keys().copied().collect();
    colors.sort_by_cached_key(|color| (Reverse(counts[color]), *color));

    let room = usize::from(CLEAR);
    let (exact, rest) =
        colors.split_at(if colors.len() <= room { colors.len() } else { EXACT_COLORS });
    let mut palette: Vec<u8> = exact.iter().flat_map(|color| &color[..3]).copied().collect();
    let mut places: HashMap<_, _> = exact.iter().copied().zip(0..CLEAR).collect();
    if !rest.is_empty() {
        // The quantiser needs some thousands of samples to settle, however few the colours.
        let samples = rest.repeat(5000_usize.div_ceil(rest.len()));
        let quantizer = NeuQuant::new(1, room - EXACT_COLORS, samples.as_flattened());
        palette.extend(quantizer.color_map_rgb());
        let place = |color: &Rgba| (*color, (EXACT_COLORS + quantizer.index_of(color)) as u8);
        places.extend(rest.iter().map(place));
    }
    palette.resize(256 * 3, 0);
    (palette, places)
}
