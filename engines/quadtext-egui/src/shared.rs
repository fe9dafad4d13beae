//! What a context keeps between passes: the engine, its textures, and each widget that was shown.

use crate::input::Engagement;
use crate::label::KeptLabel;
use crate::surplus::Surplus;
use crate::textures::Textures;
use egui::mutex::Mutex;
use egui::{Context, FullOutput, Id, IdMap, RawInput, ViewportId, ViewportIdMap};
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
        context.plugin_or_default::<Plugin>().lock().shared.clone()
    }
}

/// It uses the hooks on input and output, since only those run for a host that calls
/// [`Context::end_pass`] itself, and in the pass that adds the plugin.
#[derive(Default)]
struct Plugin {
    /// It has a lock of its own, since egui locks every plugin while it adds a widget.
    shared: Arc<Mutex<Shared>>,
    /// The viewports whose passes have begun, innermost last. The output does not say whose it is.
    open: Vec<ViewportId>,
}

impl egui::Plugin for Plugin {
    fn debug_name(&self) -> &'static str {
        "quadtext"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.open.push(input.viewport_id);
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        let Shared { engine, textures, labels, chats } = &mut *self.shared.lock();
        textures.apply(context, engine.end_frame());
        // egui has already taken this pass's changes.
        output.textures_delta.append(context.tex_manager().write().take_delta());
        if let Some(ended) = self.open.pop() {
            labels.sweep(ended, output);
            chats.sweep(ended, output);
        }
    }
}

/// Widgets' state, each for as long as it is shown in every pass of its viewport.
#[derive(Default)]
pub(crate) struct Kept<T>(ViewportIdMap<Widgets<T>>);

#[derive(Default)]
struct Widgets<T> {
    /// With each, whether this pass has shown it.
    states: IdMap<(T, bool)>,
    surplus: Surplus,
}

impl<T: Default> Kept<T> {
    pub fn get(&mut self, viewport: ViewportId, id: Id) -> &mut T {
        let (state, is_shown) = self.0.entry(viewport).or_default().states.entry(id).or_default();
        *is_shown = true;
        state
    }

    fn sweep(&mut self, ended: ViewportId, output: &FullOutput) {
        if let Some(Widgets { states, surplus }) = self.0.get_mut(&ended) {
            let shown = states.len();
            states.retain(|_, (_, is_shown)| std::mem::take(is_shown));
            if surplus.has_lasted(shown) {
                states.shrink_to_fit();
            }
        }
        self.0.retain(|id, _| output.viewport_output.contains_key(id));
    }
}
