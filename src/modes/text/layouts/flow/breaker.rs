//! Choosing each word's position on the line, as a line breaker does. Links span the tight bends,
//! the text is as large as
//! will fit, and the spare length is shared between the gaps.

use std::ops::RangeInclusive;

use super::baseline::Baseline;
use crate::modes::text::layouts::shaped_text::ShapedText;

/// The maximum angle between neighbouring letters, in radians.
const MAX_TURN: f64 = 0.49;
/// The maximum angle between neighbouring letters that join, in radians.
const MAX_JOINED_TURN: f64 = 0.26;
/// The maximum curvature under any word, however narrow its letters, in radians per pitch.
const MAX_CURVATURE: f64 = 0.95;
/// The curvature that letters are spaced for at most, when they go round hairpins, in radians per pitch.
const HAIRPIN_CURVATURE: f64 = 1.6;
/// The cosine of the maximum tilt of the first word.
const FIRST_WORD_TILT_COS: f64 = 0.72;
/// The cosine of the maximum tilt of a highlighted word.
const HIGHLIGHT_TILT_COS: f64 = 0.5;
/// The cosine of the maximum tilt of any word, when words must be upright.
const UPRIGHT_TILT_COS: f64 = 0.08;
/// The number of iterations of a bisection search.
const BISECTION_ITERATIONS: usize = 11;
/// The step by which words are moved in each pass that evens out the links, in baseline points.
const EVENING_STEPS: [f64; 3] = [3.0, 1.0, 0.2];
/// The budget of one such pass: the number of steps tried in each direction, summed over all words.
const EVENING_BUDGET: usize = 20_000;

#[derive(Clone, Copy)]
pub struct LineBreaker<'a> {
    pub baseline: &'a Baseline,
    pub shaped_text: &'a ShapedText,
    /// The height of capitals, in pitches.
    pub scale: f64,
    /// The minimum distance from one word to the next, in cap heights.
    pub gap: f64,
    /// The minimum distance from the text to each end of the line, in cap heights.
    pub margin: f64,
    pub upright: bool,
    /// Whether the first word must be roughly horizontal.
    pub starts_horizontal: bool,
    /// Whether words may stand on any bend.
    pub is_continuous: bool,
}

/// Finds by bisection the largest value from `low` to `high` that passes, if any does.
fn bisect_largest(mut low: f64, mut high: f64, passes: impl Fn(f64) -> bool) -> Option<f64> {
    if passes(high) {
        return Some(high);
    }
    passes(low).then_some(())?;
    for _ in 0..BISECTION_ITERATIONS {
        let middle = (low * high).sqrt();
        *if passes(middle) { &mut low } else { &mut high } = middle;
    }
    Some(low)
}

