//! Cuts a document into items that a shaper can take whole: one style, face, script and bidi
//! level each. It knows nothing of width or paint.
//!
//! Graphemes and break opportunities are not listed ahead. Most messages fit on one line and need
//! neither, so [`breaks`] and [`graphemes`] answer questions about single places instead.

mod bidi;
pub(crate) mod breaks;
mod chars;
#[cfg(test)]
mod conformance;
mod fallback;
pub(crate) mod graphemes;
mod isolates;
mod itemize;
mod paragraph;
mod punctuation;
mod span;

pub(crate) use chars::{SOFT_HYPHEN, Script, is_hanging_space, stands_alone};

pub(crate) use span::{FontSpan, ShapingOptions};

use crate::document::{FontStyle, Group, SpanIndex};
use crate::font::{Face, FaceQuery, MONOSPACE, NamedFont};
use crate::geometry::is_positive;
use crate::{Document, Fonts, Limits, Style, Warning, WarningKind};
use fallback::Chain;
use foldhash::HashMap;
use itemize::Itemizer;
use smol_str::SmolStr;
use std::ops::Range;
use std::sync::Arc;

/// The family name that goes back to the label's own, as in TextMeshPro.
const LABELS_FAMILY: &str = "default";

/// The items of one document, in text order. They cover the text without gaps.
#[derive(Default)]
pub(crate) struct Analysis {
    pub spans: Vec<FontSpan>,
    pub items: Vec<Item>,
    pub paragraphs: Vec<Paragraph>,
    pub warnings: Vec<Warning>,
    /// Whether some character is in no font.
    pub lacks_glyphs: bool,
    pub has_fraction: bool,
    pub has_soft_hyphen: bool,
    pub has_letter_spacing: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub text: Range<usize>,
    pub kind: ItemKind,
    pub span: usize,
    pub script: Script,
    /// The bidi embedding level: odd is right to left.
    pub level: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    /// Text for the face at this place in its span's chain.
    Text(u16),
    Image,
    /// Indexes the document's markers. It has no text.
    Marker(usize),
    Tab,
    Newline,
    /// Text that takes no room: control characters, and whatever is past a limit.
    Hidden,
}

/// The text up to and including a forced line break.
#[derive(Clone, Debug)]
pub(crate) struct Paragraph {
    pub text: Range<usize>,
    pub items: Range<usize>,
    pub level: u8,
}

/// Keeps what it has learnt of each character, for one set of fonts.
pub(crate) struct Analyzer {
    fonts: Fonts,
    limits: Limits,
    chains: Vec<Chain>,
    /// The font that each name in a style was found to mean.
    names: HashMap<SmolStr, Option<NamedFont>>,
    optical_sizes: Option<(f32, f32)>,
}

impl Analyzer {
    pub fn new(fonts: Fonts, limits: Limits) -> Self {
        let optical_sizes = fonts.optical_sizes();
        Self { fonts, limits, chains: Vec::new(), names: HashMap::default(), optical_sizes }
    }

    /// Puts `more` after the other fonts, whose places stay the same.
    #[cfg(feature = "system-fonts")]
    pub fn add_fonts(&mut self, mut more: Vec<crate::Font>) {
        more.retain(|font| {
            self.fonts
                .as_slice()
                .iter()
                .all(|loaded| (loaded.id, loaded.only_for) != (font.id, font.only_for))
        });
        if !more.is_empty() {
            let fonts = self.fonts.as_slice().iter().cloned().chain(more).collect();
            *self = Self::new(fonts, self.limits);
        }
    }

    #[inline(never)]
    pub fn font_named(&mut self, name: &str) -> Option<NamedFont> {
        const MAX_NAMES: usize = 256;
        if let Some(&known) = self.names.get(name) {
            return known;
        }
        if self.names.len() == MAX_NAMES {
            self.names.clear();
        }
        *self.names.entry(name.into()).or_insert(self.fonts.named(name))
    }

    pub fn fonts(&self) -> &Fonts {
        &self.fonts
    }

    pub fn face(&self, span: &FontSpan, place: u16) -> &Arc<Face> {
        self.chains[span.chain].face(place)
    }

    /// The first face for `span` that has `c`.
    pub fn face_with(&mut self, span: &FontSpan, c: char) -> Option<&Arc<Face>> {
        let chain = &mut self.chains[span.chain];
        let info = chain.info(c);
        (!info.traits.contains(chars::Traits::IN_NO_FONT)).then(|| chain.face(info.face))
    }

