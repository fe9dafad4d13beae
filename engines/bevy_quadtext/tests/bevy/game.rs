//! An app with no window, a camera that draws into an image, and a mouse.

use bevy::camera::{CompositingSpace, ImageRenderTarget, NormalizedRenderTarget, RenderTarget};
use bevy::picking::pointer::{Location, PointerAction, PointerId, PointerInput};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::error_handler::RenderErrorHandler;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy_quadtext::{LinkClick, QuadtextPlugin, RichText, TextEngine};
use quadtext::Engine;
use scene::{BACKGROUND, NOW, Row, SIZE, Shot, WIDTH};
use std::path::Path;
use std::time::{Duration, Instant};

pub struct Game {
    pub app: App,
    pub camera: Entity,
    /// One for each row that was last shown.
    pub nodes: Vec<Entity>,
    pub pointer: PointerId,
    target: ImageRenderTarget,
}

#[derive(Resource, Default)]
struct Clicks(Vec<(Entity, String)>);

#[derive(Resource)]
struct ReadBack(Vec<u8>);

impl Game {
    pub fn with(engine: Engine, assets: &Path, camera: impl Bundle) -> Self {
        Self::on_device(default(), engine, assets, camera)
    }

    pub fn on_device(
        settings: WgpuSettings,
        engine: Engine,
        assets: &Path,
        camera: impl Bundle,
    ) -> Self {
        // The primary window is never opened, but picking casts no rays without one.
        let plugins = DefaultPlugins
            .set(RenderPlugin {
                render_creation: settings.into(),
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .set(AssetPlugin { file_path: assets.display().to_string(), ..default() })
            .disable::<bevy::winit::WinitPlugin>()
            .disable::<bevy::log::LogPlugin>()
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, QuadtextPlugin))
            .insert_resource(TextEngine(engine))
            .insert_resource(ClearColor(Color::srgb_u8(BACKGROUND.r, BACKGROUND.g, BACKGROUND.b)))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .insert_resource(RenderErrorHandler(|error, _, _| panic!("{error:?}")))
            .init_resource::<Clicks>()
            .add_observer(|click: On<LinkClick>, mut clicks: ResMut<Clicks>| {
                clicks.0.push((click.entity, click.link.target().to_owned()));
            });
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        app.world_mut().resource_mut::<Time<Virtual>>().advance_to(NOW);
        let camera = app.world_mut().spawn((camera, IsDefaultUiCamera, Msaa::Off)).id();
        let mut game = Self {
            app,
            camera,
            nodes: Vec::new(),
            pointer: PointerId::Mouse,
            target: Handle::default().into(),
        };
        game.set_scale(1.0);
        game
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn set_scale(&mut self, scale_factor: f32) {
        let size = (SIZE * scale_factor).as_uvec2();
        let mut image =
            Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let handle = self.world().resource_mut::<Assets<Image>>().add(image);
        self.target = ImageRenderTarget { handle, scale_factor };
        self.app
            .world_mut()
            .entity_mut(self.camera)
            .insert(RenderTarget::Image(self.target.clone()));
    }

    /// Runs frames until `is_done`. The deadline only keeps a fault from hanging the suite.
    pub fn run_until(&mut self, mut is_done: impl FnMut(&mut World) -> bool) {
        let start = Instant::now();
        while !is_done(self.world()) {
            assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
            self.app.update();
        }
    }

    pub fn shot(&mut self) -> Shot {
        self.settle();
        let readback = Readback::texture(self.target.handle.clone());
        let reader = self
            .world()
            .spawn(readback)
            .observe(|done: On<ReadbackComplete>, mut commands: Commands| {
                commands.insert_resource(ReadBack(done.data.clone()));
            })
            .id();
        self.run_until(|world| world.contains_resource::<ReadBack>());
        self.world().despawn(reader);
        let ReadBack(bytes) = self.world().remove_resource().unwrap();
        Shot::new((SIZE * self.target.scale_factor).as_uvec2().into(), bytes)
    }

    /// Runs frames until every pipeline that they asked for has its shader.
    pub fn settle(&mut self) {
        let start = Instant::now();
        let mut quiet_frames = 0;
        while quiet_frames < 3 {
            assert!(start.elapsed() < Duration::from_secs(120), "a pipeline never compiled");
            self.app.update();
            let render_world = self.app.sub_app(bevy::render::RenderApp).world();
            let cache = render_world.resource::<bevy::render::render_resource::PipelineCache>();
            quiet_frames =
                if cache.waiting_pipelines().next().is_none() { quiet_frames + 1 } else { 0 };
        }
    }

    /// Does each of `actions` with the pointer at `position`, in a frame of its own.
    pub fn point(&mut self, position: impl Into<[f32; 2]>, actions: &[PointerAction]) {
        let target = NormalizedRenderTarget::Image(self.target.clone());
        let location = Location { target, position: position.into().into() };
        for &action in [PointerAction::Move { delta: Vec2::ONE }].iter().chain(actions) {
            self.app.world_mut().write_message(PointerInput::new(
                self.pointer,
                location.clone(),
                action,
            ));
            self.app.update();
        }
    }

    /// Returns each entity that a link's event reached, with the link's target.
    pub fn click(&mut self, position: impl Into<[f32; 2]>) -> Vec<(Entity, String)> {
        self.settle();
        self.point(position, &[PRESS, RELEASE]);
        std::mem::take(&mut self.world().resource_mut::<Clicks>().0)
    }
}

pub const PRESS: PointerAction = PointerAction::Press(PointerButton::Primary);
pub const RELEASE: PointerAction = PointerAction::Release(PointerButton::Primary);

/// A node at a fixed place.
pub fn placed(left: f32, top: f32, width: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width: px(width),
        ..default()
    }
}

impl scene::checks::Host for Game {
    fn new(engine: Engine) -> Self {
        Self::with(engine, Path::new("."), (Camera2d, CompositingSpace::Srgb))
    }

    fn with_engine<R>(&mut self, change: impl FnOnce(&mut Engine) -> R) -> R {
        change(&mut self.world().resource_mut::<TextEngine>())
    }

    fn show(&mut self, rows: &[Row], scale: f32) -> Shot {
        if scale != self.target.scale_factor {
            self.set_scale(scale);
        }
        let world = self.app.world_mut();
        for spare in self.nodes.drain(rows.len().min(self.nodes.len())..) {
            world.despawn(spare);
        }
        self.nodes.extend(
            rows.iter().skip(self.nodes.len()).map(|_| {
                world.spawn(RichText(quadtext::Label::default().style(scene::style()))).id()
            }),
        );
        for (&node, row) in self.nodes.iter().zip(rows) {
            let mut node = world.entity_mut(node);
            node.insert(placed(row.position.x, row.position.y, WIDTH));
            // A node that is left alone must follow its engine and its scale by itself.
            let mut text = node.get_mut::<RichText>().unwrap();
            if text.document() != &row.document {
                text.set_document(&row.document);
            }
        }
        self.shot()
    }
}
