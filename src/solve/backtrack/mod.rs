//! The default method: a backtracking search, finished so that it always reaches the length asked for.
//!
//! 1. [`search`] finds a deep path in linear time.
//! 2. [`detour`] lengthens it until no room is left, which carries it into every corner.
//! 3. If that is not enough, [`relax`] melts it to take in the last cells and [`loops`] mends it.
//!    In a rectangle, [`tiles`] can always supply a longest path to start from.
//! 4. [`relax`] thins it evenly, and short cuts bring it to the exact length.
//!
//! Every stage is bounded by counted work.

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

/// Below this fill a path cannot reach all of its grid, and keeps to a part.
const LEAST_FILL: f64 = 0.15;
/// Below this fill a coarser path is stretched.
const SPARSE_FILL: f64 = 0.55;
/// Above this fill detours alone fall short, and too few cells are free for a path to bend.
const TIGHT_FILL: f64 = 0.88;
/// The share of each ninth of a grid that a path must use, for a fill of 1.
const LEAST_NINTH: f64 = 0.55;

/// Above this fill there is no room left to spread a path into.
const FULL_FILL: f64 = 0.94;
/// A shorter walk is finished up to so many times and the best is kept; a longer one is even by itself.
const COMPARED_CELLS: usize = 5000;
const MOST_FINISHES: usize = 64;
/// What a composition loses for its share of 2×2 holes, and for each row or column that it misses.
const HOLE_COST: f64 = 5.0;
const MISSED_COST: f64 = 0.3;

/// Where a path may go, and how.
#[derive(Clone, Copy)]
pub struct PathSearch<'a> {
    pub mask: &'a Mask,
    pub start: Cell,
    /// The path ends on this cell or near it.
    pub goal: Option<Cell>,
    pub straightness: f64,
    pub seed: u64,
    /// Where the early stages are written down, for a film of them.
    pub stages: Option<&'a RefCell<Stages>>,
}

/// A path on its way to being finished.
#[derive(Default)]
pub struct Stages {
    /// Each place of the search's head, going on and going back.
    pub searched: Vec<Cell>,
    /// The path that it found, with all its detours.
    pub lengthened: Vec<Cell>,
}

