//! What the command says to a person: messages and progress.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

pub const CANNOT_PRINT: &str = "cannot write to standard output";

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn report(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

pub fn report_error(error: &anyhow::Error) {
    report(format_args!("error: {error:#}"));
}

/// Messages quote files and their names, whose control characters a terminal would obey.
pub fn printable(message: impl Display) -> String {
    let mut shown = String::new();
    for c in message.to_string().chars() {
        if c.is_control() { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    shown
}

/// A bar on standard error, which shows only on a terminal and goes when it is dropped.
pub fn progress(steps: usize) -> indicatif::ProgressBar {
    indicatif::ProgressBar::new(steps as u64)
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe)
}
