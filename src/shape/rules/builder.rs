//! Collects steps and links while a font's lookups are read, within a bound on the work.

use super::{Ends, Link, Node, Rules, Seam, Sequence, Step};
use foldhash::{HashMap, HashSet};
use skrifa::raw::ReadError;
use skrifa::raw::tables::layout::{ClassDef, CoverageTable, LookupFlag};
use skrifa::raw::types::GlyphId;

/// Tables can share their parts, so a small hostile font can describe endless rules. Real ones
/// stay far below this.
const MAX_WORK: usize = 4_000_000;

/// More pairs than this are too many to check one by one, so they are not listed.
const MAX_POSITIONING_PAIRS: usize = 2048;

/// The font has something that is damaged, too large or of a format that is not read here.
pub(super) struct NotUnderstood;

impl From<ReadError> for NotUnderstood {
    fn from(_: ReadError) -> Self {
        Self
    }
}

pub(super) type Result<T = ()> = std::result::Result<T, NotUnderstood>;

#[derive(Default)]
pub(super) struct Builder {
    steps: Vec<Step>,
    links: HashSet<(Node, Node, u8)>,
    /// Sets by the address of their table and their class, if they have one.
    sets: HashMap<(usize, Option<u32>), Node>,
    /// How many glyphs each set has.
    set_sizes: Vec<u32>,
    glyph_count: u32,
    triggers: Vec<Node>,
    work: usize,
    /// The glyph classes that the current lookup passes over.
    skipped: Vec<Node>,
    pub is_positioning: bool,
    positioning: Vec<Sequence>,
    lacks_positioning: bool,
    /// Whether some substituting feature is not held to one syllable.
    pub substitutes_freely: bool,
    /// The lookups that the current one calls.
    pub called: Vec<u16>,
}

impl Builder {
    pub fn new(glyph_count: u32) -> Self {
        Self { glyph_count, ..Self::default() }
    }

    pub fn spend(&mut self, work: usize) -> Result {
        self.work += work;
        if self.work > MAX_WORK { Err(NotUnderstood) } else { Ok(()) }
    }

    pub fn start_lookup(&mut self, flag: LookupFlag) {
        let filters_marks = flag.contains(LookupFlag::USE_MARK_FILTERING_SET)
            || flag.mark_attachment_class().is_some();
        let classes = [
            (Node::BASES, flag.contains(LookupFlag::IGNORE_BASE_GLYPHS)),
            (Node::LIGATURES, flag.contains(LookupFlag::IGNORE_LIGATURES)),
            (Node::MARKS, flag.contains(LookupFlag::IGNORE_MARKS) || filters_marks),
        ];
        self.skipped =
            classes.into_iter().filter_map(|(class, skipped)| skipped.then_some(class)).collect();
    }

    pub fn read_each<T>(
        &mut self,
        mut subtables: impl Iterator<Item = std::result::Result<T, ReadError>>,
        read: impl Fn(&mut Self, T) -> Result,
    ) -> Result {
        subtables.try_for_each(|table| self.spend(1).and_then(|()| read(self, table?)))
    }

    pub fn step(&mut self, from: Node, to: Node, ends: Ends) -> Result {
        if let Some(set) = to.0.checked_sub(Node::FIRST_SET) {
            self.set_sizes[set as usize] += 1;
        }
        self.steps.push(Step { from: from.as_glyph().ok_or(NotUnderstood)?, ends, to });
        self.spend(1)
    }

    /// Notes that the current lookup matches `left` and then `right`, with anything that it skips between.
    pub fn link(&mut self, left: Node, right: Node, seam: Seam) -> Result {
        self.links.insert((left, right, seam.bits()));
        if self.is_positioning && seam == Seam::BOUND {
            self.lacks_positioning |= self.positioning.len() >= MAX_POSITIONING_PAIRS;
            if !self.lacks_positioning {
                self.positioning
                    .push(Sequence { nodes: vec![left, right], skipped: self.skipped.clone() });
            }
        }
        let when_skipping = if seam == Seam::POSITIONED_IN_CONTEXT { seam } else { Seam::BOUND };
        for &skipped in &self.skipped {
            let between = self.skipped.iter().map(|&other| (skipped, other));
            let pairs = between.chain([(left, skipped), (skipped, right)]);
            self.links.extend(pairs.map(|(left, right)| (left, right, when_skipping.bits())));
        }
        self.spend(1)
    }

