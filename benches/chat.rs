//! What a frame of a chat log costs, by what changed in it, at two lengths of history.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use quadtext::markup::Template;
use quadtext::*;
use std::hint::black_box;
use std::time::Duration;

const WORDS: [&str; 12] = [
    "anyone", "up", "for", "the", "raid", "tonight", "selling", "potions", "gg", "need", "a",
    "healer",
];

/// A thousand messages of 2 to 18 words, each after a name that is a link. Longer logs repeat them.
fn messages() -> Vec<Document> {
    let template = Template::new("<link=player:{name}><color=#8cf>{name}</color></link>: {text}");
    let mut random = fastrand::Rng::with_seed(1);
    let message = |number| {
        let words: Vec<_> = (0..random.usize(2..=18)).map(|_| WORDS[random.usize(..12)]).collect();
        template.fill(&[("name", &format!("player{number}")), ("text", &words.join(" "))]).unwrap()
    };
    (0..1_000).map(message).collect()
}

fn frames(criterion: &mut Criterion) {
    /// Takes the number of the frame, and a message that it may add.
    type Change = fn(&mut ChatLog, usize, &Document);
    let changes: [(&str, Change); 6] = [
        ("append", |log, _, message| {
            log.scroll_to_bottom();
            log.append(message.clone()).unwrap();
        }),
        ("scroll", |log, frame, _| log.scroll_by([7.0, -7.0][frame / 1_000 % 2])),
        // Somewhere in the middle half, and far from the last place.
        ("jump", |log, frame, _| log.scroll_to_fraction(0.25 + (frame * 191 % 499) as f32 / 998.0)),
        ("resize", |log, frame, _| log.set_size((400.0 - (frame % 2 * 60) as f32, 300.0))),
        ("filter", |log, frame, _| log.set_channels(Channels::Only(vec![frame as u32 % 2]))),
        ("idle", |_, _, _| ()),
    ];
    let (mut engine, messages) = (Engine::new(), messages());
    let mut group = criterion.benchmark_group("chat");
    for count in [1_000, 100_000] {
        let mut full = ChatLog::new((400.0, 300.0)).capacity(count);
        for (message, channel) in
            messages.iter().cycle().zip([0, 1].into_iter().cycle()).take(count)
        {
            full.append(Message::new(message.clone()).channel(channel)).unwrap();
        }
        // The same messages are in view at both lengths.
        let middle = full.ids().nth(count / 2_000 * 1_000 + 400).unwrap();
        full.scroll_to_message(middle);
        for (name, change) in changes {
            let (mut log, mut frame) = (full.clone(), 0);
            log.draw(&mut engine, Duration::ZERO);
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter(|| {
                    frame += 1;
                    change(&mut log, frame, &messages[frame % messages.len()]);
                    assert_eq!(log.draw(&mut engine, Duration::ZERO).changes.any(), name != "idle");
                    engine.end_frame();
                })
            });
        }
        full.draw(&mut engine, Duration::ZERO);
        let mut heights = (0..300).cycle();
        group.bench_function(BenchmarkId::new("hit", count), |bencher| {
            bencher.iter(|| {
                full.handle(Input::Move(Pointer::mouse((20.0, heights.next().unwrap() as f32))));
                black_box(full.attention().cursor)
            })
        });
    }
}

criterion_group!(benches, frames);
criterion_main!(benches);
