//! What it costs to set words in a run: for their stretch, for the row's height, and for repeating the row above.

use std::ops::Range;

use super::poster::centred_highlight_cost;
use super::{RowBreaker, WordSums};
use crate::solve::rows::inline::{INLINE_SHARE, TALL_ROW};
use crate::solve::rows::levels::OpenRun;
use crate::solve::rows::profile::CENTRED_LETTER_STRETCH;
use crate::solve::rows::{MAX_TRIMMED_SHARE, RowWord};

/// The cost of stretching or squeezing a run's text, for each squared logarithm of the factor.
const STRETCH_COST: f64 = 30.0;
/// The same among a few rows that bend, where a squeezed row above a stretched one looks like two fonts.
const POSTER_STRETCH_COST: f64 = 40.0;
/// Past this logarithm of the factor, letters shrink or leave a gap, and the cost grows by the second number too.
const EXCESS_STRETCH: (f64, f64) = (0.25, 5.0);
/// The cost of a row's height differing from what its words would like, for each squared logarithm of the ratio. It is
/// the first number at the most wave, and grows by the second towards none.
const HEIGHT_COST: [f64; 2] = [3.5, 40.0];
/// A run with a highlight keeps this many times more strictly to its height.
const HIGHLIGHT_STRICTNESS: f64 = 2.5;
/// The same for a title's height and for its stretch. It would otherwise shrink to an ordinary row, between stars.
const TITLE_STRICTNESS: [f64; 2] = [5.0, 2.0];
/// The cost of height for a headline's row at any wave. It is low, because lines of two sizes look better than stretched letters.
const HEADLINE_HEIGHT_COST: f64 = 4.0;
/// An inline highlight is not enlarged afterwards, so its run keeps this many times more strictly again.
const INLINE_STRICTNESS: f64 = 3.0;
/// The other rows of a text with inline highlights keep this many times more strictly to their height, and avoid
/// being so tight that their letters shrink, because they should look like one size of type.
const EVEN_TYPE_STRICTNESS: f64 = 6.0;
/// Stretching costs this many times more in a run of an inline highlight's row that has no highlight itself,
/// because a few small words look lost in it.
const LONE_RUN_STRICTNESS: f64 = 8.0;
/// The cost of one ordinary word between a highlight and the end of a run, where it would look lost.
const STRANDED_COST: f64 = 12.0;
/// That costs this many times more in rows that bend, where the swelling also deforms the word.
const BENT_STRANDED_STRICTNESS: f64 = 10.0;
/// A run that ends with an inline highlight may be short and centred, as a name is on an invitation. That has this cost
/// for each logarithm of the run's length over the words'.
const CENTRED_COST: f64 = 1.5;
/// The cost of an inline highlight that begins a run of small words, which looks heavy on one side.
const LEADING_HIGHLIGHT_COST: f64 = 30.0;
/// Stretching or squeezing a run with a highlight costs this many times more, because the eye goes there first.
const HIGHLIGHT_STRETCH_STRICTNESS: f64 = 3.0;
/// The cost of a row that is as tall as an inline highlight's and has none. Any other way to set the words is better.
const NEEDLESSLY_TALL_COST: f64 = 1e4;
/// Among a few large rows, the cost for each cap height of a highlight and each square of the height by which its row has to
/// swell. The rows that give way would be crushed, so a name that fills its run is given its room from the start.
const SWELLING_COST: f64 = 25.0;
/// A highlight that has a row of a poster to itself may grow by this factor at no cost, to fill it.
const MAX_LONE_HIGHLIGHT_GROWTH: f64 = 1.05;
/// The text beside a highlight that grows with it, in cap heights.
const HIGHLIGHT_RAMP: f64 = 2.1;
/// The share of the area that small words lack which still counts towards their cost: in a short run, where they show a
/// tip of the shape, and elsewhere. The text's first and last words take the second share too, because a reader remembers them.
const SMALL_WORD_SHARES: [f64; 2] = [0.05, 0.9];
/// A run is short up to the first of these widths in cap heights, and long from the second.
const SHORT_AND_LONG_RUN: [f64; 2] = [7.0, 16.0];
/// In a row that is taller than the first number, minor words have the second as a cost, for each cap height of their width
/// and each square of the excess. A large "the" looks like a mistake.
const LARGE_MINOR_WORD: (f64, f64) = (1.1, 25.0);
/// Where the outline cuts into more than the first number of a run's cap heights, each further one has the second as a cost.
/// Such a row lies along a level edge, such as the top of a star's arms, and its letters would be flattened.
const LONG_TAPER: (f64, f64) = (4.0, 2.0);
/// A run is not given words that would have to be squeezed to less than this share of their width.
const MIN_SQUEEZE: f64 = 0.36;
/// The costs of one, two and three rows that together hold a whole number of copies of a repeated text. The next rows
/// would have the same letters in the same places, and many such rows make vertical streaks.
const REPETITION_COSTS: [f64; 3] = [1.2, 0.8, 0.4];
/// That cost falls to nothing at this many cap heights from a whole number of copies, or at this share of a short copy.
const REPETITION_REACH: (f64, f64) = (9.0, 0.3);

