//! Where the letters of one run lie, and how its words are spread along it.

use kurbo::{Point, Vec2};

use super::band::RunBand;
use super::lean::RunLean;
use super::{RowMetrics, RowOutline, RowWord, Rows};

/// A letter's width goes with its height to this power, so that tall letters are wider, though not quite in proportion.
pub const WIDTH_EXPONENT: f64 = 0.85;
/// Samples lie this far apart in pitches, unless the frame's width would have more than the second number of them.
const SAMPLING: (f64, f64) = (0.1, 800.0);
/// The least and the most that a run's letters are widened, relative to their height.
pub const LETTER_STRETCH: [f64; 2] = [0.78, 1.26];
/// The same for words that are centred if they are too few: beside inline highlights, where the rows look like set type,
/// and in a highlight or a title that has a run to itself.
pub const CENTRED_LETTER_STRETCH: [f64; 2] = [0.84, 1.1];
/// The room that the two stars beside such words need, in cap heights.
const SIDE_STARS_ROOM: f64 = 1.05;
/// The most that letters which do not join are spread apart, once they are as wide as they may be.
const MAX_TRACKING: f64 = 1.16;
/// The most that the spaces between words are widened.
const MAX_GAP_STRETCH: f64 = 2.6;

pub struct RunProfile {
    pub lean: RunLean,
    left: f64,
    step: f64,
    /// At each sample: the band's top, its bottom, and the width of text that fits to its left, in cap heights.
    samples: Vec<[f32; 3]>,
}

impl RunProfile {
    pub fn new(
        rows: &Rows,
        index: usize,
        outline: Option<&RowOutline>,
        metrics: &RowMetrics,
    ) -> Self {
        let run = &rows.runs[index];
        let followed = outline.filter(|_| metrics.has_leaning && rows.are_few());
        let lean = followed.map_or_else(RunLean::default, |outline| {
            RunLean::new(rows, index, outline)
        });
        let steps = (((run.right - run.left) / SAMPLING.0.max(rows.size.width / SAMPLING.1)).ceil()
            as usize)
            .max(2);
        let band = RunBand {
            rows,
            run,
            metrics,
            lean,
            step: (run.right - run.left) / steps as f64,
        };
        let mut bands = band.tapered(
            outline.filter(|_| metrics.has_tapering),
            followed.is_some(),
            steps,
        );
        let (mut left, step) = (run.left, band.step);
        if let Some(outline) = followed {
            let kept = band.part_inside(outline, &bands);
            (left, bands) = (band.x(kept.start), bands[kept].to_vec());
        }

        let mean_height =
            bands.iter().map(|[top, bottom]| bottom - top).sum::<f64>() / bands.len() as f64;
        let (mut capacity, mut last_density) = (0.0, None);
        let sample = |[top, bottom]: [f64; 2]| {
            let density = metrics.band_height
                / (mean_height * libm::pow((bottom - top) / mean_height, WIDTH_EXPONENT));
            capacity += last_density
                .replace(density)
                .map_or(0.0, |last: f64| last.midpoint(density) * step);
            [top, bottom, capacity].map(|value| value as f32)
        };
        Self {
            lean,
            left,
            step,
            samples: bands.into_iter().map(sample).collect(),
        }
    }

    /// The width of text that fits in the run, in cap heights.
    pub fn capacity(&self) -> f64 {
        self.samples[self.samples.len() - 1][2].into()
    }

    /// The band's top and bottom at `x`. The band runs straight on past its ends, where leaning letters have a corner.
    #[inline]
    pub fn band_at(&self, x: f64) -> [f64; 2] {
        let position = (x - self.left) / self.step;
        let index = (position as usize).min(self.samples.len() - 2);
        let (before, after, share) = (
            self.samples[index],
            self.samples[index + 1],
            position - index as f64,
        );
        [0, 1].map(|side| f64::from(before[side]) + f64::from(after[side] - before[side]) * share)
    }

    /// Where a stem whose middle is at `x` meets the band's top, if `side` is 0, or its bottom, if it is 1.
    pub fn stem_end(&self, x: f64, side: usize) -> Point {
        let x = self.lean.stem_end(x, self.band_at(x), side);
        Point::new(x, self.band_at(x)[side])
    }

    /// About how far a point is from the part of the band that lies between two values of x.
    pub fn distance(&self, point: Point, [left, right]: [f64; 2]) -> f64 {
        const SLOPE_STEP: f64 = 0.1;
        let near_x = point.x.max(left).min(right);
        let ([top, bottom], [lean, _]) = (self.band_at(near_x), self.lean.at(near_x));
        let half_height = (bottom - top) / 2.0;
        let x = point
            .x
            .max(left - lean.abs() * half_height)
            .min(right + lean.abs() * half_height);
        let ([top, bottom], ahead) = (self.band_at(x), self.band_at(x + SLOPE_STEP));
        let side = usize::from(point.y > top.midpoint(bottom));
        let slope = (ahead[side] - [top, bottom][side]) / SLOPE_STEP;
        let y = point.y - slope * (point.x - x);
        let stem_x = point.x - lean * (y - top.midpoint(bottom)).clamp(-half_height, half_height);
        Vec2::new(
            (left - stem_x).max(stem_x - right).max(0.0) / Vec2::new(1.0, lean).length(),
            (top - y).max(y - bottom).max(0.0) / Vec2::new(1.0, slope).length(),
        )
        .length()
    }

