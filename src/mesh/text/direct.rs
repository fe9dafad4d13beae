//! The surface that is the mesh itself: it writes quads over an earlier text mesh.
//!
//! The old vertices serve as room for the new, and the old indices are still right, so a message
//! costs no more than its own vertices.

use super::Pace;
use super::pen::{Pen, Placement};
use super::surface::{LayerColor, Selected, Surface, Tint};
use crate::atlas::{Atlas, GlyphRequest, Overloaded, SUBPIXEL_STEPS, Slot};
use crate::mesh::device::pixel_and_step;
use crate::mesh::image::ImagePicture;
use crate::mesh::quads::{quad, quad_indices};
use crate::mesh::runs::{self, Layer, LayeredMesh, Run};
use crate::mesh::{Batch, Moment, Vertex};
use crate::sprite::SheetUploads;
use crate::texture::PageId;
use crate::{Color, Glyph, GlyphId, Layout, Rect, buffer};
use glam::{Vec2, Vec4Swizzles};

/// Moving vertices about is not worth it for a mesh that changes page no more often than this.
const FEW_PAGE_TURNS: u32 = 3;
/// Quads whose margins alone overlap, by this many device pixels, may be drawn in either order.
const MARGINS: f32 = 3.0;

pub(super) struct Direct<'a> {
    pub atlas: &'a mut Atlas,
    text: &'a mut LayeredMesh,
    moment: &'a Moment<'a>,
    /// The quads that are written, and how many of them are in a run.
    count: usize,
    in_runs: usize,
    layer: Layer,
    /// The page of the last picture. Until there is one, any page will do.
    page: Option<PageId>,
    /// The page that the earlier mesh started on, which this one most likely does too.
    likely_page: Option<PageId>,
    page_turns: u32,
    /// The UVs of the selected picture.
    selected: Rect,
}

impl<'a> Direct<'a> {
    #[inline]
    pub fn over(text: &'a mut LayeredMesh, atlas: &'a mut Atlas, moment: &'a Moment<'a>) -> Self {
        let likely_page = text.mesh.batches.first().and_then(|batch| batch.texture.page());
        text.runs.clear();
        let (layer, selected) = (Layer::Fill, Rect::default());
        Self {
            atlas,
            text,
            moment,
            count: 0,
            in_runs: 0,
            layer,
            page: None,
            likely_page,
            page_turns: 0,
            selected,
        }
    }

    pub fn pace(&mut self) -> &mut Pace {
        &mut self.text.pace
    }

    /// Adds a clear quad over the box of each image.
    #[inline(always)]
    pub fn add_placeholders(&mut self, layout: &Layout) {
        for image in layout.images.iter().take_while(|image| image.offset < self.moment.revealed) {
            self.start_layer(Layer::Lines);
            self.push(quad(image.rect, [Vec2::ZERO; 4], [0; 4]));
        }
    }

    /// Adds a quad that shows `uvs` of `page`.
    pub fn add_picture(&mut self, page: PageId, uvs: Rect, rect: Rect, tint: Tint) {
        self.turn_to(page);
        self.push(quad(rect, uvs.corners(), tint.premultiplied(self.moment.opacity)));
    }

    /// Cuts the quads to `clip`, and makes the batches. `spare` is scratch space.
    #[inline(always)]
    pub fn finish(mut self, clip: Option<Rect>, spare: &mut Vec<Vertex>) {
        self.end_run();
        self.text.mesh.vertices.truncate(self.count * 4);
        if self.page_turns > 1 {
            self.order_by_page(spare);
        }
        if let Some(clip) = clip {
            self.text.cut_to(clip);
            self.count = self.text.mesh.vertices.len() / 4;
        }
        let LayeredMesh { mesh, runs, .. } = self.text;
        let indexed = mesh.indices.len() / 6;
        mesh.indices.truncate(self.count * 6);
        for quad in indexed..self.count {
            mesh.indices.extend_from_slice(&quad_indices(quad as u32 * 4));
        }
        mesh.batches.clear();
        match self.page.filter(|_| self.page_turns == 1 && self.count > 0) {
            Some(page) => {
                mesh.batches.push(Batch { texture: page.into(), indices: 0..self.count as u32 * 6 })
            }
            None => runs::batch(runs, &mut mesh.batches, self.atlas),
        }
    }

