//! Translucent text whose parts overlap, blended into one picture before it is faded.
//!
//! Quads are blended one by one, so a translucent glyph would show its own outline through it, and
//! two translucent outlines would be darker where they meet. A browser draws such text into a layer
//! and fades that. So does a group: it blends the glyphs on the CPU into [tiles], which go into the
//! atlas. The label's opacity is in the tiles' vertices, so a fade blends nothing again.

mod blend;
mod copies;
mod need;
mod pace;
mod tiles;

pub(super) use need::is_needed;
pub(crate) use pace::Pace;

use super::Dependencies;
use super::direct::Direct;
use super::painter::{Painter, Survey};
use super::surface::{Selected, Surface, Tint};
use crate::atlas::{Atlas, GlyphRequest, Overloaded};
use crate::buffer;
use crate::mesh::image::ImagePicture;
use crate::mesh::runs::Layer;
use crate::mesh::{FrameTime, Moment};
use crate::sprite::SheetUploads;
use crate::{Color, Filter, GlyphId, Layout, Rect};
use copies::{Copies, CopyId, Source};
use glam::Vec2;
use pace::Allowance;
use tiles::{Grid, Tiles};

/// The buffers and the pictures that all of an engine's groups share.
#[derive(Default)]
pub(in crate::mesh) struct Group {
    copies: Copies,
    pieces: Vec<Piece>,
    tiles: Tiles,
    allowance: Allowance,
}

/// What would otherwise be one quad.
struct Piece {
    layer: Layer,
    /// `None` for a plain rectangle.
    picture: Option<CopyId>,
    corners: [Vec2; 4],
    colors: [Color; 4],
    opacity: u8,
}

impl Group {
    /// Adds the quads of the tiles to `direct`. Returns `None`, and adds nothing, if the text is too
    /// large to blend, or changes too fast.
    #[inline(never)]
    pub(super) fn write(
        &mut self,
        layout: &Layout,
        moment: &Moment<'_>,
        sheets: &SheetUploads,
        direct: &mut Direct<'_>,
    ) -> Option<Dependencies> {
        let written = self.blend(layout, moment, sheets, direct);
        buffer::release(&mut self.pieces);
        self.tiles.release();
        written
    }

    fn blend(
        &mut self,
        layout: &Layout,
        moment: &Moment<'_>,
        sheets: &SheetUploads,
        direct: &mut Direct<'_>,
    ) -> Option<Dependencies> {
        let Self { copies, pieces, tiles, allowance } = self;
        let now = FrameTime { time: moment.elapsed, frame: direct.atlas.frame() };
        let is_changing = direct.pace().step(now, allowance);
        let most_texels = need::most_texels(direct.atlas.budget());
        if direct.pace().is_hurried
            || need::texels_in_view(layout, moment) > most_texels
            || direct.atlas.check_room_for(f32::INFINITY).is_err()
        {
            return None;
        }
        copies.start_group(now.frame);
        let (layer, filter) = (Layer::Highlight, Filter::Linear);
        let mut surface =
            Collector { atlas: direct.atlas, copies, pieces, layer, selected: None, filter };
        let mut painter = Painter::new(layout, moment, sheets, Survey::of(layout), &mut surface);
        painter.paint_up_to_glyphs();
        painter.paint_over_glyphs();
        painter.image_shapes();
        let (dependencies, filter) = (painter.dependencies, surface.filter);
        if copies.is_full() {
            return None;
        }
        let is_resizing = layout
            .shaped
            .spans
            .iter()
            .all(|span| moment.resizing.moves(moment.on_device(layout, span.size)));
        let grid = Grid::of_first_picture(pieces, copies).filter(|_| is_resizing);
        let (grid, longest_side) =
            (grid.unwrap_or(Grid::of_device(moment.scale)), direct.atlas.max_side());
        tiles.set_stamps(pieces, grid, moment.opacity, most_texels)?;
        tiles.cut(longest_side, most_texels)?;
        direct.start_layer(Layer::Fill);
        let blended = tiles.write(copies, filter, direct);
        if is_changing {
            allowance.spend(blended);
        }
        Some(dependencies)
    }

    /// The opacity of the tiles that were last written, apart from their label's.
    pub(super) fn opacity(&self) -> u8 {
        self.tiles.opacity
    }
}

/// The surface that lists a group's pieces.
struct Collector<'a> {
    atlas: &'a mut Atlas,
    copies: &'a mut Copies,
    pieces: &'a mut Vec<Piece>,
    layer: Layer,
    selected: Option<CopyId>,
    /// Nearest if any font asks for that.
    filter: Filter,
}

impl Collector<'_> {
    fn select(&mut self, copy: Option<CopyId>) -> Option<Selected> {
        self.selected = copy;
        let bitmap = self.copies.get(copy?);
        Some(Selected {
            bounds: bitmap.bounds_with_margin(),
            is_color: bitmap.ink == crate::bitmap::Ink::Color,
        })
    }

    fn add(
        &mut self,
        picture: Option<CopyId>,
        corners: [Vec2; 4],
        colors: [Color; 4],
        opacity: u8,
    ) {
        // What cannot be seen hides nothing.
        if opacity > 0 {
            self.pieces.push(Piece { layer: self.layer, picture, corners, colors, opacity });
        }
    }
}

impl Surface for Collector<'_> {
    fn start_layer(&mut self, layer: Layer) {
        self.layer = layer;
    }

    fn max_side(&self) -> u32 {
        self.atlas.max_side()
    }

    fn add_rect(&mut self, rect: Rect, Tint { color, opacity }: Tint) {
        self.add(None, rect.corners(), [color; 4], opacity);
    }

    fn select_glyph(
        &mut self,
        request: &GlyphRequest<'_>,
        glyph: GlyphId,
        step: u32,
    ) -> Result<Option<Selected>, Overloaded> {
        if request.filter() == Filter::Nearest {
            self.filter = Filter::Nearest;
        }
        let source = Source::Glyph(request.strike().key(glyph, step));
        let copy = self.copies.find_or_draw(source, || self.atlas.rasterize(request, glyph, step));
        Ok(self.select(copy))
    }

    fn select_image(
        &mut self,
        picture: &ImagePicture<'_>,
        sheets: &SheetUploads,
    ) -> Option<Selected> {
        let copy =
            self.copies.find_or_draw(Source::Image(picture.recipe()), || picture.draw(sheets));
        self.select(copy)
    }

    fn add_quad(&mut self, corners: [Vec2; 4], tint: Tint, gradient: Option<[Color; 4]>) {
        self.add(self.selected, corners, gradient.unwrap_or([tint.color; 4]), tint.opacity);
    }
}
