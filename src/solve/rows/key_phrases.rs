//! Choosing the few phrases of a short text that each get a large row to themselves, as on a poster.
//! The seed chooses them, so they are what most makes one seed look unlike another.

use std::ops::Range;

use kurbo::Size;

use super::phrase_odds::{PhraseInText, phrase_spans};
use super::{COVERED_SHARES, MAX_POSTER_ROWS, MIN_VARIED_ROWS, RowWord, Rows, RowsProblem};
use crate::base::{Progress, Result, Rng, Stream};

/// A text has one key phrase for about this many rows.
const ROWS_PER_PHRASE: f64 = 8.0;
/// Two key phrases have at least this many ordinary rows of words between them.
const MIN_ROWS_BETWEEN: f64 = 2.3;
/// Their sizes add up to at most this many ordinary rows, because two very large ones compete and crush the other words.
const MAX_PAIR_SIZE: f64 = 3.5;
/// The reward for ending a row just before a key phrase and just after it, and the cost of ending one inside it.
const BREAK_REWARD: f64 = 14.0;
/// The cost of ending a row inside a title. Any other way to set it is better.
const SPLIT_TITLE_COST: f64 = 1e4;
/// A phrase that would have to be more than the first number of ordinary rows high to fill its row is centred there at the second.
const MAX_FILLING_SIZE: f64 = 2.6;
const CENTRED_SIZE: f64 = 2.0;
/// Beside key phrases, the other words keep this share of the differences between their sizes.
const OTHER_WORDS_SPREAD: f64 = 0.3;
/// A choice of key phrases is passed over if it adds more than this to the cost of each square of the rows, because it would
/// crush the words beside it. The numbers are for a shape and for a page, which has nothing else to draw the eye.
const MAX_ADDED_COSTS: [f64; 2] = [0.9, 1.6];
/// It is also passed over if its rows cover less than this share of what the plain ones do, as when it leaves out a side of a ring.
const MIN_KEPT_COVERAGE: f64 = 0.95;
/// And it is passed over unless its title is this many times as tall as any other row, which would compete with it.
const MIN_TITLE_LEAD: f64 = 1.1;
/// The phrases' odds are taken to this power, so that the likeliest is not chosen at nearly every seed.
const ODDS_EXPONENT: f64 = 0.35;
/// The most choices that are drawn before the text does without key phrases.
const MAX_CHOICES: usize = 4;
/// One in this many seeds does without key phrases too, so that a text with a single good phrase does not always look the same.
const SEEDS_PER_PLAIN_ONE: u64 = 6;

#[derive(Clone, PartialEq)]
struct KeyPhrase {
    words: Range<usize>,
    /// The distances along the text to the phrase's start and end, in ordinary rows.
    extent: [f64; 2],
    /// The phrase's size, in ordinary rows.
    size: f64,
    odds: f64,
    is_title: bool,
}

/// A text whose sizes and break costs set its key phrases large.
struct StressedText {
    words: Vec<RowWord>,
    /// What the breaks round the key phrases take off the cost of the rows, if all are made.
    reward: f64,
}

impl StressedText {
    fn new(words: &[RowWord], phrases: &[KeyPhrase]) -> Self {
        let (mut words, mut reward) = (words.to_vec(), 0.0);
        for word in &mut words {
            word.size = libm::pow(word.size, OTHER_WORDS_SPREAD);
        }
        for KeyPhrase {
            words: span,
            size,
            is_title,
            ..
        } in phrases
        {
            for word in &mut words[span.clone()] {
                (word.size, word.is_minor, word.is_key) = (*size, false, true);
                word.is_title = *is_title;
            }
            for word in &mut words[span.start..span.end - 1] {
                word.break_cost += if *is_title {
                    SPLIT_TITLE_COST
                } else {
                    BREAK_REWARD
                };
            }
            for last in [span.start, span.end]
                .into_iter()
                .filter_map(|end| end.checked_sub(1))
            {
                words[last].break_cost -= BREAK_REWARD;
                reward += BREAK_REWARD;
            }
        }
        Self { words, reward }
    }
}

/// The number from 0 to 1 that draws the first phrase of a seed's `choice`. Successive seeds step by the golden ratio, so they seldom
/// draw the same phrase, and a seed's own choices are spread evenly.
fn first_draw(seed: u64, choice: usize) -> f64 {
    const GOLDEN_STEP: u64 = 0x9e37_79b9_7f4a_7c15;
    (seed.wrapping_mul(GOLDEN_STEP) as f64 / u64::MAX as f64 + choice as f64 / MAX_CHOICES as f64)
        .fract()
}

/// Draws up to `count` phrases by their odds, no two of them close or both very large.
fn draw_phrases(
    mut candidates: Vec<KeyPhrase>,
    count: usize,
    first_draw: f64,
    rng: &mut Rng,
) -> Vec<KeyPhrase> {
    let draw = |index| {
        let unit = if index == 0 { first_draw } else { rng.unit() };
        let mut left = unit * candidates.iter().map(|phrase| phrase.odds).sum::<f64>();
        let index = candidates.iter().position(|phrase| {
            left -= phrase.odds;
            left <= 0.0
        })?;
        let chosen = candidates.remove(index);
        candidates.retain(|other| {
            (other.extent[0] - chosen.extent[1]).max(chosen.extent[0] - other.extent[1])
                > MIN_ROWS_BETWEEN
                && other.size + chosen.size <= MAX_PAIR_SIZE
        });
        Some(chosen)
    };
    (0..count).map_while(draw).collect()
}

