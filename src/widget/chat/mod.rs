//! The chat window. Messages rest packed in a [`store`]; the [`scroll`] position picks a
//! [`window`] of [`rows`], and only those are laid out and [drawn](draw).

mod draw;
mod interact;
mod look;
mod message;
mod rows;
mod scroll;
mod store;
mod window;

pub use draw::DrawnChat;
pub use look::{Bubble, Fading};
pub use message::{Channels, ChatError, Message, MessageId};
pub use scroll::{Anchor, Scrollbar};

use super::interaction::Interaction;
use crate::color::usable_opacity;
use crate::geometry::is_positive;
use crate::{Document, Layout, Layouter, Limits, Rect, Style};
use glam::Vec2;
use rows::Column;
use std::time::Duration;

/// A scrolling list of messages, whose cost in a frame does not depend on how many there are.
///
/// ```
/// use quadtext::{ChatLog, Engine, Message};
/// use std::time::Duration;
///
/// let mut engine = Engine::new();
/// let mut log = ChatLog::new((400.0, 200.0));
/// let id = log.append("anyone for a dungon?")?;
/// log.append(Message::new("The server restarts in five minutes").channel(1))?;
/// log.edit(id, "anyone for a dungeon?")?;
///
/// let drawn = log.draw(&mut engine, Duration::ZERO);
/// assert!(drawn.changes.any() && !drawn.text.is_empty());
/// # Ok::<(), quadtext::ChatError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ChatLog {
    store: store::Store,
    capacity: usize,
    limits: Limits,
    position: Vec2,
    size: Vec2,
    opacity: f32,
    bubble: Option<Bubble>,
    fading: Option<Fading>,
    scroll: scroll::Scroll,
    rows: rows::Rows,
    meshes: draw::Meshes,
    interaction: Interaction,
    /// When a selection that is dragged past an edge last scrolled the log.
    dragged_at: Option<Duration>,
}

/// A message that is at least partly in view.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MessageInView<'a> {
    /// Which message.
    pub id: MessageId,
    /// Its part of the log's width, with its bubble, in the same space as the log's position.
    pub rect: Rect,
    /// The top left of its layout, in that space too.
    pub origin: Vec2,
    /// Its lines, links and warnings.
    pub layout: &'a Layout,
}

impl ChatLog {
    /// How many messages a log holds unless told otherwise.
    pub const DEFAULT_CAPACITY: usize = 10_000;

    /// An empty log with a view of `size` pixels. Messages stack up from its bottom edge.
    pub fn new(size: impl Into<Vec2>) -> Self {
        let mut log = Self {
            store: store::Store::default(),
            capacity: Self::DEFAULT_CAPACITY,
            limits: Limits::default(),
            position: Vec2::ZERO,
            size: size.into(),
            opacity: 1.0,
            bubble: None,
            fading: None,
            scroll: scroll::Scroll::default(),
            rows: rows::Rows::default(),
            meshes: draw::Meshes::default(),
            interaction: Interaction::default(),
            dragged_at: None,
        };
        log.set_selectable(true);
        log
    }

    /// The log with [`set_capacity`](Self::set_capacity) applied.
    pub fn capacity(mut self, messages: usize) -> Self {
        self.set_capacity(messages);
        self
    }

    /// The log with [`set_style`](Self::set_style) applied.
    pub fn style(mut self, style: Style) -> Self {
        self.set_style(style);
        self
    }

    /// Adds a message below the others. In a full log, the oldest makes way.
    pub fn append(&mut self, message: impl Into<Message>) -> Result<MessageId, ChatError> {
        let message = message.into();
        self.limits.check_message(message.document.message_bytes())?;
        self.store.keep_newest(self.capacity - 1);
        let newest = self.store.shown().back().copied();
        let id = self.store.append(&message);
        self.scroll.note_append(id, newest);
        Ok(id)
    }

    /// Adds a message above the others, so give history from its newest to its oldest.
    pub fn prepend(&mut self, message: impl Into<Message>) -> Result<MessageId, ChatError> {
        let message = message.into();
        self.limits.check_message(message.document.message_bytes())?;
        if self.len() >= self.capacity {
            return Err(ChatError::Full(self.capacity));
        }
        Ok(self.store.prepend(&message))
    }

