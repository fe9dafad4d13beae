//! Keeps the directions of player text to itself. A document's isolates are ranges, not characters,
//! so the bidi algorithm is run on a copy of the paragraph that has the characters too.

use std::ops::Range;
use unicode_bidi::Level;

const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';

/// A paragraph with each isolate between controls that nothing in it can escape.
pub(super) struct Fenced {
    pub text: String,
    /// The parts of `text` that are the paragraph's own.
    originals: Vec<Range<usize>>,
}

/// The first start or end of an isolate after `offset`. No run goes past one, so that a player's
/// mark or joiner cannot change a letter outside.
#[inline]
pub(super) fn next_edge(isolates: &[Range<usize>], offset: usize) -> Option<usize> {
    let next = isolates.get(isolates.partition_point(|isolate| isolate.end <= offset))?;
    Some(if offset < next.start { next.start } else { next.end })
}

/// Those of `isolates` that reach into `paragraph`, unless one is all of it: that has nothing
/// around it to disturb, and gives the paragraph its direction.
#[inline]
pub(super) fn within<'a>(
    isolates: &'a [Range<usize>],
    paragraph: &Range<usize>,
) -> &'a [Range<usize>] {
    let later = &isolates[isolates.partition_point(|isolate| isolate.end <= paragraph.start)..];
    match &later[..later.partition_point(|isolate| isolate.start < paragraph.end)] {
        [only] if only.start <= paragraph.start && paragraph.end <= only.end => &[],
        inside => inside,
    }
}

impl Fenced {
    pub fn new(text: &str, paragraph: Range<usize>, isolates: &[Range<usize>]) -> Self {
        let mut fenced = Self { text: String::new(), originals: Vec::new() };
        let mut copied = paragraph.start;
        for isolate in isolates {
            let inside = isolate.start.max(copied)..isolate.end.min(paragraph.end);
            fenced.copy(text[copied..inside.start].chars());
            copied = inside.end;
            fenced.isolate(&text[inside]);
        }
        fenced.copy(text[copied..paragraph.end].chars());
        fenced
    }

    /// Takes the levels of the added controls out of those for `text`.
    pub fn original_levels(&self, levels: &[Level]) -> Vec<Level> {
        self.originals.iter().flat_map(|part| &levels[part.clone()]).copied().collect()
    }

    fn copy(&mut self, chars: impl Iterator<Item = char>) {
        let start = self.text.len();
        self.text.extend(chars);
        self.originals.push(start..self.text.len());
    }

    /// What would end the isolate early gives way to a character of the same length that has no
    /// direction, and isolates that were left open are closed.
    fn isolate(&mut self, text: &str) {
        let mut open = 0usize;
        self.text.push(FIRST_STRONG_ISOLATE);
        self.copy(text.chars().map(|c| {
            match c {
                POP_ISOLATE if open == 0 => return '\u{2060}',
                // To the algorithm, these end a paragraph or cut it into parts.
                '\t' | '\u{1c}'..='\u{1f}' => return ' ',
                POP_ISOLATE => open -= 1,
                '\u{2066}'..=FIRST_STRONG_ISOLATE => open += 1,
                _ => {}
            }
            c
        }));
        self.text.extend(std::iter::repeat_n(POP_ISOLATE, open + 1));
    }
}
