//! Contextual positioning rules that could match across the end of a space.
//!
//! Such rules often hold "any glyph", which links everything to everything. But they see the final
//! glyphs, so a cut can be made on trust and checked once the glyphs on both sides are known.

use super::{Edge, Node, Rules, classes_of};
use crate::font::Face;
use crate::{GlyphId, ShapedGlyph};
use foldhash::HashMap;

/// The places that are checked, counted from the space: outer and inner on each side.
const PLACES: [isize; 4] = [-2, -1, 1, 2];

/// One way for a rule to lie across the space.
struct Crossing {
    /// What it needs at each of [`PLACES`].
    needs: [Node; 4],
    skipped: Vec<Node>,
}

/// One bit for each crossing. Past 64 they share bits, which only errs towards a match.
#[derive(Clone, Copy)]
struct Admits {
    at: [u64; 4],
    skipped: u64,
}

pub(in crate::shape) struct RulesAcrossSpaces {
    crossings: Vec<Crossing>,
    glyphs: HashMap<GlyphId, Admits>,
}

impl Admits {
    const ALL: Self = Self { at: [u64::MAX; 4], skipped: u64::MAX };
}

impl RulesAcrossSpaces {
    /// `space` is the font's glyph for it, and `edge` its last edge.
    pub fn new(rules: &Rules, space: GlyphId, edge: &Edge) -> Self {
        let can_be = |node: &Node| match edge {
            Edge::Unknown => true,
            Edge::Known { nodes, .. } => nodes.contains(node),
        };
        let mut crossings = Vec::new();
        for rule in &rules.positioning_contexts {
            if rule.skipped.iter().any(can_be) {
                crossings.push(Crossing { needs: [Node::EVERY; 4], skipped: Vec::new() });
            }
            for place in
                (0..rule.nodes.len().saturating_sub(1)).filter(|&place| can_be(&rule.nodes[place]))
            {
                let need = |offset| {
                    place.checked_add_signed(offset).and_then(|at| rule.nodes.get(at)).copied()
                };
                let needs = PLACES.map(|offset| need(offset).unwrap_or(Node::EVERY));
                crossings.push(Crossing { needs, skipped: rule.skipped.clone() });
            }
        }
        // An invisible character ends up as the space's glyph, so that could have been anything.
        Self { crossings, glyphs: [(space, Admits::ALL)].into_iter().collect() }
    }

    /// Whether some rule might match both `glyphs[space]` and the glyph after it.
    pub fn may_match(
        &mut self,
        rules: &Rules,
        face: &Face,
        glyphs: &[ShapedGlyph],
        space: usize,
    ) -> bool {
        let [far_left, left, right, far_right] = PLACES.map(|offset| {
            let glyph = space.checked_add_signed(offset).and_then(|at| glyphs.get(at));
            glyph.map_or(Admits::ALL, |glyph| {
                *self
                    .glyphs
                    .entry(glyph.id)
                    .or_insert_with(|| admits(&self.crossings, rules, face, glyph.id))
            })
        });
        let before = left.skipped | (left.at[1] & (far_left.at[0] | far_left.skipped));
        let after = right.skipped | (right.at[2] & (far_right.at[3] | far_right.skipped));
        before & after != 0
    }
}

fn admits(crossings: &[Crossing], rules: &Rules, face: &Face, glyph: GlyphId) -> Admits {
    let sets = rules
        .steps_from(glyph.0)
        .iter()
        .map(|step| step.to)
        .filter(|node| node.as_glyph().is_none());
    let nodes: Vec<_> = sets.chain([Node::EVERY, Node(glyph.0.into())]).collect();
    // Without classes in the font, any glyph may have come from a mark.
    let classes = classes_of(face, glyph.0);
    let is_skipped = |class: &Node| classes.len() > 1 || classes.contains(class);
    let bits = |holds: &dyn Fn(&Crossing) -> bool| {
        let holding = crossings.iter().enumerate().filter(|(_, crossing)| holds(crossing));
        holding.fold(0, |bits, (index, _)| bits | 1 << (index % 64))
    };
    Admits {
        at: std::array::from_fn(|place| bits(&|crossing| nodes.contains(&crossing.needs[place]))),
        skipped: bits(&|crossing| crossing.skipped.iter().any(is_skipped)),
    }
}
