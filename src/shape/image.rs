//! Looks an image up among the sprites, and sizes the one box that all its frames share.

use crate::analysis::{FontSpan, usable_length};
use crate::document::ImageSource;
use crate::{Clip, Image, ImageAlign, Limits, Rect, Sprite, SpriteSheet, Sprites, WarningKind};
use glam::Vec2;
use std::time::Duration;

#[derive(Clone)]
pub(crate) struct ImageBox {
    /// Indexes the document's images.
    pub source: usize,
    pub clip: Option<Clip>,
    pub size: Vec2,
    /// From the baseline up to the top of the box.
    pub ascent: f32,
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
        let clip = find_clip(image, sprites, warn);
        let own_aspect = clip.as_ref().and_then(Clip::source_size).map(|size| size.x / size.y);
        let natural_height = clip
            .as_ref()
            .filter(|_| image.size.is_natural)
            .and_then(Clip::source_size)
            .map(|size| size.y);
        let aspect = image.size.aspect.or(own_aspect).unwrap_or(1.0);
        let [width, height] = [image.size.width, image.size.height]
            .map(|side| side.map(|side| side.resolve(span.size, span.size)));
        let height = height
            .or(width.map(|width| width / aspect))
            .or(natural_height)
            .unwrap_or(span.metrics.ascent);
        let width = width.unwrap_or(height * aspect);
        let size = Vec2::from(
            [width, height].map(|side| usable_length("image side", side, limits.image_side, warn)),
        );

        let ascent = match image.align {
            ImageAlign::Baseline => size.y,
            ImageAlign::Middle => (span.metrics.ascent - span.metrics.descent + size.y) / 2.0,
            ImageAlign::Top => span.metrics.ascent,
            ImageAlign::Bottom => size.y - span.metrics.descent,
        };
        Self { source, clip, size, ascent: ascent + span.rise }
    }
}

fn find_clip(image: &Image, sprites: &Sprites, warn: &mut impl FnMut(WarningKind)) -> Option<Clip> {
    let sheet = image.sheet.as_deref();
    let sheets = || sprites.sheets_named(sheet);
    let clip = match &image.source {
        ImageSource::Empty => return None,
        ImageSource::Name(name) => sprites.find(sheet, name, SpriteSheet::clip).cloned(),
        ImageSource::Names(names) => Clip::new(names.iter().map(|name| {
            let frame =
                sprites.find(sheet, name, SpriteSheet::still).map(|still| &still.frames()[0]);
            if frame.is_none() {
                warn(WarningKind::UnknownSprite(name.to_string()));
            }
            let name = frame.map_or(name.clone(), |frame| frame.name().into());
            (name, frame.and_then(|frame| frame.sprite().copied()), sprites.frame_interval())
        })),
        ImageSource::Index(index) => {
            sheets().next().and_then(|sheet| sheet.stills().get(*index)).cloned()
        }
        &ImageSource::Indices { first, last, per_second } => {
            sheets().next().and_then(|sheet| clip_of(sheet.stills().get(first..=last)?, per_second))
        }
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
