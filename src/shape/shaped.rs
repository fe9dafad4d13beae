//! The result of shaping: flat lists of runs and glyphs in text order, tied by index ranges.
//!
//! Every run has at least one glyph. An image or a control character has a stand-in, so that
//! layout can treat a line as a range of glyphs.

use super::{ImageBox, Plan, Shaper};
use crate::analysis::{Analysis, FontSpan, Item, Paragraph};
use crate::document::StyledMarker;
use crate::{Direction, Document, GlyphId, Marker, Style, Warning};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A document as glyphs and image boxes, not yet wrapped. It can be measured at any width without
/// an engine, on any thread.
#[derive(Clone, Default)]
pub struct ShapedText {
    pub(crate) document: Document,
    pub(crate) style: Style,
    /// The style's font size, held to its limit.
    pub(crate) base_size: f32,
    pub(crate) spans: Vec<FontSpan>,
    /// Their items index `runs`.
    pub(crate) paragraphs: Vec<Paragraph>,
    pub(crate) runs: Vec<Run>,
    pub(crate) glyphs: Vec<ShapedGlyph>,
    pub(super) plans: RunPlans,
    pub(crate) images: Vec<ImageBox>,
    pub(crate) warnings: Vec<Warning>,
    /// Whether some span has any.
    pub(crate) has_letter_spacing: bool,
    /// Whether some run has a [tall](Plan::is_tall) plan.
    pub(crate) has_tall_runs: bool,
    /// Whether to shape an ellipsis for each span.
    pub(crate) needs_ellipsis: bool,
    /// One for each span, or none at all.
    pub(crate) suffixes: Vec<Suffixes>,
}

/// A plan for each run of text. They are written over those of the last text, which are mostly the
/// same, since counting a reference up and down costs more than comparing it.
#[derive(Clone, Default)]
pub(super) struct RunPlans {
    list: Vec<Arc<Plan>>,
    written: usize,
}

impl RunPlans {
    #[inline]
    pub fn push(&mut self, plan: &Arc<Plan>) -> Content {
        match self.list.get_mut(self.written) {
            Some(old) if Arc::ptr_eq(old, plan) => {}
            Some(old) => *old = plan.clone(),
            None => self.list.push(plan.clone()),
        }
        self.written += 1;
        Content::Text(self.written - 1)
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Plan {
        &self.list[index]
    }

    /// Drops what is left of the last text's.
    #[inline]
    pub fn finish(&mut self) {
        self.list.truncate(std::mem::take(&mut self.written));
    }
}

/// Runs that layout can add to the end of a line. They come after those of the paragraphs.
#[derive(Clone, Copy)]
pub(crate) struct Suffixes {
    pub hyphen: Option<usize>,
    pub ellipsis: Option<usize>,
}

/// A glyph as the shaper gives it, in the units of its font, with y pointing up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapedGlyph {
    /// Which glyph.
    pub id: GlyphId,
    /// Whether cutting the text before this glyph's cluster would change the glyphs around it.
    pub unsafe_to_break: bool,
    /// The byte in the document's text at which the glyph's cluster starts.
    pub cluster: u32,
    /// How far the pen moves.
    pub advance: i32,
    /// From the pen to the glyph's origin, horizontally.
    pub x_offset: i32,
    /// From the pen to the glyph's origin, vertically.
    pub y_offset: i32,
}

impl ShapedGlyph {
    pub(crate) fn offset(&self) -> usize {
        self.cluster as usize
    }
}

#[derive(Clone)]
pub(crate) struct Run {
    pub text: Range<usize>,
    pub glyphs: Range<usize>,
    pub content: Content,
    pub span: usize,
    pub level: u8,
    /// Pixels per unit of advance. An image's stand-in advances by one unit.
    pub scale: f32,
    pub width: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Content {
    /// Indexes [`ShapedText::plans`].
    Text(usize),
    /// Indexes [`ShapedText::images`].
    Image(usize),
    /// Indexes the document's markers.
    Marker(usize),
    Tab,
    Nothing,
}

impl Run {
    /// The width of `glyphs` of this run. Summing whole units first gives the same pixels for the
    /// same glyphs, however a line is cut.
    pub fn width_of(&self, glyphs: &[ShapedGlyph]) -> f32 {
        glyphs.iter().map(|glyph| i64::from(glyph.advance)).sum::<i64>() as f32 * self.scale
    }

    /// Those of `glyphs` whose clusters start before `offset`, and their [width](Self::width_of).
    #[inline]
    pub fn measure_until<'a>(
        &self,
        glyphs: &'a [ShapedGlyph],
        offset: usize,
    ) -> (&'a [ShapedGlyph], f32) {
        let own = glyphs.iter().take_while(|glyph| glyph.offset() < offset);
        let (count, units) =
            own.fold((0, 0), |(count, units), glyph| (count + 1, units + i64::from(glyph.advance)));
        (&glyphs[..count], units as f32 * self.scale)
    }
}

