//! A walk in which words only run forwards, and links do all the travelling back.
//!
//! Letters stand on cells and links pass between them, so together they form one self-avoiding path on a lattice that
//! is twice as fine as the cells. A [`FillOrder`] gives the order in which to fill the page, and a [`BeamSearch`]
//! places the words in that order. Grids are tried from the tightest upwards until the text fits and reads well.

mod board;
mod bucket_queue;
mod costs;
mod fill_order;
mod lattice;
mod router;
mod search;

pub use board::{BORDER, lattice_of};
pub use lattice::{SearchMove, WordLattice};

use super::Plan;
use super::start::{Place, Start};
use super::stencil::Stencil;
use crate::base::setting_name::{FILL, GRID, START};
use crate::base::{
    Cell, Error, Grid, MAX_GRID_CELLS, Mask, Progress, Result, Rng, Stream, counted, refuse,
    with_commas,
};
use board::Board;
use costs::Costs;
use fill_order::FillOrder;
use search::{BeamSearch, CAREFUL_BEAM_WIDTH, FirstCell};

/// The share of cells that letters take at the first attempt, for a very short text. A short text can be denser because
/// more of its words are at the page's edge, where they need no clear cell beyond them, and because it can afford more
/// attempts.
const SHORT_DENSITY: f64 = 0.68;
/// The share of cells that letters take at the first attempt, for a very long text.
const LONG_DENSITY: f64 = 0.52;
/// The density that is added for a shape, for a short text and for a long one. A short text gains by the longer
/// edge, whereas a long one loses by the slivers of panels along it.
const SHAPE_DENSITY_BONUS: [f64; 2] = [0.04, -0.012];
/// The number of letters at which a shape's bonus is halfway between those two.
const SHAPE_HALFWAY_LETTERS: f64 = 3000.0;
/// The number of letters at which the density is halfway between [`SHORT_DENSITY`] and [`LONG_DENSITY`].
const HALFWAY_LETTERS: f64 = 150.0;
/// The smallest share of cells that letters take, unless the text does not fit at this density.
const MIN_DENSITY: f64 = 0.505;
/// The factors by which the number of cells grows for the next attempt: while the grid is dense, and once it is below
/// [`MIN_DENSITY`].
const GROWTH: [f64; 2] = [1.025, 1.12];
/// The upper limit on the number of attempts. By the last one, the grid is about fifty times as large as the first.
const MAX_ATTEMPTS: u32 = 70;
/// The upper limit on the number of attempts that [`WORD_BUDGET`] gives.
const MAX_DENSE_ATTEMPTS: usize = 44;
/// The number of extra attempts for a start that is given as coordinates, which may be outside the first few grids.
const EXPLICIT_START_ATTEMPTS: u32 = 8;
/// Once a layout exists, the search for one without flaws ends when all attempts together have had this number of
/// words.
const WORD_BUDGET: usize = 2500;
/// The beam width is this budget divided by the number of words.
const BEAM_BUDGET: usize = 800;
/// The upper limit on the beam width.
const MAX_BEAM_WIDTH: usize = 40;
/// The beam is narrower than [`CAREFUL_BEAM_WIDTH`] only if this budget divided by the number of words is.
const LONG_TEXT_BEAM_BUDGET: usize = 9000;
/// The lower limit on the beam width. It makes links about 3% longer than a beam of six does, in a third of the time.
const MIN_BEAM_WIDTH: usize = 2;
/// The number of layouts that are compared to find the fullest is this budget divided by the number of words. The first
/// value is for a rectangle and the second for a shape, whose outline takes more luck to fill.
const COMPARISON_BUDGET: [usize; 2] = [100, 900];
/// The upper limit on the number of layouts that [`COMPARISON_BUDGET`] gives, for a rectangle and for a shape.
const MAX_COMPARED: [usize; 2] = [2, 10];
/// A panel's width, in words of average length.
const PANEL_WORDS: f64 = 1.6;
/// The greatest random change to [`PANEL_WORDS`] in either direction, in words.
const PANEL_JITTER: f64 = 0.4;

/// A word, or a part of one that is too long for the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordRun {
    pub letters: u8,
    /// Whether the run is written in the opposite direction to the text as a whole.
    pub backwards: bool,
    /// Whether the run has to be horizontal and without a bend.
    pub is_level: bool,
}

