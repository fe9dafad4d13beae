//! Runs each example in `docs/tags.md`. The comment in its row lists what must hold, most often
//! against the same text with no tags.

use crate::support::*;
use crate::tag_spec;
use quadtext::preview::Picture;
use quadtext::*;

struct Shown {
    label: Label,
    layout: Layout,
    picture: Picture,
}

fn show(screen: &mut Screen, document: Document) -> Shown {
    let mut label = Label::new(document).width(tag_spec::WIDTH);
    let picture = screen.show(&mut label, START);
    Shown { layout: label.layout(&mut screen.engine).clone(), label, picture }
}

fn holds(check: &str, tagged: &mut Shown, plain: &Shown, screen: &mut Screen) -> bool {
    let (name, argument) = check.split_once(' ').unwrap_or((check, ""));
    let numbers: Vec<f32> = argument.split(' ').filter_map(|number| number.parse().ok()).collect();
    let is = |actual: f32, index: usize| (actual - numbers[index]).abs() < 0.1;
    let (layout, last_line) = (&tagged.layout, tagged.layout.lines().last().unwrap());
    let ids = |layout: &Layout| {
        layout
            .glyph_runs()
            .flat_map(|run| run.glyphs.iter().map(move |glyph| (run.font, glyph.id)))
            .collect::<Vec<_>>()
    };
    let heights = || glyphs(layout).into_iter().map(|glyph| last_line.baseline - glyph.position.y);
    match name {
        "unchanged" => tagged.picture == plain.picture,
        "restyles" => tagged.picture != plain.picture && glyphs(layout) == glyphs(&plain.layout),
        "wider" => layout.size().x > plain.layout.size().x + 1.0,
        "narrower" => layout.size().x < plain.layout.size().x - 1.0,
        "taller" => layout.size().y > plain.layout.size().y + 1.0,
        "shorter" => layout.size().y < plain.layout.size().y - 1.0,
        "bolder" => ink(&tagged.picture) > ink(&plain.picture) * 1.1,
        "fainter" => ink(&tagged.picture) < ink(&plain.picture) * 0.9,
        "rises" => heights().any(|height| height > 1.0),
        "sinks" => heights().any(|height| height < -1.0),
        "glyphs" => ids(layout) != ids(&plain.layout),
        "tints" => pixels(&tagged.picture).any(|pixel| pixel.r.abs_diff(pixel.b) > 120),
        "paints" => {
            pixels(&tagged.picture).any(|pixel| Some(pixel) == markup::parse_color(argument))
        }
        "text" => layout.document().text() == argument,
        "last" => line_texts(layout).last() == Some(&argument),
        "lines" => is(layout.lines().len() as f32, 0),
        "justifies" => {
            layout.lines()[0].rect.width() > tag_spec::WIDTH - 0.1
                && last_line.rect.width() < tag_spec::WIDTH - 9.0
        }
        "left" => is(last_line.rect.min.x, 0),
        "right" => is(last_line.rect.max.x, 0),
        "at" => glyphs(layout)
            .iter()
            .any(|glyph| is(glyph.cluster as f32, 0) && is(glyph.position.x, 1)),
        "adds" => is(layout.glyph_runs().filter(|run| run.range.is_empty()).count() as f32, 0),
        "image" => {
            is(image_rects(layout)[0].width(), 0)
                && is(image_rects(layout)[0].height(), 1)
                && ink(&tagged.picture) > 9.0
        }
        "link" => {
            layout
                .link_rects()
                .all(|(_, rect)| layout.link_at(rect.center()).unwrap().target() == argument)
                && layout.link_rects().count() > 0
        }
        "moves" => {
            screen.show(&mut tagged.label, millis(430)) != tagged.picture
                && tagged.label.layout(&mut screen.engine).lines() == layout.lines()
        }
        "pages" => is(
            tagged.label.clone().overflow(Overflow::Pages).layout(&mut screen.engine).page_count()
                as f32,
            0,
        ),
        "action" => tagged.label.set_reveal(100).actions().eq([argument]),
        _ => panic!("no check is called {name:?}"),
    }
}

#[test]
fn each_example_in_the_manual_has_its_effect() {
    let mut screen = Screen::new(tag_spec::engine(options()).unwrap());
    let mut failures = Vec::new();
    for example in tag_spec::examples() {
        let document = tag_spec::parser(example.dialect).parse(example.source).unwrap();
        let plain = show(&mut screen, document.text().into());
        let mut tagged = show(&mut screen, document);
        let leaves_a_tag = tagged.layout.document().text().contains(['<', '=', '/'])
            && !example.source.contains("noparse");
        assert!(!leaves_a_tag && tagged.layout.warnings().count() == 0, "{}", example.source);
        let checks = example
            .row
            .split_once("<!-- ")
            .and_then(|(_, rest)| rest.strip_suffix(" --> |"))
            .unwrap();
        for check in
            checks.split("; ").filter(|check| !holds(check, &mut tagged, &plain, &mut screen))
        {
            failures.push(format!("{}: {check}", example.source));
        }
    }
    assert!(tag_spec::examples().count() > 90 && failures.is_empty(), "{failures:#?}");
}
