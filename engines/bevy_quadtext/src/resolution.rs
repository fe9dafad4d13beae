//! Picks the resolution of each [`WorldText`](crate::WorldText) from its size on screen. Pages have
//! no mipmaps, so glyphs drawn at another size would shimmer from afar and blur from close by.

use crate::world::{Sight, StandingItem};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use std::ops::RangeInclusive;

/// The device pixels for each texel at which glyphs are left as they are. It spans more than one
/// step, so a camera that wavers does not go back and forth.
const TOLERATED: RangeInclusive<f32> = 0.55..=1.25;
const LEAST: f32 = 0.125;
/// At this, each glyph takes sixteen times as much of the atlas.
const MOST: f32 = 4.0;

/// A label's resolution over the primary window's scale factor: a power of two.
#[derive(Component)]
pub(crate) struct Magnification(pub f32);

impl Default for Magnification {
    fn default() -> Self {
        Self(1.0)
    }
}

/// A label follows the camera that sees it largest, and stays as it is while none sees it.
pub(crate) fn follow_cameras(
    window: Query<&Window, With<PrimaryWindow>>,
    cameras: Query<(Entity, &Camera, &GlobalTransform)>,
    sight: Sight,
    mut magnifications: Query<&mut Magnification>,
) {
    let mut largest = EntityHashMap::<f32>::default();
    for (entity, camera, viewpoint) in cameras.iter().filter(|(_, camera, _)| camera.is_active) {
        for text in sight.seen_by(entity) {
            if let Some(pixels) = device_pixels_per_unit(&text, camera, viewpoint) {
                let most = largest.entry(text.entity).or_default();
                *most = most.max(pixels);
            }
        }
    }
    let window_scale = window.single().map_or(1.0, Window::scale_factor);
    for (entity, pixels) in largest {
        let Ok(mut magnification) = magnifications.get_mut(entity) else { continue };
        let seen = pixels / window_scale;
        if !TOLERATED.contains(&(seen / magnification.0)) {
            // The step up is taken a little late, so that rounding cannot pass over an exact fit.
            magnification.0 = (seen.log2() - 0.15).ceil().exp2().clamp(LEAST, MOST);
        }
    }
}

/// At the label's centre, along whichever of its axes is the less foreshortened.
fn device_pixels_per_unit(
    text: &StandingItem<'_, '_>,
    camera: &Camera,
    viewpoint: &GlobalTransform,
) -> Option<f32> {
    let half_viewport = camera.physical_viewport_size()?.as_vec2() / 2.0;
    let on_screen = |step: Vec3| {
        let point = text.transform.transform_point(Vec3::from(text.extent.bounds.center) + step);
        Some(camera.world_to_ndc(viewpoint, point)?.xy() * half_viewport)
    };
    let center = on_screen(Vec3::ZERO)?;
    let pixels = center.distance(on_screen(Vec3::X)?).max(center.distance(on_screen(Vec3::Y)?));
    pixels.is_finite().then_some(pixels)
}
