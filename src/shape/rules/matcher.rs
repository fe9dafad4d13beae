//! Whether positioning rules match across given seams in shaped glyphs.
//!
//! Such rules often hold "any glyph", which links everything to everything. But they see the final
//! glyphs, so a cut can be made on trust and checked once the glyphs on both sides are known.
//!
//! All rules are tried at once: each element of each rule is a bit, which is set while the glyphs
//! so far match the rule up to that element.

use super::{Edge, Node, Rules, Sequence, classes_of};
use crate::GlyphId;
use crate::font::Face;

/// With more elements than this, checking would cost about what shaping does.
const MAX_ELEMENTS: usize = 4096;

pub(in crate::shape) struct Matcher {
    /// Indexes [`Rules::positioning`].
    rules: Vec<usize>,
    words: Vec<Word>,
    /// A row of as many as there are words for each glyph met so far. Row 0 suits everything.
    suits: Vec<Suits>,
    /// Each glyph's row, or 0.
    rows: Vec<u16>,
}

/// 64 elements.
#[derive(Clone, Copy, Default)]
struct Word {
    firsts: u64,
    lasts: u64,
    /// The matches under way, and those of them that began before a seam.
    open: u64,
    crossing: u64,
}

/// The elements that a glyph matches, and those after which it is passed over.
#[derive(Clone, Copy, Default)]
struct Suits {
    matches: u64,
    skipped: u64,
}

/// One glyph to check.
pub(in crate::shape) struct Checked {
    /// `None` for an invisible character, whose own glyph the shaper has since replaced.
    pub glyph: Option<GlyphId>,
    pub follows_seam: bool,
}

impl Matcher {
    /// For seams anywhere.
    pub fn of_all(rules: &Rules) -> Option<Self> {
        Self::new(rules, |_| true).filter(|_| rules.has_all_positioning)
    }

    /// For seams after a space with the last `edge` given, which no pair of glyphs crosses.
    pub fn after_spaces(rules: &Rules, edge: &Edge) -> Option<Self> {
        let Edge::Known { nodes, .. } = edge else { return None };
        Self::new(rules, |rule| {
            rule.nodes.iter().rev().skip(1).chain(&rule.skipped).any(|node| nodes.contains(node))
        })
    }

    fn new(all: &Rules, matters: impl Fn(&Sequence) -> bool) -> Option<Self> {
        let is_chosen = |&index: &usize| {
            all.positioning[index].nodes.len() > 1 && matters(&all.positioning[index])
        };
        let rules: Vec<_> = (0..all.positioning.len()).filter(is_chosen).collect();
        let count: usize = rules.iter().map(|&rule| all.positioning[rule].nodes.len()).sum();
        let mut words =
            vec![Word::default(); Some(count).filter(|&count| count <= MAX_ELEMENTS)?.div_ceil(64)];
        for (bit, (rule, place)) in elements(all, &rules).enumerate() {
            words[bit / 64].firsts |= u64::from(place == 0) << (bit % 64);
            words[bit / 64].lasts |= u64::from(place + 1 == rule.nodes.len()) << (bit % 64);
        }
        let suits = vec![Suits { matches: u64::MAX, skipped: u64::MAX }; words.len()];
        Some(Self { rules, words, suits, rows: Vec::new() })
    }

    pub fn matches_across(
        &mut self,
        rules: &Rules,
        face: &Face,
        glyphs: impl Iterator<Item = Checked>,
    ) -> bool {
        self.words.iter_mut().for_each(|word| (word.open, word.crossing) = (0, 0));
        let mut completed = 0;
        for Checked { glyph, follows_seam } in glyphs {
            let row = glyph.map_or(0, |glyph| self.row_of(rules, face, glyph)) * self.words.len();
            let (mut open_carry, mut crossing_carry) = (0, 0);
            for (word, suits) in self.words.iter_mut().zip(&self.suits[row..]) {
                let (open, crossing) =
                    (word.open, if follows_seam { word.open } else { word.crossing });
                let advanced = (crossing << 1 | crossing_carry) & suits.matches;
                completed |= advanced & word.lasts;
                word.crossing = (advanced | crossing & suits.skipped) & !word.lasts;
                word.open = ((open << 1 | open_carry | word.firsts) & suits.matches
                    | open & suits.skipped)
                    & !word.lasts;
                (open_carry, crossing_carry) = (open >> 63, crossing >> 63);
            }
        }
        completed != 0
    }

    #[inline]
    fn row_of(&mut self, rules: &Rules, face: &Face, glyph: GlyphId) -> usize {
        match self.rows.get(usize::from(glyph.0)) {
            None | Some(0) => self.learn(rules, face, glyph),
            Some(&row) => row.into(),
        }
    }

    #[cold]
    fn learn(&mut self, all: &Rules, face: &Face, glyph: GlyphId) -> usize {
        let sets = all
            .steps_from(glyph.0)
            .iter()
            .map(|step| step.to)
            .filter(|node| node.as_glyph().is_none());
        let nodes: Vec<_> = sets.chain([Node::EVERY, Node(glyph.0.into())]).collect();
        // Without classes in the font, any glyph may have come from a mark.
        let classes = classes_of(face, glyph.0);
        let is_skipped = |class: &Node| classes.len() > 1 || classes.contains(class);
        let start = self.suits.len();
        self.suits.resize(start + self.words.len(), Suits::default());
        for (bit, (rule, place)) in elements(all, &self.rules).enumerate() {
            let suits = &mut self.suits[start + bit / 64];
            suits.matches |= u64::from(nodes.contains(&rule.nodes[place])) << (bit % 64);
            suits.skipped |= u64::from(rule.skipped.iter().any(is_skipped)) << (bit % 64);
        }
        let row = start.checked_div(self.words.len()).unwrap_or(1);
        self.rows.resize(self.rows.len().max(usize::from(glyph.0) + 1), 0);
        self.rows[usize::from(glyph.0)] = row as u16;
        row
    }
}

/// Each rule with each place in it, in the order of their bits.
fn elements<'a>(
    all: &'a Rules,
    chosen: &'a [usize],
) -> impl Iterator<Item = (&'a Sequence, usize)> {
    let rules = chosen.iter().map(|&rule| &all.positioning[rule]);
    rules.flat_map(|rule| (0..rule.nodes.len()).map(move |place| (rule, place)))
}
