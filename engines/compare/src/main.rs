//! Times a frame of each adapter beside the text that its engine would otherwise use.
//!
//! `cargo run --release -p compare -- CHAT_FILE`, where the file has one message on each line.

mod in_bevy;
mod in_egui;
mod in_wgpu;
mod timing;

use std::error::Error;
use timing::{LABELS, Messages};

/// Every contestant draws with the library's own regular font.
const FONT: &[u8] = include_bytes!("../../../fonts/NotoSans-Regular.ttf");
const FONT_SIZE: f32 = 16.0;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("give a file with one message on each line")?;
    let text =
        std::fs::read_to_string(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let messages = Messages::new(&text).ok_or_else(|| format!("{path} has no messages"))?;

    println!(
        "| Host | Changed of {LABELS} | Peer, prepare | Ours, prepare | Ratio | Peer, with drawing | Ours, with drawing | Ratio |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    timing::print_labels("wgpu", &messages, in_wgpu::Glyphon::new(), in_wgpu::Ours::new());
    timing::print_labels("egui", &messages, in_egui::Labels::eguis(), in_egui::Labels::ours());
    timing::print_labels("Bevy", &messages, in_bevy::Nodes::bevys(), in_bevy::Nodes::ours());
    println!("\n| Messages | `ScrollArea::show` | `ScrollArea::show_rows` | `ChatView` |");
    println!("|---|---|---|---|");
    for count in [1_000, 100_000] {
        let [all, rows, ours] = in_egui::time_chats(&messages, count);
        println!("| {count} | {all:.0} µs | {rows:.0} µs | {ours:.0} µs |");
    }
    Ok(())
}
