//! What it costs to leave parts of the shape without words.

use super::RowBreaker;
use crate::solve::rows::levels::OpenRun;

/// The cost of leaving a part of the shape empty.
const EMPTY_COST: f64 = 9.0;
/// The further cost of leaving out a whole row's height of the shape, however narrow. It keeps tips sharp.
const EMPTY_ROW_COST: f64 = 16.0;
/// The same for leaving out one run of a row, such as the tip of one of two ears.
const EMPTY_RUN_COST: f64 = 22.0;
/// An empty run costs this many times more in the row of an inline highlight, which would look lopsided.
const EMPTY_INLINE_STRICTNESS: f64 = 5.0;
/// An empty run, or an empty row between two others, costs this many times more where it would break the line round the shape,
/// and on a poster whose rows bend, where even without that line it could take a whole lobe from a heart.
const OUTLINE_GAP_STRICTNESS: f64 = 3.0;
/// On a poster, an empty run that has room for the first number of cap heights has the second as a further cost. It is no tip,
/// so it would take a piece out of the shape, such as the side of a ring.
const WIDE_EMPTY_RUN: (f64, f64) = (2.2, 220.0);
/// On a poster, each square of a skipped level beyond the first number of rows in width has the second as a further cost.
/// A star can fill a narrow tip, but not the whole bottom of a ring.
const WIDE_EMPTY_LEVEL: (f64, f64) = (4.5, 60.0);
/// On a poster, an empty strip under the last row has the second number as a further cost for each square, if it is lower than the first
/// number of rows. No star fits there, and the last rows would look cramped above it.
const EMPTY_STRIP: (f64, f64) = (0.7, 70.0);
/// An empty tip before the first word has the ordinary cost, because a star fills it. It is at most this high and wide, in rows.
const MAX_EMPTY_TIP: [f64; 2] = [1.4, 3.6];
/// The further cost of an empty run before the first word, which would leave a reader looking for the start.
const LATE_OPENING_COST: f64 = 12.0;

impl RowBreaker<'_> {
    fn gap_strictness(&self) -> f64 {
        if self.is_bent_poster() || self.problem.has_drawn_outline(self.row_count()) {
            OUTLINE_GAP_STRICTNESS
        } else {
            1.0
        }
    }

    /// The cost of leaving out a run of a row that is `height` ordinary rows high, where `next_word` would have gone.
    pub(super) fn empty_run_cost(&self, run: &OpenRun, height: f64, next_word: usize) -> f64 {
        let strictness = if self.is_inline_row(height) {
            EMPTY_INLINE_STRICTNESS
        } else {
            self.gap_strictness()
        };
        let opening_cost = if next_word == 0 {
            LATE_OPENING_COST
        } else {
            0.0
        };
        let is_wide = self.is_poster() && run.capacity >= WIDE_EMPTY_RUN.0;
        let wide_cost = if is_wide { WIDE_EMPTY_RUN.1 } else { 0.0 };
        opening_cost
            + wide_cost
            + strictness * EMPTY_RUN_COST * height
            + EMPTY_COST * self.in_squares(run.area)
    }

    /// The cost of the part of the shape between two levels that none of `runs` covers.
    pub(super) fn uncovered_cost(&self, [top, bottom]: [usize; 2], runs: &[OpenRun]) -> f64 {
        let area = self.levels.areas_below[top] - self.levels.areas_below[bottom];
        let covered: f64 = runs.iter().map(|run| run.area).sum();
        EMPTY_COST * self.in_squares((area - covered).max(0.0))
    }

    /// The width of the shape just below a level, in levels.
    fn width_at(&self, level: usize) -> f64 {
        self.levels.areas_below[level] - self.levels.areas_below[level + 1]
    }

    /// For each level, the cost of leaving the rest of the shape empty.
    pub(super) fn skip_costs(&self) -> Vec<f64> {
        let mut costs = vec![0.0; self.levels.count + 1];
        for level in (0..self.levels.count).rev() {
            let area_cost = self.uncovered_cost([level, level + 1], &[]);
            let row_cost = if area_cost > 0.0 {
                EMPTY_ROW_COST / self.usual_height
            } else {
                0.0
            };
            let wide_cost = if self.is_bent_poster() {
                let excess = self.width_at(level) / self.usual_height - WIDE_EMPTY_LEVEL.0;
                WIDE_EMPTY_LEVEL.1 * excess.max(0.0) / self.usual_height
            } else {
                0.0
            };
            costs[level] = costs[level + 1] + area_cost + row_cost + wide_cost;
        }
        costs
    }

    /// The further cost of ending the text at a level, for the strip of the shape that is left below it.
    pub(super) fn empty_strip_cost(&self, level: usize) -> f64 {
        let height = (self.levels.count - level) as f64 / self.usual_height;
        let (max_height, cost) = EMPTY_STRIP;
        if self.is_bent_poster() && height < max_height {
            cost * self.in_squares(self.levels.areas_below[level])
        } else {
            0.0
        }
    }

    /// How many times more it costs to skip a level before `next_word` than after the last word.
    pub(super) fn skip_strictness(&self, level: usize, next_word: usize) -> f64 {
        let [max_height, max_width] = MAX_EMPTY_TIP.map(|rows| rows * self.usual_height);
        if next_word == 0 && (level as f64) < max_height && self.width_at(level) < max_width {
            1.0
        } else {
            self.gap_strictness()
        }
    }
}
