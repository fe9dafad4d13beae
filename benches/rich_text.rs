//! What parsing and shrinking cost beside layout, and what a frame of animation costs.
//!
//! `QUADTEXT_DATA` may name a folder whose `markup` folder has files of one tagged string on each
//! line, named for their dialect: `unity_*`, `ngui_*` or `godot_*`.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use quadtext::markup::{Dialect, Parser};
use quadtext::*;
use std::hint::black_box;
use std::time::Duration;

const QUEST: &str = "The old well behind the mill has run dry, and the miller swears that something down there \
                     is singing at night. Take a rope, a lantern and someone who can swim, and find out what it wants.";

fn markup_files(criterion: &mut Criterion) {
    let Some(folder) = std::env::var_os("QUADTEXT_DATA") else { return };
    let mut strings = Vec::new();
    for entry in
        std::fs::read_dir(std::path::Path::new(&folder).join("markup")).unwrap().map(Result::unwrap)
    {
        let dialect = match entry.file_name().to_string_lossy().split('_').next() {
            Some("ngui") => Dialect::Ngui,
            Some("godot") => Dialect::BbCode,
            _ => Dialect::Unity,
        };
        let parser = Parser::new().dialect(dialect).decode_escapes();
        strings.extend(
            std::fs::read_to_string(entry.path())
                .unwrap()
                .lines()
                .map(|line| (parser.clone(), line.to_owned())),
        );
    }
    let mut document = Document::default();
    criterion.bench_function("markup files/parse", |bencher| {
        bencher.iter(|| {
            strings
                .iter()
                .for_each(|(parser, source)| parser.parse_into(source, &mut document).unwrap())
        });
    });

    let documents: Vec<_> =
        strings.iter().map(|(parser, source)| parser.parse(source).unwrap()).collect();
    let mut engine = Engine::new();
    for font in
        ["CJKsc-Regular.otf", "Arabic-Regular.ttf", "Hebrew-Regular.ttf", "Thai-Regular.ttf"]
    {
        engine.add_font(
            Font::open(format!(
                "{}/crates/quadtext-cli/fonts/NotoSans{font}",
                env!("CARGO_MANIFEST_DIR")
            ))
            .unwrap(),
        );
    }
    let mut label = Label::default().width(400.0);
    let mut lay_out_all = |layouter: &mut Layouter| {
        for document in &documents {
            label.set_document(document);
            black_box(label.layout(layouter));
        }
    };
    criterion.bench_function("markup files/lay out, first time", |bencher| {
        bencher.iter_batched_ref(
            || engine.new_layouter(),
            &mut lay_out_all,
            BatchSize::PerIteration,
        );
    });
    criterion.bench_function("markup files/lay out again", |bencher| {
        bencher.iter(|| lay_out_all(engine.as_mut()))
    });
}

fn shrink(criterion: &mut Criterion) {
    for (name, overflow) in
        [("one layout", Overflow::Visible), ("to fit", Overflow::Shrink { min_size: 6.0 })]
    {
        let (mut engine, mut odd) = (Engine::new(), false);
        let mut label = Label::default()
            .width(200.0)
            .height(100.0)
            .overflow(overflow)
            .style(Style::new().size(24.0));
        criterion.bench_function(&format!("shrink/{name}"), |bencher| {
            bencher.iter(|| {
                odd = !odd;
                label.set_text(&QUEST[..QUEST.len() - usize::from(odd)]);
                black_box(label.layout(&mut engine));
            });
        });
    }
}

fn frames(criterion: &mut Criterion) {
    type Step = fn(&mut Label, u32);
    let outlined = || Style::new().outline(Color::BLACK, 1.0);
    let fade: Step = |label, frame| label.set_opacity(0.99 - (frame % 60) as f32 / 100.0);
    let steps: [(&str, Style, Step); 6] = [
        ("reveal", Style::new(), |label, frame| {
            label.set_reveal(frame as usize % QUEST.len());
        }),
        ("fade", Style::new(), fade),
        ("outlined fade", outlined(), fade),
        ("outlined fade and wave", outlined().effect(Wave::default()), fade),
        ("tween", Style::new(), |label, frame| {
            label.set_style(Style::new().size(20.0 + 5.0 * (frame as f32 / 30.0).sin()));
        }),
        ("wave", Style::new().effect(Wave::default()), |_, _| ()),
    ];
    for (name, style, step) in steps {
        let (mut engine, mut label, mut frame) =
            (Engine::new(), Label::new(QUEST).width(400.0).style(style), 0);
        criterion.bench_function(&format!("frame of/{name}"), |bencher| {
            bencher.iter(|| {
                frame += 1;
                step(&mut label, frame);
                black_box(label.draw(&mut engine, Duration::from_millis(16) * frame));
                black_box(engine.end_frame());
            });
        });
    }
}

criterion_group!(benches, markup_files, shrink, frames);
criterion_main!(benches);
