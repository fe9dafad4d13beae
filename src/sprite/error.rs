//! Why a sheet did not load.

/// A sheet could not be loaded or built.
#[derive(Debug, thiserror::Error)]
#[error("cannot load the sprite sheet {name:?}: {kind}")]
#[non_exhaustive]
pub struct SheetError {
    /// The file's path, or the sheet's name.
    pub name: String,
    /// The cause.
    pub kind: SheetErrorKind,
}

/// The cause of a [`SheetError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SheetErrorKind {
    /// The file could not be read.
    #[error(transparent)]
    Io(std::io::Error),
    /// The file does not follow its format; the message says where.
    #[error("{0}")]
    Syntax(String),
    /// An image that the sheet names could not be read or decoded.
    #[error("its image {image:?} cannot be read: {cause}")]
    Image {
        /// The image, as the sheet names it.
        image: String,
        /// What went wrong.
        cause: String,
    },
    /// The named frame reaches outside its texture, or has no size.
    #[error("the frame {0:?} has no size or lies outside its texture")]
    BadFrame(String),
    /// A clip names a frame that the sheet does not have.
    #[error("the clip {clip:?} names the frame {frame:?}, which is not in the sheet")]
    UnknownFrame {
        /// The clip's name.
        clip: String,
        /// The frame's name.
        frame: String,
    },
}
