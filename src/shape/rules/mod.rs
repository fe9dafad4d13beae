//! What a face's lookups can see across the seam between two characters.
//!
//! Every rule of every lookup that might be active is boiled down to two relations over *nodes*,
//! which are glyphs and sets of glyphs: the **steps** from a glyph to what it is a member of or can
//! turn into, and the **links** between nodes that some rule matches side by side. If no link joins
//! what the two characters can become, no lookup ever matches across the seam, so shaping each side
//! alone gives exactly what shaping both together does.
//!
//! A rule with "almost any glyph" inside it would link everything. Its rarest set becomes a
//! **trigger** instead: text that cannot produce a glyph of that set cannot match the rule.
//!
//! Doubt always errs towards a link. A font with anything not understood has no `Rules` at all.

mod builder;
mod context;
mod features;
mod matcher;
mod position;
mod substitute;

pub(super) use matcher::{Checked, Matcher};

use crate::GlyphId;
use crate::font::Face;
use builder::Builder;
use skrifa::raw::TableProvider;

/// A glyph, or a set of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u32);

impl Node {
    /// The set of all glyphs.
    const EVERY: Self = Self(0x1_0000);
    /// The glyph classes that a lookup can skip.
    const BASES: Self = Self(0x1_0001);
    const LIGATURES: Self = Self(0x1_0002);
    const MARKS: Self = Self(0x1_0003);
    /// Where a step leads when there is no telling which glyph comes to stand at the edge.
    const UNKNOWN: Self = Self(0x1_0004);
    const FIRST_SET: u32 = 0x1_0005;

    fn as_glyph(self) -> Option<u16> {
        self.0.try_into().ok()
    }
}

bitflags::bitflags! {
    /// Which side of a seam is shaped differently because of the other. Empty means a safe cut.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) struct Seam: u8 {
        const LEFT_DEPENDS = 1;
        const RIGHT_DEPENDS = 2;
        /// A contextual positioning rule may match across it. Unlike the others, that can be
        /// settled after shaping, since such rules see the final glyphs.
        const POSITIONED_IN_CONTEXT = 4;
    }

    /// The ends of a character's glyphs, in text order.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub(super) struct Ends: u8 {
        const FIRST = 1;
        const LAST = 2;
    }
}

impl Seam {
    const BOUND: Self = Self::LEFT_DEPENDS.union(Self::RIGHT_DEPENDS);
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    from: u16,
    /// The ends at which `to` can stand in the place of `from`.
    ends: Ends,
    to: Node,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Link {
    left: Node,
    right: Node,
    seam: Seam,
}

pub(super) struct Rules {
    /// These four are sorted.
    steps: Vec<Step>,
    links: Vec<Link>,
    right_nodes: Vec<Node>,
    triggers: Vec<Node>,
    /// Every contextual positioning rule, and the others too unless there are very many.
    positioning: Vec<Sequence>,
    has_all_positioning: bool,
    /// Whether an Indic shaper keeps every substitution within one syllable.
    pub substitutes_by_syllable: bool,
}

/// What one rule matches, in text order, and the glyph classes that it passes over.
struct Sequence {
    nodes: Vec<Node>,
    skipped: Vec<Node>,
}

/// All that rules can tell of one end of a character. Characters with equal edges are
/// interchangeable as context.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Edge {
    Unknown,
    Known {
        /// The linked nodes that it is or can become, sorted.
        nodes: Vec<Node>,
        /// The glyph, if lookups can replace it: then what it is depends on when a rule looks.
        changing: Option<GlyphId>,
    },
}

impl Edge {
    /// An edge that no rule can see.
    pub const FREE: Self = Self::Known { nodes: Vec::new(), changing: None };
}

impl Rules {
    /// Reads the lookups that any script might use, with or without those of particular languages.
    pub fn read(face: &Face, with_languages: bool) -> Option<Self> {
        let tables = face.tables.tables();
        if tables.morx().is_ok() || tables.mort().is_ok() || tables.kerx().is_ok() {
            return None;
        }
        let mut builder = Builder::new(face.tables.num_glyphs());
        substitute::read(&mut builder, &tables, with_languages).ok()?;
        builder.is_positioning = true;
        position::read(&mut builder, &tables, with_languages).ok()?;
        Some(builder.finish())
    }

    /// The edge at one `end` of a character that starts out as `glyph`.
    pub fn edge(&self, face: &Face, glyph: GlyphId, end: Ends) -> Edge {
        self.reach(face, glyph, end).map_or(Edge::Unknown, |nodes| self.linked(nodes, glyph, end))
    }

    /// What a mark adds to the last edge of its base. A lookup that passes over the mark comes to
    /// the base, whose own edge answers for that.
    pub fn edge_of_mark(&self, face: &Face, glyph: GlyphId) -> Edge {
        let Some(mut nodes) = self.reach(face, glyph, Ends::LAST) else { return Edge::Unknown };
        let mut steps = nodes
            .iter()
            .filter_map(|node| node.as_glyph())
            .flat_map(|glyph| self.steps_from(glyph));
        let can_split = steps.any(|step| step.ends == Ends::LAST);
        if can_split || !nodes.contains(&Node::MARKS) {
            return Edge::Unknown;
        }
        nodes.retain(|&node| node != Node::MARKS);
        self.linked(nodes, glyph, Ends::LAST)
    }

