//! Textures in memory, kept up to date from an engine's updates.

use crate::{Filter, Pixels, TexelFormat, Texture, TextureId, TextureUpdate, TextureUpdates};
use foldhash::HashMap;
use glam::{IVec2, UVec2, Vec2, Vec4};

/// The textures that a [`Picture`](super::Picture) samples.
#[derive(Clone, Debug, Default)]
pub struct Textures(HashMap<TextureId, Sampler>);

#[derive(Clone, Debug)]
pub(super) struct Sampler {
    texture: Texture,
    texels: Vec<[u8; 4]>,
}

impl Textures {
    /// Makes the changes that [`Engine::end_frame`](crate::Engine::end_frame) returned.
    pub fn apply(&mut self, updates: &TextureUpdates) {
        for update in updates.iter() {
            match update {
                TextureUpdate::Create(texture) => {
                    // Garish, so that sampling a texel that was never written shows.
                    let texels =
                        vec![[255, 0, 255, 255]; texture.size.x as usize * texture.size.y as usize];
                    self.0.insert(texture.id, Sampler { texture, texels });
                }
                TextureUpdate::Write { id, origin, size, pixels } => {
                    if let Some(sampler) = self.0.get_mut(&id) {
                        sampler.write(origin, size, pixels);
                    }
                }
                TextureUpdate::Free(id) => drop(self.0.remove(&id)),
            }
        }
    }

    /// Stands in for a texture that the host owns.
    pub fn insert(&mut self, id: TextureId, pixels: &Pixels, filter: Filter) {
        let texture = Texture { id, size: pixels.size(), filter };
        self.0.insert(id, Sampler { texture, texels: pixels.bytes().as_chunks().0.to_vec() });
    }

    pub(super) fn get(&self, id: TextureId) -> Option<&Sampler> {
        self.0.get(&id)
    }
}

impl Sampler {
    fn write(&mut self, origin: UVec2, size: UVec2, pixels: &[u8]) {
        let format = self.texture.id.format();
        let rows =
            self.texels.chunks_exact_mut(self.texture.size.x as usize).skip(origin.y as usize);
        for (row, new) in rows.zip(pixels.chunks_exact(size.x as usize * format.bytes())) {
            let row = &mut row[origin.x as usize..][..size.x as usize];
            match format {
                TexelFormat::Rgba8 => row.copy_from_slice(new.as_chunks().0),
                TexelFormat::Alpha8 => {
                    row.iter_mut().zip(new).for_each(|(texel, &alpha)| *texel = [alpha; 4]);
                }
            }
        }
    }

    /// The premultiplied colour at `uv`, each channel from 0 to 255.
    pub fn sample(&self, uv: Vec2) -> Vec4 {
        let at = uv * self.texture.size.as_vec2();
        if self.texture.filter == Filter::Nearest {
            return self.texel(at.floor().as_ivec2());
        }
        // GPUs weigh texels in steps of 1/256, which also absorbs rounding in the UVs.
        let at = ((at - 0.5) * 256.0).round() / 256.0;
        let (corner, weight) = (at.floor().as_ivec2(), at - at.floor());
        let row = |down| {
            let [left, right] =
                [0, 1].map(|across| self.texel(corner.saturating_add(IVec2::new(across, down))));
            left.lerp(right, weight.x)
        };
        row(0).lerp(row(1), weight.y)
    }

    fn texel(&self, at: IVec2) -> Vec4 {
        let at = at.clamp(IVec2::ZERO, self.texture.size.as_ivec2() - 1);
        self.texels[at.y as usize * self.texture.size.x as usize + at.x as usize]
            .map(f32::from)
            .into()
    }
}
