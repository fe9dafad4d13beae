//! What goes on one line, and how large that is.

use super::fit::LineFit;
use super::room::{Room, TOLERANCE};
use crate::GlyphId;
use crate::analysis::{Paragraph, is_hanging_space};
use crate::shape::{Content, Run};
use std::ops::Range;

/// Where a line starts in the shaped text.
#[derive(Clone, Copy, Default)]
pub(super) struct LineStart {
    pub run: usize,
    pub glyph: usize,
    pub offset: usize,
    /// From the baseline before to that of the line that starts here, if a style sets it.
    pub advance: Option<f32>,
}

pub(super) struct FittedLine<'a> {
    pub paragraph: &'a Paragraph,
    pub room: Room<'a>,
    pub runs: Range<usize>,
    pub glyphs: Range<usize>,
    pub text: Range<usize>,
    /// The text from here on hangs off the end.
    pub hanging_offset: usize,
    /// The run of a hyphen or an ellipsis that ends the line.
    pub suffix: Option<usize>,
    /// Of the content alone.
    pub width: f32,
    /// How far short of that the pen ends, having gone back over the text.
    pub backtrack: f32,
    /// The letter spacing after the rightmost glyph, which is no part of the width.
    pub trailing_spacing: f32,
    /// From the baseline before, if a style sets it.
    pub advance: Option<f32>,
    /// From the top of the line to the baseline.
    pub above: f32,
    pub below: f32,
}

impl FittedLine<'_> {
    pub fn height(&self) -> f32 {
        self.above + self.below
    }

    /// With its margins and indent.
    pub fn outer_width(&self) -> f32 {
        self.room.start_margin + self.room.indent + self.width + self.room.end_margin
    }

    /// The room that is left beside the content.
    pub fn slack(&self) -> f32 {
        self.room.limit - self.room.indent - self.width
    }

    pub fn fits(&self) -> bool {
        self.slack() >= -2.0 * TOLERANCE
    }

    pub fn ends_paragraph(&self) -> bool {
        self.text.end == self.paragraph.text.end
    }

    pub fn start(&self) -> LineStart {
        let (run, glyph, offset) = (self.runs.start, self.glyphs.start, self.text.start);
        LineStart { run, glyph, offset, advance: self.advance }
    }
}

impl<'a> LineFit<'a> {
    /// The line of the glyphs before `end`, and then the run `suffix`.
    pub fn until(&self, end: usize, suffix: Option<usize>) -> FittedLine<'a> {
        let mut line = self.unadjusted(end, suffix);
        if self.shaped.may_need_adjusting() {
            self.adjust(&mut line);
        }
        line
    }

    /// The same, before it is [adjusted](Self::adjust).
    #[inline(always)]
    pub fn unadjusted(&self, end: usize, suffix: Option<usize>) -> FittedLine<'a> {
        let Self { shaped, paragraph, start, .. } = *self;
        let (runs_end, text_end) = if end == self.paragraph_end {
            (paragraph.items.end, paragraph.text.end)
        } else {
            let runs = &shaped.runs[start.run..paragraph.items.end];
            let count = if end == start.glyph {
                0
            } else {
                runs.partition_point(|run| run.glyphs.start < end)
            };
            (start.run + count, self.offset_of(end))
        };
        let hanging_from = self.hanging_from(end);
        let mut width = 0.0;
        let (mut above, mut below) = (f32::MIN, f32::MIN);
        let mut make_room =
            |(up, down): (f32, f32)| (above, below) = (above.max(up), below.max(down));
        for run in &shaped.runs[start.run..runs_end] {
            make_room(self.extent_of(run.span));
            if let Content::Image(image) = run.content {
                make_room(shaped.images[image].extent_in(self.room.box_width));
            }
            width += self.width_on_line(run, width, hanging_from);
        }
        if let Some(suffix) = suffix.map(|suffix| &shaped.runs[suffix]) {
            make_room(self.extent_of(suffix.span));
            width += suffix.width;
        } else if start.run == runs_end {
            make_room(self.extent_of(shaped.spans.len() - 1));
        }
        let hanging_offset =
            if hanging_from < end { self.offset_of(hanging_from) } else { text_end };
        let (runs, glyphs, text) = (start.run..runs_end, start.glyph..end, start.offset..text_end);
        FittedLine {
            paragraph,
            room: self.room,
            runs,
            glyphs,
            text,
            hanging_offset,
            suffix,
            width: width.max(0.0),
            backtrack: 0.0,
            trailing_spacing: 0.0,
            advance: start.advance,
            above,
            below,
        }
    }

    /// The width of the part of `run` that is on the line and before the glyph `end`, when the text
    /// before it is `x` wide.
    #[inline(always)]
    pub fn width_on_line(&self, run: &Run, x: f32, end: usize) -> f32 {
        let counted = run.glyphs.start.max(self.start.glyph)..run.glyphs.end.min(end);
        if counted == run.glyphs {
            self.room.width_of(self.shaped, run, x)
        } else {
            run.width_of(self.shaped.glyphs.get(counted).unwrap_or_default())
        }
    }

    /// How far a span's text needs the line to reach above the baseline, and below it.
    #[inline]
    fn extent_of(&self, span: usize) -> (f32, f32) {
        let span = &self.shaped.spans[span];
        let (ascent, descent) = (span.metrics.ascent, span.metrics.descent);
        let leading = match self.room.property(|block| block.line_height) {
            Some(height) => {
                height.length.resolve(span.size, span.metrics.line_height()).max(0.0)
                    - ascent
                    - descent
            }
            None => span.metrics.line_gap,
        };
        (ascent + leading / 2.0 + span.rise, descent + leading / 2.0 - span.rise)
    }

    /// The first of the glyphs just before `end` that all hang.
    #[inline]
    pub fn hanging_from(&self, end: usize) -> usize {
        (self.start.glyph..end)
            .rfind(|&glyph| !self.hangs(glyph))
            .map_or(self.start.glyph, |last| last + 1)
    }

    #[inline]
    pub fn offset_of(&self, glyph: usize) -> usize {
        self.shaped.glyphs[glyph].offset()
    }

    #[inline(always)]
    pub fn hangs(&self, glyph: usize) -> bool {
        let rest = &self.shaped.document.text()[self.offset_of(glyph)..];
        let is_space = match rest.as_bytes() {
            [b' ', ..] => true,
            // Every other white space character starts with one of these, and few others do.
            [..b' ' | 0xc2 | 0xe1 | 0xe2, ..] | [0xe3, 0x80, 0x80, ..] => {
                rest.starts_with(is_hanging_space)
            }
            _ => false,
        };
        is_space && self.shaped.glyphs[glyph].id != GlyphId::MARKER
    }
}
