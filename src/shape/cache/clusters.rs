//! Cuts text between any two characters that the rules keep apart.
//!
//! Most characters depend on nothing around them, and come straight from a table. The others form
//! short pieces. A piece may look at the character beside it, as a Korean space does, and is then
//! kept under that character's edge: any other with the same edge would give the same glyphs.

use super::letters::{EdgeId, Letter, Letters};
use super::{Neighbour, Pieces};
use crate::ShapedGlyph;
use crate::shape::rules::Seam;
use smallvec::SmallVec;
use std::ops::Range;

/// Appends the glyphs of `range`, or nothing if it holds a character that cannot be told apart
/// from its neighbours. Returns which.
#[inline]
pub(super) fn shape(pieces: &mut Pieces<'_>, letters: &mut Letters, range: Range<usize>) -> bool {
    let first_glyph = pieces.glyphs.len();
    let is_shaped = letters.are_simple && try_shape(pieces, letters, range).is_some();
    if !is_shaped {
        pieces.glyphs.truncate(first_glyph);
    }
    is_shaped
}

#[inline]
fn try_shape(pieces: &mut Pieces<'_>, letters: &mut Letters, range: Range<usize>) -> Option<()> {
    let plan = pieces.plan;
    let mut chars = pieces.text[range.clone()].chars();
    let mut read = |letters: &mut Letters| {
        let start = range.end - chars.as_str().len();
        (start, chars.next().map_or(Letter::PAST_THE_END, |c| letters.get(plan, c)))
    };
    let ((mut start, mut letter), mut left) = (read(letters), Seam::empty());
    // The last character that stood alone, and the start of the piece that has been open since.
    let (mut before, mut piece_start) = (Neighbour::NONE, range.start);
    while start < range.end {
        if !letter.is_simple() {
            return None;
        }
        let (mut end, mut next) = read(letters);
        let mut right = Seam::empty();
        let has_marks = next.first == EdgeId::PLAIN_MARK;
        if has_marks {
            let mut marks = SmallVec::<[EdgeId; 4]>::new();
            while next.first == EdgeId::PLAIN_MARK {
                marks.push(next.last);
                (end, next) = read(letters);
            }
            right = marks.into_iter().map(|mark| letters.seam(mark, next.first)).collect();
        }
        right |= letters.seam(letter.last, next.first);

        if !has_marks && (left | right).is_empty() {
            pieces.glyphs.push(letter.glyph_at(start));
            piece_start = end;
        } else if !has_marks
            && Seam::LEFT_DEPENDS.contains(left)
            && Seam::RIGHT_DEPENDS.contains(right)
        {
            if piece_start < start {
                pieces.push_between(
                    before,
                    piece_start..start,
                    neighbour(letter.first, end - start)?,
                );
            }
            pieces
                .glyphs
                .push(ShapedGlyph { unsafe_to_break: !left.is_empty(), ..letter.glyph_at(start) });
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
