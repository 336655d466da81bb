//! Breaking a text into rows, all together, so that it ends where the shape ends.
//!
//! This is a shortest path over pairs of a level and a word, as in Knuth and Plass's line breaking, in which each row
//! also chooses its height. Each level keeps only its most promising states, so the time is linear in the rows.
//! Costs are counted for each square of an ordinary row's height, so that they do not depend on the number of rows.

mod costs;
mod empty;
mod headline;
mod heights;
mod poster;

use std::ops::Range;

use super::levels::{Levels, OpenRun};
use super::{RowRun, RowsProblem};
use crate::base::{Progress, Result};

/// The states that are kept at each level are this many over the number of rows, within the bounds that follow.
const BEAM_BUDGET: f64 = 700.0;
const BEAM_WIDTH: [usize; 2] = [3, 14];
/// The ways to fill a row that are kept from one of its runs to the next.
const FILLS_KEPT: usize = 4;
/// A run that holds more than this many cap heights is filled at the pace that ends the text with the shape.
const LONG_RUN: f64 = 60.0;

/// Sums over all words before one, in cap heights.
#[derive(Clone, Copy, Default)]
struct WordSums {
    advance: f64,
    highlighted: f64,
    /// The advances of the words that deserve no emphasis.
    minor: f64,
    /// The advances weighted by the words' sizes, and by the squares of those.
    sized: f64,
    area: f64,
}

/// A way to fill the shape down to a level.
#[derive(Clone, Copy)]
struct BreakState {
    next_word: usize,
    cost: f64,
    /// The cost with an estimate of the cost to come.
    outlook: f64,
    /// The level at the top of the last row, and the index of the state there.
    previous: (usize, usize),
    /// The first words of the last two rows, the lower one first.
    row_starts: [usize; 2],
}

/// A way to fill a row up to the end of one of its runs.
#[derive(Clone, Copy)]
struct RowFill {
    next_word: usize,
    cost: f64,
    /// How many times the run is as wide as its words, if it has any.
    stretch: Option<f64>,
    /// The index of the fill up to the run before.
    previous: usize,
}

pub struct RowBreaker<'a> {
    problem: &'a RowsProblem<'a>,
    levels: &'a Levels,
    sums: Vec<WordSums>,
    headline: Range<usize>,
    /// The height of an ordinary row, in levels.
    usual_height: f64,
    height_cost: f64,
    /// The size of the largest key phrase in ordinary rows, or 0.
    largest_key_size: f64,
    /// The shape's area for each unit of [`WordSums::area`], where an ordinary row is one high.
    area_per_advance: f64,
}

impl<'a> RowBreaker<'a> {
    /// The rows are sized for the text to cover `covered_share` of the shape.
    pub fn new(problem: &'a RowsProblem<'a>, levels: &'a Levels, covered_share: f64) -> Self {
        let mut sums = vec![WordSums::default()];
        for word in problem.words {
            let (before, advance) = (sums[sums.len() - 1], word.width + word.gap);
            sums.push(WordSums {
                advance: before.advance + advance,
                highlighted: before.highlighted + if word.is_highlighted { advance } else { 0.0 },
                minor: before.minor
                    + if word.is_minor && !word.is_prominent() {
                        advance
                    } else {
                        0.0
                    },
                sized: before.sized + advance * word.size,
                area: before.area + advance * word.size * word.size,
            });
        }
        let usual_height = if problem.has_equal_rows() {
            1.0
        } else {
            (covered_share * levels.areas_below[0] / problem.text_area()).sqrt()
        };
        Self {
            problem,
            levels,
            sums,
            headline: headline::headline_of(problem.words),
            usual_height,
            height_cost: costs::height_cost(problem.metrics.wave),
            largest_key_size: poster::largest_key_size(problem.words),
            area_per_advance: problem.metrics.cap_height(1.0) / covered_share,
        }
    }

    fn word_count(&self) -> usize {
        self.problem.words.len()
    }

    /// Converts an area from square levels to the squares that costs are counted in.
    fn in_squares(&self, area: f64) -> f64 {
        area / (self.usual_height * self.usual_height)
    }

    fn row_count(&self) -> f64 {
        self.levels.count as f64 / self.usual_height
    }

    /// The width of some words with the spaces between them, in cap heights.
    fn width_of(&self, words: Range<usize>) -> f64 {
        self.sums[words.end].advance
            - self.sums[words.start].advance
            - self.problem.words[words.end - 1].gap
    }

    /// The room that the words from `word` on need, over the room that is left below a level.
    fn pace(&self, level: usize, word: usize) -> f64 {
        let needed =
            (self.sums[self.word_count()].area - self.sums[word].area) * self.area_per_advance;
        needed.max(1e-3) / self.in_squares(self.levels.areas_below[level]).max(1e-3)
    }

