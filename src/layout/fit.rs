//! Decides which glyphs go on each line, greedily. It reads shaped text and writes nothing, so
//! measuring and laying out cannot disagree.

use super::fitted::{FittedLine, LineStart};
use super::room::{Room, TOLERANCE};
use crate::Marker;
use crate::analysis::breaks::{Breaks, is_closing, is_opening};
use crate::analysis::{Paragraph, SOFT_HYPHEN, graphemes};
use crate::shape::{Content, ShapedText};

/// Yields the lines of a text, from the top.
pub(super) struct Fitter<'a> {
    shaped: &'a ShapedText,
    width: Option<f32>,
    /// Whether the text has nothing that changes a line's room or its size, as most has not.
    is_plain: bool,
    /// Whether a word that is wider than the line may be broken.
    breaks_words: bool,
    paragraph: usize,
    start: LineStart,
}

impl<'a> Iterator for Fitter<'a> {
    type Item = FittedLine<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<FittedLine<'a>> {
        let paragraph = self.shaped.paragraphs.get(self.paragraph)?;
        if self.is_plain {
            // With a room that has no properties in sight, the compiler leaves out all that reads them.
            let fit = LineFit::new(self.shaped, paragraph, self.start, Room::whole(self.width));
            let (end, hyphen) = fit.end(self.breaks_words);
            Some(self.step_past(fit.unadjusted(end, hyphen), None))
        } else {
            self.next_styled(paragraph)
        }
    }
}

impl<'a> Fitter<'a> {
    #[inline]
    pub fn new(shaped: &'a ShapedText, width: Option<f32>) -> Self {
        let is_plain = !shaped.has_line_properties() && !shaped.may_need_adjusting();
        Self {
            shaped,
            width,
            is_plain,
            breaks_words: true,
            paragraph: 0,
            start: LineStart::default(),
        }
    }

    /// Lets a word that is wider than the line stick out.
    pub fn keeping_words_whole(self) -> Self {
        Self { breaks_words: false, ..self }
    }

    #[inline(never)]
    fn next_styled(&mut self, paragraph: &'a Paragraph) -> Option<FittedLine<'a>> {
        let room = Room::new(self.shaped, self.width, self.start.offset, paragraph, None);
        let line = self.with_ending(self.fit(paragraph, room));
        let advance = self.advance_after(line.text.end);
        Some(self.step_past(line, advance))
    }

    /// `advance` is the distance to the next baseline, if one is set.
    #[inline(always)]
    fn step_past(&mut self, line: FittedLine<'a>, advance: Option<f32>) -> FittedLine<'a> {
        let splits_run = self.shaped.runs[line.runs.clone()]
            .last()
            .is_some_and(|run| run.glyphs.end > line.glyphs.end);
        self.start = LineStart {
            run: line.runs.end - usize::from(splits_run),
            glyph: line.glyphs.end,
            offset: line.text.end,
            advance,
        };
        self.paragraph += usize::from(self.start.run == line.paragraph.items.end);
        line
    }

    fn fit(&self, paragraph: &'a Paragraph, room: Room<'a>) -> FittedLine<'a> {
        let fit = LineFit::new(self.shaped, paragraph, self.start, room);
        let (end, hyphen) = fit.end(self.breaks_words);
        fit.until(end, hyphen)
    }

    /// Lets an alignment, a margin or a width that starts within `line` act on all of it. One that
    /// would push its own text off the line waits for the next.
    fn with_ending(&self, line: FittedLine<'a>) -> FittedLine<'a> {
        let (start, paragraph) = (line.text.start, line.paragraph);
        let block_at = |offset| self.shaped.document.blocks.at(offset)?.get();
        let ending_of = |line: &FittedLine<'_>| {
            block_at(Some(line.hanging_offset).filter(|&end| end > start)? - 1)
        };
        let Some(ending) = ending_of(&line).filter(|&ending| Some(ending) != block_at(start))
        else {
            return line;
        };
        let room = Room::new(self.shaped, self.width, start, paragraph, Some(ending));
        let refitted = self.fit(paragraph, room);
        if ending_of(&refitted) == Some(ending) { refitted } else { line }
    }

    /// The distance to the next baseline, if one is in force at the `end` of a line.
    fn advance_after(&self, end: usize) -> Option<f32> {
        let last = end.checked_sub(1)?;
        let advance = self.shaped.document.blocks.at(last)?.get()?.line_advance?;
        let span = &self.shaped.spans[self.shaped.span_at(last)];
        let own_height = |em| em * span.line_height_in_ems;
        Some(advance.resolve(self.shaped.base_size, span.size, own_height))
    }
}

/// The search for the end of one line.
#[derive(Clone, Copy)]
pub(super) struct LineFit<'a> {
    pub shaped: &'a ShapedText,
    pub paragraph: &'a Paragraph,
    pub start: LineStart,
    pub room: Room<'a>,
    /// The glyph after the paragraph's last.
    pub paragraph_end: usize,
}

