//! Where effects put a glyph, and what colour they give it. Each is a pure function of the time
//! and the glyph.

use crate::document::{Fade, Looks, bounded};
use crate::{Color, Glyph, Pulse, Rainbow, Shake};
use glam::{DVec2, Vec2};
use std::f64::consts::TAU;

/// Effects that travel along the text move on by a radian, or a round, in this many pixels.
const PHASE_LENGTH: f64 = 50.0;

pub(super) fn offset(looks: &Looks, glyph: &Glyph, seconds: f64) -> Vec2 {
    let angle = |freq: f32| f64::from(freq) * seconds + f64::from(glyph.position.x) / PHASE_LENGTH;
    let mut offset = DVec2::ZERO;
    if let Some(wave) = looks.wave {
        offset.y += angle(wave.freq).sin() * f64::from(wave.amp) / 10.0;
    }
    if let Some(tornado) = looks.tornado {
        offset += DVec2::from(angle(tornado.freq).sin_cos()) * f64::from(tornado.radius);
    }
    if let Some(shake) = looks.shake {
        offset += tremor(shake, glyph.cluster, seconds);
    }
    offset.as_vec2().to_array().map(bounded).into()
}

/// The furthest that [`offset`] ever moves a glyph.
pub(super) fn reach(looks: &Looks) -> f32 {
    let wave = looks.wave.map_or(0.0, |wave| wave.amp.abs() / 10.0);
    let tornado = looks.tornado.map_or(0.0, |tornado| tornado.radius.abs());
    bounded(wave + tornado + looks.shake.map_or(0.0, |shake| shake.level.abs() / 10.0))
}

/// The colour of a glyph of `text` that would otherwise have `color`.
#[inline]
pub(super) fn color(
    looks: &Looks,
    glyph: &Glyph,
    text: &str,
    mut color: Color,
    seconds: f64,
) -> Color {
    if let Some(rainbow) = looks.rainbow {
        color = hue(rainbow, glyph.position.x, seconds).with_alpha(color.a);
    }
    if let Some(pulse) = looks.pulse {
        color = mix(color, color.tinted(pulse.color), dimming(pulse, seconds));
    }
    if let Some(fade) = looks.fade {
        color = color.faded(opacity(fade, text, glyph.cluster as usize));
    }
    color
}

/// `share` of the way from one colour to the other.
pub(super) fn mix(from: Color, to: Color, share: f32) -> Color {
    let channel = |from: u8, to: u8| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8
    };
    Color::rgba(
        channel(from.r, to.r),
        channel(from.g, to.g),
        channel(from.b, to.b),
        channel(from.a, to.a),
    )
}

/// Goes from one random direction to the next in the first half of each move, and then rests.
fn tremor(Shake { rate, level }: Shake, cluster: u32, seconds: f64) -> DVec2 {
    let moves = seconds * f64::from(rate.abs());
    let direction = |count: u64| {
        let mixed =
            (count << 32 ^ u64::from(cluster)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let random = (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48;
        DVec2::from_angle(random as f64 / 65536.0 * TAU)
    };
    let count = moves as u64;
    direction(count).lerp(direction(count.wrapping_add(1)), (moves.fract() * 2.0).min(1.0))
        * f64::from(level)
        / 10.0
}

fn hue(Rainbow { freq, sat, val, speed }: Rainbow, x: f32, seconds: f64) -> Color {
    let rounds = f64::from(freq) * (seconds * f64::from(speed) + f64::from(x) / PHASE_LENGTH);
    let sextant = rounds.rem_euclid(1.0) as f32 * 6.0;
    let [r, g, b] = [5.0, 3.0, 1.0].map(|shift| {
        let place = (sextant + shift) % 6.0;
        (val * (1.0 - sat * place.min(4.0 - place).clamp(0.0, 1.0)) * 255.0 + 0.5) as u8
    });
    Color::rgb(r, g, b)
}

fn dimming(Pulse { freq, ease, .. }: Pulse, seconds: f64) -> f32 {
    let turns = (seconds * f64::from(freq)).rem_euclid(2.0) as f32;
    let share = 1.0 - (turns - 1.0).abs();
    match ease {
        1.0.. => share.powf(ease),
        0.0.. => 1.0 - (1.0 - share).powf(ease.recip()),
        _ if share < 0.5 => (share * 2.0).powf(-ease) / 2.0,
        _ => 1.0 - (2.0 - share * 2.0).powf(-ease) / 2.0,
    }
}

fn opacity(Fade { origin, start, length }: Fade, text: &str, offset: usize) -> f32 {
    let passed = text
        .get(origin..offset)
        .unwrap_or_default()
        .chars()
        .skip(start.into())
        .take(usize::from(length) + 1);
    1.0 - passed.count() as f32 / f32::from(length.max(1))
}
