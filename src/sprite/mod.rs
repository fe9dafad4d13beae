//! Sprites, the sheets that hold them and the clips that animate them. A clip's frame is a pure
//! function of time. Nothing here knows of text.

mod clip;
mod error;
mod library;
#[cfg(feature = "image-files")]
mod read;
mod reductions;
mod region;
mod sheet;
mod texels;
mod uploads;

pub use clip::{Clip, Frame, PlayOrder, Playback};
pub use error::{SheetError, SheetErrorKind};
pub use library::Sprites;
#[cfg(feature = "image-files")]
pub use read::{Cells, SheetLoader};
pub use region::{Borders, Rotation, Sprite};
pub use sheet::SpriteSheet;
pub(crate) use uploads::SheetUploads;
