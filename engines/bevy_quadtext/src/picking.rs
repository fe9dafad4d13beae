//! The picking back end for labels in the world. Bevy's own finds the UI nodes.

use crate::world::Sight;
use bevy::picking::backend::prelude::*;
use bevy::prelude::*;

/// Reports each label that a pointer's ray passes through, with the point in the world.
pub(crate) fn pick(
    rays: Res<RayMap>,
    cameras: Query<&Camera>,
    sight: Sight,
    mut hits: MessageWriter<PointerHits>,
) {
    for (id, ray) in rays.iter() {
        let Ok(camera) = cameras.get(id.camera) else { continue };
        let picks = sight.seen_by(id.camera).filter_map(|text| {
            let (point, depth) = text.extent.intersect(text.transform, *ray)?;
            let hit = HitData::new(id.camera, depth, Some(ray.get_point(depth)), None);
            text.extent.lines.contains(point).then_some((text.entity, hit))
        });
        let picks: Vec<_> = picks.collect();
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}