/// Text that was shaped in one go: one font, size, script and direction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShapedRun<'a> {
    /// The bytes of the document's text.
    pub range: Range<usize>,
    /// The glyphs in text order, which is the reverse of a shaper's for right-to-left text.
    pub glyphs: &'a [ShapedGlyph],
    /// The font's position in [`Fonts::as_slice`](crate::Fonts::as_slice).
    pub font: usize,
    /// The ISO 15924 code of the script, such as `Latn`.
    pub script: &'a str,
    /// Which way the text runs.
    pub direction: Direction,
    /// The back end that shaped it.
    pub shaper: Shaper,
}

impl ShapedText {
    /// The document that was shaped.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The runs of text, in text order. Images and control characters are in none.
    pub fn runs(&self) -> impl Iterator<Item = ShapedRun<'_>> {
        self.runs.iter().filter(|run| !run.text.is_empty()).filter_map(|run| {
            let plan = self.plan_of(run)?;
            Some(ShapedRun {
                range: run.text.clone(),
                glyphs: &self.glyphs[run.glyphs.clone()],
                font: plan.face.font_index,
                script: str::from_utf8(&plan.key.script.0).unwrap_or_default(),
                direction: if plan.key.right_to_left {
                    Direction::RightToLeft
                } else {
                    Direction::LeftToRight
                },
                shaper: plan.shaper(),
            })
        })
    }

    /// Appends the glyphs for `text` of `run`, shaped apart from the rest of the run.
    pub(crate) fn reshape(&self, run: &Run, text: Range<usize>, glyphs: &mut Vec<ShapedGlyph>) {
        let (Some(plan), span) = (self.plan_of(run), &self.spans[run.span]) else { return };
        let first = glyphs.len();
        plan.shape_in(&self.document, text, glyphs);
        super::spacing::apply(plan, span, run.scale, self.document.text(), &mut glyphs[first..]);
    }

    /// The index of the span that holds the character at `offset`, or the last one.
    pub(crate) fn span_at(&self, offset: usize) -> usize {
        self.spans.partition_point(|span| span.end <= offset).min(self.spans.len() - 1)
    }

    /// The plan of a run of text.
    #[inline]
    pub(crate) fn plan_of(&self, run: &Run) -> Option<&Plan> {
        let Content::Text(index) = run.content else { return None };
        Some(self.plans.get(index))
    }

    pub(crate) fn marker_of(&self, run: &Run) -> Option<Marker> {
        self.styled_marker_of(run).map(|styled| styled.marker)
    }

    pub(crate) fn styled_marker_of(&self, run: &Run) -> Option<&StyledMarker> {
        let Content::Marker(index) = run.content else { return None };
        Some(&self.document.markers[index].1)
    }

    /// Trades buffers with `analysis`, which is the cheapest way to take over what they hold.
    #[inline]
    pub(super) fn start_from(&mut self, analysis: &mut Analysis) {
        std::mem::swap(&mut self.spans, &mut analysis.spans);
        std::mem::swap(&mut self.paragraphs, &mut analysis.paragraphs);
        std::mem::swap(&mut self.warnings, &mut analysis.warnings);
        self.has_letter_spacing = analysis.has_letter_spacing;
        self.has_tall_runs = false;
        self.runs.clear();
        self.glyphs.clear();
        self.images.clear();
        self.suffixes.clear();
    }

    /// Makes a run of the glyphs from `first_glyph` on, or of a stand-in if there are none.
    #[inline(always)]
    pub(super) fn push_run(
        &mut self,
        item: &Item,
        mut content: Content,
        scale: f32,
        first_glyph: usize,
    ) {
        if self.glyphs.len() == first_glyph {
            if matches!(content, Content::Text(_)) {
                content = Content::Nothing;
            }
            let advance = i32::from(matches!(content, Content::Image(_)));
            let id = if matches!(content, Content::Marker(_)) {
                GlyphId::MARKER
            } else {
                GlyphId::default()
            };
            self.glyphs.push(ShapedGlyph {
                id,
                cluster: item.text.start as u32,
                advance,
                ..ShapedGlyph::default()
            });
        }
        let (text, glyphs) = (item.text.clone(), first_glyph..self.glyphs.len());
        let mut run =
            Run { text, glyphs, content, span: item.span, level: item.level, scale, width: 0.0 };
        run.width = run.width_of(&self.glyphs[first_glyph..]);
        self.runs.push(run);
    }
}

impl fmt::Debug for ShapedText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.runs()).finish()
    }
}
