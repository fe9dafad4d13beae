//! A chat window in Bevy. Type a message, scroll, select, and click a link.

use bevy::input::common_conditions::input_just_pressed;
use bevy::input_focus::AutoFocus;
use bevy::input_focus::tab_navigation::{TabGroup, TabIndex, TabNavigationPlugin};
use bevy::prelude::*;
use bevy::text::{EditableText, TextCursorStyle};
use bevy::window::{CursorIcon, SystemCursorIcon};
use bevy_quadtext::quadtext::Cursor;
use bevy_quadtext::{ChatView, LinkClick, QuadtextPlugin, Sheet, TextAssets};

fn main() -> AppExit {
    let window = Window { title: "quadtext".into(), resolution: (480, 360).into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((TabNavigationPlugin, QuadtextPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, (send.run_if(input_just_pressed(KeyCode::Enter)), show_cursor))
        .run()
}

fn set_up(
    mut commands: Commands,
    mut sheets: ResMut<Assets<Sheet>>,
    mut assets: ResMut<TextAssets>,
) {
    // From a file, this is `asset_server.load("emotes.json")`.
    assets.sheets.push(sheets.add(Sheet(scene::emotes())));
    commands.spawn(Camera2d);
    let column = Node {
        width: percent(100),
        height: percent(100),
        flex_direction: FlexDirection::Column,
        padding: px(8).all(),
        row_gap: px(4),
        ..default()
    };
    let log = (ChatView(scene::history()), Node { flex_grow: 1.0, ..default() });
    let field = (
        EditableText::default(),
        TextFont::from_font_size(16.0),
        TextCursorStyle::default(),
        Node { padding: px(2).all(), ..default() },
        BackgroundColor(Color::BLACK),
        (TabIndex(0), AutoFocus),
    );
    commands
        .spawn((column, TabGroup::default(), children![log, field]))
        .observe(|click: On<LinkClick>| println!("clicked {}", click.link.target()));
}

fn send(mut field: Single<&mut EditableText>, mut log: Single<&mut ChatView>) {
    if let Err(error) = scene::say(&mut log, &field.value().to_string()) {
        warn!("{error}");
    }
    field.clear();
}

fn show_cursor(
    mut commands: Commands,
    window: Single<Entity, With<Window>>,
    log: Single<&ChatView>,
) {
    commands.entity(*window).insert(CursorIcon::from(match log.attention().cursor {
        Cursor::Default => SystemCursorIcon::Default,
        Cursor::Hand => SystemCursorIcon::Pointer,
        Cursor::Text => SystemCursorIcon::Text,
    }));
}
