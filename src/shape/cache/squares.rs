//! Cuts East Asian text between all its characters.
//!
//! Most depend on nothing around them, and come straight from a table. The others form short
//! pieces. A piece may look at the character beside it, as a Korean space does, and is then kept
//! under that character's edge: any other with the same edge would give the same glyphs.

use super::letters::{EdgeId, Letter, Letters};
use super::{Neighbour, Pieces};
use crate::ShapedGlyph;
use crate::shape::rules::Seam;
use std::ops::Range;

pub(super) fn shape(pieces: &mut Pieces<'_>, letters: &mut Letters, run: Range<usize>) {
    let first_glyph = pieces.glyphs.len();
    if shape_simple(pieces, letters, run.clone()).is_none() {
        pieces.glyphs.truncate(first_glyph);
        super::words::shape(pieces, letters, run);
    }
}

/// Gives up at the first mark, jamo or missing character.
#[inline]
fn shape_simple(pieces: &mut Pieces<'_>, letters: &mut Letters, run: Range<usize>) -> Option<()> {
    let plan = pieces.plan;
    let mut chars = pieces.text[run.clone()].chars();
    let mut letter = letters.get(plan, chars.next()?);
    let (mut start, mut left) = (run.start, Seam::empty());
    // The last character that stood alone, and the start of the piece that has been open since.
    let (mut before, mut piece_start) = (Neighbour::NONE, run.start);
    while start < run.end {
        let end = run.end - chars.as_str().len();
        let next = chars
            .next()
            .map_or(Letter { first: EdgeId::FREE, ..Letter::default() }, |c| letters.get(plan, c));
        if !letter.is_simple() {
            return None;
        }
        let right = letters.seam(letter.last, next.first);
        if !left.contains(Seam::RIGHT_DEPENDS) && !right.contains(Seam::LEFT_DEPENDS) {
            if piece_start < start {
                pieces.push_between(
                    before,
                    piece_start..start,
                    neighbour(letter.first, end - start)?,
                );
            }
            pieces.glyphs.push(ShapedGlyph {
                id: letter.glyph,
                unsafe_to_break: !left.is_empty(),
                cluster: start as u32,
                advance: letter.advance.into(),
                x_offset: 0,
                y_offset: 0,
            });
            before = if right.is_empty() {
                Neighbour::NONE
            } else {
                neighbour(letter.last, end - start)?
            };
            piece_start = end;
        } else if right.is_empty() {
            pieces.push_between(before, piece_start..end, Neighbour::NONE);
            (before, piece_start) = (Neighbour::NONE, end);
        }
        (letter, start, left) = (next, end, right);
    }
    Some(())
}

/// Two unknown edges need not be alike, so such an edge cannot be part of a key.
fn neighbour(edge: EdgeId, len: usize) -> Option<Neighbour> {
    (edge != EdgeId::UNKNOWN).then_some(Neighbour { edge, len })
}