    /// Finds the best ways to fill a row from a word on. Returns the index in `fills` of the first complete way.
    fn fill_row(
        &self,
        runs: &[OpenRun],
        [top, bottom]: [usize; 2],
        first_word: usize,
        fills: &mut Vec<RowFill>,
    ) -> usize {
        let (height, limit) = (
            (bottom - top) as f64 / self.usual_height,
            self.row_limit(first_word),
        );
        fills.clear();
        fills.push(RowFill {
            next_word: first_word,
            cost: 0.0,
            stretch: None,
            previous: 0,
        });
        let mut latest = 0;
        for (index, run) in runs.iter().enumerate() {
            let earlier = std::mem::replace(&mut latest, fills.len())..fills.len();
            for previous in earlier {
                let RowFill {
                    next_word: first,
                    cost,
                    stretch: stretch_before,
                    ..
                } = fills[previous];
                let mut offer = |next_word: usize, cost: f64| {
                    let stretch =
                        (next_word > first).then(|| run.capacity / self.width_of(first..next_word));
                    let cost = cost
                        + if index > 0 {
                            self.unevenness_cost([stretch_before, stretch])
                        } else {
                            0.0
                        };
                    let fill = RowFill {
                        next_word,
                        cost,
                        stretch,
                        previous,
                    };
                    match fills[latest..]
                        .iter_mut()
                        .find(|other| other.next_word == next_word)
                    {
                        Some(other) if cost < other.cost => *other = fill,
                        Some(_) => {}
                        None => fills.push(fill),
                    }
                };
                if self.problem.shape.is_some() {
                    offer(first, cost + self.empty_run_cost(run, height, first));
                }
                let is_paced = run.capacity > LONG_RUN && self.problem.has_equal_rows();
                let target = run.capacity
                    * if is_paced {
                        self.pace(top, first_word).clamp(0.7, 1.4)
                    } else {
                        1.0
                    };
                let taken = |sums: &WordSums| {
                    if self.is_inline_row(height) {
                        return self.inline_width(first, sums);
                    }
                    let large = (sums.highlighted - self.sums[first].highlighted)
                        * (self.problem.metrics.highlight_size - 1.0)
                        / height;
                    sums.advance - self.sums[first].advance + large
                };
                let ahead = &self.sums[first + 1..limit + 1];
                let reach = ahead.len().min(8 + 4 * target as usize);
                let fitting = first + ahead[..reach].partition_point(|sums| taken(sums) <= target);
                let to_the_end = (fitting + 2 < limit && taken(&self.sums[limit]) < 1.5 * target)
                    .then_some(limit);
                let fewest = fitting.saturating_sub(1).max(first + 1);
                let may_be_centred = self.is_bent_poster()
                    && first < limit
                    && self.problem.words[first].may_be_centred();
                let early_ends = if self.is_inline_row(height) || may_be_centred {
                    first + 1..fewest
                } else {
                    0..0
                };
                let after_highlights =
                    early_ends.filter(|&end| self.problem.words[end - 1].may_be_centred());
                for end in (fewest..=(fitting + 2).min(limit))
                    .chain(to_the_end)
                    .chain(after_highlights)
                {
                    if let Some(run_cost) = self.run_cost(run, height, first, end) {
                        let refund = if index + 1 < runs.len() {
                            self.inner_break_refund(end - 1)
                        } else {
                            0.0
                        };
                        offer(end, cost + run_cost - refund);
                    }
                }
            }
            // A fill that reaches the row's limit may be the only way to finish, so it is always kept.
            fills[latest..].sort_by(|a, b| {
                (b.next_word == limit)
                    .cmp(&(a.next_word == limit))
                    .then(a.cost.total_cmp(&b.cost))
            });
            fills.truncate(latest + FILLS_KEPT);
        }
        latest
    }

