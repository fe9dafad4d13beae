//! `quadtext check`: the warnings in localisation files, as `file:line:column: message`.

mod damage;
mod entry;
mod host;
mod json;
mod placeholders;
mod po;
mod table;

pub use host::Host;

use crate::arguments::Check;
use crate::input::Input;
use crate::setup::{self, Setup};
use crate::terminal;
use anyhow::{Context, Result};
use entry::{Entry, Place};
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

/// The exit status for warnings, and for a file that could not be checked.
const WARNED: u8 = 1;
const FAILED: u8 = 2;

pub fn run(arguments: &Check) -> ExitCode {
    let Ok(mut setup) = Setup::new(&arguments.resources, 1.0).inspect_err(terminal::report_error)
    else {
        return FAILED.into();
    };
    let mut status = 0;
    for path in &arguments.files {
        match check(path, arguments, &mut setup) {
            Ok(has_warnings) => status = status.max(if has_warnings { WARNED } else { 0 }),
            // Nobody reads on, but there was a warning to print.
            Err(error) if terminal::is_closed_pipe(&error) => return status.max(WARNED).into(),
            Err(error) => {
                terminal::report_error(&error);
                status = FAILED;
            }
        }
    }
    status.into()
}

/// Returns whether there were warnings.
fn check(path: &Path, arguments: &Check, setup: &mut Setup) -> Result<bool> {
    let mut input = Input::open(path, &arguments.syntax)?;
    let entries = entries(path, &input).with_context(|| format!("cannot read {}", input.name))?;
    input.parser = arguments.host.define(input.parser, &entries);
    let search = arguments.host.search(&input.parser).filter(|_| !arguments.syntax.player);
    let (progress, mut has_warnings) = (terminal::progress(entries.len()), false);
    let mut place = Place::start_of(&input.text);
    for entry in progress.wrap_iter(entries.iter()) {
        let line = place.advance(entry.file_offset(0)).line;
        let document = input.parse_text(&entry.text, &setup.engine).with_context(|| {
            format!("cannot lay out the text from line {line} of {}", input.name)
        })?;
        let mut warnings =
            search.as_ref().map_or_else(Vec::new, |search| search.find(&entry.text, &document));
        if !arguments.syntax.player {
            let known: HashSet<_> = warnings.iter().map(|&(offset, _)| offset).collect();
            let damaged = damage::find(&entry.text, &document, &input.parser);
            warnings.extend(damaged.into_iter().filter(|(offset, _)| !known.contains(offset)));
        }
        let mut label = setup::label(document, &arguments.text_box, None);
        let in_layout =
            placeholders::unexplained(&entry.text, label.layout(&mut setup.engine).warnings());
        warnings.extend(in_layout.map(|warning| (warning.offset.0, warning.to_string())));
        warnings.sort_by_key(|&(offset, _)| offset);
        for (offset, warning) in warnings {
            let Place { line, column, .. } = place.advance(entry.file_offset(offset));
            let message = format_args!("{}:{line}:{column}: {warning}", path.display());
            progress
                .suspend(|| writeln!(io::stdout(), "{}", terminal::printable(message)))
                .context(terminal::CANNOT_PRINT)?;
            has_warnings = true;
        }
    }
    Ok(has_warnings)
}

/// The strings of a file, read as its extension says, in the order in which they stand there.
fn entries(path: &Path, input: &Input) -> Result<Vec<Entry>> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let mut entries = match extension.to_str() {
        Some("json" | "jsonc") => json::entries(&input.text)?,
        Some("po" | "pot") => po::entries(&input.text)?,
        Some("csv") => table::csv_entries(&input.text)?,
        Some("tsv") => table::tsv_entries(&input.text)?,
        _ => return Ok(plain_entries(input)),
    };
    entries.retain(|entry| !entry.text.is_empty());
    entries.sort_by_key(|entry| entry.file_offset(0));
    Ok(entries)
}

/// The whole file, or each of its lines.
fn plain_entries(input: &Input) -> Vec<Entry> {
    let (mut entries, mut offset) = (Vec::new(), 0);
    for source in input.sources() {
        entries.push(Entry::verbatim(source, offset));
        offset += source.len() + '\n'.len_utf8();
    }
    entries
}
