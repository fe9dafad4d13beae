//! Keeps the renderer's textures in step with the sheets that an engine holds.

use super::{Sprite, SpriteSheet};
use crate::Rect;
use crate::texture::{Pixels, Place, SharedPages, Texture, TextureId, TextureUpdates};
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
        let mut moves = HashMap::default();
        for (sprite, pixels) in &mut sheet.loose {
            let old = place(sprite);
            match self.shared.insert(pixels, sprite.texture.filter, updates) {
                Some((page, origin)) => {
                    *sprite = Sprite::new(
                        page,
                        Rect::from_min_size(origin.as_vec2(), sprite.area.size()),
                    );
                    moves.insert(old, *sprite);
                }
                None => self.acquire(sprite.texture, pixels, updates),
            }
        }
        for sprite in sheet.sprites_mut() {
            if let Some(image) = moves.get(&place(sprite)) {
                sprite.texture = image.texture;
                sprite.area = Rect::from_min_size(image.area.min, sprite.area.size());
            }
        }
        Arc::new(sheet)
    }

    pub fn retire(&mut self, sheet: Arc<SpriteSheet>) {
        self.retired.push(sheet);
    }

    /// Gives up the retired sheets' room. `updates` must be those of the next frame.
    pub fn release_retired(&mut self, updates: &mut TextureUpdates) {
        while let Some(sheet) = self.retired.pop() {
            for (texture, _) in &sheet.textures {
                self.release(texture.id, updates);
            }
            for (sprite, _) in &sheet.loose {
                if !self.shared.remove(place(sprite), updates) {
                    self.release(sprite.texture.id, updates);
                }
            }
        }
    }

    pub fn resend(&self, updates: &mut TextureUpdates) {
        self.shared.resend(updates);
        self.whole.values().for_each(|whole| whole.send(updates));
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
