//! How a backtracking walk came to be, as links between cells that are made and broken one by one.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::Walk;
use super::backtrack::Stages;
use super::pieces::{PiecePath, crossing};
use crate::base::{Cell, Direction, Grid, Mask};

/// A reshaping changes about so many links at one place before it goes on to the next.
const AT_ONE_PLACE: usize = 16;

/// For each cell, a bit for each neighbour that it is linked to.
#[derive(Clone, PartialEq)]
pub struct Links {
    grid: Grid,
    ways: Vec<u8>,
}

/// A link that is made if it is missing, and otherwise broken.
pub type Change = (Cell, Direction);

fn steps(path: &[Cell]) -> impl Iterator<Item = Change> {
    path.windows(2)
        .filter_map(|pair| Some((pair[0], Direction::between(pair[0], pair[1])?)))
}

impl Links {
    pub fn of<'a>(grid: Grid, paths: impl IntoIterator<Item = &'a [Cell]>) -> Self {
        let mut links = Self {
            grid,
            ways: vec![0; grid.area()],
        };
        paths
            .into_iter()
            .flat_map(steps)
            .for_each(|change| links.change(change));
        links
    }

    pub fn has(&self, cell: Cell, way: Direction) -> bool {
        self.grid.contains(cell) && self.ways[self.grid.index(cell)] & 1 << way as usize != 0
    }

    pub fn change(&mut self, (cell, way): Change) {
        for (cell, way) in [(cell, way), (way.step(cell), way.turned(2))] {
            self.ways[self.grid.index(cell)] ^= 1 << way as usize;
        }
    }
}

/// Made one after another on an empty grid, these changes give the walk.
pub struct History {
    pub search: Vec<Change>,
    pub detours: Vec<Change>,
    /// Melting, thinning and cutting to length.
    pub finish: Vec<Change>,
}

impl History {
    /// Solves each piece again. If that gives another walk, as it may for a saved one, `finish` makes up the difference.
    pub fn of(walk: &Walk, straightness: f64, seed: u64) -> Self {
        let pieces = walk
            .shape
            .as_ref()
            .map_or_else(|| vec![walk.grid.cells().collect()], Mask::pieces);
        let runs = walk
            .path
            .chunk_by(|&a, &b| Direction::between(a, b).is_some());
        let legs: Vec<(&[Cell], &Vec<Cell>)> = runs
            .filter_map(|run| Some((run, pieces.iter().find(|piece| piece.contains(&run[0]))?)))
            .collect();
        let (mut searched, mut lengthened) = (Vec::new(), Vec::new());
        for (index, &(run, piece)) in legs.iter().enumerate() {
            let exit = legs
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
            // A walk of a few cells has no stages.
            let or_run = |stage: Vec<Cell>| if stage.len() > 1 { stage } else { run.to_vec() };
            searched.push(or_run(stages.searched));
            lengthened.push(or_run(stages.lengthened));
        }
        let finished = std::slice::from_ref(&walk.path);
        Self {
            search: searched.iter().flat_map(|heads| steps(heads)).collect(),
            detours: reshaping(walk.grid, &searched, &lengthened),
            finish: reshaping(walk.grid, &lengthened, finished),
        }
    }
}

/// The changes from some paths to others, a patch at a time, from their starts to their ends.
fn reshaping(grid: Grid, before: &[Vec<Cell>], after: &[Vec<Cell>]) -> Vec<Change> {
    let mut left = Links::of(grid, before.iter().chain(after).map(Vec::as_slice));
    let both = [before.concat(), after.concat()];
    let longest = both[0].len().max(both[1].len());
    let along = (0..longest).flat_map(|at| {
        both.iter()
            .filter_map(move |path| path.get(at * path.len() / longest))
    });
    let mut changes = Vec::new();
    for &place in along {
        let (mut patch, enough) = (VecDeque::from([place]), changes.len() + AT_ONE_PLACE);
        while let Some(cell) = patch.pop_front().filter(|_| changes.len() < enough) {
            for way in Direction::ALL {
                if left.has(cell, way) {
                    left.change((cell, way));
                    changes.push((cell, way));
                    patch.push_back(way.step(cell));
                }
            }
        }
    }
    changes
}
