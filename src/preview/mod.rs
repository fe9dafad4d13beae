//! A small software renderer for tests, tools and pictures. It treats meshes and texture updates
//! exactly as a GPU back end must, so it is also the reference for writing one.
//!
//! ```
//! use quadtext::preview::{Picture, Textures};
//! use quadtext::{Color, Engine, Label};
//!
//! let (mut engine, mut textures) = (Engine::new(), Textures::default());
//! let mut label = Label::new("Hello");
//! let drawn = label.draw(&mut engine, Default::default());
//! textures.apply(engine.end_frame());
//!
//! let mut picture = Picture::new((48, 24), Color::BLACK);
//! picture.draw(drawn.text, &textures, Default::default());
//! assert!(picture.to_rgba().chunks(4).any(|pixel| pixel[0] > 200));
//! ```

mod picture;
mod textures;

pub use picture::Picture;
pub use textures::Textures;
