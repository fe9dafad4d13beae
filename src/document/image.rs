//! An inline image as a document describes it: names and relative sizes, not yet pixels.

use super::Length;
use crate::{Color, Rect};
use smol_str::{SmolStr, format_smolstr};

/// An image in a line of text.
///
/// Unless told otherwise it is as tall as the font's ascent, keeps its sprite's aspect, and is
/// centred on the text, so that the line does not grow.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub(crate) source: ImageSource,
    /// Where to look for the sprite; every sheet if unset.
    pub(crate) sheet: Option<SmolStr>,
    pub(crate) size: ImageSize,
    pub(crate) align: ImageAlign,
    /// The point of the image that is aligned, if not the one that `align` names.
    pub(crate) anchor: Option<ImageAlign>,
    /// The part of the sprite to show, in pixels of its untrimmed picture. Few have one, and every
    /// tag's reading is as large as an image.
    pub(crate) region: Option<Box<Rect>>,
    pub(crate) color: Color,
    pub(crate) takes_text_color: bool,
    pub(crate) alt: Option<SmolStr>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ImageSource {
    Empty,
    /// A sprite or a clip.
    Name(SmolStr),
    /// Sprites shown in turn.
    Names(Vec<SmolStr>),
    Index(usize),
    /// Sprites shown in turn, by inclusive indices; backwards at a negative rate.
    Indices {
        first: usize,
        last: usize,
        per_second: f32,
    },
    /// Part of a sheet's texture, in fractions from its top left.
    Region {
        sheet: usize,
        area: Rect,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ImageSize {
    pub width: Option<Length>,
    pub height: Option<Length>,
    /// Width over height where a side is unset; the sprite's own if this is unset too.
    pub aspect: Option<f32>,
    /// Whether an image with neither side set has its sprite's size, not the font's.
    pub is_natural: bool,
    /// Whether a fraction is of the label's width, as in Godot, and not of the font size.
    pub is_of_label: bool,
}

/// How an image stands against the text around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ImageAlign {
    /// Its bottom is on the baseline.
    Baseline,
    /// Its middle is halfway between the font's ascent and descent.
    #[default]
    Middle,
    /// Its top is at the font's ascent.
    Top,
    /// Its bottom is at the font's descent.
    Bottom,
}

impl Image {
    /// The sprite or clip called `name`.
    pub fn sprite(name: &str) -> Self {
        Self::of(ImageSource::Name(name.into()))
    }

    /// The named sprites in turn, each for the [frame interval](crate::Engine::set_frame_interval).
    pub fn frames<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::of(ImageSource::Names(names.into_iter().map(SmolStr::new).collect()))
    }

    /// A box that draws nothing, for the host to put a widget of its own in.
    pub fn empty() -> Self {
        Self::of(ImageSource::Empty)
    }

    pub(crate) fn of(source: ImageSource) -> Self {
        Self {
            source,
            sheet: None,
            size: ImageSize::default(),
            align: ImageAlign::default(),
            anchor: None,
            region: None,
            color: Color::WHITE,
            takes_text_color: false,
            alt: None,
        }
    }

    /// Looks for the sprite in this sheet only.
    pub fn sheet(mut self, name: &str) -> Self {
        self.sheet = Some(name.into());
        self
    }

    /// Sets the width of the box. A fraction is of the font size.
    pub fn width(mut self, width: impl Into<Length>) -> Self {
        self.size.width = Some(width.into());
        self
    }

    /// Sets the height of the box. A fraction is of the font size.
    pub fn height(mut self, height: impl Into<Length>) -> Self {
        self.size.height = Some(height.into());
        self
    }

    /// Sets how the box stands against the text.
    pub fn align(mut self, align: ImageAlign) -> Self {
        self.align = align;
        self
    }

    /// Multiplies the image by `color`.
    pub fn color(mut self, color: Color) -> Self {
        self.color = color;
        self
    }

    /// Multiplies the image by the colour of the text around it.
    pub fn tinted(mut self) -> Self {
        self.takes_text_color = true;
        self
    }

    /// Sets the words that it is copied and read aloud as, in place of `:name:`.
    pub fn alt(mut self, text: &str) -> Self {
        self.alt = Some(text.into());
        self
    }

    /// The image as markup would name it: `a#b` for frames, digits for an index.
    pub(crate) fn name(&self) -> SmolStr {
        match &self.source {
            ImageSource::Empty | ImageSource::Region { .. } => SmolStr::default(),
            ImageSource::Name(name) => name.clone(),
            ImageSource::Names(names) => {
                names.iter().flat_map(|name| ["#", name]).skip(1).collect()
            }
            ImageSource::Index(index) => format_smolstr!("{index}"),
            ImageSource::Indices { first, last, .. } => format_smolstr!("{first}-{last}"),
        }
    }
}
