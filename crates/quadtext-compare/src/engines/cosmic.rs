//! cosmic-text, with its shape-run cache and one reused line.

use super::Contestant;
use super::quads::Quads;
use crate::workload::{FontBytes, Message, SIZE, WIDTH};
use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{
    Attrs, AttrsList, BufferLine, Ellipsize, FontSystem, Hinting, LineEnding, Shaping, Wrap,
};
use std::hash::BuildHasher;
use std::sync::Arc;

pub struct Cosmic {
    fonts: FontSystem,
    line: BufferLine,
    quads: Quads,
}

impl Cosmic {
    pub fn new(files: &[FontBytes]) -> Self {
        let mut database = Database::new();
        for bytes in files {
            let faces = database.load_font_source(Source::Binary(Arc::new(bytes.clone())));
            faces.into_iter().skip(1).for_each(|later| database.remove_face(later));
        }
        let primary = database.faces().next().map(|face| face.families[0].0.clone());
        database.set_sans_serif_family(primary.unwrap_or_default());
        let line =
            BufferLine::new("", LineEnding::None, AttrsList::new(&Attrs::new()), Shaping::Advanced);
        Self {
            fonts: FontSystem::new_with_locale_and_db("en-US".to_owned(), database),
            line,
            quads: Quads::default(),
        }
    }
}

impl Contestant for Cosmic {
    fn quads(&mut self, message: &Message) -> usize {
        self.line.set_text(&message.text, LineEnding::None, AttrsList::new(&Attrs::new()));
        let (wrap, tab_width) = (Wrap::WordOrGlyph, 8);
        let lines = self.line.layout(
            &mut self.fonts,
            SIZE,
            Some(WIDTH),
            wrap,
            Ellipsize::None,
            None,
            tab_width,
            Hinting::Disabled,
        );
        for (line, row) in lines.iter().zip(1..) {
            for glyph in &line.glyphs {
                // Its font ids are opaque, so this is the cheapest way to a number.
                let font = foldhash::fast::FixedState::default().hash_one(glyph.font_id);
                let position = [
                    glyph.x + glyph.x_offset * SIZE,
                    row as f32 * SIZE + glyph.y - glyph.y_offset * SIZE,
                ];
                self.quads.push(font, glyph.glyph_id.into(), position, [255; 4]);
            }
        }
        self.quads.finish()
    }
}
