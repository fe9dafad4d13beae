//! Peak resident memory after a whole file, with the font and the messages counted in.

use crate::engines::Kind;
use crate::timing;
use crate::workload::Workload;
use anyhow::{Context, Result};

pub fn print() -> Result<()> {
    for name in ["parley", "cosmic-text", "epaint", "quadtext"] {
        println!("{name}: {:.1} MiB", crate::run_again(&["--only", name])? / 1024.0);
    }
    Ok(())
}

pub fn peak_kib(kind: Kind, workload: &Workload) -> Result<u64> {
    timing::run(kind.start(&workload.fonts).as_mut(), &workload.messages);
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .context("the kernel reports no peak")?;
    Ok(peak.trim_end_matches("kB").trim().parse()?)
}
