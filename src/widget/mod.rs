//! Retained state that redoes only what changed.

mod chat;
mod in_panel;
mod interaction;
mod label;

pub use chat::{
    Anchor, Bubble, Channels, ChatError, ChatLog, DrawnChat, Fading, Message, MessageId,
    MessageInView, Scrollbar,
};
pub use interaction::{Attention, ClickCounter, Cursor, Feedback, Input, Pointer, Target};
pub use label::{Changes, Drawn, Label, Revealed};
