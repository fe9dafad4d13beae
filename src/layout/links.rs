//! Where links are: one rectangle for each line and visual run, which hit tests read too.

use super::Layout;
use crate::{Link, LinkId, Rect};
use glam::Vec2;

impl Layout {
    /// Every link's rectangles, line by line and left to right.
    pub fn link_rects(&self) -> impl Iterator<Item = (&Link, Rect)> {
        self.link_rects.iter().map(|&(link, rect)| (self.link(link), rect))
    }

    /// The link under `point`.
    pub fn link_at(&self, point: impl Into<Vec2>) -> Option<&Link> {
        let point = point.into();
        let comes_before =
            |rect: &Rect| rect.max.y <= point.y || (rect.min.y <= point.y && rect.max.x <= point.x);
        let (link, rect) =
            self.link_rects.get(self.link_rects.partition_point(|(_, rect)| comes_before(rect)))?;
        rect.contains(point).then(|| self.link(*link))
    }

    fn link(&self, id: LinkId) -> &Link {
        &self.document().links()[id.index()]
    }

    pub(super) fn find_link_rects(&mut self) {
        let document = &self.shaped.document;
        if document.links().is_empty() {
            return;
        }
        for line in &self.lines {
            let mut previous = None;
            for segment in &self.segments[line.segments.clone()] {
                if segment.hangs || segment.extent.is_empty() {
                    continue;
                }
                let link = document.paints.at(segment.anchor).and_then(|paint| paint.link);
                let rect = line.band(&segment.extent);
                match (link, self.link_rects.last_mut()) {
                    (Some(_), Some((_, open))) if link == previous => *open = open.union(rect),
                    (Some(link), _) => self.link_rects.push((link, rect)),
                    (None, _) => {}
                }
                previous = link;
            }
        }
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
