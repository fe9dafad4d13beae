//! Our nodes and Bevy's, each in an app of its own. The times include all else that Bevy does.

use crate::timing::{Contestant, LABELS, TARGET, WIDTH, position};
use crate::{FONT, FONT_SIZE};
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::render_resource::{PollType, TextureFormat};
use bevy::render::renderer::RenderDevice;
use bevy::render::{Render, RenderApp, RenderPlugin, RenderSystems};
use bevy_quadtext::{QuadtextPlugin, RichText};
use std::time::{Duration, Instant};

pub struct Nodes {
    app: App,
    nodes: Vec<Entity>,
    set_text: fn(EntityWorldMut<'_>, &str),
}

/// When the render world had prepared the last frame.
#[derive(Resource)]
struct Prepared(Instant);

impl Nodes {
    pub fn bevys() -> Self {
        let mut app = start(|_: &mut App| {});
        let font =
            app.world_mut().resource_mut::<Assets<Font>>().add(Font::from_bytes(FONT.to_vec()));
        let font = TextFont { font: font.into(), ..TextFont::from_font_size(FONT_SIZE) };
        let nodes = spawn(&mut app, (Text::default(), font));
        Self {
            app,
            nodes,
            set_text: |mut node, text| text.clone_into(&mut node.get_mut::<Text>().unwrap().0),
        }
    }

    pub fn ours() -> Self {
        let mut app = start(QuadtextPlugin);
        let nodes = spawn(&mut app, RichText::default());
        Self {
            app,
            nodes,
            set_text: |mut node, text| node.get_mut::<RichText>().unwrap().set_text(text),
        }
    }
}

fn start(plugin: impl Plugin) -> App {
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: None, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<bevy::log::LogPlugin>();
    let mut app = App::new();
    app.add_plugins((plugins, plugin));
    let note = |mut prepared: ResMut<Prepared>| prepared.0 = Instant::now();
    app.sub_app_mut(RenderApp)
        .insert_resource(Prepared(Instant::now()))
        .add_systems(Render, note.after(RenderSystems::Prepare).before(RenderSystems::Render));
    app.finish();
    app.cleanup();
    let image =
        Image::new_target_texture(TARGET[0], TARGET[1], TextureFormat::Rgba8UnormSrgb, None);
    let image = app.world_mut().resource_mut::<Assets<Image>>().add(image);
    app.world_mut().spawn((
        Camera2d,
        IsDefaultUiCamera,
        Msaa::Off,
        RenderTarget::Image(image.into()),
    ));
    app
}

fn spawn(app: &mut App, text: impl Bundle + Clone) -> Vec<Entity> {
    let node = |[left, top]: [f32; 2]| Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width: px(WIDTH),
        ..default()
    };
    let root = app.world_mut().spawn(Node::default()).id();
    (0..LABELS)
        .map(|index| {
            app.world_mut().spawn((text.clone(), node(position(index)), ChildOf(root))).id()
        })
        .collect()
}

impl Contestant for Nodes {
    fn frame(&mut self, edits: &[(usize, &str)]) -> [Duration; 2] {
        let start = Instant::now();
        for &(label, text) in edits {
            (self.set_text)(self.app.world_mut().entity_mut(self.nodes[label]), text);
        }
        self.app.update();
        let whole = start.elapsed();
        let world = self.app.sub_app(RenderApp).world();
        world
            .resource::<RenderDevice>()
            .poll(PollType::wait_indefinitely())
            .expect("the device was lost");
        [world.resource::<Prepared>().0 - start, whole]
    }
}
