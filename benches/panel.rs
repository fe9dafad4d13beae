//! What a frame costs in a panel of inventory slots, by what changed in it.

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use quadtext::*;
use std::hint::black_box;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);

fn sprite(number: u64) -> Sprite {
    let id = TextureId::Host(number, AlphaMode::Premultiplied);
    Sprite::whole(Texture { id, size: (64, 64).into(), filter: Filter::Linear })
}

/// Slots in rows of 50. Each is four items, one on another, each with its own texture.
fn inventory(count: usize) -> (Panel, Vec<ItemId>) {
    let mut panel = Panel::new();
    let ids = (0..count).map(|index| {
        let (slot, layer) = (index / 4, index % 4);
        let mut item = Item::default().at((slot as f32 % 50.0 * 44.0, (slot / 50) as f32 * 44.0));
        let (inset, side) = (layer as f32 * 4.0, 40.0 - layer as f32 * 8.0);
        item.mesh
            .fill(&sprite(layer as u64), Rect::new(inset, inset, side, side), Fill::simple())
            .unwrap();
        panel.insert(item)
    });
    let ids = ids.collect();
    assert_eq!(panel.update().calls.len(), 4);
    (panel, ids)
}

/// Each change undoes itself in the next frame.
fn changes(criterion: &mut Criterion) {
    type Change = fn(&mut Item);
    let changes: [(&str, Change, bool); 3] = [
        ("rebuild", |item| item.depth ^= 1, true),
        ("recolor", |item| item.tint.r ^= 255, false),
        ("move", |item| item.transform.translation.x = 1.0 - item.transform.translation.x, false),
    ];
    let mut group = criterion.benchmark_group("panel");
    for count in [1_000, 10_000] {
        let (mut panel, ids) = inventory(count);
        group.bench_function(BenchmarkId::new("idle", count), |bencher| {
            bencher.iter(|| black_box(&mut panel).update().changes.any())
        });
        for (name, change, rebuilds) in changes {
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter(|| {
                    change(panel.get_mut(ids[3]).unwrap());
                    let changes = panel.update().changes;
                    assert!(changes.any() && changes.calls == rebuilds);
                })
            });
        }
    }
}

/// A label of 1,000 emotes among the slots, some of which show another frame at each tick.
fn animation(criterion: &mut Criterion) {
    let mut sheet = SpriteSheet::new("emotes");
    for (name, x) in [("a", 0.0), ("b", 32.0)] {
        sheet.add_sprite(name, sprite(9).cropped(Rect::new(x, 0.0, 32.0, 32.0))).unwrap();
    }
    sheet.add_clip("blink", [("a", TICK), ("b", TICK)]).unwrap();
    let mut engine = Engine::new();
    engine.add_sprites(sheet);

    for animated in [10, 1_000] {
        let text = "<sprite=blink>".repeat(animated) + &"<sprite=a>".repeat(1_000 - animated);
        let mut label = Label::new(markup::parse(&text).unwrap()).width(800.0);
        let (mut panel, _) = inventory(10_000);
        let (item, mut now) = (panel.insert(Item::default()), Duration::ZERO);
        let mut tick = || {
            now += TICK;
            label.draw_in(&mut panel, item, &mut engine, now);
            let changes = panel.update().changes;
            (changes.vertices.iter().map(|range| range.len() / 4).sum::<usize>(), changes.calls)
        };
        tick();
        criterion.bench_function(&format!("panel/animate/{animated}"), |bencher| {
            bencher.iter(|| assert_eq!(tick(), (animated, false), "quads written, calls rebuilt"))
        });
    }
}

criterion_group!(benches, changes, animation);
criterion_main!(benches);
