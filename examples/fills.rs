//! Draws every fill: `cargo run --example fills -- fills.png`.

mod art;

use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::{Picture, Textures};
use quadtext::{Color, Engine, Fill, Label, Mesh, Parts, Rect, Repeat, Style, Sweep, Vertex};

const SCALE: f32 = 2.0;
const COLUMNS: usize = 5;
const CELL: Vec2 = Vec2::new(104.0, 100.0);

/// A caption, a sprite and a fill.
fn samples() -> [(&'static str, &'static str, Fill); 15] {
    let open = Parts { center: Repeat::Stretch, bottom: Repeat::Hide, ..Parts::all(Repeat::Tile) };
    [
        ("simple", "frame", Fill::simple()),
        ("sliced", "frame", Fill::sliced()),
        ("hollow", "frame", Fill::hollow()),
        ("tiled", "frame", Fill::tiled()),
        ("advanced", "frame", Fill::advanced(open)),
        ("horizontal", "flag", Fill::filled(Sweep::Horizontal, 0.7)),
        ("vertical", "flag", Fill::filled(Sweep::Vertical, 0.7)),
        ("radial 90", "flag", Fill::filled(Sweep::Radial90, 0.7)),
        ("radial 180", "flag", Fill::filled(Sweep::Radial180, 0.7)),
        ("radial 360", "flag", Fill::filled(Sweep::Radial360, 0.7)),
        ("inverted", "flag", Fill::filled_inverted(Sweep::Radial360, 0.7)),
        ("flip horizontally", "flag", Fill::simple().flip_horizontally()),
        ("flip vertically", "flag", Fill::simple().flip_vertically()),
        ("tint", "bubble", Fill::sliced().tint(Color::rgb(110, 200, 140))),
        ("grid, bent", "flag", Fill::grid(24, 2)),
    ]
}

fn wave(vertices: &mut [Vertex]) {
    for vertex in vertices {
        vertex.position[1] += 3.0 * (vertex.position[0] / 9.0).sin();
    }
}

fn main() -> art::Outcome {
    let mut engine = Engine::new();
    engine.set_scale(SCALE);
    engine.add_sprites(art::sheet()?);

    let mut mesh = Mesh::default();
    for (index, (caption, sprite, fill)) in samples().into_iter().enumerate() {
        let corner = CELL * Vec2::new((index % COLUMNS) as f32, (index / COLUMNS) as f32) + 10.0;
        let sprite = engine.sprites().sprite(sprite).ok_or("no such sprite")?;
        let fill = fill.texel_size(1.0 / SCALE).display_scale(SCALE);
        let written = mesh.fill(sprite, Rect::from_min_size(corner, (84.0, 64.0)), fill)?;
        if caption.ends_with("bent") {
            wave(&mut mesh.vertices[written]);
        }
        let mut label = Label::new(caption).style(Style::new().size(11.0));
        mesh.append(label.draw(&mut engine, Default::default()).text, corner + Vec2::Y * 68.0);
    }

    let mut textures = Textures::default();
    textures.apply(engine.end_frame());
    let size = (CELL * Vec2::new(COLUMNS as f32, 3.0) * SCALE).as_uvec2();
    let mut picture = Picture::new(size, Color::rgb(24, 26, 34));
    picture.draw(&mesh, &textures, Affine2::from_scale(Vec2::splat(SCALE)));
    art::save(&picture, "fills.png")
}
