//! The words of a poster that the eye goes to first, found from their sizes so that saved rows give the same ones.

use std::ops::Range;

use super::RowsPlacement;
use crate::base::quantile;
use crate::modes::text::typeset::LargeWords;

/// The largest word of a poster is its focus if it is over this many times the median size.
const LARGEST_WORD_RATIO: f64 = 1.35;
/// A run is a title if it has an evocative word, and its words are on average over this many times the median size.
const TITLE_RATIO: f64 = 1.5;
/// A title has at least this share of the largest word's size, so that a much smaller one does not compete with that word.
const MIN_TITLE_SHARE: f64 = 0.7;
/// There is no title unless one of its words has this share of that size, and so looks as large.
const MIN_LEADING_SHARE: f64 = 0.9;

impl RowsPlacement {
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
        let mean_size =
            |words: &Range<usize>| sizes[words.clone()].iter().sum::<f64>() / words.len() as f64;
        let runs = firsts
            .chunk_by(|&word, &next| self.positions[word].0 == self.positions[next].0)
            .scan(0, |end, run| {
                *end += run.len();
                Some(*end - run.len()..*end)
            });
        let is_evocative = |&word: &usize| self.text.words[word].is_evocative;
        let largest = (0..sizes.len()).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b]))?;
        let least_title_size = (TITLE_RATIO * median).max(MIN_TITLE_SHARE * sizes[largest]);
        let mut title_words: Vec<usize> = runs
            .filter(|words| firsts[words.clone()].iter().any(is_evocative))
            .filter(|words| mean_size(words) > least_title_size)
            .flatten()
            .collect();
        if title_words
            .iter()
            .all(|&word| sizes[word] < MIN_LEADING_SHARE * sizes[largest])
        {
            title_words.clear();
        }
        (sizes[largest] > LARGEST_WORD_RATIO * median).then_some(LargeWords {
            largest,
            title_words,
        })
    }
}
