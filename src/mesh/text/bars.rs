//! The solid rectangles that run along text, snapped to device pixels.

use super::surface::Tint;
use crate::document::{Paint, bounded};
use crate::layout::Segment;
use crate::mesh::Moment;
use crate::{Color, Layout, Marker, Rect};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) enum Bar {
    Highlight,
    Underline,
    Strikethrough,
    Rule,
    Cover,
}

/// Calls `write` once for each stretch of a line that has the same bar.
pub(super) fn for_each(
    layout: &Layout,
    bar: Bar,
    moment: &Moment<'_>,
    mut write: impl FnMut(Rect, Tint),
) {
    let mut open: Option<(Rect, Tint)> = None;
    let has_one_level = matches!(bar, Bar::Underline) && layout.shaped.spans.len() > 1;
    let (mut leader, mut led_until) = (0, 0);
    for (index, segment) in layout.segments.iter().enumerate().filter(|(_, it)| takes_room(it)) {
        let extent = moment.extent(layout, segment);
        let color = bar.color(layout, segment).filter(|_| !extent.is_empty());
        let next = color.map(|color| {
            if index >= led_until {
                (leader, led_until) =
                    if has_one_level { underline_from(layout, index) } else { (index, 0) };
            }
            (bar.rect(layout, &layout.segments[leader], &extent, moment), color)
        });
        match (&mut open, next) {
            (Some((rect, color)), Some((more, same)))
                if *color == same && continues(*rect, more) =>
            {
                rect.max.x = more.max.x
            }
            _ => std::mem::replace(&mut open, next)
                .into_iter()
                .for_each(|(rect, color)| write(rect, color)),
        }
    }
    open.into_iter().for_each(|(rect, color)| write(rect, color));
}

fn takes_room(segment: &Segment) -> bool {
    !segment.hangs && !segment.extent.is_empty()
}

/// The segment that sets the level of the underline which starts at the segment `first`, and the
/// segment after that underline's last.
///
/// An unbroken underline keeps one level past superscripts and changes of size: that of the largest
/// text among that which is nearest to the baseline.
fn underline_from(layout: &Layout, first: usize) -> (usize, usize) {
    let line = &layout.segments[..layout.lines()[layout.segments[first].line].segments.end];
    let is_underlined = |index: &usize| Bar::Underline.color(layout, &line[*index]).is_some();
    let end = first + 1 + (first + 1..line.len()).take_while(is_underlined).count();
    let leader = (first..end).filter(|&index| takes_room(&line[index])).min_by(|&a, &b| {
        let [a, b] = [a, b].map(|index| layout.span_of(&line[index]));
        a.rise.abs().total_cmp(&b.rise.abs()).then(b.size.total_cmp(&a.size))
    });
    (leader.unwrap_or(first), end)
}

fn continues(bar: Rect, more: Rect) -> bool {
    bar.min.y == more.min.y && bar.max.y == more.max.y && (bar.max.x - more.min.x).abs() <= 1.0
}

impl Bar {
    /// Whether any text of `layout` may have it.
    pub fn is_in(self, layout: &Layout) -> bool {
        let markers = &layout.document().markers;
        let mut paints = layout.paints().chain(markers.iter().map(|(_, marker)| &marker.paint));
        match self {
            Self::Rule => !markers.is_empty(),
            _ => paints.any(|paint| self.setting_in(paint).is_some()),
        }
    }

    /// `Some(None)` is for the colour of the text. A rule is a marker, and in no paint.
    fn setting_in(self, paint: &Paint) -> Option<Option<Color>> {
        match self {
            Self::Highlight => paint.highlight.map(Some),
            Self::Underline => paint.underline,
            Self::Strikethrough => paint.strikethrough,
            Self::Rule => None,
            Self::Cover => paint.cover.map(Some),
        }
    }

    #[inline]
    fn color(self, layout: &Layout, segment: &Segment) -> Option<Tint> {
        let (own, base) = (layout.own_paint(segment), &layout.shaped.style.paint);
        let opacity = own.and_then(|own| own.alpha).unwrap_or(255);
        let color = match self {
            Self::Rule => rule_of(layout, segment)?.color,
            _ => own.and_then(|own| self.setting_in(own)).or(self.setting_in(base))?,
        };
        Some(
            color.map_or_else(
                || Tint::of_text(base.text_color(own)),
                |color| Tint { color, opacity },
            ),
        )
    }

    fn rect(
        self,
        layout: &Layout,
        segment: &Segment,
        extent: &Range<f32>,
        &Moment { scale, .. }: &Moment<'_>,
    ) -> Rect {
        let (line, span) = (&layout.lines()[segment.line], layout.span_of(segment));
        let (metrics, mut band) = (span.metrics.scaled(layout.zoom), line.band(extent));
        let baseline = line.baseline - span.rise * layout.zoom;
        let (depth, thickness) = match (self, rule_of(layout, segment)) {
            (Self::Underline, _) => (metrics.underline_depth, metrics.underline_thickness),
            (Self::Strikethrough, _) => {
                (-metrics.strikethrough_height, metrics.strikethrough_thickness)
            }
            (Self::Rule, Some(rule)) => {
                let width = rule.width.resolve(span.size, band.width() / layout.zoom) * layout.zoom;
                let margin = (band.width() - width.max(0.0)).max(0.0) / 2.0;
                (band.min.x, band.max.x) = (band.min.x + margin, band.max.x - margin);
                let thickness = (bounded(rule.thickness) * layout.zoom).min(band.height());
                (band.center().y - thickness / 2.0 - baseline, thickness)
            }
            _ => return Rect { min: scale.snap_point(band.min), max: scale.snap_point(band.max) },
        };
        let top = scale.snap(baseline) + scale.snap(depth);
        let thickness = scale.snap(thickness).max(scale.get().recip());
        Rect {
            min: scale.snap_point(band.min).with_y(top),
            max: scale.snap_point(band.max).with_y(top + thickness),
        }
    }
}

fn rule_of(layout: &Layout, segment: &Segment) -> Option<crate::Rule> {
    let Marker::Rule(rule) = layout.shaped.marker_of(&layout.shaped.runs[segment.run])? else {
        return None;
    };
    Some(rule)
}