impl<'a> LineFit<'a> {
    #[inline]
    pub fn new(
        shaped: &'a ShapedText,
        paragraph: &'a Paragraph,
        start: LineStart,
        room: Room<'a>,
    ) -> Self {
        let paragraph_end = shaped.runs[start.run..paragraph.items.end]
            .last()
            .map_or(start.glyph, |run| run.glyphs.end);
        Self { shaped, paragraph, start, room, paragraph_end }
    }

    /// The glyph that starts the next line, and the hyphen to add before it.
    #[inline(always)]
    fn end(&self, breaks_words: bool) -> (usize, Option<usize>) {
        match self.first_overflow(0.0) {
            None => (self.paragraph_end, None),
            // A copy goes to the slow path, so that the fast one can keep its fields in registers.
            Some(overflow) => { *self }.break_before(overflow, breaks_words),
        }
    }

    /// The first glyph that does not hang and reaches into the last `reserved` pixels of the room.
    #[inline(always)]
    pub fn first_overflow(&self, reserved: f32) -> Option<usize> {
        let (mut x, limit) = (0.0, self.room.limit - self.room.indent - reserved + TOLERANCE);
        // Letter spacing may reach past the end, but not before an ellipsis.
        let is_trimmed = self.shaped.has_letter_spacing && reserved == 0.0;
        for run in &self.shaped.runs[self.start.run..self.paragraph.items.end] {
            let first = run.glyphs.start.max(self.start.glyph);
            let spacing = if is_trimmed { { *self }.spacing_before(first + 1) } else { 0.0 };
            if first == run.glyphs.start {
                let end = x + self.room.width_of(self.shaped, run, x);
                if (end <= limit && end <= limit + spacing) || matches!(run.content, Content::Tab) {
                    x = end;
                    continue;
                } else if matches!(run.content, Content::Marker(_) | Content::Image(_)) {
                    return Some(first);
                }
            }
            let (mut units, limit) = (0, limit + spacing);
            for (glyph, index) in self.shaped.glyphs[first..run.glyphs.end].iter().zip(first..) {
                units += i64::from(glyph.advance);
                if x + units as f32 * run.scale > limit && glyph.advance > 0 && !self.hangs(index) {
                    return Some(index);
                }
            }
            x += units as f32 * run.scale;
        }
        None
    }

    /// The glyph that starts the next line if `overflow` does not fit this one, and the hyphen to add.
    #[inline(never)]
    fn break_before(&self, overflow: usize, breaks_words: bool) -> (usize, Option<usize>) {
        let mut limit = self.offset_of(overflow);
        let text = &self.shaped.document.text()[..self.paragraph.text.end];
        let breaks = Breaks { text, words: self.shaped.spans[self.shaped.span_at(limit)].words };
        // What is set against the far edge moves down whole.
        if let Some(gap) = self.last_marker(overflow, |marker| marker == Marker::FarEdge) {
            return (gap, None);
        }
        while let Some(offset) = breaks.last_until(self.start.offset, limit, |offset| {
            self.break_at(offset, overflow + 1).is_some()
        }) {
            let end = self.break_at(offset, overflow + 1).unwrap_or(overflow);
            let hyphen = self.hyphen_before(end);
            if hyphen.is_none() || !breaks_words || self.until(end, hyphen).fits() {
                return (end, hyphen);
            }
            limit = offset - SOFT_HYPHEN.len_utf8();
        }
        // A gap is no break opportunity, but it is a better place than the middle of a word.
        let gap = self.last_marker(overflow, |marker| {
            matches!(marker, Marker::Space(_) | Marker::Position(_) | Marker::MoveTo(_))
        });
        let after_gap = gap.map(|gap| (gap + 1).min(overflow));
        let end = after_gap.unwrap_or_else(|| {
            if breaks_words { self.break_inside_word(overflow) } else { self.next_break(breaks) }
        });
        (end, None)
    }

