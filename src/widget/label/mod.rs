//! The text widget. Each setter notes the earliest stage that it outdates, and measuring or
//! drawing runs the stages from there on.

use super::interaction::{Accents, Block, Interaction};
use super::reveal::{Reveal, Revealed};
use crate::document::{Paint, Spans};
use crate::layout::TextBox;
use crate::mesh::{self, DeviceScale, Moment, SpriteMesh};
use crate::{
    Color, Document, Engine, Layout, Layouter, Link, Mesh, Overflow, Rect, Style, VerticalAlign,
};
use glam::Vec2;
use std::time::Duration;

/// A piece of text that keeps its layout and meshes from frame to frame.
///
/// ```
/// use quadtext::{Engine, Label};
/// use std::time::Duration;
///
/// let mut engine = Engine::new();
/// let mut label = Label::new("Hello").width(200.0);
/// assert!(label.draw(&mut engine, Duration::ZERO).changes.any());
/// assert!(!label.draw(&mut engine, Duration::ZERO).changes.any());
/// ```
#[derive(Clone, Debug)]
pub struct Label {
    layout: Layout,
    text_box: TextBox,
    position: Vec2,
    opacity: f32,
    visible: bool,
    start_time: Duration,
    reveal: Option<Reveal>,
    /// `None` until the label is given input.
    pub(super) interaction: Option<Box<Interaction>>,
    accents: Option<Accents>,
    /// The document's own paints, while it is drawn with accents.
    own_paints: Spans<Paint>,

    outdated: Option<Stage>,
    /// The fonts and sprites that the text was shaped with.
    revision: [u64; 2],
    /// The scale that the meshes were written for; `None` if they were left empty.
    scale: Option<DeviceScale>,
    origin: Vec2,
    mesh_stamp: u64,
    text: Mesh,
    /// The time since the start that the text mesh shows, if it has effects.
    effects_time: Option<Duration>,
    sprites: SpriteMesh,
}

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Shape,
    Wrap,
    Mesh,
}

/// What to render for a label: [`text`](Self::text), then [`sprites`](Self::sprites), both moved
/// by [`origin`](Self::origin).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawn<'a> {
    /// Highlights, glyphs, a clear placeholder for each image, and lines.
    pub text: &'a Mesh,
    /// The images.
    pub sprites: &'a Mesh,
    /// The label's position, snapped to device pixels.
    pub origin: Vec2,
    /// What differs from the last time that the label was drawn.
    pub changes: Changes,
    /// Equal stamps mean equal meshes, whichever labels they came from. A renderer that keeps no
    /// record of labels can tell by it what it has uploaded already.
    pub stamp: u64,
    /// The time at which drawing again will give something else, if it ever will by itself.
    /// For text with an effect it is the time that was given: every frame differs.
    pub next_change: Option<Duration>,
    /// The layout that the meshes show.
    pub layout: &'a Layout,
}

/// Which parts of a [`Drawn`] are new.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The text mesh was written again.
    pub text: bool,
    /// The sprite mesh was written again, or a frame changed.
    pub sprites: bool,
    /// The label moved.
    pub origin: bool,
}

impl Changes {
    /// Whether anything is new.
    pub fn any(self) -> bool {
        self.text || self.sprites || self.origin
    }
}

impl Default for Label {
    fn default() -> Self {
        Self::new("")
    }
}

impl Label {
    /// A label that does not wrap. A string is taken literally.
    pub fn new(content: impl Into<Document>) -> Self {
        let mut layout = Layout::default();
        layout.shaped.document = content.into();
        Self {
            layout,
            text_box: TextBox::default(),
            position: Vec2::ZERO,
            opacity: 1.0,
            visible: true,
            start_time: Duration::ZERO,
            reveal: None,
            interaction: None,
            accents: None,
            own_paints: Spans::default(),
            outdated: Some(Stage::Shape),
            revision: [0; 2],
            scale: None,
            origin: Vec2::ZERO,
            mesh_stamp: 0,
            text: Mesh::default(),
            effects_time: None,
            sprites: SpriteMesh::default(),
        }
    }

