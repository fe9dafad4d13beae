//! What a device refuses, caught before wgpu would panic over it.

use wgpu::TextureFormat;

/// Why something is not drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something is past a limit of the device.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// The device takes no more uploads. Make new [`Textures`](crate::Textures) and renderers on a
    /// new one, and have the engine [resend](quadtext::Engine::resend_textures) its textures.
    #[error("the device is lost")]
    DeviceLost,
    /// The device cannot draw text into the renderer's [`Target`](crate::Target).
    #[error("text cannot be drawn on a target with {format:?}: {reason}")]
    Target {
        /// The format of the attachment that is at fault.
        format: TextureFormat,
        /// What is wrong with it.
        reason: String,
    },
    /// A texture of the host's cannot be [inserted](crate::Textures::insert).
    #[error("a texture in {format:?} cannot be shown: {reason}")]
    HostTexture {
        /// The texture's format.
        format: TextureFormat,
        /// What is wrong with the texture.
        reason: &'static str,
    },
}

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
