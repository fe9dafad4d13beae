//! How layout scales to two threads that share fonts. Two processes share nothing, so their ratio
//! is the most that the machine allows.

use crate::engines::ours;
use crate::timing::medians;
use crate::workload::{WIDTH, Workload};
use anyhow::Result;
use quadtext::{Engine, Label};
use std::hint::black_box;
use std::time::Instant;

/// Long enough that the two workers' starts and ends hardly count.
const PASSES: usize = 30;

pub fn print(workload: &Workload) -> Result<()> {
    crate::run_again(&["--worker"])?;
    let engine = Engine::with_fonts(ours::fonts(&workload.fonts));
    let in_process = || crate::run_again(&["--worker"]).unwrap_or(f64::NAN);
    let in_thread = || work(&engine, workload);
    let [threads, processes] = medians(|| [gain(&in_thread), gain(&in_process)]);
    println!("two threads: {threads:.2}× one; two processes: {processes:.2}× one");
    Ok(())
}

pub fn work_alone(workload: &Workload) -> f64 {
    work(&Engine::with_fonts(ours::fonts(&workload.fonts)), workload)
}

/// The work of two at once over the work of one, in the same time.
fn gain(seconds: &(impl Fn() -> f64 + Sync)) -> f64 {
    let alone = seconds();
    let together = std::thread::scope(|scope| {
        [scope.spawn(seconds), scope.spawn(seconds)].map(|worker| worker.join())
    });
    together.into_iter().map(|seconds| alone / seconds.unwrap_or(f64::NAN)).sum()
}

/// Seconds to lay the file out again and again, each time with cold caches.
fn work(engine: &Engine, workload: &Workload) -> f64 {
    let start = Instant::now();
    for _ in 0..PASSES {
        let (mut layouter, mut label) = (engine.new_layouter(), Label::default().width(WIDTH));
        for message in &workload.messages {
            label.set_text(&message.text);
            black_box(label.layout(&mut layouter));
        }
    }
    start.elapsed().as_secs_f64()
}
