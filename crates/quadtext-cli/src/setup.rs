//! From flags to an engine and labels.

use crate::arguments::{self, Resources, TextBox};
use crate::{fonts, sheets};
use anyhow::Result;
use quadtext::{
    Align, Document, Engine, EngineOptions, Fonts, Label, Overflow, Rasterizer, Shaper, Style,
};

/// An engine, and the scale that it draws at.
pub struct Setup {
    pub engine: Engine,
    pub scale: f32,
}

impl Setup {
    pub fn new(resources: &Resources, default_scale: f32) -> Result<Self> {
        let given = resources
            .fonts
            .iter()
            .map(|argument| fonts::open(argument))
            .collect::<Result<Fonts, _>>()?;
        let fonts = if resources.fonts.is_empty() { fonts::bundled() } else { given };
        let mut engine = Engine::with_options(fonts, options(resources));
        for sheet in sheets::load(&resources.sprites)? {
            engine.add_sprites(sheet);
        }
        let scale = resources.scale.unwrap_or(default_scale);
        engine.set_scale(scale);
        Ok(Self { engine, scale })
    }
}

fn options(resources: &Resources) -> EngineOptions {
    let mut options = EngineOptions::default();
    options.shaper = match resources.shaper {
        arguments::Shaper::Harfrust => Shaper::Harfrust,
        arguments::Shaper::Rustybuzz => Shaper::Rustybuzz,
    };
    options.rasterizer = match resources.rasterizer {
        arguments::Rasterizer::Default => Rasterizer::Vello,
        arguments::Rasterizer::Fontdue => Rasterizer::Fontdue,
    };
    options.system_fonts = resources.fonts.is_empty();
    options.hinting = resources.hinting == arguments::Switch::On;
    options
}

pub fn style(text_box: &TextBox) -> Style {
    let align = match text_box.align {
        arguments::Align::Start => Align::Start,
        arguments::Align::End => Align::End,
        arguments::Align::Left => Align::Left,
        arguments::Align::Center => Align::Center,
        arguments::Align::Right => Align::Right,
        arguments::Align::Justified => Align::Justified,
        arguments::Align::Flush => Align::Flush,
    };
    let mut style = Style::new().size(text_box.size).color(text_box.color).align(align);
    if let Some(language) = &text_box.language {
        style = style.language(language);
    }
    style
}

pub fn label(
    document: impl Into<Document>,
    text_box: &TextBox,
    default_width: Option<f32>,
) -> Label {
    let overflow = match text_box.overflow {
        arguments::Overflow::Visible => Overflow::Visible,
        arguments::Overflow::Clip => Overflow::Clip,
        arguments::Overflow::Truncate => Overflow::Truncate,
        arguments::Overflow::Ellipsis => Overflow::Ellipsis,
        arguments::Overflow::Shrink => {
            Overflow::Shrink { min_size: text_box.min_size.unwrap_or(text_box.size / 2.0) }
        }
        arguments::Overflow::Page => Overflow::Pages,
    };
    let label = Label::new(document).style(style(text_box)).width(text_box.width.or(default_width));
    let mut label = label.height(text_box.height).max_lines(text_box.max_lines).overflow(overflow);
    label.set_page(text_box.page.get() - 1);
    label.set_reveal(text_box.reveal);
    label
}