    #[inline(never)]
    fn order_by_page(&mut self, spare: &mut Vec<Vertex>) {
        let LayeredMesh { mesh, runs, .. } = self.text;
        let (quads, margins) = (mesh.vertices.as_chunks().0, MARGINS / self.moment.scale.get());
        for index in 1..runs.len() {
            let (before, first) = (&runs[index - 1], runs[index].quads.start as usize);
            if before.layer == runs[index].layer {
                let must_follow = order_shows(&quads[first - 1], &quads[first], margins);
                runs[index].stratum = before.next_stratum(must_follow);
            }
        }
        if self.page_turns > FEW_PAGE_TURNS {
            runs::arrange(runs);
            spare.clear();
            for run in runs {
                let first = spare.len() as u32 / 4;
                spare.extend_from_slice(&mesh.vertices[run.vertices()]);
                run.quads = first..spare.len() as u32 / 4;
            }
            mesh.vertices.copy_from_slice(spare);
            buffer::release(spare);
        }
    }

    #[inline]
    fn push(&mut self, quad: [Vertex; 4]) {
        room(&mut self.text.mesh.vertices, self.count, 1)[0] = quad;
        self.count += 1;
    }

    /// Draws the next quads from `page`, and keeps it for this frame.
    #[inline]
    fn turn_to(&mut self, page: PageId) {
        if self.page != Some(page) {
            self.atlas.keep(page);
            self.end_run();
            (self.page, self.page_turns) = (Some(page), self.page_turns + 1);
        }
    }

    #[inline]
    fn end_run(&mut self) {
        if self.count > self.in_runs {
            let texture = self.page.filter(|_| self.layer.has_pictures()).map(Into::into);
            let quads = std::mem::replace(&mut self.in_runs, self.count) as u32..self.count as u32;
            self.text.runs.push(Run { layer: self.layer, stratum: 0, texture, source: 0, quads });
        }
    }

    #[inline]
    fn select(&mut self, slot: Slot) -> Option<Selected> {
        self.turn_to(slot.page?);
        self.selected = slot.uv_rect();
        Some(Selected { bounds: slot.rect(), is_color: slot.is_color })
    }

    /// The loop that nearly every glyph goes through. `colors` are for masks and for colour glyphs.
    /// Returns the glyphs from the first that the atlas refuses.
    #[inline(never)]
    fn glyph_quads<'g, const STEPS: u32>(
        &mut self,
        mut glyphs: &'g [Glyph],
        request: &GlyphRequest<'_>,
        colors: [[u8; 4]; 2],
    ) -> &'g [Glyph] {
        let (scale, to_layout) = (self.moment.scale.get(), self.moment.scale.get().recip());
        let strike = request.strike();
        loop {
            let (page, recent) = (self.page.or(self.likely_page), self.atlas.recent());
            let room = room(&mut self.text.mesh.vertices, self.count, glyphs.len());
            let mut count = 0;
            // Runs until a glyph is not among the recent ones, or not on this page.
            let stop = loop {
                let [glyph, rest @ ..] = glyphs else { break None };
                let (corner, step) = pixel_and_step::<STEPS>(glyph.position, scale);
                let Some(slot) =
                    recent.get(strike.key(glyph.id, step)).filter(|slot| slot.fits(page))
                else {
                    break Some((glyph.id, step));
                };
                let bounds = (corner + slot.bounds) * to_layout;
                let rect = Rect { min: bounds.xy(), max: bounds.zw() };
                // A space gets a quad too, which the next one overwrites. A branch would be mispredicted.
                room[count] =
                    quad(rect, slot.uv_rect().corners(), colors[usize::from(slot.is_color)]);
                count += slot.quads as usize;
                glyphs = rest;
            };
            if let Some(page) = page.filter(|_| count > 0) {
                self.turn_to(page);
            }
            self.count += count;
            let Some((glyph, step)) = stop else { return &[] };
            match self.atlas.glyph(request, glyph, step) {
                Ok(Slot { page: Some(page), .. }) => self.turn_to(page),
                Ok(_) => {}
                Err(Overloaded) => return glyphs,
            }
        }
    }
}

