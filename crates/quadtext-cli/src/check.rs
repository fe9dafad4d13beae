//! `quadtext check`: the warnings in localisation files, as `file:line:column: message`.

use crate::arguments::Check;
use crate::input::Input;
use crate::setup::{self, Setup};
use anyhow::Result;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

pub fn run(arguments: &Check) -> Result<ExitCode> {
    let mut setup = Setup::new(&arguments.resources, 1.0)?;
    let mut status = ExitCode::SUCCESS;
    for path in &arguments.files {
        let input = Input::open(path, &arguments.syntax)?;
        let sources = input.sources();
        let progress = crate::progress(sources.len());
        for (index, source) in progress.wrap_iter(sources.into_iter().enumerate()) {
            let mut label =
                setup::label(input.parse(index, source, &setup.engine)?, &arguments.text_box, None);
            setup.find_fonts_for(&mut label);
            let mut warnings: Vec<_> = label.layout(&mut setup.engine).warnings().collect();
            warnings.sort_by_key(|warning| warning.offset);
            let mut place = Place { offset: 0, line: index + 1, column: 1 };
            for warning in warnings {
                place.advance(source, warning.offset.0);
                status = ExitCode::FAILURE;
                let print = || {
                    writeln!(
                        io::stdout(),
                        "{}:{}:{}: {warning}",
                        path.display(),
                        place.line,
                        place.column
                    )
                };
                match progress.suspend(print) {
                    // Nobody reads on, but the status must still say that something is wrong.
                    Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(status),
                    other => other?,
                }
            }
        }
    }
    Ok(status)
}

/// Lines and columns count from 1, and columns count characters.
struct Place {
    offset: usize,
    line: usize,
    column: usize,
}

impl Place {
    fn advance(&mut self, source: &str, offset: usize) {
        let offset = source.floor_char_boundary(offset);
        for c in source[self.offset..offset].chars() {
            (self.line, self.column) =
                if c == '\n' { (self.line + 1, 1) } else { (self.line, self.column + 1) };
        }
        self.offset = offset;
    }
}
