//! The app's one engine, and the start and the end of its frame.

use bevy::prelude::*;
use quadtext::{Engine, TexelFormat, TextureUpdates};

/// The engine that draws all of the app's rich text. Insert one of your own for other
/// [options](quadtext::EngineOptions), before the first frame.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct TextEngine(pub Engine);

/// The texture changes of the frame that ended last, for the render world.
#[derive(Resource, Default)]
pub(crate) struct Uploads(pub TextureUpdates);

/// In every frame, since the app may have put in an engine of its own.
pub(crate) fn start_frame(mut engine: ResMut<TextEngine>) {
    engine.bypass_change_detection().set_mask_format(TexelFormat::Alpha8);
}

pub(crate) fn end_frame(mut engine: ResMut<TextEngine>, mut uploads: ResMut<Uploads>) {
    // A change to the engine means that every node is measured again.
    uploads.0.clone_from(engine.bypass_change_detection().end_frame());
}

pub(crate) fn resend_textures(mut engine: ResMut<TextEngine>) {
    engine.bypass_change_detection().resend_textures();
}