    /// The label with [`set_width`](Self::set_width) applied.
    pub fn width(mut self, width: impl Into<Option<f32>>) -> Self {
        self.set_width(width);
        self
    }

    /// The label with [`set_height`](Self::set_height) applied.
    pub fn height(mut self, height: impl Into<Option<f32>>) -> Self {
        self.set_height(height);
        self
    }

    /// The label with [`set_max_lines`](Self::set_max_lines) applied.
    pub fn max_lines(mut self, count: impl Into<Option<usize>>) -> Self {
        self.set_max_lines(count);
        self
    }

    /// The label with [`set_overflow`](Self::set_overflow) applied.
    pub fn overflow(mut self, overflow: Overflow) -> Self {
        self.set_overflow(overflow);
        self
    }

    /// The label with [`set_style`](Self::set_style) applied.
    pub fn style(mut self, style: Style) -> Self {
        self.set_style(style);
        self
    }

    /// What the label shows.
    pub fn document(&self) -> &Document {
        self.layout.document()
    }

    /// Shows literal `text`.
    pub fn set_text(&mut self, text: &str) {
        if !self.document().is_literal(text) {
            self.layout.shaped.document.set_text(text);
            self.replace_content(Stage::Shape);
        }
    }

    /// Shows a copy of `document`. If only colours or links differ, nothing is shaped again.
    pub fn set_document(&mut self, document: &Document) {
        if self.document() != document {
            // Warnings from shaping hold source offsets, which other tags would move.
            let same_glyphs =
                self.document().shapes_like(document) && self.layout.shaped.warnings.is_empty();
            self.layout.shaped.document.copy_from(document);
            self.replace_content(if same_glyphs { Stage::Wrap } else { Stage::Shape });
        }
    }

    /// Sets the style of whatever the document leaves unset.
    pub fn set_style(&mut self, style: Style) {
        let old = std::mem::replace(&mut self.layout.shaped.style, style);
        let new = &self.layout.shaped.style;
        let direction = |style: &Style| style.block.get().and_then(|block| block.direction);
        let outline = |style: &Style| style.paint.looks.get().and_then(|looks| looks.outline_width);
        if old.font != new.font || direction(&old) != direction(new) {
            self.outdate(Stage::Shape);
        } else if old.block != new.block || outline(&old) != outline(new) {
            self.outdate(Stage::Wrap);
        } else if old.paint != new.paint {
            self.outdate(Stage::Mesh);
        }
    }

    /// Sets the colour in the label's style.
    pub fn set_color(&mut self, color: Color) {
        if self.layout.shaped.style.paint.color.replace(color) != Some(color) {
            self.outdate(Stage::Mesh);
        }
    }

    /// Wraps and aligns the text in `width` pixels; `None` does not wrap. A width that is zero,
    /// negative or not finite gives an empty layout and a warning.
    pub fn set_width(&mut self, width: impl Into<Option<f32>>) {
        self.set_box(TextBox { width: width.into(), ..self.text_box });
    }

    /// Sets the height that [overflow](Self::set_overflow) and vertical alignment go by. One that
    /// is zero, negative or not finite gives an empty layout and a warning.
    pub fn set_height(&mut self, height: impl Into<Option<f32>>) {
        self.set_box(TextBox { height: height.into(), ..self.text_box });
    }

    /// Shows no more than this many lines, or has this many on a page.
    pub fn set_max_lines(&mut self, count: impl Into<Option<usize>>) {
        self.set_box(TextBox { max_lines: count.into(), ..self.text_box });
    }

    /// Sets what becomes of text that does not fit.
    pub fn set_overflow(&mut self, overflow: Overflow) {
        self.set_box(TextBox { overflow, ..self.text_box });
    }

    /// Turns to one of the [pages](Overflow::Pages), counted from 0. Past the last, nothing shows.
    pub fn set_page(&mut self, page: usize) {
        self.set_box(TextBox { page, ..self.text_box });
    }

    /// Sets where the lines stand in the label's height.
    pub fn set_vertical_align(&mut self, vertical_align: VerticalAlign) {
        self.set_box(TextBox { vertical_align, ..self.text_box });
    }

