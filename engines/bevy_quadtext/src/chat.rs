//! Chat logs as UI nodes.

use crate::node::{Drawn, Widget};
use crate::painting::{self, Painting};
use bevy::prelude::*;
use quadtext::{ChatLog, Engine};
use std::time::Duration;

/// A UI node that shows a chat log in its content box, and scrolls with the wheel or a finger. Like
/// an empty node, it has no size until its [`Node`] gives it one.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(Node, Painting)]
#[component(on_remove = painting::erase)]
pub struct ChatView(pub ChatLog);

impl Default for ChatView {
    fn default() -> Self {
        Self(ChatLog::new((0.0, 0.0)))
    }
}

impl Widget for ChatView {
    fn draw_in(
        &mut self,
        size: Vec2,
        _: quadtext::Rect,
        engine: &mut Engine,
        now: Duration,
    ) -> Drawn<'_> {
        self.set_size(size.to_array());
        let drawn = self.draw(engine, now);
        ([drawn.text, drawn.sprites], drawn.origin, drawn.changes)
    }
}
