//! parley, with its contexts and layout reused, and without its dictionaries.

use super::Contestant;
use super::quads::Quads;
use crate::workload::{FontBytes, IMAGE_SIDE, Message, SIZE, WIDTH};
use parley::fontique::{Blob, Collection, CollectionOptions};
use parley::{
    FontContext, FontFamily, GenericFamily, InlineBox, InlineBoxKind, Layout, LayoutContext,
    PositionedLayoutItem, StyleProperty, VerticalAlign,
};
use std::sync::Arc;

pub struct Parley {
    fonts: FontContext,
    context: LayoutContext<[u8; 4]>,
    layout: Layout<[u8; 4]>,
    quads: Quads,
}

impl Parley {
    pub fn new(files: &[FontBytes]) -> Self {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let first_family = |bytes: &FontBytes| {
            let families = collection.register_fonts(Blob::new(Arc::new(bytes.clone())), None);
            families
                .into_iter()
                .find(|(_, fonts)| fonts.iter().any(|font| font.index() == 0))
                .map(|(id, _)| id)
        };
        let families: Vec<_> = files.iter().filter_map(first_family).collect();
        collection.set_generic_families(GenericFamily::SansSerif, families.into_iter());
        let fonts = FontContext { collection, source_cache: Default::default() };
        Self {
            fonts,
            context: LayoutContext::new(),
            layout: Layout::new(),
            quads: Quads::default(),
        }
    }
}

impl Contestant for Parley {
    fn quads(&mut self, message: &Message) -> usize {
        let mut builder = self.context.ranged_builder(&mut self.fonts, &message.text, 1.0, false);
        builder.push_default(StyleProperty::FontFamily(FontFamily::from(GenericFamily::SansSerif)));
        builder.push_default(StyleProperty::FontSize(SIZE));
        if let Some(rich) = &message.rich {
            for (range, shade) in rich.colors.iter().chain([&rich.link]).zip(1..) {
                builder.push(StyleProperty::Brush([shade; 4]), range.clone());
            }
            builder.push_inline_box(InlineBox {
                id: 0,
                kind: InlineBoxKind::InFlow,
                index: rich.image,
                width: IMAGE_SIDE,
                height: IMAGE_SIDE,
                baseline: None,
                vertical_align: VerticalAlign::BASELINE,
            });
        }
        builder.build_into(&mut self.layout, &message.text);
        self.layout.break_all_lines(Some(WIDTH));

        for item in self.layout.lines().flat_map(|line| line.items()) {
            match item {
                PositionedLayoutItem::GlyphRun(run) => {
                    let (font, color) = (run.run().font().data.id(), run.style().brush);
                    run.positioned_glyphs().for_each(|glyph| {
                        self.quads.push(font, glyph.id, [glyph.x, glyph.y], color)
                    });
                }
                PositionedLayoutItem::InlineBox(image) => {
                    self.quads.push(0, 0, [image.x, image.y], [255; 4])
                }
            }
        }
        self.quads.finish()
    }
}
