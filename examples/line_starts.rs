//! Wraps each line of a file, and prints the offsets at which its further lines start.
//! `scripts/compare_line_breaks.py` sets these beside a browser's.
//!
//! The arguments are the file, its language, the width, and the fonts in their order.

use quadtext::{Engine, Font, Fonts, Label, Style};
use std::error::Error;
use std::io::{BufWriter, Write, stdout};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, language, width, fonts @ ..] = &arguments[..] else {
        return Err("usage: line_starts FILE LANGUAGE WIDTH FONT...".into());
    };
    let mut engine =
        Engine::with_fonts(fonts.iter().map(Font::open).collect::<Result<Fonts, _>>()?);
    let mut label = Label::default().width(width.parse::<f32>()?);
    label.set_style(Style::new().language(language));
    let mut output = BufWriter::new(stdout().lock());
    for message in std::fs::read_to_string(file)?.lines() {
        label.set_text(message);
        let lines = label.layout(&mut engine).lines().iter().skip(1);
        let starts = lines.map(|line| message[..line.range.start].chars().count());
        writeln!(output, "{:?}", starts.collect::<Vec<_>>())?;
    }
    Ok(())
}
