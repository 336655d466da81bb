//! Fitting the words into their runs, and keeping highlights at least twice as large as the other words.

use crate::base::{parallel, quantile};
use crate::modes::text::layouts::rows::words::RowText;
use crate::solve::rows::{RowOutline, RowWord, Rows, RunFit, RunProfile};

/// The least size of a highlight relative to the usual word, and the size that is aimed for where it falls short.
const HIGHLIGHT_RATIOS: [f64; 2] = [2.06, 2.15];
/// The least size of a highlight relative to the words of any run that has none.
const MIN_RATIO_TO_RUN: f64 = 1.4;
/// The share of the other letters that are no larger than the usual size. It is over a half, so that the median is covered.
const USUAL_QUANTILE: f64 = 0.55;
/// Words that have been made smaller are squeezed less, and so grow again. They are measured at most this many times.
const MAX_ROUNDS: usize = 6;
/// The most by which the letters of one run of a highlight are wider than those of the next, and the least that they are narrowed to.
const MAX_SPLIT_WIDTH_RATIO: f64 = 1.08;
const MIN_MATCHED_STRETCH: f64 = 0.9;

/// A run with its words fitted into it.
pub struct FittedRun {
    pub profile: RunProfile,
    pub fit: RunFit,
}

/// The share of its row's height that a word takes, and the share by which its middle lies below the row's.
#[derive(Clone, Copy)]
pub struct WordScale {
    pub height: f64,
    pub drop: f64,
}

/// The runs, and a scale for each word unless all fill their rows. The widths of the `text`'s words are scaled to match.
pub fn fit_runs(
    rows: &Rows,
    outline: Option<&RowOutline>,
    text: &mut RowText,
    is_portrait: bool,
) -> (Vec<FittedRun>, Vec<WordScale>) {
    let profiles = parallel::map(rows.runs.len(), |run| {
        RunProfile::new(rows, run, outline, &text.metrics)
    });
    let mut scales = Vec::new();
    if !is_portrait && text.words.iter().any(|word| word.is_highlighted) {
        let inline = match text.metrics.has_inline_highlights {
            true => rows.inline_scales(&text.words),
            false => vec![1.0; text.words.len()],
        };
        narrow_words(text, &inline);
        let mut heights = inline.clone();
        for _ in 0..MAX_ROUNDS {
            let Some(factors) = shrinking_factors(rows, &profiles, text, &heights) else {
                break;
            };
            narrow_words(text, &factors);
            heights
                .iter_mut()
                .zip(factors)
                .for_each(|(height, factor)| *height *= factor);
        }
        // A word beside an inline highlight stands on the row's baseline.
        let scale = |(height, inline): (f64, f64)| WordScale {
            height,
            drop: if inline < 1.0 {
                (1.0 - height) * text.baseline()
            } else {
                0.0
            },
        };
        scales = heights.into_iter().zip(inline).map(scale).collect();
    }
    let fitted = |(run, profile)| FittedRun {
        fit: fit(rows, run, &profile, text),
        profile,
    };
    let mut runs: Vec<FittedRun> = profiles.into_iter().enumerate().map(fitted).collect();
    if text.metrics.has_leaning && rows.is_poster() {
        match_split_highlights(rows, &mut runs, text);
        for FittedRun { profile, fit } in &mut runs {
            fit.centre_in(profile, text.is_right_to_left);
        }
    }
    (runs, scales)
}

/// Narrows the wider part of a highlight that takes two runs, so that the parts look like one size of type.
fn match_split_highlights(rows: &Rows, runs: &mut [FittedRun], text: &RowText) {
    let words = |run: usize| &text.words[rows.words_of(run, text.words.len())];
    let is_highlight = |run: usize| RowWord::are_all_highlighted(words(run));
    for pair in (1..runs.len())
        .map(|run| [run - 1, run])
        .filter(|pair| pair.iter().all(|&run| is_highlight(run)))
    {
        let narrowest = runs[pair[0]]
            .fit
            .advance_scale
            .min(runs[pair[1]].fit.advance_scale);
        for run in pair {
            let widest = (MAX_SPLIT_WIDTH_RATIO * narrowest).max(MIN_MATCHED_STRETCH);
            runs[run].fit.narrow_to(widest, words(run));
        }
    }
}

fn fit(rows: &Rows, run: usize, profile: &RunProfile, text: &RowText) -> RunFit {
    let words = rows.words_of(run, text.words.len());
    let may_spread_letters = words
        .clone()
        .all(|word| text.shaped.word(word).joint.is_none());
    RunFit::new(
        &text.words[words],
        profile.capacity(),
        &text.metrics,
        may_spread_letters,
    )
}

/// Multiplies the width of each word by its factor, and each space by the mean of the factors on its two sides.
fn narrow_words(text: &mut RowText, factors: &[f64]) {
    let next_factors = factors.iter().skip(1).chain([&1.0]);
    for ((word, factor), next_factor) in text.words.iter_mut().zip(factors).zip(next_factors) {
        word.width *= factor;
        word.gap *= factor.midpoint(*next_factor);
    }
}

/// A factor for each word that makes the highlights stand out, or `None` if they do already. A long name among few words
/// is only as large as the shape is wide, so the other words have to be smaller than their rows.
fn shrinking_factors(
    rows: &Rows,
    profiles: &[RunProfile],
    text: &RowText,
    heights: &[f64],
) -> Option<Vec<f64>> {
    let (mut highlights, mut letters, mut letters_of_runs) = (Vec::new(), Vec::new(), Vec::new());
    for (run, profile) in profiles.iter().enumerate() {
        let (fit, words, first_letter) = (
            fit(rows, run, profile, text),
            rows.words_of(run, text.words.len()),
            letters.len(),
        );
        for (word, offset) in words.clone().zip(fit.offsets(&text.words[words])) {
            let (count, width) = (
                text.shaped.word(word).pieces.len(),
                text.words[word].width * fit.advance_scale,
            );
            let size = |letter: usize| {
                let advance = offset + width * (letter as f64 + 0.5) / count as f64;
                let [top, bottom] = profile.band_at(profile.x_at(if text.is_right_to_left {
                    profile.capacity() - advance
                } else {
                    advance
                }));
                (bottom - top) * fit.height_share * heights[word]
            };
            match text.words[word].is_highlighted {
                true => highlights.extend(quantile((0..count).map(size).collect(), 0.4)),
                false => letters.extend((0..count).map(size)),
            }
        }
        letters_of_runs.push(first_letter..letters.len());
    }
    // Among many highlights the smallest quarter is passed over, so that one in a narrow tip does not shrink a whole text.
    let highlight = quantile(highlights, 0.25)?;
    let ratio = highlight / quantile(letters.clone(), USUAL_QUANTILE)?;
    let shared_factor = if ratio < HIGHLIGHT_RATIOS[0] {
        ratio / HIGHLIGHT_RATIOS[1]
    } else {
        1.0
    };
    let mut factors = Vec::with_capacity(heights.len());
    for (run, range) in letters_of_runs.into_iter().enumerate() {
        let words = &text.words[rows.words_of(run, text.words.len())];
        let size = quantile(letters[range].to_vec(), 0.5)
            .filter(|_| !words.iter().any(RowWord::is_prominent));
        let factor = size.map_or(shared_factor, |size| {
            shared_factor.min(highlight / (MIN_RATIO_TO_RUN * size))
        });
        factors.extend(
            words
                .iter()
                .map(|word| if word.is_prominent() { 1.0 } else { factor }),
        );
    }
    factors
        .iter()
        .any(|&factor| factor < 0.99)
        .then_some(factors)
}
