//! Filling line drawings, since a user who gives one as a shape means its inside.

use crate::base::{Mask, bounds};

/// Lines that are thinner on average than this share of a drawing's longer side have no room for a walk.
const MIN_WALKABLE_WIDTH: f64 = 0.02;
/// Lines are filled only if they enclose over this many times their own area, which lettering does not.
const MIN_ENCLOSED_RATIO: usize = 2;

/// The lines and all that they enclose, if they are thin and closed.
pub fn filled(lines: &Mask) -> Option<Mask> {
    let (grid, area) = (lines.grid, lines.count());
    if area == 0 {
        return None;
    }
    // A long strip's width is twice its area divided by its perimeter.
    let perimeter: usize = lines
        .cells()
        .map(|cell| 4 - lines.neighbours(cell).count())
        .sum();
    let (_, size) = bounds(lines.cells());
    if 2.0 * area as f64 / perimeter as f64
        >= MIN_WALKABLE_WIDTH * f64::from(size.cols.max(size.rows))
    {
        return None;
    }
    let touches_edge =
        |&[x, y]: &[u32; 2]| x == 0 || y == 0 || x + 1 == grid.cols || y + 1 == grid.rows;
    let mut whole = lines.clone();
    for piece in Mask::from_fn(grid, |cell| !lines.has(cell)).pieces() {
        if !piece.iter().any(touches_edge) {
            piece.into_iter().for_each(|cell| whole.set(cell, true));
        }
    }
    (whole.count() - area > MIN_ENCLOSED_RATIO * area).then_some(whole)
}
