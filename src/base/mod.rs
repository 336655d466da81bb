//! What everything else is built on: errors, randomness, progress, grids and plain geometry.

mod choice;
pub mod compress;
pub mod curves;
mod error;
mod field;
mod grid;
mod json;
#[cfg(test)]
pub mod mangle;
pub mod parallel;
mod progress;
mod random;
pub mod term;
pub mod tour;

pub(crate) use choice::{Choice, choices, listed};
pub use error::{Error, Result};
pub(crate) use error::{counted, grouped, nearest, quoted, refuse};
pub use field::Field;
pub use grid::{
    Cell, Direction, Grid, MAX_CELLS, MAX_GRID_CELLS, Mask, bounds, nearest_cell, squared_distance,
};
pub use json::{Fields, hundredths};
pub use progress::Progress;
pub use random::{Rng, Stream, scramble};