    /// Whether some rules are left out of the links, so that text must be checked for their triggers.
    pub fn has_triggers(&self) -> bool {
        !self.triggers.is_empty()
    }

    /// Whether `glyph` can become, in whole or in part, one that a left-out rule needs.
    pub fn is_trigger(&self, face: &Face, glyph: GlyphId) -> bool {
        let triggers =
            |nodes: Vec<Node>| nodes.iter().any(|node| self.triggers.binary_search(node).is_ok());
        self.has_triggers() && self.reach(face, glyph, Ends::empty()).is_none_or(triggers)
    }

    /// The glyphs that `glyph` can become, in whole or in part, itself included.
    pub fn forms_of(&self, face: &Face, glyph: GlyphId) -> Vec<GlyphId> {
        let nodes = self.reach(face, glyph, Ends::empty()).unwrap_or(vec![Node(glyph.0.into())]);
        nodes.into_iter().filter_map(Node::as_glyph).map(GlyphId).collect()
    }

    /// What depends on what when `left` ends where `right` starts.
    pub fn seam(&self, left: &Edge, right: &Edge) -> Seam {
        let all = |links: &[Link]| links.iter().map(|link| link.seam).collect::<Seam>();
        let reaching = |links: &[Link]| match right {
            Edge::Unknown => all(links),
            Edge::Known { nodes, .. } => {
                nodes.iter().map(|&node| all(equal_range(links, node, |link| link.right))).collect()
            }
        };
        match left {
            Edge::Unknown => self.links.chunk_by(|a, b| a.left == b.left).map(reaching).collect(),
            Edge::Known { nodes, .. } => {
                nodes.iter().map(|&node| reaching(self.links_from(node))).collect()
            }
        }
    }

    /// Every node that `glyph` can come to be at `end`, unless there is no telling; for no end, anywhere.
    fn reach(&self, face: &Face, glyph: GlyphId, end: Ends) -> Option<Vec<Node>> {
        /// Past this, a linear search for repeats would be slow, and the answer of little use.
        const MAX_NODES: usize = 2048;
        let mut nodes = Vec::with_capacity(8);
        nodes.extend([Node::EVERY, Node(glyph.0.into())]);
        let mut visited = 0;
        while let Some(&node) = nodes.get(visited) {
            visited += 1;
            if (node == Node::UNKNOWN && !end.is_empty()) || nodes.len() > MAX_NODES {
                return None;
            }
            let Some(from) = node.as_glyph() else { continue };
            let steps = self.steps_from(from).iter().filter(|step| step.ends.contains(end));
            for next in steps.map(|step| step.to).chain(classes_of(face, from).iter().copied()) {
                if !nodes.contains(&next) {
                    nodes.push(next);
                }
            }
        }
        Some(nodes)
    }

    /// Keeps the nodes that some rule can see from beyond `end`.
    fn linked(&self, mut nodes: Vec<Node>, glyph: GlyphId, end: Ends) -> Edge {
        let changes = nodes.iter().filter_map(|node| node.as_glyph()).any(|other| other != glyph.0);
        nodes.retain(|&node| match end {
            Ends::LAST => self.links.binary_search_by_key(&node, |link| link.left).is_ok(),
            _ => self.right_nodes.binary_search(&node).is_ok(),
        });
        nodes.sort_unstable();
        Edge::Known { changing: (changes && !nodes.is_empty()).then_some(glyph), nodes }
    }

    fn steps_from(&self, glyph: u16) -> &[Step] {
        // Most glyphs have no step, or one or two.
        let rest = &self.steps[self.steps.partition_point(|step| step.from < glyph)..];
        &rest[..rest.iter().take_while(|step| step.from == glyph).count()]
    }

    fn links_from(&self, node: Node) -> &[Link] {
        equal_range(&self.links, node, |link| link.left)
    }
}

/// The classes as which a lookup might pass over `glyph`.
fn classes_of(face: &Face, glyph: u16) -> &'static [Node] {
    let classes = face.tables.tables().gdef().ok().and_then(|gdef| gdef.glyph_class_def()?.ok());
    match classes.map(|classes| classes.get(glyph)) {
        Some(1) => &[Node::BASES],
        Some(2) => &[Node::LIGATURES],
        Some(3) => &[Node::MARKS],
        Some(_) => &[],
        // The shaper guesses from the character, and never takes a letter for a mark.
        None => &[Node::BASES, Node::LIGATURES],
    }
}

fn equal_range<T, K: Ord>(sorted: &[T], wanted: K, key: impl Fn(&T) -> K) -> &[T] {
    let rest = &sorted[sorted.partition_point(|item| key(item) < wanted)..];
    &rest[..rest.partition_point(|item| key(item) == wanted)]
}
