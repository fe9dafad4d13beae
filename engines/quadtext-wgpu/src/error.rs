//! What a device refuses, caught before wgpu would panic over it.

/// Something is past a limit of the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// A sheet's image or a glyph page. What is on it is not drawn.
    #[error("a texture has a side of {side} texels, and the device's limit is {limit}")]
    Texture {
        /// Its longer side.
        side: u32,
        /// The device's `max_texture_dimension_2d`.
        limit: u32,
    },
    /// The meshes of one frame. None of them is drawn.
    #[error("the frame needs a buffer of {bytes} bytes, and the device's limit is {limit}")]
    Buffer {
        /// The size that it needs.
        bytes: u64,
        /// The device's `max_buffer_size`.
        limit: u64,
    },
}
