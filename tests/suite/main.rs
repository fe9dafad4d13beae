//! The library as its users see it. `QUADTEXT_BACKENDS=other` runs all of it on rustybuzz and fontdue.

mod art;
#[path = "../snapshots/mod.rs"]
mod snapshots;
mod support;
#[path = "../../examples/tag_spec/mod.rs"]
mod tag_spec;

mod animations;
mod aseprite;
mod atlas;
mod atlas_health;
mod bmfont;
mod cache;
mod chat;
mod chat_memory;
mod chat_model;
mod corruption;
mod dialects;
mod fills;
mod font_formats;
mod font_names;
mod font_sequences;
mod fonts;
mod gaps;
mod godot;
mod golden;
mod groups;
mod harfbuzz;
#[cfg(feature = "patterns")]
mod holes;
mod image_pictures;
mod images;
mod interaction;
mod label;
mod languages;
mod limits;
mod line_breaks;
mod lines;
mod links;
mod long_running;
mod looks;
mod loose_images;
mod markup;
mod outlines;
mod overflow;
mod packers;
mod panels;
mod player;
#[cfg(feature = "patterns")]
mod player_rules;
mod recorded_shaping;
mod scripts;
mod selection;
mod sharpness;
mod sheet_formats;
mod sheets;
mod soak;
mod tags;
mod text_mesh_pro;
