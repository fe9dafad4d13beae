//! `quadtext layout`: one line of JSON for each document.

use crate::arguments::Layout;
use crate::input::Input;
use crate::setup::{self, Setup};
use crate::{json, terminal};
use anyhow::{Context, Result};
use std::io::{self, BufWriter, IsTerminal, Write};

pub fn run(arguments: &Layout) -> Result<()> {
    let input = Input::read(&arguments.source)?;
    let mut setup = Setup::new(&arguments.resources, 1.0)?;
    let sources = input.sources();
    let progress = if io::stdout().is_terminal() {
        indicatif::ProgressBar::hidden()
    } else {
        terminal::progress(sources.len())
    };
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for (index, source) in progress.wrap_iter(sources.into_iter().enumerate()) {
        let mut label =
            setup::label(input.parse(index, source, &setup.engine)?, &arguments.text_box, None);
        let drawn = label.draw(&mut setup.engine, arguments.look.time);
        setup.engine.end_frame();
        let report = json::Report::new(&drawn, arguments.look.time, arguments.hit);
        report.write_line(&mut output).context(terminal::CANNOT_PRINT)?;
    }
    output.flush().context(terminal::CANNOT_PRINT)
}
