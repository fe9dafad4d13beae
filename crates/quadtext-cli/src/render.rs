//! `quadtext render`: labels, one under another, drawn from their real meshes and atlas.

use crate::arguments::{Look, Overflow, Render, TextBox};
use crate::input::Input;
use crate::setup::{self, Setup};
use crate::{film, report};
use anyhow::Result;
use quadtext::Label;
use quadtext::glam::{Affine2, Vec2};
use quadtext::preview::{Picture, Textures};
use std::path::Path;
use std::time::Duration;

/// A GIF is cut here, even if its animations have not all come round together.
const LONGEST_FILM: Duration = Duration::from_secs(10);

/// Effects have no one period, so they get this long.
const EFFECT_FILM: Duration = Duration::from_secs(2);

pub fn run(arguments: &Render) -> Result<()> {
    let input = Input::read(&arguments.source)?;
    let mut setup = Setup::new(&arguments.resources, 1.0)?;
    let mut labels = Vec::new();
    for (index, source) in input.sources().into_iter().enumerate() {
        let mut label =
            setup::label(input.parse(index, source, &setup.engine)?, &arguments.text_box, None);
        setup.find_fonts_for(&mut label);
        for warning in label.layout(&mut setup.engine).warnings() {
            report(format_args!(
                "warning: {}, byte {}: {warning}",
                input.place(index),
                warning.offset.0
            ));
        }
        labels.push(label);
    }
    write_column(&mut labels, &mut setup, &arguments.text_box, &arguments.look, &arguments.output)
}

fn write_column(
    labels: &mut [Label],
    setup: &mut Setup,
    text_box: &TextBox,
    look: &Look,
    output: &Path,
) -> Result<()> {
    let Setup { engine, scale, .. } = setup;
    let mut size = Vec2::new(text_box.width.unwrap_or(0.0), 0.0);
    let mut period = Duration::ZERO;
    for label in labels.iter_mut() {
        label.set_position((0.0, size.y));
        let layout = label.layout(engine);
        size.x = layout
            .lines()
            .iter()
            .map(|line| line.rect.max.x)
            .fold(size.x.max(layout.size().x), f32::max);
        let height = text_box.height.unwrap_or(0.0);
        size.y += if matches!(text_box.overflow, Overflow::Clip) && height > 0.0 {
            height
        } else {
            layout.size().y.max(height)
        };
        period = layout
            .images()
            .filter_map(|image| Some(image.clip?.duration()))
            .fold(period, common_period);
        if label.draw(engine, look.time).next_change == Some(look.time) {
            period = common_period(period, EFFECT_FILM);
        }
    }
    let padding = Vec2::splat(f32::from(look.padding));
    let size = film::checked_size(size * *scale + 2.0 * padding)?;
    let to_picture = Affine2::from_scale_angle_translation(Vec2::splat(*scale), 0.0, padding);

    let mut textures = Textures::default();
    film::write(output, look.time..look.time.saturating_add(period), |now| {
        let drawn: Vec<_> = labels.iter_mut().map(|label| label.draw(engine, now)).collect();
        textures.apply(engine.end_frame());
        let mut picture = Picture::new(size, look.background);
        for drawn in &drawn {
            for mesh in [drawn.text, drawn.sprites] {
                picture.draw(mesh, &textures, to_picture * Affine2::from_translation(drawn.origin));
            }
        }
        (picture, drawn.iter().filter_map(|drawn| drawn.next_change).min())
    })
}

/// The time after which two loops are both back at their start.
pub fn common_period(a: Duration, b: Duration) -> Duration {
    let (short, long) = (a.min(b).as_millis(), a.max(b));
    let mut multiples =
        (1..).map(|count| long.saturating_mul(count)).take_while(|&time| time <= LONGEST_FILM);
    multiples.find(|time| short == 0 || time.as_millis() % short == 0).unwrap_or(LONGEST_FILM)
}
