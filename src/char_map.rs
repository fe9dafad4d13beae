//! A table from characters to small values, for the loops that look up every character.
//! Two array reads beat a hash, and only the blocks of Unicode in use take memory.

const BLOCK: usize = 128;

/// A value for each character; the default until set.
pub(crate) struct CharMap<T> {
    /// Indexes `blocks`. Block 0 stays blank and stands in for all that were never written.
    directory: Vec<u16>,
    blocks: Vec<[T; BLOCK]>,
}

impl<T: Copy + Default> Default for CharMap<T> {
    fn default() -> Self {
        Self { directory: vec![0; 0x2_0000 / BLOCK], blocks: vec![[T::default(); BLOCK]] }
    }
}

impl<T: Copy + Default> CharMap<T> {
    #[inline]
    pub fn get(&self, c: char) -> T {
        let block = self.directory.get(c as usize / BLOCK).copied().unwrap_or(0);
        self.blocks[usize::from(block)][c as usize % BLOCK]
    }

    pub fn set(&mut self, c: char, value: T) {
        let entry = c as usize / BLOCK;
        if entry >= self.directory.len() {
            self.directory.resize(entry + 1, 0);
        }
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
