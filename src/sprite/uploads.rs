//! Keeps the renderer's textures in step with the sheets that an engine holds.

use super::reductions::Reductions;
use super::texels::SpriteTexels;
use super::{Sprite, SpriteSheet};
use crate::Rect;
use crate::texture::{Filter, Pixels, Place, SharedPages, Texture, TextureId, TextureUpdates};
use foldhash::HashMap;
use glam::UVec2;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct SheetUploads {
    shared: SharedPages,
    whole: BTreeMap<TextureId, WholeTexture>,
    /// Sheets that were removed in this frame, and that meshes drawn in it may still show.
    retired: Vec<Arc<SpriteSheet>>,
}

struct WholeTexture {
    texture: Texture,
    pixels: Pixels,
    /// Clones of a sheet share their textures.
    users: usize,
}

impl SheetUploads {
    /// Queues a sheet's images, and returns it with its loose sprites in their new places.
    pub fn upload(
        &mut self,
        mut sheet: SpriteSheet,
        updates: &mut TextureUpdates,
    ) -> Arc<SpriteSheet> {
        for (texture, pixels) in &sheet.textures {
            self.acquire(*texture, pixels, updates);
        }
        self.pack_loose_images(&mut sheet, updates);
        self.add_reductions(&mut sheet, updates);
        Arc::new(sheet)
    }

    /// The texels of `sprite`, unless it has none or they are the host's.
    pub fn texels_of(&self, &sprite: &Sprite) -> Option<SpriteTexels<'_>> {
        let id = sprite.texture.id;
        let whole = self.whole.get(&id).map(|whole| (&whole.pixels, UVec2::ZERO));
        let (pixels, origin) = whole.or_else(|| self.shared.image_under(id, sprite.area))?;
        let image = Rect::from_min_size(origin.as_vec2(), pixels.size().as_vec2());
        let has_texels = sprite.area.intersection(image) == Some(sprite.area);
        has_texels.then_some(SpriteTexels { sprite, pixels, origin })
    }

    pub fn retire(&mut self, sheet: Arc<SpriteSheet>) {
        self.retired.push(sheet);
    }

    #[inline]
    pub fn has_retired(&self) -> bool {
        !self.retired.is_empty()
    }

    /// Gives up the retired sheets' room. `updates` must be those of the next frame.
    pub fn release_retired(&mut self, updates: &mut TextureUpdates) {
        while let Some(sheet) = self.retired.pop() {
            for (texture, _) in &sheet.textures {
                self.release(texture.id, updates);
            }
            let loose = sheet.loose.iter().map(|(sprite, _)| place(sprite));
            for place in loose.chain(sheet.reductions.iter().copied()) {
                if !self.shared.remove(place, updates) {
                    self.release(place.0, updates);
                }
            }
        }
    }

    pub fn resend(&self, updates: &mut TextureUpdates) {
        self.shared.resend(updates);
        self.whole.values().for_each(|whole| whole.send(updates));
    }

    fn pack_loose_images(&mut self, sheet: &mut SpriteSheet, updates: &mut TextureUpdates) {
        let mut moves = HashMap::default();
        for (sprite, pixels) in &mut sheet.loose {
            let (old, size) = (place(sprite), sprite.area.size());
            let (texture, origin) = self.pack(sprite.texture, pixels, updates);
            *sprite = Sprite::new(texture, Rect::from_min_size(origin.as_vec2(), size));
            moves.insert(old, *sprite);
        }
        for sprite in sheet.sprites_mut() {
            if let Some(image) = moves.get(&place(sprite)) {
                sprite.texture = image.texture;
                sprite.area = Rect::from_min_size(image.area.min, sprite.area.size());
            }
        }
    }

    fn add_reductions(&mut self, sheet: &mut SpriteSheet, updates: &mut TextureUpdates) {
        let own = sheet.textures.iter().map(|(_, pixels)| pixels);
        let images = own.chain(sheet.loose.iter().map(|(_, pixels)| pixels));
        // Sprites may overlap, and a file could name one large area a great many ways.
        let mut texels_left = 2 * images.map(|pixels| pixels.bytes().len() / 4).sum::<usize>();
        let (mut made, mut places) = (HashMap::default(), Vec::new());
        for sprite in sheet.sprites_mut().filter(|sprite| sprite.texture.filter == Filter::Linear) {
            let size = sprite.area.size().as_uvec2();
            if !Reductions::are_worth_making(size) {
                continue;
            }
            let key = (place(sprite), sprite.area.max.ceil().as_uvec2());
            sprite.reductions = *made.entry(key).or_insert_with(|| {
                let texels = self.texels_of(sprite)?;
                texels_left = texels_left.checked_sub(size.as_usizevec2().element_product())?;
                let full = texels.as_packed();
                let (of, pixels) = (full.bounds, Reductions::image(full));
                let alone =
                    Texture { id: TextureId::unique(), size: pixels.size(), ..sprite.texture };
                let (texture, origin) = self.pack(alone, &pixels, updates);
                places.push((texture.id, origin));
                Some(Reductions { texture, origin, source: sprite.texture, of })
            });
        }
        sheet.reductions = places;
    }

    /// Puts an image on a shared page or, if it is too large, into the texture `alone`.
    /// Returns where it is.
    fn pack(
        &mut self,
        alone: Texture,
        pixels: &Pixels,
        updates: &mut TextureUpdates,
    ) -> (Texture, UVec2) {
        self.shared.insert(pixels, alone.filter, updates).unwrap_or_else(|| {
            self.acquire(alone, pixels, updates);
            (alone, UVec2::ZERO)
        })
    }

    fn acquire(&mut self, texture: Texture, pixels: &Pixels, updates: &mut TextureUpdates) {
        let new = || WholeTexture { texture, pixels: pixels.clone(), users: 0 };
        let whole = self.whole.entry(texture.id).or_insert_with(new);
        if whole.users == 0 {
            whole.send(updates);
        }
        whole.users += 1;
    }

    fn release(&mut self, id: TextureId, updates: &mut TextureUpdates) {
        let Some(whole) = self.whole.get_mut(&id) else { return };
        whole.users -= 1;
        if whole.users == 0 {
            self.whole.remove(&id);
            updates.free(id);
        }
    }
}

impl WholeTexture {
    fn send(&self, updates: &mut TextureUpdates) {
        updates.create(self.texture);
        updates.write(self.texture.id, UVec2::ZERO, self.pixels.clone());
    }
}

fn place(sprite: &Sprite) -> Place {
    (sprite.texture.id, sprite.area.min.as_uvec2())
}
