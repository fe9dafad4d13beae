//! Writes a BMFont's characters, advances and kerning as the few OpenType tables that shaping reads.

use super::description::Description;

/// The pairs that fit the 16-bit length of one `kern` subtable.
const PAIRS_IN_SUBTABLE: usize = 10_000;

pub(super) fn build(font: &Description) -> Vec<u8> {
    let units = Units { per_texel: (1024 / i32::from(font.size)).max(1) };
    let glyph_count = font.chars.len() as i32 + 1;
    let advance = |advance: i16| units.of(advance.max(0));
    let tables = [
        (b"cmap", cmap(font)),
        (b"head", head(font, units)),
        (b"hhea", hhea(font, units, glyph_count)),
        (b"hmtx", words(font.glyphs().flat_map(|char| [advance(char.advance), 0]))),
        (b"kern", kern(font, units)),
        (b"maxp", words([0, 0x5000, glyph_count])),
    ];
    let mut file = words([1, 0, tables.len() as i32, 64, 2, 32]);
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(*tag);
        // No reader of ours looks at the checksum.
        file.extend(longs([0, offset as u32, table.len() as u32]));
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}

/// Font units, of which a texel is a whole number so that positions stay exact.
#[derive(Clone, Copy)]
struct Units {
    per_texel: i32,
}

impl Units {
    fn of(self, texels: impl Into<i32>) -> i32 {
        texels.into().saturating_mul(self.per_texel).clamp(i16::MIN.into(), i16::MAX.into())
    }
}

/// One subtable of format 12, with a group for each character.
fn cmap(font: &Description) -> Vec<u8> {
    let count = font.chars.len() as u32;
    let groups = font.chars.keys().zip(1..).flat_map(|(&code, glyph)| [code, code, glyph]);
    [words([0, 1, 3, 10, 0, 12, 12, 0]), longs([16 + 12 * count, 0, count]), longs(groups)].concat()
}

fn head(font: &Description, units: Units) -> Vec<u8> {
    let corners = font.glyphs().flat_map(|char| {
        let top_left = char.offset.as_ivec2();
        [top_left, top_left + char.size.as_ivec2()]
    });
    let (min, max) = corners.fold(Default::default(), |(min, max), at| (at.min(min), at.max(max)));
    let base = i32::from(font.base);
    let bounds = [min.x, base - max.y, max.x, base - min.y].map(|edge| units.of(edge));
    let style = i32::from(font.is_bold) | i32::from(font.is_italic) << 1;
    let start = [1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, units.of(font.size)];
    let dates = [0; 8];
    words(start.into_iter().chain(dates).chain(bounds).chain([style, 0, 2, 0, 0]))
}

fn hhea(font: &Description, units: Units, glyph_count: i32) -> Vec<u8> {
    let descender = i32::from(font.base) - i32::from(font.line_height);
    let start = [1, 0, units.of(font.base), units.of(descender)];
    words(start.into_iter().chain([0; 13]).chain([glyph_count]))
}

/// Subtables of format 0. Glyphs are in the order of their characters, so the pairs are sorted.
fn kern(font: &Description, units: Units) -> Vec<u8> {
    let codes: Vec<_> = font.chars.keys().collect();
    let glyph = |code: &u32| Some(codes.binary_search(&code).ok()? as i32 + 1);
    let pairs = font.kerning.iter().filter_map(|((first, second), &amount)| {
        Some([glyph(first)?, glyph(second)?, units.of(amount)])
    });
    let pairs: Vec<_> = pairs.collect();
    let mut table = words([0, pairs.len().div_ceil(PAIRS_IN_SUBTABLE) as i32]);
    for pairs in pairs.chunks(PAIRS_IN_SUBTABLE) {
        let (count, log) = (pairs.len() as i32, pairs.len().ilog2() as i32);
        table.extend(words([0, 14 + 6 * count, 1, count, 6 << log, log, 6 * count - (6 << log)]));
        table.extend(words(pairs.iter().flatten().copied()));
    }
    table
}

/// The low 16 bits of each, which serves signed and unsigned fields alike.
fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_be_bytes()).collect()
}

fn longs(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}
