//! One string of a file, and where each part of it was written.

/// A string as the game gets it, with the file's own escapes and quotes undone.
#[derive(Default)]
pub struct Entry {
    pub text: String,
    /// Where each unbroken stretch starts: its offset in `text`, and its offset in the file.
    stretches: Vec<(usize, usize)>,
}

impl Entry {
    /// A string that stands at `offset` in the file just as it is.
    pub fn verbatim(text: &str, offset: usize) -> Self {
        Self { text: text.to_owned(), stretches: vec![(0, offset)] }
    }

    /// Adds a character that is written at `offset` in the file.
    pub fn push(&mut self, c: char, offset: usize) {
        if self.stretches.is_empty() || self.file_offset(self.text.len()) != offset {
            self.stretches.push((self.text.len(), offset));
        }
        self.text.push(c);
    }

    /// Where the character at `offset` in the text is written in the file.
    pub fn file_offset(&self, offset: usize) -> usize {
        let known = self.stretches.partition_point(|&(start, _)| start <= offset);
        let (start, in_file) = self.stretches[..known].last().copied().unwrap_or_default();
        in_file + (offset - start)
    }
}

/// A line and a column in a file. Both count from 1, and columns count characters.
pub struct Place<'a> {
    file: &'a str,
    offset: usize,
    pub line: usize,
    pub column: usize,
}

impl<'a> Place<'a> {
    pub fn start_of(file: &'a str) -> Self {
        Self { file, offset: 0, line: 1, column: 1 }
    }

    /// Moves on to `offset`. It never goes back, so a whole file is walked only once.
    pub fn advance(&mut self, offset: usize) -> &Self {
        let offset = self.file.floor_char_boundary(offset).max(self.offset);
        for c in self.file[self.offset..offset].chars() {
            (self.line, self.column) =
                if c == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.offset = offset;
        self
    }
}
