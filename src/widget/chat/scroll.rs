//! The reader's place. It is tied to a line of a message, so it holds whatever happens to the
//! others. Requests to move it wait for the next layout.

use super::rows::Column;
use super::window::Window;
use super::{ChatLog, MessageId};

/// Where a log that is scrolled back stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// The message that is held in place.
    pub message: MessageId,
    /// A byte of its text, which picks a line however the message wraps.
    pub offset: usize,
    /// Pixels from the top of the view down to the top of that line.
    pub y: f32,
}

/// What a scrollbar shows. Both figures count messages, since only those in view have a height.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scrollbar {
    /// How far the thumb is along its travel: 0 at the oldest message, and 1 at the newest.
    pub position: f32,
    /// The thumb's share of the track: 1 while everything fits.
    pub extent: f32,
}

impl Default for Scrollbar {
    fn default() -> Self {
        Self { position: 1.0, extent: 1.0 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scroll {
    /// `None` sticks to the bottom.
    anchor: Option<Anchor>,
    jump: Option<Jump>,
    /// Applied after the jump.
    pixels: f32,
    bar: Scrollbar,
    /// Messages up to this one are not new. Without it, all that were appended are.
    seen: Option<MessageId>,
}

#[derive(Clone, Copy, Debug)]
enum Jump {
    Fraction(f32),
    /// As little as brings the line with this offset into view.
    Show(MessageId, usize),
    /// To where this message stands on the bottom edge.
    EndOf(MessageId),
}

/// No scroll reaches further, which keeps sums finite.
fn usable_distance(pixels: f32) -> f32 {
    if pixels.is_nan() { 0.0 } else { pixels.clamp(-1e15, 1e15) }
}

impl ChatLog {
    /// Scrolls towards newer messages, or towards older ones if `pixels` is negative. On reaching
    /// the bottom, the log sticks to it.
    pub fn scroll_by(&mut self, pixels: f32) {
        self.scroll.pixels = usable_distance(self.scroll.pixels + usable_distance(pixels));
    }

    /// Scrolls to where the [scrollbar's position](Scrollbar::position) is `fraction`.
    pub fn scroll_to_fraction(&mut self, fraction: f32) {
        if fraction >= 1.0 {
            self.scroll_to_bottom();
        } else if !fraction.is_nan() {
            (self.scroll.jump, self.scroll.pixels) = (Some(Jump::Fraction(fraction.max(0.0))), 0.0);
        }
    }

    /// Scrolls a message as near to the top of the view as it can go.
    pub fn scroll_to_message(&mut self, message: MessageId) {
        self.set_anchor(Some(Anchor { message, offset: 0, y: self.rows.padding.y }));
    }

    /// Scrolls to the newest message, and sticks there.
    pub fn scroll_to_bottom(&mut self) {
        self.set_anchor(None);
    }

    /// The reader's place as last laid out or set; `None` while the log sticks to the bottom.
    pub fn anchor(&self) -> Option<Anchor> {
        self.scroll.anchor
    }

    /// Goes back to a place that [`anchor`](Self::anchor) gave.
    pub fn set_anchor(&mut self, anchor: Option<Anchor>) {
        let anchor = anchor.map(|anchor| Anchor { y: usable_distance(anchor.y), ..anchor });
        (self.scroll.anchor, self.scroll.jump, self.scroll.pixels) = (anchor, None, 0.0);
    }

    /// The scrollbar, as last laid out.
    pub fn scrollbar(&self) -> Scrollbar {
        self.scroll.bar
    }

    /// How many messages arrived while the reader was scrolled back, pass the filter, and have
    /// not come into view yet.
    pub fn new_below(&self) -> usize {
        let seen = self.scroll.seen.unwrap_or(MessageId(-1));
        let old = self.store.rank_of(seen).map_or_else(|next| next, |rank| rank + 1);
        if self.scroll.anchor.is_some() { self.store.shown().len() - old } else { 0 }
    }
}

impl Scroll {
    /// `newest` is the last message that was shown before the one called `id`.
    pub fn note_append(&mut self, id: MessageId, newest: Option<MessageId>) {
        if self.anchor.is_some() || self.jump.is_some() {
            return;
        }
        // A scroll that is waiting starts from where the bottom was when it was asked for.
        self.jump = newest.filter(|_| self.pixels < 0.0).map(Jump::EndOf);
        if self.jump.is_none() {
            self.seen = Some(id);
        }
    }

    pub fn show(&mut self, message: MessageId, offset: usize) {
        (self.jump, self.pixels) = (Some(Jump::Show(message, offset)), 0.0);
    }

    /// Carries out the requests, and leaves the column with just the rows in view.
    pub fn settle(&mut self, column: &mut Column<'_>) {
        let (jump, pixels) = (self.jump.take(), std::mem::take(&mut self.pixels));
        if column.len() == 0 {
            (self.anchor, self.bar) = (None, Scrollbar::default());
            return column.rows.retain(|_| false);
        }
        self.anchor = self.anchor.and_then(|anchor| surviving(anchor, column));
        let mut window = match jump {
            Some(Jump::Fraction(fraction)) => column.window_at(fraction),
            Some(Jump::Show(message, offset)) => self.window_showing(message, offset, column),
            Some(Jump::EndOf(message)) if let Ok(rank) = column.store.rank_of(message) => {
                let top = column.size.y - column.row(rank).height;
                column.window_with(rank, top)
            }
            _ => window_of(self.anchor, column),
        };
        if pixels != 0.0 {
            window = column.window_with(window.first, window.top - pixels);
        }
        if jump.is_some() || pixels != 0.0 || window.was_stopped {
            self.anchor = anchor_of(window, column);
            // Rounding must not tell this frame from the next.
            window = window_of(self.anchor, column);
        }
        self.anchor = self.anchor.filter(|_| !window.is_at_bottom);
        column.keep_only(window.first..=window.last, window.top);

        let newest = if window.is_at_bottom { column.store.ids().next_back() } else { None };
        self.seen = self.seen.max(newest).max(Some(column.store.shown()[window.last]));
        let extent = 1.0 - window.beyond.iter().sum::<f64>() / column.len() as f64;
        self.bar = Scrollbar { position: window.position() as f32, extent: extent as f32 };
    }

    fn window_showing(&self, message: MessageId, offset: usize, column: &mut Column<'_>) -> Window {
        let window = window_of(self.anchor, column);
        let Ok(rank) = column.store.rank_of(message) else { return window };
        let [line_top, line_bottom] = line_in_row(rank, offset, column);
        let top = match rank {
            _ if rank < window.first => f32::MIN,
            _ if rank > window.last => f32::MAX,
            _ => window.top + (window.first..rank).map(|rank| column.pitch(rank)).sum::<f32>(),
        };
        column.window_with(rank, top.min(column.size.y - line_bottom).max(-line_top))
    }
}

fn window_of(anchor: Option<Anchor>, column: &mut Column<'_>) -> Window {
    match anchor.map(|anchor| (anchor, column.store.rank_of(anchor.message))) {
        Some((anchor, Ok(rank))) => {
            let [line_top, _] = line_in_row(rank, anchor.offset, column);
            column.window_with(rank, anchor.y - line_top)
        }
        _ => column.window_at_bottom(),
    }
}

/// Holds the first line that shows.
fn anchor_of(window: Window, column: &mut Column<'_>) -> Option<Anchor> {
    let (mut rank, mut top) = (window.first, window.top + column.rows.padding.y);
    if rank < window.last && top + column.row(rank).label.last_layout().size().y <= 0.0 {
        top += column.pitch(rank);
        rank += 1;
    }
    let row = column.row(rank);
    let line = row.label.last_layout().line_near(glam::Vec2::new(0.0, -top));
    let (offset, y) = line.map_or((0, top), |line| (line.range.start, top + line.rect.min.y));
    (!window.is_at_bottom).then_some(Anchor { message: row.id, offset, y })
}

/// The top and bottom of the line with `offset`, from the top of its row.
fn line_in_row(rank: usize, offset: usize, column: &mut Column<'_>) -> [f32; 2] {
    let padding = column.rows.padding.y;
    let line = column.row(rank).label.last_layout().line_holding(offset);
    line.map_or([0.0; 2], |line| [line.rect.min.y, line.rect.max.y]).map(|y| y + padding)
}

/// The anchor itself while its message is shown. After that, the next row that was in view with it
/// stays where it was, or else the next message comes to the top.
fn surviving(anchor: Anchor, column: &Column<'_>) -> Option<Anchor> {
    let Err(next) = column.store.rank_of(anchor.message) else { return Some(anchor) };
    let (message, rows) = (*column.store.shown().get(next)?, &column.rows);
    let was_beside = rows.find(anchor.message).and(rows.find(message));
    Some(Anchor { message, offset: 0, y: was_beside.map_or(0.0, |row| row.top) + rows.padding.y })
}