/// The runs of the titles among the `phrases`, if each has one to itself and the largest is taller than any other run.
fn title_runs(rows: &Rows, phrases: &[KeyPhrase], word_count: usize) -> Option<Vec<usize>> {
    let runs = 0..rows.runs.len();
    let run_of = |title: &KeyPhrase| {
        runs.clone()
            .find(|&run| rows.words_of(run, word_count) == title.words)
    };
    let titles: Vec<usize> = phrases
        .iter()
        .filter(|phrase| phrase.is_title)
        .map(run_of)
        .collect::<Option<_>>()?;
    let [title, other] = [true, false].map(|is_title| {
        let runs = runs.clone().filter(|run| titles.contains(run) == is_title);
        runs.map(|run| rows.middle_height(&rows.runs[run]))
            .fold(0.0, f64::max)
    });
    (titles.is_empty() || title >= MIN_TITLE_LEAD * other).then_some(titles)
}

impl RowsProblem<'_> {
    /// Rows with key phrases, if the text has some that fit nearly as well as the `plain` rows, which cost `plain_cost`.
    /// Calm rows, a long text, one with a highlight and some seeds have none.
    pub(super) fn solve_with_key_phrases(
        &self,
        plain_cost: f64,
        plain: &Rows,
        progress: &Progress,
    ) -> Result<Option<Rows>> {
        let frame = self.frame(COVERED_SHARES[0]);
        if !self.metrics.has_leaning
            || !(MIN_VARIED_ROWS..=MAX_POSTER_ROWS).contains(&frame.height)
            || self.words.iter().any(RowWord::is_prominent)
            || self.seed % SEEDS_PER_PLAIN_ONE == SEEDS_PER_PLAIN_ONE - 1
        {
            return Ok(None);
        }
        let candidates = self.possible_key_phrases(frame);
        let coverage = |rows: &Rows| rows.covered_area() / rows.size.area();
        let mut rng = Rng::numbered(self.seed, Stream::Rows, 2);
        // The rows without key phrases are known already, so the empty choice counts as tried.
        let mut tried = vec![Vec::new()];
        for choice in 0..MAX_CHOICES {
            let first_draw = first_draw(self.seed, choice);
            let count = ((frame.height / ROWS_PER_PHRASE + rng.unit()) as usize).max(1);
            let mut phrases = draw_phrases(candidates.clone(), count, first_draw, &mut rng);
            phrases.sort_by_key(|phrase| phrase.words.start);
            if tried.contains(&phrases) {
                continue;
            }
            let text = StressedText::new(self.words, &phrases);
            tried.push(phrases.clone());
            let problem = RowsProblem {
                words: &text.words,
                ..*self
            };
            if let Some((cost, mut rows)) = problem.solve_as_sized(progress)?
                && coverage(&rows) >= MIN_KEPT_COVERAGE * coverage(plain)
                && cost + text.reward / problem.text_area()
                    <= plain_cost + MAX_ADDED_COSTS[usize::from(self.shape.is_none())]
                && let Some(titles) = title_runs(&rows, &phrases, self.words.len())
            {
                rows.titles = titles;
                return Ok(Some(rows));
            }
        }
        Ok(None)
    }

    /// The phrases that would suit a large row at their place in the `frame`.
    fn possible_key_phrases(&self, frame: Size) -> Vec<KeyPhrase> {
        let (words, count) = (self.words, self.words.len());
        let mut advances = vec![0.0];
        for word in words {
            advances.push(advances[advances.len() - 1] + word.width + word.gap);
        }
        let frame_width = frame.width / self.metrics.cap_height(1.0);
        let row_widths = self.row_widths();
        let phrase = |span: Range<usize>| {
            let shares = [span.start, span.end].map(|word| advances[word] / advances[count]);
            let width = advances[span.end] - advances[span.start] - words[span.end - 1].gap;
            let row =
                row_widths.partition_point(|&(above, _)| above < shares[0].midpoint(shares[1]));
            let filling_size = row_widths.get(row)?.1 * frame_width / width;
            let size = if filling_size > MAX_FILLING_SIZE {
                CENTRED_SIZE
            } else {
                filling_size
            };
            let phrase = PhraseInText {
                text: words,
                span,
                width,
            };
            phrase
                .may_have_size(size, self.metrics.wave)
                .then(|| KeyPhrase {
                    odds: libm::pow(phrase.odds(size), ODDS_EXPONENT),
                    is_title: phrase.is_title(size),
                    words: phrase.span,
                    extent: shares.map(|share| share * frame.height),
                    size,
                })
        };
        phrase_spans(words).filter_map(phrase).collect()
    }

    /// For each row of the shape's pixels, the share of the shape that is above its bottom, and the share of the frame's width
    /// that it has for one phrase. A row in several pieces has none.
    fn row_widths(&self) -> Vec<(f64, f64)> {
        let Some(shape) = self.shape else {
            return vec![(1.0, 1.0)];
        };
        let (all, mut above) = (shape.count() as f64, 0.0);
        let row_width = |row: &[bool]| {
            let inside = row.iter().filter(|&&is_inside| is_inside).count() as f64;
            let pieces = row.chunk_by(|a, b| a == b).filter(|piece| piece[0]).count();
            above += inside;
            (
                above / all,
                if pieces == 1 {
                    inside / row.len() as f64
                } else {
                    0.0
                },
            )
        };
        shape
            .inside
            .chunks(shape.grid.cols as usize)
            .map(row_width)
            .collect()
    }
}
