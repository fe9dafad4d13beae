//! Labels in a 2D or 3D world.

use crate::TextEngine;
use crate::painting::{self, Painting, to_bevy};
use crate::resolution::Magnification;
use bevy::camera::primitives::{Aabb, Frustum};
use bevy::camera::visibility::{RenderLayers, VisibilityRange, VisibleEntityRanges};
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy::window::PrimaryWindow;
use quadtext::{Document, Label};

/// A label in the world, for 2D and 3D cameras. It stands in its entity's XY plane around its
/// [`Anchor`], with one layout pixel to a unit, and takes no light.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Transform, Visibility, Anchor, Painting, Extent, Magnification)]
#[component(on_remove = painting::erase)]
pub struct WorldText {
    /// What it shows.
    #[deref]
    pub label: Label,
    /// Texels for each layout pixel. With `None` it follows the text's size on screen, in powers of
    /// two from an eighth to four times the primary window's scale factor.
    pub resolution: Option<f32>,
}

impl WorldText {
    /// Shows `content` without wrapping it. A string is taken literally.
    pub fn new(content: impl Into<Document>) -> Self {
        Label::new(content).into()
    }
}

impl From<Label> for WorldText {
    fn from(label: Label) -> Self {
        Self { label, resolution: None }
    }
}

/// Where a label's lines are, as last drawn.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Extent {
    /// In layout pixels.
    pub lines: Rect,
    /// The layout pixel that stands at the entity's origin.
    pivot: Vec2,
    /// Around its lines and all that it draws, in the entity's space.
    pub bounds: Aabb,
}

impl Extent {
    /// From layout pixels to the world.
    pub fn placement(&self, transform: &GlobalTransform) -> Affine3A {
        transform.affine() * self.local()
    }

    /// The layout pixel at which `ray` meets the label's plane, and how far along the ray that is.
    pub fn intersect(&self, transform: &GlobalTransform, ray: Ray3d) -> Option<(Vec2, f32)> {
        let to_label = self.placement(transform).inverse();
        let origin = to_label.transform_point3(ray.origin);
        let direction = to_label.transform_vector3(*ray.direction);
        let depth = -origin.z / direction.z;
        (depth >= 0.0 && depth.is_finite()).then(|| ((origin + direction * depth).xy(), depth))
    }

    fn local(&self) -> Affine3A {
        Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0))
            * Affine3A::from_translation(-self.pivot.extend(0.0))
    }
}

/// Finds the labels that a camera sees. Bevy's own culling goes by an entity's one [`Aabb`], which
/// may be that of its sprite or its mesh.
#[derive(SystemParam)]
pub(crate) struct Sight<'w, 's> {
    cameras: Query<'w, 's, (&'static Frustum, Option<&'static RenderLayers>)>,
    texts: Query<'w, 's, Standing, With<WorldText>>,
    ranges: Option<Res<'w, VisibleEntityRanges>>,
}

/// A label where it stands.
#[derive(QueryData)]
pub(crate) struct Standing {
    pub entity: Entity,
    pub extent: &'static Extent,
    pub transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    layers: Option<&'static RenderLayers>,
    has_range: Has<VisibilityRange>,
}

impl<'s> Sight<'_, 's> {
    pub fn seen_by(&self, camera: Entity) -> impl Iterator<Item = StandingItem<'_, 's>> {
        let view = self.cameras.get(camera).ok();
        self.texts.iter().filter(move |text| {
            let Some((frustum, layers)) = view else { return false };
            let ranges = self.ranges.as_ref().filter(|_| text.has_range);
            text.visibility.get()
                && layers.unwrap_or_default().intersects(text.layers.unwrap_or_default())
                && ranges.is_none_or(|all| all.entity_is_in_range_of_view(text.entity, camera))
                && frustum.intersects_obb(
                    &text.extent.bounds,
                    &text.transform.affine(),
                    true,
                    false,
                )
        })
    }
}

type Drawing<'a> = (&'a mut Painting, &'a mut Extent, &'a Magnification);

pub(crate) fn draw(
    time: Res<Time>,
    window: Query<&Window, With<PrimaryWindow>>,
    mut engine: ResMut<TextEngine>,
    mut texts: Query<(&mut WorldText, Ref<Anchor>, &InheritedVisibility, Drawing)>,
) {
    let engine = engine.bypass_change_detection();
    let window_scale = window.single().map_or(1.0, Window::scale_factor);
    for (mut text, anchor, visibility, (mut painting, mut extent, magnification)) in &mut texts {
        // What is edited while it is hidden must be right once it shows.
        let is_edited = text.is_changed() || anchor.is_changed();
        if !(visibility.get() || is_edited) {
            continue;
        }
        let scale = text.resolution.unwrap_or(window_scale * magnification.0);
        engine.set_scale(scale);
        let drawn = text.bypass_change_detection().draw(engine, time.elapsed());
        if is_edited || drawn.changes.any() {
            painting.show([drawn.text, drawn.sprites], drawn.origin);
            let rects = drawn.layout.lines().iter().map(|line| line.rect.translated(drawn.origin));
            let lines = to_rect(rects.reduce(|all, rect| all.union(rect)));
            let pivot = lines.center() + lines.size() * anchor.as_vec() * Vec2::new(1.0, -1.0);
            (extent.lines, extent.pivot) = (lines, (pivot * scale).round() / scale);
            let ink = to_rect(painting.0.bounds()).union(lines);
            let corners = [ink.min, ink.max]
                .map(|corner| extent.local().transform_point3(corner.extend(0.0)));
            extent.bounds = Aabb::enclosing(corners).unwrap_or_default();
        }
    }
}

fn to_rect(rect: Option<quadtext::Rect>) -> Rect {
    rect.map_or(Rect::default(), |rect| Rect { min: to_bevy(rect.min), max: to_bevy(rect.max) })
}
