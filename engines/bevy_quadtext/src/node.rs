//! What every widget does as a UI node. Bevy lays out in device pixels, and the library in layout
//! pixels.

use crate::TextEngine;
use crate::painting::Painting;
use bevy::ecs::component::Mutable;
use bevy::ecs::query::QueryData;
use bevy::math::Affine2;
use bevy::prelude::*;
use quadtext::{Changes, Engine, Mesh};
use std::time::Duration;

/// A component that fills its node's content box.
pub(crate) trait Widget: Component<Mutability = Mutable> {
    /// Returns the text and sprite meshes, their origin, and what changed. Only `viewport` of the
    /// content box can be seen.
    fn draw_in(
        &mut self,
        size: Vec2,
        viewport: quadtext::Rect,
        engine: &mut Engine,
        now: Duration,
    ) -> Drawn<'_>;
}

pub(crate) type Drawn<'a> = ([&'a Mesh; 2], quadtext::glam::Vec2, Changes);

/// What layout gave a node.
#[derive(QueryData)]
pub(crate) struct Room {
    node: &'static ComputedNode,
    target: &'static ComputedUiRenderTargetInfo,
    visibility: &'static InheritedVisibility,
    transform: &'static UiGlobalTransform,
    clip: Option<&'static CalculatedClip>,
}

impl RoomItem<'_, '_> {
    /// What the node's clip and the edges of its target leave of it, in its own layout pixels.
    fn viewport(&self) -> quadtext::Rect {
        let target = Rect::from_corners(Vec2::ZERO, self.target.physical_size().as_vec2());
        let seen = self.clip.map_or(target, |clip| clip.clip.intersect(target));
        let to_node = placement(self.node, self.transform).inverse();
        let corners =
            [seen.min, seen.max, seen.min.with_x(seen.max.x), seen.max.with_x(seen.min.x)];
        let Rect { min, max } = corners
            .into_iter()
            .fold(Rect::EMPTY, |all, corner| all.union_point(to_node.transform_point2(corner)));
        quadtext::Rect { min: min.to_array().into(), max: max.to_array().into() }
    }
}

pub(crate) fn draw<W: Widget>(
    time: Res<Time>,
    mut engine: ResMut<TextEngine>,
    mut nodes: Query<(&mut W, &mut Painting, Room)>,
) {
    let engine = engine.bypass_change_detection();
    for (mut widget, mut painting, room) in &mut nodes {
        // What is edited while hidden is drawn all the same, since Bevy reports the edit only once.
        let is_edited = widget.is_changed();
        if is_edited || (room.visibility.get() && !room.node.is_empty()) {
            let scale = room.target.scale_factor();
            engine.set_scale(scale);
            let size = room.node.content_box().size() / scale;
            let (meshes, origin, changes) = widget.bypass_change_detection().draw_in(
                size,
                room.viewport(),
                engine,
                time.elapsed(),
            );
            if is_edited || changes.any() {
                painting.show(meshes, origin);
            }
        }
    }
}

/// From a node's layout pixels to the device pixels of its camera's viewport.
pub(crate) fn placement(node: &ComputedNode, transform: &UiGlobalTransform) -> Affine2 {
    let scale = Vec2::splat(node.inverse_scale_factor.recip());
    let mut placement = transform.affine()
        * Affine2::from_scale_angle_translation(scale, 0.0, node.content_box().min);
    // Glyphs are drawn for whole pixels, and blur between them.
    placement.translation = placement.translation.round();
    placement
}
