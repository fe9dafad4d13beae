//! Retained state that redoes only what changed.

mod in_panel;
mod label;

pub use label::{Changes, Drawn, Label};
