//! Copies from the main world what each camera sees, and the meshes that changed.

use super::{Buffers, Frame, Sighting, Space};
use crate::node;
use crate::painting::Painting;
use crate::world::Sight;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::RenderEntity;
use bevy::ui::ComputedStackIndex;
use bevy::ui_render::{UiCameraMap, stack_z_offsets};

type UiNode = (
    Entity,
    &'static ComputedNode,
    &'static UiGlobalTransform,
    &'static ComputedStackIndex,
    &'static InheritedVisibility,
    Option<&'static CalculatedClip>,
    &'static ComputedUiTargetCamera,
);

pub(super) fn nodes(
    mut frame: ResMut<Frame>,
    nodes: Extract<Query<(UiNode, &Painting)>>,
    cameras: Extract<UiCameraMap>,
) {
    frame.start();
    let mut cameras = cameras.get_mapper();
    for ((entity, node, transform, stack, visibility, clip, camera), painting) in &nodes {
        if visibility.get()
            && !node.is_empty()
            && !painting.0.batches.is_empty()
            && let Some(camera) = cameras.map(camera)
        {
            let flat = node::placement(node, transform);
            let [x, y] = [flat.x_axis, flat.y_axis].map(|axis| (axis, Vec2::ZERO).into());
            let placement = Mat4::from_cols(x, y, Vec4::Z, (flat.translation, 0.0, 1.0).into());
            let order = stack.0 as f32 + stack_z_offsets::TEXT;
            let space = Space::Ui { order, clip: clip.map(|clip| clip.clip) };
            frame.sightings.push(Sighting { entity, camera, placement, space });
        }
    }
}

pub(super) fn world_texts(
    mut frame: ResMut<Frame>,
    cameras: Extract<Query<(Entity, RenderEntity, &Camera)>>,
    sight: Extract<Sight>,
) {
    for (viewer, camera, _) in cameras.iter().filter(|(.., camera)| camera.is_active) {
        frame.sightings.extend(sight.seen_by(viewer).map(|text| {
            let center = text.transform.transform_point(text.extent.bounds.center.into());
            let placement = text.extent.placement(text.transform).into();
            Sighting { entity: text.entity, camera, placement, space: Space::World { center } }
        }));
    }
}

pub(super) fn meshes(
    mut frame: ResMut<Frame>,
    paintings: Extract<Query<Ref<Painting>>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let Frame { sightings, buffers, .. } = &mut *frame;
    for &Sighting { entity, .. } in &*sightings {
        let Ok(painting) = paintings.get(entity) else { continue };
        let buffers = buffers.entry(entity).or_insert_with(Buffers::new);
        if !buffers.is_seen {
            buffers.update(&painting.0, painting.is_changed(), &device, &queue);
        }
        buffers.is_seen = true;
    }
    buffers.retain(|_, buffers| std::mem::take(&mut buffers.is_seen));
}
