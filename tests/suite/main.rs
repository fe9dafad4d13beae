//! The library as its users see it. `QUADTEXT_BACKENDS=other` runs all of it on rustybuzz and fontdue.

mod art;
mod support;

mod atlas;
mod cache;
mod fills;
mod font_sequences;
mod fonts;
mod harfbuzz;
mod images;
mod label;
mod lines;
mod links;
mod loose_images;
mod markup;
mod panels;
mod sheet_formats;
mod sheets;
