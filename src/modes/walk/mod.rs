//! A random walk as a cloud, or a self-avoiding one as a line.

mod cloud;
mod params;
mod portrait;
mod random_walk;
mod solving;
mod spec;
mod styles;

#[cfg(any(feature = "window", feature = "web", test))]
pub use params::STEPS;
pub use spec::SPEC;
