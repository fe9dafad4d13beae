//! Keeps the engine's fonts and sheets equal to the listed assets, as they load, reload and go.

mod loader;

pub(crate) use loader::Loader;
pub use loader::{Sheet, SheetSettings};

use crate::TextEngine;
use bevy::prelude::*;
use quadtext::Fonts;

/// The fonts and sheets that rich text may use. Text shows at once, and again as each arrives.
#[derive(Resource, Clone, Debug, Default)]
pub struct TextAssets {
    /// Bevy's own font assets: the primary font first, then its fallbacks. Those that the
    /// [`TextEngine`] has besides, such as the embedded font, come after them.
    pub fonts: Vec<Handle<Font>>,
    /// In the order in which a sprite's name is looked up.
    pub sheets: Vec<Handle<Sheet>>,
}

/// The font assets that the engine has been given.
#[derive(Default)]
pub(crate) struct GivenFonts {
    /// The id of each one's bytes.
    blobs: Vec<u64>,
    /// How many of the engine's fonts, from the first, came from them.
    faces: usize,
}

pub(crate) fn sync_fonts(
    listed: Res<TextAssets>,
    assets: Res<Assets<Font>>,
    mut engine: ResMut<TextEngine>,
    mut given: Local<GivenFonts>,
) {
    let loaded = listed.fonts.iter().filter_map(|handle| Some((handle, assets.get(handle)?)));
    let blobs = loaded.clone().map(|(_, font)| font.data.id());
    if blobs.clone().eq(given.blobs.iter().copied()) {
        return;
    }
    let new: Vec<_> = loaded.flat_map(|(handle, font)| faces(handle, font)).collect();
    let others = engine.fonts().as_slice().iter().skip(given.faces);
    let fonts: Fonts = new.iter().chain(others).cloned().collect();
    engine.set_fonts(fonts);
    *given = GivenFonts { blobs: blobs.collect(), faces: new.len() };
}

fn faces(handle: &Handle<Font>, font: &Font) -> Vec<quadtext::Font> {
    let name = handle.path().map_or_else(|| handle.id().to_string(), ToString::to_string);
    quadtext::Font::collection_from_bytes(&name, font.data.clone())
        .inspect_err(|error| error!("{error}"))
        .unwrap_or_default()
}

pub(crate) fn sync_sheets(
    listed: Res<TextAssets>,
    assets: Res<Assets<Sheet>>,
    mut events: MessageReader<AssetEvent<Sheet>>,
    mut engine: ResMut<TextEngine>,
    mut given: Local<Vec<(AssetId<Sheet>, String)>>,
) {
    if events.is_empty() && !listed.is_changed() {
        return;
    }
    let events: Vec<_> = events.read().collect();
    let loaded: Vec<_> = listed
        .sheets
        .iter()
        .filter_map(|handle| Some((handle.id(), assets.get(handle)?)))
        .collect();
    let is_current = |id, given| id == given && !events.iter().any(|event| event.is_modified(id));
    let mut kept =
        loaded.iter().zip(&*given).take_while(|(new, old)| is_current(new.0, old.0)).count();
    // The engine removes the first sheet of a name, so earlier ones of that name must go too.
    while let Some(first) = given[..kept]
        .iter()
        .position(|(_, name)| given[kept..].iter().any(|(_, other)| name == other))
    {
        kept = first;
    }
    for (_, name) in given.drain(kept..) {
        engine.remove_sprites(&name);
    }
    for &(id, sheet) in &loaded[kept..] {
        given.push((id, engine.add_sprites(sheet.0.clone()).name().to_owned()));
    }
}
