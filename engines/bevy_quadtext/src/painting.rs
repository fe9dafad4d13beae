//! What the main world hands to the render world for each entity.

use crate::surplus::{Surplus, held_bytes};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

/// An entity's triangles, in layout pixels from its top left. It changes only when they do.
#[derive(Component, Default)]
pub(crate) struct Painting(pub quadtext::Mesh, Surplus);

impl Painting {
    pub fn show(&mut self, meshes: [&quadtext::Mesh; 2], origin: quadtext::glam::Vec2) {
        self.0.clear();
        for mesh in meshes {
            self.0.append(mesh, origin);
        }
    }
}

/// Shrinks the meshes that have long been far smaller than they once were.
pub(crate) fn release_surplus(mut paintings: Query<&mut Painting>) {
    for mut painting in &mut paintings {
        let Painting(mesh, surplus) = painting.bypass_change_detection();
        if surplus.has_lasted(held_bytes(&mesh.vertices), size_of_val(mesh.vertices.as_slice())) {
            // A copy has no spare room.
            *mesh = mesh.clone();
        }
    }
}

/// A required component outlives the one that required it.
pub(crate) fn erase(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut painting) = world.get_mut::<Painting>(context.entity) {
        *painting = default();
    }
}

/// Bevy and quadtext each pin their own version of glam.
pub(crate) fn to_bevy(vector: quadtext::glam::Vec2) -> Vec2 {
    vector.to_array().into()
}
