//! What the main world hands to the render world for each entity.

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

/// Bevy and quadtext each pin their own version of glam.
pub(crate) fn to_bevy(vector: quadtext::glam::Vec2) -> Vec2 {
    vector.to_array().into()
}
