//! A Hilbert curve, generalised to any rectangle.

use crate::base::{Cell, Direction, Grid};

/// A path through every cell of the grid, from its top-left corner, by orthogonal steps only.
pub fn curve(grid: Grid) -> Vec<Cell> {
    let across = Axis {
        direction: Direction::East,
        cells: grid.cols,
    };
    let down = Axis {
        direction: Direction::South,
        cells: grid.rows,
    };
    let mut path = Vec::with_capacity(grid.area());
    if is_crossable(across, down) && (grid.cols >= grid.rows || !is_crossable(down, across)) {
        fill_box([0, 0], across, down, &mut path);
    } else {
        fill_box([0, 0], down, across, &mut path);
    }
    path
}

/// One side of a box: its direction, and its length in cells.
#[derive(Clone, Copy)]
struct Axis {
    direction: Direction,
    cells: u32,
}

impl Axis {
    fn with_length(self, cells: u32) -> Self {
        Self { cells, ..self }
    }

    fn reversed(self) -> Self {
        Self {
            direction: self.direction.turned(2),
            ..self
        }
    }

    /// The cell that is `steps` cells from the given cell along this axis.
    fn advance(self, [x, y]: Cell, steps: u32) -> Cell {
        let [dx, dy] = self.direction.offset().map(|unit| unit * steps as i32);
        [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)]
    }

    /// The even length nearest to half of this axis's length, and at least 2.
    fn even_half(self) -> u32 {
        ((self.cells + 1) / 4 * 2).max(2)
    }
}

/// Whether chessboard parity lets a path cover the box from one end of `major` to the other. Every split in `fill_box`
/// keeps this true of its parts, so no diagonal step is ever needed.
fn is_crossable(major: Axis, minor: Axis) -> bool {
    minor.cells == 1 || major.cells.is_multiple_of(2) || (minor.cells % 2 == 1 && major.cells > 1)
}

/// Appends a path that covers the box with the corner `from` and the sides `major` and `minor`.
fn fill_box(from: Cell, major: Axis, minor: Axis, path: &mut Vec<Cell>) {
    if minor.cells == 1 {
        path.extend((0..major.cells).map(|steps| major.advance(from, steps)));
    } else if 2 * major.cells > 3 * minor.cells {
        let first = major.even_half();
        fill_box(from, major.with_length(first), minor, path);
        fill_box(
            major.advance(from, first),
            major.with_length(major.cells - first),
            minor,
            path,
        );
    } else {
        // The path goes out along one half of the box, across the far end, and back along the other half.
        let (out, half) = (
            if minor.cells == 2 {
                1
            } else {
                minor.even_half()
            },
            major.cells / 2,
        );
        fill_box(from, minor.with_length(out), major.with_length(half), path);
        fill_box(
            minor.advance(from, out),
            major,
            minor.with_length(minor.cells - out),
            path,
        );
        let turn = major.advance(minor.advance(from, out - 1), major.cells - 1);
        fill_box(
            turn,
            minor.with_length(out).reversed(),
            major.with_length(major.cells - half).reversed(),
            path,
        );
    }
}
