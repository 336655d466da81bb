//! The `text` mode. A layout places the text as a `Typeset`, and a style draws that. Layouts and styles are independent.

mod art;
mod coloring;
mod conflicts;
mod gradient;
mod highlight;
mod layouts;
mod metrics;
mod presets;
mod stripes;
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
#[cfg(any(feature = "window", feature = "web", test))]
pub use params::METHOD;
pub use params::{FILE, FONT, HIGHLIGHT, HIGHLIGHT_COLOR, LANGUAGE, TEXT, VERBATIM, WEIGHT};
pub use presets::{PRESET, Preset};
pub use spec::{BUILT_IN_STYLE_PARAMS, SPEC, disable_end_markers};
