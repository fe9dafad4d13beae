//! Whether a layout has to be drawn as a group, and whether it is small enough to be.

use crate::layout::Segment;
use crate::mesh::Moment;
use crate::mesh::text::painter::Survey;
use crate::{Layout, Rect};

/// A full HD screen. Blending more would make a long frame.
const MOST_TEXELS: usize = 1920 * 1080;

/// Whether something translucent lies over another part of the same text.
#[inline(never)]
pub(in crate::mesh::text) fn is_needed(
    layout: &Layout,
    moment: &Moment<'_>,
    survey: Survey,
) -> bool {
    let is_faded = moment.opacity < 1.0;
    let has_alpha = |color: Option<crate::Color>| color.is_some_and(|color| color.a < 255);
    let mut all_looks = layout.paints().filter_map(|paint| paint.looks.get());
    let may_be_needed = is_faded
        || survey.has_alpha
        || all_looks.any(|looks| {
            looks.varies_in_alpha()
                || has_alpha(looks.outline_color)
                || has_alpha(looks.shadow.map(|(color, _)| color))
        });
    let shows_through = |segment: &Segment| {
        let own = layout.document().paints.get(segment.paint);
        let (looks, base) = (layout.looks_of(own), &layout.shaped.style.paint);
        let plan = layout.shaped.plan_of(&layout.shaped.runs[segment.run]);
        let letters_touch = plan.is_some_and(|plan| plan.key.script.has_touching_letters());
        let has_outline = looks.outline_width > Some(0.0);
        let is_translucent =
            is_faded || layout.color_of(segment).a < 255 || looks.varies_in_alpha();
        let is_crossed = own
            .into_iter()
            .chain([base])
            .any(|paint| paint.has_lines() || (is_faded && paint.has_bars()));
        (is_translucent && (looks.has_underlay() || letters_touch || is_crossed))
            || (has_outline && has_alpha(looks.outline_color))
            || ((has_outline || letters_touch) && has_alpha(looks.shadow.map(|(color, _)| color)))
    };
    may_be_needed && layout.segments.iter().any(shows_through)
}

/// The most texels that a group may cover: no more than half of the atlas's `budget` holds.
pub(super) fn most_texels(budget: usize) -> f32 {
    MOST_TEXELS.min(budget / 8) as f32
}

/// About how many device pixels the lines in view cover.
pub(super) fn texels_in_view(layout: &Layout, moment: &Moment<'_>) -> f32 {
    let in_view = |line: Rect| moment.view.map_or(Some(line), |view| line.intersection(view));
    let lines = layout.lines().iter().filter_map(|line| in_view(line.rect));
    lines.map(|line| line.size().element_product()).sum::<f32>() * moment.scale.get().powi(2)
}
