//! Looks an image up among the sprites, and sizes the one box that all its frames share.

use crate::analysis::{FontSpan, usable_length};
use crate::document::ImageSource;
use crate::font::Metrics;
use crate::{
    Clip, Image, ImageAlign, Length, Limits, Rect, Sprite, SpriteSheet, Sprites, WarningKind,
};
use glam::Vec2;
use std::time::Duration;

#[derive(Clone)]
pub(crate) struct ImageBox {
    /// Indexes the document's images.
    pub source: usize,
    pub clip: Option<Clip>,
    /// In a label with no width.
    pub size: Vec2,
    stretch: Option<Stretch>,
    /// The height above the baseline of the image's anchor.
    anchor_height: f32,
    /// The share of the image that is above its anchor.
    anchor: f32,
}

/// A size that follows the label's width, which only layout knows.
#[derive(Clone, Copy)]
struct Stretch {
    fixed: Vec2,
    per_pixel: Vec2,
    longest_side: f32,
}

impl ImageBox {
    pub(super) fn new(
        source: usize,
        image: &Image,
        span: &FontSpan,
        sprites: &Sprites,
        limits: &Limits,
        warn: &mut impl FnMut(WarningKind),
    ) -> Self {
        let clip =
            find_clip(image, sprites, warn).map(|clip| cropped(clip, image.region.as_deref()));
        let own_size = clip.as_ref().and_then(Clip::natural_size);
        let aspect = image.size.aspect.or(own_size.map(|size| size.x / size.y)).unwrap_or(1.0);
        let natural_height = own_size.filter(|_| image.size.is_natural).map(|size| size.y);
        // Without a `whole`, a side that is a fraction counts as unset.
        let size_for = |whole: Option<f32>| {
            let [width, height] = [image.size.width, image.size.height].map(|side| match side? {
                Length::Fraction(_) if whole.is_none() => None,
                side => Some(side.resolve(span.size, whole.unwrap_or(0.0))),
            });
            let height = height.or(width.map(|width| width / aspect)).or(natural_height);
            let height = height.unwrap_or(span.metrics.ascent);
            Vec2::new(width.unwrap_or(height * aspect), height)
        };
        let size = size_for((!image.size.is_of_label).then_some(span.size));
        let size =
            size.to_array().map(|side| usable_length("image side", side, limits.image_side, warn));
        let stretch = image.size.is_of_label.then(|| {
            let fixed = size_for(Some(0.0));
            let per_pixel = size_for(Some(1.0)) - fixed;
            Stretch { fixed, per_pixel, longest_side: limits.image_side }
        });

        let Metrics { ascent, descent, .. } = span.metrics;
        let height = match image.align {
            ImageAlign::Baseline => 0.0,
            ImageAlign::Middle => (ascent - descent) / 2.0,
            ImageAlign::Top => ascent,
            ImageAlign::Bottom => -descent,
        };
        let anchor = match image.anchor.unwrap_or(image.align) {
            ImageAlign::Top => 0.0,
            ImageAlign::Middle => 0.5,
            ImageAlign::Baseline | ImageAlign::Bottom => 1.0,
        };
        let anchor_height = height + span.rise;
        Self { source, clip, size: size.into(), stretch, anchor_height, anchor }
    }

    /// Its size in a label of `width`, which is zero for none.
    #[inline]
    pub fn size_in(&self, width: f32) -> Vec2 {
        self.stretch.filter(|_| width > 0.0).map_or(self.size, |stretch| {
            (stretch.fixed + stretch.per_pixel * width).min(Vec2::splat(stretch.longest_side))
        })
    }

    /// How far it reaches above the baseline and below it, in a label of `width`.
    #[inline]
    pub fn extent_in(&self, width: f32) -> (f32, f32) {
        let height = self.size_in(width).y;
        let ascent = self.anchor_height + self.anchor * height;
        (ascent, height - ascent)
    }
}

fn cropped(mut clip: Clip, region: Option<&Rect>) -> Clip {
    if let Some(region) = region {
        for sprite in clip.sprites_mut() {
            let in_texels = Rect { min: region.min * sprite.scale, max: region.max * sprite.scale };
            *sprite = sprite.cropped(in_texels);
        }
    }
    clip
}

fn find_clip(image: &Image, sprites: &Sprites, warn: &mut impl FnMut(WarningKind)) -> Option<Clip> {
    let sheet = image.sheet.as_deref();
    let clip = match &image.source {
        ImageSource::Empty => return None,
        ImageSource::Name(name) => sprites.find_loosely(sheet, name, SpriteSheet::clip).cloned(),
        ImageSource::Names(names) => Clip::new(names.iter().map(|name| {
            let frame = sprites
                .find_loosely(sheet, name, SpriteSheet::still)
                .map(|still| &still.frames()[0]);
            if frame.is_none() {
                warn(WarningKind::UnknownSprite(name.to_string()));
            }
            let name = frame.map_or(name.clone(), |frame| frame.name().into());
            (name, frame.and_then(|frame| frame.sprite().copied()), sprites.frame_interval())
        })),
        ImageSource::Index(index) => {
            sprites.sheet_named(sheet).and_then(|sheet| sheet.stills().get(*index)).cloned()
        }
        &ImageSource::Indices { first, last, per_second } => sprites
            .sheet_named(sheet)
            .and_then(|sheet| clip_of(sheet.stills().get(first..=last)?, per_second)),
        &ImageSource::Region { sheet, area } => {
            sprites.sheets().nth(sheet).and_then(|sheet| region_of(sheet, area))
        }
    };
    if clip.is_none() {
        warn(WarningKind::UnknownSprite(match image.source {
            ImageSource::Region { sheet, .. } => format!("material={sheet}"),
            _ => image.name().into(),
        }));
    }
    clip
}

fn clip_of(stills: &[Clip], per_second: f32) -> Option<Clip> {
    let interval =
        Duration::try_from_secs_f64(1.0 / f64::from(per_second.abs())).unwrap_or_default();
    let frames = stills.iter().map(|still| &still.frames()[0]);
    let frames = frames.map(|frame| (frame.name().into(), frame.sprite().copied(), interval));
    if per_second < 0.0 { Clip::new(frames.rev()) } else { Clip::new(frames) }
}

fn region_of(sheet: &SpriteSheet, fractions: Rect) -> Option<Clip> {
    let texture = sheet.sprites().next()?.1.texture;
    let fractions = fractions.intersection(Rect::new(0.0, 0.0, 1.0, 1.0))?;
    let area = Rect {
        min: fractions.min * texture.size.as_vec2(),
        max: fractions.max * texture.size.as_vec2(),
    };
    Some(Clip::still(sheet.name().into(), Sprite::new(texture, area)))
}
