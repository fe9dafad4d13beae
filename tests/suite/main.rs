//! The library as its users see it. `QUADTEXT_BACKENDS=other` runs all of it on rustybuzz and fontdue.

mod art;
mod support;

mod atlas;
mod cache;
mod chat;
mod chat_memory;
mod chat_model;
mod corruption;
mod dialects;
mod fills;
mod font_sequences;
mod fonts;
mod gaps;
mod harfbuzz;
mod images;
mod interaction;
mod label;
mod limits;
mod lines;
mod links;
mod looks;
mod loose_images;
mod markup;
mod overflow;
mod panels;
mod player;
#[cfg(feature = "patterns")]
mod player_rules;
mod scripts;
mod selection;
mod sheet_formats;
mod sheets;
mod tags;
