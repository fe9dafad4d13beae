//! Labels as UI nodes, which Bevy's layout measures.

use crate::TextEngine;
use crate::node::{Drawn, Widget};
use crate::painting::{self, Painting, to_bevy};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use bevy::ui::{AvailableSpace, ContentSize, Measure, MeasureArgs, NodeMeasure};
use quadtext::{Document, Engine, Label, Layouter};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// A UI node that shows a label. The node sizes itself to the text, and sets the label's width.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Node, ContentSize, Painting)]
#[component(on_remove = vacate)]
pub struct RichText(pub Label);

impl RichText {
    /// A node that shows `content`. A string is taken literally.
    pub fn new(content: impl Into<Document>) -> Self {
        Self(Label::new(content))
    }
}

impl Widget for RichText {
    fn draw_in(
        &mut self,
        size: Vec2,
        viewport: quadtext::Rect,
        engine: &mut Engine,
        now: Duration,
    ) -> Drawn<'_> {
        self.set_width(size.x);
        self.set_viewport(viewport);
        let drawn = self.draw(engine, now);
        ([drawn.text, drawn.sprites], drawn.origin, drawn.changes)
    }
}

/// Takes the text's size and picture from its node.
fn vacate(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut size) = world.get_mut::<ContentSize>(context.entity) {
        size.clear();
    }
    // An image sizes its node only when it changes.
    if let Some(mut image) = world.get_mut::<ImageNode>(context.entity) {
        image.set_changed();
    }
    painting::erase(world, context);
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
        // An image on the node clears the measure or sets its own.
        if has_new_assets || text.is_changed() || target.is_changed() || size.is_changed() {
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
