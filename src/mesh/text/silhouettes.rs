//! The outlines and shadows of inline images. They go into the text mesh, under the glyphs, so the
//! sprite mesh still has one quad for each image.

use super::Dependencies;
use super::looks::Underlay;
use super::painter::Painter;
use super::pen::rung_near;
use super::surface::{Surface, Tint};
use crate::mesh::image::{ImageBox, ImagePicture};
use crate::mesh::resizing::rung_above;
use crate::mesh::runs::Layer;
use crate::{Color, InlineImage, Rect};
use glam::Vec2;

impl<S: Surface> Painter<'_, S> {
    /// Paints the shadow or the outline of each image that has one.
    pub fn silhouettes(&mut self, layer: Layer) {
        let (layout, moment) = (self.layout, self.moment);
        for (image, image_box) in moment.images(layout) {
            let looks = layout.looks_of(layout.document().paints.at(image.offset));
            if let Some(underlay) = Underlay::new(layout, &looks, layer, moment) {
                self.silhouette(&image, image_box, underlay);
            }
        }
    }

    /// Paints the bare shape of each image that has a shadow or an outline, for a group to cut out.
    pub fn image_shapes(&mut self) {
        let (layout, moment) = (self.layout, self.moment);
        self.surface.start_layer(Layer::Images);
        for (image, image_box) in moment.images(layout) {
            if layout.looks_of(layout.document().paints.at(image.offset)).has_underlay() {
                let shape = Underlay { color: Color::WHITE, outline: 0.0, shift: Vec2::ZERO };
                self.silhouette(&image, image_box, shape);
            }
        }
    }

    fn silhouette(&mut self, image: &InlineImage<'_>, image_box: ImageBox, underlay: Underlay) {
        let (moment, scale) = (self.moment, self.moment.scale);
        let Some(clip) = image.clip else { return };
        if clip.frames().len() > 1 {
            self.dependencies |= Dependencies::FRAMES;
        }
        let Some(sprite) = clip.frame_at(moment.elapsed).sprite() else { return };
        let rect = image_box.fit(sprite, moment).rect.translated(scale.snap_point(underlay.shift));
        // An enlarged image covers the pixels whose centres are in its box.
        let on_pixels = Rect { min: scale.snap_point(rect.min), max: scale.snap_point(rect.max) };
        let rect = if image_box.is_resizing { rect } else { on_pixels };
        if rect.size().min_element() <= 0.0
            || !moment.may_show(rect.expanded([underlay.outline / scale.get(); 2]))
        {
            return;
        }

        let pixels = rect.size() * scale.get();
        let wanted = if image_box.is_resizing { rung_above(pixels.y, 2) / pixels.y } else { 1.0 };
        // The outline is rounded up, by a quarter and then to whole texels on each side.
        let fitting =
            (self.surface.max_side() - 4) as f32 / (pixels.max_element() + 2.4 * underlay.outline);
        let density = wanted.min(fitting);
        let size = (pixels * density).round().max(Vec2::ONE);
        let outline = underlay.outline * density;
        let is_moving = image_box.is_resizing || moment.resizing.moves(underlay.outline);
        let outline = if is_moving { rung_near(outline) } else { outline };
        let picture = ImagePicture {
            sprite,
            size: size.as_uvec2(),
            outline: Some((outline * 4.0).ceil() as u32),
            recurs: clip.frames().len() > 1,
        };
        let Some(selected) = self.surface.select_image(&picture, self.sheets) else { return };

        let place = |texels: Vec2| rect.min + texels * rect.size() / size;
        let quad = Rect { min: place(selected.bounds.min), max: place(selected.bounds.max) };
        let opacity =
            crate::color::product(self.layout.color_at(image.offset).a, image.image.color.a);
        self.surface.add_quad(quad.corners(), Tint { color: underlay.color, opacity }, None);
    }
}
