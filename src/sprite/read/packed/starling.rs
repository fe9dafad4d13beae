//! Starling's `<TextureAtlas>` XML, which Kenney's packs also use.

use super::super::names::split_number;
use super::{Page, ReadFile, Reading, syntax, with_pivot};
use crate::Rect;
use crate::sprite::{Rotation, SheetErrorKind, Sprite};
use crate::texture::{AlphaMode, Filter, Texture};
use glam::Vec2;
use roxmltree::{Document, Node, ParsingOptions};
use std::collections::HashMap;

pub(super) fn read(
    xml: &str,
    read_file: ReadFile,
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(xml, options).map_err(syntax)?;
    let atlas = document.root_element();
    let elements = atlas.children().filter(|child| child.has_tag_name("SubTexture"));
    if !atlas.has_tag_name("TextureAtlas") || elements.clone().next().is_none() {
        return Err(syntax("it is not Starling's XML, a <TextureAtlas> of <SubTexture>s"));
    }
    let image = atlas.attribute("imagePath");
    let page = Page { image, filter: Filter::Linear, alpha: AlphaMode::Straight };
    let texture = page.load(read_file, reading)?;
    let mut pivots = HashMap::new();
    for element in elements {
        let name = element.attribute("name").unwrap_or_default();
        let (sprite, pivot) = sprite(element, texture).map_err(|attribute| {
            let line = document.text_pos_at(element.range().start).row;
            syntax(format_args!("the frame {name:?} at line {line} has no number for {attribute}"))
        })?;
        // As in Starling, a frame with no pivot takes that of the one before it in its clip.
        let latest = pivots.entry(split_number(name).0).or_insert(None);
        *latest = pivot.or(*latest);
        let pivot = latest.map(|texels: Vec2| texels / sprite.source_size);
        reading.add_sprite(name, with_pivot(sprite, pivot))?;
    }
    Ok(())
}

/// The sprite, and its pivot in texels. The error is the attribute that is missing or is no number.
fn sprite(element: Node, texture: Texture) -> Result<(Sprite, Option<Vec2>), &'static str> {
    let number = |name: &'static str, default: Option<f32>| {
        element.attribute(name).map_or(default, |value| value.trim().parse().ok()).ok_or(name)
    };
    let pair = |x, y, default| Ok::<_, &str>(Vec2::new(number(x, default)?, number(y, default)?));
    // Unlike in JSON, this is the size as it lies on the page.
    let area = Rect::from_min_size(pair("x", "y", None)?, pair("width", "height", None)?);
    let is_rotated = matches!(element.attribute("rotated"), Some("true" | "True" | "TRUE" | "1"));
    let rotation = if is_rotated { Rotation::Clockwise } else { Rotation::None };
    let sprite = Sprite::new(texture, area).rotated(rotation);
    let offset = -pair("frameX", "frameY", Some(0.0))?;
    let source_size = pair("frameWidth", "frameHeight", Some(0.0))?;
    let is_trimmed = source_size.min_element() > 0.0;
    let has_pivot = element.has_attribute("pivotX") || element.has_attribute("pivotY");
    let pivot = Some(pair("pivotX", "pivotY", Some(0.0))?).filter(|_| has_pivot);
    Ok((if is_trimmed { sprite.trimmed(offset, source_size) } else { sprite }, pivot))
}
