//! The longest path through a rectangle, built rather than searched for, so that it cannot fail.

use super::lattice::Lattice;
use super::loops;
use crate::base::Rng;
use crate::base::{Cell, Grid, Mask};

/// The most cells that a path from `start` can cover.
pub fn capacity(grid: Grid, [x, y]: Cell) -> usize {
    if grid.cols == 1 || grid.rows == 1 {
        let along = (x + y) as usize;
        (along + 1).max(grid.area() - along)
    } else {
        // A path alternates chessboard colours. On an odd board the corners' colour has one cell more.
        grid.area() - usize::from(grid.area() % 2 == 1 && (x + y) % 2 == 1)
    }
}

/// Cuts a side into lengths of 2 and, if it is odd, one of 3 that covers `at`.
fn cuts(length: u32, at: u32) -> Vec<(u32, u32)> {
    let wide = (length % 2 == 1).then(|| (at & !1).min(length - 3));
    let mut cuts = Vec::new();
    let mut from = 0;
    while from < length {
        let size = if wide == Some(from) { 3 } else { 2 };
        cuts.push((from, size));
        from += size;
    }
    cuts
}

/// Covers [`capacity`] cells of a grid at least 2 by 2: a small loop round each tile, all joined.
pub fn longest_path(grid: Grid, start: Cell, rng: &mut Rng) -> Lattice {
    let mut lattice = Lattice::new(&Mask::full(grid), start);
    let columns = cuts(grid.cols, start[0]);
    let mut spare = None;
    for (y, height) in cuts(grid.rows, start[1]) {
        for &(x, width) in &columns {
            let mut site = lattice.site([x, y]);
            for (way, side) in [width, height, width, height].into_iter().enumerate() {
                for _ in 1..side {
                    site = lattice.toggle_link(site, way);
                }
            }
            if (width, height) == (3, 3) {
                spare = Some([x + 1, y + 1]);
            }
        }
    }
    // The one 3×3 tile of an odd board has a spare centre. The path takes it in if the start is that
    // centre or one of the tile's corners, which are the starts that parity allows.
    if let Some(centre) = spare.filter(|_| (start[0] + start[1]).is_multiple_of(2)) {
        let (side, corner) = if start == centre {
            ([centre[0], centre[1] - 1], [centre[0] - 1, centre[1] - 1])
        } else {
            ([centre[0], start[1]], start)
        };
        lattice.lay(&[centre, side, corner]);
    }
    loops::merge(&mut lattice, rng);
    let links = lattice.links(lattice.start);
    if links.count_ones() == 2 {
        lattice.toggle_link(lattice.start, links.trailing_zeros() as usize);
    }
    lattice
}
