//! Line drawings, of which people mean the inside.

use crate::base::{Mask, bounds};

/// Of a drawing's longer side: lines that are thinner on average have no room for a walk.
const THIN: f64 = 0.02;
/// They must enclose this many times their own area, as lettering does not.
const ENCLOSED: usize = 2;

/// The lines and all that they enclose, if they are thin and closed.
pub fn filled(lines: &Mask) -> Option<Mask> {
    let (grid, area) = (lines.grid, lines.count());
    if area == 0 {
        return None;
    }
    // A long strip's width is twice its area over its outline.
    let edge: usize = lines
        .cells()
        .map(|cell| 4 - lines.neighbours(cell).count())
        .sum();
    let (_, size) = bounds(lines.cells());
    if 2.0 * area as f64 / edge as f64 >= THIN * f64::from(size.cols.max(size.rows)) {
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
    (whole.count() - area > ENCLOSED * area).then_some(whole)
}
