//! Counts the instructions of a few workloads under callgrind, and fails if one has moved away
//! from its count in `recorded.txt`. Unlike a time, a count is the same on a busy machine.
//!
//! `cargo run --release -p instruction-counts [-- --record]`

mod chat_text;
mod workloads;

use anyhow::{Context, Result, bail, ensure};
use std::fmt::Write;
use std::process::Command;
use workloads::WORKLOADS;

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/recorded.txt");
/// Hash seeds are random, which moves a count by a few tenths of a percent.
const TOLERANCE: f64 = 0.02;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => compare(),
        ["--record"] => record(),
        ["--run", name] => {
            let found = WORKLOADS.iter().find(|workload| workload.name == name);
            (found.with_context(|| format!("no workload is named {name:?}"))?.run)()
        }
        _ => bail!("usage: instruction-counts [--record | --run WORKLOAD]"),
    }
}

fn record() -> Result<()> {
    let mut lines = format!("{}\n", toolchain()?);
    for workload in WORKLOADS {
        writeln!(lines, "{} {}", workload.name, count(workload.name)?)?;
    }
    print!("{lines}");
    Ok(std::fs::write(RECORD, lines)?)
}

/// A gain fails too, since one that is not recorded could be lost again unseen.
fn compare() -> Result<()> {
    let record = std::fs::read_to_string(RECORD)?;
    let mut moved = Vec::new();
    for workload in WORKLOADS {
        let name = workload.name;
        let line = record.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        let recorded: u64 = line.with_context(|| format!("{name} has no record"))?.parse()?;
        let counted = count(name)?;
        let change = counted as f64 / recorded as f64 - 1.0;
        println!("{name:<20}{counted:>12}{:>+8.1}%", change * 100.0);
        if change.abs() > TOLERANCE {
            moved.push(name);
        }
    }
    let (ours, theirs) = (toolchain()?, record.lines().next().unwrap_or_default());
    if ours != theirs {
        println!("The record is for {theirs}, and says nothing of {ours}.");
        return Ok(());
    }
    ensure!(moved.is_empty(), "{} moved; if that is meant, run with --record", moved.join(", "));
    Ok(())
}

fn toolchain() -> Result<String> {
    let version = Command::new("rustc").arg("--version").output()?.stdout;
    Ok(format!("{} on {}", str::from_utf8(&version)?.trim(), std::env::consts::ARCH))
}

/// The instructions that a workload runs inside `workloads::counted`.
fn count(name: &str) -> Result<u64> {
    let profile = tempfile::NamedTempFile::new()?;
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=*workloads::counted"])
        .arg(format!("--callgrind-out-file={}", profile.path().display()))
        .arg(std::env::current_exe()?)
        .args(["--run", name])
        .output()
        .context("cannot run valgrind")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let profile = std::fs::read_to_string(profile.path())?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: "));
    let total = total.context("callgrind gave no total")?.parse()?;
    ensure!(total > 0, "callgrind counted nothing in {name}");
    Ok(total)
}
