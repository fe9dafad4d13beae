//! Keeps the directions of player text to itself. A document's isolates are ranges, not characters,
//! so the bidi algorithm is run on a copy of the paragraph that has the characters too.

use crate::Document;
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

/// The isolates of one paragraph.
#[derive(Clone, Copy)]
pub(super) struct Isolates<'a> {
    holes: &'a [Range<usize>],
    /// Each lies inside a hole.
    replacements: &'a [Range<usize>],
}

impl<'a> Isolates<'a> {
    /// A hole that is all of `paragraph` is left out: it has nothing around it to disturb, and
    /// gives the paragraph its direction.
    #[inline]
    pub fn within(document: &'a Document, paragraph: &Range<usize>) -> Self {
        let holes = match reaching_into(&document.isolates, paragraph) {
            [only] if only.start <= paragraph.start && paragraph.end <= only.end => &[],
            holes => holes,
        };
        Self { holes, replacements: reaching_into(&document.replacements, paragraph) }
    }

    pub fn is_empty(self) -> bool {
        self.holes.is_empty() && self.replacements.is_empty()
    }
}

#[inline]
fn reaching_into<'a>(sorted: &'a [Range<usize>], range: &Range<usize>) -> &'a [Range<usize>] {
    let later = &sorted[sorted.partition_point(|other| other.end <= range.start)..];
    &later[..later.partition_point(|other| other.start < range.end)]
}

impl Fenced {
    pub fn new(text: &str, paragraph: Range<usize>, isolates: Isolates<'_>) -> Self {
        let mut fenced = Self { text: String::new(), originals: Vec::new() };
        match isolates {
            Isolates { holes: [], replacements } => {
                fenced.add(text, paragraph, [replacements, &[]], None)
            }
            Isolates { holes, replacements } => {
                fenced.add(text, paragraph, [holes, replacements], None)
            }
        }
        fenced
    }

    /// Takes the levels of the added controls out of those for `text`.
    pub fn original_levels(&self, levels: &[Level]) -> Vec<Level> {
        self.originals.iter().flat_map(|part| &levels[part.clone()]).copied().collect()
    }

    /// Adds `range` of `text`, with the `isolates` in it and the `nested` ones in those. `open` is
    /// as for [`copy`](Self::copy).
    fn add(
        &mut self,
        text: &str,
        range: Range<usize>,
        [isolates, nested]: [&[Range<usize>]; 2],
        mut open: Option<&mut usize>,
    ) {
        let mut copied = range.start;
        for isolate in reaching_into(isolates, &range) {
            let inside = isolate.start.max(copied)..isolate.end.min(range.end);
            self.copy(&text[copied..inside.start], open.as_deref_mut());
            copied = inside.end;
            let mut left_open = 0;
            self.text.push(FIRST_STRONG_ISOLATE);
            self.add(text, inside, [nested, &[]], Some(&mut left_open));
            self.text.extend(std::iter::repeat_n(POP_ISOLATE, left_open + 1));
        }
        self.copy(&text[copied..range.end], open);
    }

    /// Inside an isolate, `open` counts those that the text itself has opened. What would end the
    /// isolate early then gives way to a character of the same length that has no direction.
    fn copy(&mut self, text: &str, open: Option<&mut usize>) {
        let start = self.text.len();
        match open {
            None => self.text.push_str(text),
            Some(open) => self.text.extend(text.chars().map(|c| {
                match c {
                    POP_ISOLATE if *open == 0 => return '\u{2060}',
                    // To the algorithm, these end a paragraph or cut it into parts.
                    '\t' | '\u{1c}'..='\u{1f}' => return ' ',
                    POP_ISOLATE => *open -= 1,
                    '\u{2066}'..=FIRST_STRONG_ISOLATE => *open += 1,
                    _ => {}
                }
                c
            })),
        }
        self.originals.push(start..self.text.len());
    }
}