    /// The glyph before `end` that would start a line at `offset`. None does inside a ligature.
    fn break_at(&self, offset: usize, end: usize) -> Option<usize> {
        let forbids = |offset| self.shaped.spans[self.shaped.span_at(offset)].no_break;
        let glyph = self.start.glyph
            + self.shaped.glyphs[self.start.glyph..end]
                .partition_point(|glyph| glyph.offset() < offset);
        (glyph < end
            && self.offset_of(glyph) == offset
            && !(forbids(offset) && forbids(offset - 1)))
        .then_some(glyph)
    }

    /// The stand-in of the last `wanted` marker up to the glyph `overflow`, but not at the line's start.
    fn last_marker(&self, overflow: usize, wanted: impl Fn(Marker) -> bool) -> Option<usize> {
        let runs = self.shaped.runs[self.start.run..self.paragraph.items.end]
            .iter()
            .take_while(|run| run.glyphs.start <= overflow);
        let markers = runs.filter(|run| {
            run.glyphs.start > self.start.glyph && self.shaped.marker_of(run).is_some_and(&wanted)
        });
        markers.last().map(|run| run.glyphs.start)
    }

    fn hyphen_before(&self, glyph: usize) -> Option<usize> {
        let before =
            self.shaped.document.text()[..self.offset_of(glyph)].strip_suffix(SOFT_HYPHEN)?;
        self.shaped.suffixes.get(self.shaped.span_at(before.len()))?.hyphen
    }

    fn next_break(&self, breaks: Breaks<'_>) -> usize {
        let next =
            |&offset: &usize| (offset < breaks.text.len()).then(|| breaks.first_after(offset));
        let mut later = std::iter::successors(next(&self.start.offset), next);
        later
            .find_map(|offset| self.break_at(offset, self.paragraph_end))
            .unwrap_or(self.paragraph_end)
    }

    /// Breaks between graphemes, leaving at least one on the line. It gives up a few more if that
    /// keeps punctuation with its letter.
    fn break_inside_word(&self, overflow: usize) -> usize {
        if let Some(glyph) = self.word_after_space(overflow) {
            return glyph;
        }
        let text = self.shaped.document.text();
        let is_clean = |&glyph: &usize| {
            let (before, after) = text.split_at(self.offset_of(glyph));
            // If its hyphen had fitted, the line would have ended at a soft hyphen already.
            !before.ends_with(|c| c == SOFT_HYPHEN || is_opening(c))
                && !after.starts_with(|c| c == SOFT_HYPHEN || is_closing(c))
        };
        let earlier = |&glyph: &usize| self.last_grapheme_start(glyph - 1);
        let last = self.last_grapheme_start(overflow);
        std::iter::successors(last, earlier).take(4).find(is_clean).or(last).unwrap_or_else(|| {
            let mut later =
                (overflow + 1..self.paragraph_end).filter(|&glyph| self.starts_grapheme(glyph));
            later.find(|&glyph| !self.hangs(glyph)).unwrap_or(self.paragraph_end)
        })
    }

    /// The start of the word that holds the glyph `overflow`, if a space and other text come before
    /// it. A rule has tied the two together, as in `see ,this`, but letters are a worse place to cut.
    fn word_after_space(&self, overflow: usize) -> Option<usize> {
        let line = &self.shaped.document.text()[self.start.offset..self.offset_of(overflow)];
        let (before, word) = line.rsplit_once(' ')?;
        let has_letters = |part: &str| part.contains(char::is_alphanumeric);
        let offset = self.start.offset + before.len() + 1;
        (has_letters(before) && has_letters(word)).then(|| self.break_at(offset, overflow + 1))?
    }

    /// The last glyph up to `glyph` that starts a grapheme, but not the line.
    pub fn last_grapheme_start(&self, glyph: usize) -> Option<usize> {
        (self.start.glyph + 1..=glyph).rfind(|&glyph| self.starts_grapheme(glyph))
    }

    fn starts_grapheme(&self, glyph: usize) -> bool {
        let offset = self.offset_of(glyph);
        let follows_marker = self.shaped.glyphs[glyph - 1].id == crate::GlyphId::MARKER;
        (offset > self.offset_of(glyph - 1) || follows_marker)
            && graphemes::is_boundary(self.shaped.document.text(), self.start.offset, offset)
    }
}
