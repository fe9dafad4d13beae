//! A game that runs for long: chat in two languages, emoji, tweened sizes and changes of scale.

use crate::support::*;
use crate::tag_spec;
use fastrand::Rng;
use quadtext::glam::Vec2;
use quadtext::preview::Picture;
use quadtext::*;
use std::collections::VecDeque;
use std::time::Duration;

const FRAMES_A_SECOND: u32 = 30;
const VIEW: Vec2 = Vec2::new(400.0, 600.0);
const EMOTES: [&str; 6] = ["smile", "sword", "gem", "wave", "coin", "fire"];

struct Game {
    screen: Screen,
    random: Rng,
    messages: [Vec<String>; 2],
    /// One plain, and one with bubbles, an outline and a shadow.
    logs: [ChatLog; 2],
    /// Each brings new characters, and stays for minutes.
    signs: VecDeque<Label>,
    title: Label,
    /// With the times at which they appeared.
    damage: VecDeque<(Label, Duration)>,
    /// The scale that the display's is on its way to.
    wanted_scale: f32,
}

fn new_screen(format: TexelFormat) -> Screen {
    let mut screen = Screen::new(tag_spec::engine(options()).unwrap());
    screen.engine.set_mask_format(format);
    screen
}

impl Game {
    fn new(messages: [Vec<String>; 2], format: TexelFormat) -> Self {
        let fancy = Style::new().outline(RED, 1.0).shadow(BLUE, (1.0, 1.0));
        let mut logs = [ChatLog::new(VIEW), ChatLog::new(VIEW).style(fancy)];
        logs[1].set_bubble(Bubble::solid(Color::rgb(20, 40, 20)));
        let (signs, damage, title) = (VecDeque::new(), VecDeque::new(), Label::new("Victory 胜利"));
        Self {
            screen: new_screen(format),
            random: Rng::with_seed(1),
            messages,
            logs,
            signs,
            title,
            damage,
            wanted_scale: 1.0,
        }
    }

    fn message(&mut self) -> Document {
        let (random, mut builder) = (&mut self.random, DocumentBuilder::default());
        let lines = &self.messages[random.usize(..2)];
        let mut text = lines[random.usize(..lines.len())].clone();
        text.extend((random.u8(..5) == 0).then(|| random.char('😀'..='🙄')));
        builder.text(&text);
        if random.u8(..4) == 0 {
            builder.image(Image::sprite(EMOTES[random.usize(..6)]));
        }
        builder.build()
    }

    fn update(&mut self, frame: u32, now: Duration) {
        let mut every = |seconds: f32| self.random.f32() * seconds * (FRAMES_A_SECOND as f32) < 1.0;
        let [chats, signs, hits, zooms] = [0.4, 3.0, 0.5, 45.0].map(&mut every);
        if chats {
            let message = self.message();
            self.logs[self.random.usize(..2)].append(message).unwrap();
        }
        if signs {
            let (text, size) = (self.message(), self.random.u8(12..28));
            self.signs.push_front(
                Label::new(text).style(Style::new().size(f32::from(size))).width(VIEW.x),
            );
            self.signs.truncate(30);
        }
        if hits {
            self.damage.push_back((Label::new(self.random.u32(1..9999).to_string()), now));
        }
        self.damage.retain(|&(_, since)| now - since < Duration::from_secs(1));
        for (label, since) in &mut self.damage {
            let age = (now - *since).as_secs_f32();
            label.set_style(Style::new().size(20.0 + 30.0 * age).outline(Color::BLACK, 2.0));
            label.set_opacity(1.0 - age);
        }
        // The title moves for 25 seconds of each minute.
        if frame / FRAMES_A_SECOND % 60 < 25 {
            self.title.set_style(Style::new().size(48.0 + 5.0 * now.as_secs_f32().sin()));
        }
        if zooms {
            self.wanted_scale = [1.0, 1.25, 1.5, 2.0][self.random.usize(..4)];
            if self.random.bool() {
                self.screen.scale = self.wanted_scale;
            }
        }
        self.screen.scale += (self.wanted_scale - self.screen.scale).clamp(-0.013, 0.013);
    }

