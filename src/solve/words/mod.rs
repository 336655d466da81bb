//! A walk in which words only ever run forwards, and links do all the travelling back.
//!
//! Letters stand on cells and links pass between them, so the whole is one self-avoiding path on a
//! lattice twice as fine. A [`guide`] gives the order in which to fill the page, and a [`search`] lays word
//! after word along it. Grids are tried from the tightest up until the text fits and reads well.

mod board;
mod costs;
mod guide;
mod laid;
mod router;
mod search;

pub use board::{BORDER, lattice_of};
pub use laid::{SearchMove, WordLattice};

use super::Plan;
use super::start::{Place, Start};
use super::stencil::Stencil;
use crate::base::setting_name::{FILL, GRID, START};
use crate::base::{
    Cell, Error, Grid, MAX_GRID_CELLS, Mask, Progress, Result, Rng, Stream, counted, grouped,
    refuse,
};
use board::Board;
use costs::Costs;
use guide::Guide;
use search::{BeamSearch, Opening};

/// The share of cells that letters take at the first try. A short text has more edge, where words need
/// no clear cell beyond them, and is worth more tries.
const SHORT_DENSITY: f64 = 0.68;
const LONG_DENSITY: f64 = 0.52;
/// A shape has more edge again.
const SHAPE_DENSITY: f64 = 0.04;
/// The number of letters at which the density is halfway between those.
const HALFWAY_LETTERS: f64 = 150.0;
/// Letters take at least this share, unless the text cannot be laid so.
const LEAST_DENSITY: f64 = 0.505;
/// How much more room the next try gets: a little at first, and more once the density is lost.
const GROWTH: [f64; 2] = [1.025, 1.12];
/// By the last try the grid is some fifty times the first. A start that is given by number may miss a few.
const MOST_TRIES: u32 = 70;
const MOST_DENSE_TRIES: usize = 44;
const MISSED_STARTS: u32 = 8;
/// Once there is a layout, so many words are laid in all in the search for one with no flaw.
const EFFORT: usize = 2500;
/// The ways that a search keeps at a time: this many over the number of words, but no fewer than the least.
const BREADTH: usize = 800;
const NARROWEST: usize = 6;
/// So many are laid in any case, in up to so many layouts, and the fullest is kept. The second of each is for a shape, whose outline needs more luck.
const CHOICE: [usize; 2] = [100, 900];
const MOST_CHOICES: [usize; 2] = [2, 10];
/// A panel's width in words of average length, and how much the seed may add to that or take away.
const PANEL_WORDS: f64 = 1.6;
const PANEL_SPREAD: f64 = 0.4;

/// A word, or a part of one that is too long for the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordRun {
    pub letters: u8,
    /// It is written the other way from the text as a whole.
    pub backwards: bool,
    /// It has to run straight across.
    pub is_level: bool,
}

/// Everything that decides where words go. The plan's length is not used.
pub struct WordsProblem<'a> {
    pub plan: Plan<'a>,
    pub runs: &'a [WordRun],
    /// The text is read from the right. It is then laid as its mirror image.
    pub mirrored: bool,
}

/// A layout, with how many of its qualities fall short and how bare it looks.
struct LayoutTrial {
    laid: WordLattice,
    flaws: usize,
    bareness: f64,
}

