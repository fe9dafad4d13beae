//! A chat window in eframe. Type a message, scroll, select, and click a link.

use quadtext_egui::{ChatView, theme_style, with_engine};

fn main() -> eframe::Result {
    let (mut log, mut typed, mut emotes) = (scene::history(), String::new(), Some(scene::emotes()));
    let viewport = egui::ViewportBuilder::default().with_inner_size([480.0, 360.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };

    eframe::run_ui_native("quadtext", options, move |ui, _| {
        if let Some(sheet) = emotes.take() {
            with_engine(ui.ctx(), |engine| engine.replace_sprites(sheet));
        }
        egui::Panel::bottom("prompt").show(ui, |ui| {
            let field = egui::TextEdit::singleline(&mut typed).hint_text("Say something");
            let field = ui.add(field.desired_width(f32::INFINITY));
            if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                if let Err(error) = scene::say(&mut log, &std::mem::take(&mut typed)) {
                    eprintln!("{error}");
                }
                field.request_focus();
            }
        });
        egui::CentralPanel::default().show(ui, |ui| {
            let shown = ChatView::new(&mut log).style(theme_style(ui).size(16.0)).show(ui);
            if let Some(target) = shown.clicked_link() {
                println!("clicked {target}");
            }
        });
    })
}
