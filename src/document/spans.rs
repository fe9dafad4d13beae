//! A value that changes along the text. Neighbouring spans always differ.

use std::ops::Range;

/// The offsets at which a value changes. Before the first, there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spans<T> {
    changes: Vec<(usize, T)>,
}

impl<T: Clone + Default + PartialEq> Spans<T> {
    /// Gives `value` to the text from `offset` on, which must not be before an earlier change.
    pub fn set_from(&mut self, offset: usize, value: &T) {
        // A marker has a style but no text, so the text after it takes over.
        self.changes.pop_if(|(start, _)| *start == offset);
        let unchanged = match self.changes.last() {
            Some((_, last)) => last == value,
            None => T::default() == *value,
        };
        if !unchanged {
            self.changes.push((offset, value.clone()));
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.changes.clone_from(&other.changes);
    }

    pub fn clear(&mut self) {
        self.changes.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The value at `offset`, and the text that shares it. The last span ends at `usize::MAX`.
    #[inline]
    pub fn span_at(&self, offset: usize) -> (Range<usize>, Option<&T>) {
        if self.changes.is_empty() {
            return (0..usize::MAX, None);
        }
        let next = self.changes.partition_point(|&(start, _)| start <= offset);
        let end = self.changes.get(next).map_or(usize::MAX, |&(start, _)| start);
        match self.changes[..next].last() {
            Some((start, value)) => (*start..end, Some(value)),
            None => (0..end, None),
        }
    }

    /// Each value with the offset that it starts at.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.changes.iter().map(|(start, value)| (*start, value))
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.changes.iter().map(|(_, value)| value)
    }

    /// The offsets stay, even where two neighbours become the same.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.changes.iter_mut().map(|(_, value)| value)
    }

    #[inline]
    pub fn at(&self, offset: usize) -> Option<&T> {
        self.span_at(offset).1
    }
}
