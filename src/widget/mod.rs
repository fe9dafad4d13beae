//! Retained state that redoes only what changed.

mod in_panel;
mod label;
mod reveal;

pub use label::{Changes, Drawn, Label};
pub use reveal::Revealed;
