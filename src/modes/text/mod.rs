//! A text along its walk. A layout makes a typeset of it, and a style draws that; neither knows the other.

mod art;
mod coloring;
mod figures;
mod fit;
mod layouts;
#[cfg(test)]
mod measure;
mod repeat;
mod settings;
mod speller;
mod styles;
#[cfg(test)]
mod tests;
mod typeset;

pub use settings::{FILE, SPEC, TEXT};
#[cfg(any(feature = "window", test))]
pub use settings::{FONT, METHOD};
