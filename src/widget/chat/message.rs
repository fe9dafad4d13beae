//! What goes into a chat log, and why it may be refused.

use crate::{Document, TextTooLong};
use std::time::Duration;

/// Names a message for as long as its log lasts. Ids are ordered as their messages are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MessageId(pub(super) i64);

/// A document with a channel and a time. A string or a [`Document`] converts into one.
#[derive(Clone, Debug)]
pub struct Message {
    pub(super) document: Document,
    pub(super) channel: u32,
    pub(super) time: Option<Duration>,
}

impl Message {
    /// A message on channel 0. A string is taken literally.
    pub fn new(content: impl Into<Document>) -> Self {
        Self { document: content.into(), channel: 0, time: None }
    }

    /// Sets the host's number for the channel, which [filters](Channels) go by.
    pub fn channel(self, channel: u32) -> Self {
        Self { channel, ..self }
    }

    /// Sets the time that its age counts from. Otherwise that is the next draw for an appended
    /// message, and zero for history.
    pub fn at(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }
}

impl<Content: Into<Document>> From<Content> for Message {
    fn from(content: Content) -> Self {
        Self::new(content)
    }
}

/// The channels that a log shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Channels {
    /// Every one.
    #[default]
    All,
    /// These and no others.
    Only(Vec<u32>),
    /// All but these.
    Except(Vec<u32>),
}

impl Channels {
    /// Whether `channel` is one of them.
    pub fn contains(&self, channel: u32) -> bool {
        match self {
            Self::All => true,
            Self::Only(listed) => listed.contains(&channel),
            Self::Except(listed) => !listed.contains(&channel),
        }
    }
}

/// Why a log refused a change. It is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChatError {
    /// The message is over [`Limits::message_bytes`](crate::Limits::message_bytes).
    #[error(transparent)]
    TooLong(#[from] TextTooLong),
    /// History was offered to a log that holds its capacity, given here.
    #[error("the log is at its capacity of {0} messages, so it has no room for older ones")]
    Full(usize),
    /// The message was deleted, or made way for newer ones.
    #[error("the message is no longer in the log")]
    Gone,
}
