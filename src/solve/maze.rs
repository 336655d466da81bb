//! The path round the walls of a random spanning tree. Each node of the tree is a block of 2×2 cells.

use super::backtrack::DepthFirstSearch;
use crate::base::setting_name::METHOD;
use crate::base::{Cell, Direction, Grid, Mask, Result, Rng, Stream, refuse};

/// Expands a mask of 2×2 blocks to a mask of cells.
pub fn cells_of(blocks: &Mask) -> Mask {
    let grid = Grid {
        cols: 2 * blocks.grid.cols,
        rows: 2 * blocks.grid.rows,
    };
    Mask::from_fn(grid, |[x, y]| blocks.has([x / 2, y / 2]))
}

/// A path of `cells` cells from `start`. The path is shorter if the piece of `blocks` that contains `start` is too
/// small.
pub fn path(blocks: &Mask, start: Cell, cells: usize, straightness: f64, seed: u64) -> Vec<Cell> {
    let root = [start[0] / 2, start[1] / 2];
    let mut tree = SpanningTree::grow(blocks, root, straightness, seed);
    tree.prune(root, cells.div_ceil(4), &mut Rng::new(seed, Stream::Walk));

    let mut path = vec![start];
    let mut cell = start;
    while path.len() < cells.min(4 * tree.nodes) {
        // The path goes clockwise round the block, unless a branch of the tree leaves the block here.
        let clockwise =
            Direction::ALL[[[0, 3], [1, 2]][cell[0] as usize % 2][cell[1] as usize % 2]];
        let outward = clockwise.turned(3);
        let branch = tree.branches[blocks.grid.index([cell[0] / 2, cell[1] / 2])]
            & (1 << outward as u8)
            != 0;
        cell = if branch { outward } else { clockwise }.step(cell);
        path.push(cell);
    }
    path
}

struct SpanningTree {
    grid: Grid,
    /// For each block, one bit for each direction in which a branch leaves it.
    branches: Vec<u8>,
    nodes: usize,
}

impl SpanningTree {
    fn grow(blocks: &Mask, root: Cell, straightness: f64, seed: u64) -> Self {
        let mut tree = Self {
            grid: blocks.grid,
            branches: vec![0; blocks.grid.area()],
            nodes: 1,
        };
        let mut search = DepthFirstSearch::new(blocks, root, straightness, seed);
        let mut depth = 1;
        while search.step() {
            if let [.., from, to] = *search.stack()
                && search.stack().len() > depth
                && let Some(direction) = Direction::between(from, to)
            {
                tree.toggle(from, direction);
                tree.nodes += 1;
            }
            depth = search.stack().len();
        }
        tree
    }

    fn toggle(&mut self, block: Cell, direction: Direction) {
        self.branches[self.grid.index(block)] ^= 1 << direction as u8;
        self.branches[self.grid.index(direction.step(block))] ^= 1 << direction.turned(2) as u8;
    }

    /// Removes random leaves until the tree has `nodes` nodes.
    fn prune(&mut self, root: Cell, nodes: usize, rng: &mut Rng) {
        let is_leaf = |tree: &Self, block| {
            block != root && tree.branches[tree.grid.index(block)].count_ones() == 1
        };
        let mut leaves: Vec<Cell> = self
            .grid
            .cells()
            .filter(|&block| is_leaf(self, block))
            .collect();
        while self.nodes > nodes && !leaves.is_empty() {
            let leaf = leaves.swap_remove(rng.below(leaves.len()));
            let direction =
                Direction::ALL[self.branches[self.grid.index(leaf)].trailing_zeros() as usize];
            self.toggle(leaf, direction);
            self.nodes -= 1;
            if is_leaf(self, direction.step(leaf)) {
                leaves.push(direction.step(leaf));
            }
        }
    }
}

/// The cells of the largest piece of `blocks`. Fails if another piece is too large to be left out.
pub fn largest_piece_cells(blocks: &Mask) -> Result<Mask> {
    /// A piece can be left out if the largest piece is at least this many times its size.
    const MIN_SIZE_RATIO: usize = 10;
    let mut pieces = blocks.pieces();
    pieces.sort_by_key(Vec::len);
    let largest = pieces.pop().unwrap_or_default();
    if pieces
        .last()
        .is_some_and(|second| second.len() * MIN_SIZE_RATIO > largest.len())
    {
        refuse!(
            "{METHOD} maze is one tree and cannot bridge a shape in several pieces; use {METHOD} backtrack"
        );
    }
    Ok(cells_of(&Mask::of_cells(blocks.grid, largest)))
}
