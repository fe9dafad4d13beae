//! What the main world hands to the render world for each entity.

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;

/// An entity's triangles, in layout pixels from its top left. It changes only when they do.
#[derive(Component, Default)]
pub(crate) struct Painting(pub quadtext::Mesh);

impl Painting {
    pub fn show(&mut self, meshes: [&quadtext::Mesh; 2], origin: quadtext::glam::Vec2) {
        self.0.clear();
        for mesh in meshes {
            self.0.append(mesh, origin);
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
