//! The `quadtext` command: try markup, make pictures of it, and time it.

mod arguments;
mod bench;
mod chat;
mod check;
mod demo;
mod film;
mod fonts;
mod input;
mod json;
mod layout;
mod render;
mod setup;
mod sheets;

use arguments::Command;
use clap::Parser;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Demo(arguments) => demo::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Layout(arguments) => layout::run(&arguments),
        Command::Chat(arguments) => chat::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Check(arguments) => match check::run(&arguments) {
            Ok(status) => return status,
            Err(error) => Err(error),
        },
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe)
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn report(message: std::fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A bar on standard error, which shows only on a terminal and goes when it is dropped.
fn progress(steps: usize) -> indicatif::ProgressBar {
    indicatif::ProgressBar::new(steps as u64)
}
