//! The text widget. Each setter notes the earliest stage that it outdates, and measuring or
//! drawing runs the stages from there on.

mod content;
mod drawn;
mod interact;
mod reveal;
mod stages;
mod viewport;

pub use drawn::{Changes, Drawn};
pub use reveal::Revealed;

use super::interaction::{Accents, Interaction};
use crate::color::usable_opacity;
use crate::document::{Paint, Spans};
use crate::layout::TextBox;
use crate::mesh::{Dependencies, DeviceScale, LayeredMesh, Resizing, SpriteMesh};
use crate::{Color, Document, Layout, Overflow, Rect, Style, VerticalAlign};
use glam::Vec2;
use reveal::Reveal;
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
    viewport: Option<Rect>,
    opacity: f32,
    visible: bool,
    start_time: Duration,
    reveal: Option<Reveal>,
    /// `None` until the label is given input.
    interaction: Option<Box<Interaction>>,
    accents: Option<Accents>,
    /// The document's own paints, while it is drawn with accents.
    own_paints: Spans<Paint>,

    /// The [size](Document::size) of the largest document that its buffers have held.
    largest_size: usize,
    outdated: Option<Stage>,
    /// The fonts and sprites that the text was shaped with.
    revision: [u64; 2],
    /// The scale that the meshes were written for; `None` if they were left empty.
    scale: Option<DeviceScale>,
    /// The part of the layout that they were written for, unless that is all of it.
    view: Option<Rect>,
    resizing: Resizing,
    origin: Vec2,
    mesh_stamp: u64,
    text: LayeredMesh,
    dependencies: Dependencies,
    /// Whether the atlas was too full for some picture, so that a poorer one stands in.
    lacks_pictures: bool,
    /// Whether the meshes can come to need writing with no change to the label or its pages.
    is_animated: bool,
    /// The time since the start that the text mesh shows.
    text_time: Duration,
    sprites: SpriteMesh,
}

/// In the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Shape,
    Wrap,
    Mesh,
    Fade,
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
        layout.shaped.document.follow_language(&layout.shaped.style);
        Self {
            largest_size: layout.document().size(),
            layout,
            text_box: TextBox::default(),
            position: Vec2::ZERO,
            viewport: None,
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
            view: None,
            resizing: Resizing::default(),
            origin: Vec2::ZERO,
            mesh_stamp: 0,
            text: LayeredMesh::default(),
            dependencies: Dependencies::empty(),
            lacks_pictures: false,
            is_animated: false,
            text_time: Duration::ZERO,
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

    /// Sets the style of whatever the document leaves unset.
    pub fn set_style(&mut self, style: Style) {
        if self.layout.shaped.document.follow_language(&style) {
            self.replace_content(Stage::Shape);
        }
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

    /// Moves the top left of the label. The meshes stay as they are: see [`Drawn::origin`].
    pub fn set_position(&mut self, position: impl Into<Vec2>) {
        self.position = position.into();
    }

    /// Fades both meshes, from 1 down to 0.
    pub fn set_opacity(&mut self, opacity: f32) {
        let opacity = usable_opacity(opacity);
        if std::mem::replace(&mut self.opacity, opacity) != opacity {
            self.outdate(Stage::Fade);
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

    pub(super) fn set_accents(&mut self, accents: Option<Accents>) {
        if self.accents != accents {
            self.accents = accents;
            self.outdate(Stage::Mesh);
        }
    }

    /// The text mesh and the sprite mesh as they were last drawn.
    pub(super) fn last_meshes(&self) -> [&LayeredMesh; 2] {
        [&self.text, &self.sprites.quads]
    }

    /// Has the next draw write the meshes again.
    pub(super) fn outdate_meshes(&mut self) {
        self.outdate(Stage::Mesh);
    }

    /// Makes the next sizes count as those of other text, and not as a step of an animation.
    pub(super) fn forget_sizes(&mut self) {
        self.resizing = Resizing::default();
    }

    fn is_shown(&self) -> bool {
        self.visible && self.opacity > 0.0
    }

    fn outdate(&mut self, stage: Stage) {
        self.outdated = Some(self.outdated.map_or(stage, |earlier| earlier.min(stage)));
    }
}
