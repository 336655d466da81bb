//! Paths that use little of their grid. Thinning a dense path that far would leave whole regions
//! bare, so a path is found on a coarser grid and stretched.

use super::{DEFAULT_FILL, PathSearch};
use crate::base::{Cell, Grid, Mask};

/// Evenly spaced positions along a side of `length` cells, about `stretch` cells apart and from end to end. The nearest
/// position is moved to `start`.
fn coarse_positions(length: u32, start: u32, stretch: f64) -> Vec<u32> {
    let count = ((f64::from(length) / stretch).round() as u32)
        .max(3)
        .min(length);
    let gaps = u64::from(count - 1).max(1);
    let mut lines: Vec<u32> = (0..u64::from(count))
        .map(|i| ((i * u64::from(length - 1) + gaps / 2) / gaps) as u32)
        .collect();
    if let Some(nearest) = lines.iter_mut().min_by_key(|line| line.abs_diff(start)) {
        *nearest = start;
    }
    lines
}

/// The cells after `from`, up to and including `to`, which must be in the same row or column.
fn straight_run(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let toward = move |axis: usize, steps: u32| {
        from[axis].wrapping_add_signed(to[axis].cmp(&from[axis]) as i32 * steps as i32)
    };
    (1..=from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]))
        .map(move |steps| [toward(0, steps), toward(1, steps)])
}

/// A path of roughly `cells` cells that reaches all over the mask. `fill` is the share of the mask's cells that the
/// path uses.
pub fn stretched_path(search: &PathSearch, cells: usize, fill: f64) -> Vec<Cell> {
    let PathSearch { mask, start, .. } = *search;
    let xs = coarse_positions(mask.grid.cols, start[0], DEFAULT_FILL / fill);
    let ys = coarse_positions(mask.grid.rows, start[1], DEFAULT_FILL / fill);
    let to_fine = |[x, y]: Cell| [xs[x as usize], ys[y as usize]];
    let grid = Grid {
        cols: xs.len() as u32,
        rows: ys.len() as u32,
    };
    let coarse_start = [
        xs.partition_point(|&x| x < start[0]) as u32,
        ys.partition_point(|&y| y < start[1]) as u32,
    ];

    let mut coarse = Mask::from_fn(grid, |cell| mask.has(to_fine(cell)));
    for cell in grid.cells() {
        for next in [[cell[0] + 1, cell[1]], [cell[0], cell[1] + 1]] {
            // If a gap in the shape separates two adjacent coarse cells, one is closed so that the path cannot cross
            // the gap.
            if coarse.has(cell)
                && coarse.has(next)
                && !straight_run(to_fine(cell), to_fine(next)).all(|between| mask.has(between))
            {
                coarse.set(if next == coarse_start { cell } else { next }, false);
            }
        }
    }

    let step = f64::from(mask.grid.cols + mask.grid.rows - 2)
        / f64::from((grid.cols + grid.rows - 2).max(1));
    let coarse_length = ((cells as f64 / step).ceil() as usize + 1)
        .min(coarse.count() * 5 / 6)
        .max(1);
    let goal = search.goal.and_then(|goal| {
        coarse
            .cells()
            .min_by_key(|&cell| crate::base::squared_distance(to_fine(cell), goal))
    });
    let coarse_path = PathSearch {
        mask: &coarse,
        start: coarse_start,
        goal,
        ..*search
    }
    .solve_dense(coarse_length);
    search.map_to_own_grid(coarse_path, |coarse| {
        let runs = coarse
            .windows(2)
            .flat_map(|pair| straight_run(to_fine(pair[0]), to_fine(pair[1])));
        std::iter::once(start).chain(runs).collect()
    })
}

/// The top-left corner and the size of a box round `start` that holds about `area` cells.
pub fn window(grid: Grid, start: Cell, area: usize) -> (Cell, Grid) {
    let side = |other: u32, limit: u32| (area.div_ceil(other as usize).min(limit as usize)) as u32;
    let cols = (area.isqrt() as u32).clamp(1, grid.cols);
    let rows = side(cols, grid.rows);
    let size = Grid {
        cols: side(rows, grid.cols),
        rows,
    };
    let corner = |at: u32, part: u32, whole: u32| at.saturating_sub(part / 2).min(whole - part);
    (
        [
            corner(start[0], size.cols, grid.cols),
            corner(start[1], size.rows, grid.rows),
        ],
        size,
    )
}
