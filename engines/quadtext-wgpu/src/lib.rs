//! Draws [quadtext]'s labels, chat logs and panels inside a wgpu render pass of your own.
//!
//! [`Textures`] mirrors an engine's glyph pages and sheets on the GPU. A [`Renderer`] takes what a
//! frame shows, uploads the part that differs from the last frame, and draws it.
//!
//! ```no_run
//! # use quadtext_wgpu::quadtext::{Engine, Label};
//! # use quadtext_wgpu::{Renderer, Textures};
//! # fn frame(
//! #     engine: &mut Engine, label: &mut Label, now: std::time::Duration,
//! #     textures: &mut Textures, renderer: &mut Renderer, pass: &mut wgpu::RenderPass<'_>,
//! # ) -> Result<(), quadtext_wgpu::Error> {
//! renderer.prepare([1280, 720], 1.0, |list| list.label(label.draw(engine, now)))?;
//! textures.apply(engine.end_frame())?;
//! renderer.render(textures, pass);
//! # Ok(())
//! # }
//! ```

mod error;
mod lane;
mod list;
mod pipeline;
mod renderer;
mod surplus;
mod target;
mod textures;

pub use quadtext;

pub use error::{Error, TooLarge};
pub use list::{DrawList, External};
pub use renderer::Renderer;
pub use target::{Encoding, Target};
pub use textures::Textures;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Page;
