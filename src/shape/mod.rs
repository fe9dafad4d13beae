//! Turns a document's items into glyphs, and its images into boxes. The result holds all that
//! layout needs, and knows nothing of width or paint.

mod cache;
mod harfrust;
mod image;
mod missing;
mod plan;
mod plan_table;
mod rules;
#[cfg(feature = "rustybuzz")]
mod rustybuzz;
mod shaped;
mod spacing;
mod whole_pixels;

pub(crate) use image::ImageBox;
pub(crate) use plan::Plan;
pub use plan::Shaper;
pub(crate) use shaped::{Content, Run, Suffixes};
pub use shaped::{ShapedGlyph, ShapedRun, ShapedText};

use crate::analysis::{Analysis, Analyzer, Item, ItemKind, Script};
use crate::{Limits, Sprites};
use cache::PieceCache;
use plan_table::PlanTable;

/// Shapes with one back end, and keeps its plans and pieces.
pub(crate) struct TextShaper {
    limits: Limits,
    plans: PlanTable,
    cache: PieceCache,
}

impl TextShaper {
    pub fn new(shaper: Shaper, cache_bytes: usize, limits: Limits) -> Self {
        Self { limits, plans: PlanTable::new(shaper), cache: PieceCache::new(cache_bytes) }
    }

    pub fn bytes_missed(&self) -> u64 {
        self.cache.bytes_missed
    }

    /// Fills `shaped` from the `analysis` of its document.
    pub fn shape(
        &mut self,
        analysis: &mut Analysis,
        analyzer: &mut Analyzer,
        sprites: &Sprites,
        shaped: &mut ShapedText,
    ) {
        if self.plans.clear_if_too_large() {
            self.cache.clear();
        }
        self.cache.is_bypassed = analysis.has_fraction;
        shaped.start_from(analysis);
        shaped.base_size = shaped.style.base_size().min(self.limits.font_size);
        for item in &analysis.items {
            let first_glyph = shaped.glyphs.len();
            let (content, scale) = match item.kind {
                ItemKind::Text(place) => self.shape_text(item, place, analyzer, shaped),
                ItemKind::Image => self.reserve_image(item, sprites, shaped),
                ItemKind::Marker(index) => (Content::Marker(index), 0.0),
                ItemKind::Tab => (Content::Tab, 0.0),
                ItemKind::Newline | ItemKind::Hidden => (Content::Nothing, 0.0),
            };
            shaped.push_run(item, content, scale, first_glyph);
        }
        if analysis.has_soft_hyphen || shaped.needs_ellipsis {
            self.shape_suffixes(analyzer, shaped);
        }
        shaped.plans.finish();
        if analysis.lacks_glyphs {
            missing::mark(shaped);
        }
    }

    fn shape_text(
        &mut self,
        item: &Item,
        place: u16,
        analyzer: &Analyzer,
        shaped: &mut ShapedText,
    ) -> (Content, f32) {
        let span = &shaped.spans[item.span];
        let face = analyzer.face(span, place);
        let (plan, cutter) = self.plans.get(face, span.script_for(item.script), item.level, span);
        let first_glyph = shaped.glyphs.len();
        self.cache.shape(plan, cutter, &shaped.document, item.text.clone(), &mut shaped.glyphs);
        let scale = span.size * span.stretch / face.units_per_em;
        spacing::apply(
            plan,
            span,
            scale,
            shaped.document.text(),
            &mut shaped.glyphs[first_glyph..],
        );
        shaped.has_tall_runs |= plan.is_tall;
        (shaped.plans.push(plan), scale)
    }

    /// Hidden text borrows the hyphen and the ellipsis of the text before it, or else after it.
    #[inline(never)]
    fn shape_suffixes(&mut self, analyzer: &mut Analyzer, shaped: &mut ShapedText) {
        let mut last_shown = None;
        for span in 0..shaped.spans.len() {
            if shaped.spans[span].is_shown() {
                let hyphen = self.shape_suffix(&["-"], span, analyzer, shaped);
                let ellipsis = self.shape_suffix(&["…", "..."], span, analyzer, shaped);
                last_shown = Some(Suffixes { hyphen, ellipsis });
            }
            if let Some(suffixes) = last_shown {
                shaped.suffixes.resize(span + 1, suffixes);
            }
        }
    }

    /// Adds a run for the first of `choices` that some font has, and returns its index. Layout has
    /// no fonts, so whatever it might add to a line is shaped here.
    #[cold]
    fn shape_suffix(
        &mut self,
        choices: &[&str],
        span: usize,
        analyzer: &mut Analyzer,
        shaped: &mut ShapedText,
    ) -> Option<usize> {
        let (style, first_glyph) = (&shaped.spans[span], shaped.glyphs.len());
        let (text, face) = choices.iter().find_map(|text| {
            Some((text, analyzer.face_with(style, text.chars().next()?)?.clone()))
        })?;
        let (plan, _) = self.plans.get(&face, style.script_for(Script::COMMON), 0, style);
        plan.shape(text, 0..text.len(), &mut shaped.glyphs);
        if face.has_pixel_advances {
            whole_pixels::apply(&face, style.size, &mut shaped.glyphs[first_glyph..]);
        }
        let item =
            Item { text: 0..0, kind: ItemKind::Text(0), span, script: Script::COMMON, level: 0 };
        let (content, scale) =
            (shaped.plans.push(plan), style.size * style.stretch / face.units_per_em);
        shaped.push_run(&item, content, scale, first_glyph);
        Some(shaped.runs.len() - 1)
    }

    #[inline(never)]
    fn reserve_image(
        &self,
        item: &Item,
        sprites: &Sprites,
        shaped: &mut ShapedText,
    ) -> (Content, f32) {
        let ShapedText { document, spans, images, warnings, .. } = shaped;
        let source = document.images.partition_point(|&(offset, _)| offset < item.text.start);
        let mut warn = |kind| warnings.push(document.warning(item.text.start, kind));
        let image = ImageBox::new(
            source,
            &document.images[source].1,
            &spans[item.span],
            sprites,
            &self.limits,
            &mut warn,
        );
        let width = image.size.x;
        images.push(image);
        (Content::Image(images.len() - 1), width)
    }
}
