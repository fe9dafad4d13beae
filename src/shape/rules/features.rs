//! Which lookups of a GSUB or GPOS table might run.

use super::builder::{Builder, NotUnderstood, Result};
use skrifa::Tag;
use skrifa::raw::tables::layout::{FeatureList, ScriptList};

/// Every feature that a shaper turns on by itself for horizontal text, in any script.
/// Those for fractions are left out: text with a fraction slash is never cut.
const ON_BY_DEFAULT: &str = "abvf abvm abvs akhn blwf blwm blws calt ccmp cfar cjct clig curs dist fin2 fin3 \
    fina half haln init isol kern liga ljmo locl ltra ltrm mark med2 medi mkmk mset nukt pref pres pstf \
    psts rclt rkrf rlig rphf rtla rtlm rvrn stch tjmo trak vatu vjmo Harf HARF Buzz BUZZ";

/// The features that an Indic shaper applies to one syllable at a time, wherever that stands.
const BY_SYLLABLE: &str =
    "abvf abvs akhn blwf blws ccmp cjct half haln locl nukt pref pres pstf psts rkrf rphf vatu";

pub(super) struct Table<'a> {
    pub scripts: ScriptList<'a>,
    pub features: FeatureList<'a>,
    pub lookup_count: usize,
    /// Whether features swap their lookups along a variable font's axes.
    pub varies: bool,
}

/// Calls `read` once for each lookup that might run, with those that others call.
pub(super) fn read_active(
    builder: &mut Builder,
    table: &Table<'_>,
    with_languages: bool,
    mut read: impl FnMut(&mut Builder, usize) -> Result,
) -> Result {
    list_active(builder, table, with_languages)?;
    if table.varies {
        builder.substitutes_freely = true;
        builder.called.extend((0..table.lookup_count).map(|index| index as u16));
    }
    let mut unread = vec![true; table.lookup_count];
    while let Some(index) = builder.called.pop() {
        if unread.get_mut(usize::from(index)).is_some_and(std::mem::take) {
            read(builder, index.into())?;
        }
    }
    Ok(())
}

fn list_active(
    builder: &mut Builder,
    Table { scripts, features, .. }: &Table<'_>,
    with_languages: bool,
) -> Result {
    let records = features.feature_records();
    let mut active = vec![false; records.len()];
    let is_in =
        |list: &str, tag: Tag| list.split(' ').any(|name| name.as_bytes() == tag.to_be_bytes());
    let on_by_default: Vec<_> =
        records.iter().map(|record| is_in(ON_BY_DEFAULT, record.feature_tag())).collect();
    for script in scripts.script_records() {
        let script = script.script(scripts.offset_data())?;
        builder.spend(script.lang_sys_records().len())?;
        let named = script
            .lang_sys_records()
            .iter()
            .filter(|record| with_languages || record.lang_sys_tag() == "dflt");
        for language in named
            .map(|record| record.lang_sys(script.offset_data()))
            .chain(script.default_lang_sys())
        {
            let language = language?;
            builder.spend(language.feature_indices().len())?;
            builder.substitutes_freely |= language.required_feature_index() != 0xffff;
            let listed = language.feature_indices().iter().map(|index| usize::from(index.get()));
            let listed = listed.filter(|&index| on_by_default.get(index) == Some(&true));
            for index in listed.chain([language.required_feature_index().into()]) {
                active.get_mut(index).into_iter().for_each(|active| *active = true);
            }
        }
    }
    for (record, active) in records.iter().zip(active) {
        // Its choices depend on how many it has made before, anywhere in the run.
        if record.feature_tag() == "rand" {
            return Err(NotUnderstood);
        }
        if active {
            builder.substitutes_freely |=
                !builder.is_positioning && !is_in(BY_SYLLABLE, record.feature_tag());
            let lookups = record.feature(features.offset_data())?.lookup_list_indices();
            builder.spend(lookups.len())?;
            builder.called.extend(lookups.iter().map(|index| index.get()));
        }
    }
    Ok(())
}
