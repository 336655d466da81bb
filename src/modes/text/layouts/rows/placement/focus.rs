//! The words of a poster that the eye goes to first: its titles and its largest word.

use super::RowsPlacement;
use crate::base::quantile;
use crate::modes::text::typeset::LargeWords;

/// The largest word of a poster is its focus if it is over this many times the median size.
const LARGEST_WORD_RATIO: f64 = 1.35;

impl RowsPlacement {
    /// For each word, the number of rows with words that are above it.
    pub(super) fn rows_of_words(&self) -> Vec<usize> {
        let row = |word: usize| self.solution.rows.runs[self.positions[word].0 as usize].row;
        let firsts = &self.groups[..self.groups.len() - 1];
        let rows = firsts.chunk_by(|&word, &next| row(word) == row(next));
        rows.enumerate()
            .flat_map(|(row, words)| std::iter::repeat_n(row, words.len()))
            .collect()
    }

    pub(super) fn find_large_words(&self) -> Option<LargeWords> {
        if !self.is_poster() {
            return None;
        }
        let size = |&word: &usize| {
            let (run, [left, right]) = (self.run_of(word), self.advances(word));
            let [top, bottom] = run.profile.band_at(run.profile.x_at(left.midpoint(right)));
            (bottom - top) * run.fit.height_share
        };
        let firsts = &self.groups[..self.groups.len() - 1];
        let sizes: Vec<f64> = firsts.iter().map(size).collect();
        let median = quantile(sizes.clone(), 0.5)?;
        let largest = (0..sizes.len()).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b]))?;
        let title_words: Vec<usize> = (0..firsts.len())
            .filter(|&word| self.text.words[firsts[word]].is_title)
            .collect();
        let has_focus = !title_words.is_empty() || sizes[largest] > LARGEST_WORD_RATIO * median;
        has_focus.then_some(LargeWords {
            largest,
            title_words,
        })
    }
}