    /// The x to the left of which `advance` cap heights of text fit.
    #[inline]
    pub fn x_at(&self, advance: f64) -> f64 {
        let index = self
            .samples
            .partition_point(|sample| f64::from(sample[2]) <= advance)
            .clamp(1, self.samples.len() - 1)
            - 1;
        let [before, after] = [index, index + 1].map(|index| f64::from(self.samples[index][2]));
        self.left + self.step * (index as f64 + (advance - before) / (after - before))
    }
}

/// The factors that make a run's words fill it.
#[derive(Clone, Copy)]
pub struct RunFit {
    /// The empty advance before the first word, in cap heights.
    pub margin: f64,
    /// The factor on the advances of letters, and on the spaces between words.
    pub advance_scale: f64,
    pub gap_scale: f64,
    /// The share of its advance that a letter takes. Under 1, the letters are spread apart.
    pub letter_share: f64,
    /// The share of the band's height that the letters take. Under 1, they were too wide for the run.
    pub height_share: f64,
}

impl RunFit {
    pub fn new(
        words: &[RowWord],
        capacity: f64,
        metrics: &RowMetrics,
        may_spread_letters: bool,
    ) -> Self {
        let letters = words.iter().map(|word| word.width).sum::<f64>().max(1e-3);
        let gaps: f64 = words[..words.len() - 1].iter().map(|word| word.gap).sum();
        // Spaces give way before letters do, and far sooner in rows of one size.
        let (exponent, least, most) = if metrics.wave > 0.0 {
            (1.5, 0.85, 1.6)
        } else {
            (5.0, 0.75, 1.8)
        };
        let stretch_between_stars = (capacity - SIDE_STARS_ROOM) / (letters + gaps);
        let has_room_for_stars = metrics.has_leaning
            && stretch_between_stars > 1.0
            && RowWord::may_all_be_centred(words);
        let is_centred = metrics.has_inline_highlights || has_room_for_stars;
        let ([narrowest, widest], max_gap_scale) = if is_centred {
            (CENTRED_LETTER_STRETCH, most)
        } else {
            (LETTER_STRETCH, MAX_GAP_STRETCH)
        };
        let widest = if has_room_for_stars {
            widest.min(stretch_between_stars)
        } else {
            widest
        };
        let stretch = capacity / (letters + gaps);
        let gap_scale =
            libm::pow(stretch, exponent).clamp(least * (stretch / narrowest).min(1.0), most);
        // Spread out by itself, as in one lobe of a heart, a word would look like another font.
        let is_lone_bent_word = metrics.has_leaning && words.len() == 1;
        let max_advance_scale = widest
            * if may_spread_letters && !is_centred && !is_lone_bent_word {
                MAX_TRACKING
            } else {
                1.0
            };
        let advance_scale = ((capacity - gap_scale * gaps) / letters).min(max_advance_scale);
        let gap_scale = ((capacity - advance_scale * letters) / gaps.max(1e-9)).min(max_gap_scale);
        Self {
            margin: (capacity - advance_scale * letters - gap_scale * gaps) / 2.0,
            advance_scale,
            gap_scale,
            letter_share: (widest / advance_scale).min(1.0),
            height_share: (advance_scale / narrowest).min(1.0),
        }
    }

    /// Limits the factor on the advances of the `words`' letters, and keeps them centred.
    pub fn narrow_to(&mut self, max_advance_scale: f64, words: &[RowWord]) {
        let excess = self.advance_scale - max_advance_scale;
        if excess > 0.0 {
            self.margin += excess * words.iter().map(|word| word.width).sum::<f64>() / 2.0;
            self.letter_share =
                (self.letter_share * self.advance_scale / max_advance_scale).min(1.0);
            self.advance_scale = max_advance_scale;
        }
    }

    /// Moves the words so that they leave the same length of the run empty at both ends. Where the run is taller at one end,
    /// the same advance is longer there.
    pub fn centre_in(&mut self, profile: &RunProfile, right_to_left: bool) {
        const ROUNDS: usize = 16;
        let (capacity, both) = (profile.capacity(), 2.0 * self.margin);
        let (mut least, mut most) = (0.0_f64, both);
        for _ in 0..ROUNDS {
            let left = least.midpoint(most);
            let before = profile.x_at(left) - profile.x_at(0.0);
            let after = profile.x_at(capacity) - profile.x_at(capacity - (both - left));
            *(if before < after {
                &mut least
            } else {
                &mut most
            }) = left;
        }
        self.margin = if right_to_left { both - least } else { least };
    }

    /// The advance from the run's start to the start of each word, in cap heights.
    pub fn offsets(self, words: &[RowWord]) -> impl Iterator<Item = f64> {
        words.iter().scan(self.margin, move |offset, word| {
            Some(std::mem::replace(
                offset,
                *offset + word.width * self.advance_scale + word.gap * self.gap_scale,
            ))
        })
    }
}
