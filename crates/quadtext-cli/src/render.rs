//! `quadtext render`: labels, one under another, drawn from their real meshes and atlas.

use crate::arguments::{Overflow, Render, TextBox};
use crate::film::{self, Canvas, Layer, Length};
use crate::input::Input;
use crate::setup::{self, Setup};
use crate::terminal;
use anyhow::Result;
use quadtext::glam::Vec2;
use quadtext::{Drawn, Engine, Label};

pub fn run(arguments: &Render) -> Result<()> {
    let Render { source, output, resources, text_box, look } = arguments;
    let input = Input::read(source)?;
    let mut setup = Setup::new(resources, 1.0)?;
    let mut labels = Vec::new();
    for (index, source) in input.sources().into_iter().enumerate() {
        let mut label = setup::label(input.parse(index, source, &setup.engine)?, text_box, None);
        for warning in label.layout(&mut setup.engine).warnings() {
            let (place, byte) = (input.place(index), warning.offset.0);
            terminal::report(format_args!("warning: {place}, byte {byte}: {warning}"));
        }
        labels.push(label);
    }

    let Setup { engine, scale, .. } = &mut setup;
    let canvas = Canvas::new(stack(&mut labels, engine, text_box), *scale, look)?;
    let mut length = Length::starting_at(look.time);
    for label in &mut labels {
        let drawn = label.draw(engine, look.time);
        length.add_images(drawn.layout);
        if drawn.next_change == Some(look.time) {
            length.add_effect();
        }
    }
    film::write(output, canvas, &length, |canvas, now| {
        let drawn: Vec<_> = labels.iter_mut().map(|label| label.draw(engine, now)).collect();
        let layer = |&Drawn { text, sprites, origin, changes, .. }| Layer {
            text,
            sprites,
            origin,
            changes,
        };
        canvas.paint(&Vec::from_iter(drawn.iter().map(layer)), engine.end_frame());
        drawn.iter().filter_map(|drawn| drawn.next_change).min()
    })
}

/// Puts each label under the one before, and returns the size of them all.
fn stack(labels: &mut [Label], engine: &mut Engine, text_box: &TextBox) -> Vec2 {
    let mut size = Vec2::new(text_box.width.unwrap_or(0.0), 0.0);
    for label in labels {
        label.set_position((0.0, size.y));
        let layout = label.layout(engine);
        let right_edges = layout.lines().iter().map(|line| line.rect.max.x);
        size.x = right_edges.fold(size.x.max(layout.size().x), f32::max);
        size.y += match (text_box.overflow, text_box.height) {
            (Overflow::Clip, Some(height)) => height,
            (_, height) => layout.size().y.max(height.unwrap_or(0.0)),
        };
    }
    size
}
