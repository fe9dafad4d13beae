//! The picking back end for labels in the world. Bevy's own finds the UI nodes.

use crate::WorldText;
use crate::world::Extent;
use bevy::camera::visibility::VisibleEntities;
use bevy::picking::backend::prelude::*;
use bevy::prelude::*;
use std::any::TypeId;

/// Reports each label that a pointer's ray passes through, with the point in the world.
pub(crate) fn pick(
    rays: Res<RayMap>,
    cameras: Query<(&Camera, &VisibleEntities)>,
    texts: Query<(&Extent, &GlobalTransform)>,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, ray) in rays.iter() {
        let Ok((camera, visible)) = cameras.get(id.camera) else { continue };
        let hit = |&entity: &Entity| {
            let (extent, transform) = texts.get(entity).ok()?;
            let (point, depth) = extent.intersect(transform, *ray)?;
            let is_hit = extent.lines.contains(point);
            is_hit
                .then(|| (entity, HitData::new(id.camera, depth, Some(ray.get_point(depth)), None)))
        };
        let picks: Vec<_> = visible.iter(TypeId::of::<WorldText>()).filter_map(hit).collect();
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}
