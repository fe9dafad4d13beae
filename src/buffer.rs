//! Buffers are reused from text to text, so that steady use allocates nothing. One that an unusually
//! long text has grown gives its room back.

/// A buffer of up to this many bytes is always kept.
const KEPT_BYTES: usize = 256 << 10;

/// Shrinks `buffer` if it is large and less than a quarter full.
#[inline]
pub(crate) fn trim<T>(buffer: &mut Vec<T>) {
    if is_oversized::<T>(buffer.capacity(), buffer.len()) {
        buffer.shrink_to(buffer.len() * 2);
    }
}

/// Whether room for `capacity` values is too much to keep for `len` of them.
#[inline]
pub(crate) fn is_oversized<T>(capacity: usize, len: usize) -> bool {
    capacity * size_of::<T>() > KEPT_BYTES && len < capacity / 4
}

/// Empties scratch space after its use.
#[inline]
pub(crate) fn release<T>(scratch: &mut Vec<T>) {
    scratch.clear();
    trim(scratch);
}
