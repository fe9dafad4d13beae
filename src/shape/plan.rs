//! The seam between the library and a shaper: text in, glyphs in text order out.

use super::{ShapedGlyph, harfrust};
use crate::Document;
use crate::analysis::{Script, ShapingOptions, graphemes};
use crate::font::{Face, FaceId};

use std::ops::Range;
use std::sync::Arc;

/// The most bytes that a shaper is given at once. Some fonts, Nastaliq ones above all, take time
/// that grows with the square of a word's length.
const LONGEST_RUN: usize = 4096;

/// Nastaliq is Arabic script on a slope. Its fonts' lines are over this many ems high, and others' not.
const NASTALIQ_LINE_HEIGHT: f32 = 2.3;

/// A shaping back end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shaper {
    /// HarfBuzz's maintained Rust port.
    #[default]
    Harfrust,
    /// Its slower predecessor. A font that it cannot read goes to harfrust.
    #[cfg(feature = "rustybuzz")]
    Rustybuzz,
}

/// Everything but the text that decides which glyphs come out. Size is not in it: glyphs are kept
/// in font units.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PlanKey {
    pub face: FaceId,
    pub script: Script,
    pub right_to_left: bool,
    pub options: Option<ShapingOptions>,
}

impl PlanKey {
    pub fn language(&self) -> Option<&str> {
        self.options.as_ref()?.language.as_deref()
    }

    /// Feature settings in HarfBuzz's syntax. A script whose letters join keeps its ligatures.
    pub fn features(&self) -> impl Iterator<Item = &str> {
        let lists = self.options.iter().flat_map(|options| {
            let spaced =
                (options.is_spaced && !self.script.is_cursive()).then_some("liga=0,clig=0");
            spaced.into_iter().chain(options.features.as_deref())
        });
        // A setting for a range of clusters would make glyphs depend on where a run starts.
        lists.flat_map(|list| list.split(',')).filter(|setting| !setting.contains('['))
    }
}

/// A face's lookups, chosen and compiled for one key.
pub(crate) struct Plan {
    pub face: Arc<Face>,
    pub key: PlanKey,
    pub is_east_asian: bool,
    /// Whether its lines need the height of its own font, even as a fallback.
    pub is_tall: bool,
    /// Whether ordinary words may have marks below the font's descent.
    pub stacks_marks: bool,
    is_cursive: bool,
    backend: Backend,
}

enum Backend {
    Harfrust(Box<harfrust::Plan>),
    #[cfg(feature = "rustybuzz")]
    Rustybuzz(Box<super::rustybuzz::Plan>),
}

/// The text to shape, between the text that its letters may join.
pub(super) struct Input<'a> {
    pub before: &'a str,
    pub text: &'a str,
    pub after: &'a str,
    /// The cluster of the first byte of `text`.
    pub first_cluster: u32,
}

impl Plan {
    pub fn new(shaper: Shaper, face: &Arc<Face>, key: &PlanKey) -> Self {
        let chosen = match shaper {
            Shaper::Harfrust => None,
            #[cfg(feature = "rustybuzz")]
            Shaper::Rustybuzz => super::rustybuzz::Plan::new(face, key)
                .map(|plan| Backend::Rustybuzz(Box::new(plan))),
        };
        let backend =
            chosen.unwrap_or_else(|| Backend::Harfrust(Box::new(harfrust::Plan::new(face, key))));
        let (is_east_asian, is_cursive) = (key.script.is_east_asian(), key.script.is_cursive());
        let stacks_marks = !key.script.is_shaped_by_lookups_alone();
        let is_tall = key.script.is_tall()
            || (is_cursive && face.metrics.line_height() > NASTALIQ_LINE_HEIGHT);
        Self {
            face: face.clone(),
            key: key.clone(),
            is_tall,
            stacks_marks,
            is_east_asian,
            is_cursive,
            backend,
        }
    }

    pub fn shaper(&self) -> Shaper {
        match self.backend {
            Backend::Harfrust(_) => Shaper::Harfrust,
            #[cfg(feature = "rustybuzz")]
            Backend::Rustybuzz(_) => Shaper::Rustybuzz,
        }
    }

    /// Whether the text around `run` could change its glyphs. No ASCII character joins.
    #[inline]
    pub(super) fn may_join_outside(&self, text: &str, run: &Range<usize>) -> bool {
        let beside = [text.as_bytes()[..run.start].last(), text.as_bytes().get(run.end)];
        self.is_cursive && !beside.into_iter().flatten().all(u8::is_ascii)
    }

    /// Appends the glyphs of `text[range]` in text order, with offsets into `text` as clusters.
    pub fn shape(&self, text: &str, range: Range<usize>, glyphs: &mut Vec<ShapedGlyph>) {
        self.shape_between(["", ""], text, range, glyphs);
    }

    /// The same for part of a document, whose letters join those beside it unless a gap or the edge
    /// of a player's text lies between.
    pub(super) fn shape_in(
        &self,
        document: &Document,
        range: Range<usize>,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        let (text, joins_at) =
            (document.text(), |offset| self.is_cursive && !document.is_parted_at(offset));
        let before = if joins_at(range.start) { &text[..range.start] } else { "" };
        let after = if joins_at(range.end) { &text[range.end..] } else { "" };
        self.shape_between([before, after], text, range, glyphs);
    }

    fn shape_between(
        &self,
        [before, after]: [&str; 2],
        text: &str,
        range: Range<usize>,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        if range.len() > LONGEST_RUN {
            return self.shape_in_parts([before, after], text, range, glyphs);
        }
        let input = Input { before, after, first_cluster: range.start as u32, text: &text[range] };
        let first = glyphs.len();
        match &self.backend {
            Backend::Harfrust(plan) => plan.shape(&self.face, &input, glyphs),
            #[cfg(feature = "rustybuzz")]
            Backend::Rustybuzz(plan) => plan.shape(&input, glyphs),
        }
        if self.key.right_to_left {
            glyphs[first..].reverse();
        }
    }

    /// Cuts after a space where it can, and else between graphemes. Letters still join across a cut.
    #[cold]
    fn shape_in_parts(
        &self,
        [mut before, after]: [&str; 2],
        text: &str,
        Range { mut start, end }: Range<usize>,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        while end - start > LONGEST_RUN {
            let most = text.floor_char_boundary(start + LONGEST_RUN);
            let place = text[start..most].rfind(' ').map_or(most, |space| start + space + 1);
            let cut = Some(graphemes::floor(text, start, place)).filter(|&cut| cut > start);
            let cut = cut.unwrap_or(most);
            self.shape_between([before, &text[cut..end]], text, start..cut, glyphs);
            (before, start) = (&text[start..cut], cut);
        }
        self.shape_between([before, after], text, start..end, glyphs);
    }
}
