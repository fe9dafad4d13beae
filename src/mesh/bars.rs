//! The solid rectangles that run along text, snapped to device pixels.

use super::device::DeviceScale;
use crate::document::Paint;
use crate::layout::Segment;
use crate::{Color, Layout, Rect};

#[derive(Clone, Copy)]
pub(super) enum Bar {
    Highlight,
    Underline,
    Strikethrough,
}

/// Calls `write` once for each stretch of a line that has the same bar.
pub(super) fn for_each(
    layout: &Layout,
    bar: Bar,
    scale: DeviceScale,
    mut write: impl FnMut(Rect, Color),
) {
    let mut open: Option<(Rect, Color)> = None;
    for segment in
        layout.segments.iter().filter(|segment| !segment.hangs && !segment.extent.is_empty())
    {
        let next = bar
            .color(&layout.paint_at(segment.text.start))
            .map(|color| (bar.rect(layout, segment, scale), color));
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

fn continues(bar: Rect, more: Rect) -> bool {
    bar.min.y == more.min.y && bar.max.y == more.max.y && bar.min.x <= more.min.x
}

impl Bar {
    fn color(self, paint: &Paint) -> Option<Color> {
        let line = |shown: Option<bool>, own: Option<Color>| {
            (shown == Some(true)).then(|| own.unwrap_or(paint.text_color()))
        };
        match self {
            Self::Highlight => paint.highlight,
            Self::Underline => line(paint.underline, paint.underline_color),
            Self::Strikethrough => line(paint.strikethrough, paint.strikethrough_color),
        }
    }

    fn rect(self, layout: &Layout, segment: &Segment, scale: DeviceScale) -> Rect {
        let line = &layout.lines()[segment.line];
        let metrics = &layout.shaped.spans[layout.shaped.runs[segment.run].span].metrics;
        let band = line.band(&segment.extent);
        let band = Rect { min: scale.snap_point(band.min), max: scale.snap_point(band.max) };
        let (depth, thickness) = match self {
            Self::Highlight => return band,
            Self::Underline => (metrics.underline_depth, metrics.underline_thickness),
            Self::Strikethrough => (-metrics.strikethrough_height, metrics.strikethrough_thickness),
        };
        let top = scale.snap(line.baseline) + scale.snap(depth);
        let thickness = scale.snap(thickness).max(scale.get().recip());
        Rect { min: band.min.with_y(top), max: band.max.with_y(top + thickness) }
    }
}
