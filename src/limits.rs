//! The bounds on input. Past one comes a quick error or warning that names it.

/// Bounds on what the library accepts. Start from the default and change single fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes in one document: 4 MiB, and at most 1 GiB. Longer text is refused.
    pub document_bytes: usize,
    /// Bytes in a chat message: 16 KiB. For one that is made from a template, it is those in all
    /// the holes. Longer text is refused.
    pub message_bytes: usize,
    /// Runs in one document, and lines in its layout: 1,048,576 of each. A line break, a tab, an
    /// image or a change of font starts a run. With more, nothing is laid out.
    pub runs: usize,
    /// Quads in a label's text mesh: 4,194,304. The text past them is drawn only once a
    /// [viewport](crate::Label::set_viewport) has left the start behind.
    pub label_quads: usize,
    /// Tags open at once: 256. Further ones show as text.
    pub open_tags: usize,
    /// Font size in pixels: 1,024. Larger sizes are clamped.
    pub font_size: f32,
    /// Either side of an image's box in pixels: 4,096. Longer sides are clamped.
    pub image_side: f32,
    /// The width of an outline in pixels: 64. Wider ones are clamped.
    pub outline_width: f32,
    /// Combining marks on one base: 30. The rest are not drawn.
    pub marks_per_base: usize,
    /// Bytes in a sheet's decoded images, all frames together: 256 MiB. Larger sheets are refused.
    pub image_bytes: usize,
    /// Frames in a sheet, counting each sprite and each step of a clip: 262,144. More are refused.
    pub sheet_frames: usize,
    /// Quads from one fill: 65,536. More are refused.
    pub fill_quads: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            document_bytes: 4 << 20,
            message_bytes: 16 << 10,
            runs: 1 << 20,
            label_quads: 1 << 22,
            open_tags: 256,
            font_size: 1024.0,
            image_side: 4096.0,
            outline_width: 64.0,
            marks_per_base: 30,
            image_bytes: 256 << 20,
            sheet_frames: 1 << 18,
            fill_quads: 1 << 16,
        }
    }
}

impl Limits {
    pub(crate) fn check_document(&self, bytes: usize) -> Result<(), TextTooLong> {
        // Glyphs keep their text offsets in 32 bits.
        check_length(bytes, self.document_bytes.min(1 << 30))
    }

    pub(crate) fn check_message(&self, bytes: usize) -> Result<(), TextTooLong> {
        check_length(bytes, self.message_bytes.min(1 << 30))
    }
}

fn check_length(bytes: usize, limit: usize) -> Result<(), TextTooLong> {
    if bytes > limit { Err(TextTooLong { bytes, limit }) } else { Ok(()) }
}

/// Text was refused for its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the text is {bytes} bytes long, over the limit of {limit}")]
#[non_exhaustive]
pub struct TextTooLong {
    /// The length of the text.
    pub bytes: usize,
    /// The most that is allowed.
    pub limit: usize,
}
