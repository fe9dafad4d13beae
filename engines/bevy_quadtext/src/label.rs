//! Labels as UI nodes.

use crate::measure::Fit;
use crate::node::{Drawn, Widget};
use crate::painting::{self, Painting};
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use bevy::ui::ContentSize;
use quadtext::{Document, Engine, Label};
use std::time::Duration;

/// A UI node that shows a label. The node sizes itself to the text, and sets the label's width.
#[derive(Component, Clone, Debug, Default, Deref, DerefMut)]
#[require(Node, ContentSize, Fit, Painting)]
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
        _: Vec2,
        viewport: quadtext::Rect,
        engine: &mut Engine,
        now: Duration,
    ) -> Drawn<'_> {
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
