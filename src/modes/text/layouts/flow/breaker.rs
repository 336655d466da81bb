//! Choosing where on the line each word falls, as a line breaker does: hairpins are left to the links,
//! the type is as large as will fit, and what room is over is shared out between the words.

use std::ops::RangeInclusive;

use super::shaped_text::ShapedText;
use super::track::Baseline;

/// The most that neighbouring letters may turn against each other, in radians, and the most if they join.
const MOST_TURN: f64 = 0.49;
const MOST_JOINED_TURN: f64 = 0.26;
/// No word stands on a tighter bend than this, in radians a pitch, however thin its letters.
const TIGHTEST: f64 = 0.95;
/// The cosines of the most that the first word may lean, a highlighted one, and any word that is to be upright.
const OPENING_LEVEL: f64 = 0.72;
const MARKED_LEVEL: f64 = 0.5;
const UPRIGHT_LEVEL: f64 = 0.08;
/// In a search for the largest of something.
const HALVINGS: usize = 11;
/// Links are evened out by moving words in these strides, in points, and by so many of them over all words.
const STRIDES: [f64; 3] = [3.0, 1.0, 0.2];
const EVENING: usize = 20_000;

#[derive(Clone, Copy)]
pub struct LineBreaker<'a> {
    pub track: &'a Baseline,
    pub shaped_text: &'a ShapedText,
    /// The height of capitals, in pitches.
    pub scale: f64,
    /// The least length from one word to the next, and from the line's ends, in capital heights.
    pub gap: f64,
    pub margin: f64,
    pub upright: bool,
    /// Whether the first word is to stand level.
    pub opens_level: bool,
}

/// The largest value from `low` to `high` that passes, if any does.
fn largest(mut low: f64, mut high: f64, passes: impl Fn(f64) -> bool) -> Option<f64> {
    if passes(high) {
        return Some(high);
    }
    passes(low).then_some(())?;
    for _ in 0..HALVINGS {
        let middle = (low * high).sqrt();
        *if passes(middle) { &mut low } else { &mut high } = middle;
    }
    Some(low)
}

