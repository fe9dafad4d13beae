//! Chat logs as UI nodes.

use crate::TextEngine;
use crate::painting::Painting;
use crate::ui::Room;
use bevy::prelude::*;
use quadtext::ChatLog;

/// A UI node that shows a chat log in its content box, and scrolls with the wheel or a finger. Like
/// an empty node, it has no size until its [`Node`] gives it one.
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(Node, Painting)]
pub struct ChatView(pub ChatLog);

impl Default for ChatView {
    fn default() -> Self {
        Self(ChatLog::new((0.0, 0.0)))
    }
}

pub(crate) fn draw(
    time: Res<Time>,
    mut engine: ResMut<TextEngine>,
    mut views: Query<(&mut ChatView, &mut Painting, Room)>,
) {
    let engine = engine.bypass_change_detection();
    for (mut view, mut painting, room) in &mut views {
        let is_edited = view.is_changed();
        if is_edited || room.is_shown() {
            let log = view.bypass_change_detection();
            engine.set_scale(room.scale());
            log.set_size(room.size().to_array());
            let drawn = log.draw(engine, time.elapsed());
            if is_edited || drawn.changes.any() {
                painting.show([drawn.text, drawn.sprites], drawn.origin);
            }
        }
    }
}
