//! Text that sets off a font's own ligatures, kerning and contextual rules.

use fastrand::Rng;
use std::collections::BTreeMap;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable};
use ttf_parser::opentype_layout::{ChainedContextLookup, ClassDefinition, ContextLookup, Coverage};
use ttf_parser::{Face, GlyphId};

/// How many times a rule over sets of glyphs is tried with other members.
const SAMPLES: usize = 4;

pub struct Sequences {
    /// Grouped by the subtable that they came from, so that a large one does not drown the others.
    pub groups: Vec<Vec<String>>,
    pub chars: Vec<char>,
}

struct Collector<'a> {
    random: &'a mut Rng,
    /// Text that can become each glyph.
    spellings: BTreeMap<u16, String>,
    group: Vec<String>,
}

pub fn read(bytes: &[u8], random: &mut Rng) -> Sequences {
    let face = Face::parse(bytes, 0).unwrap();
    let mut chars = Vec::new();
    for table in
        face.tables().cmap.unwrap().subtables.into_iter().filter(|table| table.is_unicode())
    {
        table.codepoints(|code| {
            chars.extend(
                char::from_u32(code).filter(|&c| !c.is_control() && face.glyph_index(c).is_some()),
            )
        });
    }
    let spellings =
        chars.iter().rev().map(|&c| (face.glyph_index(c).unwrap().0, c.to_string())).collect();
    let mut collector = Collector { random, spellings, group: Vec::new() };
    let mut groups = Vec::new();
    for lookup in face.tables().gsub.iter().flat_map(|table| table.lookups) {
        for table in lookup.subtables.into_iter() {
            collector.substitution(table);
            groups.push(std::mem::take(&mut collector.group));
        }
    }
    for lookup in face.tables().gpos.iter().flat_map(|table| table.lookups) {
        for table in lookup.subtables.into_iter() {
            collector.positioning(table);
            groups.push(std::mem::take(&mut collector.group));
        }
    }
    groups.retain(|group| !group.is_empty());
    Sequences { groups, chars }
}

