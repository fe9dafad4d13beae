//! Labels as UI nodes. Bevy lays out in device pixels, and the library in layout pixels.

use crate::TextEngine;
use crate::painting::{Painting, to_bevy};
use bevy::ecs::query::QueryData;
use bevy::math::Affine2;
use bevy::prelude::*;
use bevy::ui::{AvailableSpace, ContentSize, Measure, MeasureArgs, NodeMeasure};
use quadtext::{Document, Label, Layouter};
use std::sync::{Arc, Mutex, PoisonError};

/// A UI node that shows a label. The node sizes itself to the text, and sets the label's width.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Node, ContentSize, Painting)]
pub struct RichText(pub Label);

impl RichText {
    /// A node that shows `content`. A string is taken literally.
    pub fn new(content: impl Into<Document>) -> Self {
        Self(Label::new(content))
    }
}

/// What layout gave a node. One that is edited while hidden is drawn all the same, since Bevy
/// reports the edit only once.
#[derive(QueryData)]
pub(crate) struct Room {
    node: &'static ComputedNode,
    target: &'static ComputedUiRenderTargetInfo,
    visibility: &'static InheritedVisibility,
}

impl RoomItem<'_, '_> {
    pub fn is_shown(&self) -> bool {
        self.visibility.get() && !self.node.is_empty()
    }

    pub fn scale(&self) -> f32 {
        self.target.scale_factor()
    }

    /// The content box, in layout pixels.
    pub fn size(&self) -> Vec2 {
        self.node.content_box().size() / self.scale()
    }
}

/// Bevy's layout hands a measure none of our state, so it has a copy of the label. Unlike the
/// shaped text alone, that also knows how many lines it may have.
struct TextMeasure {
    label: Label,
    layouter: SharedLayouter,
    scale: f32,
}

type SharedLayouter = Arc<Mutex<Layouter>>;

impl Measure for TextMeasure {
    fn measure(&mut self, arguments: MeasureArgs<'_>) -> Vec2 {
        let layouter = &mut *self.layouter.lock().unwrap_or_else(PoisonError::into_inner);
        // Layout rounds the node's edges afterwards, which may take away the fraction of a pixel.
        let width = match arguments.available_width {
            AvailableSpace::Definite(width) => Some(width.floor() / self.scale),
            AvailableSpace::MinContent => {
                Some(self.label.layout(layouter).shaped().min_content_width())
            }
            AvailableSpace::MaxContent => None,
        };
        self.label.set_width(width);
        to_bevy(self.label.measure(layouter)).map(|length| {
            let pixels = (length * self.scale).ceil();
            if pixels / self.scale < length { pixels + 1.0 } else { pixels }
        })
    }
}

pub(crate) fn measure(
    mut engine: ResMut<TextEngine>,
    mut layouter: Local<Option<SharedLayouter>>,
    mut nodes: Query<(&mut RichText, &mut ContentSize, Ref<ComputedUiRenderTargetInfo>)>,
) {
    let has_new_assets = engine.is_changed();
    layouter.take_if(|_| has_new_assets);
    let layouter = layouter.get_or_insert_with(|| Arc::new(engine.new_layouter().into()));
    for (mut text, mut size, target) in &mut nodes {
        if has_new_assets || text.is_changed() || target.is_changed() {
            // Shaping comes before the copy, so that it is done once.
            text.bypass_change_detection().layout(&mut engine.bypass_change_detection().0);
            let (label, layouter) = (text.0.clone(), layouter.clone());
            size.set(NodeMeasure::Custom(Box::new(TextMeasure {
                label,
                layouter,
                scale: target.scale_factor(),
            })));
        }
    }
}

pub(crate) fn draw(
    time: Res<Time>,
    mut engine: ResMut<TextEngine>,
    mut nodes: Query<(&mut RichText, &mut Painting, Room)>,
) {
    let engine = engine.bypass_change_detection();
    for (mut text, mut painting, room) in &mut nodes {
        let is_edited = text.is_changed();
        if is_edited || room.is_shown() {
            let label = text.bypass_change_detection();
            engine.set_scale(room.scale());
            label.set_width(room.size().x);
            let drawn = label.draw(engine, time.elapsed());
            if is_edited || drawn.changes.any() {
                painting.show([drawn.text, drawn.sprites], drawn.origin);
            }
        }
    }
}

/// From a node's layout pixels to the device pixels of its camera's viewport.
pub(crate) fn placement(node: &ComputedNode, transform: &UiGlobalTransform) -> Affine2 {
    let scale = Vec2::splat(node.inverse_scale_factor.recip());
    let mut placement = transform.affine()
        * Affine2::from_scale_angle_translation(scale, 0.0, node.content_box().min);
    // Glyphs are drawn for whole pixels, and blur between them.
    placement.translation = placement.translation.round();
    placement
}
