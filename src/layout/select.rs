//! The stretches of text that a double or triple click takes, and the rectangles that show one.

use super::Layout;
use crate::Rect;
use crate::analysis::breaks::{Breaks, needs_word_list};
use crate::document::{Words, is_newline};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// Cells that are closer than this touch, whatever rounding came between.
const TOUCHING: f32 = 0.01;

impl Layout {
    /// The word, run of spaces, punctuation mark or image at `offset`, by UAX #29.
    pub fn word_range(&self, offset: usize) -> Range<usize> {
        let (text, line) = (self.document().text(), self.line_range(offset));
        let offset = offset.min(line.end.saturating_sub(1)).max(line.start);
        let paragraphs = &self.shaped.paragraphs;
        let started = paragraphs.partition_point(|paragraph| paragraph.text.start <= offset);
        let start = paragraphs[..started].last().map_or(0, |paragraph| paragraph.text.start);
        let mut words = text[start..].split_word_bound_indices();
        let word = words.find(|(at, word)| offset < start + at + word.len());
        match word.filter(|_| !line.is_empty()) {
            Some((at, word)) if word.starts_with(needs_word_list) => {
                listed_word(text, start, start + at)
            }
            Some((at, word)) => start + at..start + at + word.len(),
            None => line.start..line.start,
        }
    }

    /// The text of the line that `offset` is on, without a line break at its end.
    pub fn line_range(&self, offset: usize) -> Range<usize> {
        let Some(line) = self.line_holding(offset) else { return 0..0 };
        let text = self.document().text()[line.range.clone()].trim_end_matches(is_newline);
        line.range.start..line.range.start + text.len()
    }

    /// What covers the graphemes that `range` touches: a rectangle for each line and visual run,
    /// line by line and left to right.
    pub fn selection_rects(&self, range: Range<usize>) -> Vec<Rect> {
        let mut rects = Vec::new();
        self.for_each_selection_rect(range, |rect| rects.push(rect));
        rects
    }

    pub(crate) fn for_each_selection_rect(&self, range: Range<usize>, mut visit: impl FnMut(Rect)) {
        let first = self.lines.partition_point(|line| line.range.end <= range.start);
        let lines = self.lines[first..].iter().take_while(|line| line.range.start < range.end);
        for line in lines.filter(|_| !range.is_empty()) {
            // A segment's cells may come from right to left, so pieces join on either side.
            let mut pieces = smallvec::SmallVec::<[Range<f32>; 4]>::new();
            self.for_each_cell(line, |cell| {
                if cell.text.start < range.end && range.start < cell.text.end {
                    let mut piece = cell.extent();
                    while let Some(last) = pieces.last().filter(|last| touch(last, &piece)) {
                        piece = last.start.min(piece.start)..last.end.max(piece.end);
                        pieces.pop();
                    }
                    pieces.extend(Some(piece).filter(|piece| !piece.is_empty()));
                }
            });
            pieces.iter().for_each(|piece| visit(line.band(piece)));
        }
    }
}

fn touch(a: &Range<f32>, b: &Range<f32>) -> bool {
    a.start <= b.end + TOUCHING && b.start <= a.end + TOUCHING
}

/// The letters between the line break opportunities around `offset`.
fn listed_word(text: &str, paragraph_start: usize, offset: usize) -> Range<usize> {
    let breaks = Breaks { text, words: Words::ByScript };
    let start = breaks.last_until(paragraph_start, offset, |_| true).unwrap_or(paragraph_start);
    let end = breaks.first_after(start).max(offset);
    let before = text[start..offset].trim_end_matches(needs_word_list);
    let after = text[offset..end].trim_start_matches(needs_word_list);
    start + before.len()..end - after.len()
}