impl PathSearch<'_> {
    /// A path of `cells` cells, or failing that the longest that was found.
    /// In a rectangle it never falls short of [`capacity`].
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
        } else if fill < LEAST_FILL {
            self.near_start(cells)
        } else {
            let mut lattice = Lattice::new(self.mask, self.start);
            lattice.lay(&sparse::stretched_path(self, cells, fill));
            self.best_finish(&lattice, cells)
        };
        if path.len() == cells {
            path
        } else {
            self.dense(cells)
        }
    }

    /// A path that was found on another grid, and its stages, moved to this one.
    pub fn brought_back(
        &self,
        path: Vec<Cell>,
        back: impl Fn(Vec<Cell>) -> Vec<Cell>,
    ) -> Vec<Cell> {
        if let Some(stages) = self.stages {
            let Stages {
                searched,
                lengthened,
            } = stages.take();
            stages.replace(Stages {
                searched: back(searched),
                lengthened: back(lengthened),
            });
        }
        back(path)
    }

    fn note(&self, stages: impl FnOnce() -> Stages) {
        self.stages.inspect(|noted| drop(noted.replace(stages())));
    }

    fn search(&self) -> DepthFirstSearch {
        DepthFirstSearch::new(self.mask, self.start, self.straightness, self.seed)
    }

    fn is_line(&self) -> bool {
        self.mask.grid.cols == 1 || self.mask.grid.rows == 1
    }

    fn near_start(&self, cells: usize) -> Vec<Cell> {
        let (corner, grid) = sparse::window(self.mask.grid, self.start, 4 * cells);
        let start = [self.start[0] - corner[0], self.start[1] - corner[1]];
        let path = PathSearch {
            mask: &self.mask.window(corner, grid),
            start,
            goal: None,
            ..*self
        }
        .solve(cells);
        self.brought_back(path, |path| shifted(path, corner))
    }

    fn dense(&self, cells: usize) -> Vec<Cell> {
        let room = self.mask.count();
        let is_rectangle = room == self.mask.grid.area();
        let tight = cells as f64 > TIGHT_FILL * room as f64;
        let mut rng = Rng::new(self.seed, Stream::Walk);
        if is_rectangle && tight && !self.is_line() && self.goal.is_none() {
            let filled = self.fill_rectangle(&mut rng);
            // So full a grid needs no search.
            self.note(|| Stages {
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
        lattice.lay(&path);
        detour::lengthen(&mut lattice, usize::MAX, self.straightness, &mut rng);
        self.note(|| Stages {
            searched: self.search().heads_until(path[path.len() - 1]),
            lengthened: lattice.path(),
        });
        if tight && !is_rectangle {
            lattice.mark_rim();
        }
        if tight || lattice.len < cells {
            let melted = self.melt(&lattice, 0.02, &mut rng);
            if melted.len >= lattice.len.min(cells) {
                lattice = melted;
            }
        }
        if is_rectangle && lattice.len < cells {
            lattice = self.fill_rectangle(&mut rng);
        }
        self.best_finish(&lattice, cells)
    }

    fn fill_rectangle(&self, rng: &mut Rng) -> Lattice {
        let tiled = tiles::longest_path(self.mask.grid, self.start, rng);
        (0..4)
            .map(|_| self.melt(&tiled, 0.0, rng))
            .find(|melted| melted.len == tiled.len)
            .unwrap_or(tiled)
    }

    /// The path, shuffled thoroughly and grown into as many free cells as it can reach.
    fn melt(&self, lattice: &Lattice, give: f64, rng: &mut Rng) -> Lattice {
        let mut lattice = lattice.clone();
        let sweeps = effort(&lattice, 40, 240);
        if self.goal.is_none() {
            let moves = (40 * lattice.len).min(60_000 + lattice.len / 2);
            detour::roam(&mut lattice, moves, rng);
        }
        let odds = ToggleChances::melting(self.straightness, 0.0);
        relax::melt(&mut lattice, &odds, sweeps, rng);
        loops::join(
            &mut lattice,
            &ToggleChances::melting(self.straightness.min(0.5), give),
            rng,
        );
        detour::lengthen(&mut lattice, usize::MAX, self.straightness, rng);
        lattice
    }

    /// Brings the path to `cells` cells in several ways, and keeps the one that fills the page best.
    /// Large paths come out even by themselves, so only small ones are tried more than once.
    fn best_finish(&self, lattice: &Lattice, cells: usize) -> Vec<Cell> {
        let room = self.mask.count();
        let fill = cells as f64 / room as f64;
        let spreader = (fill < FULL_FILL).then(|| Spreader::new(self.straightness));
        let compared = room == self.mask.grid.area() && cells < COMPARED_CELLS && cells < room;
        let (least, most) = if compared {
            ((2000 / cells).clamp(1, 16), MOST_FINISHES)
        } else {
            (1, 1)
        };

        let mut rng = Rng::numbered(self.seed, Stream::Walk, 1);
        let mut best = ((false, f64::MIN), Vec::new());
        for attempt in 1..=most {
            let mut thinned = lattice.clone();
            if let Some(spreader) = &spreader {
                spreader.spread(&mut thinned, cells, room, effort(lattice, 14, 36), &mut rng);
            }
            let mut path = self.cut_to(thinned, cells, &mut rng);
            if path.len() < cells {
                path = self.cut_to(lattice.clone(), cells, &mut rng);
            }
            let score = if compared {
                composition(&path, self.mask.grid)
            } else {
                (true, 0.0)
            };
            if score > best.0 {
                best = (score, path);
            }
            if attempt >= least && (cells < 100 || best.0.0) {
                break;
            }
        }
        best.1
    }

    fn cut_to(&self, mut lattice: Lattice, cells: usize, rng: &mut Rng) -> Vec<Cell> {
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

/// How many sweeps to make: `most` on a small grid, where they cost nothing, and `least` on a large one.
fn effort(lattice: &Lattice, least: usize, most: usize) -> usize {
    (least + 1_000_000 / lattice.sites.len()).min(most)
}

/// Whether the path uses enough of every ninth of the grid, and a mark that falls with each hole
/// that it leaves and each side that it misses.
fn composition(path: &[Cell], grid: Grid) -> (bool, f64) {
    let barest = ninths(path, grid).into_iter().fold(1.0, f64::min);
    let used = Mask::of_cells(grid, path.iter().copied());
    let is_hole = |&[x, y]: &Cell| {
        x > 0
            && y > 0
            && ![[x, y], [x - 1, y], [x, y - 1], [x - 1, y - 1]]
                .iter()
                .any(|&cell| used.has(cell))
    };
    let holes = grid.cells().filter(is_hole).count() as f64 / grid.area() as f64;
    let (_, reach) = bounds(path.iter().copied());
    let missed = f64::from(grid.cols - reach.cols + grid.rows - reach.rows);
    (
        barest >= LEAST_NINTH * path.len() as f64 / grid.area() as f64,
        barest - HOLE_COST * holes - MISSED_COST * missed,
    )
}

/// The share of each ninth of the grid that the path uses.
pub fn ninths(path: &[Cell], grid: Grid) -> [f64; 9] {
    let ninth = |[x, y]: Cell| {
        (u64::from(y) * 3 / u64::from(grid.rows) * 3 + u64::from(x) * 3 / u64::from(grid.cols))
            as usize
    };
    let (mut used, mut all) = ([0.0; 9], [0.0; 9]);
    path.iter().for_each(|&cell| used[ninth(cell)] += 1.0);
    grid.cells().for_each(|cell| all[ninth(cell)] += 1.0);
    std::array::from_fn(|i| if all[i] == 0.0 { 1.0 } else { used[i] / all[i] })
}
