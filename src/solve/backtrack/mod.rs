//! The default method: a backtracking search, post-processed so that the path always reaches the required length.
//!
//! 1. [`search`] finds a deep path in linear time.
//! 2. [`detour`] lengthens the path until no room is left, which carries it into every corner.
//! 3. If the path is still too short, [`relax`] reconnects it at random to take in the last cells, and [`loops`] joins
//!    the loops that this leaves. In a rectangle, [`tiles`] can always supply a longest path to start from.
//! 4. [`relax`] thins the path evenly, and short cuts bring it to the exact length.
//!
//! Every stage has a fixed budget of iterations. A *fill* is the share of a mask's cells that a path uses, from 0 to 1.

mod detour;
mod lattice;
mod loops;
mod relax;
mod search;
mod sparse;
mod tiles;

pub use search::DepthFirstSearch;
pub use tiles::capacity;

use std::cell::RefCell;

use crate::base::{Cell, Grid, Mask, bounds};
use crate::base::{Rng, Stream};
use lattice::Lattice;
use relax::{Spreader, ToggleChances};

pub const DEFAULT_FILL: f64 = 0.7;
pub const DEFAULT_STRAIGHTNESS: f64 = 0.4;

/// Below this fill a path cannot reach all of its grid, so it is confined to a window round the start.
const MIN_FILL: f64 = 0.15;
/// Below this fill a path is found on a coarser grid and stretched.
const SPARSE_FILL: f64 = 0.55;
/// Above this fill detours alone fall short, and too few cells are free for a path to bend.
const TIGHT_FILL: f64 = 0.88;
/// The fill that a path should reach in each ninth of the grid, relative to its overall fill.
const MIN_NINTH_FILL: f64 = 0.55;

/// Above this fill there is no room left to spread a path into.
const FULL_FILL: f64 = 0.94;
/// A path with fewer cells than this is finished several times, and the best result is kept. A longer path comes out
/// even without that.
const MAX_COMPARED_CELLS: usize = 5000;
/// The most times that a short path is finished.
const MAX_FINISH_ATTEMPTS: usize = 64;
/// The score that a path loses for empty 2×2 squares, multiplied by their number relative to the grid's cells.
const HOLE_COST: f64 = 5.0;
/// The score that a path loses for each row or column that it does not reach.
const MISSED_LINE_COST: f64 = 0.3;

/// The inputs of a search for a path through a mask.
#[derive(Clone, Copy)]
pub struct PathSearch<'a> {
    pub mask: &'a Mask,
    pub start: Cell,
    /// The path ends on this cell or near it.
    pub goal: Option<Cell>,
    pub straightness: f64,
    pub seed: u64,
    /// Where to record the early stages, for an animation of the search.
    pub stages: Option<&'a RefCell<Stages>>,
}

/// The intermediate results of a search.
#[derive(Default)]
pub struct Stages {
    /// Each position of the search's head in order, as it advances and backtracks.
    pub searched: Vec<Cell>,
    /// The path that the search found, after all detours were added.
    pub lengthened: Vec<Cell>,
}

