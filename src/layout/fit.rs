//! Decides which glyphs go on each line, greedily. It reads shaped text and writes nothing, so
//! measuring and laying out cannot disagree.

use crate::analysis::breaks::Breaks;
use crate::analysis::{Paragraph, graphemes, is_hanging_space};
use crate::shape::{Content, Run, ShapedText};
use std::ops::Range;

/// Lets a line fit the width that was measured for it, whatever rounding came between.
const TOLERANCE: f32 = 1.0 / 1024.0;
/// The distance between tab stops, in ems: about eight spaces.
const TAB_EMS: f32 = 2.0;

/// What goes on one line.
pub(super) struct FittedLine<'a> {
    pub paragraph: &'a Paragraph,
    pub runs: Range<usize>,
    pub glyphs: Range<usize>,
    pub text: Range<usize>,
    /// The text from here on hangs off the end.
    pub hanging_offset: usize,
    pub width: f32,
    /// From the top of the line to the baseline.
    pub above: f32,
    pub below: f32,
}

impl FittedLine<'_> {
    pub fn height(&self) -> f32 {
        self.above + self.below
    }

    pub fn ends_paragraph(&self) -> bool {
        self.text.end == self.paragraph.text.end
    }
}

/// Yields the lines of a text, from the top.
pub(super) struct Fitter<'a> {
    shaped: &'a ShapedText,
    width: f32,
    /// Whether a word that is wider than the line may be broken.
    breaks_words: bool,
    paragraph: usize,
    run: usize,
    glyph: usize,
    offset: usize,
}

impl<'a> Iterator for Fitter<'a> {
    type Item = FittedLine<'a>;

    fn next(&mut self) -> Option<FittedLine<'a>> {
        let paragraph = self.shaped.paragraphs.get(self.paragraph)?;
        let runs = &self.shaped.runs[self.run..paragraph.items.end];
        let paragraph_end = runs.last().map_or(self.glyph, |run| run.glyphs.end);
        let end = self
            .first_overflow(runs)
            .map_or(paragraph_end, |glyph| self.break_for(glyph, paragraph, paragraph_end));
        let on_line = if end == paragraph_end {
            runs.len()
        } else {
            runs.partition_point(|run| run.glyphs.start < end)
        };
        let text_end = if end == paragraph_end { paragraph.text.end } else { self.offset_of(end) };
        let line = self.line(
            paragraph,
            self.run..self.run + on_line,
            self.glyph..end,
            self.offset..text_end,
        );

        let splits_run = runs[..on_line].last().is_some_and(|run| run.glyphs.end > end);
        self.run += on_line - usize::from(splits_run);
        self.paragraph += usize::from(end == paragraph_end);
        (self.glyph, self.offset) = (end, text_end);
        Some(line)
    }
}

impl<'a> Fitter<'a> {
    pub fn new(shaped: &'a ShapedText, width: Option<f32>) -> Self {
        let width = width.map_or(f32::INFINITY, |width| width + TOLERANCE);
        Self { shaped, width, breaks_words: true, paragraph: 0, run: 0, glyph: 0, offset: 0 }
    }

    /// Takes every break that the rules allow, and no other.
    pub fn narrowest(shaped: &'a ShapedText) -> Self {
        Self { breaks_words: false, ..Self::new(shaped, Some(0.0)) }
    }

    /// The first glyph that reaches past the width and does not hang.
    fn first_overflow(&self, runs: &[Run]) -> Option<usize> {
        let mut x = 0.0;
        for run in runs {
            let first = run.glyphs.start.max(self.glyph);
            if first == run.glyphs.start {
                let end = x + whole_width(self.shaped, run, x);
                if end <= self.width || matches!(run.content, Content::Tab) {
                    x = end;
                    continue;
                }
            }
            let mut units = 0;
            for (glyph, index) in self.shaped.glyphs[first..run.glyphs.end].iter().zip(first..) {
                units += i64::from(glyph.advance);
                if x + units as f32 * run.scale > self.width
                    && glyph.advance > 0
                    && !self.hangs(index)
                {
                    return Some(index);
                }
            }
            x += units as f32 * run.scale;
        }
        None
    }

