//! Times quadtext beside parley, cosmic-text and epaint. `docs/speed.md` gives the method.

mod engines;
mod footprint;
mod suite;
mod threads;
mod timing;
mod workload;

use anyhow::Result;
use clap::{Args, Parser};
use engines::Kind;
use std::path::PathBuf;
use workload::Workload;

/// Times quadtext beside parley, cosmic-text and epaint
#[derive(Parser)]
enum Command {
    /// Microseconds a message in each engine, once warm
    Warm(Input),
    /// The same for a fresh engine's first 200 messages, with font loading and rasterising
    Cold(Input),
    /// The peak memory of each engine, in a process of its own (Linux)
    Memory {
        #[command(flatten)]
        input: Input,
        /// Run this engine here and print its peak in KiB
        #[arg(long)]
        only: Option<Kind>,
    },
    /// quadtext on two threads, beside two processes
    Threads {
        #[command(flatten)]
        input: Input,
        /// Run one share of the work here and print its seconds
        #[arg(long)]
        worker: bool,
    },
    /// The whole table of docs/speed.md, with Debian's fonts
    Table {
        /// A folder with ar, de, en, he, hi, ja, ko, ru, th and zh.txt
        chat: PathBuf,
        /// Only the rows whose names hold one of these
        rows: Vec<String>,
    },
}

#[derive(Args)]
struct Input {
    /// One message on each line
    file: PathBuf,
    /// The primary font, then fallbacks
    #[arg(long = "font", required = true)]
    fonts: Vec<PathBuf>,
}

impl Input {
    fn load(&self) -> Result<Workload> {
        Workload::new(workload::read_lines(&self.file)?, &self.fonts)
    }
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Warm(input) => {
            timing::print_header();
            timing::print_row(&input.file.display().to_string(), &input.load()?);
        }
        Command::Cold(input) => timing::print_cold(&input.load()?),
        Command::Memory { input, only: Some(kind) } => {
            println!("{}", footprint::peak_kib(kind, &input.load()?)?)
        }
        Command::Memory { only: None, .. } => footprint::print()?,
        Command::Threads { input, worker: true } => {
            println!("{}", threads::work_alone(&input.load()?))
        }
        Command::Threads { input, worker: false } => threads::print(&input.load()?)?,
        Command::Table { chat, rows } => suite::print(&chat, &rows)?,
    }
    Ok(())
}

/// Runs this very command line again with `more` flags, and reads the number that it prints.
fn run_again(more: &[&str]) -> Result<f64> {
    let output = std::process::Command::new(std::env::current_exe()?)
        .args(std::env::args_os().skip(1))
        .args(more)
        .output()?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(str::from_utf8(&output.stdout)?.trim().parse()?)
}
