//! What a log keeps of its messages, and how much room that takes.

use crate::support::*;
use quadtext::markup::{Rules, Template};
use quadtext::*;

/// The bytes that `fill` leaves allocated, with 16 more for each block, as allocators take.
fn bytes_kept(fill: impl FnOnce()) -> i64 {
    let kept = allocation_counter::measure(fill);
    kept.bytes_current + 16 * kept.count_current
}

#[test]
fn a_stored_message_draws_as_the_document_that_went_in() {
    let long = format!("<link={0}>{0}</link><b>é", "x".repeat(5000));
    let sources = [
        "",
        "plain",
        "<b>a<#f00>b</b><sprite=blink><a href=é>c</a>",
        "<align=right>a<space=20><action=x>b<hr><wave>c",
        &long,
    ];
    let named =
        Template::new("<b>{name}</b>: {text}").rules("text", Rules::new().allow_tags(["u"]));
    let typed = named.fill(&[("name", "אב\u{202e}"), ("text", "1 <u>two")]).unwrap();
    let (mut engine, mut log) = (engine(), ChatLog::new((200.0, 50.0)));
    for document in sources.map(|source| markup::parse(source).unwrap()).into_iter().chain([typed])
    {
        let id = log.append(document.clone()).unwrap();
        let kept = log.document(id).unwrap();
        assert_eq!(kept.plain_text(), document.plain_text());
        let [mut before, mut after] =
            [document, kept].map(|document| Label::new(document).width(200.0));
        let (before, after) = (before.draw(&mut engine, START), after.draw(&mut engine, START));
        assert!((before.text, before.sprites) == (after.text, after.sprites));
    }
}

#[test]
#[ignore = "needs chat/en.txt in $QUADTEXT_DATA"]
fn real_chat_takes_at_most_four_times_its_text() {
    let folder = std::env::var("QUADTEXT_DATA").expect("QUADTEXT_DATA names the data folder");
    let text = std::fs::read_to_string(format!("{folder}/chat/en.txt")).unwrap();
    let lines = || text.lines().cycle().take(100_000);
    let text_bytes = lines().map(str::len).sum::<usize>() as f64;
    let named =
        Template::new("<link=player:{id}><color={color}><b>{name}</b></color></link>: {text}");
    let with_name = |(index, text): (usize, &str)| {
        let (id, color) = ((index % 500).to_string(), format!("#f{:02x}", index % 50));
        named
            .fill(&[
                ("id", &id),
                ("color", &color),
                ("name", &format!("player{id}")),
                ("text", text),
            ])
            .unwrap()
    };
    for kind in ["plain", "named"] {
        let document =
            |line: (usize, &str)| if kind == "plain" { line.1.into() } else { with_name(line) };
        // Always the default rasteriser: fontdue's copy of each font would be counted as the log's.
        let mut engine = engine_with(EngineOptions::default());
        let mut log = ChatLog::new((400.0, 300.0)).capacity(100_000);
        let kept = bytes_kept(|| {
            lines().enumerate().for_each(|line| _ = log.append(document(line)).unwrap());
            log.draw(&mut engine, START);
            engine.end_frame();
            engine.end_frame();
        });
        println!("{kind}: {kept} bytes, {:.2} times the text", kept as f64 / text_bytes);
        assert!(log.len() == 100_000 && kept as f64 <= 4.0 * text_bytes);
    }
}

/// The bytes in use after each tenth of `appends`, every one with new words, Han characters and a
/// colour, and with a frame after every `per_frame`.
fn memory_over(appends: u32, per_frame: u32) -> Vec<i64> {
    let mut options = options();
    (options.atlas_page_side, options.atlas_bytes, options.shape_cache_bytes) =
        (256, 1 << 20, 1 << 16);
    let (mut engine, mut log) = (engine_with(options), ChatLog::new((300.0, 60.0)).capacity(200));
    let (mut random, mut total) = (fastrand::Rng::with_seed(1), 0);
    let template = Template::new("<color={color}><size={size}>{text}");
    let tenths = (0..10).map(|_| {
        total += bytes_kept(|| {
            for index in 0..appends / 10 {
                let letter =
                    |at| if at < 3 { random.char('一'..='龥') } else { random.lowercase() };
                let text: String = (0..12).map(letter).collect();
                let (color, size) = (
                    format!("#{:06x}", random.u32(..1 << 24)),
                    (12.0 + random.f32() * 8.0).to_string(),
                );
                log.append(
                    template.fill(&[("color", &color), ("size", &size), ("text", &text)]).unwrap(),
                )
                .unwrap();
                if index % per_frame == 0 {
                    assert!(!log.draw(&mut engine, START).text.is_empty());
                    engine.end_frame();
                }
            }
        });
        total
    });
    tenths.collect()
}

#[test]
#[ignore = "takes a minute without optimisation"]
fn a_million_appends_leave_memory_flat() {
    let tenths = memory_over(1_000_000, 100);
    println!("bytes after each tenth: {tenths:?}");
    assert!(tenths.iter().all(|&bytes| bytes as f64 <= 1.02 * tenths[0] as f64));
}
