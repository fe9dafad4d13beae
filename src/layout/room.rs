//! The room that one line has, and the widths of the things that stretch within it.

use crate::analysis::Paragraph;
use crate::document::{Block, Distance, bounded};
use crate::shape::{Content, Run, ShapedText};
use crate::{Length, Marker};

/// Lets a line fit the width that was measured for it, whatever rounding came between.
pub(super) const TOLERANCE: f32 = 1.0 / 1024.0;
/// The distance between tab stops, in ems: about eight spaces.
const TAB_EMS: f32 = 2.0;
/// The least gap before text that is set against the far edge, in ems.
const FAR_EDGE_GAP_EMS: f32 = 0.5;

/// Distances run from the edge at which the line's paragraph starts.
#[derive(Clone, Copy)]
pub(super) struct Room<'a> {
    /// The properties of the line's first character, then the label's.
    blocks: [Option<&'a Block>; 2],
    /// Those of its last character, once that is known.
    ending: Option<&'a Block>,
    pub start_margin: f32,
    pub end_margin: f32,
    /// From the start margin to the text.
    pub indent: f32,
    /// From the start margin to where the text must end. It is infinite if nothing wraps.
    pub limit: f32,
    /// What fractions are of: zero if the label has no width.
    pub box_width: f32,
}

impl<'a> Room<'a> {
    /// For a line with no properties.
    #[inline]
    pub fn whole(box_width: Option<f32>) -> Self {
        Self {
            blocks: [None; 2],
            ending: None,
            start_margin: 0.0,
            end_margin: 0.0,
            indent: 0.0,
            limit: box_width.unwrap_or(f32::INFINITY),
            box_width: box_width.unwrap_or(0.0),
        }
    }

    /// For the line of `paragraph` that starts at `offset`. `ending` has the properties of its last
    /// character, if they are known.
    pub fn new(
        shaped: &'a ShapedText,
        box_width: Option<f32>,
        offset: usize,
        paragraph: &Paragraph,
        ending: Option<&'a Block>,
    ) -> Self {
        let blocks = shaped.document.blocks_at(&shaped.style, offset);
        Self { blocks, ending, ..Self::whole(box_width) }.narrowed(shaped, offset, paragraph)
    }

    fn narrowed(self, shaped: &ShapedText, offset: usize, paragraph: &Paragraph) -> Self {
        // Not the size of the line's first letter, or an indent would change from line to line.
        let em = shaped.base_size;
        let resolve = |distance: Distance| distance.resolve(em, em, |_| self.box_width);
        let pixels = |of: fn(&Block) -> Option<Distance>| self.property(of).map_or(0.0, resolve);
        let margin = |of: fn(&Block) -> Option<Distance>| {
            self.latest_property(of).map_or(0.0, resolve).max(0.0)
        };
        let (left, right) = (margin(|block| block.margin_left), margin(|block| block.margin_right));
        let (start_margin, end_margin) =
            if paragraph.level.is_multiple_of(2) { (left, right) } else { (right, left) };
        let first_line = if offset == paragraph.text.start {
            pixels(|block| block.first_line_indent)
        } else {
            0.0
        };
        let indent = (pixels(|block| block.indent) + first_line).max(0.0);
        // In a label that does not wrap, a fraction of its width sets no limit.
        let is_known =
            |width: &Distance| self.box_width > 0.0 || !matches!(width.length, Length::Fraction(_));
        let own_width = self.latest_property(|block| block.width).filter(is_known).map(resolve);
        let own_width = own_width.filter(|&width| width >= 0.0);
        let limit = (self.limit - left - right).min(own_width.unwrap_or(f32::INFINITY));
        Self { start_margin, end_margin, indent, limit, ..self }
    }

    #[inline]
    pub fn property<T>(&self, of: impl Fn(&'a Block) -> Option<T>) -> Option<T> {
        self.blocks[0].and_then(&of).or_else(|| self.blocks[1].and_then(of))
    }

    /// A property that acts on the whole of the line in which it starts.
    #[inline]
    pub fn latest_property<T>(&self, of: impl Fn(&'a Block) -> Option<T>) -> Option<T> {
        self.ending.and_then(&of).or_else(|| self.property(of))
    }

    /// The width of all of `run`, when the text before it on the line is `x` wide.
    #[inline]
    pub fn width_of(&self, shaped: &ShapedText, run: &Run, x: f32) -> f32 {
        match run.content {
            Content::Tab | Content::Marker(_) => self.stretch(shaped, run, self.indent + x),
            Content::Image(image) => shaped.images[image].size_in(self.box_width).x,
            _ => run.width,
        }
    }

    fn stretch(&self, shaped: &ShapedText, run: &Run, x: f32) -> f32 {
        let base = shaped.base_size;
        let own = shaped
            .styled_marker_of(run)
            .map(|marker| marker.size.map_or(base, |size| bounded(size.resolve(base)).max(0.0)));
        let em = own.unwrap_or(shaped.spans[run.span].size);
        match shaped.marker_of(run) {
            Some(Marker::Space(width)) => width.resolve(em, self.box_width).max(-x),
            Some(Marker::Position(position)) => (position.resolve(em, self.box_width) - x).max(0.0),
            Some(Marker::MoveTo(position)) => position.resolve(em, self.box_width) - x,
            Some(Marker::Return) => self.indent - x,
            Some(Marker::FarEdge) => em * FAR_EDGE_GAP_EMS,
            Some(Marker::Rule(_) | Marker::Page) => 0.0,
            None => {
                let stops = self.property(|block| block.tab_stops.as_deref()).unwrap_or_default();
                let next = stops.get(stops.partition_point(|&stop| stop <= x + TOLERANCE));
                next.map_or_else(
                    || em * TAB_EMS - (x + TOLERANCE).rem_euclid(em * TAB_EMS) + TOLERANCE,
                    |stop| stop - x,
                )
            }
        }
    }
}
