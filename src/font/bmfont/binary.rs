//! The binary syntax: numbered blocks of little-endian fields.

use super::description::{CHARSETS, Char, Description};

const VERSION: u8 = 3;
const CUT_SHORT: &str = "it is cut short";

/// `bytes` are those after the mark `BMF`.
pub(super) fn read(bytes: &[u8]) -> Result<Description, String> {
    let (&version, mut rest) = bytes.split_first().ok_or(CUT_SHORT)?;
    if version != VERSION {
        return Err(format!("its binary format is version {version}, and only {VERSION} is read"));
    }
    let mut font = Description::default();
    while !rest.is_empty() {
        let (header, body) = rest.split_first_chunk::<5>().ok_or(CUT_SHORT)?;
        let block;
        (block, rest) = body.split_at_checked(i32_at(header, 1) as usize).ok_or(CUT_SHORT)?;
        add_block(&mut font, header[0], block).ok_or(CUT_SHORT)?;
    }
    Ok(font)
}

fn add_block(font: &mut Description, kind: u8, block: &[u8]) -> Option<()> {
    match kind {
        1 => {
            let (fields, face) = block.split_first_chunk::<14>()?;
            // The format numbers its flags from the highest bit. Some exporters start at the lowest,
            // which shows as the Unicode flag in a bit that is reserved.
            let flags = if fields[2] & 0b10 == 0 { fields[2] } else { fields[2].reverse_bits() };
            let flag = |number: u8| flags & (0x80 >> number) != 0;
            let charset = CHARSETS.iter().find(|&&(_, number, _)| number == fields[3]);
            font.code_page = charset.filter(|_| !flag(1)).map(|&(.., code_page)| code_page);
            (font.is_italic, font.is_bold) = (flag(2), flag(3));
            font.size = i16_at(fields, 0).unsigned_abs();
            font.face = strings(face).next().unwrap_or_default();
        }
        2 => {
            let fields = block.first_chunk::<15>()?;
            (font.is_packed, font.channels) = (fields[10] != 0, *fields.last_chunk()?);
            (font.line_height, font.base) = (i16_at(fields, 0) as u16, i16_at(fields, 2));
        }
        3 => font.pages = (0..=u16::MAX).zip(strings(block)).collect(),
        4 => {
            for record in block.as_chunks::<20>().0 {
                let pair = |at| glam::I16Vec2::new(i16_at(record, at), i16_at(record, at + 2));
                let char = Char {
                    origin: pair(4).as_u16vec2(),
                    size: pair(8).as_u16vec2(),
                    offset: pair(12),
                    advance: i16_at(record, 16),
                    page: record[18].into(),
                    channels: record[19],
                };
                font.add_char(i32_at(record, 0), char);
            }
        }
        5 => {
            for record in block.as_chunks::<10>().0 {
                font.add_kerning(i32_at(record, 0), i32_at(record, 4), i16_at(record, 8));
            }
        }
        _ => {}
    }
    Some(())
}

/// Each ends in a zero byte.
fn strings(bytes: &[u8]) -> impl Iterator<Item = String> {
    let strings = bytes.split(|&byte| byte == 0).filter(|string| !string.is_empty());
    strings.map(|string| String::from_utf8_lossy(string).into_owned())
}

fn i16_at(bytes: &[u8], at: usize) -> i16 {
    i16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn i32_at(bytes: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}
