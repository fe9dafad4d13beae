//! quadtext, through the widget that a game uses, with a whole frame for each message.

use super::Contestant;
use crate::workload::{FontBytes, Message, WIDTH};
use quadtext::markup::Parser;
use quadtext::{
    AlphaMode, Document, Engine, Filter, Font, Fonts, Label, Rect, Sprite, SpriteSheet, Texture,
    TextureId,
};
use std::hint::black_box;
use std::time::Duration;

pub struct Quadtext {
    engine: Engine,
    parser: Parser,
    parsed: Document,
    label: Label,
}

pub fn fonts(files: &[FontBytes]) -> Fonts {
    files
        .iter()
        .map(|bytes| Font::from_bytes("font", bytes.clone()).expect("the workload checked it"))
        .collect()
}

impl Quadtext {
    pub fn new(files: &[FontBytes]) -> Self {
        let texture = Texture {
            id: TextureId::Host(0, AlphaMode::Premultiplied),
            size: (32, 32).into(),
            filter: Filter::Linear,
        };
        let mut sheet = SpriteSheet::new("icons");
        sheet
            .add_sprite("coin", Sprite::new(texture, Rect::new(0.0, 0.0, 32.0, 32.0)))
            .expect("it fills its texture");
        let mut engine = Engine::with_fonts(fonts(files));
        engine.add_sprites(sheet);
        Self {
            engine,
            parser: Parser::new(),
            parsed: Document::default(),
            label: Label::default().width(WIDTH),
        }
    }

    fn show(&mut self, message: &Message) {
        match &message.rich {
            Some(rich) => {
                self.parser
                    .parse_into(&rich.markup, &mut self.parsed)
                    .expect("a message is within the limit");
                self.label.set_document(&self.parsed);
            }
            None => self.label.set_text(&message.text),
        }
    }

    fn draw(&mut self) -> usize {
        let drawn = black_box(self.label.draw(&mut self.engine, Duration::ZERO));
        black_box(self.engine.end_frame());
        drawn.text.vertices.len() / 4
    }
}

impl Contestant for Quadtext {
    fn quads(&mut self, message: &Message) -> usize {
        self.show(message);
        self.draw()
    }

    fn rasterize_ahead(&mut self, messages: &[Message]) {
        // Another layouter does the shaping, so the engine's own caches stay cold.
        let mut layouter = self.engine.new_layouter();
        for message in messages {
            self.show(message);
            self.label.layout(&mut layouter);
            self.draw();
        }
    }
}
