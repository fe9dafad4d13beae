//! From points to text offsets and back. Each grapheme has a cell on its line: the width of its
//! cluster, or an even share of a ligature's.

use super::{Layout, Line, Segment};
use crate::Rect;
use crate::analysis::graphemes;
use glam::Vec2;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// A grapheme, and the x at which it starts and ends in reading order.
#[derive(Clone)]
pub(super) struct Cell {
    pub text: Range<usize>,
    pub from: f32,
    pub to: f32,
}

impl Cell {
    pub fn extent(&self) -> Range<f32> {
        self.from.min(self.to)..self.from.max(self.to)
    }

    fn distance(&self, x: f32) -> f32 {
        let extent = self.extent();
        (extent.start - x).max(x - extent.end)
    }
}

impl Layout {
    /// The grapheme boundary nearest to `point`. Above the lines it is their start, and below
    /// them their end.
    pub fn offset_at(&self, point: impl Into<Vec2>) -> usize {
        let point = point.into();
        let Some(line) = self.line_near(point) else { return 0 };
        if point.y < self.lines[0].rect.min.y {
            return line.range.start;
        } else if point.y >= line.rect.max.y {
            return line.range.end;
        }
        let offset = self.nearest_cell(line, point.x).map_or(line.range.start, |cell| {
            let is_nearer_start = (point.x - cell.from).abs() <= (point.x - cell.to).abs();
            if is_nearer_start { cell.text.start } else { cell.text.end }
        });
        // A change of colour or font can cut a grapheme into two cells.
        graphemes::floor(self.document().text(), line.range.start, offset)
    }

    /// Where a caret before the grapheme at `offset` stands: no width, and the height of its line.
    /// An offset outside the lines counts as their start or end. It is `None` without any lines.
    pub fn caret_rect(&self, offset: usize) -> Option<Rect> {
        let line = self.line_holding(offset)?;
        let (offset, mut x, mut reached) = (offset.max(line.range.start), line.rect.min.x, 0);
        self.for_each_cell(line, |cell| {
            if cell.text.contains(&offset) {
                (x, reached) = (cell.from, usize::MAX);
            } else if (reached..=offset).contains(&cell.text.end) {
                (x, reached) = (cell.to, cell.text.end);
            }
        });
        Some(line.band(&(x..x)))
    }

    /// The start of the grapheme nearest to `point`, whichever half of it that is in.
    pub(crate) fn grapheme_at(&self, point: Vec2) -> usize {
        self.line_near(point).map_or(0, |line| {
            self.nearest_cell(line, point.x).map_or(line.range.start, |cell| cell.text.start)
        })
    }

    /// The line at the height of `point`, or else the first or the last. Of several that overlap
    /// there, it is the nearest.
    pub(crate) fn line_near(&self, point: Vec2) -> Option<&Line> {
        let lower = &self.lines[self.lines.partition_point(|line| line.rect.max.y <= point.y)..];
        let level = lower.iter().take_while(|line| line.rect.min.y <= point.y);
        let distance = |line: &Line| (line.rect.min.x - point.x).max(point.x - line.rect.max.x);
        level
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .or(lower.first())
            .or(self.lines.last())
    }

    /// The line that `offset` is on, or else the first or the last.
    pub(crate) fn line_holding(&self, offset: usize) -> Option<&Line> {
        let started = self.lines.partition_point(|line| line.range.start <= offset);
        self.lines.get(started.saturating_sub(1))
    }

    fn nearest_cell(&self, line: &Line, x: f32) -> Option<Cell> {
        let mut nearest: Option<Cell> = None;
        self.for_each_cell(line, |cell| {
            let is_nearer = nearest.as_ref().is_none_or(|best| cell.distance(x) < best.distance(x));
            // Line breaks and invisible controls cannot be pointed at.
            if is_nearer && cell.from != cell.to {
                nearest = Some(cell);
            }
        });
        nearest
    }

    /// Visits the segments from left to right, and the cells of each in reading order.
    pub(super) fn for_each_cell(&self, line: &Line, mut visit: impl FnMut(Cell)) {
        for segment in &self.segments[line.segments.clone()] {
            let glyphs = self.glyphs[segment.glyphs.clone()].iter();
            let clusters = glyphs.map(|glyph| (glyph.cluster as usize, glyph.advance));
            let (Range { start: left, end: right }, pen) = (segment.extent.clone(), segment.left);
            if segment.is_right_to_left() {
                let leftwards = clusters.rev().map(|(offset, advance)| (offset, -advance));
                let pen = pen + segment.advance;
                self.cut_into_cells(segment, right..left, pen, leftwards, &mut visit);
            } else {
                self.cut_into_cells(segment, left..right, pen, clusters, &mut visit);
            }
        }
    }

    /// `glyphs` gives each one's cluster and how it moves the `pen`, in reading order.
    fn cut_into_cells(
        &self,
        segment: &Segment,
        edges: Range<f32>,
        mut pen: f32,
        glyphs: impl Iterator<Item = (usize, f32)>,
        visit: &mut impl FnMut(Cell),
    ) {
        let (mut start, mut from) = (segment.text.start, edges.start);
        let mut close_cluster = |end: usize, to: f32| {
            if start < end && end <= segment.text.end {
                let parts = self.document().text()[start..end].grapheme_indices(true);
                let share = (to - from) / parts.clone().count() as f32;
                for (at, grapheme) in parts {
                    let text = start + at..start + at + grapheme.len();
                    let to = if text.end == end { to } else { from + share };
                    visit(Cell { text, from: std::mem::replace(&mut from, to), to });
                }
                start = end;
            }
        };
        for (cluster, advance) in glyphs {
            close_cluster(cluster, pen);
            pen += advance;
        }
        close_cluster(segment.text.end, edges.end);
    }
}
