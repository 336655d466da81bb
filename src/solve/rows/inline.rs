//! Highlights that are set inline: their whole row is tall, and the words beside them keep the usual size.
//! Swelling a row would bend all the other rows of a short text.

use super::{RowWord, Rows, RowsProblem};

/// A row over this many times the usual height is a highlight's row.
pub const TALL_ROW: f64 = 1.7;
/// The share of such a row's height that its other words take.
pub const INLINE_SHARE: f64 = 0.45;
/// The shares of a shape that a text with inline highlights is sized to fill. Each is tried, because the room that is left
/// above the small words depends on where the rows break, and the other rows must not change their size to make up for it.
const FILLED_SHARES: [f64; 7] = [0.96, 0.88, 0.8, 0.73, 0.66, 0.6, 0.54];

impl RowsProblem<'_> {
    /// The shares of the rows' area that the text may fill.
    pub(super) fn filled_shares(&self) -> &'static [f64] {
        if self.metrics.has_inline_highlights {
            &FILLED_SHARES
        } else {
            &[1.0]
        }
    }
}

impl Rows {
    /// For each word, the share of its row's height that it takes.
    pub fn inline_scales(&self, words: &[RowWord]) -> Vec<f64> {
        let (mut scales, mut runs_passed) = (Vec::with_capacity(words.len()), 0);
        for row in self.runs.chunk_by(|one, next| one.row == next.row) {
            runs_passed += row.len();
            let words = &words[row[0].first_word..self.words_of(runs_passed - 1, words.len()).end];
            let has_highlight = words.iter().any(|word| word.is_highlighted);
            scales.extend(words.iter().map(|word| {
                if has_highlight && !word.is_highlighted {
                    INLINE_SHARE
                } else {
                    1.0
                }
            }));
        }
        scales
    }
}
