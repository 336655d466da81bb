//! The `text` mode. A layout places the text as a `Typeset`, and a style draws that. Layouts and styles are independent.

mod art;
mod coloring;
mod highlight;
mod layouts;
mod metrics;
mod word_colors;

mod options;
mod painter;
mod params;
mod repeat;
mod settings;
mod shading;
mod spec;
mod styles;
#[cfg(test)]
mod tests;
mod typeset;
mod verse;
mod warp;

pub use art::TextArt;
pub use params::{FILE, TEXT};
#[cfg(any(feature = "window", test))]
pub use params::{FONT, METHOD};
pub use spec::{BUILT_IN_STYLE_PARAMS, SPEC, disable_end_markers};
