//! A text along its walk. A layout makes a typeset of it, and a style draws that; neither knows the other.

mod art;
mod coloring;
mod fit;
mod highlight;
mod inking;
mod layouts;

mod repeat;
mod settings;
mod shading;
mod speller;
mod styles;
#[cfg(test)]
mod tests;
mod typeset;
mod verse;

pub use art::TextArt;
pub use settings::{BUILT_IN_LOOK, FILE, SPEC, TEXT, unmark};
#[cfg(any(feature = "window", test))]
pub use settings::{FONT, METHOD};
