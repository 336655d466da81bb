//! Path solvers: self-avoiding walks on a square grid, flow lines and word placement. This module knows no colours and
//! no pixels.

mod backtrack;
mod dimer;

mod fit;

pub mod flow;
mod hilbert;
mod history;
mod maze;
mod pieces;
pub mod rows;
mod start;
mod stencil;
#[cfg(test)]
mod tests;
pub mod words;

pub use backtrack::{DEFAULT_FILL, DEFAULT_STRAIGHTNESS};
pub use history::{History, Links};

pub use start::{Place, Start};
pub use stencil::Stencil;

use crate::base::setting_name::{GRID, METHOD, START, STEPS};
use crate::base::{
    Cell, Field, Grid, MAX_CELLS, MAX_GRID_CELLS, Mask, Result, Rng, Stream, bounds, choices,
    counted, refuse, with_commas,
};

/// The default length of a walk, in cells, when no length or grid is given.
const DEFAULT_CELLS: usize = 64 * 64;
/// The default length of a dimer walk, in cells.
const DEFAULT_DIMER_CELLS: usize = 1001;
/// The default share of a shape's cells that a walk uses when the grid is given, from 0 to 1.
const DEFAULT_SHAPE_FILL: f64 = 0.9;
/// The cost of an automatic grid's unused cells, relative to the cost of an error in its aspect ratio.
const UNUSED_CELL_COST: f64 = 0.5;
/// The cost of unused cells when the grid should be completely full, where a gap is far more visible.
const FULL_GRID_UNUSED_CELL_COST: f64 = 12.0;

choices! {
    pub enum Method {
        Random = "random",
        Backtrack = "backtrack",
        Hilbert = "hilbert",
        Maze = "maze",
        Dimer = "dimer",
        Spiral = "spiral",
        Edges = "edges",
    }
}

impl Method {
    /// The methods that can make a walk on a grid.
    pub const ON_GRID: &[Self] = &[Self::Backtrack, Self::Hilbert, Self::Maze, Self::Dimer];
    /// The methods that can make the initial path of a flow line.
    pub const FOR_FLOW: &[Self] = &[
        Self::Backtrack,
        Self::Hilbert,
        Self::Maze,
        Self::Spiral,
        Self::Edges,
    ];
}

/// A self-avoiding walk: cells of a square grid, each adjacent to the previous one and none visited twice.
///
/// The path jumps only in a shape of several pieces, from one piece to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    pub(crate) grid: Grid,
    pub(crate) path: Vec<Cell>,
    pub(crate) shape: Option<Mask>,
}

impl Walk {
    /// The grid's columns and rows.
    pub fn grid(&self) -> [u32; 2] {
        [self.grid.cols, self.grid.rows]
    }

    /// The cells in order, as `[x, y]` from 0, with `y` counted downwards.
    pub fn path(&self) -> &[[u32; 2]] {
        &self.path
    }
}

/// All the inputs that determine a self-avoiding walk.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub method: Method,
    /// The length of the walk, in cells.
    pub cells: usize,
    pub grid: Option<Grid>,
    /// The share of the available cells that the walk uses, from 0 to 1.
    pub fill: Option<f64>,
    /// The aspect ratio (width over height) that an automatic grid aims for.
    pub aspect: f64,
    pub start: Start,
    /// The preference for straight runs, from 0 to 1.
    pub straightness: f64,
    /// The silhouette to fill, as a high-resolution pixel mask.
    pub shape: Option<&'a Mask>,
    /// The word boundaries: the path lengths, in cells, at which the path may jump to another piece of the shape.
    /// `None` allows a jump anywhere.
    pub breaks: Option<&'a [usize]>,
    /// The lightness of a picture whose edges a line may follow, on a unit square.
    pub light: Option<&'a Field>,
    pub seed: u64,
}

