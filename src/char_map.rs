//! A table from characters to small values, for the loops that look up every character.
//! Two array reads beat a hash, and only the blocks of Unicode in use take memory.

const BLOCK: usize = 256;
const BLOCKS: usize = (char::MAX as usize + 1) / BLOCK;

/// A value for each character; the default until set.
pub(crate) struct CharMap<T> {
    /// Indexes `blocks`. Block 0 stays blank and stands in for all that were never written.
    directory: Box<[u16; BLOCKS]>,
    blocks: Vec<[T; BLOCK]>,
}

impl<T: Copy + Default> Default for CharMap<T> {
    fn default() -> Self {
        Self { directory: Box::new([0; BLOCKS]), blocks: vec![[T::default(); BLOCK]] }
    }
}

impl<T: Copy + Default> CharMap<T> {
    #[inline]
    pub fn get(&self, c: char) -> T {
        let block = self.directory[c as usize / BLOCK];
        self.blocks[usize::from(block)][c as usize % BLOCK]
    }

    pub fn set(&mut self, c: char, value: T) {
        let entry = c as usize / BLOCK;

        if self.directory[entry] == 0 {
            self.directory[entry] = self.blocks.len() as u16;
            self.blocks.push([T::default(); BLOCK]);
        }
        self.blocks[usize::from(self.directory[entry])][c as usize % BLOCK] = value;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.directory[..]) + size_of_val(&self.blocks[..])
    }
}
