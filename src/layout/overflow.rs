//! Chooses the lines that a box shows: all, the first few, those of one page, or all at a smaller size.

use super::column::Column;
use super::fit::{Fitter, LineFit};
use super::fitted::FittedLine;
use super::room::TOLERANCE;
use super::{Overflow, TextBox};
use crate::shape::{Content, Run};
use crate::{Marker, ShapedText};

/// Shrunk text takes sizes this far apart, so that a box that is being resized does not fill the
/// atlas with sizes that look the same.
const SHRINK_STEP: f32 = 0.25;

/// What became of the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    pub page_count: usize,
    pub is_cut: bool,
}

impl Default for Outcome {
    fn default() -> Self {
        Self { page_count: 1, is_cut: false }
    }
}

/// Calls `show` for each line that is shown.
#[inline]
pub(super) fn choose_lines<'a>(
    shaped: &'a ShapedText,
    text_box: &TextBox,
    mut show: impl FnMut(&FittedLine<'a>),
) -> Outcome {
    let lines = Fitter::new(shaped, text_box.width);
    if text_box.keeps_all() {
        lines.for_each(|line| show(&line));
        Outcome::default()
    } else if text_box.overflow == Overflow::Pages && text_box.max_lines != Some(0) {
        one_page(shaped, lines, text_box, &mut show)
    } else {
        Outcome { page_count: 1, is_cut: first_lines(shaped, lines, text_box, &mut show) }
    }
}

/// The width of the widest line that is shown.
#[inline(never)]
pub(super) fn widest_line(shaped: &ShapedText, text_box: &TextBox) -> f32 {
    let mut widest = 0.0f32;
    choose_lines(shaped, text_box, |line| widest = widest.max(line.outer_width()));
    widest
}

/// Returns whether anything but white space and hidden text was left out.
#[inline(never)]
fn first_lines<'a>(
    shaped: &'a ShapedText,
    lines: Fitter<'a>,
    text_box: &TextBox,
    show: &mut dyn FnMut(&FittedLine<'a>),
) -> bool {
    let is_shown = |run: &&Run| {
        !matches!(run.content, Content::Nothing)
            && !shaped.document.text()[run.text.clone()].trim_start().is_empty()
    };
    let last_shown = shaped.runs.iter().rfind(is_shown).map_or(0, |run| run.text.end);
    let has_more_from = |offset: usize| {
        shaped
            .document
            .text()
            .get(offset..last_shown)
            .is_some_and(|rest| !rest.trim_start().is_empty())
    };
    let (mut lines, mut is_cut) = (lines.enumerate().peekable(), false);
    let mut column = Column::default();
    while let Some((index, line)) = lines.next() {
        let mut with_line = column;
        with_line.push(&line);
        let admits = |line: &FittedLine<'_>| text_box.admits(index, column.band_for(line));
        let is_last = lines
            .peek()
            .is_some_and(|(_, next)| !text_box.admits(index + 1, with_line.band_for(next)));
        let ends_here = if admits(&line) {
            is_last && has_more_from(line.text.end)
        } else {
            index == 0 && has_more_from(0)
        };
        if text_box.needs_ellipsis() && ends_here {
            tallest_ellipsized(shaped, &line, admits).inspect(|line| show(line));
            return true;
        } else if !admits(&line) {
            return is_cut || has_more_from(line.text.start);
        } else if text_box.needs_ellipsis() && !line.fits() {
            let Some(line) = ellipsized(shaped, &line, line.glyphs.end).filter(admits) else {
                return true;
            };
            show(&line);
            column.push(&line);
            is_cut = true;
        } else {
            show(&line);
            column = with_line;
        }
    }
    is_cut
}

/// Fills `line` up to an ellipsis, but stops before the first run that would make it too tall.
fn tallest_ellipsized<'a>(
    shaped: &'a ShapedText,
    line: &FittedLine<'a>,
    admits: impl Fn(&FittedLine<'a>) -> bool,
) -> Option<FittedLine<'a>> {
    let until = |limit| ellipsized(shaped, line, limit).filter(&admits);
    until(usize::MAX).or_else(|| {
        let runs = &shaped.runs[line.runs.start..line.paragraph.items.end];
        let too_tall = runs.get(runs.partition_point(|run| until(run.glyphs.end).is_some()))?;
        until(too_tall.glyphs.start.max(line.glyphs.start))
    })
}

