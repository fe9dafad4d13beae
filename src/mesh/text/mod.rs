//! A layout's text mesh.
//!
//! A [painter] goes through the layout layer by layer, and puts what it finds on a [surface]. For
//! most text that is the mesh itself, with [a quad for each glyph](direct). Where layers would show
//! through each other it is a [group], which blends them into one picture first.

mod bars;
mod direct;
mod effects;
mod group;
mod looks;
mod painter;
mod pen;
mod silhouettes;
mod surface;

pub(super) use group::{Group, Pace};

use super::{LayeredMesh, Moment, Pictures};
use crate::{Color, Layout};
use direct::Direct;
use painter::{Painter, Survey};
use surface::Tint;

bitflags::bitflags! {
    /// What a text mesh depends on, beside its layout and its pages.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Dependencies: u8 {
        /// It has effects, so it differs at any other time.
        const TIME = 1;
        /// It has the outline or the shadow of an animated image.
        const FRAMES = 1 << 1;
        /// It was changing too fast to be blended, and is to be written again once it rests.
        const REST = 1 << 2;
    }
}

/// Writes over `text`, which is empty or an earlier text mesh, and keeps its pages for this frame.
#[inline(always)]
pub(crate) fn write_text(
    layout: &Layout,
    moment: &Moment<'_>,
    pictures: &mut Pictures,
    text: &mut LayeredMesh,
) -> Dependencies {
    let Pictures { atlas, sheets, group, spare_vertices } = pictures;
    let survey = Survey::of(layout);
    let mut direct = Direct::over(text, atlas, moment);
    let may_need_group = survey.has_looks || survey.has_alpha || moment.opacity < 1.0;
    let grouped = may_need_group && group::is_needed(layout, moment, survey);
    let written = grouped.then(|| group.write(layout, moment, sheets, &mut direct)).flatten();
    let dependencies = match written {
        Some(dependencies) => {
            direct.add_placeholders(layout);
            dependencies
        }
        None => {
            let mut painter = Painter::new(layout, moment, sheets, survey, &mut direct);
            painter.paint_up_to_glyphs();
            painter.surface.add_placeholders(layout);
            painter.paint_over_glyphs();
            if grouped && painter.surface.pace().is_hurried {
                painter.dependencies |= Dependencies::REST;
            }
            painter.dependencies
        }
    };
    direct.finish(layout.clip, spare_vertices);
    text.tile_opacity = written.map(|_| group.opacity());
    dependencies
}

/// Gives `text` another opacity below 1 without painting it again, which it can if it is tiles and
/// nothing else. Returns whether it did.
pub(crate) fn fade_tiles(text: &mut LayeredMesh, layout: &Layout, opacity: f32) -> bool {
    let Some(own) = text.tile_opacity.filter(|_| opacity < 1.0 && layout.images.is_empty()) else {
        return false;
    };
    let color = Tint { color: Color::WHITE, opacity: own }.premultiplied(opacity);
    text.mesh.vertices.iter_mut().for_each(|vertex| vertex.color = color);
    true
}
