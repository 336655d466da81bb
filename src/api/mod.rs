//! The public API for writing sketches. Everything here must stay backwards compatible.

mod color;
#[cfg(feature = "cli")]
mod flags;
mod inspect;
mod points;
mod style;
mod trail;
mod typeset;
#[cfg(feature = "window")]
pub mod window;

pub use color::{Color, Palette};
#[cfg(feature = "cli")]
pub use flags::Flags;
pub use inspect::Turn;
pub use points::points_along;
pub use style::{Scene, Style};
pub use trail::Trail;
pub use typeset::{Arrow, Letter, Typeset, Word};