impl LineBreaker<'_> {
    /// This breaker with the largest cap height at which the text fits, up to the current `scale`.
    pub fn largest(self) -> Option<Self> {
        const MIN_SCALE: f64 = 0.01;
        let scale = bisect_largest(MIN_SCALE * self.scale, self.scale, |scale| {
            Self { scale, ..self }.earliest().is_some()
        })?;
        Some(Self { scale, ..self })
    }

    /// The offset from the line at which a word's letters join, in pitches. Joined letters are spaced at that offset.
    /// It is `None` for letters that do not join, which are spaced along the inner side of each bend.
    pub fn joint(&self, word: usize) -> Option<f64> {
        self.shaped_text
            .word(word)
            .joint
            .map(|joint| (joint - self.shaped_text.middle) * self.scale * self.baseline.facing)
    }

    /// The length of text that fits per unit of line at a point. The inner side of a bend is shorter, and letters would
    /// collide there.
    #[inline]
    pub fn text_per_length(&self, joint: Option<f64>, index: usize) -> f64 {
        let limit = if self.is_continuous {
            HAIRPIN_CURVATURE
        } else {
            MAX_CURVATURE
        };
        let curvature = self.baseline.curvatures[index].clamp(-limit, limit);
        1.0 - joint.map_or(
            curvature.abs() * self.shaped_text.height * self.scale / 2.0,
            |joint| curvature * joint,
        )
    }

    /// The position at which a word ends if it starts at `position`. If it cannot start there, the error is the next
    /// position to try.
    fn end_of(&self, word: usize, position: f64) -> std::result::Result<f64, f64> {
        let joint = self.joint(word);
        let turn = joint.map_or(MAX_TURN, |_| MAX_JOINED_TURN);
        let max_curvature = MAX_CURVATURE.min(
            turn / (self.shaped_text.letter_spacing(word) + turn * self.shaped_text.height / 2.0)
                / self.scale,
        );
        // A bridge between the pieces of a shape has an infinite curvature, and never holds a word.
        let max_curvature = if self.is_continuous {
            f64::MAX
        } else {
            max_curvature
        };
        let min_tilt_cos = if word == 0 && self.starts_horizontal {
            FIRST_WORD_TILT_COS
        } else if self.shaped_text.highlighted[word] {
            HIGHLIGHT_TILT_COS
        } else if self.upright {
            UPRIGHT_TILT_COS
        } else {
            f64::MIN
        };
        let text_per_length = |index: usize| {
            (self.baseline.curvatures[index].abs() <= max_curvature
                && self.baseline.tilt_cosines[index] >= min_tilt_cos)
                .then(|| self.text_per_length(joint, index))
        };
        self.baseline.advance(
            position,
            self.shaped_text.word(word).width * self.scale,
            text_per_length,
        )
    }

    /// Converts a length in cap heights to a number of baseline points.
    pub fn points_in(&self, cap_heights: f64) -> f64 {
        cap_heights * self.scale / self.baseline.step
    }

    /// The span of each word when all are placed as early as possible, or `None` if they do not fit.
    fn earliest(&self) -> Option<Vec<[f64; 2]>> {
        let (mut position, mut spans) = (
            self.points_in(self.margin),
            Vec::with_capacity(self.shaped_text.len()),
        );
        while spans.len() < self.shaped_text.len() && position < self.baseline.end() {
            match self.end_of(spans.len(), position) {
                Ok(end) => spans.push([
                    std::mem::replace(
                        &mut position,
                        end + self.points_in(self.gap + self.shaped_text.extra_gaps[spans.len()]),
                    ),
                    end,
                ]),
                Err(next_position) => position = next_position,
            }
        }
        let is_whole = spans.len() == self.shaped_text.len()
            && spans[spans.len() - 1][1] + self.points_in(self.margin) <= self.baseline.end();
        is_whole.then_some(spans)
    }

    /// The range of baseline points that are drawn. The first or last word may fit only far from its end of the line.
    pub fn used(&self) -> Option<RangeInclusive<usize>> {
        let (spans, margin) = (self.spans()?, self.points_in(self.margin));
        Some((spans[0][0] - margin) as usize..=(spans[spans.len() - 1][1] + margin) as usize)
    }

    /// The positions at which each word begins and ends, with the last word as near the line's end as it fits.
    pub fn spans(&self) -> Option<Vec<[f64; 2]>> {
        let widest = self.baseline.end() / self.points_in(1.0);
        let gap = bisect_largest(self.gap, widest.max(self.gap), |gap| {
            Self { gap, ..*self }.earliest().is_some()
        })?;
        let mut spans = Self { gap, ..*self }.earliest()?;
        let (last, limit) = (
            spans.len() - 1,
            self.baseline.end() - self.points_in(self.margin),
        );
        let ending_by = |word: usize, position: f64, limit: f64| {
            self.end_of(word, position)
                .ok()
                .filter(|&end| end <= limit)
                .map(|end| [position, end])
        };
        if last > 0 {
            let latest = (0..)
                .map(|back| limit - f64::from(back) / 2.0)
                .take_while(|&position| position > spans[last][0]);
            spans[last] = latest
                .into_iter()
                .find_map(|position| ending_by(last, position, limit))
                .unwrap_or(spans[last]);
        }
        let max_steps = (EVENING_BUDGET / spans.len()).clamp(2, 24) as i32;
        Some(
            EVENING_STEPS
                .into_iter()
                .fold(spans, |spans, step| self.evened(&spans, max_steps, step)),
        )
    }

    /// Moves each word but the first and the last by up to `max_steps` steps of `step` points, to
    /// minimise the sum of the squares of the links' lengths.
    fn evened(&self, spans: &[[f64; 2]], max_steps: i32, step: f64) -> Vec<[f64; 2]> {
        // Each choice is a span that a word could take, the lowest total cost up to it, and the index of the previous
        // word's choice.
        let mut choices: Vec<([f64; 2], f64, usize)> = vec![(spans[0], 0.0, 0)];
        let (mut earlier, min_gap) = (0..1, self.points_in(self.gap) - 1e-6);
        for (word, &[start, _]) in spans.iter().enumerate().skip(1) {
            let max_steps = if word + 1 == spans.len() {
                0
            } else {
                max_steps
            };
            for position in (-max_steps..=max_steps).map(|steps| start + f64::from(steps) * step) {
                let link = |before: usize| {
                    position
                        - choices[before].0[1]
                        - self.points_in(self.shaped_text.extra_gaps[word - 1])
                };
                let costs = earlier
                    .clone()
                    .filter(|&before| link(before) >= min_gap)
                    .map(|before| (choices[before].1 + link(before).powi(2), before));
                if let Some((cost, before)) = costs.min_by(|a, b| a.0.total_cmp(&b.0))
                    && let Ok(end) = self.end_of(word, position)
                {
                    choices.push(([position, end], cost, before));
                }
            }
            earlier = earlier.end..choices.len();
        }
        // Every word may stay where it is, so the last word always has its single choice.
        let chosen = std::iter::successors(Some(choices.len() - 1), |&at| {
            (at > 0).then(|| choices[at].2)
        });
        let mut evened: Vec<_> = chosen.map(|at| choices[at].0).collect();
        evened.reverse();
        evened
    }
}
