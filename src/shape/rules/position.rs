//! GPOS and the older `kern` table: which glyphs move each other.

use super::builder::{Builder, NotUnderstood, Result, glyph};
use super::{Node, Seam, context, features};
use skrifa::raw::tables::gpos::{
    CursivePos, MarkBasePos, MarkLigPos, MarkMarkPos, PairPos, PairPosFormat2, PositionSubtables,
    ValueRecord,
};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::raw::tables::layout::{CoverageTable, LookupFlag};
use skrifa::raw::{ReadError, TableProvider};

pub(super) fn read<'a>(
    builder: &mut Builder,
    font: &impl TableProvider<'a>,
    with_languages: bool,
) -> Result {
    read_kern(builder, font)?;
    let gpos = match font.gpos() {
        Err(ReadError::TableIsMissing(_)) => return Ok(()),
        other => other?,
    };
    let lookups = gpos.lookup_list()?.lookups();
    let table = features::Table {
        scripts: gpos.script_list()?,
        features: gpos.feature_list()?,
        lookup_count: lookups.len(),
        varies: gpos.feature_variations().is_some(),
    };
    features::read_active(builder, &table, with_languages, |builder, index| {
        use PositionSubtables as Kind;
        let lookup = lookups.get(index)?;
        let subtables = lookup.subtables()?;
        // A mark looks for its base past other marks, whatever the lookup says.
        let attaches_marks = matches!(subtables, Kind::MarkToBase(_) | Kind::MarkToLig(_));
        builder.start_lookup(if attaches_marks {
            LookupFlag::IGNORE_MARKS
        } else {
            lookup.lookup_flag()
        });
        match subtables {
            Kind::Single(_) | Kind::EmptyExtension => Ok(()),
            Kind::Pair(tables) => builder.read_each(tables.iter(), pair),
            Kind::Cursive(tables) => {
                builder.read_each(tables.iter(), |builder, table| match table {
                    CursivePos::Format1(table) => {
                        attach(builder, table.coverage(), table.coverage())
                    }
                    _ => Err(NotUnderstood),
                })
            }
            Kind::MarkToBase(tables) => {
                builder.read_each(tables.iter(), |builder, table| match table {
                    MarkBasePos::Format1(table) => {
                        attach(builder, table.base_coverage(), table.mark_coverage())
                    }
                    _ => Err(NotUnderstood),
                })
            }
            Kind::MarkToLig(tables) => {
                builder.read_each(tables.iter(), |builder, table| match table {
                    MarkLigPos::Format1(table) => {
                        attach(builder, table.ligature_coverage(), table.mark_coverage())
                    }
                    _ => Err(NotUnderstood),
                })
            }
            Kind::MarkToMark(tables) => {
                builder.read_each(tables.iter(), |builder, table| match table {
                    MarkMarkPos::Format1(table) => {
                        attach(builder, table.mark2_coverage(), table.mark1_coverage())
                    }
                    _ => Err(NotUnderstood),
                })
            }
            Kind::Contextual(tables) => builder.read_each(tables.iter(), context::read_plain),
            Kind::ChainContextual(tables) => {
                builder.read_each(tables.iter(), context::read_chained)
            }
        }
    })
}

type Coverage<'a> = std::result::Result<CoverageTable<'a>, ReadError>;

fn attach(builder: &mut Builder, left: Coverage<'_>, right: Coverage<'_>) -> Result {
    let (left, right) = (builder.coverage(left)?, builder.coverage(right)?);
    builder.link(left, right, Seam::BOUND)
}

fn pair(builder: &mut Builder, table: PairPos<'_>) -> Result {
    let table = match table {
        PairPos::Format1(table) => table,
        PairPos::Format2(table) => return class_pairs(builder, &table),
        _ => return Err(NotUnderstood),
    };
    for (left, pairs) in table.coverage()?.iter().zip(table.pair_sets().iter()) {
        let pairs = pairs?.pair_value_records();
        builder.spend(1 + pairs.len())?;
        for pair in pairs.iter() {
            let pair = pair?;
            if has_effect(pair.value_record1(), pair.value_record2()) {
                builder.link(glyph(left), glyph(pair.second_glyph()), Seam::BOUND)?;
            }
        }
    }
    Ok(())
}

fn class_pairs(builder: &mut Builder, table: &PairPosFormat2<'_>) -> Result {
    let (left_classes, right_classes) =
        (context::optional(table.class_def1())?, context::optional(table.class_def2())?);
    let lefts = builder.covered_classes(&table.coverage()?, left_classes.as_ref())?;
    let rights =
        (0..table.class2_count()).map(|class| builder.class(right_classes.as_ref(), class));
    let rights: Vec<Node> = rights.collect::<Result<_>>()?;
    let values = table.class_value_records();
    for (left, left_class) in lefts.into_iter().zip(0..=u16::MAX) {
        builder.spend(1 + rights.len())?;
        let Some(left) = left else { continue };
        for (&right, right_class) in rights.iter().zip(0..) {
            if values
                .get(left_class, right_class)
                .is_some_and(|[first, second]| has_effect(&first, &second))
            {
                builder.link(left, right, Seam::BOUND)?;
            }
        }
    }
    Ok(())
}

/// A pair with a record for its second glyph uses that glyph up, even if the record is all zeros.
fn has_effect(first: &ValueRecord<'_>, second: &ValueRecord<'_>) -> bool {
    second.byte_len() > 0 || first.bytes().is_none_or(|bytes| bytes.iter().any(|&byte| byte != 0))
}

fn read_kern<'a>(builder: &mut Builder, font: &impl TableProvider<'a>) -> Result {
    let kern = match font.kern() {
        Err(ReadError::TableIsMissing(_)) => return Ok(()),
        other => other?,
    };
    builder.start_lookup(LookupFlag::IGNORE_MARKS);
    builder.read_each(kern.subtables(), |builder, table| {
        let (SubtableKind::Format0(table), false) = (table.kind()?, table.is_cross_stream()) else {
            return Err(NotUnderstood);
        };
        // Its pairs are in visual order, which for some scripts is the reverse of the text's.
        table.pairs().iter().try_for_each(|pair| {
            builder.link(glyph(pair.left()), glyph(pair.right()), Seam::BOUND)?;
            builder.link(glyph(pair.right()), glyph(pair.left()), Seam::BOUND)
        })
    })
}
