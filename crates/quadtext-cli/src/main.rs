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
mod terminal;

use arguments::Command;
use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Demo(arguments) => demo::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Layout(arguments) => layout::run(&arguments),
        Command::Chat(arguments) => chat::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Check(arguments) => return check::run(&arguments),
    };
    match result {
        Err(error) if !terminal::is_closed_pipe(&error) => {
            terminal::report_error(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
