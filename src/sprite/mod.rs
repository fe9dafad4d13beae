//! Sprites, the sheets that hold them and the clips that animate them. A clip's frame is a pure
//! function of time. Nothing here knows of text.

mod clip;
mod error;
mod library;
#[cfg(feature = "sheet-files")]
mod read;
mod region;
mod sheet;

pub use clip::{Clip, Frame};
pub use error::{SheetError, SheetErrorKind};
pub use library::Sprites;
pub use region::{Rotation, Sprite};
pub use sheet::SpriteSheet;
