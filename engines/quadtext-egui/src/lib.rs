//! [quadtext]'s rich text as egui widgets: [`RichLabel`] and [`ChatView`].
//!
//! They draw with egui's own meshes and textures, so they work on every back end. Each context has
//! one [engine](with_engine), made when it is first needed.
//!
//! ```
//! # fn show(ui: &mut egui::Ui) {
//! use quadtext_egui::RichLabel;
//!
//! let shown = RichLabel::markup("gg <a href=item:42>[Iron Sword]</a>").show(ui);
//! if let Some(target) = shown.clicked_link() {
//!     println!("{target}");
//! }
//! # }
//! ```

mod access;
mod chat;
mod flow;
mod input;
mod label;
mod meshes;
mod scroll;
mod shared;
mod surplus;
mod textures;
mod theme;
mod widget;

pub use quadtext;

pub use chat::ChatView;
pub use label::RichLabel;
pub use shared::{set_engine, with_engine};
pub use theme::theme_style;
pub use widget::TextResponse;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Page;
