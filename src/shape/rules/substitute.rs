//! GSUB: what each glyph can turn into, and what it must stand beside for that.

use super::builder::{Builder, NotUnderstood, Result, glyph};
use super::context::{self, Rule};
use super::{Ends, Node, features};
use skrifa::raw::tables::gsub::{
    AlternateSubst, LigatureSubst, MultipleSubst, ReverseChainSingleSubst, SingleSubst,
    SubstitutionSubtables,
};
use skrifa::raw::types::GlyphId16;
use skrifa::raw::{ReadError, TableProvider};

pub(super) fn read<'a>(
    builder: &mut Builder,
    font: &impl TableProvider<'a>,
    with_languages: bool,
) -> Result {
    let gsub = match font.gsub() {
        Err(ReadError::TableIsMissing(_)) => return Ok(()),
        other => other?,
    };
    let lookups = gsub.lookup_list()?.lookups();
    let table = features::Table {
        scripts: gsub.script_list()?,
        features: gsub.feature_list()?,
        lookup_count: lookups.len(),
        varies: gsub.feature_variations().is_some(),
    };
    features::read_active(builder, &table, with_languages, |builder, index| {
        use SubstitutionSubtables as Kind;
        let lookup = lookups.get(index)?;
        builder.start_lookup(lookup.lookup_flag());
        match lookup.subtables()? {
            Kind::Single(tables) => builder.read_each(tables.iter(), single),
            Kind::Multiple(tables) => builder.read_each(tables.iter(), multiple),
            Kind::Alternate(tables) => builder.read_each(tables.iter(), alternate),
            Kind::Ligature(tables) => builder.read_each(tables.iter(), ligature),
            Kind::Contextual(tables) => builder.read_each(tables.iter(), context::read_plain),
            Kind::ChainContextual(tables) => {
                builder.read_each(tables.iter(), context::read_chained)
            }
            Kind::Reverse(tables) => builder.read_each(tables.iter(), reverse),
            Kind::EmptyExtension => Ok(()),
        }
    })
}

fn single(builder: &mut Builder, table: SingleSubst<'_>) -> Result {
    match table {
        SingleSubst::Format1(table) => table.coverage()?.iter().try_for_each(|from| {
            let to =
                GlyphId16::new((from.to_u32() as u16).wrapping_add_signed(table.delta_glyph_id()));
            builder.step(glyph(from), glyph(to), Ends::all())
        }),
        SingleSubst::Format2(table) => {
            let mut pairs = table.coverage()?.iter().zip(table.substitute_glyph_ids());
            pairs.try_for_each(|(from, to)| builder.step(glyph(from), glyph(to.get()), Ends::all()))
        }
        _ => Err(NotUnderstood),
    }
}

fn multiple(builder: &mut Builder, table: MultipleSubst<'_>) -> Result {
    let MultipleSubst::Format1(table) = table else { return Err(NotUnderstood) };
    for (from, sequence) in table.coverage()?.iter().zip(table.sequences().iter()) {
        let glyphs = sequence?.substitute_glyph_ids();
        glyphs
            .iter()
            .try_for_each(|part| builder.step(glyph(from), glyph(part.get()), Ends::empty()))?;
        // An empty sequence deletes the glyph, and leaves some neighbour at the edge.
        for (to, end) in [(glyphs.first(), Ends::FIRST), (glyphs.last(), Ends::LAST)] {
            builder.step(glyph(from), to.map_or(Node::UNKNOWN, |to| glyph(to.get())), end)?;
        }
    }
    Ok(())
}

fn alternate(builder: &mut Builder, table: AlternateSubst<'_>) -> Result {
    let AlternateSubst::Format1(table) = table else { return Err(NotUnderstood) };
    for (from, choices) in table.coverage()?.iter().zip(table.alternate_sets().iter()) {
        builder.spend(1)?;
        for to in choices?.alternate_glyph_ids() {
            builder.step(glyph(from), glyph(to.get()), Ends::all())?;
        }
    }
    Ok(())
}

fn ligature(builder: &mut Builder, table: LigatureSubst<'_>) -> Result {
    let LigatureSubst::Format1(table) = table else { return Err(NotUnderstood) };
    for (first, ligatures) in table.coverage()?.iter().zip(table.ligature_sets().iter()) {
        builder.spend(1)?;
        for ligature in ligatures?.ligatures().iter() {
            let ligature = ligature?;
            let rest = context::glyphs(ligature.component_glyph_ids());
            let ends = if rest.is_empty() { Ends::all() } else { Ends::FIRST };
            builder.step(glyph(first), glyph(ligature.ligature_glyph()), ends)?;
            // Whatever was skipped between the components ends up after the ligature.
            rest.last().map(|&last| builder.step(last, Node::UNKNOWN, Ends::LAST)).transpose()?;
            Rule { input: context::starting_with(glyph(first), rest), ..Rule::default() }
                .add_to(builder)?;
        }
    }
    Ok(())
}

fn reverse(builder: &mut Builder, table: ReverseChainSingleSubst<'_>) -> Result {
    let ReverseChainSingleSubst::Format1(table) = table else { return Err(NotUnderstood) };
    for (from, to) in table.coverage()?.iter().zip(table.substitute_glyph_ids()) {
        builder.step(glyph(from), glyph(to.get()), Ends::all())?;
    }
    let before = context::coverages(builder, table.backtrack_coverages())?;
    let after = context::coverages(builder, table.lookahead_coverages())?;
    Rule { before, input: vec![builder.coverage(table.coverage())?], after, calls: &[] }
        .add_to(builder)
}
