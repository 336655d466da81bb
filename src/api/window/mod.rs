//! Support for sketches that draw with nannou. `examples/letters.rs` is a complete example.
//!
//! A [`Player`] opens the window and keeps the artwork, the clock and the keys. [`ToNannou`] converts points, colours
//! and outlines, and a [`Picture`] a whole scene. [`nannou`] is the version that they work with.

mod capture;
mod convert;
mod picture;
mod player;

pub use convert::ToNannou;
pub use nannou;
pub use picture::Picture;
pub use player::Player;
