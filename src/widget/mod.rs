//! Retained state that redoes only what changed.

mod label;

pub use label::{Changes, Drawn, Label};
