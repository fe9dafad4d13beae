//! Contextual lookups, which GSUB and GPOS share.

use super::builder::{Builder, NotUnderstood, Result, glyph};
use super::{Node, Seam};
use skrifa::raw::tables::layout::{
    ChainedSequenceContext, ClassDef, CoverageTable, SequenceContext, SequenceLookupRecord,
};
use skrifa::raw::types::{BigEndian, GlyphId16};
use skrifa::raw::{ArrayOfOffsets, ReadError};

/// One rule. As in the font, `before` runs away from the input.
#[derive(Default)]
pub(super) struct Rule<'a> {
    pub before: Vec<Node>,
    pub input: Vec<Node>,
    pub after: Vec<Node>,
    pub calls: &'a [SequenceLookupRecord],
}

impl Rule<'_> {
    pub fn add_to(self, builder: &mut Builder) -> Result {
        builder.spend(1 + self.calls.len())?;
        builder.called.extend(self.calls.iter().map(SequenceLookupRecord::lookup_list_index));
        let sequence: Vec<_> =
            self.before.iter().rev().chain(&self.input).chain(&self.after).copied().collect();
        if builder.is_positioning {
            return builder.positioning_context(sequence);
        }
        if builder.defer_to_trigger(&sequence) {
            return Ok(());
        }
        for (index, pair) in sequence.windows(2).enumerate() {
            // The outermost glyph of the context is only looked at, and nothing beyond it is.
            let mut seam = Seam::BOUND;
            seam.set(Seam::LEFT_DEPENDS, index > 0 || self.before.is_empty());
            seam.set(Seam::RIGHT_DEPENDS, index + 2 < sequence.len() || self.after.is_empty());
            builder.link(pair[0], pair[1], seam)?;
        }
        Ok(())
    }
}

pub(super) fn read_plain(builder: &mut Builder, table: SequenceContext<'_>) -> Result {
    match table {
        SequenceContext::Format1(table) => {
            for (first, rules) in table.coverage()?.iter().zip(table.seq_rule_sets().iter()) {
                builder.spend(1)?;
                for rule in rules.transpose()?.iter().flat_map(|rules| rules.seq_rules().iter()) {
                    let rule = rule?;
                    let input = starting_with(glyph(first), glyphs(rule.input_sequence()));
                    Rule { input, calls: rule.seq_lookup_records(), ..Rule::default() }
                        .add_to(builder)?;
                }
            }
        }
        SequenceContext::Format2(table) => {
            let class_def = optional(table.class_def())?;
            let firsts = builder.covered_classes(&table.coverage()?, class_def.as_ref())?;
            for (first, rules) in firsts.into_iter().zip(table.class_seq_rule_sets().iter()) {
                let (Some(first), Some(rules)) = (first, rules) else { continue };
                for rule in rules?.class_seq_rules().iter() {
                    let rule = rule?;
                    let input =
                        starting_with(first, classes(builder, &class_def, rule.input_sequence())?);
                    Rule { input, calls: rule.seq_lookup_records(), ..Rule::default() }
                        .add_to(builder)?;
                }
            }
        }
        SequenceContext::Format3(table) => {
            let input = coverages(builder, table.coverages())?;
            Rule { input, calls: table.seq_lookup_records(), ..Rule::default() }.add_to(builder)?;
        }
        _ => return Err(NotUnderstood),
    }
    Ok(())
}

pub(super) fn read_chained(builder: &mut Builder, table: ChainedSequenceContext<'_>) -> Result {
    match table {
        ChainedSequenceContext::Format1(table) => {
            for (first, rules) in table.coverage()?.iter().zip(table.chained_seq_rule_sets().iter())
            {
                builder.spend(1)?;
                for rule in
                    rules.transpose()?.iter().flat_map(|rules| rules.chained_seq_rules().iter())
                {
                    let rule = rule?;
                    let (before, after) =
                        (glyphs(rule.backtrack_sequence()), glyphs(rule.lookahead_sequence()));
                    let input = starting_with(glyph(first), glyphs(rule.input_sequence()));
                    Rule { before, input, after, calls: rule.seq_lookup_records() }
                        .add_to(builder)?;
                }
            }
        }
        ChainedSequenceContext::Format2(table) => {
            let (behind, ahead) =
                (optional(table.backtrack_class_def())?, optional(table.lookahead_class_def())?);
            let within = optional(table.input_class_def())?;
            let firsts = builder.covered_classes(&table.coverage()?, within.as_ref())?;
            for (first, rules) in firsts.into_iter().zip(table.chained_class_seq_rule_sets().iter())
            {
                let (Some(first), Some(rules)) = (first, rules) else { continue };
                for rule in rules?.chained_class_seq_rules().iter() {
                    let rule = rule?;
                    let before = classes(builder, &behind, rule.backtrack_sequence())?;
                    let input =
                        starting_with(first, classes(builder, &within, rule.input_sequence())?);
                    let after = classes(builder, &ahead, rule.lookahead_sequence())?;
                    Rule { before, input, after, calls: rule.seq_lookup_records() }
                        .add_to(builder)?;
                }
            }
        }
        ChainedSequenceContext::Format3(table) => {
            let before = coverages(builder, table.backtrack_coverages())?;
            let input = coverages(builder, table.input_coverages())?;
            let after = coverages(builder, table.lookahead_coverages())?;
            Rule { before, input, after, calls: table.seq_lookup_records() }.add_to(builder)?;
        }
        _ => return Err(NotUnderstood),
    }
    Ok(())
}

pub(super) fn glyphs(ids: &[BigEndian<GlyphId16>]) -> Vec<Node> {
    ids.iter().map(|id| glyph(id.get())).collect()
}

pub(super) fn starting_with(first: Node, mut rest: Vec<Node>) -> Vec<Node> {
    rest.insert(0, first);
    rest
}

pub(super) fn coverages<'a>(
    builder: &mut Builder,
    tables: ArrayOfOffsets<'a, CoverageTable<'a>>,
) -> Result<Vec<Node>> {
    tables.iter().map(|table| builder.coverage(table)).collect()
}

/// A class table may be left out, which puts every glyph in class 0.
pub(super) fn optional(
    table: std::result::Result<ClassDef<'_>, ReadError>,
) -> Result<Option<ClassDef<'_>>> {
    match table {
        Err(ReadError::NullOffset) => Ok(None),
        other => Ok(Some(other?)),
    }
}

fn classes(
    builder: &mut Builder,
    table: &Option<ClassDef<'_>>,
    classes: &[BigEndian<u16>],
) -> Result<Vec<Node>> {
    classes.iter().map(|class| builder.class(table.as_ref(), class.get())).collect()
}
