//! A BMFont's pages, and each glyph's picture on them.

use super::description::{Char, Description};
use crate::bitmap::{Bitmap, Ink};
use crate::font::{FontErrorKind, GlyphBitmap, GlyphId};
use crate::{Color, Limits};
use glam::Vec2;
use image::{ImageFormat, ImageReader, RgbaImage, imageops};
use std::collections::BTreeMap;
use std::error::Error;
use std::io;

/// Channels this close to each other count as grey, since image editors dither.
const GREY_WITHIN: u8 = 4;

pub(crate) struct Glyphs {
    /// By glyph.
    chars: Vec<Char>,
    pages: BTreeMap<u16, Page>,
    size: f32,
    base: f32,
}

struct Page {
    /// With straight alpha.
    image: RgbaImage,
    /// A page with no clear texel shows its glyphs by brightness, on black.
    is_opaque: bool,
}

impl Glyphs {
    pub(super) fn load(
        description: &Description,
        mut read_page: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, FontErrorKind> {
        let (mut pages, mut bytes_left) = (BTreeMap::new(), Limits::default().image_bytes);
        for (&number, name) in &description.pages {
            let bytes = read_page(name).map_err(Box::from);
            let page = bytes.and_then(|bytes| decode(name, &bytes, &mut bytes_left));
            let blame = |cause: Box<dyn Error>| FontErrorKind::BadPage {
                page: name.clone(),
                cause: cause.to_string(),
            };
            pages.insert(number, Page::new(page.map_err(blame)?, description));
        }
        let is_on_page = |char: &Char| {
            let end = char.origin.as_uvec2() + char.size.as_uvec2();
            let holds = |page: &Page| end.cmple(page.image.dimensions().into()).all();
            char.size.min_element() == 0 || pages.get(&char.page).is_some_and(holds)
        };
        if let Some((code, char)) = description.chars.iter().find(|(_, char)| !is_on_page(char)) {
            let cause = match char.page {
                page if pages.contains_key(&page) => {
                    format!("the character {code} does not lie on its page {page}")
                }
                page => format!("it names no file for page {page}"),
            };
            return Err(FontErrorKind::BadBmFont(cause));
        }
        let drawable = |char: Char| match is_on_page(&char) {
            true if description.is_packed => char,
            true => Char { channels: 0, ..char },
            false => Char::default(),
        };
        let chars = description.glyphs().map(drawable).collect();
        Ok(Self { chars, pages, size: description.size.into(), base: description.base.into() })
    }

    /// One texel in ems, if no texel is partly clear.
    pub fn pixel_size(&self) -> Option<f32> {
        let is_hard = |page: &Page| {
            let channel = if page.is_opaque { 0 } else { 3 };
            page.image.pixels().all(|texel| matches!(texel[channel], 0 | 255))
        };
        self.pages.values().all(is_hard).then(|| self.size.recip())
    }

    pub fn bitmap(&self, glyph: GlyphId) -> Option<GlyphBitmap> {
        let char =
            self.chars.get(usize::from(glyph.0)).filter(|char| char.size.min_element() > 0)?;
        let (at, size, page) =
            (char.origin.as_uvec2(), char.size.as_uvec2(), &self.pages[&char.page]);
        let part = imageops::crop_imm(&page.image, at.x, at.y, size.x, size.y).to_image();
        let channel = match char.channels {
            1 => Some(2),
            2 => Some(1),
            4 => Some(0),
            8 => Some(3),
            _ if !part.pixels().all(|texel| is_grey(texel.0)) => None,
            _ if page.is_opaque => Some(0),
            _ => is_one_shade(&part).then_some(3),
        };
        let (texels, ink) = match channel {
            Some(channel) => (part.pixels().map(|texel| texel[channel]).collect(), Ink::Mask),
            None => in_color(&part),
        };
        let origin = char.offset.as_vec2() - Vec2::Y * self.base;
        let has_ink = texels.iter().any(|&byte| byte != 0);
        let bitmap = Bitmap::new(origin, size, texels, ink);
        has_ink.then_some(GlyphBitmap { bitmap, texels_per_em: self.size })
    }
}

impl Page {
    fn new(mut image: RgbaImage, description: &Description) -> Self {
        let [alpha, colors @ ..] = description.channels.map(|holds| holds < 3);
        // The glyphs may be in one colour channel, or beside an alpha that is all zeros.
        if let Some(own) = colors.iter().position(|&has_glyphs| has_glyphs)
            && !(alpha || description.is_packed)
            && image.pixels().all(|texel| texel[3] == image[(0, 0)][3])
        {
            for image::Rgba(texel) in image.pixels_mut() {
                let [r, g, b] = [0, 1, 2].map(|at| texel[if colors[at] { at } else { own }]);
                *texel = [r, g, b, 255];
            }
        }
        Self { is_opaque: image.pixels().all(|texel| texel[3] == 255), image }
    }
}

fn decode(name: &str, bytes: &[u8], bytes_left: &mut usize) -> Result<RgbaImage, Box<dyn Error>> {
    // A TGA file has no mark to know it by.
    let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(name));
    let format =
        format.ok().filter(ImageFormat::reading_enabled).ok_or("it is not a PNG or TGA image")?;
    let reader = || ImageReader::with_format(io::Cursor::new(bytes), format);
    let (width, height) = reader().into_dimensions()?;
    let needed = (width as usize).saturating_mul(height as usize).saturating_mul(4);
    *bytes_left = bytes_left.checked_sub(needed).ok_or_else(|| {
        format!("the pages would be over the limit of {} bytes", Limits::default().image_bytes)
    })?;
    Ok(reader().decode()?.into_rgba8())
}

/// A glyph in greys, such as one with a dark outline drawn in, still takes the text's colour.
fn in_color(part: &RgbaImage) -> (Vec<u8>, Ink) {
    let texels =
        part.pixels().flat_map(|&image::Rgba([r, g, b, a])| Color { r, g, b, a }.premultiplied());
    let ink = if part.pixels().all(|texel| is_grey(texel.0)) { Ink::Shaded } else { Ink::Color };
    (texels.collect(), ink)
}

fn is_grey([r, g, b, a]: [u8; 4]) -> bool {
    a == 0 || r.max(g).max(b) - r.min(g).min(b) <= GREY_WITHIN
}

/// Whether a grey glyph is all white or all black, so that its alpha says everything about it.
fn is_one_shade(part: &RgbaImage) -> bool {
    let inked = || part.pixels().map(|texel| (texel[0], texel[3])).filter(|&(_, alpha)| alpha > 0);
    // Some exporters write the glyph into every channel, which is premultiplied white.
    inked().all(|(grey, alpha)| grey >= 255 - GREY_WITHIN || grey == alpha)
        || inked().all(|(grey, _)| grey <= GREY_WITHIN)
}
