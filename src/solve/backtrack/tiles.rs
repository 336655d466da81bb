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

/// Splits a side into spans of 2 cells and, if its length is odd, one span of 3 cells that covers `at`. Returns the
/// start and the length of each span.
fn tile_spans(length: u32, at: u32) -> Vec<(u32, u32)> {
    let wide = (length % 2 == 1).then(|| (at & !1).min(length - 3));
    let mut spans = Vec::new();
    let mut from = 0;
    while from < length {
        let size = if wide == Some(from) { 3 } else { 2 };
        spans.push((from, size));
        from += size;
    }
    spans
}

/// A path that covers [`capacity`] cells of a grid of at least 2×2 cells. The path is made by joining a small loop
/// round each tile.
pub fn longest_path(grid: Grid, start: Cell, rng: &mut Rng) -> Lattice {
    let mut lattice = Lattice::new(&Mask::full(grid), start);
    let columns = tile_spans(grid.cols, start[0]);
    let mut spare = None;
    for (y, height) in tile_spans(grid.rows, start[1]) {
        for &(x, width) in &columns {
            let mut site = lattice.site([x, y]);
            for (direction, side) in [width, height, width, height].into_iter().enumerate() {
                for _ in 1..side {
                    site = lattice.toggle_link(site, direction);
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
        lattice.link_cells(&[centre, side, corner]);
    }
    loops::merge(&mut lattice, rng);
    let links = lattice.links(lattice.start);
    if links.count_ones() == 2 {
        lattice.toggle_link(lattice.start, links.trailing_zeros() as usize);
    }
    lattice
}
