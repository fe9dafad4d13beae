//! A chat window on winit and wgpu. Type a message, scroll, select, and click a link.

mod screen;

use quadtext::glam::Vec2;
use quadtext::{ChatLog, ClickCounter, Cursor, Engine, Input, Label, Pointer};
use screen::Screen;
use std::error::Error;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{
    ElementState, KeyEvent, MouseButton, MouseScrollDelta, StartCause, WindowEvent,
};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{CursorIcon, WindowId};

const MARGIN: f32 = 8.0;
const PROMPT_HEIGHT: f32 = 28.0;

struct Chat {
    screen: Option<Screen>,
    engine: Engine,
    log: ChatLog,
    prompt: Label,
    typed: String,
    mouse: Vec2,
    clicks: ClickCounter,
    start: Instant,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::new();
    engine.add_sprites(scene::emotes());
    let mut chat = Chat {
        screen: None,
        engine,
        log: scene::history(),
        prompt: Label::default(),
        typed: String::new(),
        mouse: Vec2::ZERO,
        clicks: ClickCounter::default(),
        start: Instant::now(),
    };
    Ok(EventLoop::new()?.run_app(&mut chat)?)
}

impl Chat {
    /// Returns when the next frame is due.
    fn draw(&mut self) -> Option<Instant> {
        let Self { screen, engine, log, prompt, typed, start, .. } = self;
        let screen = screen.as_mut()?;
        let (pixels, scale) = (screen.size(), screen.window.scale_factor() as f32);
        let size = Vec2::from(pixels.map(|side| side as f32)) / scale;
        engine.set_scale(scale);
        log.set_position(Vec2::splat(MARGIN));
        log.set_size(size - 2.0 * MARGIN - Vec2::Y * PROMPT_HEIGHT);
        prompt.set_position((MARGIN, size.y - PROMPT_HEIGHT));
        prompt.set_text(&format!("Say: {typed}_"));

        let (drawn, prompt) =
            (log.draw(engine, start.elapsed()), prompt.draw(engine, start.elapsed()));
        let next_change = drawn.next_change;
        let prepared = screen.renderer.prepare(pixels, scale, |list| {
            list.chat(drawn);
            list.label(prompt);
        });
        if let Err(error) = prepared.and(screen.textures.apply(engine.end_frame())) {
            eprintln!("{error}");
        }
        screen.present();
        screen.window.set_cursor(match log.attention().cursor {
            Cursor::Default => CursorIcon::Default,
            Cursor::Hand => CursorIcon::Pointer,
            Cursor::Text => CursorIcon::Text,
        });
        Some(*start + next_change?)
    }

    /// Returns what the event means to the log, if anything.
    fn translate(&mut self, event: WindowEvent, scale: f64) -> Option<Input> {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = <[f32; 2]>::from(position.to_logical::<f32>(scale)).into();
                return Some(Input::Move(Pointer::mouse(self.mouse)));
            }
            WindowEvent::CursorLeft { .. } => return Some(Input::Leave),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                if !state.is_pressed() {
                    return Some(Input::Release(Pointer::mouse(self.mouse)));
                }
                let clicks = self.clicks.press(self.mouse, self.start.elapsed());
                return Some(Input::Press(Pointer::mouse(self.mouse).clicks(clicks)));
            }
            WindowEvent::MouseWheel { delta, .. } => self.log.scroll_by(match delta {
                MouseScrollDelta::LineDelta(_, lines) => -40.0 * lines,
                MouseScrollDelta::PixelDelta(pixels) => -(pixels.y / scale) as f32,
            }),
            WindowEvent::KeyboardInput { event, .. } => self.press_key(&event),
            _ => {}
        }
        None
    }

    fn press_key(&mut self, key: &KeyEvent) {
        match key.logical_key {
            _ if key.state == ElementState::Released => {}
            Key::Named(NamedKey::Enter) => {
                if let Err(error) = scene::say(&mut self.log, &std::mem::take(&mut self.typed)) {
                    eprintln!("{error}");
                }
            }
            Key::Named(NamedKey::Backspace) => drop(self.typed.pop()),
            _ => self
                .typed
                .extend(key.text.iter().flat_map(|text| text.chars()).filter(|c| !c.is_control())),
        }
    }
}

impl ApplicationHandler for Chat {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let screen = self.screen.insert(Screen::open(event_loop).expect("no window or device"));
        screen.textures.connect(&mut self.engine);
        self.engine.resend_textures();
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(screen)) = (cause, &self.screen) {
            screen.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.screen.as_ref().map(|screen| screen.window.clone()) else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                event_loop.set_control_flow(
                    self.draw().map_or(ControlFlow::Wait, ControlFlow::WaitUntil),
                );
            }
            event => {
                let input = self.translate(event, window.scale_factor());
                if let Some(link) = input.and_then(|input| self.log.handle(input)?.link) {
                    println!("clicked {}", link.target());
                }
                window.request_redraw();
            }
        }
    }
}
