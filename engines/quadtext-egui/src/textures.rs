//! The engine's textures as egui's. Both use premultiplied sRGB, so no colour is converted.

use egui::{Color32, ColorImage, Context, TextureHandle, TextureOptions};
use foldhash::HashMap;
use quadtext::glam::UVec2;
use quadtext::{Filter, TexelFormat, Texture, TextureId, TextureUpdate, TextureUpdates};

#[derive(Default)]
pub(crate) struct Textures(HashMap<TextureId, Entry>);

struct Entry {
    handle: TextureHandle,
    /// `None` until it has its size.
    options: Option<TextureOptions>,
}

impl Textures {
    pub fn apply(&mut self, context: &Context, updates: &TextureUpdates) {
        for update in updates.iter() {
            match update {
                TextureUpdate::Create(texture) => self.create(context, texture),
                TextureUpdate::Write { id, origin, size, pixels } => {
                    if let Some(Entry { handle, options: Some(options) }) = self.0.get_mut(&id) {
                        let image = to_image(id.format(), size, pixels);
                        handle.set_partial(to_array(origin), image, *options);
                    }
                }
                TextureUpdate::Free(id) => drop(self.0.remove(&id)),
            }
        }
    }

    /// egui's name for a texture.
    pub fn id(&mut self, context: &Context, id: TextureId) -> egui::TextureId {
        match id {
            TextureId::Host(number, _) => egui::TextureId::User(number),
            managed => self.entry(context, managed).handle.id(),
        }
    }

    /// A mesh names a new page before the end of the pass tells its size, so it starts as one texel.
    fn entry(&mut self, context: &Context, id: TextureId) -> &mut Entry {
        self.0.entry(id).or_insert_with(|| {
            let clear = ColorImage::filled([1, 1], Color32::TRANSPARENT);
            Entry {
                handle: context.load_texture("quadtext", clear, TextureOptions::LINEAR),
                options: None,
            }
        })
    }

    fn create(&mut self, context: &Context, Texture { id, size, filter }: Texture) {
        let limit = context.input(|input| input.max_texture_side);
        if size.max_element() as usize > limit {
            return log::error!("a texture of {size} is past the back end's limit of {limit}");
        }
        let options = match filter {
            Filter::Linear => TextureOptions::LINEAR,
            Filter::Nearest => TextureOptions::NEAREST,
        };
        let entry = self.entry(context, id);
        entry.handle.set(ColorImage::filled(to_array(size), Color32::TRANSPARENT), options);
        entry.options = Some(options);
    }
}

/// egui has only RGBA textures, but an engine that was set up for another renderer sends masks too.
fn to_image(format: TexelFormat, size: UVec2, pixels: &[u8]) -> ColorImage {
    if format == TexelFormat::Alpha8 {
        let white = |&alpha| Color32::from_rgba_premultiplied(alpha, alpha, alpha, alpha);
        ColorImage::new(to_array(size), pixels.iter().map(white).collect())
    } else {
        ColorImage::from_rgba_premultiplied(to_array(size), pixels)
    }
}

fn to_array(texels: UVec2) -> [usize; 2] {
    texels.to_array().map(|length| length as usize)
}
