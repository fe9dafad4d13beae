//! Every cell of a CSV or TSV file.

use super::entry::{Entry, Place};
use anyhow::{Result, bail};
use csv_core::{ReadFieldResult, ReaderBuilder};
use std::collections::HashMap;

#[derive(PartialEq)]
enum Quotes {
    EncloseCells,
    AreText,
}

/// A file, read with one choice of delimiter.
#[derive(Default)]
struct Table {
    cells: Vec<Entry>,
    /// How many rows have each number of cells.
    widths: HashMap<usize, usize>,
    /// The offset of the first cell that opens with a quote and does not end with its partner.
    stray_quote: Option<usize>,
}

/// Spreadsheets write semicolons where the comma is the decimal mark, and tabs in "Unicode text".
/// One of those is taken if it parts most rows, and does so better than the comma.
pub fn csv_entries(file: &str) -> Result<Vec<Entry>> {
    let mut best = Table::read(file, b',', Quotes::EncloseCells)?;
    for delimiter in [b';', b'\t'] {
        let other = Table::read(file, delimiter, Quotes::EncloseCells)?;
        if 2 * other.parted_rows() > other.widths.values().sum() && other.fit() > best.fit() {
            best = other;
        }
    }
    if let Some(offset) = best.stray_quote {
        let line = Place::start_of(file).advance(offset).line;
        bail!(
            "the cell in quotes at line {line} does not end at its closing quote; \
             inside such a cell, write each quote twice"
        );
    }
    Ok(best.cells)
}

/// Excel puts quotes round cells as in CSV. To most other tools a quote is a plain character.
pub fn tsv_entries(file: &str) -> Result<Vec<Entry>> {
    let quoted = Table::read(file, b'\t', Quotes::EncloseCells)?;
    if quoted.parted_rows() == 0 {
        // With no tab at all, it may be a CSV file that kept its old name.
        for delimiter in [b',', b';'] {
            let other = Table::read(file, delimiter, Quotes::EncloseCells)?;
            if other.is_regular() {
                return Ok(other.cells);
            }
        }
    }
    match quoted.stray_quote {
        None => Ok(quoted.cells),
        Some(_) => Ok(Table::read(file, b'\t', Quotes::AreText)?.cells),
    }
}

impl Table {
    fn read(file: &str, delimiter: u8, quotes: Quotes) -> Result<Self> {
        let mut builder = ReaderBuilder::new();
        let mut reader =
            builder.delimiter(delimiter).quoting(quotes == Quotes::EncloseCells).build();
        let (mut table, mut buffer) = (Self::default(), vec![0; file.len() + 1]);
        let (mut start, mut end, mut length, mut width) = (0, 0, 0, 0);
        loop {
            let (result, read, written) =
                reader.read_field(&file.as_bytes()[end..], &mut buffer[length..]);
            (end, length) = (end + read, length + written);
            let ends_row = match result {
                ReadFieldResult::Field { record_end } => record_end,
                ReadFieldResult::End => return Ok(table),
                // The next call passes no input, which tells the reader that the file has ended.
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
            };
            // The reader takes in the blank lines before a cell, and the byte that ends it.
            let written = file[start..end - read.min(1)].trim_start_matches('\n');
            let offset = end - read.min(1) - written.len();
            table.add_cell(str::from_utf8(&buffer[..length])?, written, offset);
            (start, length, width) = (end, 0, width + 1);
            if ends_row {
                *table.widths.entry(std::mem::take(&mut width)).or_default() += 1;
            }
        }
    }

    /// `written` is the cell as it stands at `offset` in the file.
    fn add_cell(&mut self, text: &str, written: &str, offset: usize) {
        if text == written {
            self.cells.push(Entry::verbatim(text, offset));
            return;
        }
        // Spaces after the closing quote do no harm.
        let inside = written.trim_end().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        if inside.is_none_or(|inside| inside.split(r#""""#).any(|part| part.contains('"'))) {
            self.stray_quote.get_or_insert(offset);
        }
        let (mut entry, mut at) = (Entry::default(), offset + 1);
        for c in text.chars() {
            entry.push(c, at);
            at += if c == '"' { 2 } else { c.len_utf8() };
        }
        self.cells.push(entry);
    }

    fn parted_rows(&self) -> usize {
        self.widths.iter().filter(|&(&width, _)| width > 1).map(|(_, rows)| rows).sum()
    }

    /// Whether it has several rows, all of the same several cells, and no stray quote.
    fn is_regular(&self) -> bool {
        self.widths.len() == 1 && self.parted_rows() > 1 && self.stray_quote.is_none()
    }

    /// Greater for the likelier delimiter: one that parts more rows, suits the quotes, and gives
    /// more rows of one width.
    fn fit(&self) -> (usize, bool, Option<&usize>) {
        (self.parted_rows(), self.stray_quote.is_none(), self.widths.values().max())
    }
}