/// What the cost of a run is made from.
struct RunTerms {
    /// The width of the words and the width that fits, in cap heights.
    width: f64,
    capacity: f64,
    /// The height that the words would like, in ordinary rows.
    wanted_height: f64,
    /// The weights of the two misfits, which grow with the run's area, and the cost that does not.
    stretch_cost: f64,
    height_cost: f64,
    fixed_cost: f64,
}

pub fn height_cost(wave: f64) -> f64 {
    HEIGHT_COST[0] + HEIGHT_COST[1] * (1.0 - wave).powi(4)
}

impl RowBreaker<'_> {
    /// An estimate of the cost of setting the words from `word` on below a level.
    pub(super) fn cost_to_come(&self, level: usize, word: usize) -> f64 {
        let (area, pace) = (
            self.in_squares(self.levels.areas_below[level]),
            self.pace(level, word),
        );
        // Height and stretch share the work, and a change of height counts twice towards the area.
        let stiffness = if self.problem.has_equal_rows() {
            STRETCH_COST
        } else {
            1.0 / (1.0 / STRETCH_COST + 4.0 / self.height_cost)
        };
        area.max(1e-3) * pace.max(1.0) * stiffness * libm::log(pace).powi(2)
    }

    /// The cost of setting the words from `first` up to `end` in a run that is `height` ordinary rows high.
    pub(super) fn run_cost(
        &self,
        run: &OpenRun,
        height: f64,
        first: usize,
        end: usize,
    ) -> Option<f64> {
        let (before, after, last) = (
            self.sums[first],
            self.sums[end],
            self.problem.words[end - 1],
        );
        let has_highlight = after.highlighted > before.highlighted;
        // Waves and tapering make letters larger or smaller than the row's height in levels suggests.
        let letter_size = match self.problem.metrics.has_leaning {
            true => (run.right - run.left) / (run.capacity * self.problem.metrics.cap_height(1.0)),
            false => height,
        };
        let mut terms = RunTerms {
            width: self.width_of(first..end),
            capacity: run.capacity,
            wanted_height: (after.area - before.area) / (after.sized - before.sized),
            stretch_cost: if self.is_bent_poster() {
                POSTER_STRETCH_COST
            } else {
                STRETCH_COST
            },
            height_cost: self.height_cost,
            fixed_cost: last.break_cost,
        };
        if self.problem.metrics.has_inline_highlights {
            self.adjust_for_inline(&mut terms, height, first..end, has_highlight);
        }
        if last.is_headline {
            terms.height_cost = HEADLINE_HEIGHT_COST;
            terms.stretch_cost *= HIGHLIGHT_STRETCH_STRICTNESS;
        }
        if last.is_title {
            terms.height_cost *= TITLE_STRICTNESS[0];
            terms.stretch_cost *= TITLE_STRICTNESS[1];
        }
        if has_highlight {
            self.adjust_for_highlight(&mut terms, run, height, first..end);
        } else if !self.is_inline_row(height) {
            terms.fixed_cost += LARGE_MINOR_WORD.1
                * (after.minor - before.minor)
                * (letter_size - LARGE_MINOR_WORD.0).max(0.0).powi(2);
        }
        let stretch = terms.capacity / terms.width.max(1e-3);
        if stretch < MIN_SQUEEZE {
            return None;
        }
        let is_outermost = first == 0 || end == self.word_count();
        if self.is_poster() {
            terms.fixed_cost +=
                self.poster_cost(letter_size * stretch.min(1.0), terms.width, first..end)
                    + self.swollen_minor_cost(run, first..end);
        }
        if has_highlight && self.is_bent_poster() {
            terms.fixed_cost += self.shrunken_highlight_cost(stretch);
        }
        if self.problem.metrics.has_leaning && !is_outermost {
            terms.fixed_cost +=
                LONG_TAPER.1 * height * height * (run.tapered_capacity - LONG_TAPER.0).max(0.0);
        }
        let (misfit, height_misfit) = (
            libm::log(stretch).abs(),
            libm::log(height / terms.wanted_height),
        );
        let mut cost = terms.stretch_cost * misfit * misfit
            + EXCESS_STRETCH.1 * (misfit - EXCESS_STRETCH.0).max(0.0);
        if self.problem.metrics.has_inline_highlights && last.is_highlighted && stretch > 1.0 {
            cost = cost.min(CENTRED_COST * misfit);
        }
        if self.is_bent_poster()
            && stretch > 1.0
            && RowWord::may_all_be_centred(&self.problem.words[first..end])
        {
            cost = cost.min(centred_highlight_cost(misfit));
        }
        let area = self.in_squares(run.area) / stretch.min(1.0);
        // Small words cover little, so they are judged partly by the area that they would have liked.
        let lacking = ((after.area - before.area) * self.area_per_advance - area).max(0.0);
        let ([short, long], [least, most]) = (SHORT_AND_LONG_RUN, SMALL_WORD_SHARES);
        let prominence = if is_outermost {
            1.0
        } else {
            ((terms.width - short) / (long - short)).clamp(0.0, 1.0)
        };
        let judged_area = area + (least + (most - least) * prominence) * lacking;
        Some(judged_area * (cost + terms.height_cost * height_misfit.powi(2)) + terms.fixed_cost)
    }

    /// Adjusts the terms of any run in a text whose highlights are inline.
    fn adjust_for_inline(
        &self,
        terms: &mut RunTerms,
        height: f64,
        words: Range<usize>,
        has_highlight: bool,
    ) {
        if self.is_inline_row(height) || has_highlight {
            let last = self.problem.words[words.end - 1];
            let last_scale = if last.is_highlighted {
                1.0
            } else {
                INLINE_SHARE
            };
            terms.width =
                self.inline_width(words.start, &self.sums[words.end]) - last.gap * last_scale;
            terms.wanted_height = height;
            if !has_highlight {
                terms.stretch_cost *= LONE_RUN_STRICTNESS;
            }
        } else {
            terms.height_cost *= EVEN_TYPE_STRICTNESS;
            if terms.capacity < CENTRED_LETTER_STRETCH[0] * terms.width {
                terms.stretch_cost *= EVEN_TYPE_STRICTNESS;
            }
        }
    }

    /// Adjusts the terms of a run that holds a highlight.
    fn adjust_for_highlight(
        &self,
        terms: &mut RunTerms,
        run: &OpenRun,
        height: f64,
        words: Range<usize>,
    ) {
        let size = self.problem.metrics.highlight_size;
        let [starts_large, ends_large] =
            [words.start, words.end - 1].map(|word| self.problem.words[word].is_highlighted);
        if self.problem.metrics.has_inline_highlights {
            terms.wanted_height = size;
            terms.height_cost *= INLINE_STRICTNESS;
            if words.start > 0 && starts_large && !ends_large {
                terms.fixed_cost += LEADING_HIGHLIGHT_COST;
            }
        } else {
            // The row will be reshaped, so that the highlight is large and the rest of the run is not.
            let large = (self.sums[words.end].highlighted - self.sums[words.start].highlighted
                + HIGHLIGHT_RAMP)
                .min(terms.width);
            if self.is_poster() {
                if large == terms.width {
                    terms.wanted_height = height.clamp(size, size * MAX_LONE_HIGHLIGHT_GROWTH);
                }
                terms.fixed_cost +=
                    SWELLING_COST * large * (size - height).max(0.0).powi(2) * large / terms.width;
            }
            terms.width =
                (large * height.max(size) + (terms.width - large) * height.min(1.05)) / height;
        }
        let large_ends = f64::from(u8::from(starts_large) + u8::from(ends_large));
        terms.capacity -=
            (run.tapered_capacity / 2.0).min(MAX_TRIMMED_SHARE * run.capacity) * large_ends;
        terms.height_cost *= HIGHLIGHT_STRICTNESS;
        terms.stretch_cost *= HIGHLIGHT_STRETCH_STRICTNESS;
        let strictness = if self.problem.metrics.has_leaning {
            BENT_STRANDED_STRICTNESS
        } else {
            1.0
        };
        terms.fixed_cost +=
            strictness * STRANDED_COST * self.stranded_words(words.start, words.end) as f64;
    }

    /// The number of ordinary words that stand alone between a highlight and an end of its run, other than the text's own ends.
    fn stranded_words(&self, first: usize, end: usize) -> usize {
        let is_stranded =
            |outer: &RowWord, inner: &RowWord| !outer.is_highlighted && inner.is_highlighted;
        let words = &self.problem.words[first..end];
        usize::from(first > 0 && matches!(words, [outer, inner, ..] if is_stranded(outer, inner)))
            + usize::from(
                end < self.word_count()
                    && matches!(words, [.., inner, outer] if is_stranded(outer, inner)),
            )
    }

    /// Whether a row that is `height` ordinary rows high is one for an inline highlight.
    pub(super) fn is_inline_row(&self, height: f64) -> bool {
        self.problem.metrics.has_inline_highlights && height > TALL_ROW
    }

    /// The advance of the words from `first` up to the one with the sums `end`, in the cap heights of an inline highlight's row.
    pub(super) fn inline_width(&self, first: usize, end: &WordSums) -> f64 {
        let large = end.highlighted - self.sums[first].highlighted;
        large + (end.advance - self.sums[first].advance - large) * INLINE_SHARE
    }

    /// The cost of a row with the words from `first` up to `end`, if it is tall enough for an inline highlight and has none.
    pub(super) fn tall_row_cost(&self, height: f64, first: usize, end: usize) -> f64 {
        let has_highlight = self.sums[end].highlighted > self.sums[first].highlighted;
        if self.is_inline_row(height) && !has_highlight {
            NEEDLESSLY_TALL_COST
        } else {
            0.0
        }
    }

    /// The cost of a row that ends before the word `end`, for making the next row like one of the last few. `starts` are
    /// the first words of this row and of those above it.
    pub(super) fn repetition_cost(
        &self,
        starts: [usize; REPETITION_COSTS.len()],
        end: usize,
    ) -> f64 {
        if self.problem.copies == 1 || self.headline.contains(&starts[0]) {
            return 0.0;
        }
        let copy = self.sums[self.word_count()].advance / self.problem.copies as f64;
        let reach = REPETITION_REACH.0.min(REPETITION_REACH.1 * copy);
        let advances = starts.map(|start| self.sums[end].advance - self.sums[start].advance);
        let cost_of = |(advance, cost): (f64, f64)| {
            let copies = ((advance / copy + 0.5) as u32).max(1);
            cost * (1.0 - (advance - f64::from(copies) * copy).abs() / reach)
        };
        let cost = advances
            .into_iter()
            .zip(REPETITION_COSTS)
            .map(cost_of)
            .fold(0.0, f64::max);
        cost * advances[0] * self.area_per_advance
    }
}