    /// Replaces a message's content. Its place, channel and time stay.
    pub fn edit(&mut self, id: MessageId, content: impl Into<Document>) -> Result<(), ChatError> {
        let document = content.into();
        self.limits.check_message(document.message_bytes())?;
        self.store.replace(id, &document).ok_or(ChatError::Gone)?;
        self.rows.note_edit(id);
        self.interaction.forget_text_of(Some(id));
        self.interaction.attention.focused.take_if(|link| link.message == Some(id));
        Ok(())
    }

    /// Removes a message, and returns whether it was there.
    pub fn delete(&mut self, id: MessageId) -> bool {
        self.store.remove(id).is_some()
    }

    /// Removes every message.
    pub fn clear(&mut self) {
        self.store.keep_newest(0);
        self.store.shrink_to_fit();
        self.rows.clear();
        self.scroll_to_bottom();
    }

    /// How many messages it holds, on all channels.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The messages on all channels, from the oldest.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = MessageId> + ExactSizeIterator {
        self.store.ids()
    }

    /// A copy of a message's content, without the offsets and warnings of its markup.
    pub fn document(&self, id: MessageId) -> Option<Document> {
        let mut document = self.store.get(id)?.content.unpack();
        document.follow_language(&self.rows.style);
        Some(document)
    }

    /// The channels that it shows.
    pub fn channels(&self) -> &Channels {
        self.store.channels()
    }

    /// Shows only the messages on `channels`. The others are kept, and still arrive.
    pub fn set_channels(&mut self, channels: Channels) {
        self.store.set_channels(channels);
    }

    /// Sets how many messages it holds, at least one, and drops the oldest that are over that.
    pub fn set_capacity(&mut self, messages: usize) {
        self.capacity = messages.max(1);
        if self.len() > self.capacity {
            self.store.keep_newest(self.capacity);
            self.store.shrink_to_fit();
        }
    }

    /// Sets the limit on the length of later messages.
    pub fn set_limits(&mut self, limits: Limits) {
        self.limits = limits;
    }

    /// The view, in the space of the pointer.
    pub fn bounds(&self) -> Rect {
        Rect::from_min_size(self.position, self.size)
    }

    /// Moves the top left of the view. The meshes stay as they are: see [`DrawnChat::origin`].
    pub fn set_position(&mut self, position: impl Into<Vec2>) {
        self.position = position.into();
    }

    /// Resizes the view. A side that is zero, negative or not finite shows nothing.
    pub fn set_size(&mut self, size: impl Into<Vec2>) {
        self.size = size.into();
    }

    /// Sets the style of whatever a message leaves unset.
    pub fn set_style(&mut self, style: Style) {
        self.rows.set_style(style);
    }

    /// Sets the gap between messages: none to begin with.
    pub fn set_spacing(&mut self, pixels: f32) {
        self.rows.spacing = look::usable_gap(pixels);
    }

    /// Sets what is drawn behind each message: nothing to begin with.
    pub fn set_bubble(&mut self, bubble: impl Into<Option<Bubble>>) {
        self.bubble = bubble.into();
        self.rows.padding = self.bubble.as_ref().map_or(Vec2::ZERO, |bubble| bubble.padding);
    }

    /// Sets how messages fade with age: not at all to begin with.
    pub fn set_fading(&mut self, fading: impl Into<Option<Fading>>) {
        self.fading = fading.into();
    }

    /// Fades the whole log, from 1 down to 0, where its links no longer answer.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.opacity = usable_opacity(opacity);
    }

    /// Carries out scrolls and lays out what is in view, without touching the atlas.
    /// [`draw`](Self::draw) does this by itself.
    pub fn layout(&mut self, layouter: &mut impl AsMut<Layouter>) {
        self.arrange(layouter.as_mut());
    }

    /// The messages in view as last laid out, from the top down.
    pub fn in_view(&self) -> impl DoubleEndedIterator<Item = MessageInView<'_>> {
        self.rows.live.iter().map(|row| MessageInView {
            id: row.id,
            rect: Rect::new(0.0, row.top, self.size.x, row.height).translated(self.position),
            origin: self.rows.origin_of(row, self.position),
            layout: row.label.last_layout(),
        })
    }

    fn arrange(&mut self, layouter: &mut Layouter) {
        self.check_focus();
        let Self { store, rows, scroll, size, .. } = self;
        if is_positive(size.x) && is_positive(size.y) {
            scroll.settle(&mut Column { store, rows, layouter, size: *size });
        } else {
            rows.retain(|_| false);
        }
    }
}
