//! A value that changes along the text. Neighbouring spans always differ.

/// Names one of [`Spans`], by how many changes lead up to it. The default is the first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SpanIndex(usize);

/// The offsets at which a value changes. Before the first, there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spans<T> {
    changes: Vec<(usize, T)>,
}

impl<T: Clone + Default + PartialEq> Spans<T> {
    /// Gives `value` to the text from `offset` on, which must not be before an earlier change.
    #[inline]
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

    /// The span that holds `offset`.
    #[inline]
    pub fn find(&self, offset: usize) -> SpanIndex {
        SpanIndex(self.changes.partition_point(|&(start, _)| start <= offset))
    }

    /// Moves `span` on to the one that holds `offset`, and returns where that ends.
    #[inline]
    pub fn advance(&self, span: &mut SpanIndex, offset: usize) -> usize {
        loop {
            match self.changes.get(span.0) {
                Some(&(end, _)) if end <= offset => span.0 += 1,
                next => return next.map_or(usize::MAX, |&(end, _)| end),
            }
        }
    }

    #[inline]
    pub fn get(&self, span: SpanIndex) -> Option<&T> {
        Some(&self.changes.get(span.0.wrapping_sub(1))?.1)
    }

    /// Each value with the offset that it starts at.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        self.changes.iter().map(|(start, value)| (*start, value))
    }

    pub fn offsets_mut(&mut self) -> impl Iterator<Item = &mut usize> {
        self.changes.iter_mut().map(|(start, _)| start)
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
        self.get(self.find(offset))
    }
}
