//! A random walk as a cloud, or a self-avoiding one as a line.

mod cloud;
mod drunkard;
mod portrait;
mod settings;
mod solving;
mod styles;

pub use settings::SPEC;
#[cfg(any(feature = "window", test))]
pub use settings::STEPS;
