//! Sheets as assets. The images that a sheet names are its dependencies, so that editing one
//! reloads it.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use quadtext::{Cells, Filter, SheetLoader, SpriteSheet};
use serde::{Deserialize, Serialize};
use std::io;

/// Sprites and clips, from a packer's file or from a still or animated image.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct Sheet(pub SpriteSheet);

/// How a [`Sheet`] is loaded.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SheetSettings {
    /// Samples the nearest texel, which keeps pixel art sharp.
    pub nearest: bool,
    /// Cuts a still image into a grid of sprites of this width and height.
    pub cell_size: Option<[u32; 2]>,
}

/// It claims no extension, as `.json` and `.png` have other owners. The handle's type picks it.
#[derive(Default, TypePath)]
pub(crate) struct Loader;

impl AssetLoader for Loader {
    type Asset = Sheet;
    type Settings = SheetSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &SheetSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Sheet> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let (loader, path) = (settings.loader(), context.path().clone());
        let mut files = HashMap::<String, Vec<u8>>::new();
        // The library reads without waiting, so each try finds out one more file to fetch.
        loop {
            let mut missing = None;
            let sheet = loader.read(&path.path().to_string_lossy(), &bytes, |name| {
                files.get(name).cloned().ok_or_else(|| {
                    missing = Some(name.to_owned());
                    io::ErrorKind::NotFound.into()
                })
            });
            let Some(name) = missing else { return Ok(Sheet(sheet?)) };
            let file = path.resolve_embed_str(&name.replace('\\', "/"))?;
            files.insert(name, context.read_asset_bytes(file).await?);
        }
    }
}

impl SheetSettings {
    fn loader(&self) -> SheetLoader {
        let mut loader = SheetLoader::new();
        if self.nearest {
            loader = loader.filter(Filter::Nearest);
        }
        if let Some(size) = self.cell_size {
            loader = loader.cells(Cells::new(size));
        }
        loader
    }
}
