//! Pages that small images share, so that they can share a draw call. Images come and go one by one.

use super::{Filter, Pixels, Texture, TextureId, TextureUpdates};
use crate::Rect;
use crate::bitmap::copy_with_apron;
use etagere::{AllocId, AtlasAllocator, size2};
use foldhash::HashMap;
use glam::UVec2;

const PAGE_SIDE: u32 = 1024;
/// An image with a longer side would leave too little of a page to share.
const LONGEST_SIDE: u32 = PAGE_SIDE / 2 - 2;

/// Names an image on a shared page: the page, and the image's top left texel.
pub(crate) type Place = (TextureId, UVec2);

#[derive(Default)]
pub(crate) struct SharedPages(Vec<Page>);

struct Page {
    texture: Texture,
    allocator: AtlasAllocator,
    images: HashMap<UVec2, (AllocId, Pixels)>,
}

impl SharedPages {
    /// Packs and uploads an image, unless it is too large to share a page.
    pub fn insert(
        &mut self,
        pixels: &Pixels,
        filter: Filter,
        updates: &mut TextureUpdates,
    ) -> Option<(Texture, UVec2)> {
        if pixels.size().max_element() > LONGEST_SIDE {
            return None;
        }
        let mut suitable = self.0.iter_mut().rev().filter(|page| page.texture.filter == filter);
        suitable.find_map(|page| page.insert(pixels, updates)).or_else(|| {
            self.0.push(Page::new(filter, updates));
            self.0.last_mut()?.insert(pixels, updates)
        })
    }

    /// Gives an image's room back, and frees its page if that was the last.
    /// Returns whether the place was on a shared page.
    pub fn remove(&mut self, (id, origin): Place, updates: &mut TextureUpdates) -> bool {
        let Some(index) = self.0.iter().position(|page| page.texture.id == id) else {
            return false;
        };
        let page = &mut self.0[index];
        if let Some((room, _)) = page.images.remove(&origin) {
            page.allocator.deallocate(room);
        }
        if page.images.is_empty() {
            updates.free(self.0.remove(index).texture.id);
        }
        true
    }

    /// The image that holds all of `area` of the page `id`, and the image's top left texel.
    pub fn image_under(&self, id: TextureId, area: Rect) -> Option<(&Pixels, UVec2)> {
        let images = &self.0.iter().find(|page| page.texture.id == id)?.images;
        let holds_area = |&(pixels, origin): &(&Pixels, UVec2)| {
            let image = Rect::from_min_size(origin.as_vec2(), pixels.size().as_vec2());
            image.union(area) == image
        };
        // Most sprites are a whole image, and are found without a search.
        let whole = images.get_key_value(&area.min.as_uvec2());
        whole
            .into_iter()
            .chain(images)
            .map(|(&origin, (_, pixels))| (pixels, origin))
            .find(holds_area)
    }

    pub fn resend(&self, updates: &mut TextureUpdates) {
        for page in &self.0 {
            updates.create(page.texture);
            for (&origin, (_, pixels)) in &page.images {
                write_with_apron(page.texture.id, origin, pixels, updates);
            }
        }
    }
}

impl Page {
    fn new(filter: Filter, updates: &mut TextureUpdates) -> Self {
        let texture = Texture { id: TextureId::unique(), size: UVec2::splat(PAGE_SIDE), filter };
        updates.create(texture);
        let allocator = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        Self { texture, allocator, images: HashMap::default() }
    }

    fn insert(
        &mut self,
        pixels: &Pixels,
        updates: &mut TextureUpdates,
    ) -> Option<(Texture, UVec2)> {
        let size = (pixels.size() + 2).as_ivec2();
        let room = self.allocator.allocate(size2(size.x, size.y))?;
        let origin = UVec2::new(room.rectangle.min.x as u32, room.rectangle.min.y as u32) + 1;
        write_with_apron(self.texture.id, origin, pixels, updates);
        self.images.insert(origin, (room.id, pixels.clone()));
        Some((self.texture, origin))
    }
}

fn write_with_apron(id: TextureId, origin: UVec2, pixels: &Pixels, updates: &mut TextureUpdates) {
    let size = pixels.size() + 2;
    let patch = updates.patch(id, origin - 1, size);
    copy_with_apron(pixels.bytes(), pixels.size(), patch, size.x as usize * 4);
}
