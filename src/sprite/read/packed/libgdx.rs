//! The `.atlas` files of libGDX and Spine, in the old syntax (`xy`, `size`, `orig`, `offset`) and
//! the new (`bounds`, `offsets`). Both are names, each followed by `key: value` lines. The name
//! after a blank line is a page's, and the others are its regions'.

use super::{Page, ReadFile, Reading, scale, syntax};
use crate::Rect;
use crate::sprite::{Borders, Rotation, SheetErrorKind, Sprite};
use crate::texture::{AlphaMode, Filter, Texture};
use glam::Vec2;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

/// A name and the lines under it.
struct Block<'a> {
    name: &'a str,
    line: usize,
    fields: Vec<(&'a str, &'a str)>,
}

pub(super) fn read(
    text: &str,
    read_file: ReadFile,
    reading: &mut Reading,
) -> Result<(), SheetErrorKind> {
    let mut clips = BTreeMap::<_, Vec<_>>::new();
    let pages = pages(text);
    if let Some((page, regions)) = pages.last() {
        check_whole(page, regions, text.ends_with('\n'))?;
    }
    for (page, regions) in pages {
        let texture = page.page().load(read_file, reading)?;
        let scale =
            page.field("scale").map_or(Ok(1.0), scale).map_err(|fault| page.error(fault))?;
        for region in regions {
            let sprite = region.sprite(texture)?.scaled(scale);
            // The packer takes the number off a name such as `walk_3`.
            if let Some([number]) =
                region.numbers::<i64, 1>("index")?.filter(|&[number]| number >= 0)
            {
                let index = reading.add_sprite(&format!("{}_{number}", region.name), sprite)?;
                clips.entry(region.name).or_default().push((number, index));
            } else {
                reading.add_sprite(region.name, sprite)?;
            }
        }
    }
    for (name, mut frames) in clips {
        frames.sort_unstable();
        reading.add_even_clip(name, frames.into_iter().map(|(_, index)| index))?;
    }
    Ok(())
}

fn pages(text: &str) -> Vec<(Block<'_>, Vec<Block<'_>>)> {
    let mut pages: Vec<(Block, Vec<Block>)> = Vec::new();
    let mut starts_page = true;
    for (content, line) in text.lines().map(str::trim).zip(1..) {
        let block = Block { name: content, line, fields: Vec::new() };
        match (content.split_once(':'), pages.last_mut()) {
            _ if content.is_empty() => starts_page = true,
            (Some((key, value)), Some((page, regions))) => {
                regions.last_mut().unwrap_or(page).fields.push((key.trim(), value.trim()));
            }
            // A header, which says nothing that matters here.
            (Some(_), None) => {}
            (None, Some((_, regions))) if !starts_page => regions.push(block),
            (None, _) => {
                pages.push((block, Vec::new()));
                starts_page = false;
            }
        }
    }
    pages
}

/// The format has no end mark. But a page has regions, the old syntax leaves no key out, and a
/// last line that stops inside a number leaves an original size too small for its region.
fn check_whole(page: &Block, regions: &[Block], ends_line: bool) -> Result<(), SheetErrorKind> {
    let cut = |block: &Block, fault: &str| {
        Err(block.error(format_args!("{fault}; the file may be cut short")))
    };
    let Some((last, others)) = regions.split_last() else { return cut(page, "has no regions") };
    let is_usual = |key| {
        let has_key = |other: &Block| other.field("xy").and(other.field(key)).is_some();
        !others.is_empty() && others.iter().all(has_key)
    };
    for key in ["orig", "offset", "index"] {
        if last.field(key).is_none() && is_usual(key) {
            return cut(last, &format!("has no {key:?}"));
        }
    }
    let ((_, size), (offset, source_size)) = (last.bounds()?, last.trim()?);
    if !ends_line && (offset + size).cmpgt(source_size).any() {
        return cut(last, "reaches outside its original size");
    }
    Ok(())
}

impl Block<'_> {
    fn page(&self) -> Page<'_> {
        // The second filter is the one for enlarging. libGDX's default is the nearest texel.
        let is_smooth = self.field("filter").is_some_and(|filters| filters.ends_with("Linear"));
        let is_premultiplied = self.field("pma") == Some("true");
        Page {
            image: Some(self.name),
            filter: if is_smooth { Filter::Linear } else { Filter::Nearest },
            alpha: if is_premultiplied { AlphaMode::Premultiplied } else { AlphaMode::Straight },
        }
    }

    fn sprite(&self, texture: Texture) -> Result<Sprite, SheetErrorKind> {
        let ((corner, size), (offset, source_size)) = (self.bounds()?, self.trim()?);
        let rotation = match self.field("rotate") {
            None | Some("false" | "0") => Rotation::None,
            Some("true" | "90") => Rotation::CounterClockwise,
            Some("180") => Rotation::HalfTurn,
            Some("270") => Rotation::Clockwise,
            Some(other) => return Err(self.error(format_args!("cannot rotate by {other:?}"))),
        };
        let [left, right, top, bottom] = self.numbers("split")?.unwrap_or_default();
        Ok(Sprite::new(texture, Rect::from_min_size(corner, rotation.turn(size)))
            .rotated(rotation)
            // The offset is from the bottom left.
            .trimmed((offset.x, source_size.y - size.y - offset.y), source_size)
            .bordered(Borders { left, top, right, bottom }))
    }

    /// The corner on the page, and the upright size.
    fn bounds(&self) -> Result<(Vec2, Vec2), SheetErrorKind> {
        self.two_pairs("bounds", ["xy", "size"])?
            .ok_or_else(|| self.error("has no bounds; the file may be cut short"))
    }

    /// The offset in the original picture, and that picture's size, for which zero means no trim.
    fn trim(&self) -> Result<(Vec2, Vec2), SheetErrorKind> {
        let (offset, size) = self.two_pairs("offsets", ["offset", "orig"])?.unwrap_or_default();
        Ok((offset, if size == Vec2::ZERO { self.bounds()?.1 } else { size }))
    }

    /// A position and a size: under one key in the new syntax, and under two in the old.
    fn two_pairs(&self, new: &str, old: [&str; 2]) -> Result<Option<(Vec2, Vec2)>, SheetErrorKind> {
        if let Some([x, y, width, height]) = self.numbers(new)? {
            return Ok(Some((Vec2::new(x, y), Vec2::new(width, height))));
        }
        let position: [f32; 2] = self.numbers(old[0])?.unwrap_or_default();
        Ok(self.numbers(old[1])?.map(|size: [f32; 2]| (position.into(), size.into())))
    }

    fn numbers<Number: FromStr, const COUNT: usize>(
        &self,
        key: &str,
    ) -> Result<Option<[Number; COUNT]>, SheetErrorKind> {
        let Some(value) = self.field(key) else { return Ok(None) };
        let numbers: Option<Vec<Number>> =
            value.split(',').map(|part| part.trim().parse().ok()).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        let wrong = || self.error(format_args!("has {value:?} for {key:?}, not {COUNT} number(s)"));
        numbers.map(Some).ok_or_else(wrong)
    }

    fn field(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|field| field.0 == key).map(|field| field.1)
    }

    fn error(&self, fault: impl Display) -> SheetErrorKind {
        syntax(format_args!("{:?} at line {} {fault}", self.name, self.line))
    }
}
