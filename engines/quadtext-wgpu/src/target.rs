//! The attachments of the host's pass, and whether a device can draw text into them.

use crate::Error;
use wgpu::{CompareFunction, Features, TextureFormat, TextureFormatFeatureFlags, TextureUsages};

/// The attachments of the pass that a [`Renderer`](crate::Renderer) draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub(crate) format: TextureFormat,
    pub(crate) encoding: Encoding,
    pub(crate) samples: u32,
    pub(crate) depth: Option<(TextureFormat, CompareFunction)>,
}

/// What the numbers in a texture stand for. An `…Srgb` format converts by itself, so for it both
/// give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// sRGB values, in which a mid grey is 0.5. A browser's canvas holds these in every format.
    Srgb,
    /// Linear light, in which a mid grey is 0.21.
    Linear,
}

impl Encoding {
    /// What a texture in `format` usually holds.
    pub(crate) fn usual_for(format: TextureFormat) -> Self {
        use TextureFormat::*;
        match format {
            R16Float | Rg16Float | Rgba16Float | R32Float | Rg32Float | Rgba32Float
            | Rg11b10Ufloat | Rgb9e5Ufloat | Bc6hRgbUfloat | Bc6hRgbFloat => Self::Linear,
            _ => Self::Srgb,
        }
    }

    /// Whether a shader reads and writes linear light in a texture of `format` with this encoding.
    pub(crate) fn is_linear_in_shader(self, format: TextureFormat) -> bool {
        self == Self::Linear || format.remove_srgb_suffix() != format
    }
}

impl Target {
    /// One colour attachment, with one sample and no depth buffer. A floating-point format is taken
    /// to hold linear light, and any other sRGB values.
    pub fn new(format: TextureFormat) -> Self {
        Self { format, encoding: Encoding::usual_for(format), samples: 1, depth: None }
    }

    /// The target with its encoding stated, where that is not the usual one for its format.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// The target with this many samples for each pixel.
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// The target with a depth buffer, which text is tested against and never writes.
    /// For a HUD in such a pass, compare with [`Always`](CompareFunction::Always).
    pub fn depth(self, format: TextureFormat, compare: CompareFunction) -> Self {
        Self { depth: Some((format, compare)), ..self }
    }

    /// Checks the target against what WebGPU guarantees with `features`. A native device may do more.
    pub(crate) fn check(self, features: Features) -> Result<(), Error> {
        let refuse = |format, reason: &str| Err(Error::Target { format, reason: reason.into() });
        let depth = self.depth.map(|(format, _)| format);
        let color = self.format.guaranteed_format_features(features);
        if self.format.is_depth_stencil_format() {
            return refuse(self.format, "it is not a colour format");
        }
        if let Some(format) = depth.filter(|format| !format.has_depth_aspect()) {
            return refuse(format, "it is not a depth format");
        }
        if !color.allowed_usages.contains(TextureUsages::RENDER_ATTACHMENT) {
            return refuse(self.format, "the device cannot render to it");
        }
        if !color.flags.contains(TextureFormatFeatureFlags::BLENDABLE) {
            return refuse(self.format, "the device cannot blend in it");
        }
        for format in depth.into_iter().chain([self.format]) {
            if !features.contains(format.required_features()) {
                return refuse(format, "the device was made without the feature for it");
            }
            if !format
                .guaranteed_format_features(features)
                .flags
                .sample_count_supported(self.samples)
            {
                let reason = format!("the device cannot take {} samples of it", self.samples);
                return refuse(format, &reason);
            }
        }
        Ok(())
    }
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        Self::new(format)
    }
}
