//! Rich text with inline images, laid out into meshes that any game engine can draw.
//!
//! An [`Engine`] holds the fonts, the sprites and the glyph atlas. A [`Label`] holds one piece of
//! text: a literal string, [`markup`], or a [`Document`] built in code. Drawing a label gives a
//! glyph [`Mesh`] and a sprite mesh; ending the frame gives the [`TextureUpdate`]s that they need.
//!
//! ```
//! use quadtext::{Engine, Label, markup};
//! use std::time::Duration;
//!
//! let mut engine = Engine::new();
//! let mut label = Label::new(markup::parse("gg <a href=item:42>[Iron Sword]</a>")?).width(320.0);
//!
//! let drawn = label.draw(&mut engine, Duration::ZERO);
//! for update in engine.end_frame().iter() {
//!     // Create, write or free a texture.
//! }
//! for batch in drawn.text.batches.iter().chain(&drawn.sprites.batches) {
//!     // Draw `batch.indices` with `batch.texture`.
//! }
//!
//! assert_eq!(label.link_at((60.0, 10.0)).map(|link| link.target()), Some("item:42"));
//! # Ok::<(), quadtext::TextTooLong>(())
//! ```
//!
//! Lengths are pixels, with the origin at the top left and y pointing down. Text offsets are UTF-8
//! bytes. The library reads no clock: time comes in as a [`Duration`](std::time::Duration).

// What every stage may use.
mod bitmap;
mod buffer;
mod char_map;
mod color;
#[cfg(feature = "image-files")]
mod file;
mod geometry;
mod limits;
mod path_name;
mod unique;
mod warning;

// The stages. Each uses only those above it.
mod document;

pub mod markup;

mod font;

mod texture;

mod sprite;

mod analysis;

mod shape;

mod layout;

mod atlas;

mod mesh;

mod panel;

mod engine;

mod widget;

pub mod preview;

pub use glam;

pub use atlas::Rasterizer;
pub use color::Color;
pub use document::{
    Align, Case, Direction, Document, DocumentBuilder, Effect, IMAGE_CHAR, Image, ImageAlign,
    Length, Link, LinkId, Marker, PlainText, Pulse, Rainbow, Rule, Shake, Size, Style, Tornado,
    Wave,
};
pub use engine::{Engine, EngineOptions, Layouter, Work};
pub use font::{Font, FontError, FontErrorKind, Fonts, GlyphId};
pub use geometry::Rect;
pub use layout::{Glyph, GlyphRun, InlineImage, Layout, Line, Overflow, VerticalAlign};
pub use limits::{Limits, TextTooLong};
pub use mesh::{
    Batch, Fill, Mesh, Mesh3d, Parts, Repeat, Sweep, TooManyQuads, Vertex, Vertex3d, Winding,
};
pub use panel::{
    CallContent, DrawCall, Hit, HitRegion, Item, ItemId, Panel, PanelChanges, PanelFrame,
    QueueMode, RenderQueue,
};
pub use shape::{ShapedGlyph, ShapedRun, ShapedText, Shaper};
pub use sprite::{
    Borders, Clip, Frame, PlayOrder, Playback, Rotation, SheetError, SheetErrorKind, Sprite,
    SpriteSheet, Sprites,
};
#[cfg(feature = "image-files")]
pub use sprite::{Cells, SheetLoader};
pub use texture::{
    AlphaMode, Filter, Pixels, TexelFormat, Texture, TextureId, TextureUpdate, TextureUpdates,
};
pub use warning::{SourceOffset, Warning, WarningKind};
pub use widget::{
    Anchor, Attention, Bubble, Changes, Channels, ChatError, ChatLog, ClickCounter, Cursor, Drawn,
    DrawnChat, Fading, Feedback, Input, Label, Message, MessageId, MessageInView, Pointer,
    Revealed, Scrollbar, Target,
};

#[cfg(doctest)]
mod manual;
