//! The shared scene as rich labels.

use egui::{Color32, Rect, Ui, UiBuilder};
use egui_kittest::Harness;
use quadtext::Engine;
use quadtext_egui::{RichLabel, TextResponse, set_engine, with_engine};
use scene::checks::Host;
use scene::{BACKGROUND, NOW, Row, Shot, WIDTH};

pub struct Window(Harness<'static, Vec<Row>>);

pub fn show_row(ui: &mut Ui, row: &Row) -> TextResponse {
    let rect = Rect::from_min_size(row.position.to_array().into(), egui::vec2(WIDTH, 0.0));
    RichLabel::document(&row.document)
        .style(scene::style())
        .show(&mut ui.new_child(UiBuilder::new().max_rect(rect)))
}

impl Host for Window {
    fn new(engine: Engine) -> Self {
        let harness = crate::harness(Vec::new(), |ui, rows: &mut Vec<Row>| {
            let background = Color32::from_rgb(BACKGROUND.r, BACKGROUND.g, BACKGROUND.b);
            ui.painter().rect_filled(ui.max_rect().expand(4.0), 0.0, background);
            rows.iter().for_each(|row| drop(show_row(ui, row)));
        });
        set_engine(&harness.ctx, engine);
        Self(harness)
    }

    fn with_engine<R>(&mut self, change: impl FnOnce(&mut Engine) -> R) -> R {
        with_engine(&self.0.ctx, change)
    }

    fn show(&mut self, rows: &[Row], scale: f32) -> Shot {
        *self.0.state_mut() = rows.to_vec();
        let viewport = self.0.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(scale);
        self.0.input_mut().time = Some(NOW.as_secs_f64());
        self.0.step();
        crate::shot(&mut self.0)
    }
}

#[test]
fn an_engine_with_one_channel_masks_gives_the_same_picture() {
    let mut engine = scene::engine();
    engine.set_mask_format(quadtext::TexelFormat::Alpha8);
    let shot = Window::new(engine).show(&scene::rows(), 1.0);
    shot.assert_within(scene::TOLERANCE, &scene::reference(1.0, scene::BACKGROUND));
}
