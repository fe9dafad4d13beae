//! The plugin in an app that renders to an image, with a real device and real picking.

mod assets;
mod game;
mod images;
mod memory;
mod nodes;
mod pointers;
mod recovery;
mod sizes;
mod world;

scene::adapter_tests!(game::Game);
