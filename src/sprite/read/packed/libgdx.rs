//! The `.atlas` files of libGDX and Spine, in the old syntax (`xy`, `size`, `orig`, `offset`) and
//! the new (`bounds`, `offsets`). Both are names, each followed by `key: value` lines. The name
//! after a blank line is a page's, and the others are its regions'.

use super::{Page, ReadFile, Reading, syntax};
use crate::Rect;
use crate::sprite::{Borders, Rotation, SheetErrorKind, Sprite};
use crate::texture::{AlphaMode, Filter, Texture};
use glam::Vec2;
use std::collections::BTreeMap;
use std::fmt::Display;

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
    for (page, regions) in pages(text) {
        check_whole(&page, &regions)?;
        let texture = page.page().load(read_file, reading)?;
        for region in regions {
            let sprite = region.sprite(texture)?;
            // The packer takes the number off a name such as `walk_3`.
            if let Some([number]) = region.numbers("index")?.filter(|&[number]| number >= 0.0) {
                let index = reading.add_sprite(&format!("{}_{number}", region.name), sprite)?;
                clips.entry(region.name).or_default().push((number as u64, index));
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

/// The format has no end mark. But a page has regions, and the old syntax leaves no key out.
fn check_whole(page: &Block, regions: &[Block]) -> Result<(), SheetErrorKind> {
    let Some((last, others)) = regions.split_last() else {
        return Err(page.error("has no regions; the file may be cut short"));
    };
    let is_usual =
        |key| others.iter().all(|other| other.field("xy").and(other.field(key)).is_some());
    match ["orig", "offset", "index"]
        .into_iter()
        .find(|key| last.field(key).is_none() && is_usual(key))
    {
        Some(key) if !others.is_empty() => {
            Err(last.error(format_args!("has no {key:?}; the file may be cut short")))
        }
        _ => Ok(()),
    }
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
        let (corner, size) = self
            .two_pairs("bounds", ["xy", "size"])?
            .ok_or_else(|| self.error("has no bounds; the file may be cut short"))?;
        let (offset, source_size) =
            self.two_pairs("offsets", ["offset", "orig"])?.unwrap_or((Vec2::ZERO, size));
        if (offset + size).cmpgt(source_size).any() {
            return Err(self.error("reaches outside its original size; the file may be cut short"));
        }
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

    /// A position and a size: under one key in the new syntax, and under two in the old.
    fn two_pairs(&self, new: &str, old: [&str; 2]) -> Result<Option<(Vec2, Vec2)>, SheetErrorKind> {
        if let Some([x, y, width, height]) = self.numbers(new)? {
            return Ok(Some((Vec2::new(x, y), Vec2::new(width, height))));
        }
        let position = self.numbers(old[0])?.unwrap_or_default();
        Ok(self.numbers(old[1])?.map(|size| (position.into(), size.into())))
    }

    fn numbers<const COUNT: usize>(
        &self,
        key: &str,
    ) -> Result<Option<[f32; COUNT]>, SheetErrorKind> {
        let Some(value) = self.field(key) else { return Ok(None) };
        let numbers: Option<Vec<f32>> =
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
