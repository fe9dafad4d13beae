//! Sets a filled line in its box: justifies and aligns it, then moves its segments into place.

use super::column::Band;
use super::fill::LineWriter;
use super::fitted::FittedLine;
use super::text_box::LARGEST;
use super::{Glyph, Line, PlacedImage, Segment};
use crate::shape::Content;
use crate::{Align, Marker, Rect};
use glam::Vec2;

impl LineWriter<'_> {
    /// Places the segments from `first_segment` on, which are in visual order.
    #[inline]
    pub fn place(
        &mut self,
        fitted: &FittedLine<'_>,
        first_segment: usize,
        box_width: Option<f32>,
        Band { top, baseline, bottom }: Band,
    ) -> Line {
        let room = &fitted.room;
        let align = room.latest_property(|block| block.align).unwrap_or_default();
        let right_to_left = fitted.paragraph.level % 2 == 1;
        if fitted.trailing_spacing != 0.0 {
            self.trim_right(first_segment, fitted.trailing_spacing);
        }
        let (mut width, mut hanging) = (fitted.backtrack, 0.0);
        for segment in &self.segments[first_segment..] {
            *if segment.hangs { &mut hanging } else { &mut width } += segment.advance;
        }
        let box_width = box_width.unwrap_or(fitted.outer_width()).min(LARGEST);
        let room_width =
            room.limit.min(box_width - room.start_margin - room.end_margin) - room.indent;
        let room_start = room.start_margin + room.indent;
        let room_left =
            if right_to_left { box_width - room_start - room_width } else { room_start };
        let mut slack = room_width - width;
        let stretches =
            align == Align::Flush || (align == Align::Justified && !fitted.ends_paragraph());
        if slack > 0.0
            && (self.widen_gap(first_segment, slack)
                || (stretches && self.justify(first_segment, slack, right_to_left)))
        {
            (width, slack) = (width + slack, 0.0);
        }
        // A line that is too wide keeps its start in the box.
        let left = room_left
            + match (align, right_to_left) {
                (_, true) if slack < 0.0 => slack,
                (Align::Center, _) => slack.max(0.0) / 2.0,
                (Align::Left, _)
                | (Align::End, true)
                | (Align::Start | Align::Justified | Align::Flush, false) => 0.0,
                _ => slack.max(0.0),
            };
        let pen = if right_to_left { left - hanging + fitted.backtrack } else { left };
        self.run_pen(first_segment, Vec2::new(pen, baseline), room.box_width);
        let rect =
            Rect { min: Vec2::new(left, top), max: Vec2::new(left + width.max(0.0), bottom) };
        Line {
            range: fitted.text.clone(),
            rect,
            baseline,
            segments: first_segment..self.segments.len(),
        }
    }

    /// Takes `spacing` off the line's rightmost glyph.
    #[inline(never)]
    fn trim_right(&mut self, first_segment: usize, spacing: f32) {
        let segments = &mut self.segments[first_segment..];
        let Some(last) = segments.iter_mut().rfind(|segment| !segment.hangs) else { return };
        last.advance -= spacing;
        last.extent.end -= spacing;
        if let Some(glyph) = self.glyphs[last.glyphs.clone()].last_mut() {
            glyph.advance -= spacing;
        }
    }

    #[inline]
    fn run_pen(&mut self, first_segment: usize, mut pen: Vec2, box_width: f32) {
        for segment in &mut self.segments[first_segment..] {
            let shift = pen.x - std::mem::replace(&mut segment.left, pen.x);
            if shift != 0.0 {
                segment.extent = segment.extent.start + shift..segment.extent.end + shift;
                self.glyphs[segment.glyphs.clone()]
                    .iter_mut()
                    .for_each(|glyph| glyph.position.x += shift);
            }
            if let Content::Image(index) = self.shaped.runs[segment.run].content {
                let image = &self.shaped.images[index];
                let (ascent, _) = image.extent_in(box_width);
                let rect = Rect::from_min_size(pen - Vec2::Y * ascent, image.size_in(box_width));
                self.images.push(PlacedImage {
                    image: index,
                    offset: segment.text.start,
                    line: segment.line,
                    rect,
                });
            }
            pen.x += segment.advance;
        }
    }

    /// Gives `slack` to the line's rule, or to the gap before its far edge. Returns whether it has one.
    #[inline]
    fn widen_gap(&mut self, first_segment: usize, slack: f32) -> bool {
        if self.shaped.document.markers.is_empty() {
            return false;
        }
        let is_gap = |segment: &&mut Segment| {
            matches!(
                self.shaped.marker_of(&self.shaped.runs[segment.run]),
                Some(Marker::FarEdge | Marker::Rule(_))
            )
        };
        let Some(gap) = self.segments[first_segment..].iter_mut().find(is_gap) else {
            return false;
        };
        gap.advance += slack;
        gap.extent.end += slack;
        true
    }

    /// Shares `slack` among the line's spaces or, if it has none, its East Asian characters.
    /// Returns whether there was anything to widen.
    #[inline(never)]
    fn justify(&mut self, first_segment: usize, slack: f32, right_to_left: bool) -> bool {
        let shaped = self.shaped;
        // What comes before a tab or a position must not push that along.
        let is_stop = |segment: &Segment| {
            let run = &shaped.runs[segment.run];
            !segment.hangs
                && (matches!(run.content, Content::Tab)
                    || matches!(
                        shaped.marker_of(run),
                        Some(Marker::Position(_) | Marker::MoveTo(_) | Marker::Return)
                    ))
        };
        let mut columns = self.segments[first_segment..].split_mut(is_stop);
        let Some(segments) = (if right_to_left { columns.next() } else { columns.next_back() })
        else {
            return false;
        };
        let last =
            segments.iter().rfind(|segment| !segment.hangs).map_or(0, |segment| segment.glyphs.end);
        let is_space = |_: &Segment, _: usize, glyph: &Glyph| {
            shaped.document.text()[glyph.cluster as usize..].starts_with([' ', '\u{a0}'])
        };
        let is_square = |segment: &Segment, index: usize, _: &Glyph| {
            let plan = shaped.plan_of(&shaped.runs[segment.run]);
            plan.is_some_and(|plan| plan.is_east_asian) && index + 1 < last
        };
        widen(segments, self.glyphs, slack, is_space)
            || widen(segments, self.glyphs, slack, is_square)
    }
}

fn widen(
    segments: &mut [Segment],
    glyphs: &mut [Glyph],
    slack: f32,
    chosen: impl Fn(&Segment, usize, &Glyph) -> bool,
) -> bool {
    let stretches = |segment: &Segment, index, glyph: &Glyph| {
        !segment.hangs
            && !segment.text.is_empty()
            && glyph.advance > 0.0
            && chosen(segment, index, glyph)
    };
    let count_in = |segment: &Segment| {
        segment.glyphs.clone().filter(|&index| stretches(segment, index, &glyphs[index])).count()
    };
    let count: usize = segments.iter().map(count_in).sum();
    let extra = slack / count as f32;
    for segment in segments {
        let mut added = 0.0;
        for index in segment.glyphs.clone() {
            glyphs[index].position.x += added;
            if stretches(segment, index, &glyphs[index]) {
                glyphs[index].advance += extra;
                added += extra;
            }
        }
        segment.advance += added;
        segment.extent.end += added;
    }
    count > 0
}
