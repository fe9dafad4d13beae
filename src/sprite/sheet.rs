//! Named sprites and clips, with the pixels of whichever textures the library manages for them.

use super::{Clip, Playback, SheetError, SheetErrorKind, Sprite};
use crate::texture::{Filter, Pixels, Place, Texture, TextureId};
use foldhash::HashMap;
use smol_str::SmolStr;
use std::time::Duration;

/// Sprites and clips that belong together.
///
/// Read one from a packer's file, or make it in code over a texture that the host owns:
///
/// ```
/// use quadtext::{AlphaMode, Filter, Rect, Sprite, SpriteSheet, Texture, TextureId};
///
/// let id = TextureId::Host(7, AlphaMode::Straight);
/// let texture = Texture { id, size: (64, 32).into(), filter: Filter::Linear };
/// let mut sheet = SpriteSheet::new("items");
/// sheet.add_sprite("coin", Sprite::new(texture, Rect::new(0.0, 0.0, 32.0, 32.0)))?;
/// # Ok::<(), quadtext::SheetError>(())
/// ```
#[derive(Clone, Debug)]
pub struct SpriteSheet {
    name: SmolStr,
    pub(super) textures: Vec<(Texture, Pixels)>,
    /// The images for the engine to pack, each as the sprite that shows all of it.
    pub(super) loose: Vec<(Sprite, Pixels)>,
    /// Where the engine that holds the sheet has put the reductions of its sprites.
    pub(super) reductions: Vec<Place>,
    /// Each sprite as a clip of one frame, in file order.
    stills: Vec<Clip>,
    sprites: HashMap<SmolStr, usize>,
    /// Sprites by their names less the file extension.
    stems: HashMap<SmolStr, usize>,
    clips: HashMap<SmolStr, Clip>,
}

