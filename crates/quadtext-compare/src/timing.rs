//! Microseconds a message. Engines take turns within each round, and the median round counts.

use crate::engines::{Contestant, Kind};
use crate::workload::{Message, Workload};
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 5;
const COLD_MESSAGES: usize = 200;

/// Whether the glyphs that first appear in the timed half are rasterised on the clock.
#[derive(Clone, Copy, PartialEq)]
enum NewGlyphs {
    DrawnAhead,
    Timed,
}

pub fn print_header() {
    println!(
        "| Text | parley | cosmic-text | epaint | quadtext | Ratio | quadtext, rasterising too | Ratio |"
    );
    println!("|---|---|---|---|---|---|---|---|");
}

pub fn print_row(name: &str, workload: &Workload) {
    let is_rich = workload.messages[0].rich.is_some();
    let [parley, cosmic, epaint, ours, rasterising] = medians(|| {
        let plain_only =
            |kind| if is_rich { f64::NAN } else { warm(kind, workload, NewGlyphs::DrawnAhead) };
        [
            warm(Kind::Parley, workload, NewGlyphs::DrawnAhead),
            plain_only(Kind::CosmicText),
            plain_only(Kind::Epaint),
            warm(Kind::Quadtext, workload, NewGlyphs::DrawnAhead),
            warm(Kind::Quadtext, workload, NewGlyphs::Timed),
        ]
    });
    let fastest = parley.min(cosmic).min(epaint);
    let peers = [parley, cosmic, epaint]
        .map(|time| if time.is_nan() { "–".to_owned() } else { format!("{time:.2}") });
    let (ratio, stricter) = (fastest / ours, fastest / rasterising);
    println!(
        "| {name} | {} | {ours:.2} | {ratio:.1}× | {rasterising:.2} | {stricter:.1}× |",
        peers.join(" | ")
    );
}

pub fn print_cold(workload: &Workload) {
    let messages = &workload.messages[..workload.messages.len().min(COLD_MESSAGES)];
    let [epaint, ours] = medians(|| {
        [Kind::Epaint, Kind::Quadtext].map(|kind| {
            let start = Instant::now();
            let mut engine = kind.start(&workload.fonts);
            run(engine.as_mut(), messages);
            start.elapsed().as_secs_f64() * 1e6 / messages.len() as f64
        })
    });
    println!("epaint {epaint:.1} µs, quadtext {ours:.1} µs a message: {:.1}×", epaint / ours);
}

fn warm(kind: Kind, workload: &Workload, new_glyphs: NewGlyphs) -> f64 {
    let (first, timed) = workload.halves();
    let mut engine = kind.start(&workload.fonts);
    if new_glyphs == NewGlyphs::DrawnAhead {
        engine.rasterize_ahead(timed);
    }
    run(engine.as_mut(), first);
    let start = Instant::now();
    run(engine.as_mut(), timed);
    start.elapsed().as_secs_f64() * 1e6 / timed.len() as f64
}

pub fn run(engine: &mut dyn Contestant, messages: &[Message]) {
    let quads: usize = messages.iter().map(|message| engine.quads(black_box(message))).sum();
    assert!(quads > 0, "the engine drew nothing");
}

pub fn medians<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let rounds: [_; ROUNDS] = std::array::from_fn(|_| round());
    std::array::from_fn(|column| {
        let mut times = rounds.map(|round| round[column]);
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}
