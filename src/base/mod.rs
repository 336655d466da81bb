//! What everything else is built on: errors, randomness, progress, grids and plain geometry.

mod a_star;
mod choice;
pub mod compress;
pub mod curves;
mod error;
mod field;
#[cfg(test)]
pub mod fuzz;
mod grid;
mod json;
pub mod parallel;
mod progress;
mod random;
pub mod setting_name;
mod spatial_grid;
pub mod tour;

pub use a_star::a_star;
pub(crate) use choice::{Choice, choices};
pub use curves::smoothstep;
pub use error::{Error, Result};
pub(crate) use error::{counted, nearest, quoted, refuse, with_commas};
pub use field::{Field, quantile};
pub use grid::{
    Cell, Direction, Grid, MAX_CELLS, MAX_GRID_CELLS, Mask, bounds, nearest_cell, squared_distance,
};
pub use json::{JsonObjectWriter, hundredths};
pub use progress::Progress;
pub use random::{Rng, Stream, hash64};
pub use spatial_grid::SpatialGrid;
