//! What a context keeps between passes: the engine, its textures, and each widget that was shown.

use crate::input::Engagement;
use crate::label::KeptLabel;
use crate::textures::Textures;
use egui::mutex::Mutex;
use egui::{Context, Id, IdMap, Ui, ViewportId, ViewportIdMap};
use quadtext::Engine;
use std::sync::Arc;

/// Lends out the context's engine, to add fonts and sprites to. Widgets follow when next shown.
/// Showing one inside `change` would deadlock.
pub fn with_engine<R>(context: &Context, change: impl FnOnce(&mut Engine) -> R) -> R {
    change(&mut Shared::of(context).lock().engine)
}

/// Replaces the context's engine, for other fonts or [options](quadtext::EngineOptions).
/// Call it before any rich text is shown in the pass.
pub fn set_engine(context: &Context, engine: Engine) {
    *Shared::of(context).lock() = Shared { engine, ..Shared::default() };
}

#[derive(Default)]
pub(crate) struct Shared {
    pub engine: Engine,
    pub textures: Textures,
    pub labels: Kept<KeptLabel>,
    pub chats: Kept<Engagement>,
}

impl Shared {
    pub fn of(context: &Context) -> Arc<Mutex<Self>> {
        context.plugin_or_default::<Plugin>().lock().0.clone()
    }
}

/// The state has a lock of its own, since egui locks every plugin while it adds a widget.
#[derive(Default)]
struct Plugin(Arc<Mutex<Shared>>);

impl egui::Plugin for Plugin {
    fn debug_name(&self) -> &'static str {
        "quadtext"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let Shared { engine, textures, labels, chats } = &mut *self.0.lock();
        textures.apply(ui.ctx(), engine.end_frame());
        labels.sweep(ui.ctx());
        chats.sweep(ui.ctx());
    }
}

/// Widgets' state, each for as long as it is shown in every pass of its viewport.
#[derive(Default)]
pub(crate) struct Kept<T>(ViewportIdMap<IdMap<(T, bool)>>);

impl<T: Default> Kept<T> {
    pub fn get(&mut self, viewport: ViewportId, id: Id) -> &mut T {
        let (state, is_shown) = self.0.entry(viewport).or_default().entry(id).or_default();
        *is_shown = true;
        state
    }

    fn sweep(&mut self, context: &Context) {
        let current = context.viewport_id();
        if let Some(widgets) = self.0.get_mut(&current) {
            widgets.retain(|_, (_, is_shown)| std::mem::take(is_shown));
        }
        context.input(|input| {
            self.0.retain(|id, _| *id == current || input.raw.viewports.contains_key(id))
        });
    }
}