impl PathSearch<'_> {
    /// A path of `cells` cells or, failing that, the longest path that was found. In a rectangle, every length up to
    /// [`capacity`] is reached.
    pub fn solve(&self, cells: usize) -> Vec<Cell> {
        if cells < 3 {
            let mut next: Vec<Cell> = self.mask.neighbours(self.start).collect();
            Rng::new(self.seed, Stream::Walk).shuffle(&mut next);
            return std::iter::once(self.start)
                .chain(next)
                .take(cells)
                .collect();
        }
        let fill = cells as f64 / self.mask.count() as f64;
        let path = if fill >= SPARSE_FILL || self.is_line() {
            Vec::new()
        } else if fill < MIN_FILL {
            self.solve_near_start(cells)
        } else {
            let mut lattice = Lattice::new(self.mask, self.start);
            lattice.link_cells(&sparse::stretched_path(self, cells, fill));
            self.best_finish(&lattice, cells)
        };
        if path.len() == cells {
            path
        } else {
            self.solve_dense(cells)
        }
    }

    /// Maps a path that was found on another grid to this search's grid, and maps the recorded stages likewise.
    pub fn map_to_own_grid(
        &self,
        path: Vec<Cell>,
        transform: impl Fn(Vec<Cell>) -> Vec<Cell>,
    ) -> Vec<Cell> {
        if let Some(stages) = self.stages {
            let Stages {
                searched,
                lengthened,
            } = stages.take();
            stages.replace(Stages {
                searched: transform(searched),
                lengthened: transform(lengthened),
            });
        }
        transform(path)
    }

    fn record_stages(&self, stages: impl FnOnce() -> Stages) {
        self.stages
            .inspect(|recorded| drop(recorded.replace(stages())));
    }

    fn search(&self) -> DepthFirstSearch {
        DepthFirstSearch::new(self.mask, self.start, self.straightness, self.seed)
    }

    fn is_line(&self) -> bool {
        self.mask.grid.cols == 1 || self.mask.grid.rows == 1
    }

    /// Solves within a window round the start that has about four times as many cells as the path.
    fn solve_near_start(&self, cells: usize) -> Vec<Cell> {
        let (corner, grid) = sparse::window(self.mask.grid, self.start, 4 * cells);
        let start = [self.start[0] - corner[0], self.start[1] - corner[1]];
        let path = PathSearch {
            mask: &self.mask.window(corner, grid),
            start,
            goal: None,
            ..*self
        }
        .solve(cells);
        self.map_to_own_grid(path, |path| shifted(path, corner))
    }

    /// Solves directly on the whole mask, with no window and no coarser grid.
    fn solve_dense(&self, cells: usize) -> Vec<Cell> {
        let available = self.mask.count();
        let is_rectangle = available == self.mask.grid.area();
        let tight = cells as f64 > TIGHT_FILL * available as f64;
        let mut rng = Rng::new(self.seed, Stream::Walk);
        if is_rectangle && tight && !self.is_line() && self.goal.is_none() {
            let filled = self.fill_rectangle(&mut rng);
            // A grid this full is solved without a search, so the filled path is recorded for both stages.
            self.record_stages(|| Stages {
                searched: filled.path(),
                lengthened: filled.path(),
            });
            return self.best_finish(&filled, cells);
        }

        let mut path = self.search().run(self.goal);
        if cells < 3 || path.len() < 2 || self.is_line() {
            path.truncate(cells);
            return path;
        }
        let mut lattice = Lattice::new(self.mask, self.start);
        lattice.link_cells(&path);
        detour::lengthen(&mut lattice, usize::MAX, self.straightness, &mut rng);
        self.record_stages(|| Stages {
            searched: self.search().head_positions_until(path[path.len() - 1]),
            lengthened: lattice.path(),
        });
        if tight && !is_rectangle {
            lattice.mark_outline();
        }
        if tight || lattice.len < cells {
            let randomized = self.randomize_and_grow(&lattice, 0.02, &mut rng);
            if randomized.len >= lattice.len.min(cells) {
                lattice = randomized;
            }
        }
        if is_rectangle && lattice.len < cells {
            lattice = self.fill_rectangle(&mut rng);
        }
        self.best_finish(&lattice, cells)
    }

    /// A longest path through the rectangle. The path is randomised if that can be done without losing cells.
    fn fill_rectangle(&self, rng: &mut Rng) -> Lattice {
        let tiled = tiles::longest_path(self.mask.grid, self.start, rng);
        (0..4)
            .map(|_| self.randomize_and_grow(&tiled, 0.0, rng))
            .find(|randomized| randomized.len == tiled.len)
            .unwrap_or(tiled)
    }

    /// A copy of the path, thoroughly randomised and grown into as many free cells as it can reach. `shrink_weight` is
    /// the weight of giving up cells while loops are joined.
    fn randomize_and_grow(&self, lattice: &Lattice, shrink_weight: f64, rng: &mut Rng) -> Lattice {
        let mut lattice = lattice.clone();
        let sweeps = sweep_count(&lattice, 40, 240);
        if self.goal.is_none() {
            let moves = (40 * lattice.len).min(60_000 + lattice.len / 2);
            detour::backbite(&mut lattice, moves, rng);
        }
        let chances = ToggleChances::for_reconnecting(self.straightness, 0.0);
        relax::randomize(&mut lattice, &chances, sweeps, rng);
        loops::join(
            &mut lattice,
            &ToggleChances::for_reconnecting(self.straightness.min(0.5), shrink_weight),
            rng,
        );
        detour::lengthen(&mut lattice, usize::MAX, self.straightness, rng);
        lattice
    }

    /// Brings the path to `cells` cells in several ways, and keeps the result that fills the page most evenly. Long
    /// paths come out even anyway, so only short paths are tried more than once.
    fn best_finish(&self, lattice: &Lattice, cells: usize) -> Vec<Cell> {
        let available = self.mask.count();
        let fill = cells as f64 / available as f64;
        let spreader = (fill < FULL_FILL).then(|| Spreader::new(self.straightness));
        let compared =
            available == self.mask.grid.area() && cells < MAX_COMPARED_CELLS && cells < available;
        let (min_attempts, max_attempts) = if compared {
            ((2000 / cells).clamp(1, 16), MAX_FINISH_ATTEMPTS)
        } else {
            (1, 1)
        };

        let mut rng = Rng::numbered(self.seed, Stream::Walk, 1);
        let mut best = ((false, f64::MIN), Vec::new());
        for attempt in 1..=max_attempts {
            let mut thinned = lattice.clone();
            if let Some(spreader) = &spreader {
                spreader.spread(
                    &mut thinned,
                    cells,
                    available,
                    sweep_count(lattice, 14, 36),
                    &mut rng,
                );
            }
            let mut path = self.resize_path(thinned, cells, &mut rng);
            if path.len() < cells {
                path = self.resize_path(lattice.clone(), cells, &mut rng);
            }
            let score = if compared {
                evenness_score(&path, self.mask.grid)
            } else {
                (true, 0.0)
            };
            if score > best.0 {
                best = (score, path);
            }
            if attempt >= min_attempts && (cells < 100 || best.0.0) {
                break;
            }
        }
        best.1
    }

    /// Lengthens or shortens the path to `cells` cells. The result is shorter if no room is left for detours.
    fn resize_path(&self, mut lattice: Lattice, cells: usize, rng: &mut Rng) -> Vec<Cell> {
        if lattice.len < cells {
            detour::lengthen(&mut lattice, cells, self.straightness, rng);
        }
        detour::shorten(&mut lattice, cells, rng);
        let mut path = lattice.path();
        path.truncate(cells);
        path
    }
}

