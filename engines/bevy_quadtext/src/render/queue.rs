//! Makes each sighting an item of its camera's phase, with an instance that places it.

use super::draw::DrawPainting;
use super::pipeline::{Key, Pipeline};
use super::{Frame, Instance, Sighting, Space};
use bevy::core_pipeline::core_2d::{CORE_2D_DEPTH_FORMAT, Transparent2d};
use bevy::core_pipeline::core_3d::{CORE_3D_DEPTH_FORMAT, Transparent3d, TransparentSortingInfo3d};
use bevy::ecs::system::SystemParam;
use bevy::math::FloatOrd;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{
    DrawFunctions, PhaseItemExtraIndex, SortedPhaseItem, ViewSortedRenderPhases,
};
use bevy::render::render_resource::{PipelineCache, SpecializedRenderPipelines};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ExtractedView;
use bevy::ui_render::{TransparentUi, UiCameraView};

/// Bevy's batching looks for its own data at an item's index, and passes over one with none.
const NOT_BEVYS: usize = usize::MAX;

#[derive(SystemParam)]
pub(super) struct Phases<'w, 's> {
    cameras:
        Query<'w, 's, (&'static ExtractedCamera, &'static Msaa, Option<&'static UiCameraView>)>,
    views: Query<'w, 's, &'static ExtractedView>,
    pipeline: Res<'w, Pipeline>,
    pipelines: ResMut<'w, SpecializedRenderPipelines<Pipeline>>,
    cache: Res<'w, PipelineCache>,
    ui: Phase<'w, TransparentUi>,
    flat: Phase<'w, Transparent2d>,
    solid: Phase<'w, Transparent3d>,
}

#[derive(SystemParam)]
struct Phase<'w, P: SortedPhaseItem> {
    views: ResMut<'w, ViewSortedRenderPhases<P>>,
    functions: Res<'w, DrawFunctions<P>>,
}

pub(super) fn queue(
    mut frame: ResMut<Frame>,
    mut phases: Phases,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let Frame { sightings, instances, .. } = &mut *frame;
    instances.clear();
    for sighting in &*sightings {
        let index = instances.len() as u32;
        instances.extend(match sighting.space {
            Space::Ui { order, clip } => phases.add_node(sighting, index, order, clip),
            Space::World { center } => phases.add_world_text(sighting, index, center),
        });
    }
    instances.write_buffer(&device, &queue);
}

impl Phases<'_, '_> {
    fn add_node(
        &mut self,
        sighting: &Sighting,
        index: u32,
        order: f32,
        clip: Option<Rect>,
    ) -> Option<Instance> {
        let (camera, _, ui_view) = self.cameras.get(sighting.camera).ok()?;
        let view = self.views.get(ui_view?.0).ok()?;
        self.ui.views.get_mut(&view.retained_view_entity)?.add_transient(TransparentUi {
            sort_key: FloatOrd(order),
            entity: key(sighting.entity),
            pipeline: self.pipelines.specialize(
                &self.cache,
                &self.pipeline,
                Key::new(camera, view),
            ),
            draw_function: self.ui.functions.read().id::<DrawPainting>(),
            batch_range: index..index + 1,
            extra_index: PhaseItemExtraIndex::None,
            index: NOT_BEVYS,
            indexed: true,
        });
        Some(instance(sighting, view, clip))
    }

    fn add_world_text(
        &mut self,
        sighting: &Sighting,
        index: u32,
        center: Vec3,
    ) -> Option<Instance> {
        let (camera, msaa, _) = self.cameras.get(sighting.camera).ok()?;
        let view = self.views.get(sighting.camera).ok()?;
        let entity = key(sighting.entity);
        let mut pipeline = |depth| {
            let key = Key { samples: msaa.samples(), depth: Some(depth), ..Key::new(camera, view) };
            self.pipelines.specialize(&self.cache, &self.pipeline, key)
        };
        if let Some(phase) = self.flat.views.get_mut(&view.retained_view_entity) {
            phase.add_transient(Transparent2d {
                // It goes over a sprite or a mesh at the same depth, such as its entity's own.
                sort_key: FloatOrd(center.z.next_up()),
                entity,
                pipeline: pipeline(CORE_2D_DEPTH_FORMAT),
                draw_function: self.flat.functions.read().id::<DrawPainting>(),
                batch_range: index..index + 1,
                extracted_index: NOT_BEVYS,
                extra_index: PhaseItemExtraIndex::None,
                indexed: true,
            });
        } else {
            self.solid.views.get_mut(&view.retained_view_entity)?.add_transient(Transparent3d {
                sorting_info: TransparentSortingInfo3d::Sorted {
                    mesh_center: center,
                    depth_bias: 0.0,
                },
                distance: 0.0,
                pipeline: pipeline(CORE_3D_DEPTH_FORMAT),
                entity,
                draw_function: self.solid.functions.read().id::<DrawPainting>(),
                batch_range: index..index + 1,
                extra_index: PhaseItemExtraIndex::None,
                indexed: true,
            });
        }
        Some(instance(sighting, view, None))
    }
}

/// Bevy takes an item for the mesh of its main entity, if that has one, so ours name a generation of
/// the entity that is yet to live. One placeholder for all would not do: only this half is hashed.
fn key(entity: Entity) -> (Entity, MainEntity) {
    let unborn = entity.generation().after_versions(1);
    (entity, Entity::from_index_and_generation(entity.index(), unborn).into())
}

fn instance(sighting: &Sighting, view: &ExtractedView, clip: Option<Rect>) -> Instance {
    let clip_from_world = view
        .clip_from_world
        .unwrap_or_else(|| view.clip_from_view * view.world_from_view.affine().inverse());
    let (corner, size) = (view.viewport.xy().as_vec2(), view.viewport.zw().as_vec2());
    // An axis that is not clipped has infinite bounds, which a shader need not honour.
    let clip = clip.map_or([Vec2::ZERO, size], |clip| [clip.min, clip.max]);
    Instance {
        transform: (clip_from_world * sighting.placement).to_cols_array(),
        clip: clip.map(|point| (corner + point.clamp(Vec2::ZERO, size)).into()),
    }
}