    /// Makes a trigger for a rule that matches `nodes` in turn, if it goes on past a set of most
    /// glyphs and has a rare one too. Returns whether it did, so that the rule needs no links.
    pub fn defer_to_trigger(&mut self, nodes: &[Node]) -> bool {
        const RARE: u32 = 16;
        let size = |node: &Node| match node.0.checked_sub(Node::FIRST_SET) {
            Some(set) => self.set_sizes[set as usize],
            None if node.as_glyph().is_some() => 1,
            None => u32::MAX,
        };
        let passes_anything =
            nodes.iter().rev().skip(1).any(|node| size(node) > self.glyph_count / 10 * 9);
        let rarest = nodes
            .iter()
            .copied()
            .min_by_key(size)
            .filter(|node| passes_anything && size(node) <= RARE);
        self.triggers.extend(rarest);
        rarest.is_some()
    }

    /// Notes a contextual positioning rule that matches `nodes` in turn.
    pub fn positioning_context(&mut self, nodes: Vec<Node>) -> Result {
        nodes
            .windows(2)
            .try_for_each(|pair| self.link(pair[0], pair[1], Seam::POSITIONED_IN_CONTEXT))?;
        self.positioning.push(Sequence { nodes, skipped: self.skipped.clone() });
        Ok(())
    }

    fn set_of(&mut self, glyphs: impl IntoIterator<Item = GlyphId>) -> Result<Node> {
        let set = Node(Node::FIRST_SET + self.set_sizes.len() as u32);
        self.set_sizes.push(0);
        glyphs.into_iter().try_for_each(|member| self.step(glyph(member), set, Ends::all()))?;
        Ok(set)
    }

    pub fn coverage(
        &mut self,
        table: std::result::Result<CoverageTable<'_>, ReadError>,
    ) -> Result<Node> {
        let table = table?;
        let key = (table.offset_data().as_bytes().as_ptr().addr(), None);
        if let Some(&set) = self.sets.get(&key) {
            return Ok(set);
        }
        let set = self.set_of(table.iter())?;
        self.sets.insert(key, set);
        Ok(set)
    }

    /// The set for one class of a table. Class 0 is whatever the table leaves out.
    pub fn class(&mut self, table: Option<&ClassDef<'_>>, class: u16) -> Result<Node> {
        let Some(table) = table.filter(|_| class != 0) else { return Ok(Node::EVERY) };
        let address = table.offset_data().as_bytes().as_ptr().addr();
        // The entry for class 0 only records that the table was read.
        if self.sets.insert((address, Some(0)), Node::EVERY).is_none() {
            for (member, class) in table.iter() {
                self.spend(1)?;
                if class != 0 {
                    let set = self.class_set(address, class)?;
                    self.step(glyph(member), set, Ends::all())?;
                }
            }
        }
        self.class_set(address, class.into())
    }

    fn class_set(&mut self, address: usize, class: u32) -> Result<Node> {
        if let Some(&set) = self.sets.get(&(address, Some(class))) {
            return Ok(set);
        }
        let set = self.set_of([])?;
        self.sets.insert((address, Some(class)), set);
        Ok(set)
    }

    /// The covered glyphs of each class, class 0 included, indexed by class.
    pub fn covered_classes(
        &mut self,
        coverage: &CoverageTable<'_>,
        classes: Option<&ClassDef<'_>>,
    ) -> Result<Vec<Option<Node>>> {
        let mut sets = Vec::new();
        for member in coverage.iter() {
            let class = usize::from(classes.map_or(0, |classes| classes.get(member)) as u16);
            if class >= sets.len() {
                self.spend(class)?;
                sets.resize(class + 1, None);
            }
            let set = match sets[class] {
                Some(set) => set,
                None => *sets[class].insert(self.set_of([])?),
            };
            self.step(glyph(member), set, Ends::all())?;
        }
        Ok(sets)
    }

    pub fn finish(self) -> Rules {
        let links = self.links.into_iter().map(|(left, right, seam)| Link {
            left,
            right,
            seam: Seam::from_bits_retain(seam),
        });
        let links = sorted(links.collect());
        Rules {
            steps: sorted(self.steps),
            right_nodes: sorted(links.iter().map(|link| link.right).collect()),
            links,
            triggers: sorted(self.triggers),
            positioning: self.positioning,
            has_all_positioning: !self.lacks_positioning,
            substitutes_by_syllable: !self.substitutes_freely,
        }
    }
}

pub(super) fn glyph(id: impl Into<GlyphId>) -> Node {
    // A loaded font has no glyph past 16 bits, so any such id stands for one that never comes.
    Node(id.into().to_u32().min(0xffff))
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items.shrink_to_fit();
    items
}