impl Surface for Direct<'_> {
    #[inline]
    fn start_layer(&mut self, layer: Layer) {
        if self.layer != layer {
            self.end_run();
            self.layer = layer;
        }
    }

    fn max_side(&self) -> u32 {
        self.atlas.max_side()
    }

    fn add_rect(&mut self, rect: Rect, tint: Tint) {
        self.push(quad(rect, [self.atlas.white_uv(); 4], tint.premultiplied(self.moment.opacity)));
    }

    #[inline(always)]
    fn select_glyph(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        step: u32,
    ) -> Result<Option<Selected>, Overloaded> {
        let slot = self.atlas.glyph(request, glyph, step)?;
        Ok(self.select(slot))
    }

    fn select_image(
        &mut self,
        picture: &ImagePicture<'_>,
        sheets: &SheetUploads,
    ) -> Option<Selected> {
        let slot = picture.slot(self.atlas, sheets, |bitmap| bitmap)?;
        self.select(slot)
    }

    #[inline(always)]
    fn add_quad(&mut self, corners: [Vec2; 4], tint: Tint, gradient: Option<[Color; 4]>) {
        let premultiplied = |color| Tint { color, ..tint }.premultiplied(self.moment.opacity);
        let colors =
            gradient.map_or([premultiplied(tint.color); 4], |colors| colors.map(premultiplied));
        let uvs = self.selected.corners();
        self.push(std::array::from_fn(|corner| Vertex {
            position: corners[corner].into(),
            uv: uvs[corner].into(),
            color: colors[corner],
        }));
    }

    #[inline(always)]
    fn add_glyphs<'g>(
        &mut self,
        glyphs: &'g [Glyph],
        pen: &Pen<'_>,
        color: LayerColor,
        shift: Vec2,
    ) -> &'g [Glyph] {
        let (colors, first) = (color.premultiplied(self.moment.opacity), self.count);
        let rest = match pen.placement {
            Placement::Subpixel => self.glyph_quads::<SUBPIXEL_STEPS>(glyphs, &pen.request, colors),
            Placement::WholePixel => self.glyph_quads::<1>(glyphs, &pen.request, colors),
            Placement::Scaled(_) => glyphs,
        };
        if shift != Vec2::ZERO {
            for vertex in &mut self.text.mesh.vertices[first * 4..self.count * 4] {
                *vertex = vertex.moved(shift);
            }
        }
        rest
    }
}

/// The `count` quads from the one numbered `first`, with whatever they held.
#[inline]
fn room(vertices: &mut Vec<Vertex>, first: usize, count: usize) -> &mut [[Vertex; 4]] {
    let end = (first + count) * 4;
    if vertices.len() < end {
        vertices.resize(end, bytemuck::Zeroable::zeroed());
    }
    vertices[first * 4..end].as_chunks_mut().0
}

/// Whether the picture would differ if two quads changed places. One colour blends the same either way.
fn order_shows(a: &[Vertex; 4], b: &[Vertex; 4], margins: f32) -> bool {
    let rect = |quad: &[Vertex; 4]| {
        let [a, b] = [quad[1], quad[3]].map(|corner| Vec2::from(corner.position));
        Rect { min: a.min(b), max: a.max(b) }
    };
    a[0].color != b[0].color
        && rect(a).intersection(rect(b)).is_some_and(|shared| shared.size().min_element() > margins)
}