pub fn shifted(path: Vec<Cell>, by: Cell) -> Vec<Cell> {
    path.into_iter()
        .map(|[x, y]| [x + by[0], y + by[1]])
        .collect()
}

/// The number of sweeps to make: `max_sweeps` on a small grid, where sweeps are cheap, falling to `min_sweeps` on a
/// large grid.
fn sweep_count(lattice: &Lattice, min_sweeps: usize, max_sweeps: usize) -> usize {
    (min_sweeps + 1_000_000 / lattice.sites.len()).min(max_sweeps)
}

/// Whether the path uses enough of every ninth of the grid, and a score that falls with each hole that the path leaves
/// and each row or column that it misses.
fn evenness_score(path: &[Cell], grid: Grid) -> (bool, f64) {
    let min_fill = fill_by_ninth(path, grid).into_iter().fold(1.0, f64::min);
    let used = Mask::of_cells(grid, path.iter().copied());
    let is_hole = |&[x, y]: &Cell| {
        x > 0
            && y > 0
            && ![[x, y], [x - 1, y], [x, y - 1], [x - 1, y - 1]]
                .iter()
                .any(|&cell| used.has(cell))
    };
    let holes = grid.cells().filter(is_hole).count() as f64 / grid.area() as f64;
    let (_, extent) = bounds(path.iter().copied());
    let missed = f64::from(grid.cols - extent.cols + grid.rows - extent.rows);
    (
        min_fill >= MIN_NINTH_FILL * path.len() as f64 / grid.area() as f64,
        min_fill - HOLE_COST * holes - MISSED_LINE_COST * missed,
    )
}

/// The share of each ninth of the grid that the path uses, from 0 to 1.
pub fn fill_by_ninth(path: &[Cell], grid: Grid) -> [f64; 9] {
    let ninth = |[x, y]: Cell| {
        (u64::from(y) * 3 / u64::from(grid.rows) * 3 + u64::from(x) * 3 / u64::from(grid.cols))
            as usize
    };
    let (mut used, mut all) = ([0.0; 9], [0.0; 9]);
    path.iter().for_each(|&cell| used[ninth(cell)] += 1.0);
    grid.cells().for_each(|cell| all[ninth(cell)] += 1.0);
    std::array::from_fn(|i| if all[i] == 0.0 { 1.0 } else { used[i] / all[i] })
}
