//! A Hilbert curve, generalised to any rectangle.

use crate::base::{Cell, Direction, Grid};

/// Every cell of the grid, from its top-left corner, by orthogonal steps only.
pub fn curve(grid: Grid) -> Vec<Cell> {
    let across = Axis {
        way: Direction::East,
        cells: grid.cols,
    };
    let down = Axis {
        way: Direction::South,
        cells: grid.rows,
    };
    let mut path = Vec::with_capacity(grid.area());
    if crossable(across, down) && (grid.cols >= grid.rows || !crossable(down, across)) {
        cover([0, 0], across, down, &mut path);
    } else {
        cover([0, 0], down, across, &mut path);
    }
    path
}

#[derive(Clone, Copy)]
struct Axis {
    way: Direction,
    cells: u32,
}

impl Axis {
    fn part(self, cells: u32) -> Self {
        Self { cells, ..self }
    }

    fn reversed(self) -> Self {
        Self {
            way: self.way.turned(2),
            ..self
        }
    }

    fn onward(self, [x, y]: Cell, steps: u32) -> Cell {
        let [dx, dy] = self.way.offset().map(|unit| unit * steps as i32);
        [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)]
    }

    /// The even length nearest to half of it.
    fn even_half(self) -> u32 {
        ((self.cells + 1) / 4 * 2).max(2)
    }
}

/// Whether chessboard parity lets a path cover the box from one end of `along` to the other.
/// Every split below keeps this true of its parts, which is why no diagonal step is ever needed.
fn crossable(along: Axis, aside: Axis) -> bool {
    aside.cells == 1 || along.cells.is_multiple_of(2) || (aside.cells % 2 == 1 && along.cells > 1)
}

fn cover(from: Cell, along: Axis, aside: Axis, path: &mut Vec<Cell>) {
    if aside.cells == 1 {
        path.extend((0..along.cells).map(|steps| along.onward(from, steps)));
    } else if 2 * along.cells > 3 * aside.cells {
        let first = along.even_half();
        cover(from, along.part(first), aside, path);
        cover(
            along.onward(from, first),
            along.part(along.cells - first),
            aside,
            path,
        );
    } else {
        // Out along one half, across the far end, and back along the other half.
        let (out, half) = (
            if aside.cells == 2 {
                1
            } else {
                aside.even_half()
            },
            along.cells / 2,
        );
        cover(from, aside.part(out), along.part(half), path);
        cover(
            aside.onward(from, out),
            along,
            aside.part(aside.cells - out),
            path,
        );
        let turn = along.onward(aside.onward(from, out - 1), along.cells - 1);
        cover(
            turn,
            aside.part(out).reversed(),
            along.part(along.cells - half).reversed(),
            path,
        );
    }
}
