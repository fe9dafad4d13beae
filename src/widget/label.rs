//! The text widget. Each setter notes the earliest stage that it outdates, and measuring or
//! drawing runs the stages from there on.

use crate::layout::TextBox;
use crate::mesh::{self, DeviceScale, SpriteMesh};
use crate::{Color, Document, Engine, Layout, Layouter, Link, Mesh, Style};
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

    outdated: Option<Stage>,
    /// The fonts and sprites that the text was shaped with.
    revision: [u64; 2],
    /// The scale that the meshes were written for; `None` if they were left empty.
    scale: Option<DeviceScale>,
    origin: Vec2,
    text: Mesh,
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
    /// The time at which drawing again will give something else, if it ever will by itself.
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
            outdated: Some(Stage::Shape),
            revision: [0; 2],
            scale: None,
            origin: Vec2::ZERO,
            text: Mesh::default(),
            sprites: SpriteMesh::default(),
        }
    }

    /// The label with [`set_width`](Self::set_width) applied.
    pub fn width(mut self, width: impl Into<Option<f32>>) -> Self {
        self.set_width(width);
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
        if old.font != new.font || old.block.direction != new.block.direction {
            self.outdate(Stage::Shape);
        } else if old.block != new.block {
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
        let width = width.into();
        if std::mem::replace(&mut self.text_box.width, width).map(f32::to_bits)
            != width.map(f32::to_bits)
        {
            self.outdate(Stage::Wrap);
        }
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
            self.layout.wrap(&self.text_box);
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
        let elapsed = now.saturating_sub(self.start_time);
        let scale = engine.scale.filter(|_| self.is_shown());
        let has_pages = self.text.batches.iter().all(|batch| engine.atlas.keep(batch.texture));
        let rewrite = self.outdated.take().is_some() || self.scale != scale || !has_pages;
        let mut changes = Changes { text: rewrite, sprites: rewrite, origin: false };
        match scale {
            Some(scale) if rewrite => {
                mesh::write_text(
                    &self.layout,
                    scale,
                    self.opacity,
                    &mut engine.atlas,
                    &mut self.text,
                );
                self.sprites.write(&self.layout, scale, self.opacity, elapsed);
            }
            Some(scale) => changes.sprites = self.sprites.advance(scale, elapsed),
            None => {
                self.text.clear();
                self.sprites.clear();
            }
        }
        let origin = scale.map_or(self.origin, |scale| scale.snap_point(self.position));
        changes.origin = origin != self.origin;
        (self.scale, self.origin) = (scale, origin);

        let next_change =
            self.sprites.next_change().and_then(|due| due.checked_add(self.start_time));
        Drawn {
            text: &self.text,
            sprites: &self.sprites.mesh,
            origin,
            changes,
            next_change,
            layout: &self.layout,
        }
    }

    /// The link under `pointer`, which is in the same space as the label's position, as the label
    /// was last laid out.
    pub fn link_at(&self, pointer: impl Into<Vec2>) -> Option<&Link> {
        self.layout.link_at(pointer.into() - self.position).filter(|_| self.is_shown())
    }

    fn is_shown(&self) -> bool {
        self.visible && self.opacity > 0.0
    }

    fn replace_content(&mut self, stage: Stage) {
        self.layout.clear();
        self.outdate(stage);
    }

    fn outdate(&mut self, stage: Stage) {
        self.outdated = Some(self.outdated.map_or(stage, |earlier| earlier.min(stage)));
    }
}
