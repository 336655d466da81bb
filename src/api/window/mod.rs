//! Support for sketches that draw with nannou. `examples/letters.rs` is a complete example.
//!
//! A [`Sketch`] reads the flags and starts nannou. Its [`Player`] keeps the artwork, the clock and the keys.
//! [`ToNannou`] converts points, colours and outlines, and a [`Picture`] a whole scene. [`nannou`] is the version that
//! they work with.

mod canvas;
mod clock;
mod convert;
mod overlay;
mod picture;
mod player;
mod recorder;
mod session;
mod setting;
mod sketch;

pub use convert::ToNannou;
pub use nannou;
pub use picture::Picture;
pub use player::Player;
pub use sketch::Sketch;
