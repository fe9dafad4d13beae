//! Where links are: one rectangle for each line and visual run, which [hit tests](super::hit) read too.

use super::Layout;
use crate::{Link, LinkId, Rect};
use glam::Vec2;

impl Layout {
    /// Every link's rectangles, line by line and left to right.
    pub fn link_rects(&self) -> impl Iterator<Item = (&Link, Rect)> {
        self.link_rects.iter().map(|&(link, rect)| (self.link(link), rect))
    }

    pub(super) fn link(&self, id: LinkId) -> &Link {
        &self.document().links()[id.index()]
    }

    pub(super) fn find_link_rects(&mut self) {
        if self.document().links().is_empty() {
            return;
        }
        let mut rects = std::mem::take(&mut self.link_rects);
        for line in &self.lines {
            let mut previous = None;
            for segment in &self.segments[line.segments.clone()] {
                if segment.hangs || segment.extent.is_empty() {
                    continue;
                }
                let link = self.own_paint(segment).and_then(|paint| paint.link);
                let rect = line.band(&segment.extent);
                match (link, rects.last_mut()) {
                    (Some(_), Some((_, open))) if link == previous => *open = open.union(rect),
                    (Some(link), _) => rects.push((link, rect)),
                    (None, _) => {}
                }
                previous = link;
            }
        }
        self.link_rects = rects;
    }
}

impl super::Line {
    /// The full height of the line between two x positions.
    pub(crate) fn band(&self, extent: &std::ops::Range<f32>) -> Rect {
        Rect {
            min: Vec2::new(extent.start, self.rect.min.y),
            max: Vec2::new(extent.end, self.rect.max.y),
        }
    }
}
