//! Picking's pointers as the library's input. Picking says which entity a pointer is on, and the
//! library what that means.

use crate::node::placement;
use crate::world::Extent;
use crate::{ChatView, RichText, WorldText};
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::MouseScrollUnit;
use bevy::picking::PickingSettings;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{PointerAction, PointerId, PointerInput};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use quadtext::{Input, Link, MessageId, Target};
use std::time::Duration;

/// A link was clicked. It bubbles up from the entity with the text, as picking's own events do.
#[derive(EntityEvent, Clone, Debug)]
#[entity_event(propagate, auto_propagate)]
#[non_exhaustive]
pub struct LinkClick {
    /// The entity that it has reached.
    pub entity: Entity,
    /// The link. Nothing opens its target for you.
    pub link: Link,
    /// The message that it is in, in a [`ChatView`].
    pub message: Option<MessageId>,
}

/// How far one notch of a wheel scrolls, in layout pixels.
const LINE: f32 = 40.0;
/// Presses that are further apart than this are no double click.
const NEAR: f32 = 6.0;

/// An entity with text, seen through a camera.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    entity: Entity,
    camera: Entity,
}

#[derive(Default)]
pub(crate) struct Pointers {
    /// What each pointer is on, and whether it is held down there.
    spots: HashMap<PointerId, (Spot, bool)>,
    last_press: Option<LastPress>,
}

#[derive(Clone, Copy)]
struct LastPress {
    entity: Entity,
    time: Duration,
    position: Vec2,
    clicks: u32,
}

#[derive(SystemParam)]
pub(crate) struct Texts<'w, 's> {
    widgets: Query<
        'w,
        's,
        AnyOf<(&'static mut RichText, &'static mut WorldText, &'static mut ChatView)>,
    >,
    nodes: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
    extents: Query<'w, 's, (&'static Extent, &'static GlobalTransform)>,
    cameras: Query<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    hovered: Res<'w, HoverMap>,
    commands: Commands<'w, 's>,
}

pub(crate) fn translate(
    mut inputs: MessageReader<PointerInput>,
    mut pointers: Local<Pointers>,
    mut texts: Texts,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time<Real>>,
    settings: Res<PickingSettings>,
) {
    for &PointerInput { pointer_id: id, ref location, action } in inputs.read() {
        let spot = pointers.follow(id, &mut texts);
        let is_press = matches!(action, PointerAction::Press(PointerButton::Primary));
        let is_elsewhere =
            |last: &mut LastPress| is_press && spot.is_none_or(|spot| spot.entity != last.entity);
        if let Some(last) = pointers.last_press.take_if(is_elsewhere) {
            texts.handle(last.entity, Input::Dismiss);
        }
        let Some(spot @ Spot { entity, .. }) = spot else { continue };
        let point = texts.locate(spot, location.position).unwrap_or(Vec2::NAN);
        let pointer =
            if id.is_touch() { quadtext::Pointer::touch } else { quadtext::Pointer::mouse }(
                point.to_array(),
            );
        let input = match action {
            PointerAction::Press(PointerButton::Primary) => {
                let press = LastPress {
                    entity,
                    time: time.elapsed(),
                    position: location.position,
                    clicks: 1,
                };
                let clicks = pointers.count(press, settings.multi_click_interval);
                let extends = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
                Input::Press(pointer.clicks(clicks).extending(extends))
            }
            PointerAction::Release(PointerButton::Primary) => Input::Release(pointer),
            PointerAction::Cancel => Input::Leave,
            _ => Input::Move(pointer),
        };
        if !matches!(input, Input::Move(_)) {
            pointers.spots.insert(id, (spot, is_press));
        }
        texts.handle(entity, input);
        texts.scroll(entity, id, action);
    }
    // Text also moves out from under a pointer that is still, and fingers go.
    let ids: Vec<_> = pointers.spots.keys().copied().collect();
    for id in ids {
        pointers.follow(id, &mut texts);
    }
}

impl Pointers {
    /// The text that a pointer is held down on, or else is over. Any other that it was on is left.
    fn follow(&mut self, id: PointerId, texts: &mut Texts) -> Option<Spot> {
        let old = self.spots.remove(&id);
        let new = old.filter(|&(_, is_held)| is_held).or_else(|| Some((texts.under(id)?, false)));
        if let Some((spot, _)) = old.filter(|_| old != new) {
            texts.handle(spot.entity, Input::Leave);
        }
        self.spots.extend(new.map(|new| (id, new)));
        new.map(|(spot, _)| spot)
    }

    fn count(&mut self, mut press: LastPress, interval: Duration) -> u32 {
        let series = self.last_press.filter(|last| {
            press.time - last.time <= interval && last.position.distance(press.position) < NEAR
        });
        press.clicks = series.map_or(1, |last| last.clicks.saturating_add(1));
        self.last_press.insert(press).clicks
    }
}

impl Texts<'_, '_> {
    fn under(&self, id: PointerId) -> Option<Spot> {
        let hits =
            self.hovered.get(&id)?.iter().filter(|(entity, _)| self.widgets.contains(**entity));
        let (&entity, hit) = hits.min_by(|(_, a), (_, b)| a.depth.total_cmp(&b.depth))?;
        Some(Spot { entity, camera: hit.camera })
    }

    /// From a pointer's position on its target to the text's layout pixels.
    fn locate(&self, spot: Spot, position: Vec2) -> Option<Vec2> {
        let (camera, camera_transform) = self.cameras.get(spot.camera).ok()?;
        if let Ok((extent, transform)) = self.extents.get(spot.entity) {
            let ray = camera.viewport_to_world(camera_transform, position).ok()?;
            return extent.intersect(transform, ray).map(|(point, _)| point);
        }
        let (node, transform) = self.nodes.get(spot.entity).ok()?;
        let pixel = position * camera.target_scaling_factor()?
            - camera.physical_viewport_rect()?.min.as_vec2();
        Some(placement(node, transform).inverse().transform_point2(pixel))
    }

    /// No change is flagged, since none of this can alter what a node measures.
    fn handle(&mut self, entity: Entity, input: Input) {
        let clicked = match self.widgets.get_mut(entity) {
            Ok((Some(mut text), _, _)) => text.bypass_change_detection().handle(input),
            Ok((_, Some(mut text), _)) => text.bypass_change_detection().handle(input),
            Ok((_, _, Some(mut view))) => view.bypass_change_detection().handle(input),
            _ => None,
        };
        if let Some(Target { link: Some(link), message, .. }) = clicked {
            self.commands.trigger(LinkClick { entity, link, message });
        }
    }

    fn scroll(&mut self, entity: Entity, id: PointerId, action: PointerAction) {
        let (Ok((_, _, Some(mut view))), Ok((node, _))) =
            (self.widgets.get_mut(entity), self.nodes.get(entity))
        else {
            return;
        };
        let pixels = match action {
            PointerAction::Scroll { unit: MouseScrollUnit::Line, y, .. } => y * LINE,
            PointerAction::Scroll { y, .. } => y * node.inverse_scale_factor,
            PointerAction::Move { delta } if id.is_touch() && view.selected_text().is_none() => {
                delta.y
            }
            _ => return,
        };
        view.scroll_by(-pixels);
    }
}
