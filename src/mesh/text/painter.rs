//! Goes through a layout in drawing order: highlights, shadows, outlines, glyphs, then lines.

use super::Dependencies;
use super::bars::{self, Bar};
use super::looks::Pass;
use super::pen::Pen;
use super::surface::{LayerColor, Surface, Tint};
use crate::document::Looks;
use crate::layout::Segment;
use crate::mesh::Moment;
use crate::mesh::runs::Layer;
use crate::shape::Plan;
use crate::sprite::SheetUploads;
use crate::{Layout, Rect};
use glam::Vec2;

/// What any of a layout's paints asks for, so that most text can skip most layers.
#[derive(Clone, Copy, Default)]
pub(super) struct Survey {
    pub has_bars: bool,
    pub has_looks: bool,
    /// Whether the colour of some text may be translucent.
    pub has_alpha: bool,
}

impl Survey {
    #[inline]
    pub fn of(layout: &Layout) -> Self {
        let mut survey =
            Self { has_bars: !layout.document().markers.is_empty(), ..Self::default() };
        layout.paints().for_each(|paint| {
            survey.has_bars |= paint.has_bars();
            survey.has_looks |= paint.looks.get().is_some();
            survey.has_alpha |=
                paint.alpha.is_some() || paint.color.is_some_and(|color| color.a < 255);
        });
        survey
    }
}

pub(super) struct Painter<'a, S> {
    pub layout: &'a Layout,
    pub moment: &'a Moment<'a>,
    pub sheets: &'a SheetUploads,
    pub surface: &'a mut S,
    pub dependencies: Dependencies,
    survey: Survey,
}

impl<'a, S: Surface> Painter<'a, S> {
    #[inline]
    pub fn new(
        layout: &'a Layout,
        moment: &'a Moment<'a>,
        sheets: &'a SheetUploads,
        survey: Survey,
        surface: &'a mut S,
    ) -> Self {
        Self { layout, moment, sheets, surface, dependencies: Dependencies::empty(), survey }
    }

    #[inline(always)]
    pub fn paint_up_to_glyphs(&mut self) {
        if self.survey.has_bars {
            self.bars(Layer::Highlight, &[Bar::Highlight]);
        }
        if self.moment.selection.is_some() {
            self.selection();
        }
        if self.survey.has_looks {
            self.shadows_and_outlines();
        }
        self.glyphs(Layer::Fill);
    }

    #[inline]
    pub fn paint_over_glyphs(&mut self) {
        if self.survey.has_bars {
            self.bars(Layer::Lines, &[Bar::Underline, Bar::Strikethrough, Bar::Rule]);
            self.bars(Layer::Cover, &[Bar::Cover]);
        }
    }

    #[inline(never)]
    fn shadows_and_outlines(&mut self) {
        let looks = || self.layout.paints().filter_map(|paint| paint.looks.get());
        let has_shadows = looks().any(|looks| looks.shadow.is_some());
        let has_outlines = looks().any(|looks| looks.outline_width.is_some());
        for (layer, is_used) in [(Layer::Shadow, has_shadows), (Layer::Outline, has_outlines)] {
            if is_used {
                self.glyphs(layer);
                self.silhouettes(layer);
            }
        }
    }

    #[inline(always)]
    fn glyphs(&mut self, layer: Layer) {
        let (layout, moment) = (self.layout, self.moment);
        self.surface.start_layer(layer);
        for segment in &layout.segments {
            let Some(plan) = layout.shaped.plan_of(&layout.shaped.runs[segment.run]) else {
                continue;
            };
            let span = layout.span_of(segment);
            if self.survey.has_looks || span.stretch != 1.0 || moment.view.is_some() {
                self.segment(segment, plan, layer);
                continue;
            }
            let pen = Pen::new(plan, moment.on_device(layout, span.size), true, moment);
            let color = LayerColor { text: layout.color_of(segment), own: None };
            let rest =
                self.surface.add_glyphs(moment.glyphs(layout, segment), &pen, color, Vec2::ZERO);
            if !rest.is_empty() {
                let pass = Pass { pen, own_color: None, shift: Vec2::ZERO };
                self.glyph_by_glyph(rest, segment, &Looks::default(), &pass);
            }
        }
    }

    /// One layer of a segment that may have looks, or be out of view.
    #[inline(never)]
    fn segment(&mut self, segment: &Segment, plan: &Plan, layer: Layer) {
        let (layout, moment) = (self.layout, self.moment);
        let looks = layout.looks_of(layout.document().paints.get(segment.paint));
        if looks.moves() {
            self.dependencies |= Dependencies::TIME;
        }
        let Some(pass) = Pass::new(layout, segment, plan, &looks, layer, moment) else { return };
        let mut glyphs = moment.glyphs(layout, segment);
        if let Some(view) = moment.view {
            glyphs = pass.in_view(glyphs, view, layout, segment, &looks);
        }
        if !looks.varies_by_glyph() && layout.span_of(segment).stretch == 1.0 {
            let color = LayerColor { text: layout.color_of(segment), own: pass.own_color };
            glyphs = self.surface.add_glyphs(glyphs, &pass.pen, color, pass.shift);
        }
        if !glyphs.is_empty() {
            self.glyph_by_glyph(glyphs, segment, &looks, &pass);
        }
    }

    #[inline(never)]
    fn selection(&mut self) {
        let Some(([start, end], color)) = self.moment.selection else { return };
        let (moment, scale) = (self.moment, self.moment.scale);
        self.surface.start_layer(Layer::Selection);
        self.layout.for_each_selection_rect(
            start..end.min(moment.revealed),
            |Rect { min, max }| {
                let rect = Rect { min: scale.snap_point(min), max: scale.snap_point(max) };
                if moment.may_show(rect) {
                    self.surface.add_rect(rect, Tint { color, opacity: 255 });
                }
            },
        );
    }

    #[inline(never)]
    fn bars(&mut self, layer: Layer, kinds: &[Bar]) {
        self.surface.start_layer(layer);
        for &bar in kinds.iter().filter(|bar| bar.is_in(self.layout)) {
            bars::for_each(self.layout, bar, self.moment, |rect, tint| {
                if self.moment.may_show(rect) {
                    self.surface.add_rect(rect, tint);
                }
            });
        }
    }
}
