//! The library's meshes as egui's.

use crate::textures::Textures;
use egui::epaint::Vertex;
use egui::{Color32, Context};
use quadtext::Mesh;
use quadtext::glam::Vec2;

/// One of egui's meshes for each batch, moved by `origin`.
pub(crate) fn convert(
    context: &Context,
    textures: &mut Textures,
    meshes: [&Mesh; 2],
    origin: Vec2,
) -> impl Iterator<Item = egui::Mesh> {
    let batches =
        meshes.into_iter().flat_map(|mesh| mesh.batches.iter().map(move |batch| (mesh, batch)));
    batches.filter_map(move |(mesh, batch)| {
        let indices = &mesh.indices[batch.indices.start as usize..batch.indices.end as usize];
        let (first, last) = (indices.iter().copied().min()?, indices.iter().copied().max()?);
        let vertices = mesh.vertices[first as usize..=last as usize].iter().map(|vertex| {
            let [r, g, b, a] = vertex.color;
            Vertex {
                pos: (Vec2::from(vertex.position) + origin).to_array().into(),
                uv: vertex.uv.into(),
                color: Color32::from_rgba_premultiplied(r, g, b, a),
            }
        });
        Some(egui::Mesh {
            indices: indices.iter().map(|index| index - first).collect(),
            vertices: vertices.collect(),
            texture_id: textures.id(context, batch.texture),
        })
    })
}
