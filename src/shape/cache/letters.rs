//! What one plan has learnt of single characters, and of the seams between them.

use crate::GlyphId;
use crate::analysis::stands_alone;
use crate::char_map::CharMap;
use crate::shape::rules::{Edge, Ends, Rules, Seam};
use crate::shape::{Plan, ShapedGlyph};
use foldhash::HashMap;
use std::sync::Arc;

/// Turns the digits around it into a fraction, however many there are.
const FRACTION_SLASH: char = '\u{2044}';

/// Names an [`Edge`] within one plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct EdgeId(pub u16);

impl EdgeId {
    const UNLEARNT: Self = Self(0);
    /// The start of a character that is shaped together with the one before, such as a mark.
    pub const ATTACHED: Self = Self(1);
    pub const UNKNOWN: Self = Self(2);
    pub const FREE: Self = Self(3);
}

/// A character as the rules see it, when no mark follows it.
#[derive(Clone, Copy, Default)]
pub(super) struct Letter {
    pub first: EdgeId,
    pub last: EdgeId,
    /// What it is when nothing around it matters. It is set if [`Letter::is_simple`].
    pub glyph: GlyphId,
    pub advance: i16,
}

impl Letter {
    /// Whether it is one glyph, and is known at its start.
    #[inline]
    pub fn is_simple(self) -> bool {
        self.first.0 > EdgeId::UNKNOWN.0
    }
}

pub(super) struct Letters {
    rules: Arc<Rules>,
    letters: CharMap<Letter>,
    edges: Vec<Edge>,
    edge_ids: HashMap<Edge, EdgeId>,
    seams: HashMap<(EdgeId, EdgeId), Seam>,
    /// The last answer, which in most text is also the next.
    recent_seam: ((EdgeId, EdgeId), Seam),
    scratch: Vec<ShapedGlyph>,
}

impl Letters {
    pub fn new(rules: Arc<Rules>) -> Self {
        Self {
            rules,
            letters: CharMap::default(),
            edges: vec![Edge::Unknown, Edge::Unknown, Edge::Unknown, Edge::FREE],
            edge_ids: [(Edge::Unknown, EdgeId::UNKNOWN), (Edge::FREE, EdgeId::FREE)]
                .into_iter()
                .collect(),
            seams: HashMap::default(),
            recent_seam: ((EdgeId::FREE, EdgeId::FREE), Seam::empty()),
            scratch: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.letters.bytes() + self.edges.len() * 256 + self.seams.len() * 16
    }

    #[inline]
    pub fn get(&mut self, plan: &Plan, c: char) -> Letter {
        let letter = self.letters.get(c);
        if letter.first == EdgeId::UNLEARNT { self.learn(plan, c) } else { letter }
    }

    #[inline]
    pub fn seam(&mut self, left: EdgeId, right: EdgeId) -> Seam {
        if left == EdgeId::FREE || right == EdgeId::FREE {
            return Seam::empty();
        }
        if self.recent_seam.0 != (left, right) {
            let edge = |id: EdgeId| &self.edges[usize::from(id.0)];
            let seam = self
                .seams
                .entry((left, right))
                .or_insert_with(|| self.rules.seam(edge(left), edge(right)));
            self.recent_seam = ((left, right), *seam);
        }
        self.recent_seam.1
    }

    #[cold]
    fn learn(&mut self, plan: &Plan, c: char) -> Letter {
        let letter = self.simple(plan, c).unwrap_or_else(|| {
            let first = if stands_alone(c) { EdgeId::UNKNOWN } else { EdgeId::ATTACHED };
            Letter { first, last: EdgeId::UNKNOWN, ..Letter::default() }
        });
        self.letters.set(c, letter);
        letter
    }

    fn simple(&mut self, plan: &Plan, c: char) -> Option<Letter> {
        // Other scripts' shapers decompose, mirror and reorder, so only a space is sure to stay itself.
        let is_left_alone = c == ' ' || plan.key.script.is_shaped_by_lookups_alone();
        if !is_left_alone || !stands_alone(c) || c == FRACTION_SLASH {
            return None;
        }
        let nominal = plan
            .face
            .tables
            .charmap()
            .map_unicode(c)?
            .to_u32()
            .try_into()
            .ok()
            .filter(|&id| id != 0)?;
        self.scratch.clear();
        plan.shape(c.encode_utf8(&mut [0; 4]), 0..c.len_utf8(), &mut self.scratch);
        let [ShapedGlyph { id, advance, x_offset: 0, y_offset: 0, .. }] = self.scratch[..] else {
            return None;
        };
        let [first, last] = [Ends::FIRST, Ends::LAST]
            .map(|end| self.id_of(self.rules.edge(&plan.face, GlyphId(nominal), end)));
        Some(Letter { first, last, glyph: id, advance: advance.try_into().ok()? })
    }

    fn id_of(&mut self, edge: Edge) -> EdgeId {
        let Ok(next) = self.edges.len().try_into() else { return EdgeId::UNKNOWN };
        *self.edge_ids.entry(edge).or_insert_with_key(|edge| {
            self.edges.push(edge.clone());
            EdgeId(next)
        })
    }
}
