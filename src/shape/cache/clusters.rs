//! Cuts text between any two characters that the rules keep apart.
//!
//! Most characters depend on nothing around them, and come straight from a table. The others form
//! short pieces. A piece may look at the character beside it, as a Korean space does, and is then
//! kept under that character's edge: any other with the same edge would give the same glyphs.

use super::letters::{EdgeId, Letter, Letters};
use super::{Neighbour, Pieces};
use crate::ShapedGlyph;
use crate::shape::rules::Seam;

use std::ops::Range;

/// Appends the glyphs of `range`, or nothing if it holds a character that cannot be told apart
/// from its neighbours. Returns which.
#[inline]
pub(super) fn shape(pieces: &mut Pieces<'_>, letters: &mut Letters, range: Range<usize>) -> bool {
    if !letters.are_simple {
        return false;
    }
    let (first_glyph, mut spelling) =
        (pieces.glyphs.len(), std::mem::take(&mut pieces.cache.spelling));
    letters.spell(pieces.plan, &pieces.text[..range.end], range.start, &mut spelling);
    let is_shaped = try_shape(pieces, letters, &spelling).is_some();
    if !is_shaped {
        pieces.glyphs.truncate(first_glyph);
    }
    pieces.cache.spelling = spelling;
    is_shaped
}

#[inline]
fn try_shape(
    pieces: &mut Pieces<'_>,
    letters: &mut Letters,
    mut spelling: &[(usize, Letter)],
) -> Option<()> {
    // The last character that stood alone, and the start of the piece that has been open since.
    let (mut before, mut piece_start, mut left) =
        (Neighbour::NONE, spelling.first()?.0, Seam::empty());
    while let &[(start, letter), (mut end, mut next), ..] = spelling {
        if !letter.is_simple() {
            return None;
        }
        spelling = &spelling[1..];
        let (mut has_marks, mut right) = (false, Seam::empty());
        if next.first == EdgeId::PLAIN_MARK {
            let marks;
            (marks, spelling) = spelling
                .split_at(spelling.iter().position(|(_, next)| next.first != EdgeId::PLAIN_MARK)?);
            ((end, next), has_marks) = (spelling[0], true);
            right = marks.iter().map(|(_, mark)| letters.seam(mark.last, next.first)).collect();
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
        left = right;
    }
    Some(())
}

/// Two unknown edges need not be alike, so such an edge cannot be part of a key.
fn neighbour(edge: EdgeId, len: usize) -> Option<Neighbour> {
    (edge != EdgeId::UNKNOWN).then_some(Neighbour { edge, len })
}
