//! Which phrases of a text read well in a large row, and how likely each is to be given one.

use std::ops::Range;

use super::RowWord;

/// The least size of a key phrase in ordinary rows.
const MIN_SIZE: f64 = 1.22;
/// The most is the first number, plus the second for each unit of the wave: for any phrase, and for one with an evocative word.
/// A very large row is read as what the text is about.
const MAX_SIZES: [(f64, f64); 2] = [(1.24, 0.35), (1.9, 2.1)];
/// A phrase with an evocative word is this many times as likely to be chosen.
const EVOCATIVE_ODDS: f64 = 20.0;
/// From the first number of ordinary rows, such a phrase is the second number of times as likely again, because it gives the
/// picture a focus.
const TITLE_ODDS: (f64, f64) = (1.5, 6.0);
/// The most of a key phrase's width that minor words may take, and the most if it is larger than the size that follows.
/// "I promise" makes a headline, whereas "the door" is mostly a large "the".
const MAX_MINOR_SHARES: ([f64; 2], f64) = ([0.34, 0.29], 1.5);
/// The odds of a phrase by what comes before it and after it: a word that it may belong with, a minor word, or a pause.
/// A speaker stresses the end of a phrase, and "borrowed" makes a poor headline for "borrowed cars".
const START_ODDS: [f64; 3] = [0.35, 0.6, 1.6];
const END_ODDS: [f64; 3] = [0.08, 0.6, 1.6];
/// A phrase is this many times as likely if a word such as "the" begins it or comes before it, because it then names a thing or an act.
const LEADING_WORD_ODDS: f64 = 3.0;
/// A phrase needs a word of the first width in cap heights, and its odds grow with the square of that word's width up to the second.
const LONGEST_WORD: [f64; 2] = [4.2, 7.0];
/// The phrase that ends the text is this many times as likely again, because a reader remembers it.
const LAST_PHRASE_ODDS: f64 = 4.0;

/// Whether a pause or an end of the text comes before a word. The word may be one past the last.
fn is_pause_before(text: &[RowWord], word: usize) -> bool {
    word == 0 || word == text.len() || text[word - 1].break_cost < 0.0
}

/// Every stretch of whole words that has no pause inside it.
pub fn phrase_spans(text: &[RowWord]) -> impl Iterator<Item = Range<usize>> {
    let is_boundary = |&word: &usize| is_pause_before(text, word) || text[word - 1].gap > 0.0;
    (0..text.len()).filter(is_boundary).flat_map(move |first| {
        let ends = (first + 1..=text.len())
            .take_while(move |&end| end == first + 1 || !is_pause_before(text, end - 1));
        ends.filter(is_boundary).map(move |end| first..end)
    })
}

pub struct PhraseInText<'a> {
    pub text: &'a [RowWord],
    pub span: Range<usize>,
    /// The width of the phrase with its spaces, in cap heights.
    pub width: f64,
}

impl PhraseInText<'_> {
    fn words(&self) -> impl Iterator<Item = &RowWord> {
        self.text[self.span.clone()].iter()
    }

    fn is_evocative(&self) -> bool {
        self.words().any(|word| word.is_evocative)
    }

    /// The width of the longest word that is not minor. An evocative word counts as a long one.
    fn longest_word(&self) -> f64 {
        let width = |word: &RowWord| {
            if word.is_evocative {
                LONGEST_WORD[1]
            } else {
                word.width.min(LONGEST_WORD[1])
            }
        };
        self.words()
            .filter(|word| !word.is_minor)
            .map(width)
            .fold(0.0, f64::max)
    }

    /// Whether only one word comes between a pause and the phrase, and goes with it. The row above would end in a lone "A" or "The".
    fn strands_a_word(&self) -> bool {
        let before = self.span.start.saturating_sub(1);
        before > 0 && self.text[before].goes_with_next && is_pause_before(self.text, before)
    }

    /// Whether the phrase is read as a title at this `size` in ordinary rows.
    pub fn is_title(&self, size: f64) -> bool {
        self.is_evocative() && size >= TITLE_ODDS.0
    }

    /// Whether the phrase would read well at this `size` in ordinary rows.
    pub fn may_have_size(&self, size: f64, wave: f64) -> bool {
        let (first, last) = (self.text[self.span.start], self.text[self.span.end - 1]);
        let (without_wave, for_each_wave) = MAX_SIZES[usize::from(self.is_evocative())];
        let is_complete =
            is_pause_before(self.text, self.span.end) || self.text[self.span.end].is_minor;
        let minor_width: f64 = self
            .words()
            .filter(|word| word.is_minor)
            .map(|word| word.width)
            .sum();
        (MIN_SIZE..=without_wave + for_each_wave * wave).contains(&size)
            && self.longest_word() >= LONGEST_WORD[0]
            && (!first.is_minor
                || first.goes_with_next
                || is_pause_before(self.text, self.span.start))
            && !last.is_minor
            && !self.strands_a_word()
            && (is_complete || last.is_evocative)
            && minor_width
                <= MAX_MINOR_SHARES.0[usize::from(size > MAX_MINOR_SHARES.1)] * self.width
    }

    /// How likely the phrase is to be chosen, if it would have this `size` in ordinary rows.
    pub fn odds(&self, size: f64) -> f64 {
        let Range { start, end } = self.span;
        let before = start.saturating_sub(1);
        let by_neighbour =
            |[beside_word, beside_minor, at_pause]: [f64; 3], boundary: usize, word: usize| {
                match is_pause_before(self.text, boundary) {
                    true => at_pause,
                    false if self.text[word].is_minor => beside_minor,
                    false => beside_word,
                }
            };
        let has_leading_word = self.text[before..=start]
            .iter()
            .any(|word| word.goes_with_next);
        let factors = [
            (self.is_evocative(), EVOCATIVE_ODDS),
            (self.is_title(size), TITLE_ODDS.1),
            (has_leading_word, LEADING_WORD_ODDS),
            (end == self.text.len(), LAST_PHRASE_ODDS),
        ];
        let factor: f64 = factors
            .into_iter()
            .filter_map(|(holds, factor)| holds.then_some(factor))
            .product();
        by_neighbour(START_ODDS, start, before)
            * by_neighbour(END_ODDS, end, end)
            * factor
            * self.longest_word().powi(2)
    }
}
