//! Links, focus and selection on a label.

use super::Label;
use crate::layout::TextBox;
use crate::widget::interaction::{Block, Interaction, Spot, Surface};
use crate::{Attention, Feedback, Input, Link, Rect, Target};
use glam::Vec2;
use std::ops::Range;

impl Label {
    /// Acts on `input`, against the label as it was last laid out. Returns what it clicked.
    ///
    /// ```
    /// use quadtext::{Cursor, Engine, Input, Label, Pointer, markup};
    ///
    /// let mut label = Label::new(markup::parse("<a href=item:42>[Iron Sword]</a>")?);
    /// label.layout(&mut Engine::new());
    ///
    /// let pointer = Pointer::mouse((20.0, 10.0));
    /// label.handle(Input::Press(pointer));
    /// assert_eq!(label.attention().cursor, Cursor::Hand);
    /// let clicked = label.handle(Input::Release(pointer));
    /// assert_eq!(clicked.unwrap().link_target(), Some("item:42"));
    /// # Ok::<(), quadtext::TextTooLong>(())
    /// ```
    pub fn handle(&mut self, input: Input) -> Option<Target> {
        let mut interaction = self.interaction.take().unwrap_or_default();
        self.check_focus(&mut interaction);
        let focused = &mut interaction.attention.focused;
        match input {
            Input::FocusNext => *focused = self.link_beside(focused.as_ref(), true),
            Input::FocusPrevious => *focused = self.link_beside(focused.as_ref(), false),
            Input::SelectAll if interaction.is_selectable => {
                interaction.selection = Some(spots(0..self.document().text().len()));
            }
            _ => {}
        }
        let clicked = interaction.handle(input, &self.surface());
        self.interaction = Some(interaction);
        clicked
    }

    /// The link under `pointer`, which is in the same space as the label's position, as the label
    /// was last laid out.
    pub fn link_at(&self, pointer: impl Into<Vec2>) -> Option<&Link> {
        let (block, pointer) = (self.block()?, pointer.into());
        self.layout.link_at(pointer - self.position).filter(|link| block.shows(link, pointer))
    }

    /// What the pointer and the focus are on, and the cursor to show.
    pub fn attention(&self) -> &Attention {
        self.interaction.as_ref().map_or(Attention::NONE, |interaction| &interaction.attention)
    }

    /// The rectangle around a target, to put a tooltip by.
    pub fn bounds_of(&self, target: &Target) -> Option<Rect> {
        self.surface().bounds_of(target)
    }

    /// The label with [`set_selectable`](Self::set_selectable) applied.
    pub fn selectable(mut self, selectable: bool) -> Self {
        self.set_selectable(selectable);
        self
    }

    /// Sets whether the player can select text, which to begin with they cannot.
    pub fn set_selectable(&mut self, selectable: bool) {
        self.interaction.get_or_insert_default().set_selectable(selectable);
    }

    /// Sets how hover, press, focus and selection look.
    pub fn set_feedback(&mut self, feedback: Feedback) {
        self.interaction.get_or_insert_default().feedback = feedback.into();
    }

    /// The selected bytes of the text, unless there are none.
    pub fn selection(&self) -> Option<Range<usize>> {
        self.interaction.as_ref()?.selected_in(None)
    }

    /// Selects the bytes in `range`, or nothing. Other text ends the selection.
    pub fn set_selection(&mut self, range: Option<Range<usize>>) {
        let len = self.document().text().len();
        let within = range.map(|range| spots(range.start.min(len)..range.end.min(len)));
        self.interaction.get_or_insert_default().selection = within;
    }

    /// The selection [as it should be copied](crate::Document::copy_text).
    pub fn selected_text(&self) -> Option<String> {
        Some(self.document().copy_text(self.selection()?))
    }

    /// Brings attention and its look into line with the layout, if the label has had any input.
    #[inline]
    pub(super) fn follow_layout(&mut self) {
        if let Some(mut interaction) = self.interaction.take() {
            self.check_focus(&mut interaction);
            interaction.look_again(&self.surface());
            self.set_accents(interaction.accents(None, self.document()));
            self.interaction = Some(interaction);
        }
    }

    fn check_focus(&self, interaction: &mut Interaction) {
        let is_there = |target: &Target| self.reachable_links().any(|link| target.is_link(link));
        interaction.attention.focused.take_if(|focused| !is_there(focused));
    }

    fn link_beside(&self, focused: Option<&Target>, forwards: bool) -> Option<Target> {
        let from = focused.and_then(|target| target.link.as_ref()).map(Link::id);
        let links = self.reachable_links();
        let link = if forwards {
            links.filter(|link| Some(link.id()) > from).min_by_key(|link| link.id())
        } else {
            links
                .filter(|link| from.is_none_or(|from| link.id() < from))
                .max_by_key(|link| link.id())
        };
        Some(Target::of_link(None, link?))
    }

    /// Those that show, once for each of their rectangles.
    fn reachable_links(&self) -> impl Iterator<Item = &Link> {
        self.block().into_iter().flat_map(|block| {
            let links = block.layout.link_rects().map(|(link, _)| link);
            links.filter(move |link| link.range().start < block.revealed)
        })
    }

    /// What answers to a pointer: nothing while the label is hidden.
    fn block(&self) -> Option<Block<'_>> {
        let (layout, origin, revealed) = (&self.layout, self.position, self.revealed());
        self.is_shown().then_some(Block { message: None, layout, origin, revealed })
    }

    /// The box and the lines that stand out of it, unless those are clipped.
    fn pointer_bounds(&self) -> Rect {
        let TextBox { width, height, .. } = self.text_box;
        let own = Rect::new(0.0, 0.0, width.unwrap_or(0.0), height.unwrap_or(0.0));
        let all = self.layout.lines().iter().fold(own, |all, line| all.union(line.rect));
        self.layout
            .clip
            .and_then(|clip| clip.intersection(all))
            .unwrap_or(all)
            .translated(self.position)
    }

    fn surface(&self) -> Surface<impl Iterator<Item = Block<'_>> + Clone> {
        Surface { blocks: self.block().into_iter(), bounds: self.pointer_bounds() }
    }
}

fn spots(range: Range<usize>) -> [Spot; 2] {
    [range.start, range.end].map(|offset| Spot { message: None, offset })
}
