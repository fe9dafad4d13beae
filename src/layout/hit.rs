//! Hit tests: the link or image under a point or, to forgive a fingertip, within some reach of it.

use super::{InlineImage, Layout};
use crate::{Link, Rect};
use glam::Vec2;

impl Layout {
    /// The link under `point`.
    pub fn link_at(&self, point: impl Into<Vec2>) -> Option<&Link> {
        self.link_near(point.into(), 0.0).map(|(link, _)| link)
    }

    /// The image whose box is under `point`.
    pub fn image_at(&self, point: impl Into<Vec2>) -> Option<InlineImage<'_>> {
        self.image_near(point.into(), 0.0).map(|(image, _)| image)
    }

    /// The link nearest to `point`, with its distance.
    pub(crate) fn link_near(&self, point: Vec2, reach: f32) -> Option<(&Link, f32)> {
        let above = self.link_rects.partition_point(|(_, rect)| rect.max.y < point.y - reach);
        let close = self.link_rects[above..].iter().copied();
        let close = close.take_while(|(_, rect)| rect.min.y <= point.y + reach);
        let (link, distance) = nearest(close, point, reach)?;
        Some((self.link(link), distance))
    }

    /// The image nearest to `point`, with its distance.
    pub(crate) fn image_near(&self, point: Vec2, reach: f32) -> Option<(InlineImage<'_>, f32)> {
        let band = |line: usize| self.lines[line].rect;
        let above = self.images.partition_point(|image| band(image.line).max.y < point.y - reach);
        let close = self.images[above..].iter();
        let close = close.take_while(|image| band(image.line).min.y <= point.y + reach);
        let (image, distance) = nearest(close.map(|image| (image, image.rect)), point, reach)?;
        Some((self.image(image), distance))
    }
}

/// A rectangle that holds `point` has a distance below zero, so it beats one that shares an edge.
fn nearest<T>(all: impl Iterator<Item = (T, Rect)>, point: Vec2, reach: f32) -> Option<(T, f32)> {
    let distance = |rect: Rect| {
        if rect.contains(point) { -1.0 } else { point.distance(point.max(rect.min).min(rect.max)) }
    };
    all.map(|(thing, rect)| (thing, distance(rect)))
        .filter(|&(_, distance)| distance < reach)
        .min_by(|a, b| a.1.total_cmp(&b.1))
}
