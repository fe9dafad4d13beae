//! Each stage and the whole, for English, Chinese and Arabic.
//!
//! These repeat the same messages, so they show what a stage costs with warm caches.
//! `quadtext bench` and the comparison crate time text that the engine has not seen.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use quadtext::*;
use std::hint::black_box;
use std::time::Duration;

const MARKUP: &str = "<color=#8cf>Tank</color>: gg <quad name=a#b size=24 width=1 des=0 /> who wants the \
                      <a href=item:42>[Iron Sword]</a>? It is <b>yours</b> for 250";

/// A name, the bundled font for it, and a message.
const SAMPLES: [(&str, Option<&str>, &str); 3] = [
    (
        "en",
        None,
        "The raid starts in five minutes, so repair your gear and bring potions (at least twenty).",
    ),
    (
        "zh",
        Some("NotoSansCJKsc-Regular.otf"),
        "今天打副本，明天休息。请大家带好药水，五分钟以后在门口集合，不要迟到。",
    ),
    (
        "ar",
        Some("NotoSansArabic-Regular.ttf"),
        "تبدأ المعركة بعد خمس دقائق، فأصلحوا دروعكم وأحضروا ما يكفي من الدواء",
    ),
];

const SHAPERS: &[Shaper] = &[
    Shaper::Harfrust,
    #[cfg(feature = "rustybuzz")]
    Shaper::Rustybuzz,
];

const RASTERIZERS: &[Rasterizer] = &[
    Rasterizer::Vello,
    #[cfg(feature = "fontdue")]
    Rasterizer::Fontdue,
];

fn engine(font: Option<&str>, set_up: impl FnOnce(&mut EngineOptions)) -> Engine {
    let open = |name| {
        Font::open(format!("{}/crates/quadtext-cli/fonts/{name}", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
    };
    let mut options = EngineOptions::default();
    set_up(&mut options);
    Engine::with_options(font.map_or_else(Fonts::embedded, |name| open(name).into()), options)
}

fn parse(criterion: &mut Criterion) {
    let (parser, mut document) = (markup::Parser::new(), Document::default());
    let mut group = criterion.benchmark_group("parse");
    group.throughput(Throughput::Bytes(MARKUP.len() as u64));
    group.bench_function("chat", |bencher| {
        bencher.iter(|| parser.parse_into(black_box(MARKUP), &mut document))
    });
}

/// Analysis and shaping, in glyphs and bytes a second.
fn shape(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("shape");
    for (name, font, text) in SAMPLES {
        for (&shaper, (how, cache_bytes)) in SHAPERS
            .iter()
            .flat_map(|shaper| [(shaper, ("whole", 0)), (shaper, ("cached", 1 << 20))])
        {
            let mut layouter = engine(font, |options| {
                (options.shaper, options.shape_cache_bytes) = (shaper, cache_bytes)
            })
            .new_layouter();
            let (document, style, mut shaped) =
                (Document::from(text), Style::new(), ShapedText::default());
            layouter.shape_into(&document, &style, &mut shaped);
            let glyphs = shaped.runs().map(|run| run.glyphs.len() as u64).sum();
            group.throughput(Throughput::ElementsAndBytes {
                elements: glyphs,
                bytes: text.len() as u64,
            });
            group.bench_function(format!("{name}/{shaper:?}/{how}"), |bencher| {
                bencher.iter(|| layouter.shape_into(&document, &style, &mut shaped));
            });
        }
    }
}

fn rasterize(criterion: &mut Criterion) {
    for (name, font, text) in SAMPLES {
        for &rasterizer in RASTERIZERS {
            let (mut engine, mut label) =
                (engine(font, |options| options.rasterizer = rasterizer), Label::new(text));
            criterion.bench_function(&format!("rasterize/{name}/{rasterizer:?}"), |bencher| {
                bencher.iter(|| {
                    engine.resend_textures();
                    black_box(label.draw(&mut engine, Duration::ZERO));
                    black_box(engine.end_frame());
                });
            });
        }
    }
}

/// Each edit runs the stages from one on. It is given the message, and whether this is an odd turn.
fn edit(criterion: &mut Criterion) {
    type Edit = fn(&mut Label, &str, bool);
    let edits: [(&str, Edit); 5] = [
        ("new text", |label, text, odd| {
            label.set_text(if odd {
                text
            } else {
                text.trim_end_matches(|c| c != ' ' && c != '，')
            })
        }),
        ("new width", |label, _, odd| label.set_width(if odd { 400.0 } else { 300.0 })),
        ("new colour", |label, _, odd| {
            label.set_color(if odd { Color::WHITE } else { Color::BLACK })
        }),
        ("move", |label, _, odd| label.set_position((f32::from(odd), 0.0))),
        ("nothing", |_, _, _| ()),
    ];
    for (name, font, text) in SAMPLES {
        for (what, edit) in edits {
            let (mut engine, mut label, mut odd) =
                (engine(font, |_| ()), Label::new(text).width(400.0), false);
            criterion.bench_function(&format!("{what}/{name}"), |bencher| {
                bencher.iter(|| {
                    odd = !odd;
                    edit(&mut label, text, odd);
                    black_box(label.draw(&mut engine, Duration::ZERO));
                });
            });
        }
    }
}

criterion_group!(benches, parse, shape, rasterize, edit);
criterion_main!(benches);
