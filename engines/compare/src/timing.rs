//! The frames to time. Contestants take turns in rounds, and the median frame counts.

use std::time::Duration;

pub const LABELS: usize = 200;
pub const WIDTH: f32 = 400.0;
/// The labels stand in a grid, and all show on a target of this size.
pub const TARGET: [u32; 2] = [2000, 2000];
pub const ROUNDS: usize = 5;
const FRAMES: usize = 20;

pub fn position(label: usize) -> [f32; 2] {
    [(label % 5) as f32 * WIDTH, (label / 5) as f32 * 48.0]
}

/// A file's lines, over and over.
pub struct Messages<'a>(Vec<&'a str>);

impl<'a> Messages<'a> {
    pub fn new(text: &'a str) -> Option<Self> {
        let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
        (!lines.is_empty()).then_some(Self(lines))
    }

    pub fn get(&self, index: usize) -> &'a str {
        self.0[index % self.0.len()]
    }
}

/// Labels in some engine.
pub trait Contestant {
    /// Gives some labels new text and shows them all. Returns the time until the frame was
    /// prepared, and until its draw calls were recorded too or, in Bevy, submitted.
    fn frame(&mut self, edits: &[(usize, &str)]) -> [Duration; 2];
}

pub fn print_labels(
    host: &str,
    messages: &Messages<'_>,
    mut peer: impl Contestant,
    mut ours: impl Contestant,
) {
    let mut contestants: [&mut dyn Contestant; 2] = [&mut peer, &mut ours];
    let mut fresh = (0..).map(|index| messages.get(index));
    // Each edit brings a message that no contestant has seen, to labels spread over the grid.
    let mut frames = |changed: usize| -> Vec<Vec<_>> {
        let labels =
            |frame| (0..changed).map(move |index| (index * LABELS / changed + frame) % LABELS);
        (0..FRAMES).map(|frame| labels(frame).zip(&mut fresh).collect()).collect()
    };
    for edits in frames(LABELS) {
        contestants.iter_mut().for_each(|contestant| _ = contestant.frame(&edits));
    }
    for changed in [0, 10] {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            let frames = frames(changed);
            for (contestant, times) in contestants.iter_mut().zip(&mut times) {
                times.extend(frames.iter().map(|edits| contestant.frame(edits)));
            }
        }
        let columns = [0, 1].map(|stage| {
            let [peer, ours] =
                times.each_ref().map(|times| median(times.iter().map(|time| time[stage])));
            format!("{peer:.0} µs | {ours:.0} µs | {:.1}×", peer / ours)
        });
        println!("| {host} | {changed} | {} |", columns.join(" | "));
    }
}

/// In microseconds.
pub fn median(times: impl IntoIterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}
