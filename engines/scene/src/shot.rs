//! Pictures read back from a renderer, and how they are compared.

use image::RgbaImage;
use quadtext::Color;
use quadtext::preview::Picture;

/// How far any channel of any pixel may be from the software renderer's, out of 255. A GPU filters
/// and blends with other rounding.
pub const TOLERANCE: u8 = 3;

/// An sRGB picture.
#[derive(Clone, PartialEq)]
pub struct Shot(RgbaImage);

impl From<&Picture> for Shot {
    fn from(picture: &Picture) -> Self {
        Self::new(picture.size().into(), picture.to_rgba())
    }
}

impl Shot {
    /// Takes RGBA8 rows from the top, less any padding at the end of each.
    pub fn new([width, height]: [u32; 2], bytes: Vec<u8>) -> Self {
        let rows = bytes.chunks(bytes.len() / height as usize);
        let tight = rows.flat_map(|row| &row[..width as usize * 4]).copied().collect();
        Self(RgbaImage::from_raw(width, height, tight).unwrap())
    }

    /// The pixel at `x`, `y`.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let [r, g, b, a] = self.0.get_pixel(x, y).0;
        Color { r, g, b, a }
    }

    /// The picture with each pixel replaced.
    pub fn map(&self, change: impl Fn(u32, u32, Color) -> Color) -> Self {
        Self(RgbaImage::from_fn(self.0.width(), self.0.height(), |x, y| {
            let Color { r, g, b, a } = change(x, y, self.pixel(x, y));
            [r, g, b, a].into()
        }))
    }

    /// The picture blended onto `background` in linear light, as an sRGB target blends.
    pub fn in_linear_light_over(&self, background: Color) -> Self {
        self.map(|_, _, color| {
            let alpha = f32::from(color.a) / 255.0;
            let mix = |over, under| encode(decode(over) * alpha + decode(under) * (1.0 - alpha));
            let Color { r, g, b, .. } = background;
            Color::rgb(mix(color.r, r), mix(color.g, g), mix(color.b, b))
        })
    }

    /// The greatest difference in any channel of any pixel.
    pub fn difference(&self, other: &Self) -> u8 {
        assert_eq!(self.0.dimensions(), other.0.dimensions());
        self.0.iter().zip(other.0.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    }

    /// Panics, and saves both pictures, if they differ by more than `tolerance`.
    #[track_caller]
    pub fn assert_within(&self, tolerance: u8, expected: &Self) {
        let difference = self.difference(expected);
        println!("the pictures differ by {difference} of 255");
        if difference > tolerance {
            let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
            let path = |kind| std::env::temp_dir().join(format!("{test}-{kind}.png"));
            self.0.save(path("actual")).unwrap();
            expected.0.save(path("expected")).unwrap();
            panic!("{:?} is {difference} from {:?}", path("actual"), path("expected"));
        }
    }
}

/// An sRGB channel as linear light, from 0 to 1.
pub fn decode(channel: u8) -> f32 {
    let value = f32::from(channel) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn encode(light: f32) -> u8 {
    let value =
        if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (value * 255.0).round() as u8
}