impl WordsProblem<'_> {
    fn letters(&self) -> f64 {
        self.runs.iter().map(|run| f64::from(run.letters)).sum()
    }

    /// As on a grid, a link counts as one cell.
    fn cells(&self) -> f64 {
        self.letters() + (self.runs.len() - 1) as f64
    }

    pub fn solve(&self, warnings: &mut Vec<String>, progress: &Progress) -> Result<WordLattice> {
        let stencil = self.plan.shape.map(Stencil::new);
        let (stencil, plan) = (stencil.as_ref(), &self.plan);
        let Some(laid) = self.fit(stencil, progress)? else {
            return Err(self.refusal(stencil, progress)?);
        };
        if let Some(stencil) = stencil {
            let (cells, scale): (Vec<Cell>, _) =
                (laid.letters().collect(), stencil.scale_within(laid.grid));
            warnings.extend(stencil.specks_missed(&cells, laid.grid, scale));
            if plan.fill.is_none()
                && plan.grid.is_none()
                && (cells.len() as f64) < 0.4 * stencil.area() * scale * scale
            {
                warnings.push("the shape's parts are too narrow for these words to make it out; use a longer text, or a simpler shape".to_owned());
            }
        }
        Ok(laid)
    }

    /// The best layout on the tightest grid that has a good one.
    fn fit(&self, stencil: Option<&Stencil>, progress: &Progress) -> Result<Option<WordLattice>> {
        let (letters, words) = (self.letters(), self.runs.len());
        let is_given = self.plan.fill.is_some() || self.plan.grid.is_some();
        // On the very tightest grid a few words have only one way to lie, and all seeds would look alike.
        let whim =
            Rng::numbered(self.plan.seed, Stream::Words, MOST_TRIES.into()).between(-0.7, 0.4);
        let boldness = 0.7 + whim * (HALFWAY_LETTERS / 2.0 / letters).min(1.0);
        let density = stencil.map_or(0.0, |_| SHAPE_DENSITY)
            + LONG_DENSITY
            + (SHORT_DENSITY - LONG_DENSITY) * boldness / (1.0 + letters / HALFWAY_LETTERS);
        let mut room = self
            .plan
            .fill
            .map_or(letters / density, |fill| self.cells() / fill);
        // A small grid is rounded up by whole rows, which can leave it sparse from the first.
        while !is_given
            && room > letters
            && letters < LEAST_DENSITY * self.mask(stencil, room)?.count() as f64
        {
            room /= GROWTH[0];
        }
        let tries = (EFFORT / words).min(MOST_DENSE_TRIES) as u32;
        let kind = usize::from(stencil.is_some());
        let choices = (CHOICE[kind] / words).clamp(1, MOST_CHOICES[kind]);
        let (mut best, mut found) = (None::<LayoutTrial>, 0);
        let most = if is_given {
            tries + 2
        } else if matches!(self.plan.start, Start::At(_)) {
            tries + MISSED_STARTS
        } else {
            MOST_TRIES
        };
        for attempt in 0..most {
            let mask = self.mask(stencil, room)?;
            let is_sparse = letters < LEAST_DENSITY * mask.count() as f64;
            let mut shortfall = None;
            match self.attempt(&mask, attempt, progress)? {
                Ok(mut trial) => {
                    trial.flaws += usize::from(is_sparse && !is_given);
                    found += 1;
                    best = best.into_iter().chain([trial]).min_by(|a, b| {
                        a.flaws
                            .cmp(&b.flaws)
                            .then(a.bareness.total_cmp(&b.bareness))
                    });
                }
                Err(share) => shortfall = Some((1.0 / share).min(GROWTH[1])),
            }
            let is_good = best.as_ref().is_some_and(|best| best.flaws == 0) && found >= choices;
            if is_good || (found > 0 && attempt >= tries) {
                break;
            }
            // A flawed layout may only have been unlucky, so its grid is not given up for a sparse one.
            let next = room
                * if is_sparse {
                    GROWTH[1]
                } else {
                    GROWTH[0].max(shortfall.unwrap_or(1.0).sqrt())
                };
            let stays_dense = letters >= LEAST_DENSITY * self.mask(stencil, next)?.count() as f64;
            let is_tight = shortfall.is_some() || best.as_ref().is_some_and(|best| best.flaws > 0);
            if !is_given
                && is_tight
                && (stays_dense || (found == 0 && (is_sparse || attempt >= tries / 2)))
            {
                room = next;
            }
        }
        Ok(best.map(|trial| trial.laid))
    }

    /// The given grid, or else one on which about `room` cells may be used.
    fn mask(&self, stencil: Option<&Stencil>, room: f64) -> Result<Mask> {
        let grid = self.plan.grid.unwrap_or_else(|| match stencil {
            Some(stencil) => stencil.grid_holding(room),
            None => Grid::holding(room.round() as usize, self.plan.aspect, 1.0),
        });
        if grid.area() > MAX_GRID_CELLS / 4 || lattice_of(grid).area() > MAX_GRID_CELLS {
            refuse!(
                "these words need a grid of {grid}, over the limit of {} cells for them; use a shorter text, or a fuller or bolder shape",
                grouped(MAX_GRID_CELLS / 4)
            );
        }
        Ok(stencil.map_or_else(
            || Mask::full(grid),
            |stencil| stencil.cut(grid, stencil.scale_within(grid)),
        ))
    }

    /// One search. If it fails, it gives the share of the words that were laid.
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
            let last = outcome.map_err(|laid| laid as f64 / self.runs.len() as f64)?;
            let shape = self.plan.shape.map(|_| mask.clone());
            let mut laid = WordLattice::new(mask.grid, shape, attempt);
            search
                .words(last, self.mirrored)
                .for_each(|word| laid.push(&word));
            Ok(LayoutTrial {
                flaws: laid.flaws(),
                bareness: laid.bareness(),
                laid,
            })
        })
    }

    fn search<T>(
        &self,
        mask: &Mask,
        attempt: u32,
        progress: &Progress,
        then: impl FnOnce(BeamSearch, std::result::Result<u32, usize>) -> T,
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
        // A start that is given by number may be off this grid, and on the next.
        let wanted = start.cell(mask.grid, seed);
        let opening = match start {
            Start::At(_) => Opening::At(if mask.has(wanted) {
                flip(wanted)
            } else {
                [u32::MAX >> 2; 2]
            }),
            Start::Named(_) => Opening::Near(flip(start.in_shape(mask, seed)?)),
        };
        let (mask, mut rng) = (
            Mask::from_fn(mask.grid, |cell| mask.has(flip(cell))),
            Rng::numbered(seed, Stream::Words, attempt.into()),
        );
        let width = (PANEL_WORDS + rng.between(-PANEL_SPREAD, PANEL_SPREAD))
            * (self.cells() / self.runs.len() as f64).max(4.0);
        let (Opening::At(first) | Opening::Near(first)) = opening;
        let is_usual = start == Start::Named(Place::reading(self.mirrored));
        let guide = Guide::new(&mask, width, Some(first).filter(|_| !is_usual), &mut rng);
        // The nearest cell to a shape's corner may be well below its top, where a reader would begin.
        let opening = guide
            .order
            .first()
            .filter(|_| is_usual)
            .map_or(opening, |&top| Opening::Near(top));
        let board = Board::new(&mask);
        let costs = Costs::new(
            self.runs,
            &guide,
            &board,
            straightness,
            self.plan.shape.is_some(),
            &mut rng,
        );
        let mut search = BeamSearch::new(&costs, board);
        // A poster is looked at word by word, and a book only as a texture.
        let breadth = (BREADTH / self.runs.len()).clamp(NARROWEST, 40);
        let outcome = search.run(opening, breadth, progress)?;
        Ok(then(search, outcome))
    }

    /// The search that found a layout, as it went on from word to word and took words back.
    pub fn replay(&self, laid: &WordLattice) -> Result<Vec<SearchMove>> {
        let mask = laid.shape.clone().unwrap_or_else(|| Mask::full(laid.grid));
        self.search(&mask, laid.attempt, &Progress::default(), |search, _| {
            search.stages(self.mirrored)
        })
    }

    /// Names what stood in the way, and what would work.
    fn refusal(&self, stencil: Option<&Stencil>, progress: &Progress) -> Result<Error> {
        let (plan, reading) = (self.plan, Start::Named(Place::reading(self.mirrored)));
        let with = |plan| WordsProblem { plan, ..*self }.fit(stencil, progress);
        let free = with(Plan {
            grid: None,
            fill: None,
            start: reading,
            ..plan
        })?;
        let is_start = matches!(plan.start, Start::At(_))
            && with(Plan {
                start: reading,
                ..plan
            })?
            .is_some();
        Ok(Error::input(match (free, plan.grid, plan.fill) {
            _ if is_start => format!("the first word cannot run forwards from {START} {}; choose a cell of the grid that has room after it, or a place such as center", plan.start),
            (Some(laid), Some(grid), _) => {
                let [cols, rows] = [laid.grid.cols, laid.grid.rows].map(|side| side + 1 + side / 20);
                format!("{GRID} {grid} has too little room for {} that all run forwards; use {GRID} {cols}x{rows}, or leave it out", counted(self.runs.len(), "word"))
            }
            (Some(laid), _, Some(fill)) => {
                let reached = (self.cells() / laid.room() as f64 * 20.0).floor() / 20.0;
                format!("words that all run forwards cannot reach {FILL} {fill}; use {FILL} {:.2} or less, or leave it out", reached.min(fill - 0.05).max(0.2))
            }
            _ => "the shape is too thin or too broken up to hold these words; use a bolder silhouette".to_owned(),
        }))
    }
}