/// The inputs that determine where words go. The plan's length is not used.
pub struct WordsProblem<'a> {
    pub plan: Plan<'a>,
    pub runs: &'a [WordRun],
    /// Whether the text reads from right to left. Such a text is laid out from left to right and then mirrored.
    pub mirrored: bool,
}

/// A layout with its scores from [`WordLattice::flaws`] and [`WordLattice::emptiness`].
struct LayoutTrial {
    layout: WordLattice,
    flaws: usize,
    emptiness: f64,
}

impl WordsProblem<'_> {
    fn letters(&self) -> f64 {
        self.runs.iter().map(|run| f64::from(run.letters)).sum()
    }

    /// The text's length in cells. A link counts as one cell, as it does in the grid layout.
    fn cells(&self) -> f64 {
        self.letters() + (self.runs.len() - 1) as f64
    }

    pub fn solve(&self, warnings: &mut Vec<String>, progress: &Progress) -> Result<WordLattice> {
        let stencil = self.plan.shape.map(Stencil::new);
        let (stencil, plan) = (stencil.as_ref(), &self.plan);
        let Some(layout) = self.best_layout(stencil, progress)? else {
            return Err(self.refusal(stencil, progress)?);
        };
        if let Some(stencil) = stencil {
            let (cells, scale): (Vec<Cell>, _) = (
                layout.letters().collect(),
                stencil.scale_within(layout.grid),
            );
            warnings.extend(stencil.missed_pieces_warning(&cells, layout.grid, scale));
            if plan.fill.is_none()
                && plan.grid.is_none()
                && (cells.len() as f64) < 0.4 * stencil.area() * scale * scale
            {
                warnings.push(
                    "the shape's parts are too narrow for these words to make it out; \
                    use a longer text, or a simpler shape"
                        .to_owned(),
                );
            }
        }
        Ok(layout)
    }

    /// Finds the best layout on the tightest grid that has a good one.
    fn best_layout(
        &self,
        stencil: Option<&Stencil>,
        progress: &Progress,
    ) -> Result<Option<WordLattice>> {
        let (letters, words) = (self.letters(), self.runs.len());
        let is_size_given = self.plan.fill.is_some() || self.plan.grid.is_some();
        // The density varies with the seed, because on the tightest grid a short text has only one layout and all seeds
        // would look alike.
        let jitter =
            Rng::numbered(self.plan.seed, Stream::Words, MAX_ATTEMPTS.into()).between(-0.7, 0.4);
        let short_text_weight = 0.7 + jitter * (HALFWAY_LETTERS / 2.0 / letters).min(1.0);
        let density = stencil.map_or(0.0, |_| {
            SHAPE_DENSITY_BONUS[1]
                + (SHAPE_DENSITY_BONUS[0] - SHAPE_DENSITY_BONUS[1])
                    / (1.0 + letters / SHAPE_HALFWAY_LETTERS)
        }) + LONG_DENSITY
            + (SHORT_DENSITY - LONG_DENSITY) * short_text_weight
                / (1.0 + letters / HALFWAY_LETTERS);
        let mut target_cells = self
            .plan
            .fill
            .map_or(letters / density, |fill| self.cells() / fill);
        // A small grid is rounded up by whole rows, which can make even the first attempt too sparse.
        while !is_size_given
            && target_cells > letters
            && letters < MIN_DENSITY * self.mask(stencil, target_cells)?.count() as f64
        {
            target_cells /= GROWTH[0];
        }
        let dense_attempts = (WORD_BUDGET / words).min(MAX_DENSE_ATTEMPTS) as u32;
        let kind = usize::from(stencil.is_some());
        let layouts_to_compare = (COMPARISON_BUDGET[kind] / words).clamp(1, MAX_COMPARED[kind]);
        let (mut best, mut found) = (None::<LayoutTrial>, 0);
        let max_attempts = if is_size_given {
            dense_attempts + 2
        } else if matches!(self.plan.start, Start::At(_)) {
            dense_attempts + EXPLICIT_START_ATTEMPTS
        } else {
            MAX_ATTEMPTS
        };
        for attempt in 0..max_attempts {
            let mask = self.mask(stencil, target_cells)?;
            let is_sparse = letters < MIN_DENSITY * mask.count() as f64;
            let mut needed_growth = None;
            match self.attempt(&mask, attempt, progress)? {
                Ok(mut trial) => {
                    trial.flaws += usize::from(is_sparse && !is_size_given);
                    found += 1;
                    best = best.into_iter().chain([trial]).min_by(|a, b| {
                        a.flaws
                            .cmp(&b.flaws)
                            .then(a.emptiness.total_cmp(&b.emptiness))
                    });
                }
                Err(share) => needed_growth = Some((1.0 / share).min(GROWTH[1])),
            }
            let is_good =
                best.as_ref().is_some_and(|best| best.flaws == 0) && found >= layouts_to_compare;
            if is_good || (found > 0 && attempt >= dense_attempts) {
                break;
            }
            // A flawed layout may only have been unlucky, so its grid is tried again rather than replaced by a sparse
            // one.
            let next = target_cells
                * if is_sparse {
                    GROWTH[1]
                } else {
                    GROWTH[0].max(needed_growth.unwrap_or(1.0).sqrt())
                };
            let stays_dense = letters >= MIN_DENSITY * self.mask(stencil, next)?.count() as f64;
            let is_tight =
                needed_growth.is_some() || best.as_ref().is_some_and(|best| best.flaws > 0);
            if !is_size_given
                && is_tight
                && (stays_dense || (found == 0 && (is_sparse || attempt >= dense_attempts / 2)))
            {
                target_cells = next;
            }
        }
        Ok(best.map(|trial| trial.layout))
    }

    /// The usable cells of the plan's grid or, if the plan has none, of a grid with about `target_cells` usable cells.
    fn mask(&self, stencil: Option<&Stencil>, target_cells: f64) -> Result<Mask> {
        let grid = self.plan.grid.unwrap_or_else(|| match stencil {
            Some(stencil) => stencil.grid_holding(target_cells),
            None => Grid::holding(target_cells.round() as usize, self.plan.aspect, 1.0),
        });
        // A thin shape can need a grid whose area overflows a 32-bit `usize`.
        let area = u64::from(grid.cols) * u64::from(grid.rows);
        if area > MAX_GRID_CELLS as u64 / 4 || lattice_of(grid).area() > MAX_GRID_CELLS {
            refuse!(
                "these words need a grid of {grid}, over the limit of {} cells for them; \
                 use a shorter text, or a fuller or bolder shape",
                with_commas(MAX_GRID_CELLS / 4)
            );
        }
        Ok(stencil.map_or_else(
            || Mask::full(grid),
            |stencil| stencil.cut(grid, stencil.scale_within(grid)),
        ))
    }

    /// Runs one search. The inner error is the share of the words, from 0 to 1, that were placed before the search
    /// failed.
    fn attempt(
        &self,
        mask: &Mask,
        attempt: u32,
        progress: &Progress,
    ) -> Result<std::result::Result<LayoutTrial, f64>> {
        if (mask.count() as f64) < self.letters() {
            return Ok(Err(0.0));
        }
        self.search(mask, attempt, progress, |search, outcome| {
            let last = outcome.map_err(|placed| placed as f64 / self.runs.len() as f64)?;
            let shape = self.plan.shape.map(|_| mask.clone());
            let mut layout = WordLattice::new(mask.grid, shape, attempt);
            search
                .words(last, self.mirrored)
                .for_each(|word| layout.push(&word));
            Ok(LayoutTrial {
                flaws: layout.flaws(),
                emptiness: layout.emptiness(),
                layout,
            })
        })
    }

    fn search<T>(
        &self,
        mask: &Mask,
        attempt: u32,
        progress: &Progress,
        finish: impl FnOnce(BeamSearch, std::result::Result<u32, usize>) -> T,
    ) -> Result<T> {
        let Plan {
            start,
            seed,
            straightness,
            ..
        } = self.plan;
        let flip = |[x, y]: Cell| {
            [
                if self.mirrored {
                    mask.grid.cols - 1 - x
                } else {
                    x
                },
                y,
            ]
        };
        // A start that is given as coordinates may be outside this grid but inside the next, so it only fails this
        // attempt.
        let wanted = start.cell(mask.grid, seed);
        let first_cell = match start {
            Start::At(_) => FirstCell::At(if mask.has(wanted) {
                flip(wanted)
            } else {
                [u32::MAX >> 2; 2]
            }),
            Start::Named(_) => FirstCell::Near(flip(start.in_shape(mask, seed)?)),
        };
        let (mask, mut rng) = (
            Mask::from_fn(mask.grid, |cell| mask.has(flip(cell))),
            Rng::numbered(seed, Stream::Words, attempt.into()),
        );
        let width = (PANEL_WORDS + rng.between(-PANEL_JITTER, PANEL_JITTER))
            * (self.cells() / self.runs.len() as f64).max(4.0);
        let (FirstCell::At(first) | FirstCell::Near(first)) = first_cell;
        let is_default_start = start == Start::Named(Place::reading(self.mirrored));
        let fill_order = FillOrder::new(
            &mask,
            width,
            Some(first).filter(|_| !is_default_start),
            &mut rng,
        );
        // The cell nearest to a shape's corner may be well below the shape's top, which is where a reader begins.
        let first_cell = fill_order
            .cells
            .first()
            .filter(|_| is_default_start)
            .map_or(first_cell, |&top| FirstCell::Near(top));
        let board = Board::new(&mask);
        let costs = Costs::new(
            self.runs,
            &fill_order,
            &board,
            straightness,
            self.plan.shape.is_some(),
            &mut rng,
        );
        let mut search = BeamSearch::new(&costs, board);
        // A short text gets a wider beam, because a poster is read word by word while a book is seen only as a texture.
        let least_width =
            (LONG_TEXT_BEAM_BUDGET / self.runs.len()).clamp(MIN_BEAM_WIDTH, CAREFUL_BEAM_WIDTH);
        let beam_width = (BEAM_BUDGET / self.runs.len()).clamp(least_width, MAX_BEAM_WIDTH);
        let outcome = search.run(first_cell, beam_width, progress)?;
        Ok(finish(search, outcome))
    }

    /// Repeats the search that found `layout`, and returns its moves as it placed and removed words.
    pub fn replay(&self, layout: &WordLattice) -> Result<Vec<SearchMove>> {
        let mask = layout
            .shape
            .clone()
            .unwrap_or_else(|| Mask::full(layout.grid));
        self.search(&mask, layout.attempt, &Progress::default(), |search, _| {
            search.moves(self.mirrored)
        })
    }

    /// Builds the error for a text that does not fit, which names the setting at fault and a value that would work.
    fn refusal(&self, stencil: Option<&Stencil>, progress: &Progress) -> Result<Error> {
        let (plan, reading) = (self.plan, Start::Named(Place::reading(self.mirrored)));
        let solve_with = |plan| WordsProblem { plan, ..*self }.best_layout(stencil, progress);
        let unconstrained = solve_with(Plan {
            grid: None,
            fill: None,
            start: reading,
            ..plan
        })?;
        let is_start_at_fault = matches!(plan.start, Start::At(_))
            && solve_with(Plan {
                start: reading,
                ..plan
            })?
            .is_some();
        Ok(Error::input(match (unconstrained, plan.grid, plan.fill) {
            _ if is_start_at_fault => format!(
                "the first word cannot run forwards from {START} {}; \
                 choose a cell of the grid that has room after it, or a place such as center",
                plan.start
            ),
            (Some(layout), Some(grid), _) => {
                let [cols, rows] =
                    [layout.grid.cols, layout.grid.rows].map(|side| side + 1 + side / 20);
                format!(
                    "{GRID} {grid} has too little room for {} that all run forwards; \
                     use {GRID} {cols}x{rows}, or leave it out",
                    counted(self.runs.len(), "word")
                )
            }
            (Some(layout), _, Some(fill)) => {
                let reached = (self.cells() / layout.usable_cells() as f64 * 20.0).floor() / 20.0;
                format!(
                    "words that all run forwards cannot reach {FILL} {fill}; \
                     use {FILL} {:.2} or less, or leave it out",
                    reached.min(fill - 0.05).max(0.2)
                )
            }
            _ => "the shape is too thin or too broken up to hold these words; \
                  use a bolder silhouette"
                .to_owned(),
        }))
    }
}
