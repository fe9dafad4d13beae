//! Awkward text at two lengths, through the whole pipeline. Ten times the input may cost at most
//! fifteen times the time and the memory; the run fails if it costs more. An argument picks a row.

use quadtext::markup::{Dialect, Parser};
use quadtext::{Engine, Font, Fonts, Label, Overflow};
use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

const COUNTS: [usize; 2] = [10_000, 100_000];
const MOST_GROWTH: f64 = 15.0;

/// A name, what comes first, and what is repeated, with `§` for its number.
const UNITY: &[(&str, &str, &str)] = &[
    ("words", "", "word "),
    ("one word", "", "w"),
    ("spaces", "a", " "),
    ("newlines", "", "\n"),
    ("tabs", "", "a\t"),
    ("ligatures", "", "ffi"),
    ("soft hyphens", "", "a\u{ad}"),
    ("digits", "", "1,"),
    ("ideographs", "", "中文"),
    ("Thai", "", "ภาษา"),
    ("Thai non-words", "", "ฆ"),
    ("Arabic word", "", "ب"),
    ("Thai repeats", "ก", "ๆ"),
    ("drawn-out Thai", "มา", "ก"),
    ("Chinese quotes", "中", "“"),
    ("Turkish capitals", "<uppercase>", "iά"),
    ("overlaid lines", "<line-height=0>", "<link=§>a</link>\n"),
    ("alignments in a line", "", "<margin=1>b</margin>a "),
    ("conjuncts", "", "क्"),
    ("jamo", "", "\u{1100}"),
    ("mixed directions", "", "a א "),
    ("open brackets", "א", "("),
    ("bracket pairs", "א", "(a)"),
    ("brackets on neutrals", "a א", "()"),
    ("quotes and spaces", "", "« "),
    ("nested isolates", "", "\u{2067}"),
    ("first-strong isolates", "", "\u{2068}!"),
    ("isolate pairs", "א", "\u{2066}a\u{2069}"),
    ("embeddings", "", "\u{202b}a\u{202a}"),
    ("marks", "a", "\u{301}"),
    ("nuktas", "क", "\u{93c}"),
    ("coloured marks", "a", "<#f00>\u{301}</color>\u{301}"),
    ("sized marks", "a", "<size=9>\u{301}</size>\u{301}"),
    ("joiners", "a", "\u{200d}"),
    ("word joiners", "", "a\u{2060} "),
    ("joined emoji", "", "👩\u{200d}"),
    ("flags", "", "🇩🇪"),
    ("coloured flags", "", "<#f00>🇩</color>🇪"),
    ("missing glyphs", "", "\u{10a00}"),
    ("controls", "", "\u{1}"),
    ("angle brackets", "", "<"),
    ("open tags", "", "<b>"),
    ("stray closers", "", "</b>"),
    ("crossed tags", "", "<b><i>a</b>b</i>"),
    ("unclosed quotes", "", "<link=\"a "),
    ("noparse", "", "<noparse>"),
    ("colours", "", "<#f00>a</color>b"),
    ("underlined links", "", "<a href=§>a</a> "),
    ("links in one word", "", "<link=§>a</link>"),
    ("images", "", "<quad size=9 />"),
    ("unknown sprites", "", "<sprite name=§>"),
    ("gaps", "", "<space=0>"),
    ("gaps and letters", "", "a<space=-9>"),
    ("rules and pages", "", "<hr><page>"),
    ("no breaks", "<nobr>", "a b "),
    ("justified", "<align=justified>", "a b\t"),
    ("effects", "<wave><outline><shadow>", "word "),
    ("sizes", "", "<size=12.§>a</size>"),
    ("huge sizes", "", "<size=999.§>W</size>"),
    ("languages", "", "<lang=x§>a</lang>"),
    ("families", "", "<font=§>a</font>"),
];