    /// Leaves `analysis` with a warning and no paragraphs if nothing can be laid out.
    pub fn analyze(&mut self, document: &Document, style: &Style, analysis: &mut Analysis) {
        /// Only a variable font swept through its weights or sizes comes near this.
        const MAX_CHAINS: usize = 64;
        if self.chains.len() > MAX_CHAINS {
            self.chains.clear();
        }
        analysis.clear();
        let base_size = style.base_size();
        if let Err(kind) = self.check(document, base_size) {
            return analysis.warnings.push(document.warning(0, kind));
        }

        let text = document.text();
        let mut itemizer = Itemizer::new(document, style, self.limits.marks_per_base, analysis);
        let mut span = SpanIndex::default();
        loop {
            let start = itemizer.position();
            let span_end = document.fonts.advance(&mut span, start);
            let own = document.fonts.get(span);
            let edge = isolates::next_edge(&document.isolates, start).unwrap_or(text.len());
            let end = graphemes::ceiling(&text[..edge], start, span_end.min(edge));
            let size =
                own.and_then(|own| own.size).map_or(base_size, |size| size.resolve(base_size));
            let chain =
                self.resolve(&style.font.under(own), style, start..end, size, &mut itemizer);
            itemizer.add_span(&mut self.chains, chain);
            if end == text.len() {
                itemizer.finish(&mut self.chains);
                break;
            }
        }
        if analysis.items.len() > self.limits.runs {
            *analysis = Analysis::default();
            analysis.warnings.push(document.warning(0, WarningKind::TooManyRuns(self.limits.runs)));
        }
    }

    fn check(&self, document: &Document, base_size: f32) -> Result<(), WarningKind> {
        self.limits.check_document(document.text().len()).map_err(WarningKind::TextTooLong)?;
        if self.fonts.as_slice().is_empty() {
            return Err(WarningKind::NoFonts);
        }
        if is_positive(base_size) { Ok(()) } else { Err(WarningKind::BadLength("font size")) }
    }

    /// Starts a span for `range` in the itemizer, and returns the index of its chain.
    #[inline(always)]
    fn resolve(
        &mut self,
        style: &FontStyle,
        label: &Style,
        range: Range<usize>,
        size: f32,
        itemizer: &mut Itemizer<'_>,
    ) -> usize {
        let warn = &mut |kind| itemizer.warn(range.start, kind);
        let name = style
            .family()
            .filter(|name| !name.eq_ignore_ascii_case(LABELS_FAMILY))
            .or(label.font.family());
        let named = name.and_then(|name| self.font_named(name));
        let unknown = name.filter(|_| named.is_none());
        if let Some(name) = unknown.filter(|&name| name != MONOSPACE) {
            warn(WarningKind::UnknownFamily(name.to_string()));
        }
        // A size of zero is how markup hides text on purpose.
        let size = if size == 0.0 {
            0.0
        } else {
            usable_length("font size", size, self.limits.font_size, warn)
        };
        let query = FaceQuery {
            named,
            weight: style.weight.or(named.and_then(|named| named.weight)),
            italic: style.italic == Some(true) || named.is_some_and(|named| named.italic),
            optical_size: self
                .optical_sizes
                .map_or(0, |(least, most)| size.max(least).min(most).round() as u16),
        };
        let chain =
            self.chains.iter().position(|chain| chain.query == query).unwrap_or_else(|| {
                self.chains.push(Chain::new(&self.fonts, query));
                self.chains.len() - 1
            });
        let metrics = &self.chains[chain].face(0).metrics;
        let span = itemizer.start_span(FontSpan::new(range.end, size, metrics, chain));
        let Some(typography) = style.typography.get() else { return chain };
        span.apply(typography, metrics, label.base_size());
        if unknown.is_some_and(|name| name == MONOSPACE) {
            span.imitate_monospace();
        }
        if span.letter_spacing != 0.0 {
            itemizer.note_letter_spacing();
        }
        chain
    }
}

/// `length` held to `limit`, or zero if it is no length at all; either with a warning.
pub(crate) fn usable_length(
    what: &'static str,
    length: f32,
    limit: f32,
    warn: &mut impl FnMut(WarningKind),
) -> f32 {
    if !is_positive(length) {
        warn(WarningKind::BadLength(what));
        0.0
    } else if length > limit {
        warn(WarningKind::Clamped { what, limit });
        limit
    } else {
        length
    }
}

impl Analysis {
    /// Gives back what a long text has grown. Buffers are traded with shaped texts, so a large one
    /// would otherwise end up in some short label.
    #[inline]
    pub fn release(&mut self) {
        const KEPT_ENTRIES: usize = 2048;
        let Self { spans, items, paragraphs, warnings, .. } = self;
        if spans.capacity() + items.capacity() + paragraphs.capacity() + warnings.capacity()
            > KEPT_ENTRIES
        {
            *self = Self::default();
        }
    }

    fn clear(&mut self) {
        self.spans.clear();
        self.items.clear();
        self.paragraphs.clear();
        self.warnings.clear();
        self.has_letter_spacing = false;
        (self.lacks_glyphs, self.has_fraction, self.has_soft_hyphen) = (false, false, false);
    }
}