    /// Shows only the first `count` graphemes and images, each where it will finally be; `None`
    /// shows all. A ligature appears with its first letter. Returns what is newly shown.
    pub fn set_reveal(&mut self, count: impl Into<Option<usize>>) -> Revealed<'_> {
        let (text, before) = (self.document().text(), self.revealed());
        let end = text.len();
        self.reveal = count.into().map(|count| self.reveal.unwrap_or_default().to(count, text));
        let after = self.revealed();
        if after != before {
            self.outdate(Stage::Mesh);
        }
        // A reveal that has just been started has shown nothing yet.
        let start =
            if before == usize::MAX && after != before { 0 } else { before.min(after).min(end) };
        Revealed { document: self.document(), range: start..after.min(end) }
    }

    /// Moves the top left of the label. The meshes stay as they are: see [`Drawn::origin`].
    pub fn set_position(&mut self, position: impl Into<Vec2>) {
        self.position = position.into();
    }

    /// Fades both meshes, from 1 down to 0.
    pub fn set_opacity(&mut self, opacity: f32) {
        let opacity = if opacity > 0.0 { opacity.min(1.0) } else { 0.0 };
        if std::mem::replace(&mut self.opacity, opacity) != opacity {
            self.outdate(Stage::Mesh);
        }
    }

    /// A hidden label draws empty meshes, and its links do not answer.
    pub fn set_visible(&mut self, visible: bool) {
        self.visible = visible;
    }

    /// Sets the time at which animations show their first frame: zero to begin with.
    pub fn set_start_time(&mut self, start: Duration) {
        self.start_time = start;
    }

    /// Brings the layout up to date, without touching the atlas. It takes the [`Engine`] or, on
    /// another thread, a [`Layouter`].
    pub fn layout(&mut self, layouter: &mut impl AsMut<Layouter>) -> &Layout {
        let layouter = layouter.as_mut();
        let revision = layouter.revision_for(self.document());
        if self.outdated == Some(Stage::Shape) || self.revision != revision {
            layouter.shape(&mut self.layout.shaped);
            (self.revision, self.outdated) = (revision, Some(Stage::Wrap));
        }
        if self.outdated == Some(Stage::Wrap) {
            self.layout.wrap(&self.text_box, &layouter.options.limits);
            layouter.work.wrapped += 1;
            self.outdated = Some(Stage::Mesh);
        }
        &self.layout
    }

    /// The [size](Layout::size) of the text, before or after it is drawn.
    pub fn measure(&mut self, layouter: &mut impl AsMut<Layouter>) -> Vec2 {
        self.layout(layouter).size()
    }

    /// Brings the meshes up to date for the time `now`. Call it in every frame that shows the
    /// label, which keeps its glyphs in the atlas.
    pub fn draw(&mut self, engine: &mut Engine, now: Duration) -> Drawn<'_> {
        self.layout(engine);
        self.follow_layout();
        let elapsed = now.saturating_sub(self.start_time);
        let scale = engine.scale.filter(|_| self.is_shown());
        let has_pages = self.text.batches.iter().all(|batch| engine.atlas.keep(batch.texture));
        let rewrite = self.outdated.take().is_some() || self.scale != scale || !has_pages;
        let has_moved_on = self.effects_time.is_some_and(|shown| shown != elapsed);
        let mut changes =
            Changes { text: rewrite || has_moved_on, sprites: rewrite, origin: false };
        match scale {
            Some(scale) => {
                let selection = self.put_on_accents(changes.text);
                let moment = Moment {
                    scale,
                    opacity: self.opacity,
                    elapsed,
                    revealed: self.revealed(),
                    selection,
                };
                if changes.text {
                    self.effects_time =
                        mesh::write_text(&self.layout, &moment, &mut engine.atlas, &mut self.text)
                            .then_some(elapsed);
                }
                if rewrite {
                    self.sprites.write(&self.layout, &moment);
                } else {
                    changes.sprites = self.sprites.advance(scale, elapsed);
                }
                self.take_off_accents(changes.text);
            }
            None => {
                self.text.clear();
                self.effects_time = None;
                self.sprites.clear();
            }
        }
        let origin = scale.map_or(self.origin, |scale| scale.snap_point(self.position));
        changes.origin = origin != self.origin;
        (self.scale, self.origin) = (scale, origin);
        if changes.text || changes.sprites {
            self.mesh_stamp = engine.stamps.take();
        }

        let next_change = self
            .effects_time
            .or(self.sprites.next_change())
            .and_then(|due| due.checked_add(self.start_time));
        Drawn {
            text: &self.text,
            sprites: &self.sprites.mesh,
            origin,
            changes,
            stamp: self.mesh_stamp,
            next_change,
            layout: &self.layout,
        }
    }

    /// The link under `pointer`, which is in the same space as the label's position, as the label
    /// was last laid out.
    pub fn link_at(&self, pointer: impl Into<Vec2>) -> Option<&Link> {
        let (block, pointer) = (self.block()?, pointer.into());
        self.layout.link_at(pointer - self.position).filter(|link| block.shows(link, pointer))
    }

    /// The offset before which text is shown.
    fn revealed(&self) -> usize {
        self.reveal.map_or(usize::MAX, |reveal| reveal.offset)
    }

    fn set_box(&mut self, text_box: TextBox) {
        if text_box.needs_ellipsis()
            && !std::mem::replace(&mut self.layout.shaped.needs_ellipsis, true)
        {
            self.outdate(Stage::Shape);
        } else if text_box != self.text_box {
            self.outdate(Stage::Wrap);
        }
        self.text_box = text_box;
    }

    /// The layout as it was last brought up to date.
    pub(super) fn last_layout(&self) -> &Layout {
        &self.layout
    }

    /// What answers to a pointer: nothing while the label is hidden.
    pub(super) fn block(&self) -> Option<Block<'_>> {
        let (layout, origin, revealed) = (&self.layout, self.position, self.revealed());
        self.is_shown().then_some(Block { message: None, layout, origin, revealed })
    }

    /// The box and the lines that stand out of it, unless those are clipped.
    pub(super) fn pointer_bounds(&self) -> Rect {
        let TextBox { width, height, .. } = self.text_box;
        let own = Rect::new(0.0, 0.0, width.unwrap_or(0.0), height.unwrap_or(0.0));
        let all = self.layout.lines().iter().fold(own, |all, line| all.union(line.rect));
        self.layout
            .clip
            .and_then(|clip| clip.intersection(all))
            .unwrap_or(all)
            .translated(self.position)
    }

    pub(super) fn set_accents(&mut self, accents: Option<Accents>) {
        if self.accents != accents {
            self.accents = accents;
            self.outdate(Stage::Mesh);
        }
    }

    /// Lends the document accented paints for writing the meshes, and returns the selection.
    fn put_on_accents(&mut self, will_write: bool) -> Option<([usize; 2], Color)> {
        let accents = self.accents.as_ref().filter(|_| will_write)?;
        self.own_paints.copy_from(&self.layout.shaped.document.paints);
        accents.apply(&mut self.layout.shaped.document.paints);
        accents.selection()
    }

    fn take_off_accents(&mut self, has_written: bool) {
        if has_written && self.accents.is_some() {
            std::mem::swap(&mut self.own_paints, &mut self.layout.shaped.document.paints);
        }
    }

    /// The text mesh and the sprite mesh as they were last drawn.
    pub(super) fn last_meshes(&self) -> [&Mesh; 2] {
        [&self.text, &self.sprites.mesh]
    }

    fn is_shown(&self) -> bool {
        self.visible && self.opacity > 0.0
    }

    fn replace_content(&mut self, stage: Stage) {
        self.layout.clear();
        if let Some(interaction) = self.interaction.as_mut().filter(|_| stage == Stage::Shape) {
            interaction.forget_text_of(None);
        }
        self.reveal =
            self.reveal.map(|reveal| Reveal::default().to(reveal.wanted, self.document().text()));
        self.outdate(stage);
    }

    fn outdate(&mut self, stage: Stage) {
        self.outdated = Some(self.outdated.map_or(stage, |earlier| earlier.min(stage)));
    }
}
