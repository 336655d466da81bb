//! Where a walk begins.

use crate::base::setting_name::{GRID, START};
use std::fmt;

use super::backtrack::capacity;
use crate::base::{Cell, Grid, Mask, nearest_cell};
use crate::base::{Choice, choices};
use crate::base::{Result, refuse, with_commas};
use crate::base::{Rng, Stream};

choices! {
    pub enum Place {
        TopLeft = "top-left",
        TopRight = "top-right",
        BottomLeft = "bottom-left",
        BottomRight = "bottom-right",
        Center = "center",
        Random = "random",
    }
}

impl Place {
    /// The corner at which reading begins, for the given writing direction.
    pub fn reading(right_to_left: bool) -> Self {
        if right_to_left {
            Self::TopRight
        } else {
            Self::TopLeft
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    Named(Place),
    At(Cell),
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(place) => f.write_str(place.name()),
            Self::At([x, y]) => write!(f, "{x},{y}"),
        }
    }
}

impl Start {
    /// The cell of `grid` that this start refers to, whether or not a walk can start there.
    pub fn cell(self, grid: Grid, seed: u64) -> Cell {
        let (right, bottom) = (grid.cols - 1, grid.rows - 1);
        match self {
            Self::At(cell) => cell,
            Self::Named(Place::TopLeft) => [0, 0],
            Self::Named(Place::TopRight) => [right, 0],
            Self::Named(Place::BottomLeft) => [0, bottom],
            Self::Named(Place::BottomRight) => [right, bottom],
            Self::Named(Place::Center) => [grid.cols / 2, grid.rows / 2],
            Self::Named(Place::Random) => {
                let mut rng = Rng::numbered(seed, Stream::Walk, 2);
                [grid.cols, grid.rows].map(|side| rng.below(side as usize) as u32)
            }
        }
    }

    /// The start cell in a rectangle. Fails if no path of `cells` cells exists from there, except that a random start
    /// moves to the nearest cell that has such a path.
    pub fn in_rectangle(self, grid: Grid, cells: usize, seed: u64) -> Result<Cell> {
        let cell = self.cell(grid, seed);
        if !grid.contains(cell) {
            refuse!(
                "{START} {self} is outside the {grid} grid; choose from 0,0 to {},{}, or give a larger {GRID}",
                grid.cols - 1,
                grid.rows - 1
            );
        }
        let max_cells = capacity(grid, cell);
        if max_cells >= cells {
            return Ok(cell);
        }
        let [x, y] = nearest_cell(
            grid.cells().filter(|&other| capacity(grid, other) >= cells),
            cell,
        )
        .unwrap_or([0, 0]);
        if self == Self::Named(Place::Random) {
            return Ok([x, y]);
        }
        let reason = if grid.cols == 1 || grid.rows == 1 {
            "a walk along a single line can go only one way"
        } else {
            "a walk alternates chessboard colours, so by parity it must start on the corners' colour to fill an odd grid"
        };
        refuse!(
            "from {START} {self} a walk reaches only {} of the {} cells needed on a {grid} grid: {reason}. \
             Use {START} {x},{y} or {START} top-left",
            with_commas(max_cells),
            with_commas(cells)
        )
    }

    /// The cell of the shape that is nearest to a named place. A start given as coordinates must be inside the shape.
    pub fn in_shape(self, mask: &Mask, seed: u64) -> Result<Cell> {
        let wanted = self.cell(mask.grid, seed);
        let [x, y] = nearest_cell(mask.cells(), wanted.map(|at| at.min(1 << 30))).unwrap_or([0, 0]);
        if matches!(self, Self::At(_)) && [x, y] != wanted {
            refuse!(
                "{START} {self} is outside the shape on its {} grid; the nearest cell inside is {START} {x},{y}",
                mask.grid
            );
        }
        Ok([x, y])
    }
}
