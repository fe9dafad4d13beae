//! Which rows are in view. Heights are known only for rows that are laid out, so every window is
//! found by walking out from one row whose place is given.

use super::rows::Column;

/// A scroll of more views than this skips messages by their average height, unseen.
const LONGEST_WALK: f32 = 8.0;

/// The rows from rank `first` through `last`, which cover the view as far as there are any.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub first: usize,
    pub last: usize,
    /// From the top of the view to the top of the first row.
    pub top: f32,
    pub is_at_bottom: bool,
    /// Whether it would have started above the oldest message.
    pub was_stopped: bool,
    /// The messages above and below the view, with fractions for those that its edges cut.
    pub beyond: [f64; 2],
}

impl Window {
    /// How far through its range the view is, from 0 to 1.
    pub fn position(&self) -> f64 {
        let [above, below] = self.beyond;
        if self.is_at_bottom { 1.0 } else { above / (above + below) }
    }
}

impl Column<'_> {
    /// The window whose last message stands on the bottom edge.
    pub fn window_at_bottom(&mut self) -> Window {
        let last = self.len() - 1;
        let top = self.size.y - self.row(last).height;
        let (first, top) = self.walk_up(last, top);
        let above = first as f64 + f64::from(-top.min(0.0) / self.pitch(first));
        Window { first, last, top, is_at_bottom: true, was_stopped: false, beyond: [above, 0.0] }
    }

    /// The window in which the row of `rank` has its top at `top`, or the nearest that is possible.
    pub fn window_with(&mut self, rank: usize, top: f32) -> Window {
        let (rank, top) = self.skip(rank, top);
        let (mut first, wanted) = self.walk_up(rank, top);
        let mut top = wanted.min(0.0);
        while first + 1 < self.len() && top + self.pitch(first) <= 0.0 {
            top += self.pitch(first);
            first += 1;
        }
        let (mut last, mut end) = (first, top + self.pitch(first));
        while last + 1 < self.len() && end < self.size.y {
            last += 1;
            end += self.pitch(last);
        }
        if last + 1 == self.len() && end - self.rows.spacing <= self.size.y {
            return self.window_at_bottom();
        }
        let beyond = [
            first as f64 + f64::from(-top / self.pitch(first)),
            (self.len() - 1 - last) as f64 + f64::from((end - self.size.y) / self.pitch(last)),
        ];
        Window { first, last, top, is_at_bottom: false, was_stopped: wanted > 0.0, beyond }
    }

    /// The window whose [position](Window::position) is `fraction`.
    ///
    /// It always shows the message that is `fraction` through the log; the search is for how high.
    pub fn window_at(&mut self, fraction: f32) -> Window {
        const CLOSE_ENOUGH: f64 = 0.002;
        let place = f64::from(fraction) * self.len() as f64;
        let rank = (place as usize).min(self.len() - 1);
        let into_row = (place - rank as f64) as f32 * self.pitch(rank);
        let (mut high, mut y, mut low) = (0.0, fraction * self.size.y, self.size.y);
        loop {
            let window = self.window_with(rank, y - into_row);
            let error = window.position() - f64::from(fraction);
            *if error > 0.0 { &mut high } else { &mut low } = y;
            y = high.midpoint(low);
            if error.abs() < CLOSE_ENOUGH || y - high < 0.25 || y == low {
                return window;
            }
        }
    }

    fn walk_up(&mut self, mut rank: usize, mut top: f32) -> (usize, f32) {
        while top > 0.0 && rank > 0 {
            rank -= 1;
            top -= self.pitch(rank);
        }
        (rank, top)
    }

    /// Trades a row that is far out of view for one that is near it.
    fn skip(&mut self, rank: usize, top: f32) -> (usize, f32) {
        let own = self.pitch(rank);
        if top.abs() <= LONGEST_WALK * self.size.y + own {
            return (rank, top);
        }
        let heights = self.rows.live.iter().map(|row| row.height);
        let pitch = heights.sum::<f32>() / self.rows.live.len() as f32 + self.rows.spacing;
        let wanted = rank as f64 - f64::from(top / pitch).round();
        let rank = (wanted as usize).min(self.len() - 1);
        (rank, if wanted > rank as f64 { -self.pitch(rank) } else { 0.0 })
    }
}
