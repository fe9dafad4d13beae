//! Our widgets and egui's. A pass counts as preparing, and tessellating it as drawing.

use crate::timing::{Contestant, LABELS, Messages, ROUNDS, TARGET, WIDTH, median};
use crate::{FONT, FONT_SIZE};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, Rect, ScrollArea, Ui};
use quadtext::ChatLog;
use quadtext_egui::{ChatView, RichLabel};
use std::hint::black_box;
use std::time::{Duration, Instant};

fn context() -> Context {
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("Noto Sans".into(), FontData::from_static(FONT).into());
    fonts.families.insert(FontFamily::Proportional, vec!["Noto Sans".into()]);
    let context = Context::default();
    context.set_fonts(fonts);
    context.all_styles_mut(|style| style.override_font_id = Some(FontId::proportional(FONT_SIZE)));
    context
}

fn time_pass(context: &Context, size: [f32; 2], show: impl FnMut(&mut Ui)) -> [Duration; 2] {
    let screen_rect = Some(Rect::from_min_size(Default::default(), size.into()));
    let start = Instant::now();
    let mut output = context.run_ui(egui::RawInput { screen_rect, ..Default::default() }, show);
    let prepared = start.elapsed();
    let meshes = black_box(context.tessellate(output.shapes, output.pixels_per_point));
    let times = [prepared, start.elapsed()];
    assert!(!meshes.is_empty(), "nothing was drawn");
    output.textures_delta.clear();
    times
}

pub struct Labels {
    context: Context,
    texts: Vec<String>,
    add: fn(&mut Ui, &str) -> egui::Response,
}

impl Labels {
    pub fn eguis() -> Self {
        Self {
            context: context(),
            texts: vec![String::new(); LABELS],
            add: |ui, text| ui.label(text),
        }
    }

    pub fn ours() -> Self {
        Self { add: |ui, text| ui.add(RichLabel::new(text)), ..Self::eguis() }
    }
}

impl Contestant for Labels {
    fn frame(&mut self, edits: &[(usize, &str)]) -> [Duration; 2] {
        edits.iter().for_each(|&(label, text)| text.clone_into(&mut self.texts[label]));
        time_pass(&self.context, TARGET.map(|side| side as f32), |ui| {
            ui.columns(5, |columns| {
                for (column, texts) in columns.iter_mut().zip(self.texts.chunks(LABELS / 5)) {
                    // Columns justify their text, which ours would not.
                    column.vertical(|ui| texts.iter().for_each(|text| drop((self.add)(ui, text))));
                }
            });
        })
    }
}

/// Shows the first so many messages.
type View<'a> = &'a mut dyn FnMut(&mut Ui, usize);

/// A frame in which one message arrives, with tessellation: for a scroll area of every label, for
/// one of only the rows in view, which cannot wrap, and for our view.
pub fn time_chats(messages: &Messages<'_>, count: usize) -> [f64; 3] {
    const FRAMES: usize = 6;
    let mut log = ChatLog::new((0.0, 0.0)).capacity(usize::MAX);
    let area = || ScrollArea::vertical().stick_to_bottom(true);
    let mut views: [View<'_>; 3] = [
        &mut |ui, count| {
            area().show(ui, |ui| (0..count).for_each(|index| drop(ui.label(messages.get(index)))));
        },
        &mut |ui, count| {
            let label = |index| egui::Label::new(messages.get(index)).truncate();
            area().show_rows(ui, 22.0, count, |ui, rows| {
                rows.for_each(|index| drop(ui.add(label(index))))
            });
        },
        &mut |ui, count| {
            (log.len()..count).for_each(|index| _ = log.append(messages.get(index)));
            ui.add(ChatView::new(&mut log));
        },
    ];
    let (contexts, mut times) = ([(); 3].map(|()| context()), [(); 3].map(|()| Vec::new()));
    // The first round fills the caches, and is not counted.
    for round in 0..=ROUNDS {
        for ((view, context), times) in views.iter_mut().zip(&contexts).zip(&mut times) {
            let counts = (count + round * FRAMES..).take(FRAMES);
            times.extend(
                counts.map(|count| time_pass(context, [WIDTH, 600.0], |ui| view(ui, count))[1]),
            );
        }
    }
    times.map(|times| median(times.into_iter().skip(FRAMES)))
}
