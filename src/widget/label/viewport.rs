//! The part of a label that can be seen. Nothing outside it is rasterised.

use super::Label;
use crate::Rect;
use glam::Vec2;

/// The view grows and shrinks in steps of this many pixels, so that most frames of a scroll leave
/// the meshes as they are.
const STEP: f32 = 32.0;

impl Label {
    /// Says which part of the label the host will show, in the space of the label's position; `None`
    /// is all of it. Give it the view of a scroll area: lines that are well outside then get neither
    /// quads nor pictures. It cuts nothing, so keep your own scissor.
    pub fn set_viewport(&mut self, viewport: impl Into<Option<Rect>>) {
        self.viewport = viewport.into();
    }

    /// What both the viewport and the label's own clip leave of the layout, unless that is all.
    #[inline]
    pub(super) fn view_of_layout(&self) -> Option<Rect> {
        match self.viewport.and_then(|viewport| self.coarse_view(viewport)) {
            Some(view) => Some(self.layout.clip.map_or(view, |clip| Rect {
                min: view.min.max(clip.min),
                max: view.max.min(clip.max),
            })),
            None => self.layout.clip,
        }
    }

    /// An edge that is beyond all the lines counts as no edge, so a label that is wholly in view is
    /// not written again when it moves.
    fn coarse_view(&self, viewport: Rect) -> Option<Rect> {
        let (first, last) = (self.layout.lines().first()?, self.layout.lines().last()?);
        let width = self.layout.size().x.max(self.text_box.width.unwrap_or(0.0));
        // A right-to-left line that is too wide stands out on the left.
        let left = self.text_box.width.map_or(0.0, |own| own - width);
        let lines =
            Rect { min: Vec2::new(left, first.rect.min.y), max: Vec2::new(width, last.rect.max.y) };
        let Rect { min, max } = viewport.translated(-self.position);
        if lines.min.cmpge(min).all() && lines.max.cmple(max).all() {
            return None;
        }
        let (min, max) = ((min / STEP).floor() * STEP, (max / STEP).ceil() * STEP);
        let view = Rect {
            min: Vec2::select(min.cmpgt(lines.min), min, Vec2::MIN),
            max: Vec2::select(max.cmplt(lines.max), max, Vec2::MAX),
        };
        (view != Rect { min: Vec2::MIN, max: Vec2::MAX }).then_some(view)
    }
}
