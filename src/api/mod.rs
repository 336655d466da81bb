//! What a sketch of one's own is made with. All of it is public, and so stays for good.

mod color;
#[cfg(feature = "cli")]
mod flags;
mod reading;
mod style;
mod trail;
mod typeset;
#[cfg(feature = "window")]
pub mod window;

pub use color::{Color, Palette};
#[cfg(feature = "cli")]
pub use flags::Flags;
pub use reading::Turn;
pub use style::{Scene, Style};
pub use trail::Trail;
pub use typeset::{Letter, Typeset, Word};