impl SpriteSheet {
    /// An empty sheet, which markup calls `name`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            textures: Vec::new(),
            loose: Vec::new(),
            reductions: Vec::new(),
            stills: Vec::new(),
            sprites: HashMap::default(),
            stems: HashMap::default(),
            clips: HashMap::default(),
        }
    }

    /// The sheet's name. That of a file is its stem, and that of a folder its whole name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Adds an image for sprites to lie in. The engine uploads it when it is given the sheet.
    pub fn add_texture(&mut self, pixels: Pixels, filter: Filter) -> Texture {
        let texture = Texture { id: TextureId::unique(), size: pixels.size(), filter };
        self.textures.push((texture, pixels));
        texture
    }

    /// Adds a sprite that is an image of its own. The engine packs it onto a page that it shares
    /// with others, so take the sprite from the sheet that the engine holds, not from this one.
    pub fn add_image(&mut self, name: &str, pixels: Pixels, filter: Filter) {
        let texture = Texture { id: TextureId::unique(), size: pixels.size(), filter };
        self.loose.push((Sprite::whole(texture), pixels));
        self.push(name, Sprite::whole(texture));
    }

    /// Adds a sprite at the next index. Of two with one name, the first keeps the name.
    pub fn add_sprite(&mut self, name: &str, sprite: Sprite) -> Result<(), SheetError> {
        if !sprite.is_sound() {
            return Err(self.error(SheetErrorKind::BadFrame(name.to_owned())));
        }
        self.push(name, sprite);
        Ok(())
    }

    /// Adds a looping clip of sprites that are already in the sheet, each with its duration.
    /// The frames are lined up by their [pivots](Sprite::pivot).
    pub fn add_clip<'a>(
        &mut self,
        name: &str,
        frames: impl IntoIterator<Item = (&'a str, Duration)>,
    ) -> Result<(), SheetError> {
        self.add_clip_with(name, frames, Playback::default())
    }

    /// Like [`add_clip`](Self::add_clip), with a direction and a number of passes.
    pub fn add_clip_with<'a>(
        &mut self,
        name: &str,
        frames: impl IntoIterator<Item = (&'a str, Duration)>,
        playback: Playback,
    ) -> Result<(), SheetError> {
        let unknown = |frame: &str| SheetErrorKind::UnknownFrame {
            clip: name.to_owned(),
            frame: frame.to_owned(),
        };
        let mut found = Vec::new();
        for (frame, duration) in frames {
            let index = self.index_of(frame).ok_or_else(|| self.error(unknown(frame)))?;
            found.push((index, duration));
        }
        self.push_clip(name, &found, playback);
        Ok(())
    }

    /// The sprite called `name`, with or without the file extension that packers leave on.
    pub fn sprite(&self, name: &str) -> Option<&Sprite> {
        self.still(name)?.frames()[0].sprite()
    }

    /// The clip called `name`, or else the sprite of that name as a clip of one frame.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.get(name).or_else(|| self.still(name))
    }

    /// Every sprite with its name, in file order.
    pub fn sprites(&self) -> impl Iterator<Item = (&str, &Sprite)> {
        let frames = self.stills.iter().map(|still| &still.frames()[0]);
        frames.filter_map(|frame| Some((frame.name(), frame.sprite()?)))
    }

    /// Every clip with its name, in no particular order.
    pub fn clips(&self) -> impl Iterator<Item = (&str, &Clip)> {
        self.clips.iter().map(|(name, clip)| (name.as_str(), clip))
    }

    /// The names of its sprites and clips, without file extensions, in no order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.keys().map(|name| without_image_extension(name).unwrap_or(name))
    }

    pub(crate) fn stills(&self) -> &[Clip] {
        &self.stills
    }

    pub(crate) fn still(&self, name: &str) -> Option<&Clip> {
        Some(&self.stills[self.index_of(name)?])
    }

    /// Adds `sprite` as a loose image, with `pixels` in place of the texels in its area.
    #[cfg(feature = "sheet-files")]
    pub(super) fn add_copy(&mut self, name: &str, mut sprite: Sprite, pixels: Pixels) {
        let texture = Texture { id: TextureId::unique(), size: pixels.size(), ..sprite.texture };
        let whole = Sprite::whole(texture);
        (sprite.texture, sprite.area) = (texture, whole.area);
        self.loose.push((whole, pixels));
        self.push(name, sprite);
    }

    /// Adds a clip of the sprites at these indices.
    pub(super) fn push_clip(&mut self, name: &str, frames: &[(usize, Duration)], how: Playback) {
        let frames = frames.iter().filter_map(|&(index, duration)| {
            let frame = &self.stills.get(index)?.frames()[0];
            Some((frame.name().into(), *frame.sprite()?, duration))
        });
        self.clips.extend(Clip::played(frames.collect(), how).map(|clip| (name.into(), clip)));
    }

    /// Every sprite, as often as clips repeat it.
    pub(super) fn sprites_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        self.stills.iter_mut().chain(self.clips.values_mut()).flat_map(Clip::sprites_mut)
    }

    /// The names of the sprites and the clips, as they were given.
    pub(super) fn keys(&self) -> impl Iterator<Item = &str> {
        self.sprites.keys().chain(self.clips.keys()).map(SmolStr::as_str)
    }

    fn push(&mut self, name: &str, sprite: Sprite) {
        let index = self.stills.len();
        self.stills.push(Clip::still(name.into(), sprite));
        self.sprites.entry(name.into()).or_insert(index);
        if let Some(stem) = without_image_extension(name) {
            self.stems.entry(stem.into()).or_insert(index);
        }
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        let index = self.sprites.get(name).or_else(|| self.stems.get(name));
        index.or_else(|| self.sprites.get(without_image_extension(name)?)).copied()
    }

    fn error(&self, kind: SheetErrorKind) -> SheetError {
        SheetError { name: self.name.to_string(), kind }
    }
}

pub(super) fn without_image_extension(name: &str) -> Option<&str> {
    const EXTENSIONS: [&str; 11] =
        ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tga", "psd", "svg", "ase", "aseprite"];
    let (stem, extension) = name.rsplit_once('.')?;
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension)).then_some(stem)
}
