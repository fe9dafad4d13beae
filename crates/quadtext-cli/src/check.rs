//! `quadtext check`: the warnings in localisation files, as `file:line:column: message`.

use crate::arguments::Check;
use crate::input::Input;
use crate::setup::{self, Setup};
use crate::terminal;
use anyhow::{Context, Result};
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
    let input = Input::open(path, &arguments.syntax)?;
    let sources = input.sources();
    let (progress, mut has_warnings) = (terminal::progress(sources.len()), false);
    for (index, source) in progress.wrap_iter(sources.into_iter().enumerate()) {
        let mut label =
            setup::label(input.parse(index, source, &setup.engine)?, &arguments.text_box, None);
        let mut warnings: Vec<_> = label.layout(&mut setup.engine).warnings().collect();
        warnings.sort_by_key(|warning| warning.offset);
        let mut place = Place { offset: 0, line: index + 1, column: 1 };
        for warning in warnings {
            let Place { line, column, .. } = *place.advance(source, warning.offset.0);
            let message = format_args!("{}:{line}:{column}: {warning}", path.display());
            progress
                .suspend(|| writeln!(io::stdout(), "{}", terminal::printable(message)))
                .context(terminal::CANNOT_PRINT)?;
            has_warnings = true;
        }
    }
    Ok(has_warnings)
}

/// Lines and columns count from 1, and columns count characters.
struct Place {
    offset: usize,
    line: usize,
    column: usize,
}

impl Place {
    fn advance(&mut self, source: &str, offset: usize) -> &Self {
        let offset = source.floor_char_boundary(offset);
        for c in source[self.offset..offset].chars() {
            (self.line, self.column) =
                if c == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.offset = offset;
        self
    }
}