const GODOT: &[(&str, &str, &str)] = &[
    ("square brackets", "", "["),
    ("open urls", "", "[url=a "),
    ("open images", "", "[img]"),
    ("buttons", "", "[B]"),
    ("mistakes", "", "[wave a='"),
    ("JSON urls", "", "[url={\"a"),
    ("indents", "", "[indent]a"),
    ("fades", "", "[fade]ab[/fade]"),
    ("features", "", "[otf=ss01=§]a[/otf]"),
];

fn main() -> ExitCode {
    let godot = GODOT.iter().map(|shape| (Dialect::BbCode, shape));
    let shapes = UNITY.iter().map(|shape| (Dialect::Unity, shape)).chain(godot);
    let wanted = std::env::args().nth(1);
    let is_linear = match shapes.clone().find(|(_, shape)| Some(shape.0) == wanted.as_deref()) {
        Some((dialect, &shape)) => print_row(dialect, shape),
        None => {
            println!("| Text | ms | Growth | MiB | Growth |\n|---|---|---|---|---|");
            shapes.filter(|(_, shape)| !passes_alone(shape.0)).count() == 0
        }
    };
    if is_linear { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Each row has a process to itself. After other rows the allocator would hold enough memory for the
/// short text, and only the long one would pay for new pages.
fn passes_alone(name: &str) -> bool {
    Command::new(std::env::current_exe().unwrap()).arg(name).status().unwrap().success()
}

/// Returns whether the growth is within the bound.
fn print_row(dialect: Dialect, (name, start, unit): (&str, &str, &str)) -> bool {
    let (parser, fonts) = (Parser::new().dialect(dialect), fonts());
    let [small, large] = COUNTS.map(|count| cost(&source(start, unit, count), &parser, &fonts));
    let [time, memory] = [0, 1].map(|measure| large[measure] / small[measure]);
    let is_linear = time.max(memory) <= MOST_GROWTH;
    let mark = if is_linear { "" } else { " too steep" };
    println!("| {name} | {:.1} | {time:.1}× | {:.1} | {memory:.1}× |{mark}", large[0], large[1]);
    is_linear
}

fn fonts() -> Fonts {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/quadtext-cli/fonts");
    let mut paths: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    let others = paths.iter().filter_map(|path| Font::open(path).ok());
    Fonts::embedded().as_slice().iter().cloned().chain(others).collect()
}

fn source(start: &str, unit: &str, count: usize) -> String {
    let units = (0..count).map(|number| unit.replace('§', &format!("{number:06}")));
    std::iter::once(start.to_owned()).chain(units).collect()
}

/// The least of three times in milliseconds, and the peak heap in MiB.
fn cost(source: &str, parser: &Parser, fonts: &Fonts) -> [f64; 2] {
    let runs = (0..3).map(|_| {
        let start = Instant::now();
        let heap = allocation_counter::measure(|| use_in_every_way(source, parser, fonts));
        [start.elapsed().as_secs_f64() * 1e3, heap.bytes_max as f64 / f64::from(1 << 20)]
    });
    runs.min_by(|a, b| a[0].total_cmp(&b[0])).unwrap()
}

fn use_in_every_way(source: &str, parser: &Parser, fonts: &Fonts) {
    let mut engine = Engine::with_fonts(fonts.clone());
    let mut label = Label::new(parser.parse(source).unwrap()).width(400.0);
    label.draw(&mut engine, Duration::ZERO);

    let layout = label.layout(&mut engine);
    let (middle, len) = (layout.size() / 2.0, layout.document().text().len());
    black_box((layout.link_at(middle), layout.image_at(middle), layout.selection_rects(0..len)));
    black_box((layout.word_range(layout.offset_at(middle)), layout.caret_rect(len)));
    black_box((layout.shaped().min_content_width(), layout.document().plain_text()));
    label.set_reveal(len / 2);

    label.set_height(100.0);
    for (width, overflow) in [
        (None, Overflow::Visible),
        (Some(1.0), Overflow::Pages),
        (Some(400.0), Overflow::Shrink { min_size: 4.0 }),
    ] {
        label.set_width(width);
        label.set_overflow(overflow);
        black_box(label.measure(&mut engine));
    }
}
