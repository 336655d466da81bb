//! The square grid: cells, directions, and masks that say which cells may be used.

use std::fmt;

/// The most cells in a self-avoiding walk.
pub const MAX_CELLS: usize = 5_000_000;
/// The most cells in a grid, which is enough for the longest walk at the lowest fill, in a shape.
pub const MAX_GRID_CELLS: usize = 50_000_000;

/// A cell's column and row, from 0, with rows counted downwards.
pub type Cell = [u32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    East,
    South,
    West,
    North,
}

impl Direction {
    /// The directions in clockwise order, which is part of the saved format.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The direction of a step, or `None` if the cells are not neighbours.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        match [
            to[0].wrapping_sub(from[0]) as i32,
            to[1].wrapping_sub(from[1]) as i32,
        ] {
            [1, 0] => Some(Self::East),
            [0, 1] => Some(Self::South),
            [-1, 0] => Some(Self::West),
            [0, -1] => Some(Self::North),
            _ => None,
        }
    }

    #[inline]
    pub fn offset(self) -> [i32; 2] {
        [[1, 0], [0, 1], [-1, 0], [0, -1]][self as usize]
    }

    /// This direction after `quarters` clockwise quarter turns.
    #[inline]
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// The adjacent cell in this direction. Past the top or left edge, it wraps to a cell that no grid contains.
    #[inline]
    pub fn step(self, [x, y]: Cell) -> Cell {
        let [dx, dy] = self.offset();
        [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub cols: u32,
    pub rows: u32,
}

impl Grid {
    /// A grid of at least `cells` cells that wastes few and is close to `aspect` (width over height). `waste_weight` is
    /// the cost of spare cells relative to that of a wrong aspect.
    pub fn holding(cells: usize, aspect: f64, waste_weight: f64) -> Self {
        let ideal = (cells as f64 * aspect).sqrt().clamp(1.0, cells as f64);
        let with_cols = |cols: u32| Self {
            cols,
            rows: cells.div_ceil(cols as usize) as u32,
        };
        let cost = |grid: &Self| {
            let aspect_ratio_error = f64::from(grid.cols) / f64::from(grid.rows) / aspect;
            aspect_ratio_error.max(1.0 / aspect_ratio_error)
                + waste_weight * grid.area() as f64 / cells as f64
        };
        let candidates = ((ideal * 0.85) as u32).max(1)..=(ideal * 1.15).ceil() as u32;
        // The candidates are reversed so that a tie goes to the wider grid, which reads more like a line of text.
        candidates
            .rev()
            .map(with_cols)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(with_cols(1))
    }

    /// The number of cells. It saturates, so that a huge grid still fails a check against a limit where `usize` has 32
    /// bits.
    pub fn area(self) -> usize {
        (self.cols as usize).saturating_mul(self.rows as usize)
    }

    #[inline]
    pub fn contains(self, [x, y]: Cell) -> bool {
        x < self.cols && y < self.rows
    }

    #[inline]
    pub fn index(self, [x, y]: Cell) -> usize {
        y as usize * self.cols as usize + x as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |y| (0..self.cols).map(move |x| [x, y]))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.cols, self.rows)
    }
}

/// The top-left corner and the size of the smallest box around some cells.
pub fn bounds(cells: impl IntoIterator<Item = Cell>) -> (Cell, Grid) {
    let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
    for [x, y] in cells {
        low = [low[0].min(x), low[1].min(y)];
        high = [high[0].max(x), high[1].max(y)];
    }
    let low = [low[0].min(high[0]), low[1].min(high[1])];
    (
        low,
        Grid {
            cols: high[0] - low[0] + 1,
            rows: high[1] - low[1] + 1,
        },
    )
}

/// The cell that is nearest to `target`, or the first of them if several are equally near.
pub fn nearest_cell(cells: impl IntoIterator<Item = Cell>, target: Cell) -> Option<Cell> {
    cells
        .into_iter()
        .min_by_key(|&cell| squared_distance(cell, target))
}

pub fn squared_distance(a: Cell, b: Cell) -> u64 {
    u64::from(a[0].abs_diff(b[0])).pow(2) + u64::from(a[1].abs_diff(b[1])).pow(2)
}

/// A grid in which each cell is inside or outside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    pub grid: Grid,
    /// Whether each cell is inside, row by row.
    pub inside: Vec<bool>,
}

impl Mask {
    pub fn full(grid: Grid) -> Self {
        Self {
            grid,
            inside: vec![true; grid.area()],
        }
    }

    pub fn from_fn(grid: Grid, mut inside: impl FnMut(Cell) -> bool) -> Self {
        let mut cells = Vec::with_capacity(grid.area());
        for y in 0..grid.rows {
            cells.extend((0..grid.cols).map(|x| inside([x, y])));
        }
        Self {
            grid,
            inside: cells,
        }
    }

    pub fn of_cells(grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut mask = Self {
            grid,
            inside: vec![false; grid.area()],
        };
        cells.into_iter().for_each(|cell| mask.set(cell, true));
        mask
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        self.grid.contains(cell) && self.inside[self.grid.index(cell)]
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, inside: bool) {
        self.inside[self.grid.index(cell)] = inside;
    }

    pub fn count(&self) -> usize {
        self.inside.iter().filter(|&&inside| inside).count()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(|&cell| self.has(cell))
    }

    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL
            .into_iter()
            .map(move |direction| direction.step(cell))
            .filter(|&next| self.has(next))
    }

    /// The mask's rows as text, with `#` for a cell inside and `.` for one outside.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        self.inside.chunks(self.grid.cols as usize).map(|row| {
            row.iter()
                .map(|&inside| if inside { '#' } else { '.' })
                .collect()
        })
    }

    /// The part of the mask that starts at `corner` and has the size of `grid`.
    pub fn window(&self, corner: Cell, grid: Grid) -> Self {
        Self::from_fn(grid, |[x, y]| self.has([corner[0] + x, corner[1] + y]))
    }

    /// The cells of each connected component. The components are ordered by their first cells, row by row.
    pub fn pieces(&self) -> Vec<Vec<Cell>> {
        let mut unvisited = self.clone();
        let mut pieces = Vec::new();
        for first in self.grid.cells() {
            if !unvisited.has(first) {
                continue;
            }
            unvisited.set(first, false);
            let (mut piece, mut done) = (vec![first], 0);
            while let Some(&cell) = piece.get(done) {
                for next in Direction::ALL.map(|direction| direction.step(cell)) {
                    if unvisited.has(next) {
                        unvisited.set(next, false);
                        piece.push(next);
                    }
                }
                done += 1;
            }
            pieces.push(piece);
        }
        pieces
    }
}
