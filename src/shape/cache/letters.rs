//! What one plan has learnt of single characters, and of the seams between them.

use crate::GlyphId;
use crate::analysis::{Script, stands_alone};
use crate::char_map::CharMap;
use crate::shape::rules::{Checked, Edge, Ends, Matcher, Rules, Seam};
use crate::shape::{Plan, ShapedGlyph, Shaper};
use foldhash::HashMap;
use skrifa::raw::TableProvider;
use std::sync::Arc;

/// The table of seams grows with the square of this. Later edges count as unknown.
const MAX_EDGES: usize = 1024;

/// Names an [`Edge`] within one plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct EdgeId(pub u16);

impl EdgeId {
    const UNLEARNT: Self = Self(0);
    /// The start of a character that is shaped together with the one before, and may change it.
    pub const ATTACHED: Self = Self(1);
    /// The start of one that is shaped with the one before, but changes it only through lookups.
    pub const PLAIN_MARK: Self = Self(2);
    pub const UNKNOWN: Self = Self(3);
    pub const FREE: Self = Self(4);
}

/// A character as the rules see it.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Letter {
    pub first: EdgeId,
    pub last: EdgeId,
    /// What it is when nothing around it matters. It is set if [`Letter::is_simple`].
    glyph: GlyphId,
    advance: i16,
}

impl Letter {
    /// Stands after the last character.
    pub const END: Self =
        Self { first: EdgeId::FREE, last: EdgeId::FREE, glyph: GlyphId::MISSING, advance: 0 };

    #[inline]
    pub fn glyph_at(self, offset: usize) -> ShapedGlyph {
        ShapedGlyph {
            id: self.glyph,
            cluster: offset as u32,
            advance: self.advance.into(),
            ..ShapedGlyph::default()
        }
    }
    /// Whether it is one glyph, and is known at its start.
    #[inline]
    pub fn is_simple(self) -> bool {
        self.first.0 > EdgeId::UNKNOWN.0
    }

    #[inline]
    pub fn is_attached(self) -> bool {
        self.first.0 < EdgeId::UNKNOWN.0
    }
}

/// The kinds of cut that are made on trust, and checked against the glyphs afterwards.
#[derive(Clone, Copy)]
pub(super) enum Cuts {
    AfterSpaces,
    BetweenSyllables,
}

pub(super) struct Letters {
    rules: Arc<Rules>,
    /// Whether the shaper leaves letters to the font's lookups. Those of other scripts it
    /// decomposes, mirrors and reorders, so that only a space is sure to stay itself.
    pub are_simple: bool,
    letters: CharMap<Letter>,
    edges: Vec<Edge>,
    edge_ids: HashMap<Edge, EdgeId>,
    /// By left edge, then by right edge.
    seams: Vec<Vec<Option<Seam>>>,
    /// Set if a run may be cut after spaces on trust, and checked afterwards.
    after_spaces: Option<Matcher>,
    /// The same for cutting a word between its syllables.
    between_syllables: Option<Matcher>,
    space: GlyphId,
    /// The forms of the base that a shaper gives to a mark which has none.
    pub dotted_circles: Vec<GlyphId>,
    scratch: Vec<ShapedGlyph>,
}

impl Letters {
    pub fn new(rules: Arc<Rules>, plan: &Plan) -> Self {
        let scripts = plan.face.tables.tables().gsub().and_then(|gsub| gsub.script_list());
        let has_script = |tag: &str| {
            scripts.as_ref().is_ok_and(|list| {
                list.script_records().iter().any(|script| script.script_tag() == tag)
            })
        };
        // The font's scripts decide which shaper runs. Without Thai lookups, it swaps marks itself.
        let script = plan.key.script;
        let are_simple =
            script.is_shaped_by_lookups_alone() || (script == Script::THAI && has_script("thai"));
        let is_indic = script == Script::DEVANAGARI
            && (has_script("dev2") || has_script("deva"))
            && !has_script("dev3");
        // rustybuzz lets a rule's context reach past the syllable.
        let has_syllables =
            is_indic && rules.substitutes_by_syllable && plan.shaper() == Shaper::Harfrust;

        let mut edges = vec![Edge::Unknown; EdgeId::FREE.0.into()];
        edges.push(Edge::FREE);
        let mut letters = Self {
            are_simple,
            letters: CharMap::default(),
            seams: vec![Vec::new(); edges.len()],
            edges,
            edge_ids: [(Edge::Unknown, EdgeId::UNKNOWN), (Edge::FREE, EdgeId::FREE)]
                .into_iter()
                .collect(),
            after_spaces: None,
            between_syllables: has_syllables.then(|| Matcher::of_all(&rules)).flatten(),
            space: nominal(plan, ' ').unwrap_or_default(),
            dotted_circles: nominal(plan, '\u{25cc}')
                .map_or(Vec::new(), |circle| rules.forms_of(&plan.face, circle)),
            scratch: Vec::new(),
            rules,
        };
        let space = letters.get(plan, ' ').last;
        if !are_simple && letters.seam(space, EdgeId::UNKNOWN) == Seam::POSITIONED_IN_CONTEXT {
            letters.after_spaces =
                Matcher::after_spaces(&letters.rules, &letters.edges[usize::from(space.0)]);
        }
        letters
    }

    pub fn bytes(&self) -> usize {
        self.letters.bytes()
            + self.seams.iter().map(|row| 256 + size_of_val(&row[..])).sum::<usize>()
    }

