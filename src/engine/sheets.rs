//! Adding, replacing and removing sprites while the game runs. Labels follow when next drawn.

use super::Engine;
use crate::{Filter, Pixels, Sprite, SpriteSheet, Sprites};
use std::time::Duration;

impl Engine {
    /// The sheets.
    pub fn sprites(&self) -> &Sprites {
        &self.layouter.sprites
    }

    /// Adds a sheet after the others, and queues its images for upload. Returns it as the engine
    /// holds it, with its loose images moved onto shared pages.
    pub fn add_sprites(&mut self, sheet: SpriteSheet) -> &SpriteSheet {
        let sheet = self.pictures.upload(sheet);
        self.layouter.sprites.push(sheet)
    }

    /// Puts a sheet in the place of the first one of the same name, or else adds it.
    pub fn replace_sprites(&mut self, sheet: SpriteSheet) {
        let sheet = self.pictures.upload(sheet);
        let sprites = &mut self.layouter.sprites;
        match sprites.position(sheet.name()) {
            Some(index) => self.pictures.sheets.retire(sprites.swap(index, Some(sheet))),
            None => _ = sprites.push(sheet),
        }
    }

    /// Removes the first sheet called `name`, and returns whether there was one. Its textures last
    /// through this frame; fill again any mesh of your own that shows it.
    pub fn remove_sprites(&mut self, name: &str) -> bool {
        let sprites = &mut self.layouter.sprites;
        let Some(index) = sprites.position(name) else { return false };
        self.pictures.sheets.retire(sprites.swap(index, None));
        true
    }

    /// A white sprite that has no name and is always there. [Fill](crate::Mesh::fill) with it and a
    /// [tint](crate::Fill::tint) for backgrounds, bars and scrollbars.
    pub fn solid_sprite(&mut self) -> Sprite {
        *self.solid.get_or_insert_with(|| {
            let (mut sheet, white) =
                (SpriteSheet::new(""), Pixels::from_rgba((1, 1), vec![255; 4]));
            sheet.add_image("white", white.expect("it is one texel"), Filter::Linear);
            let sheet = self.pictures.upload(sheet);
            *sheet.sprite("white").expect("it was just added")
        })
    }

    /// Makes `alias` stand for the sprite or clip called `name`, which is not itself taken as an
    /// alias. It hides any sprite that is called `alias`.
    pub fn set_sprite_alias(&mut self, alias: &str, name: &str) {
        self.layouter.sprites.set_alias(alias, Some(name));
    }

    /// Makes `alias` an ordinary name again.
    pub fn remove_sprite_alias(&mut self, alias: &str) {
        self.layouter.sprites.set_alias(alias, None);
    }

    /// Sets how long each frame of an image such as `<quad name=a#b>` shows: 0.2 s to begin with.
    pub fn set_frame_interval(&mut self, interval: Duration) {
        self.layouter.sprites.set_frame_interval(interval);
    }
}
