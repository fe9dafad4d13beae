//! The settings of effects. Their names, units and defaults are Godot's.

use crate::Color;

/// Moves or recolours glyphs as a pure function of time. Layout, images and links stay still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Effect {
    /// Glyphs bob up and down in turn.
    Wave(Wave),
    /// Glyphs tremble.
    Shake(Shake),
    /// Glyphs go round in circles.
    Tornado(Tornado),
    /// Hues run along the text.
    Rainbow(Rainbow),
    /// The colour dims and comes back.
    Pulse(Pulse),
}

/// Declares an effect's settings, each with its default.
macro_rules! effect {
    ($name:ident { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr,)* }) => {
        #[doc = concat!("The settings of [`Effect::", stringify!($name), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* #[doc = concat!("The default is `", stringify!($default), "`.")] pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl From<$name> for Effect {
            fn from(settings: $name) -> Self {
                Self::$name(settings)
            }
        }
    };
}

effect!(Wave {
    /// Tenths of a pixel each way.
    amp: f32 = 20.0,
    /// Radians a second.
    freq: f32 = 5.0,
});

effect!(Shake {
    /// Moves a second.
    rate: f32 = 20.0,
    /// Tenths of a pixel from rest.
    level: f32 = 5.0,
});

effect!(Tornado {
    /// Pixels from rest.
    radius: f32 = 10.0,
    /// Radians a second.
    freq: f32 = 1.0,
});

effect!(Rainbow {
    /// Rounds of the colour wheel in 50 pixels.
    freq: f32 = 1.0,
    /// Saturation, from 0 to 1.
    sat: f32 = 0.8,
    /// Brightness, from 0 to 1.
    val: f32 = 0.8,
    /// Times 50 pixels a second.
    speed: f32 = 1.0,
});

effect!(Pulse {
    /// Turns a second, there or back.
    freq: f32 = 1.0,
    /// What the text's colour is multiplied by at the far end.
    color: Color = Color::rgba(255, 255, 255, 64),
    /// The power of the curve: above 1 eases in, below 1 out, and below 0 both ways.
    ease: f32 = -2.0,
});

/// Text that grows fainter, character by character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fade {
    /// The text offset that characters are counted from, which is set when its tag opens.
    pub origin: usize,
    pub start: u8,
    pub length: u8,
}