    /// The glyph that starts the next line, given the first that does not fit this one.
    fn break_for(&self, overflow: usize, paragraph: &Paragraph, paragraph_end: usize) -> usize {
        let limit = self.offset_of(overflow);
        let text = &self.shaped.document.text()[..paragraph.text.end];
        let span = self.shaped.spans.partition_point(|span| span.end <= limit);
        let breaks = Breaks { text, keep_words: self.shaped.spans[span].keep_words };
        // A break inside a ligature is of no use: no glyph starts there.
        let glyph_at = |offset: usize, end: usize| {
            let index = self.glyph
                + self.shaped.glyphs[self.glyph..end]
                    .partition_point(|glyph| glyph.offset() < offset);
            Some(index).filter(|&index| index < end && self.offset_of(index) == offset)
        };
        let fitting = breaks
            .last_until(self.offset, limit, |offset| glyph_at(offset, overflow + 1).is_some());
        if let Some(glyph) = fitting.and_then(|offset| glyph_at(offset, overflow + 1)) {
            return glyph;
        }
        if self.breaks_words {
            return self.break_inside_word(overflow, paragraph_end);
        }
        let later = std::iter::successors(Some(self.offset), |&offset| {
            (offset < text.len()).then(|| breaks.first_after(offset))
        });
        later.skip(1).find_map(|offset| glyph_at(offset, paragraph_end)).unwrap_or(paragraph_end)
    }

    /// Breaks between graphemes, leaving at least one on the line.
    fn break_inside_word(&self, overflow: usize, paragraph_end: usize) -> usize {
        let text = self.shaped.document.text();
        let starts_grapheme = |&glyph: &usize| {
            let offset = self.offset_of(glyph);
            offset > self.offset_of(glyph - 1) && graphemes::is_boundary(text, self.offset, offset)
        };
        (self.glyph + 1..=overflow).rfind(starts_grapheme).unwrap_or_else(|| {
            let mut later = (overflow + 1..paragraph_end).filter(starts_grapheme);
            later.find(|&glyph| !self.hangs(glyph)).unwrap_or(paragraph_end)
        })
    }

    fn line(
        &self,
        paragraph: &'a Paragraph,
        runs: Range<usize>,
        glyphs: Range<usize>,
        text: Range<usize>,
    ) -> FittedLine<'a> {
        let hanging_from =
            glyphs.clone().rfind(|&glyph| !self.hangs(glyph)).map_or(glyphs.start, |last| last + 1);
        let (mut width, mut above, mut below) = (0.0, f32::MIN, f32::MIN);
        let mut make_room = |span: usize, image: Option<usize>| {
            let metrics = &self.shaped.spans[span].metrics;
            above = above.max(metrics.ascent + metrics.line_gap / 2.0);
            below = below.max(metrics.descent + metrics.line_gap / 2.0);
            if let Some(image) = image.map(|image| &self.shaped.images[image]) {
                above = above.max(image.ascent);
                below = below.max(image.size.y - image.ascent);
            }
        };
        if runs.is_empty() {
            make_room(self.shaped.spans.len() - 1, None);
        }
        for run in &self.shaped.runs[runs.clone()] {
            make_room(
                run.span,
                if let Content::Image(image) = run.content { Some(image) } else { None },
            );
            let counted = run.glyphs.start.max(glyphs.start)..run.glyphs.end.min(hanging_from);
            if counted == run.glyphs {
                width += whole_width(self.shaped, run, width);
            } else if !counted.is_empty() {
                width += run.width_of(&self.shaped.glyphs[counted]);
            }
        }
        let hanging_offset =
            if hanging_from < glyphs.end { self.offset_of(hanging_from) } else { text.end };
        FittedLine {
            paragraph,
            runs,
            glyphs,
            hanging_offset,
            text,
            width: width.max(0.0),
            above,
            below,
        }
    }

    fn offset_of(&self, glyph: usize) -> usize {
        self.shaped.glyphs[glyph].offset()
    }

    fn hangs(&self, glyph: usize) -> bool {
        let rest = &self.shaped.document.text()[self.offset_of(glyph)..];
        // Every white space character starts with one of these bytes, and few others do.
        matches!(rest.as_bytes().first(), Some(..=b' ' | 0xc2 | 0xe1..=0xe3))
            && rest.starts_with(is_hanging_space)
    }
}

/// The width of all of `run` when it starts `x` into the line.
pub(super) fn whole_width(shaped: &ShapedText, run: &Run, x: f32) -> f32 {
    match run.content {
        Content::Tab => {
            let interval = shaped.spans[run.span].size * TAB_EMS;
            interval - (x + TOLERANCE).rem_euclid(interval) + TOLERANCE
        }
        _ => run.width,
    }
}
