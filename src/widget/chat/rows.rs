//! The few messages that are laid out at any time, each in a label. A label whose message leaves
//! the view serves the next one that enters.

use super::MessageId;
use super::store::Store;
use crate::{Document, Label, Layouter, Rect, Style};
use glam::Vec2;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// More labels than this are free only after a long scroll, or in a very tall view.
const MOST_SPARE: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub id: MessageId,
    pub label: Label,
    /// From the top of the view to the top of the bubble.
    pub top: f32,
    /// With the padding, in whole pixels.
    pub height: f32,
    pub opacity: f32,
    /// Where it is in the log's meshes, once it is in them.
    pub placed: Option<Placed>,
    /// The room that marks need under the last line, or the view's edge would cut them off.
    overhang: Option<f32>,
    is_edited: bool,
}

/// A row's place on device pixels. Its text, bubble and clip all go by this alone, so they move
/// together, and the meshes need writing exactly when it changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placed {
    /// The edges of the bubble.
    pub top: f32,
    pub bottom: f32,
    pub text_origin: Vec2,
    pub clip: Rect,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    /// From the top down.
    pub live: VecDeque<Row>,
    spare: Vec<Label>,
    unpacked: Document,
    pub style: Style,
    pub padding: Vec2,
    pub spacing: f32,
}

impl Rows {
    pub fn find(&self, id: MessageId) -> Option<&Row> {
        Some(&self.live[self.search(id).ok()?])
    }

    /// The top left of a row's text, in a view whose own is at `position`.
    pub fn origin_of(&self, row: &Row, position: Vec2) -> Vec2 {
        position + self.padding + Vec2::Y * row.top
    }

    pub fn note_edit(&mut self, id: MessageId) {
        if let Ok(index) = self.search(id) {
            self.live[index].is_edited = true;
        }
    }

    pub fn set_style(&mut self, style: Style) {
        self.live.iter_mut().for_each(|row| row.label.set_style(style.clone()));
        self.style = style;
    }

    /// Drops every row, with its buffers.
    pub fn clear(&mut self) {
        (self.live, self.spare, self.unpacked) = Default::default();
    }

    /// Keeps the rows that `is_wanted` picks.
    pub fn retain(&mut self, is_wanted: impl Fn(MessageId) -> bool) {
        self.live.retain_mut(|row| {
            let stays = is_wanted(row.id);
            if !stays && !row.label.is_large() && self.spare.len() < MOST_SPARE {
                self.spare.push(std::mem::take(&mut row.label));
            }
            stays
        });
    }

    fn search(&self, id: MessageId) -> Result<usize, usize> {
        self.live.binary_search_by_key(&id, |row| row.id)
    }
}

/// The shown messages as a column of rows by rank, which are laid out as they are asked for.
pub(super) struct Column<'a> {
    pub store: &'a Store,
    pub rows: &'a mut Rows,
    pub layouter: &'a mut Layouter,
    pub size: Vec2,
}

impl Column<'_> {
    pub fn len(&self) -> usize {
        self.store.shown().len()
    }

    pub fn row(&mut self, rank: usize) -> &mut Row {
        let (id, rows) = (self.store.shown()[rank], &mut *self.rows);
        let index = rows.search(id).unwrap_or_else(|index| {
            let mut label = rows.spare.pop().unwrap_or_default().style(rows.style.clone());
            label.forget_sizes();
            let (top, height, opacity) = (0.0, 0.0, 1.0);
            let row = Row {
                id,
                label,
                top,
                height,
                opacity,
                placed: None,
                overhang: None,
                is_edited: true,
            };
            rows.live.insert(index, row);
            index
        });
        let row = &mut rows.live[index];
        if std::mem::take(&mut row.is_edited)
            && let Some(entry) = self.store.get(id)
        {
            entry.content.unpack_into(&mut rows.unpacked);
            row.label.set_document(&rows.unpacked);
        }
        row.label.set_width((self.size.x - 2.0 * rows.padding.x).max(1.0));
        let wrapped = self.layouter.work.wrapped;
        let height = row.label.measure(self.layouter).y;
        if self.layouter.work.wrapped != wrapped || row.overhang.is_none() {
            row.overhang = Some(row.label.last_layout().overhang_below());
        }
        let below = rows.padding.y.max(row.overhang.unwrap_or(0.0));
        // Rows of no height would all be in view at once.
        row.height = (rows.padding.y + height + below).ceil().max(1.0);
        row
    }

    /// From the top of a row to the top of the next.
    pub fn pitch(&mut self, rank: usize) -> f32 {
        self.row(rank).height + self.rows.spacing
    }

    /// Stacks the rows of `ranks` from `top` down, and lets go of all others.
    pub fn keep_only(&mut self, ranks: RangeInclusive<usize>, mut top: f32) {
        let store = self.store;
        let ids = store.shown()[*ranks.start()]..=store.shown()[*ranks.end()];
        self.rows.retain(|id| ids.contains(&id) && store.rank_of(id).is_ok());
        for row in &mut self.rows.live {
            row.top = top;
            top += row.height + self.rows.spacing;
        }
    }
}
