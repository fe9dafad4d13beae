//! Every message of a log, packed and in order, and the list of those that pass its filter.
//! A message's rank is its place in that list.

use super::{Channels, Message, MessageId};
use crate::Document;
use crate::document::{Packed, Packer};
use std::collections::VecDeque;
use std::time::Duration;

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    entries: VecDeque<Entry>,
    shown: VecDeque<MessageId>,
    channels: Channels,
    packer: Packer,
    /// The ids handed out so far run from the first of these up to the second.
    ids: [i64; 2],
    /// Appended messages from this id on may still lack a time.
    unstamped: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    id: MessageId,
    pub content: Packed,
    pub time: Option<Duration>,
    pub channel: u32,
}

impl Store {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = MessageId> + ExactSizeIterator {
        self.entries.iter().map(|entry| entry.id)
    }

    pub fn shown(&self) -> &VecDeque<MessageId> {
        &self.shown
    }

    pub fn channels(&self) -> &Channels {
        &self.channels
    }

    pub fn get(&self, id: MessageId) -> Option<&Entry> {
        Some(&self.entries[self.index_of(id)?])
    }

    /// The message's rank or, if it is not shown, that of the next one that is.
    pub fn rank_of(&self, id: MessageId) -> Result<usize, usize> {
        search(&self.shown, id, |&id| id)
    }

    pub fn append(&mut self, message: &Message) -> MessageId {
        let id = MessageId(self.ids[1]);
        self.ids[1] += 1;
        let entry = self.entry(id, message);
        if self.channels.contains(entry.channel) {
            self.shown.push_back(id);
        }
        self.entries.push_back(entry);
        id
    }

    pub fn prepend(&mut self, message: &Message) -> MessageId {
        self.ids[0] -= 1;
        let id = MessageId(self.ids[0]);
        let entry =
            Entry { time: message.time.or(Some(Duration::ZERO)), ..self.entry(id, message) };
        if self.channels.contains(entry.channel) {
            self.shown.push_front(id);
        }
        self.entries.push_front(entry);
        id
    }

    pub fn replace(&mut self, id: MessageId, document: &Document) -> Option<()> {
        let index = self.index_of(id)?;
        self.entries[index].content = self.packer.pack(document);
        Some(())
    }

    pub fn remove(&mut self, id: MessageId) -> Option<()> {
        self.entries.remove(self.index_of(id)?);
        if let Ok(rank) = self.rank_of(id) {
            self.shown.remove(rank);
        }
        Some(())
    }

    /// Drops the oldest messages until no more than `count` are left.
    pub fn keep_newest(&mut self, count: usize) {
        for entry in self.entries.drain(..self.entries.len().saturating_sub(count)) {
            if self.shown.front() == Some(&entry.id) {
                self.shown.pop_front();
            }
        }
    }

    pub fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
        self.shown.shrink_to_fit();
        self.packer = Packer::default();
    }

    pub fn set_channels(&mut self, channels: Channels) {
        if self.channels != channels {
            let passing = self.entries.iter().filter(|entry| channels.contains(entry.channel));
            self.shown.clear();
            self.shown.extend(passing.map(|entry| entry.id));
            self.channels = channels;
        }
    }

    /// Gives `now` to the messages that were appended without a time.
    pub fn stamp(&mut self, now: Duration) {
        let first = std::mem::replace(&mut self.unstamped, self.ids[1]);
        for entry in self.entries.iter_mut().rev().take_while(|entry| entry.id.0 >= first) {
            entry.time.get_or_insert(now);
        }
    }

    /// Also makes room for it. Doubling would waste more than a short message takes.
    fn entry(&mut self, id: MessageId, message: &Message) -> Entry {
        if self.entries.len() == self.entries.capacity() {
            self.entries.reserve_exact(self.entries.len() / 8 + 16);
        }
        let content = self.packer.pack(&message.document);
        Entry { id, content, time: message.time, channel: message.channel }
    }

    fn index_of(&self, id: MessageId) -> Option<usize> {
        search(&self.entries, id, |entry| entry.id).ok()
    }
}

/// A binary search that first tries where `id` is if none is missing between it and either end.
fn search<T>(
    sorted: &VecDeque<T>,
    id: MessageId,
    id_of: impl Fn(&T) -> MessageId,
) -> Result<usize, usize> {
    let (Some(first), Some(last)) = (sorted.front(), sorted.back()) else { return Err(0) };
    let guesses = [id.0 - id_of(first).0, sorted.len() as i64 - 1 - (id_of(last).0 - id.0)];
    let mut guesses = guesses.into_iter().filter_map(|guess| usize::try_from(guess).ok());
    let found = guesses.find(|&guess| sorted.get(guess).is_some_and(|item| id_of(item) == id));
    found.map_or_else(|| sorted.binary_search_by_key(&id, &id_of), Ok)
}
