//! `quadtext bench`: microseconds from a string to quads.
//!
//! A fresh engine works through the first half of the file, and the second half is timed once:
//! timing the same messages again would measure only a cache.

use crate::arguments::Bench;
use crate::setup::{self, Setup};
use crate::{input, terminal};
use anyhow::{Context, Result, ensure};
use quadtext::Limits;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

const ROUNDS: usize = 5;
const COLD_MESSAGES: usize = 200;

pub fn run(arguments: &Bench) -> Result<()> {
    let (name, text) = (input::name_of(&arguments.file), input::read_text(&arguments.file)?);
    let messages: Vec<_> = text.lines().collect();
    ensure!(!messages.is_empty(), "cannot time {name}: it has no messages");
    let limit = Limits::default().document_bytes;
    ensure!(
        messages.iter().all(|line| line.len() <= limit),
        "cannot time {name}: a line is over the limit of {limit} bytes"
    );
    let (first_half, timed) = messages.split_at(messages.len() / 2);

    let mut survey = Setup::new(&arguments.resources, 1.0)?;
    let mut label = setup::label("", &arguments.text_box, Some(400.0));
    let mut glyphs = 0;
    for (index, message) in messages.iter().enumerate() {
        label.set_text(message);
        if index >= first_half.len() {
            glyphs += label
                .layout(&mut survey.engine)
                .glyph_runs()
                .map(|run| run.glyphs.len())
                .sum::<usize>();
        }
    }

    let mut time = |warm_up: &[&str], timed: &[&str]| -> Result<f64> {
        let mut engine = Setup::new(&arguments.resources, 1.0)?.engine;
        let mut draw_all = |messages: &[&str]| {
            let start = Instant::now();
            for message in messages {
                label.set_text(message);
                black_box(label.draw(&mut engine, Duration::ZERO));
                black_box(engine.end_frame());
            }
            start.elapsed()
        };
        draw_all(warm_up);
        Ok(draw_all(timed).as_secs_f64() * 1e6 / timed.len() as f64)
    };
    let (mut warm, mut cold) = ([0.0; ROUNDS], [0.0; ROUNDS]);
    for round in terminal::progress(ROUNDS).wrap_iter(0..ROUNDS) {
        cold[round] = time(&[], &messages[..messages.len().min(COLD_MESSAGES)])?;
        warm[round] = time(first_half, timed)?;
    }
    print(arguments, timed.len(), glyphs, median(warm), median(cold))
        .context(terminal::CANNOT_PRINT)
}

fn print(
    arguments: &Bench,
    messages: usize,
    glyphs: usize,
    warm_us: f64,
    cold_us: f64,
) -> io::Result<()> {
    let mut output = io::stdout().lock();
    if arguments.json {
        let figures = serde_json::json!({ "messages": messages, "glyphs": glyphs, "warm_us": warm_us, "cold_us": cold_us });
        return writeln!(output, "{figures}");
    }
    writeln!(output, "{messages} messages, {glyphs} glyphs")?;
    writeln!(output, "warm: {warm_us:.2} µs a message")?;
    writeln!(output, "cold: {cold_us:.2} µs a message")
}

fn median(mut rounds: [f64; ROUNDS]) -> f64 {
    rounds.sort_by(f64::total_cmp);
    rounds[ROUNDS / 2]
}
