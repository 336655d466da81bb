//! The public API for writing sketches. Everything here must stay backwards compatible.

mod color;
#[cfg(feature = "cli")]
mod flags;
mod inspect;
mod style;
mod trail;
mod typeset;
#[cfg(feature = "window")]
pub mod window;

pub use color::{Color, Palette};
#[cfg(feature = "cli")]
pub use flags::Flags;
pub use inspect::Turn;
pub use style::{Scene, Style};
pub use trail::Trail;
pub use typeset::{Letter, Typeset, Word};
