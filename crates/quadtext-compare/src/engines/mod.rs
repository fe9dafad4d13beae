//! The four engines behind one interface, each in its fastest set-up.

mod cosmic;
mod epaint;
pub mod ours;
mod parley;
mod quads;

use crate::workload::{FontBytes, Message};

pub trait Contestant {
    /// Takes a message from a string to wrapped quads, and returns how many there are.
    fn quads(&mut self, message: &Message) -> usize;

    /// Puts the glyphs of `messages` into the atlas without warming any other cache.
    /// parley and cosmic-text never rasterise here, so they have nothing to do.
    fn rasterize_ahead(&mut self, _messages: &[Message]) {}
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    Parley,
    CosmicText,
    Epaint,
    Quadtext,
}

impl Kind {
    /// A fresh engine, with these fonts in fallback order and no others.
    pub fn start(self, fonts: &[FontBytes]) -> Box<dyn Contestant> {
        match self {
            Self::Parley => Box::new(parley::Parley::new(fonts)),
            Self::CosmicText => Box::new(cosmic::Cosmic::new(fonts)),
            Self::Epaint => Box::new(epaint::Epaint::new(fonts)),
            Self::Quadtext => Box::new(ours::Quadtext::new(fonts)),
        }
    }
}
