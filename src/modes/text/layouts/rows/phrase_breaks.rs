//! The costs of ending a short text's rows at each word, which keep the words of a phrase in one row.

use crate::base::{Rng, Stream};
use crate::modes::text::settings::TextSettings;
use crate::solve::rows::RowWord;

/// Raises the reward for ending a row at a pause, where rows are free to choose their height. It also makes it costly to end
/// one with the first word of a phrase or with a word such as "the", which would look stranded, to begin one with
/// the short last word of a phrase, or to leave the text's last word by itself if that is one such as "it".
pub fn favour_whole_phrases(words: &mut [RowWord]) {
    const REWARD_FACTOR: f64 = 3.6;
    /// That cost, relative to the reward for ending the row at that pause.
    const STRANDED_SHARE: f64 = 1.1;
    /// The costs of a break after a word such as "the", after another minor word such as "of", and before a minor last word.
    const PARTING_COST: f64 = 36.0;
    const MINOR_END_COST: f64 = 9.0;
    const LONE_LAST_WORD_COST: f64 = 70.0;
    /// The cost of a break before a short word that ends a phrase, as in "the tide goes out, the".
    const PARTED_END_COST: f64 = 130.0;
    /// Such a word is under this many cap heights wide with its punctuation, which is about three letters.
    const MAX_PARTED_WIDTH: f64 = 3.9;
    for word in words.iter_mut().filter(|word| word.break_cost < 0.0) {
        word.break_cost *= REWARD_FACTOR;
    }
    for index in (1..words.len()).rev() {
        if words[index].break_cost == 0.0 {
            words[index].break_cost = -STRANDED_SHARE * words[index - 1].break_cost.min(0.0);
        }
    }
    for index in 1..words.len().saturating_sub(1) {
        if words[index].width < MAX_PARTED_WIDTH
            && !words[index].is_evocative
            && words[index].break_cost < 0.0
            && words[index - 1].break_cost >= 0.0
        {
            words[index - 1].break_cost += PARTED_END_COST;
        }
    }
    for index in 1..words.len() {
        let (next, word) = (words[index], &mut words[index - 1]);
        // A highlight looks best in a row of its own, even after "the".
        if word.break_cost < 0.0 || next.is_highlighted {
            continue;
        }
        if word.goes_with_next {
            word.break_cost += PARTING_COST;
        } else if word.is_minor && !word.is_highlighted {
            word.break_cost += MINOR_END_COST;
        }
    }
    if let [_, _, .., before, last] = words
        && last.is_minor
        && before.gap > 0.0
        && before.break_cost >= 0.0
    {
        before.break_cost += LONE_LAST_WORD_COST;
    }
}

/// Adds a seeded cost to each break that is not at a pause. A short text has several settings that are about as good,
/// and every seed would otherwise give the same one.
pub fn vary_breaks(words: &mut [RowWord], settings: &TextSettings) {
    /// The most that is added, at the most wave.
    const MAX_ADDED_COST: f64 = 75.0;
    let mut rng = Rng::numbered(settings.walk_settings.page.seed, Stream::Rows, 4);
    for word in words.iter_mut().filter(|word| word.break_cost >= 0.0) {
        word.break_cost += MAX_ADDED_COST * settings.wave * rng.unit();
    }
}

/// Makes it costly to break a row inside a highlighted phrase, whose second half would be read first at the start of the next row.
/// Where highlights `are_inline`, that also goes for two that are close, which would be read before the words between them.
pub fn keep_highlights_together(words: &mut [RowWord], are_inline: bool) {
    const MAX_WORDS_BETWEEN: usize = 3;
    const SPLIT_COST: f64 = 120.0;
    let highlights: Vec<usize> = (0..words.len())
        .filter(|&word| words[word].is_highlighted)
        .collect();
    for pair in highlights
        .windows(2)
        .filter(|pair| pair[1] - pair[0] <= 1 + if are_inline { MAX_WORDS_BETWEEN } else { 0 })
    {
        words[pair[0]..pair[1]]
            .iter_mut()
            .for_each(|word| word.break_cost += SPLIT_COST);
    }
}
