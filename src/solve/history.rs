//! The history of a backtracking walk, as a sequence of links between cells that are added and removed one by one.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::Walk;
use super::backtrack::Stages;
use super::pieces::{PiecePath, crossing};
use crate::base::{Cell, Direction, Grid, Mask};

/// The approximate number of links that `changes_between` toggles at one place before it moves to the next.
const CHANGES_PER_PATCH: usize = 16;

/// The links between adjacent cells of a grid.
#[derive(Clone, PartialEq)]
pub struct Links {
    grid: Grid,
    /// For each cell, one bit for each direction in which the cell is linked to a neighbour.
    link_bits: Vec<u8>,
}

/// A link to toggle: the link is added if it is missing, and removed otherwise.
pub type Change = (Cell, Direction);

fn steps(path: &[Cell]) -> impl Iterator<Item = Change> {
    path.windows(2)
        .filter_map(|pair| Some((pair[0], Direction::between(pair[0], pair[1])?)))
}

impl Links {
    pub fn of<'a>(grid: Grid, paths: impl IntoIterator<Item = &'a [Cell]>) -> Self {
        let mut links = Self {
            grid,
            link_bits: vec![0; grid.area()],
        };
        paths
            .into_iter()
            .flat_map(steps)
            .for_each(|change| links.change(change));
        links
    }

    pub fn has(&self, cell: Cell, direction: Direction) -> bool {
        self.grid.contains(cell)
            && self.link_bits[self.grid.index(cell)] & 1 << direction as usize != 0
    }

    pub fn change(&mut self, (cell, direction): Change) {
        for (cell, direction) in [
            (cell, direction),
            (direction.step(cell), direction.turned(2)),
        ] {
            self.link_bits[self.grid.index(cell)] ^= 1 << direction as usize;
        }
    }
}

/// The changes that build a walk when they are applied in order to an empty grid.
pub struct History {
    /// The changes made by the depth-first search, including its backtracking.
    pub search: Vec<Change>,
    /// The changes that lengthen the path with detours.
    pub detours: Vec<Change>,
    /// The changes that randomise the path, thin it and cut it to length.
    pub finish: Vec<Change>,
}

impl History {
    /// Reconstructs the history by solving each piece again. If that gives a different walk, as it may for a saved
    /// walk, `finish` makes up the difference.
    pub fn of(walk: &Walk, straightness: f64, seed: u64) -> Self {
        let pieces = walk
            .shape
            .as_ref()
            .map_or_else(|| vec![walk.grid.cells().collect()], Mask::pieces);
        let runs = walk
            .path
            .chunk_by(|&a, &b| Direction::between(a, b).is_some());
        let piece_runs: Vec<(&[Cell], &Vec<Cell>)> = runs
            .filter_map(|run| Some((run, pieces.iter().find(|piece| piece.contains(&run[0]))?)))
            .collect();
        let (mut searched, mut lengthened) = (Vec::new(), Vec::new());
        for (index, &(run, piece)) in piece_runs.iter().enumerate() {
            let exit = piece_runs
                .get(index + 1)
                .map(|(_, next)| crossing(piece, run[0], next).0);
            let stages = RefCell::<Stages>::default();
            PiecePath {
                piece,
                entry: run[0],
                exit,
                index,
            }
            .solve(run.len(), straightness, seed, Some(&stages));
            let stages = stages.into_inner();
            // A walk of only a few cells records no stages, so its final path stands in for them.
            let or_run = |stage: Vec<Cell>| if stage.len() > 1 { stage } else { run.to_vec() };
            searched.push(or_run(stages.searched));
            lengthened.push(or_run(stages.lengthened));
        }
        let finished = std::slice::from_ref(&walk.path);
        Self {
            search: searched.iter().flat_map(|heads| steps(heads)).collect(),
            detours: changes_between(walk.grid, &searched, &lengthened),
            finish: changes_between(walk.grid, &lengthened, finished),
        }
    }
}

/// The changes that turn the paths `before` into the paths `after`, ordered in small patches from the starts of the
/// paths to their ends.
fn changes_between(grid: Grid, before: &[Vec<Cell>], after: &[Vec<Cell>]) -> Vec<Change> {
    let mut pending = Links::of(grid, before.iter().chain(after).map(Vec::as_slice));
    let both = [before.concat(), after.concat()];
    let longest = both[0].len().max(both[1].len());
    let patch_origins = (0..longest as u64).flat_map(|at| {
        // The product of two lengths can overflow a 32-bit `usize`.
        both.iter()
            .filter_map(move |path| path.get((at * path.len() as u64 / longest as u64) as usize))
    });
    let mut changes = Vec::new();
    for &origin in patch_origins {
        let (mut patch, limit) = (VecDeque::from([origin]), changes.len() + CHANGES_PER_PATCH);
        while let Some(cell) = patch.pop_front().filter(|_| changes.len() < limit) {
            for direction in Direction::ALL {
                if pending.has(cell, direction) {
                    pending.change((cell, direction));
                    changes.push((cell, direction));
                    patch.push_back(direction.step(cell));
                }
            }
        }
    }
    changes
}
