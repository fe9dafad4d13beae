//! Why a sheet did not load.

const KNOWN_KINDS: &str = if cfg!(feature = "sheet-files") {
    "a .json, .atlas or .xml sheet, or a PNG, JPEG, GIF or WebP image"
} else {
    "a PNG, JPEG, GIF or WebP image, and the feature sheet-files is off"
};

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
    /// The file is of no kind that this build reads.
    #[error("it is not {}", KNOWN_KINDS)]
    UnknownFormat,
    /// The file or folder holds no sprite.
    #[error("it has no sprites")]
    Empty,
    /// The image that the sheet names does not exist. The caller can supply another.
    #[error("its image {0:?} is missing")]
    MissingImage(String),
    /// An image could not be read or decoded.
    #[error("its image {image:?} cannot be read: {cause}")]
    Image {
        /// The image, as the sheet names it.
        image: String,
        /// What went wrong.
        cause: String,
    },
    /// The images take more than [`Limits::image_bytes`](crate::Limits::image_bytes).
    #[error("with the image {image:?} it would take more than the limit of {limit} bytes")]
    ImageTooLarge {
        /// The image that does not fit.
        image: String,
        /// The most that is allowed.
        limit: usize,
    },
    /// There are more frames than [`Limits::sheet_frames`](crate::Limits::sheet_frames).
    #[error("it has more frames than the limit of {0}")]
    TooManyFrames(usize),
    /// Another file of a multipack could not be loaded.
    #[error("in its other pack {file:?}: {cause}")]
    OtherPack {
        /// That file, as the sheet names it.
        file: String,
        /// What went wrong.
        cause: Box<SheetErrorKind>,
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