    /// Returns the most batches that a log took.
    fn draw(&mut self, now: Duration) -> usize {
        let engine = &mut self.screen.engine;
        engine.set_scale(self.screen.scale);
        let damage = self.damage.iter_mut().map(|(label, _)| label);
        self.signs
            .iter_mut()
            .chain([&mut self.title])
            .chain(damage)
            .for_each(|label| _ = label.draw(engine, now));
        // Some hosts make a label anew in each frame, whose size then cannot be known to move.
        if now.as_secs() % 90 < 10 {
            Label::new("Go")
                .style(Style::new().size(60.0 + 9.0 * now.as_secs_f32().cos()))
                .draw(engine, now);
        }
        let drawn = self.logs.iter_mut().map(|log| log.draw(engine, now));
        drawn.map(|drawn| drawn.text.batches.len() + drawn.sprites.batches.len()).max().unwrap()
    }
}

/// The logs and the signs, in a frame of their own.
fn pictures(
    screen: &mut Screen,
    logs: &mut [ChatLog],
    signs: &mut VecDeque<Label>,
    now: Duration,
) -> Vec<Picture> {
    screen.engine.set_scale(screen.scale);
    let logs: Vec<_> = logs.iter_mut().map(|log| log.draw(&mut screen.engine, now)).collect();
    let signs: Vec<_> = signs.iter_mut().map(|sign| sign.draw(&mut screen.engine, now)).collect();
    screen.end_frame();
    let logs = logs.iter().map(|log| ([log.text, log.sprites], VIEW));
    let signs = signs.iter().map(|sign| ([sign.text, sign.sprites], sign.layout.size() + 1.0));
    logs.chain(signs)
        .map(|(meshes, size)| screen.render(meshes, size, Vec2::ZERO, Color::BLACK))
        .collect()
}

/// Plays for `seconds`, and compares with a fresh engine after about every `sample_seconds`.
fn soak(messages: [Vec<String>; 2], format: TexelFormat, seconds: u32, sample_seconds: u32) {
    let mut game = Game::new(messages, format);
    let (mut frames_at_rest, mut samples, mut most_batches, mut most_bytes) = (0, 0, 0, 0);
    for frame in 0..seconds * FRAMES_A_SECOND {
        let (now, scale) = (Duration::from_secs(1) * frame / FRAMES_A_SECOND, game.screen.scale);
        game.update(frame, now);
        frames_at_rest = if game.screen.scale == scale { frames_at_rest + 1 } else { 0 };
        most_batches = most_batches.max(game.draw(now));
        most_bytes = most_bytes.max(game.screen.engine.atlas_bytes());
        assert!(
            most_batches <= 8 && most_bytes <= options().atlas_bytes,
            "{most_batches} and {most_bytes} at {now:?}"
        );

        if frames_at_rest > 6 && frame + 10 >= (samples + 1) * sample_seconds * FRAMES_A_SECOND {
            let Game { screen, logs, signs, .. } = &mut game;
            let mut fresh = new_screen(TexelFormat::Rgba8).at_scale(screen.scale);
            let expected = pictures(&mut fresh, &mut logs.clone(), &mut signs.clone(), now);
            for (actual, expected) in pictures(screen, logs, signs, now).iter().zip(&expected) {
                // Overlapping quads of one colour may change places, which changes how they round.
                assert!(difference(actual, expected) <= 1, "at {now:?}");
            }
            samples += 1;
        } else {
            game.screen.end_frame();
        }
    }
    let count = rasterized(&game.screen.engine);
    println!(
        "{format:?}: {samples} samples, at most {most_batches} batches and {most_bytes} bytes, {count} glyphs"
    );
    assert!(samples + 1 >= seconds / sample_seconds);
}

#[test]
fn half_a_minute_of_play_leaves_the_atlas_healthy() {
    let (all, mut random) = (han(3000), Rng::with_seed(2));
    let chinese = (0..200).map(|_| (0..12).map(|_| all[random.usize(..3000)]).collect()).collect();
    let english = include_str!("../../LICENSE-MIT").lines().map(str::to_owned).collect();
    soak([chinese, english], TexelFormat::Rgba8, 30, 30);
}

#[test]
#[ignore = "needs chat files in $QUADTEXT_DATA, and takes minutes without optimisation"]
fn real_chat_for_an_hour_leaves_the_atlas_healthy() {
    let data = std::env::var("QUADTEXT_DATA").unwrap();
    let read = |language| std::fs::read_to_string(format!("{data}/chat/{language}.txt")).unwrap();
    let messages =
        ["zh", "en"].map(|language| read(language).lines().map(str::to_owned).collect::<Vec<_>>());
    for format in [TexelFormat::Rgba8, TexelFormat::Alpha8] {
        soak(messages.clone(), format, 3600, 120);
    }
}
