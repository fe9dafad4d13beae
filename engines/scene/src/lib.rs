//! What the adapters' tests and examples share: one scene, its picture from the software renderer
//! that the command line draws with, and the checks that every adapter must pass.

mod chat;
pub mod checks;
mod content;
mod shot;

pub use chat::{history, say};
pub use content::{
    BACKGROUND, DEMO_IMAGE, DEMO_SHEET, HEBREW_FONT, NOW, Row, SIZE, WIDTH, emotes, engine,
    gutterless_sheet, reference, reference_of, rows, style, swapped_sheet, wrapped_link,
};
pub use shot::{Shot, TOLERANCE, decode};
