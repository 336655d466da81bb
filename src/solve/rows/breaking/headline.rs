//! The rows of a headline, which hold no other words and may be as tall as their words need to fill them.

use std::ops::{Range, RangeInclusive};

use super::RowBreaker;
use crate::solve::rows::RowWord;

/// The least and the most height of a headline's row, relative to the height that its words would like.
const HEIGHT_SHARES: [f64; 2] = [0.3, 2.0];
/// A headline's row is also at least this many ordinary rows high, or it would not stand out.
const MIN_HEIGHT: f64 = 2.2;

/// The indices of the headline's words, which are an empty range at the text's end if there is none.
pub fn headline_of(words: &[RowWord]) -> Range<usize> {
    let first = words.iter().take_while(|word| !word.is_headline).count();
    let length = words[first..]
        .iter()
        .take_while(|word| word.is_headline)
        .count();
    first..first + length
}

impl RowBreaker<'_> {
    /// The index of the first word that cannot be in a row which begins with `word`.
    pub(super) fn row_limit(&self, word: usize) -> usize {
        [self.headline.start, self.headline.end]
            .into_iter()
            .find(|&limit| word < limit)
            .unwrap_or(self.word_count())
    }

    /// The heights that a row of the headline may have, in levels.
    pub(super) fn headline_heights(&self) -> RangeInclusive<usize> {
        let wanted = self.problem.words[self.headline.start].size * self.usual_height;
        let [least, most] = HEIGHT_SHARES.map(|share| ((share * wanted).round() as usize).max(1));
        least
            .max((MIN_HEIGHT * self.usual_height).round() as usize)
            .min(most)..=most
    }
}
