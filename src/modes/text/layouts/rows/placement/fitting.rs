//! Fitting the words into their runs, and keeping highlights at least twice as large as the other words.

use super::super::words::RowText;
use crate::base::parallel;
use crate::solve::rows::{RowOutline, Rows, RunFit, RunProfile};

/// The least size of a highlight relative to the usual word, and the size that is aimed for where it falls short.
const HIGHLIGHT_RATIOS: [f64; 2] = [2.06, 2.15];
/// Words that have been made smaller are squeezed less, and so grow again. They are measured at most this many times.
const MAX_ROUNDS: usize = 5;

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
        // A long name among few words is as large as the shape is wide, so the other words have to be smaller than their rows.
        for _ in 0..MAX_ROUNDS {
            let Some(ratio) = highlight_ratio(rows, &profiles, text, &heights)
                .filter(|&ratio| ratio < HIGHLIGHT_RATIOS[0])
            else {
                break;
            };
            let words = text.words.iter();
            let factors: Vec<f64> = words
                .map(|word| {
                    if word.is_prominent() {
                        1.0
                    } else {
                        ratio / HIGHLIGHT_RATIOS[1]
                    }
                })
                .collect();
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
    (
        profiles.into_iter().enumerate().map(fitted).collect(),
        scales,
    )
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

/// The size of the smaller highlights relative to the median letter of the other words, if there are any. Among many
/// highlights the smallest quarter is passed over, so that one in a narrow tip does not shrink a whole text.
fn highlight_ratio(
    rows: &Rows,
    profiles: &[RunProfile],
    text: &RowText,
    heights: &[f64],
) -> Option<f64> {
    let (mut highlights, mut letters) = (Vec::new(), Vec::new());
    for (run, profile) in profiles.iter().enumerate() {
        let (fit, words) = (
            fit(rows, run, profile, text),
            rows.words_of(run, text.words.len()),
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
    }
    Some(quantile(highlights, 0.25)? / quantile(letters, 0.5)?)
}

/// The value that has the `share` of all values below it.
fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    let index = (share * values.len() as f64) as usize;
    (index < values.len()).then(|| *values.select_nth_unstable_by(index, f64::total_cmp).1)
}
