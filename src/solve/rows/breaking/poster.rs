//! The further costs of a text with so few rows that each is seen by itself, as on a poster.

use std::ops::Range;

use super::RowBreaker;
use crate::solve::rows::levels::OpenRun;
use crate::solve::rows::profile::LETTER_STRETCH;
use crate::solve::rows::{MIN_VARIED_ROWS, RowWord};

/// Among a few large rows in an outline, the first and the last run want letters of these heights in ordinary rows, with that
/// cost for each square of what they lack. A reader remembers the first and the last words, so they should not be the smallest.
const SMALL_END: ([f64; 2], f64) = ([0.72, 0.89], 1200.0);
/// Among a few large rows, letters of under the first number of ordinary rows look crushed. They have the second as a cost,
/// for each cap height of their width and each square of what they lack.
const SMALL_ROW: (f64, f64) = (0.93, 90.0);
/// On a poster a large row reads as a headline, so it should not join the end of one phrase to the start of the next. Above the first
/// number of ordinary rows, each pause inside it has the second as a cost, for each square of the excess.
const PAUSE_IN_LARGE_ROW: (f64, f64) = (0.9, 260.0);
/// The cost of a highlight sharing its run with other words, which the swelling round it would deform.
const SHARED_HIGHLIGHT_RUN_COST: f64 = 70.0;
/// The cost of a title sharing its run with other words. Any other way to set them is better.
const SHARED_TITLE_RUN_COST: f64 = 1e4;
/// The cost of a sentence ending inside a run of a poster, where a reader stumbles into the next one.
const INNER_SENTENCE_END_COST: f64 = 60.0;
/// A run that has only minor words, such as "to your", has the second number as a cost for each cap height of its width and
/// each square of its size above the first number of ordinary rows.
const LARGE_MINOR_RUN: (f64, f64) = (0.95, 70.0);
/// A minor word where a wave swells its row has the second number as a cost, for each square of its size above the first number
/// of ordinary rows. The mean size of the run does not show such a word, and it can be the largest of the picture.
const SWOLLEN_MINOR_WORD: (f64, f64) = (1.12, 400.0);
/// On a poster, words that are no key phrase should not look like one. They may be as large as the first number of ordinary rows,
/// plus the second for each unit of the wave, and a key phrase as large as it asked to be.
/// The third is the cost for each cap height of their width and each square of the excess.
const LARGE_PLAIN_ROW: (f64, f64, f64) = (1.1, 0.35, 70.0);
/// On a poster whose rows bend, the cost for each squared logarithm of the ratio between the stretches of two runs side by side.
/// A heart looks lopsided if one lobe is set loosely and the other tightly.
const UNEVEN_RUNS_COST: f64 = 90.0;
/// The most that this logarithm counts for. An empty run beside a full one counts for as much, or emptying a run would save cost.
const MAX_UNEVENNESS: f64 = 0.55;
/// On a poster in a solid shape, the cost of a row after the first that a notch splits. Two such rows are read as columns.
/// The first number holds without a highlight, where a higher one would leave no room for key phrases. The second holds with one,
/// which makes the rows above it low.
const SPLIT_ROW_COSTS: [f64; 2] = [55.0, 400.0];
/// On a poster whose rows bend, a highlight or a title that has a run to itself may be centred there, between two stars. That has the first
/// number as a cost for each logarithm of the run's length over the words'. Above the second, the stars no longer fill the run,
/// and each square of the excess has the third.
const CENTRED_HIGHLIGHT: (f64, f64, f64) = (1.5, 0.8, 30.0);
/// The cost for each square of the text's area and each squared logarithm of the factor by which a squeezed highlight shrinks it.
const SHRUNKEN_TEXT_COST: f64 = 40.0;

/// The cost for each square of a run that has a centred highlight, where `misfit` is the logarithm of its length over the words'.
pub fn centred_highlight_cost(misfit: f64) -> f64 {
    let (cost, max_misfit, excess_cost) = CENTRED_HIGHLIGHT;
    cost * misfit + excess_cost * (misfit - max_misfit).max(0.0).powi(2)
}

/// The size in ordinary rows of the largest key phrase among some words, or 0.
pub fn largest_key_size(words: &[RowWord]) -> f64 {
    words
        .iter()
        .filter(|word| word.is_key)
        .map(|word| word.size)
        .fold(0.0, f64::max)
}

