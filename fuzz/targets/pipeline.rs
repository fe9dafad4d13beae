//! Markup through a label and a chat log, under any settings and any input from the pointer.
#![no_main]

use arbitrary::Arbitrary;
use quadtext::markup::Parser;
use quadtext::*;
use quadtext_fuzz::{DIALECTS, check_mesh, draw, engine};
use std::time::Duration;

#[derive(Arbitrary, Debug)]
struct Case<'a> {
    dialect: u8,
    /// What is done before each frame.
    frames: [[Step; 4]; 3],
    markup: &'a [u8],
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Step {
    Width(Option<Number>),
    Height(Option<Number>),
    Size(Number),
    Scale(Number),
    Opacity(Number),
    Spacing(Number),
    Scroll(Number),
    Position(Number, Number),
    Overflow(u8, Number),
    MaxLines(u8),
    Page(u8),
    Reveal(u8),
    Time(Duration),
    Input(u8, Number, Number),
}

/// Random bits are seldom a length that anyone would use.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Number {
    Pixels(u8),
    Fraction(u8),
    Extreme(u8),
    Any(f32),
}

impl Number {
    fn get(self) -> f32 {
        const EXTREMES: [f32; 7] =
            [0.0, -1.0, 1e-44, f32::MAX, f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
        match self {
            Self::Pixels(count) => count.into(),
            Self::Fraction(count) => f32::from(count) / 60.0,
            Self::Extreme(choice) => pick(&EXTREMES, choice),
            Self::Any(number) => number,
        }
    }
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let parser = Parser::new().dialect(pick(&DIALECTS, case.dialect)).decode_escapes();
    let document = parser.parse(&String::from_utf8_lossy(case.markup)).unwrap();
    let mut scene = Scene {
        engine: engine(),
        label: Label::new(document.clone()).selectable(true),
        log: ChatLog::new((120.0, 60.0)).capacity(2),
        now: Duration::ZERO,
    };
    for steps in case.frames {
        steps.into_iter().for_each(|step| scene.take(step));
        scene.log.append(document.clone()).ok();
        scene.draw();
    }
});

struct Scene {
    engine: Engine,
    label: Label,
    log: ChatLog,
    now: Duration,
}

impl Scene {
    fn take(&mut self, step: Step) {
        let Self { engine, label, log, now } = self;
        match step {
            Step::Width(width) => {
                label.set_width(width.map(Number::get));
                log.set_size((width.map_or(120.0, Number::get), log.bounds().height()));
            }
            Step::Height(height) => {
                label.set_height(height.map(Number::get));
                log.set_size((log.bounds().width(), height.map_or(60.0, Number::get)));
            }
            Step::Size(size) => {
                label.set_style(Style::new().size(size.get()));
                log.set_style(Style::new().size(size.get()));
            }
            Step::Scale(scale) => engine.set_scale(scale.get()),
            Step::Opacity(opacity) => {
                label.set_opacity(opacity.get());
                log.set_opacity(opacity.get());
            }
            Step::Spacing(pixels) => {
                log.set_spacing(pixels.get());
                log.set_bubble(Bubble::solid(Color::BLACK).padding((pixels.get(), pixels.get())));
            }
            Step::Scroll(Number::Fraction(count)) => log.scroll_to_fraction(count as f32 / 255.0),
            Step::Scroll(pixels) => log.scroll_by(-pixels.get()),
            Step::Position(x, y) => {
                label.set_position((x.get(), y.get()));
                log.set_position((x.get(), y.get()));
            }
            Step::Overflow(choice, min_size) => {
                use Overflow::*;
                let shrink = Shrink { min_size: min_size.get() };
                label.set_overflow(pick(&[Clip, Truncate, Ellipsis, Pages, shrink], choice));
            }
            Step::MaxLines(count) => label.set_max_lines(usize::from(count % 4)),
            Step::Page(page) => label.set_page(page.into()),
            Step::Reveal(count) => {
                let revealed = label.set_reveal(usize::from(count));
                assert_eq!(revealed.text().len(), revealed.range().len());
            }
            Step::Time(time) => *now = time,
            Step::Input(choice, x, y) => self.point(choice, (x.get(), y.get())),
        }
    }

    fn point(&mut self, choice: u8, point: (f32, f32)) {
        use Input::*;
        let mouse = Pointer::mouse(point).clicks(u32::from(choice / 64));
        let touch = Press(Pointer::touch(point));
        let inputs = [Move(mouse), Press(mouse), Release(mouse), touch, FocusNext, SelectAll];
        self.label.handle(pick(&inputs, choice));
        self.log.handle(pick(&inputs, choice));

        let layout = self.label.layout(&mut self.engine);
        let (text, offset) = (layout.document().text(), layout.offset_at(point));
        assert!(text.is_char_boundary(offset));
        assert!(layout.image_at(point).is_none_or(|image| image.offset < text.len()));
        layout.caret_rect(offset);
        for range in [layout.word_range(offset), layout.line_range(offset)] {
            assert!(text.get(range.clone()).is_some());
            layout.selection_rects(range);
        }
    }

    fn draw(&mut self) {
        let drawn = self.log.draw(&mut self.engine, self.now);
        check_mesh(drawn.text);
        check_mesh(drawn.sprites);
        draw(&mut self.label, &mut self.engine, self.now);
        self.label.selected_text();
        self.log.selected_text();
    }
}

fn pick<T: Copy>(choices: &[T], choice: u8) -> T {
    choices[usize::from(choice) % choices.len()]
}