    /// The cost, the levels at the edges of the rows, and the runs; or `None` if the words do not fit.
    #[allow(
        clippy::type_complexity,
        reason = "the three parts are taken apart at once"
    )]
    pub fn solve(&self, progress: &Progress) -> Result<Option<(f64, Vec<usize>, Vec<RowRun>)>> {
        let (levels, count) = (self.levels, self.word_count());
        let beam_width =
            ((BEAM_BUDGET / self.row_count()) as usize).clamp(BEAM_WIDTH[0], BEAM_WIDTH[1]);
        let skip_costs = self.skip_costs();
        let mut beams: Vec<Vec<BreakState>> = vec![Vec::new(); levels.count + 1];
        beams[0].push(BreakState {
            next_word: 0,
            cost: 0.0,
            outlook: 0.0,
            previous: (0, 0),
            row_starts: [0; 2],
        });
        let mut best: Option<(usize, BreakState)> = None;
        let (mut runs, mut fills) = (Vec::new(), Vec::new());
        let task = progress.task("rows", levels.count);

        for top in 0..levels.count {
            task.advance()?;
            let mut beam = std::mem::take(&mut beams[top]);
            beam.iter_mut().for_each(|state| {
                state.outlook = state.cost + self.cost_to_come(top, state.next_word)
            });
            beam.sort_by(|a, b| a.outlook.total_cmp(&b.outlook));
            beam.truncate(beam_width);
            beam.shrink_to_fit();
            let mut offer = |bottom: usize, index: usize, next_word: usize, cost: f64| {
                let before = &beam[index];
                let state = BreakState {
                    next_word,
                    cost,
                    outlook: cost + skip_costs[bottom] + self.empty_strip_cost(bottom),
                    previous: (top, index),
                    row_starts: if next_word > before.next_word {
                        [before.next_word, before.row_starts[0]]
                    } else {
                        before.row_starts
                    },
                };
                if next_word == count {
                    best = best
                        .filter(|(_, best)| best.outlook <= state.outlook)
                        .or(Some((bottom, state)));
                    return;
                }
                match beams[bottom]
                    .iter_mut()
                    .find(|other| other.next_word == next_word)
                {
                    Some(other) if cost < other.cost => *other = state,
                    Some(_) => {}
                    None => beams[bottom].push(state),
                }
            };
            if self.problem.shape.is_some() {
                for (index, state) in beam.iter().enumerate() {
                    offer(
                        top + 1,
                        index,
                        state.next_word,
                        state.cost
                            + self.skip_strictness(top, state.next_word)
                                * (skip_costs[top] - skip_costs[top + 1]),
                    );
                }
            }
            let states_of = |is_headline: bool| {
                let states = beam.iter().enumerate();
                states.filter(move |(_, state)| {
                    self.headline.contains(&state.next_word) == is_headline
                })
            };
            let rows = [false, true]
                .into_iter()
                .filter(|&is_headline| states_of(is_headline).next().is_some())
                .flat_map(|is_headline| {
                    let heights = if is_headline {
                        self.headline_heights()
                    } else {
                        self.heights()
                    };
                    heights.map(move |height| (is_headline, top + height))
                });
            for (is_headline, bottom) in rows.filter(|&(_, bottom)| bottom <= levels.count) {
                levels.open_runs([top, bottom], is_headline, &mut runs);
                let lost = self.uncovered_cost([top, bottom], &runs);
                for (index, state) in states_of(is_headline) {
                    let complete = self.fill_row(&runs, [top, bottom], state.next_word, &mut fills);
                    for fill in fills[complete..]
                        .iter()
                        .filter(|fill| fill.next_word > state.next_word)
                    {
                        let cost = lost
                            + self.split_row_cost(&runs, state.next_word)
                            + fill.cost
                            + self.tall_row_cost(
                                (bottom - top) as f64 / self.usual_height,
                                state.next_word,
                                fill.next_word,
                            )
                            + self.repetition_cost(
                                [state.next_word, state.row_starts[0], state.row_starts[1]],
                                fill.next_word,
                            );
                        offer(bottom, index, fill.next_word, state.cost + cost);
                    }
                }
            }
            beams[top] = beam;
        }
        Ok(best.map(|(bottom, last)| {
            let (bounds, runs) = self.retrace(&beams, bottom, last);
            (
                last.outlook / self.in_squares(levels.areas_below[0]),
                bounds,
                runs,
            )
        }))
    }

    /// The levels at the edges of the rows that lead to a state, and their runs. Empty levels become one empty row.
    fn retrace(
        &self,
        beams: &[Vec<BreakState>],
        mut bottom: usize,
        mut state: BreakState,
    ) -> (Vec<usize>, Vec<RowRun>) {
        let mut rows = Vec::new();
        while bottom > 0 {
            let (top, before) = (state.previous.0, beams[state.previous.0][state.previous.1]);
            rows.extend((before.next_word < state.next_word).then_some((
                [top, bottom],
                before.next_word,
                state.next_word,
            )));
            (bottom, state) = (top, before);
        }
        let (mut bounds, mut all_runs, mut runs, mut fills) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for ([top, bottom], first_word, next_word) in rows.into_iter().rev() {
            bounds.extend((bounds.last() != Some(&top)).then_some(top));
            self.levels.open_runs(
                [top, bottom],
                self.headline.contains(&first_word),
                &mut runs,
            );
            let complete = self.fill_row(&runs, [top, bottom], first_word, &mut fills);
            let (mut fill, first_run) = (
                fills[complete..]
                    .iter()
                    .find(|fill| fill.next_word == next_word),
                all_runs.len(),
            );
            for run in runs.iter().rev() {
                let before = fill.map(|fill| &fills[fill.previous]);
                let first_word = before
                    .zip(fill)
                    .filter(|(before, fill)| before.next_word < fill.next_word)
                    .map(|(before, _)| before.next_word);
                all_runs.extend(first_word.map(|first_word| RowRun {
                    row: bounds.len() - 1,
                    left: run.left,
                    right: run.right,
                    first_word,
                }));
                fill = before;
            }
            all_runs[first_run..].reverse();
            bounds.push(bottom);
        }
        (bounds, all_runs)
    }
}
