//! Laid-out text as a pointer meets it: a label's one layout, or the messages in view.

use super::{Pointer, Target};
use crate::{Layout, Link, MessageId, Rect};
use glam::Vec2;
use std::ops::Range;

/// One layout, with its top left at `origin` in the pointer's space.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub message: Option<MessageId>,
    pub layout: &'a Layout,
    pub origin: Vec2,
    /// The text before this offset is shown.
    pub revealed: usize,
}

/// A place between graphemes. Places are ordered as they are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub message: Option<MessageId>,
    pub offset: usize,
}

/// What a selection grows by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    Grapheme,
    Word,
    Line,
}

/// Blocks from the top down, of which only what lies in `bounds` shows.
pub(crate) struct Surface<Blocks> {
    pub blocks: Blocks,
    pub bounds: Rect,
}

impl<'a, Blocks: Iterator<Item = Block<'a>> + Clone> Surface<Blocks> {
    /// What is under the pointer, or else the nearest link in reach, or else the nearest image.
    pub(super) fn target_at(&self, pointer: Pointer) -> Option<Target> {
        let Pointer { position, reach, .. } = pointer;
        if !self.bounds.expanded(Vec2::splat(reach)).contains(position) {
            return None;
        }
        self.link_near(position, 0.0)
            .or_else(|| self.image_near(position, 0.0))
            .or_else(|| self.link_near(position, reach))
            .or_else(|| self.image_near(position, reach))
    }

    fn link_near(&self, point: Vec2, reach: f32) -> Option<Target> {
        self.nearest(|block| {
            let (link, distance) = block
                .layout
                .link_near(point - block.origin, reach)
                .filter(|(link, _)| block.shows(link, point))?;
            let image = block.image_near(point, 0.0).map(|(image, _)| image);
            let target = Target::of_link(block.message, link);
            Some((Target { link: target.link.clone(), ..image.unwrap_or(target) }, distance))
        })
    }

    fn image_near(&self, point: Vec2, reach: f32) -> Option<Target> {
        self.nearest(|block| block.image_near(point, reach))
    }

    fn nearest(&self, find: impl Fn(Block<'a>) -> Option<(Target, f32)>) -> Option<Target> {
        let found = self.blocks.clone().filter_map(find);
        found.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
    }

    /// Whether `target` is a link of a message, and both are still there.
    pub(super) fn has_message_with(&self, target: &Target) -> bool {
        let mut own = self
            .blocks
            .clone()
            .filter(|block| block.message.is_some() && block.message == target.message);
        own.any(|block| block.layout.document().links().iter().any(|link| target.is_link(link)))
    }

    pub(super) fn has_text_at(&self, point: Vec2) -> bool {
        let is_on_line = |block: Block<'_>| {
            let point = point - block.origin;
            block.layout.line_near(point).is_some_and(|line| line.rect.contains(point))
        };
        self.bounds.contains(point) && self.block_at(point).is_some_and(is_on_line)
    }

    /// The unit nearest to `point`. That of a grapheme is the empty range at its nearer edge.
    pub(super) fn unit_at(&self, point: Vec2, unit: Unit) -> Option<Range<Spot>> {
        let Block { message, layout, origin, .. } = self.block_at(point)?;
        let point = point - origin;
        let range = match unit {
            Unit::Grapheme => {
                let offset = layout.offset_at(point);
                offset..offset
            }
            Unit::Word => layout.word_range(layout.grapheme_at(point)),
            Unit::Line => layout.line_range(layout.grapheme_at(point)),
        };
        Some(Spot { message, offset: range.start }..Spot { message, offset: range.end })
    }

    /// The smallest rectangle around a target's link, or else its image.
    pub fn bounds_of(&self, target: &Target) -> Option<Rect> {
        let Block { layout, origin, .. } =
            self.blocks.clone().find(|block| block.message == target.message)?;
        let bounds = match &target.link {
            Some(link) => {
                let own = layout.link_rects().filter(|(other, _)| other.id() == link.id());
                own.map(|(_, rect)| rect).reduce(|all, rect| all.union(rect))?
            }
            None => layout.images().find(|image| Some(image.offset) == target.image_offset)?.rect,
        };
        Some(bounds.translated(origin))
    }

    fn block_at(&self, point: Vec2) -> Option<Block<'a>> {
        let started = self.blocks.clone().take_while(|block| block.origin.y <= point.y);
        started.last().or_else(|| self.blocks.clone().next())
    }
}

impl Block<'_> {
    /// Whether the part of `link` that is nearest to `point` has been revealed.
    pub fn shows(&self, link: &Link, point: Vec2) -> bool {
        let Range { start, end } = link.range();
        let nearest = || self.layout.grapheme_at(point - self.origin);
        end <= self.revealed || (start < self.revealed && nearest() < self.revealed)
    }

    fn image_near(&self, point: Vec2, reach: f32) -> Option<(Target, f32)> {
        let (image, distance) = self
            .layout
            .image_near(point - self.origin, reach)
            .filter(|(image, _)| image.offset < self.revealed)?;
        let (message, image_offset) = (self.message, Some(image.offset));
        let target = Target { message, link: None, image_offset, image_name: image.image.name() };
        Some((target, distance))
    }
}
