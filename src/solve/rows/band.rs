//! The band that the letters of one run fill, and how the outline cuts into it.

use std::ops::Range;

use kurbo::Point;

use super::edge::{dilate, erode};
use super::lean::RunLean;
use super::{RowMetrics, RowOutline, RowRun, Rows};

/// The steepest that letters taper with the outline. Leaning letters add their row's slope to it, up to the second number.
const MAX_TAPER_SLOPES: [f64; 2] = [0.5, 0.9];
/// The most of a band's height that tapering may take.
const MAX_TAPER: f64 = 0.44;
/// The share of its depth by which a notch in the middle of a run cuts into the letters. A whole notch would deform one letter.
const NOTCH_SHARE: f64 = 0.3;
/// The furthest that the corner of a leaning letter may reach out of the shape, in pitches, and the most of a run's length
/// that each of its ends gives up for that.
const MAX_OVERHANG: f64 = 0.065;
const MAX_TRIMMED_SHARE: f64 = 0.1;

pub struct RunBand<'a> {
    pub rows: &'a Rows,
    pub run: &'a RowRun,
    pub metrics: &'a RowMetrics,
    pub lean: RunLean,
    /// The distance between samples, of which the first is at the run's left end.
    pub step: f64,
}

impl RunBand<'_> {
    pub fn x(&self, sample: usize) -> f64 {
        self.run.left + sample as f64 * self.step
    }

    /// The top and the bottom of the band at `x`, before the outline has cut it.
    fn whole(&self, x: f64) -> [f64; 2] {
        let [top, bottom] = self.rows.span_at(self.run.row, x);
        let half_gutter = self.metrics.half_gutter(bottom - top);
        [top + half_gutter, bottom - half_gutter]
    }

    /// The band's top and bottom at each end of so many `steps`, tapered where there is an outline.
    pub fn tapered(
        &self,
        outline: Option<&RowOutline>,
        is_leaning: bool,
        steps: usize,
    ) -> Vec<[f64; 2]> {
        let (ends, bands): (_, Vec<_>) = (
            [self.run.left, self.run.right],
            (0..=steps)
                .map(|sample| self.whole(self.x(sample)))
                .collect(),
        );
        let Some(outline) = outline else {
            return bands;
        };
        // The outline cuts the top or the bottom of the band only as far along as leaning letters reach there.
        let reaches = [0, 1].map(|side| ends.map(|x| self.lean.stem_end(x, self.whole(x), side)));
        let cuts = |x: f64| {
            let [top, bottom] = self.whole(x);
            outline
                .extent(x, top, bottom)
                .map_or([0.0; 2], |[from, to]| [from - top, bottom - to])
        };
        let tapered = |(sample, &[top, bottom]): (usize, &[f64; 2])| {
            let (x, here) = (self.x(sample), cuts(self.x(sample)));
            let [above, below] = [0, 1].map(|side| {
                let reached = x.max(reaches[side][0]).min(reaches[side][1]);
                if reached == x {
                    here[side]
                } else {
                    cuts(reached)[side]
                }
            });
            let allowed = (MAX_TAPER * (bottom - top) / (above + below)).min(1.0);
            (top + allowed * above, bottom - allowed * below)
        };
        let (mut tops, mut bottoms): (Vec<f64>, Vec<f64>) =
            bands.iter().enumerate().map(tapered).unzip();
        soften_notches(&mut tops, bands.iter().map(|band| band[0]));
        soften_notches(&mut bottoms, bands.iter().map(|band| band[1]));
        let [one, other] = ends.map(|x| self.rows.slope_at(self.run.row, x).abs());
        let max_slope = (MAX_TAPER_SLOPES[0] + if is_leaning { one.max(other) } else { 0.0 })
            .min(MAX_TAPER_SLOPES[1]);
        erode(&mut tops, max_slope * self.step);
        dilate(&mut bottoms, max_slope * self.step);
        let within = |(sample, [top, bottom]): (usize, [f64; 2])| {
            [tops[sample].max(top), bottoms[sample].min(bottom)]
        };
        bands.into_iter().enumerate().map(within).collect()
    }

    /// The samples of the tapered `bands` that remain once each end has drawn back until its corners are inside the outline.
    pub fn part_inside(&self, outline: &RowOutline, bands: &[[f64; 2]]) -> Range<usize> {
        let is_inside = |&sample: &usize| {
            (0..2).all(|side| {
                let x = self.lean.stem_end(self.x(sample), bands[sample], side);
                let y =
                    bands[sample][side] + self.whole(x)[side] - self.whole(self.x(sample))[side];
                outline.is_near(Point::new(x, y), MAX_OVERHANG)
            })
        };
        let (last, most) = (
            bands.len() - 1,
            (MAX_TRIMMED_SHARE * bands.len() as f64) as usize,
        );
        (0..=most).find(is_inside).unwrap_or(0)
            ..(last - most..=last).rfind(is_inside).unwrap_or(last) + 1
    }
}

/// Moves a tapered side of a band back towards the `whole` one, other than where it tapers all the way to an end of the run.
fn soften_notches(side: &mut [f64], whole: impl Iterator<Item = f64>) {
    let cuts: Vec<f64> = side
        .iter()
        .zip(whole)
        .map(|(side, whole)| side - whole)
        .collect();
    let least_so_far = |least: &mut f64, cut: &f64| {
        *least = least.min(cut.abs());
        Some(*least)
    };
    let from_right: Vec<f64> = cuts.iter().rev().scan(f64::MAX, least_so_far).collect();
    let end_cuts = cuts
        .iter()
        .scan(f64::MAX, least_so_far)
        .zip(from_right.into_iter().rev());
    for ((side, cut), (from_left, from_right)) in side.iter_mut().zip(&cuts).zip(end_cuts) {
        *side -= (1.0 - NOTCH_SHARE) * (cut - from_left.max(from_right).copysign(*cut));
    }
}
