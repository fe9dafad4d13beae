//! [quadtext]'s rich text in Bevy: [`RichText`] and [`ChatView`] are UI nodes, and [`WorldText`]
//! stands in a 2D or 3D world. Fonts and sheets are [assets](TextAssets), and a click on a link
//! triggers a [`LinkClick`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_quadtext::{QuadtextPlugin, RichText};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, QuadtextPlugin))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn(Camera2d);
//!         commands.spawn(RichText::new("Hello"));
//!     })
//!     .run();
//! ```

mod assets;
mod chat;
mod engine;
mod images;
mod label;
mod measure;
mod node;
mod painting;
mod picking;
mod pointer;
mod render;
mod resolution;
mod surplus;
mod world;

pub use quadtext;

pub use assets::{Sheet, SheetSettings, TextAssets};
pub use chat::ChatView;
pub use engine::TextEngine;
pub use images::TextImages;
pub use label::RichText;
pub use pointer::LinkClick;
pub use world::WorldText;

use bevy::camera::visibility::VisibilitySystems;
use bevy::picking::PickingSystems;
use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy::ui::widget::update_image_content_size_system;

/// Lays out, draws and picks rich text. Add it after `DefaultPlugins`.
#[derive(Default)]
pub struct QuadtextPlugin;

/// The systems in [`PostUpdate`] that measure and draw rich text. Edit it before them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct QuadtextSystems;

impl Plugin for QuadtextPlugin {
    fn build(&self, app: &mut App) {
        let measure = (assets::sync_fonts, assets::sync_sheets, measure::set_measures)
            .chain()
            .in_set(UiSystems::Content)
            .after(update_image_content_size_system);
        let draw = (
            engine::start_frame,
            measure::set_widths,
            node::draw::<RichText>,
            node::draw::<ChatView>,
            resolution::follow_cameras,
            world::draw,
            painting::release_surplus,
            engine::end_frame,
        )
            .chain()
            .after(UiSystems::PostLayout)
            .after(VisibilitySystems::VisibilityPropagate)
            .after(VisibilitySystems::UpdateFrusta);
        app.init_asset::<Sheet>()
            .init_asset_loader::<assets::Loader>()
            .init_resource::<TextEngine>()
            .init_resource::<TextAssets>()
            .init_resource::<TextImages>()
            .init_resource::<engine::Uploads>()
            .add_systems(
                PreUpdate,
                (
                    picking::pick.in_set(PickingSystems::Backend),
                    pointer::translate.in_set(PickingSystems::Last),
                ),
            )
            .add_systems(PostUpdate, (measure, draw).in_set(QuadtextSystems));
        render::add_to(app);
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Page;
