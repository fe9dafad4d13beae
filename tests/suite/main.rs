//! The library as its users see it. `QUADTEXT_BACKENDS=other` runs all of it on rustybuzz and fontdue.

mod support;

mod atlas;
mod cache;
mod font_sequences;
mod fonts;
mod harfbuzz;
mod images;
mod label;
mod lines;
mod links;
mod markup;
mod sheets;
