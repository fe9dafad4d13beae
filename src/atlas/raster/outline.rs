//! Plain glyphs: an unhinted outline, slanted and thickened if its face asks, as a white mask.

use super::canvas::Canvas;
use super::{Bitmap, GlyphRequest};
use crate::GlyphId;
use skrifa::{DrawMemory, ScalerFont};
use vello_cpu::color::palette::css::WHITE;
use vello_cpu::kurbo::{Affine, BezPath, Join, Rect, Shape, Stroke};

/// The tangent of 12 degrees, as in common italics.
const SYNTHETIC_SLANT: f64 = 0.2126;
/// How much thicker synthetic bold makes a stem, in ems.
const SYNTHETIC_WEIGHT: f64 = 1.0 / 28.0;

pub(super) fn draw<'a>(
    canvas: &'a mut Canvas,
    request @ &GlyphRequest { face, size, .. }: &GlyphRequest<'_>,
    glyph: GlyphId,
    shift: f32,
    max_side: u32,
) -> Option<Bitmap<'a>> {
    let path = &mut canvas.path;
    path.0.truncate(0);
    // The scaler works in fixed point, which large sizes overflow and small ones round in.
    let outline_size =
        if face.tables.is_hint_reliant() { size.min(256.0) } else { face.units_per_em };
    let scaler = ScalerFont::unhinted(
        face.tables.clone(),
        face.tables.is_hint_reliant().then_some(outline_size),
    );
    if scaler
        .outline(glyph.into())
        .is_none_or(|outline| outline.draw(DrawMemory::Scratch, path).is_err())
    {
        path.0.truncate(0);
    }
    if path.0.is_empty() && glyph == GlyphId::MISSING {
        path.0 = hollow_box(f64::from(outline_size));
    }
    let slant = if face.synthetic_italic { SYNTHETIC_SLANT } else { 0.0 };
    let scale = f64::from(size / outline_size);
    path.0.apply_affine(Affine::new([scale, 0.0, slant * scale, -scale, f64::from(shift), 0.0]));

    let area = Some(path.0.control_box()).filter(|area| !area.is_zero_area())?;
    let boldness = if face.synthetic_bold { f64::from(size) * SYNTHETIC_WEIGHT } else { 0.0 };
    let stroke = boldness + 2.0 * request.outline_width();
    canvas.draw(area.inflate(stroke / 2.0, stroke / 2.0), max_side, |context, path, to_texels| {
        context.set_transform(to_texels);
        context.set_aliasing_threshold(face.font.pixelated.then_some(127));
        context.set_paint(WHITE);
        context.fill_path(path);
        if stroke > 0.0 {
            context.set_stroke(Stroke::new(stroke).with_join(Join::Round));
            context.stroke_path(path);
        }
    })
}

/// Stands in for a missing character when the font's own glyph for that is blank.
fn hollow_box(em: f64) -> BezPath {
    let outer = Rect::new(0.08, 0.0, 0.48, 0.7).scale_from_origin(em);
    let mut path = outer.to_path(0.1);
    path.extend(outer.inset(-0.06 * em).to_path(0.1).reverse_subpaths());
    path
}
