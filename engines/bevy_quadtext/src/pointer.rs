//! Picking's pointers as the library's input. Picking says which entity a pointer is on, and the
//! library what that means.

use crate::node::placement;
use crate::world::Extent;
use crate::{ChatView, RichText, WorldText};
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::MouseScrollUnit;
use bevy::picking::PickingSettings;
use bevy::picking::hover::HoverMap;
use bevy::picking::pointer::{PointerAction, PointerId, PointerInput, PointerLocation};
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use quadtext::{ClickCounter, Input, Link, MessageId, Target};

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

/// An entity with text, seen through a camera.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    entity: Entity,
    camera: Entity,
}

/// A pointer on a [`Spot`].
#[derive(Clone, Copy)]
struct Contact {
    spot: Spot,
    is_held: bool,
    /// Where the text was last told that the pointer is.
    point: Option<Vec2>,
}

#[derive(Default)]
pub(crate) struct Pointers {
    contacts: HashMap<PointerId, Contact>,
    /// The text that had the latest press anywhere. It may have a selection for that long.
    last_press: Option<(Entity, ClickCounter)>,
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
    locations: Query<'w, 's, (&'static PointerId, &'static PointerLocation)>,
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
        let Pointers { contacts, last_press } = &mut *pointers;
        let contact = follow(contacts, id, &mut texts);
        let is_press = matches!(action, PointerAction::Press(PointerButton::Primary));
        let under = contact.as_ref().map(|contact| contact.spot.entity);
        if let Some((last, _)) = last_press.take_if(|(last, _)| is_press && under != Some(*last)) {
            texts.handle(last, Input::Dismiss);
        }
        let Some(Contact { spot, is_held, point }) = contact else { continue };
        *point = texts.locate(*spot, location.position);
        let pointer = to_pointer(id, *point);
        let input = match action {
            PointerAction::Press(PointerButton::Primary) => {
                // Picking's own count takes no notice of how far apart the presses are.
                let (_, counter) = last_press.get_or_insert((spot.entity, default()));
                counter.interval = settings.multi_click_interval;
                let clicks = counter.press(location.position.to_array(), time.elapsed());
                let extends = keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]);
                Input::Press(pointer.clicks(clicks).extending(extends))
            }
            PointerAction::Release(PointerButton::Primary) => Input::Release(pointer),
            PointerAction::Cancel => Input::Leave,
            _ => Input::Move(pointer),
        };
        if !matches!(input, Input::Move(_)) {
            *is_held = is_press;
        }
        texts.handle(spot.entity, input);
        texts.scroll(*spot, id, location.position, action);
    }
    pointers.follow_text(&mut texts);
}

impl Pointers {
    /// Text also comes, moves and goes under a pointer that is still, and fingers go.
    fn follow_text(&mut self, texts: &mut Texts) {
        let ids: HashSet<_> = self.contacts.keys().chain(texts.hovered.keys()).copied().collect();
        for id in ids {
            // A finger does not hover.
            let contact = follow(&mut self.contacts, id, texts).filter(|_| !id.is_touch());
            let Some((contact, position)) = contact.zip(texts.position_of(id)) else { continue };
            let point = texts.locate(contact.spot, position);
            if std::mem::replace(&mut contact.point, point) != point {
                texts.handle(contact.spot.entity, Input::Move(to_pointer(id, point)));
            }
        }
    }
}

/// The text that a pointer is held down on, or else is over. Any other that it was on is left.
fn follow<'a>(
    contacts: &'a mut HashMap<PointerId, Contact>,
    id: PointerId,
    texts: &mut Texts,
) -> Option<&'a mut Contact> {
    let under = texts.under(id);
    let mut kept = contacts.remove(&id);
    if let Some(left) = kept.take_if(|old| !old.is_held && Some(old.spot) != under) {
        texts.handle(left.spot.entity, Input::Leave);
    }
    let contact = kept.or(under.map(|spot| Contact { spot, is_held: false, point: None }))?;
    Some(contacts.entry(id).or_insert(contact))
}

/// A pointer whose ray misses the text's plane is nowhere.
fn to_pointer(id: PointerId, point: Option<Vec2>) -> quadtext::Pointer {
    let point = point.unwrap_or(Vec2::NAN).to_array();
    if id.is_touch() { quadtext::Pointer::touch(point) } else { quadtext::Pointer::mouse(point) }
}

impl Texts<'_, '_> {
    fn under(&self, id: PointerId) -> Option<Spot> {
        let hits =
            self.hovered.get(&id)?.iter().filter(|(entity, _)| self.widgets.contains(**entity));
        let (&entity, hit) = hits.min_by(|(_, a), (_, b)| a.depth.total_cmp(&b.depth))?;
        Some(Spot { entity, camera: hit.camera })
    }

    fn position_of(&self, id: PointerId) -> Option<Vec2> {
        let (_, location) = self.locations.iter().find(|(other, _)| **other == id)?;
        Some(location.location()?.position)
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

    fn scroll(&mut self, spot: Spot, id: PointerId, position: Vec2, action: PointerAction) {
        let (pixels, is_drag) = match action {
            PointerAction::Scroll { unit: MouseScrollUnit::Line, y, .. } => (Some(y * LINE), false),
            PointerAction::Scroll { y, .. } => {
                let node = self.nodes.get(spot.entity).ok();
                (node.map(|(node, _)| y * node.inverse_scale_factor), false)
            }
            // The log stays under the finger, however its node is scaled or turned.
            PointerAction::Move { delta } if id.is_touch() => {
                let ends = self.locate(spot, position - delta).zip(self.locate(spot, position));
                (ends.map(|(from, to)| to.y - from.y), true)
            }
            _ => return,
        };
        if let (Some(pixels), Ok((_, _, Some(mut view)))) =
            (pixels, self.widgets.get_mut(spot.entity))
            && !(is_drag && view.selected_text().is_some())
        {
            view.scroll_by(-pixels);
        }
    }
}