    #[inline(always)]
    pub fn get(&mut self, plan: &Plan, c: char) -> Letter {
        let letter = self.letters.get(c);
        if letter.first == EdgeId::UNLEARNT { self.learn(plan, c) } else { letter }
    }

    #[inline]
    pub fn seam(&mut self, left: EdgeId, right: EdgeId) -> Seam {
        if left == EdgeId::FREE {
            return Seam::empty();
        }
        let known = self.seams[usize::from(left.0)].get(usize::from(right.0)).copied().flatten();
        known.unwrap_or_else(|| self.learn_seam(left, right))
    }

    /// What depends on what between any of a base's `marks` and the letter after them.
    #[inline(never)]
    pub fn seam_of_marks(&mut self, plan: &Plan, marks: &str, right: EdgeId) -> Seam {
        let seam = |mark| {
            let left = self.get(plan, mark).last;
            self.seam(left, right)
        };
        marks.chars().map(seam).collect()
    }

    /// Whether `text` might set off a rule that the seams leave out.
    #[inline]
    pub fn may_trigger(&mut self, plan: &Plan, text: &str) -> bool {
        self.rules.has_triggers() && !text.chars().all(|c| self.get(plan, c).is_simple())
    }

    pub fn can_check(&self, cuts: Cuts) -> bool {
        match cuts {
            Cuts::AfterSpaces => self.after_spaces.is_some(),
            Cuts::BetweenSyllables => self.between_syllables.is_some(),
        }
    }

    /// Whether a positioning rule might match across a cut in the `glyphs` of `text`.
    #[inline]
    pub fn is_positioned_across(
        &mut self,
        cuts: Cuts,
        plan: &Plan,
        text: &str,
        glyphs: &[ShapedGlyph],
        is_cut: impl Fn(usize) -> bool,
    ) -> bool {
        let matcher = match cuts {
            Cuts::AfterSpaces => &mut self.after_spaces,
            Cuts::BetweenSyllables => &mut self.between_syllables,
        };
        let mut previous = None;
        let checked = glyphs.iter().map(|glyph| {
            let starts_cluster = previous.replace(glyph.cluster) != Some(glyph.cluster);
            let is_itself = glyph.id != self.space
                || (starts_cluster && text.as_bytes()[glyph.offset()] == b' ');
            Checked {
                glyph: is_itself.then_some(glyph.id),
                follows_seam: starts_cluster && is_cut(glyph.offset()),
            }
        });
        matcher
            .as_mut()
            .is_none_or(|matcher| matcher.matches_across(&self.rules, &plan.face, checked))
    }

    #[cold]
    fn learn_seam(&mut self, left: EdgeId, right: EdgeId) -> Seam {
        let [left, right] = [left, right].map(|edge| usize::from(edge.0));
        let seam = self.rules.seam(&self.edges[left], &self.edges[right]);
        self.seams[left].resize(self.edges.len().next_multiple_of(64), None);
        *self.seams[left][right].insert(seam)
    }

    #[cold]
    fn learn(&mut self, plan: &Plan, c: char) -> Letter {
        let opaque = |first| Letter { first, last: EdgeId::UNKNOWN, ..Letter::default() };
        let letter = if stands_alone(c) {
            self.simple(plan, c).unwrap_or(opaque(EdgeId::UNKNOWN))
        } else if self.are_simple
            && plan.key.script == Script::THAI
            && Script::of(c) == Script::THAI
        {
            // No Thai mark composes with its base. The shaper takes this one apart, though.
            const SARA_AM: char = '\u{e33}';
            let edge = nominal(plan, c)
                .filter(|_| c != SARA_AM)
                .map(|glyph| self.rules.edge_of_mark(&plan.face, glyph));
            Letter { last: self.id_of(edge.unwrap_or(Edge::Unknown)), ..opaque(EdgeId::PLAIN_MARK) }
        } else {
            opaque(EdgeId::ATTACHED)
        };
        self.letters.set(c, letter);
        letter
    }

    fn simple(&mut self, plan: &Plan, c: char) -> Option<Letter> {
        let nominal = nominal(plan, c).filter(|_| c == ' ' || self.are_simple)?;
        if self.rules.is_trigger(&plan.face, nominal) {
            return None;
        }
        self.scratch.clear();
        plan.shape(c.encode_utf8(&mut [0; 4]), 0..c.len_utf8(), &mut self.scratch);
        let [ShapedGlyph { id, advance, x_offset: 0, y_offset: 0, .. }] = self.scratch[..] else {
            return None;
        };
        let [first, last] = [Ends::FIRST, Ends::LAST]
            .map(|end| self.id_of(self.rules.edge(&plan.face, nominal, end)));
        Some(Letter { first, last, glyph: id, advance: advance.try_into().ok()? })
    }

    fn id_of(&mut self, edge: Edge) -> EdgeId {
        if self.edges.len() == MAX_EDGES && !self.edge_ids.contains_key(&edge) {
            return EdgeId::UNKNOWN;
        }
        *self.edge_ids.entry(edge).or_insert_with_key(|edge| {
            self.edges.push(edge.clone());
            self.seams.push(Vec::new());
            EdgeId(self.edges.len() as u16 - 1)
        })
    }
}

fn nominal(plan: &Plan, c: char) -> Option<GlyphId> {
    plan.face
        .tables
        .charmap()
        .map_unicode(c)?
        .to_u32()
        .try_into()
        .ok()
        .filter(|&id| id != 0)
        .map(GlyphId)
}
