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

    /// How far its pixels are from `background` in green, all added up: the weight of its text.
    pub fn weight_on(&self, background: Color) -> f32 {
        self.0.pixels().map(|pixel| f32::from(pixel[1].abs_diff(background.g))).sum()
    }

    /// Panics unless something green shows, and nothing is redder than `background`.
    #[track_caller]
    pub fn assert_green_alone_on(&self, background: Color) {
        assert!(self.0.pixels().any(|pixel| pixel[1] > 250));
        assert!(self.0.pixels().all(|pixel| pixel[0] <= background.r + 1));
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
