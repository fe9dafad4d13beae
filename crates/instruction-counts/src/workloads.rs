//! What is counted. Each workload sets itself up, and then does its work inside [`counted`].

use crate::chat_text;
use anyhow::Result;
use quadtext::{ChatLog, Color, Document, Engine, Font, Label, SpriteSheet, Style, Wave, markup};
use std::hint::black_box;
use std::time::Duration;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../quadtext-cli");
const MESSAGES: usize = 1000;
const FRAME: Duration = Duration::from_millis(16);

pub struct Workload {
    pub name: &'static str,
    pub run: fn() -> Result<()>,
}

pub const WORKLOADS: [Workload; 10] = [
    Workload { name: "warm-english", run: || warm_english(Style::new()) },
    Workload {
        name: "warm-outlined",
        run: || warm_english(Style::new().outline(Color::BLACK, 1.0)),
    },
    Workload { name: "warm-chinese", run: warm_chinese },
    Workload { name: "warm-markup", run: warm_markup },
    Workload { name: "cold-english", run: || cold(Engine::new(), &chat_text::english(200)) },
    Workload { name: "cold-chinese", run: cold_chinese },
    Workload { name: "idle-labels", run: idle_labels },
    Workload { name: "wave", run: wave },
    Workload { name: "outlined-fade", run: outlined_fade },
    Workload { name: "chat-log", run: chat_log },
];

/// callgrind is told to count only inside a function of this name.
#[inline(never)]
fn counted(work: &mut dyn FnMut()) {
    black_box(work)();
    // Keeps the call from becoming a jump, after which callgrind would not see the return.
    black_box(());
}

fn frame(label: &mut Label, engine: &mut Engine, now: Duration) {
    black_box(label.draw(engine, now));
    black_box(engine.end_frame());
}

fn show_all(messages: &[String], label: &mut Label, engine: &mut Engine) {
    for message in messages {
        label.set_text(message);
        frame(label, engine, Duration::ZERO);
    }
}

/// Messages whose words and glyphs have all been seen.
fn warm(mut engine: Engine, style: Style, messages: &[String]) -> Result<()> {
    let mut label = Label::default().width(400.0).style(style);
    show_all(messages, &mut label, &mut engine);
    counted(&mut || show_all(messages, &mut label, &mut engine));
    Ok(())
}

/// A fresh engine's first messages, which it shapes and rasterises.
fn cold(mut engine: Engine, messages: &[String]) -> Result<()> {
    counted(&mut || show_all(messages, &mut Label::default().width(400.0), &mut engine));
    Ok(())
}

fn chinese_font() -> Result<Font> {
    Ok(Font::open(format!("{ASSETS}/fonts/NotoSansCJKsc-Regular.otf"))?)
}

fn warm_english(style: Style) -> Result<()> {
    warm(Engine::new(), style, &chat_text::english(MESSAGES))
}

fn warm_chinese() -> Result<()> {
    let font = chinese_font()?;
    warm(Engine::with_fonts(font.clone()), Style::new(), &chat_text::chinese(MESSAGES, &font))
}

fn cold_chinese() -> Result<()> {
    let font = chinese_font()?;
    cold(Engine::with_fonts(font.clone()), &chat_text::chinese(200, &font))
}

/// Each message has a coloured name, an image that is shown smaller than its texels, and a link.
fn warm_markup() -> Result<()> {
    let (mut engine, mut label) = (Engine::new(), Label::default().width(400.0));
    engine.add_sprites(SpriteSheet::open(format!("{ASSETS}/assets/demo.json"))?);
    let tagged = |text| format!("<#8cf>Tank</color>: {text} <sprite=gem> <a href=item:7>[Gem]</a>");
    let sources: Vec<_> = chat_text::english(MESSAGES).into_iter().map(tagged).collect();
    let (parser, mut document) = (markup::Parser::new(), Document::default());
    let mut show_all = || {
        for source in &sources {
            parser.parse_into(source, &mut document).expect("it is within the limit");
            label.set_document(&document);
            frame(&mut label, &mut engine, Duration::ZERO);
        }
    };
    show_all();
    counted(&mut show_all);
    Ok(())
}

/// Frames in which none of 200 labels changes.
fn idle_labels() -> Result<()> {
    let mut engine = Engine::new();
    let mut labels: Vec<_> = chat_text::english(200).into_iter().map(Label::new).collect();
    let mut frames = |count| {
        for _ in 0..count {
            for label in &mut labels {
                black_box(label.draw(&mut engine, Duration::ZERO));
            }
            black_box(engine.end_frame());
        }
    };
    frames(2);
    counted(&mut || frames(100));
    Ok(())
}

/// Frames of a paragraph whose glyphs all move.
fn wave() -> Result<()> {
    let (mut engine, style) = (Engine::new(), Style::new().effect(Wave::default()));
    let mut label = Label::new(chat_text::english(4).join(" ")).width(400.0).style(style);
    frame(&mut label, &mut engine, Duration::ZERO);
    counted(&mut || (1..=100).for_each(|count| frame(&mut label, &mut engine, FRAME * count)));
    Ok(())
}

/// A paragraph with an outline fades out. Its first frame blends it into tiles.
fn outlined_fade() -> Result<()> {
    let (mut engine, style) = (Engine::new(), Style::new().outline(Color::BLACK, 1.0));
    let mut label = Label::new(chat_text::english(4).join(" ")).width(400.0).style(style);
    frame(&mut label, &mut engine, Duration::ZERO);
    counted(&mut || {
        for count in 1..30 {
            label.set_opacity(1.0 - count as f32 / 30.0);
            frame(&mut label, &mut engine, FRAME * count);
        }
    });
    Ok(())
}

/// Frames that each bring one message to a full view.
fn chat_log() -> Result<()> {
    let (mut engine, mut log) = (Engine::new(), ChatLog::new((400.0, 300.0)));
    let messages = chat_text::english(200);
    let mut show_all = || {
        for message in &messages {
            log.append(message.as_str()).expect("it is within the limit");
            black_box(log.draw(&mut engine, Duration::ZERO));
            black_box(engine.end_frame());
        }
    };
    show_all();
    counted(&mut show_all);
    Ok(())
}