/// As many graphemes from the start of `line` as fit before an ellipsis, and come before the glyph `limit`.
fn ellipsized<'a>(
    shaped: &'a ShapedText,
    line: &FittedLine<'a>,
    limit: usize,
) -> Option<FittedLine<'a>> {
    let fit = LineFit::new(shaped, line.paragraph, line.start(), line.room);
    // The ellipsis takes the style of the text before it, which depends on how wide the ellipsis is.
    let mut reserved = 0.0;
    loop {
        let end = fit.first_overflow(reserved).map_or(fit.paragraph_end, |overflow| {
            fit.last_grapheme_start(overflow).unwrap_or(line.glyphs.start)
        });
        let end = fit.hanging_from(end.min(limit));
        let last_offset =
            if end > line.glyphs.start { fit.offset_of(end - 1) } else { line.text.start };
        let ellipsis = shaped.suffixes.get(shaped.span_at(last_offset))?.ellipsis;
        let width = ellipsis.map_or(0.0, |run| shaped.runs[run].width);
        if width <= reserved {
            return Some(fit.until(end, ellipsis)).filter(FittedLine::fits);
        }
        reserved = width;
    }
}

#[inline(never)]
fn one_page<'a>(
    shaped: &'a ShapedText,
    lines: Fitter<'a>,
    text_box: &TextBox,
    show: &mut dyn FnMut(&FittedLine<'a>),
) -> Outcome {
    let (mut page, mut index, mut column) = (0, 0, Column::default());
    for line in lines {
        let is_forced = shaped.runs[line.runs.clone()]
            .iter()
            .any(|run| shaped.marker_of(run) == Some(Marker::Page));
        // A page takes its first line even if that is too tall, so that no text is lost. The empty
        // line after a final line break is not worth a page.
        if index > 0 && (is_forced || !text_box.admits(index, column.band_for(&line))) {
            if line.text.is_empty() && line.text.start == shaped.document.text().len() {
                break;
            }
            (page, index, column) = (page + 1, 0, Column::default());
        }
        if page == text_box.page {
            show(&line);
        }
        column.push(&line);
        index += 1;
    }
    Outcome { page_count: page + 1, is_cut: page > 0 }
}

/// The scale at which to lay the text out: below 1 if it has to shrink.
#[inline]
pub(super) fn zoom(shaped: &ShapedText, text_box: &TextBox) -> f32 {
    if let Overflow::Shrink { min_size } = text_box.overflow {
        largest_fitting_zoom(shaped, text_box, min_size)
    } else {
        1.0
    }
}

/// Trying a size only fits lines, and stops at the first that is out of the box.
#[inline(never)]
fn largest_fitting_zoom(shaped: &ShapedText, text_box: &TextBox, min_size: f32) -> f32 {
    let size = shaped.base_size;
    let min_size = min_size.max(1.0).min(size);
    let zoom_at = |steps: u32| (size - steps as f32 * SHRINK_STEP).max(min_size) / size;
    let fits = |zoom: f32| {
        let (text_box, mut column) = (text_box.at_zoom(zoom), Column::default());
        Fitter::new(shaped, text_box.width).keeping_words_whole().enumerate().all(
            |(index, line)| {
                line.slack() >= -TOLERANCE && text_box.admits(index, column.push(&line))
            },
        )
    };
    if shaped.paragraphs.is_empty() || fits(1.0) {
        return 1.0;
    }
    let (mut too_large, mut small_enough) = (0, ((size - min_size) / SHRINK_STEP).ceil() as u32);
    while too_large + 1 < small_enough {
        let steps = too_large.midpoint(small_enough);
        *if fits(zoom_at(steps)) { &mut small_enough } else { &mut too_large } = steps;
    }
    zoom_at(small_enough)
}
