//! Documents at rest, in little more room than their text.
//!
//! Messages from one template differ in their words and offsets, and hardly in their styles. So a
//! packed document owns one string, and shares its list of styles and images with its like.

use super::{BlockStyle, Document, FontStyle, Image, Link, LinkId, Paint, StyledMarker};
use smol_str::SmolStr;
use std::ops::Range;
use std::sync::Arc;

/// A document without its source offsets and warnings.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    /// The offset of each part; the lists of ranges, offsets and links, each after its count; then
    /// the text.
    data: Box<str>,
    parts: Arc<Parts>,
}

/// Whatever stands at an offset.
#[derive(Clone, Debug, PartialEq)]
enum Part {
    Font(FontStyle),
    Paint(Paint),
    Block(BlockStyle),
    Image(Image),
    Marker(StyledMarker),
    Action(SmolStr),
}

type Parts = Vec<Arc<Part>>;

/// Remembers recent parts, for later documents to share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Packer {
    recent_parts: Recent<Part>,
    recent_lists: Recent<Parts>,
    data: String,
    parts: Parts,
}

impl Packer {
    pub fn pack(&mut self, document: &Document) -> Packed {
        let Document {
            text,
            fonts,
            paints,
            blocks,
            images,
            markers,
            actions,
            links,
            isolates,
            replacements,
            recased,
            filled_bytes,
            sources: _,
            warnings: _,
        } = document;
        self.data.clear();
        self.parts.clear();
        self.add(fonts.iter(), Part::Font);
        self.add(paints.iter(), Part::Paint);
        self.add(blocks.iter(), Part::Block);
        self.add(by_offset(images), Part::Image);
        self.add(by_offset(markers), Part::Marker);
        self.add(by_offset(actions), Part::Action);

        let Self { data, parts, .. } = self;
        write_numbers([filled_bytes.map_or(0, |bytes| bytes + 1)], data);
        for ranges in [isolates, replacements] {
            write_numbers([ranges.len()], data);
            ranges.iter().for_each(|range| write_numbers([range.start, range.end], data));
        }
        write_numbers([recased.len()], data);
        recased.iter().for_each(|&offset| write_numbers([offset], data));
        write_numbers([links.len()], data);
        for Link { target, range, .. } in links {
            write_numbers([range.start, range.end, target.len()], data);
            data.push_str(target);
        }
        data.push_str(text);
        let is_same = |list: &Parts| list.iter().map(Arc::as_ptr).eq(parts.iter().map(Arc::as_ptr));
        Packed {
            data: data.as_str().into(),
            parts: self.recent_lists.share(is_same, || parts.clone()),
        }
    }

    fn add<'a, T: Clone + 'a>(
        &mut self,
        values: impl Iterator<Item = (usize, &'a T)>,
        into_part: fn(T) -> Part,
    ) {
        for (offset, value) in values {
            let part = into_part(value.clone());
            write_numbers([offset], &mut self.data);
            self.parts.push(self.recent_parts.share(|other| *other == part, || part.clone()));
        }
    }
}

fn by_offset<T>(table: &[(usize, T)]) -> impl Iterator<Item = (usize, &T)> {
    table.iter().map(|(offset, value)| (*offset, value))
}

impl Packed {
    /// Writes over `document`, keeping its buffers.
    pub fn unpack_into(&self, document: &mut Document) {
        document.clear();
        let mut data = Reader(&self.data);
        for part in self.parts.iter() {
            let offset = data.number();
            match &**part {
                Part::Font(font) => document.fonts.set_from(offset, font),
                Part::Paint(paint) => document.paints.set_from(offset, paint),
                Part::Block(block) => document.blocks.set_from(offset, block),
                Part::Image(image) => document.images.push((offset, image.clone())),
                Part::Marker(marker) => document.markers.push((offset, marker.clone())),
                Part::Action(name) => document.actions.push((offset, name.clone())),
            }
        }
        document.filled_bytes = data.number().checked_sub(1);
        for ranges in [&mut document.isolates, &mut document.replacements] {
            ranges.extend((0..data.number()).map(|_| data.range()));
        }
        document.recased.extend((0..data.number()).map(|_| data.number()));
        document.links.extend((0..data.number() as u32).map(|index| Link {
            id: LinkId(index),
            range: data.range(),
            target: data.string().into(),
        }));
        document.text.push_str(data.0);
    }

    pub fn unpack(&self) -> Document {
        let mut document = Document::default();
        self.unpack_into(&mut document);
        document
    }
}

/// The values last asked for, with the latest at the end. A bound on them bounds both the search
/// and what is kept of documents that are gone.
#[derive(Clone, Debug)]
struct Recent<T>(Vec<Arc<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Recent<T> {
    const MOST: usize = 256;

    fn share(&mut self, is_same: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> Arc<T> {
        let known = self.0.iter().rposition(|value| is_same(value));
        let value = known.map_or_else(|| Arc::new(make()), |index| self.0.remove(index));
        self.0.drain(..self.0.len().saturating_sub(Self::MOST - 1));
        self.0.push(value.clone());
        value
    }
}

/// A number is written six bits to a byte, lowest first, so that it is ASCII and fits in a string.
/// This bit marks every byte but its last.
const MORE: u8 = 1 << 6;

fn write_numbers<const N: usize>(numbers: [usize; N], data: &mut String) {
    for mut number in numbers {
        while number >= usize::from(MORE) {
            data.push(char::from(number as u8 % MORE + MORE));
            number /= usize::from(MORE);
        }
        data.push(char::from(number as u8));
    }
}

struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn number(&mut self) -> usize {
        let digits = self.take(self.0.bytes().take_while(|&byte| byte >= MORE).count() + 1);
        digits
            .bytes()
            .rfold(0, |number, digit| number * usize::from(MORE) + usize::from(digit % MORE))
    }

    fn range(&mut self) -> Range<usize> {
        self.number()..self.number()
    }

    fn string(&mut self) -> &'a str {
        let len = self.number();
        self.take(len)
    }

    fn take(&mut self, len: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(len);
        taken
    }
}
