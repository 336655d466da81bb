//! The costs that keep the words of a phrase in one row.

use crate::solve::rows::RowWord;

/// Raises the reward for ending a row at a pause, where rows are free to choose their height. It also makes it costly to end
/// one with the first word of a phrase or with a word such as "the", which would look stranded, to begin one with
/// the short last word of a phrase, or to leave the text's last word by itself if that is one such as "it".
pub fn favour_whole_phrases(words: &mut [RowWord]) {
    const REWARD_FACTOR: f64 = 1.9;
    /// That cost, relative to the reward for ending the row at that pause.
    const STRANDED_SHARE: f64 = 0.8;
    /// The costs of a break after a word such as "the", and of one before a minor last word.
    const PARTING_COST: f64 = 2.5;
    const LONE_LAST_WORD_COST: f64 = 70.0;
    /// The cost of a break before a short word that ends a phrase, as in "the tide goes out, the".
    const PARTED_END_COST: f64 = 70.0;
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
    for word in words.iter_mut().filter(|word| word.goes_with_next) {
        word.break_cost += PARTING_COST;
    }
    if let [_, _, .., before, last] = words
        && last.is_minor
        && before.gap > 0.0
        && before.break_cost >= 0.0
    {
        before.break_cost += LONE_LAST_WORD_COST;
    }
}

/// Makes it costly to break a row between two highlights that are close. One above the other, they would be read before
/// the words between them.
pub fn keep_highlights_together(words: &mut [RowWord]) {
    const MAX_WORDS_BETWEEN: usize = 3;
    const SPLIT_COST: f64 = 120.0;
    let highlights: Vec<usize> = (0..words.len())
        .filter(|&word| words[word].is_highlighted)
        .collect();
    for pair in highlights
        .windows(2)
        .filter(|pair| pair[1] - pair[0] <= MAX_WORDS_BETWEEN + 1)
    {
        words[pair[0]..pair[1]]
            .iter_mut()
            .for_each(|word| word.break_cost += SPLIT_COST);
    }
}
