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
    let first_glyph = pieces.glyphs.len();
    let is_shaped = try_shape(pieces, letters, range).is_some();
    if !is_shaped {
        pieces.glyphs.truncate(first_glyph);
    }
    is_shaped
}

#[inline]
fn try_shape(pieces: &mut Pieces<'_>, letters: &mut Letters, range: Range<usize>) -> Option<()> {
    let (plan, text) = (pieces.plan, pieces.text);
    let mut chars = text[range.clone()].chars();
    let mut read = |letters: &mut Letters| {
        let offset = range.end - chars.as_str().len();
        (offset, chars.next().map_or(Letter::END, |c| letters.get(plan, c)))
    };
    // The last character that stood alone, and the start of the piece that has been open since.
    let (mut before, mut piece_start, mut left) = (Neighbour::NONE, range.start, Seam::empty());
    let (mut end, mut next) = read(letters);
    while end < range.end {
        let (start, letter) = (end, Some(next).filter(|next| next.is_simple())?);
        (end, next) = read(letters);
        let (base_end, mut right) = (end, Seam::empty());
        if next.first == EdgeId::PLAIN_MARK {
            while next.first == EdgeId::PLAIN_MARK {
                (end, next) = read(letters);
            }
            right = letters.seam_of_marks(plan, &text[base_end..end], next.first);
        }
        right |= letters.seam(letter.last, next.first);
        let is_bare = end == base_end;
        if is_bare && (left | right).is_empty() {
            pieces.glyphs.push(letter.glyph_at(start));
            piece_start = end;
        } else if is_bare
            && Seam::LEFT_DEPENDS.contains(left)
            && Seam::RIGHT_DEPENDS.contains(right)
        {
            if piece_start < start {
                let after = neighbour(letter.first, end - start)?;
                pieces.push_short(before, piece_start..start, after);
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
            pieces.push_short(before, piece_start..end, Neighbour::NONE);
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
