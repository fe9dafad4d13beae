//! epaint, which goes all the way to a mesh by itself. Its cache of whole messages is bypassed,
//! which is quicker for text that it has not seen. Like quadtext, it hints.

use super::Contestant;
use crate::workload::{FontBytes, Message, SIZE, WIDTH};
use epaint::text::{FontData, FontDefinitions, Fonts, LayoutJob, TextOptions};
use epaint::{Color32, FontFamily, FontId};
use std::hint::black_box;
use std::sync::Arc;

pub struct Epaint(Fonts);

impl Epaint {
    pub fn new(files: &[FontBytes]) -> Self {
        let mut definitions = FontDefinitions::empty();
        for (index, bytes) in files.iter().enumerate() {
            definitions.font_data.insert(
                index.to_string(),
                Arc::new(FontData::from_blob(Arc::new(bytes.clone()), 0)),
            );
            definitions
                .families
                .entry(FontFamily::Proportional)
                .or_default()
                .push(index.to_string());
        }
        Self(Fonts::new(
            TextOptions { max_texture_side: 8192, font_hinting: true, ..TextOptions::default() },
            definitions,
        ))
    }
}

impl Contestant for Epaint {
    fn quads(&mut self, message: &Message) -> usize {
        let job = LayoutJob::simple(
            message.text.clone(),
            FontId::proportional(SIZE),
            Color32::WHITE,
            WIDTH,
        );
        black_box(self.0.layout_uncached(1.0, Arc::new(job))).num_vertices / 4
    }

    fn rasterize_ahead(&mut self, messages: &[Message]) {
        crate::timing::run(self, messages);
    }
}
