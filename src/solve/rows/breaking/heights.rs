//! The range of heights from which a row chooses.

use std::ops::RangeInclusive;

use super::RowBreaker;
use crate::solve::rows::{MAX_POSTER_ROWS, MIN_VARIED_ROWS};

/// A text of more rows than this has a narrow range of heights.
const MAX_WIDE_RANGE_ROWS: f64 = 60.0;
/// The most by which a row is lower than usual, on a poster and in a longer text. Among a few large rows
/// a small one looks crushed, whereas many rows need small ones for the shape's tips.
const LOWEST_ROWS: [f64; 2] = [0.36, 0.45];
/// The most by which a row is taller than usual is the first number, plus the second for each square of the wave.
const TALLEST_ROWS: (f64, f64) = (0.3, 0.9);
/// The tallest row for a highlight relative to its usual size, and the tallest on a poster whose rows bend, which a short name can fill.
const TALLEST_HIGHLIGHT_ROWS: [f64; 2] = [1.1, 1.25];
/// The tallest row for a key phrase, relative to the size that it asks for.
const TALLEST_KEY_ROW: f64 = 1.1;

impl RowBreaker<'_> {
    pub(super) fn is_poster(&self) -> bool {
        self.row_count() <= MAX_POSTER_ROWS
    }

    pub(super) fn is_bent_poster(&self) -> bool {
        self.problem.metrics.has_leaning && self.is_poster()
    }

    /// The heights that an ordinary row may have, in levels.
    pub(super) fn heights(&self) -> RangeInclusive<usize> {
        if self.problem.has_equal_rows() {
            return 1..=1;
        }
        let freedom = (0.25 + 1.5 * self.problem.metrics.wave).min(1.0);
        let [least, most] = match self.row_count() {
            rows if rows < MIN_VARIED_ROWS => [0.2, rows],
            rows if rows > MAX_WIDE_RANGE_ROWS => [1.0 - 0.3 * freedom, 1.0 + 0.4 * freedom],
            _ => [
                1.0 - LOWEST_ROWS[usize::from(!self.is_poster())] * freedom,
                if self.problem.has_highlights() {
                    TALLEST_HIGHLIGHT_ROWS[usize::from(self.is_bent_poster())]
                        * self.problem.metrics.highlight_size
                } else {
                    1.0 + (TALLEST_ROWS.0 + TALLEST_ROWS.1 * self.problem.metrics.wave.powi(2))
                        * freedom
                },
            ],
        };
        let most = most.max(TALLEST_KEY_ROW * self.largest_key_size);
        ((least * self.usual_height).round() as usize).max(1)
            ..=((most * self.usual_height).ceil() as usize).max(1)
    }
}
