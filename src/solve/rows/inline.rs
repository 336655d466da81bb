//! Highlights that are set inline: their whole row is tall, and the words beside them keep the usual size.
//! Swelling a row would bend all the other rows of a short text.

use super::{HIGHLIGHT_SIZE, RowWord, Rows, RowsProblem};

/// A row over this many times the usual height is a highlight's row.
pub const TALL_ROW: f64 = 1.7;
/// The share of such a row's height that its other words take.
pub const INLINE_SHARE: f64 = 0.45;
/// The usual length of the other words in such a row, relative to the side of a square with the text's area.
const INLINE_LENGTH: f64 = 0.55;

impl RowsProblem<'_> {
    /// The share of the rows' area that is not the empty room above the words beside a highlight.
    pub(super) fn filled_share(&self) -> f64 {
        if !self.metrics.has_inline_highlights {
            return 1.0;
        }
        let groups = self
            .words
            .chunk_by(|one, next| one.is_highlighted == next.is_highlighted);
        let phrases = groups.filter(|group| group[0].is_highlighted).count();
        let ordinary = self.words.iter().filter(|word| !word.is_highlighted);
        let ordinary_length =
            ordinary.map(|word| word.width + word.gap).sum::<f64>() * self.metrics.cap_height(1.0);
        let area = self.text_area();
        let inline_length = (phrases as f64 * INLINE_LENGTH * area.sqrt()).min(ordinary_length);
        area / (area + inline_length * HIGHLIGHT_SIZE * (1.0 - INLINE_SHARE))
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