impl Collector<'_> {
    /// The spellable glyphs in a coverage table, with their indices.
    fn covered(&self, coverage: Coverage<'_>) -> Vec<(u16, u16)> {
        self.spellings
            .keys()
            .filter_map(|&glyph| Some((glyph, coverage.get(GlyphId(glyph))?)))
            .collect()
    }

    fn members(&self, coverage: Option<Coverage<'_>>) -> Vec<u16> {
        coverage
            .into_iter()
            .flat_map(|coverage| self.covered(coverage))
            .map(|(glyph, _)| glyph)
            .collect()
    }

    fn classes(&self, table: ClassDefinition<'_>) -> BTreeMap<u16, Vec<u16>> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        self.spellings
            .keys()
            .for_each(|&glyph| classes.entry(table.get(GlyphId(glyph))).or_default().push(glyph));
        classes
    }

    fn spell(&self, glyphs: impl IntoIterator<Item = u16>) -> Option<String> {
        glyphs.into_iter().map(|glyph| self.spellings.get(&glyph).cloned()).collect()
    }

    fn add(&mut self, glyphs: impl IntoIterator<Item = u16>) {
        self.group.extend(self.spell(glyphs));
    }

    /// Adds a glyph from each set in turn, and a space wherever a set has one as often as not.
    fn sample(&mut self, sets: &[Option<&Vec<u16>>]) {
        for _ in 0..SAMPLES {
            let choose = |set: &Option<&Vec<u16>>| {
                let space = set
                    .and_then(|set| set.iter().take(8).find(|glyph| self.spellings[glyph] == " "));
                space.filter(|_| self.random.bool()).or(self.random.choice((*set)?)).copied()
            };
            if let Some(glyphs) = sets.iter().map(choose).collect::<Option<Vec<_>>>() {
                self.add(glyphs);
            }
        }
    }

    fn learn(&mut self, glyph: Option<GlyphId>, from: impl IntoIterator<Item = u16>) {
        if let (Some(glyph), Some(text)) = (glyph, self.spell(from)) {
            self.spellings.entry(glyph.0).or_insert(text);
        }
    }

    fn substitution(&mut self, table: SubstitutionSubtable<'_>) {
        match table {
            SubstitutionSubtable::Single(table) => {
                for (glyph, index) in self.covered(table.coverage()) {
                    let to = match table {
                        SingleSubstitution::Format1 { delta, .. } => {
                            Some(GlyphId(glyph.wrapping_add_signed(delta)))
                        }
                        SingleSubstitution::Format2 { substitutes, .. } => substitutes.get(index),
                    };
                    self.learn(to, [glyph]);
                }
            }
            SubstitutionSubtable::Ligature(table) => {
                for (first, index) in self.covered(table.coverage) {
                    for ligature in table.ligature_sets.get(index).into_iter().flatten() {
                        let parts = || {
                            [first]
                                .into_iter()
                                .chain(ligature.components.into_iter().map(|glyph| glyph.0))
                        };
                        self.learn(Some(ligature.glyph), parts());
                        self.add(parts());
                    }
                }
            }
            SubstitutionSubtable::Context(table) => self.context(table),
            SubstitutionSubtable::ChainContext(table) => self.chain(table),
            other => self.sample(&[Some(&self.members(Some(other.coverage())))]),
        }
    }

    fn positioning(&mut self, table: PositioningSubtable<'_>) {
        let firsts = self.members(Some(table.coverage()));
        match table {
            PositioningSubtable::Pair(PairAdjustment::Format1 { coverage, sets }) => {
                for (first, index) in self.covered(coverage) {
                    let Some(pairs) = sets.get(index) else { continue };
                    let seconds: Vec<_> = self
                        .spellings
                        .keys()
                        .copied()
                        .filter(|&second| pairs.get(GlyphId(second)).is_some())
                        .collect();
                    self.sample(&[Some(&vec![first]), Some(&seconds)]);
                }
            }
            PositioningSubtable::Pair(PairAdjustment::Format2 { classes, .. }) => {
                for seconds in self.classes(classes.1).values() {
                    self.sample(&[Some(&firsts), Some(seconds)]);
                }
            }
            PositioningSubtable::MarkToBase(table) => {
                self.sample(&[Some(&self.members(Some(table.base_coverage))), Some(&firsts)])
            }
            PositioningSubtable::Context(table) => self.context(table),
            PositioningSubtable::ChainContext(table) => self.chain(table),
            _ => self.sample(&[Some(&firsts), Some(&firsts)]),
        }
    }

    fn context(&mut self, table: ContextLookup<'_>) {
        match table {
            ContextLookup::Format1 { coverage, sets } => {
                for (first, index) in self.covered(coverage) {
                    sets.get(index)
                        .into_iter()
                        .flatten()
                        .for_each(|rule| self.add([first].into_iter().chain(rule.input)));
                }
            }
            ContextLookup::Format2 { classes, sets, .. } => {
                let classes = self.classes(classes);
                for (&first, rule) in classes.keys().flat_map(|first| {
                    sets.get(*first).into_iter().flatten().map(move |rule| (first, rule))
                }) {
                    self.sample(
                        &[first]
                            .into_iter()
                            .chain(rule.input)
                            .map(|class| classes.get(&class))
                            .collect::<Vec<_>>(),
                    );
                }
            }
            ContextLookup::Format3 { coverage, coverages, .. } => {
                let rest = (0..coverages.len()).map(|index| coverages.get(index));
                self.sample_coverages([Some(coverage)].into_iter().chain(rest));
            }
        }
    }

    fn chain(&mut self, table: ChainedContextLookup<'_>) {
        match table {
            ChainedContextLookup::Format1 { coverage, sets } => {
                for (first, index) in self.covered(coverage) {
                    for rule in sets.get(index).into_iter().flatten() {
                        let before: Vec<_> = rule.backtrack.into_iter().collect();
                        self.add(
                            before
                                .into_iter()
                                .rev()
                                .chain([first])
                                .chain(rule.input)
                                .chain(rule.lookahead),
                        );
                    }
                }
            }
            ChainedContextLookup::Format2 {
                backtrack_classes,
                input_classes,
                lookahead_classes,
                sets,
                ..
            } => {
                let [behind, within, ahead] = [backtrack_classes, input_classes, lookahead_classes]
                    .map(|table| self.classes(table));
                for (&first, rule) in within.keys().flat_map(|first| {
                    sets.get(*first).into_iter().flatten().map(move |rule| (first, rule))
                }) {
                    let mut sequence: Vec<_> =
                        rule.backtrack.into_iter().map(|class| behind.get(&class)).collect();
                    sequence.reverse();
                    sequence.extend(
                        [first].into_iter().chain(rule.input).map(|class| within.get(&class)),
                    );
                    sequence.extend(rule.lookahead.into_iter().map(|class| ahead.get(&class)));
                    self.sample(&sequence);
                }
            }
            ChainedContextLookup::Format3 {
                coverage,
                backtrack_coverages,
                input_coverages,
                lookahead_coverages,
                ..
            } => {
                let [before, input, after] =
                    [backtrack_coverages, input_coverages, lookahead_coverages]
                        .map(|tables| (0..tables.len()).map(move |index| tables.get(index)));
                self.sample_coverages(
                    before.rev().chain([Some(coverage)]).chain(input).chain(after),
                );
            }
        }
    }

    fn sample_coverages<'a>(&mut self, coverages: impl Iterator<Item = Option<Coverage<'a>>>) {
        let sets: Vec<_> = coverages.map(|coverage| self.members(coverage)).collect();
        self.sample(&sets.iter().map(Some).collect::<Vec<_>>());
    }
}