impl RowBreaker<'_> {
    /// The cost of a run's letters being of this `size` in ordinary rows, where the rows are so few that each is seen by itself.
    pub(super) fn poster_cost(&self, size: f64, width: f64, words: Range<usize>) -> f64 {
        let squared_excess = |excess: f64| excess.max(0.0).powi(2);
        let mut cost = 0.0;
        if self.problem.has_drawn_outline(self.row_count())
            && (words.start == 0 || words.end == self.word_count())
        {
            cost += SMALL_END.1 * squared_excess(SMALL_END.0[usize::from(words.start > 0)] - size);
        }
        if !self.problem.metrics.has_leaning {
            return cost;
        }
        cost += SMALL_ROW.1 * width * squared_excess(SMALL_ROW.0 - size);
        let words = &self.problem.words[words];
        cost += INNER_SENTENCE_END_COST
            * words[..words.len() - 1]
                .iter()
                .filter(|word| word.ends_sentence)
                .count() as f64;
        if words
            .iter()
            .any(|word| word.is_highlighted != words[0].is_highlighted)
        {
            cost += SHARED_HIGHLIGHT_RUN_COST;
        }
        if words.iter().any(RowWord::is_prominent) {
            return cost;
        }
        if words.iter().any(|word| word.is_title != words[0].is_title) {
            cost += SHARED_TITLE_RUN_COST;
        }
        if self.row_count() >= MIN_VARIED_ROWS {
            if words.iter().all(|word| word.is_minor) {
                cost += LARGE_MINOR_RUN.1 * width * squared_excess(size - LARGE_MINOR_RUN.0);
            }
            let (without_wave, for_each_wave, excess_cost) = LARGE_PLAIN_ROW;
            let largest = largest_key_size(words)
                .max(without_wave + for_each_wave * self.problem.metrics.wave);
            cost += excess_cost * width * squared_excess(size - largest);
        }
        let pauses = words[..words.len() - 1]
            .iter()
            .filter(|word| word.break_cost < 0.0)
            .count();
        cost + PAUSE_IN_LARGE_ROW.1 * pauses as f64 * squared_excess(size - PAUSE_IN_LARGE_ROW.0)
    }

    /// The cost of the minor ones among some `words` being large at their places along a run.
    pub(super) fn swollen_minor_cost(&self, run: &OpenRun, words: Range<usize>) -> f64 {
        let text = self.problem.words;
        if !self.problem.metrics.has_leaning
            || self.row_count() < MIN_VARIED_ROWS
            || text[words.clone()].iter().any(RowWord::is_prominent)
        {
            return 0.0;
        }
        let (start, width) = (self.sums[words.start].advance, self.width_of(words.clone()));
        let cost = |word: usize| {
            let middle = self.sums[word].advance - start + text[word].width / 2.0;
            let size = self.levels.height_along(run, middle / width);
            SWOLLEN_MINOR_WORD.1 * (size - SWOLLEN_MINOR_WORD.0).max(0.0).powi(2)
        };
        words.filter(|&word| text[word].is_minor).map(cost).sum()
    }

    /// The cost of a highlight's run being `stretch` times as wide as its words. If that makes its letters shrink,
    /// all other words have to shrink too, so the cost goes with the whole text's area.
    pub(super) fn shrunken_highlight_cost(&self, stretch: f64) -> f64 {
        let share = (stretch / LETTER_STRETCH[0]).min(1.0);
        let area = self.sums[self.word_count()].area * self.area_per_advance;
        SHRUNKEN_TEXT_COST * area * libm::log(share).powi(2)
    }

    /// The part of the cost of a break after a `word` that is not charged where the row goes on past a gap, such as a heart's notch.
    pub(super) fn inner_break_refund(&self, word: usize) -> f64 {
        let word = self.problem.words[word];
        if self.is_bent_poster() && word.gap > 0.0 && !word.is_prominent() && !word.is_key {
            word.break_cost.max(0.0)
        } else {
            0.0
        }
    }

    /// The cost of a row that begins with `first_word` being in these `runs`.
    pub(super) fn split_row_cost(&self, runs: &[OpenRun], first_word: usize) -> f64 {
        let is_split = runs.len() > 1 && first_word > 0;
        if is_split && self.levels.follows_outline && self.is_poster() {
            SPLIT_ROW_COSTS[usize::from(self.sums[self.word_count()].highlighted > 0.0)]
        } else {
            0.0
        }
    }

    /// The cost of two neighbouring runs of a row having these `stretches`. An empty run has none.
    pub(super) fn unevenness_cost(&self, stretches: [Option<f64>; 2]) -> f64 {
        if !self.is_bent_poster() {
            return 0.0;
        }
        let unevenness = match stretches {
            [Some(one), Some(next)] => libm::log(one / next).abs().min(MAX_UNEVENNESS),
            [None, None] => 0.0,
            _ => MAX_UNEVENNESS,
        };
        UNEVEN_RUNS_COST * unevenness * unevenness
    }
}