impl Plan<'_> {
    /// Whether the walk carries a text. Only a text restricts where the path may jump.
    fn is_for_text(&self) -> bool {
        self.breaks.is_some()
    }

    pub fn solve(&self, warnings: &mut Vec<String>) -> Result<Walk> {
        if self.cells > MAX_CELLS {
            refuse!(
                "a walk of {} is over the limit of {}; use {} or a smaller {GRID}",
                counted(self.cells, "cell"),
                with_commas(MAX_CELLS),
                if self.is_for_text() {
                    "a shorter text".to_owned()
                } else {
                    format!("fewer {STEPS}")
                }
            );
        }
        if self.method == Method::Dimer {
            return self.dimer();
        }
        if let Some(grid) = self.grid
            && self.method == Method::Maze
            && (grid.cols % 2 == 1 || grid.rows % 2 == 1)
        {
            let even = if grid.area() < self.cells {
                self.automatic_grid(1.0)
            } else {
                grid
            };
            let even = Grid {
                cols: even.cols.next_multiple_of(2),
                rows: even.rows.next_multiple_of(2),
            };
            refuse!(
                "{METHOD} maze goes round blocks of 2×2 cells, so {GRID} {grid} needs even sides; use {GRID} {even}"
            );
        }
        if let Some(outline) = self.shape {
            return fit::walk(self, outline, warnings);
        }

        let grid = self.rectangle()?;
        let start = self.start.in_rectangle(grid, self.cells, self.seed)?;
        let (straightness, seed) = (self.straightness, self.seed);
        let path = match self.method {
            Method::Hilbert => self.hilbert(grid, start, self.cells)?,
            Method::Maze => {
                let blocks = Mask::full(Grid {
                    cols: grid.cols / 2,
                    rows: grid.rows / 2,
                });
                maze::path(&blocks, start, self.cells, straightness, seed)
            }
            _ => backtrack::PathSearch {
                mask: &Mask::full(grid),
                start,
                goal: None,
                straightness,
                seed,
                stages: None,
            }
            .solve(self.cells),
        };
        Ok(Walk {
            grid,
            path,
            shape: None,
        })
    }

    /// The length, in cells, of a walk with neither a text nor a number of steps. On a given grid, the length is the
    /// available cells times the fill.
    pub fn default_length(&self) -> usize {
        let (available, default_fill) = match (self.grid, self.shape, self.method) {
            (None, _, Method::Dimer) => return DEFAULT_DIMER_CELLS,
            (None, ..) => return DEFAULT_CELLS,
            (Some(grid), Some(outline), _) => (
                fit::available_cells(self, outline, grid),
                DEFAULT_SHAPE_FILL,
            ),
            (Some(grid), None, _) => (grid.area(), self.default_fill()),
        };
        ((available as f64 * self.fill.unwrap_or(default_fill)).round() as usize).max(1)
    }

    fn default_fill(&self) -> f64 {
        if self.method == Method::Backtrack {
            DEFAULT_FILL
        } else {
            1.0
        }
    }

    /// The grid for a walk with no shape: the given grid if it is large enough, or an automatic grid if none is given.
    fn rectangle(&self) -> Result<Grid> {
        match self.grid {
            None => Ok(self.automatic_grid(self.fill.unwrap_or(self.default_fill()))),
            Some(grid) if grid.area() >= self.cells => Ok(grid),
            Some(grid) => refuse!(
                "{GRID} {grid} has {}, too few for a walk of {}; use {GRID} {} or larger, or leave {GRID} out",
                counted(grid.area(), "cell"),
                with_commas(self.cells),
                self.grid_to_suggest()
            ),
        }
    }

    /// A small grid for an error message to suggest. The grid contains the start, and the walk fits from there.
    fn grid_to_suggest(&self) -> Grid {
        let (tight, [x, y]) = (
            self.automatic_grid(1.0),
            if let Start::At(cell) = self.start {
                cell
            } else {
                [0, 0]
            },
        );
        let block = fit::block_side(self);
        let side = |tight: u32, start: u32| {
            tight
                .max(start.min(MAX_CELLS as u32) + 1)
                .next_multiple_of(block)
        };
        let grown = |by: u32| Grid {
            cols: side(tight.cols, x) + by / 2 * block,
            rows: side(tight.rows, y) + by % 2 * block,
        };
        let is_usable = |grid: &Grid| {
            area_u64(*grid) <= MAX_GRID_CELLS as u64
                && self
                    .start
                    .in_rectangle(*grid, self.cells, self.seed)
                    .is_ok()
        };
        (0..4).map(grown).find(is_usable).unwrap_or(tight)
    }

    fn automatic_grid(&self, fill: f64) -> Grid {
        let unused_cell_cost = if fill > 0.99 {
            FULL_GRID_UNUSED_CELL_COST
        } else {
            UNUSED_CELL_COST
        };
        // Rounding up to whole rows adds about half a row, so half a row is subtracted first.
        let cells = self.cells as f64 / fill;
        let cells = ((cells - cells.sqrt() / 2.0) as usize).max(self.cells);
        if self.method == Method::Maze {
            let blocks = Grid::holding(cells.div_ceil(4), self.aspect, unused_cell_cost);
            Grid {
                cols: 2 * blocks.cols,
                rows: 2 * blocks.rows,
            }
        } else {
            Grid::holding(cells, self.aspect, unused_cell_cost)
        }
    }

    fn hilbert(&self, grid: Grid, start: Cell, cells: usize) -> Result<Vec<Cell>> {
        let is_corner =
            [0, grid.cols - 1].contains(&start[0]) && [0, grid.rows - 1].contains(&start[1]);
        if !is_corner || self.start == Start::Named(Place::Random) {
            refuse!(
                "{METHOD} hilbert starts in a corner and cannot honour {START} {}; use {START} top-left, or {METHOD} backtrack",
                self.start
            );
        }
        let mirrored = |cell: Cell| [0, 1].map(|axis| start[axis].abs_diff(cell[axis]));
        Ok(hilbert::curve(grid)
            .into_iter()
            .take(cells)
            .map(mirrored)
            .collect())
    }

    fn dimer(&self) -> Result<Walk> {
        let steps = self.cells - 1;
        if steps > dimer::MAX_STEPS {
            refuse!(
                "{METHOD} dimer is limited to {} steps and this walk has {}; use {METHOD} backtrack",
                with_commas(dimer::MAX_STEPS),
                with_commas(steps)
            );
        }
        let path = dimer::path(steps, &mut Rng::new(self.seed, Stream::Walk));
        Ok(Walk {
            grid: bounds(path.iter().copied()).1,
            path,
            shape: None,
        })
    }
}

/// The number of cells in a grid that has not been checked against the limit, and so may overflow a 32-bit `usize`.
fn area_u64(grid: Grid) -> u64 {
    u64::from(grid.cols) * u64::from(grid.rows)
}
