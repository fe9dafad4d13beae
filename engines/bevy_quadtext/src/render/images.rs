//! A bind group for each of the app's [`TextImages`], made anew whenever Bevy replaces its texture.

use super::pipeline::Pipeline;
use super::textures::{self, Source};
use crate::TextImages;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use quadtext::{AlphaMode, Filter, TextureId};

#[derive(Resource, Default)]
pub(super) struct Images(HashMap<TextureId, Entry>);

struct Entry {
    image: AssetId<Image>,
    filter: Filter,
    /// The view that was last looked at. It has no bind group if it cannot be sampled.
    view: Option<TextureViewId>,
    bind_group: Option<BindGroup>,
}

impl Images {
    pub fn bind_group(&self, id: TextureId) -> Option<&BindGroup> {
        self.0.get(&id)?.bind_group.as_ref()
    }
}

pub(super) fn extract(listed: Extract<Res<TextImages>>, mut images: ResMut<Images>) {
    images.0.retain(|id, entry| {
        let is_same =
            |(image, filter): &(Handle<_>, _)| (image.id(), *filter) == (entry.image, entry.filter);
        listed.0.get(id).is_some_and(is_same)
    });
    for (&id, &(ref image, filter)) in &listed.0 {
        images.0.entry(id).or_insert(Entry {
            image: image.id(),
            filter,
            view: None,
            bind_group: None,
        });
    }
}

pub(super) fn bind(
    mut images: ResMut<Images>,
    loaded: Res<RenderAssets<GpuImage>>,
    pipeline: Res<Pipeline>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    for (&id, entry) in &mut images.0 {
        let image = loaded.get(entry.image);
        let view = image.map(|image| image.texture_view.id());
        if std::mem::replace(&mut entry.view, view) == view {
            continue;
        }
        entry.bind_group = image.and_then(|image| {
            if !can_sample(&image.texture, &device) {
                error!("the image for {id:?} is not one 2D layer in a format that can be filtered");
                return None;
            }
            let layout = cache.get_bind_group_layout(&pipeline.layout);
            let source = source(id, entry.filter, &image.texture);
            Some(textures::bind(
                &image.texture.create_view(&default()),
                source,
                &layout,
                &device,
                &queue,
            ))
        });
    }
}

fn can_sample(texture: &Texture, device: &RenderDevice) -> bool {
    let filterable = TextureSampleType::Float { filterable: true };
    texture.dimension() == TextureDimension::D2
        && (texture.depth_or_array_layers(), texture.sample_count()) == (1, 1)
        && texture.usage().contains(TextureUsages::TEXTURE_BINDING)
        && texture.format().sample_type(None, Some(device.features())) == Some(filterable)
}

fn source(id: TextureId, filter: Filter, texture: &Texture) -> Source {
    use TextureFormat::{Rg11b10Ufloat, Rgb9e5Ufloat, Rgba16Float, Rgba32Float};
    let format = texture.format();
    let is_float = matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat | Rgb9e5Ufloat);
    Source {
        is_straight: matches!(id, TextureId::Host(_, AlphaMode::Straight)).into(),
        is_linear: (is_float || format.is_srgb()).into(),
        is_nearest: (filter == Filter::Nearest).into(),
        last_level: texture.mip_level_count() - 1,
        ..default()
    }
}