impl LineBreaker<'_> {
    /// The same with the largest type that fits, up to the present.
    pub fn largest(self) -> Option<Self> {
        const SMALLEST: f64 = 0.01;
        let scale = largest(SMALLEST * self.scale, self.scale, |scale| {
            Self { scale, ..self }.earliest().is_some()
        })?;
        Some(Self { scale, ..self })
    }

    /// Where a word's letters have to be spaced for: for joined ones the height of their joints below the
    /// line, and otherwise `None`, for whichever side is the inner.
    pub fn joint(&self, word: usize) -> Option<f64> {
        self.shaped_text
            .word(word)
            .joint
            .map(|joint| (joint - self.shaped_text.middle) * self.scale * self.track.facing)
    }

    /// How much type a point of the line holds. On a bend the inner side is shorter, and letters would meet there.
    #[inline]
    pub fn rate(&self, joint: Option<f64>, index: usize) -> f64 {
        let bend = self.track.bends[index].clamp(-TIGHTEST, TIGHTEST);
        1.0 - joint.map_or(
            bend.abs() * self.shaped_text.height * self.scale / 2.0,
            |joint| bend * joint,
        )
    }

    /// Where a word would end that began at a place, or else the next place worth trying.
    fn end_of(&self, word: usize, place: f64) -> std::result::Result<f64, f64> {
        let joint = self.joint(word);
        let turn = joint.map_or(MOST_TURN, |_| MOST_JOINED_TURN);
        let tightest = TIGHTEST.min(
            turn / (self.shaped_text.stride(word) + turn * self.shaped_text.height / 2.0)
                / self.scale,
        );
        let level = if word == 0 && self.opens_level {
            OPENING_LEVEL
        } else if self.shaped_text.marked[word] {
            MARKED_LEVEL
        } else if self.upright {
            UPRIGHT_LEVEL
        } else {
            f64::MIN
        };
        let rate = |index: usize| {
            (self.track.bends[index].abs() <= tightest && self.track.level[index] >= level)
                .then(|| self.rate(joint, index))
        };
        self.track
            .go(place, self.shaped_text.word(word).width * self.scale, rate)
    }

    pub fn places(&self, capitals: f64) -> f64 {
        capitals * self.scale / self.track.step
    }

    /// Each word as early as it can be, if they all fit.
    fn earliest(&self) -> Option<Vec<[f64; 2]>> {
        let (mut place, mut spans) = (
            self.places(self.margin),
            Vec::with_capacity(self.shaped_text.len()),
        );
        while spans.len() < self.shaped_text.len() && place < self.track.end() {
            match self.end_of(spans.len(), place) {
                Ok(end) => spans.push([
                    std::mem::replace(&mut place, end + self.places(self.gap)),
                    end,
                ]),
                Err(onward) => place = onward,
            }
        }
        let is_whole = spans.len() == self.shaped_text.len()
            && spans[spans.len() - 1][1] + self.places(self.margin) <= self.track.end();
        is_whole.then_some(spans)
    }

    /// The points that are drawn. A word at either end may find no place until well along.
    pub fn used(&self) -> Option<RangeInclusive<usize>> {
        let (spans, margin) = (self.spans()?, self.places(self.margin));
        Some((spans[0][0] - margin) as usize..=(spans[spans.len() - 1][1] + margin) as usize)
    }

    /// Where each word begins and ends, with the last at the line's end.
    pub fn spans(&self) -> Option<Vec<[f64; 2]>> {
        let widest = self.track.end() / self.places(1.0);
        let gap = largest(self.gap, widest.max(self.gap), |gap| {
            Self { gap, ..*self }.earliest().is_some()
        })?;
        let mut spans = Self { gap, ..*self }.earliest()?;
        let (last, limit) = (spans.len() - 1, self.track.end() - self.places(self.margin));
        let ending_by = |word: usize, place: f64, limit: f64| {
            self.end_of(word, place)
                .ok()
                .filter(|&end| end <= limit)
                .map(|end| [place, end])
        };
        if last > 0 {
            let latest = (0..)
                .map(|back| limit - f64::from(back) / 2.0)
                .take_while(|&place| place > spans[last][0]);
            spans[last] = latest
                .into_iter()
                .find_map(|place| ending_by(last, place, limit))
                .unwrap_or(spans[last]);
        }
        let reach = (EVENING / spans.len()).clamp(2, 24) as i32;
        Some(
            STRIDES
                .into_iter()
                .fold(spans, |spans, stride| self.evened(&spans, reach, stride)),
        )
    }

    /// Moves each word by up to `reach` strides, to where the squares of the links' lengths add up to least.
    fn evened(&self, spans: &[[f64; 2]], reach: i32, stride: f64) -> Vec<[f64; 2]> {
        // Each place that a word could take, with the least cost up to there and the choice before it.
        let mut choices: Vec<([f64; 2], f64, usize)> = vec![(spans[0], 0.0, 0)];
        let (mut earlier, least) = (0..1, self.places(self.gap) - 1e-6);
        for (word, &[start, _]) in spans.iter().enumerate().skip(1) {
            let reach = if word + 1 == spans.len() { 0 } else { reach };
            for place in (-reach..=reach).map(|strides| start + f64::from(strides) * stride) {
                let link = |before: usize| place - choices[before].0[1];
                let ways = earlier
                    .clone()
                    .filter(|&before| link(before) >= least)
                    .map(|before| (choices[before].1 + link(before).powi(2), before));
                if let Some((cost, before)) = ways.min_by(|a, b| a.0.total_cmp(&b.0))
                    && let Ok(end) = self.end_of(word, place)
                {
                    choices.push(([place, end], cost, before));
                }
            }
            earlier = earlier.end..choices.len();
        }
        // Every word may stay where it is, so the last has its one choice.
        let chosen = std::iter::successors(Some(choices.len() - 1), |&at| {
            (at > 0).then(|| choices[at].2)
        });
        let mut evened: Vec<_> = chosen.map(|at| choices[at].0).collect();
        evened.reverse();
        evened
    }
}
