//! Closed stripes that follow a direction field at a given spacing, like the ridges of a fingerprint. Each sample holds
//! a wave, and neighbouring samples align their phases from coarse to fine, after Chermain and others' cyclic infill
//! (2023).

use std::f64::consts::PI;

use kurbo::{Point, Rect, Size, Vec2};

use super::direction_field::DirectionField;
use crate::base::{Field, parallel};

/// The distance between samples on the finest level, in pitches.
const FINEST_STEP: f64 = 0.42;
/// The number of phase alignment iterations on the finest level. Each coarser level has 1.5 times as many.
const FINEST_ITERATIONS: usize = 10;
/// The upper limit on the number of iterations on one level.
const MAX_ITERATIONS: usize = 60;
/// The depths between which one stripe follows the outline, in strand spacings.
const RIM_DEPTHS: [f64; 2] = [0.5, 1.5];

/// The region that stripes have to fill, with their direction and spacing at each point.
pub struct StripeField<'a> {
    pub size: Size,
    pub directions: DirectionField,
    /// The signed distance to the outline, in pitches. It is negative outside the shape.
    pub depth: &'a (dyn Fn(Point) -> f64 + Sync),
    /// The distance between neighbouring strands, in pitches. It is at least 1.
    pub spacing: &'a (dyn Fn(Point) -> f64 + Sync),
}

/// A complex number.
type Phase = [f32; 2];

fn multiply([x, y]: Phase, [cosine, sine]: Phase) -> Phase {
    [x * cosine - y * sine, x * sine + y * cosine]
}

/// Conjugates the phase if `sign` is -1. A wave that runs in the opposite direction has the same crests if its phase is
/// conjugated.
fn conjugate_if([x, y]: Phase, sign: f32) -> Phase {
    [x, sign * y]
}

fn rotation(angle: f64) -> Phase {
    let (sine, cosine) = libm::sincosf(angle as f32);
    [cosine, sine]
}

#[derive(Clone, Copy)]
struct PhaseSample {
    /// The wave vector, which points across the stripes, in radians per pitch.
    wave: [f32; 2],
    /// The fixed phase of a sample on the rim, in radians.
    pinned: Option<f32>,
}

impl PhaseSample {
    fn wave(self) -> Vec2 {
        Vec2::new(self.wave[0].into(), self.wave[1].into())
    }

    /// Returns the phase rotation from this sample to a neighbour at `offset`, scaled down as far as their directions
    /// differ. Also returns a sign, which is -1 if the neighbour's wave runs in the opposite direction.
    fn coupling(self, other: Self, offset: Vec2) -> (Phase, f32) {
        let (own, other) = (self.wave(), other.wave());
        let alignment = own.dot(other) / (own.hypot2() * other.hypot2()).sqrt().max(1e-12);
        let sign = alignment.signum();
        (
            rotation((own + other * sign).dot(offset) / 2.0)
                .map(|part| part * alignment.abs() as f32),
            sign as f32,
        )
    }
}

struct Level {
    cols: usize,
    step: f64,
    samples: Vec<PhaseSample>,
    phases: Vec<Phase>,
}

fn sample_position(index: usize, cols: usize, step: f64) -> Point {
    Point::new(
        ((index % cols) as f64 + 0.5) * step,
        ((index / cols) as f64 + 0.5) * step,
    )
}

impl StripeField<'_> {
    /// The stripes' edges as closed polylines, one spacing apart. Neighbouring edges run in opposite directions, and
    /// each repeats its first point at its end.
    pub fn stripes(&self) -> Vec<Vec<Point>> {
        let Level {
            cols, step, phases, ..
        } = self.level(FINEST_STEP, FINEST_ITERATIONS);
        let height = |(index, phase): (usize, &Phase)| {
            let at = sample_position(index, cols, step);
            let depth = (self.depth)(at) / (self.spacing)(at);
            f64::from(phase[0])
                .max(PI * (RIM_DEPTHS[1] - depth))
                .min(PI * (depth - RIM_DEPTHS[0]))
        };
        let area = Rect::from_points(
            sample_position(0, cols, step),
            sample_position(phases.len() - 1, cols, step),
        );
        Field {
            area,
            cols,
            rows: phases.len() / cols,
            values: parallel::map(phases.len(), |index| height((index, &phases[index]))),
        }
        .contours(0.0)
    }

    fn sample(&self, at: Point) -> PhaseSample {
        let spacing = (self.spacing)(at);
        let depth = (self.depth)(at) / spacing;
        let slope = |by: Vec2| (self.depth)(at + by) - (self.depth)(at - by);
        let inwards = (0.0..RIM_DEPTHS[1])
            .contains(&depth)
            .then(|| Vec2::new(slope(Vec2::new(0.5, 0.0)), slope(Vec2::new(0.0, 0.5))));
        let wave = inwards.map_or_else(
            || self.directions.normal(at),
            |inwards| inwards / inwards.length().max(1e-9),
        ) * PI
            / spacing;
        PhaseSample {
            wave: [wave.x as f32, wave.y as f32],
            pinned: inwards.map(|_| (PI * (depth - 1.0)) as f32),
        }
    }

    /// Solves the phases on samples that are `step` pitches apart, starting from the solution of the next coarser
    /// level.
    fn level(&self, step: f64, iterations: usize) -> Level {
        let [cols, rows] =
            [self.size.width, self.size.height].map(|side| ((side / step).ceil() as usize).max(2));
        let samples: Vec<PhaseSample> = parallel::map(cols.saturating_mul(rows), |index| {
            self.sample(sample_position(index, cols, step))
        });
        let coarse = (cols.max(rows) > 2)
            .then(|| self.level(2.0 * step, (iterations * 3 / 2).min(MAX_ITERATIONS)));
        let inherited = |index: usize| {
            let Some(coarse) = &coarse else {
                return [1.0, 0.0];
            };
            let parent =
                (index / cols / 2 * coarse.cols + index % cols / 2).min(coarse.samples.len() - 1);
            let (wave, offset) = (
                coarse.samples[parent].wave(),
                sample_position(index, cols, step)
                    - sample_position(parent, coarse.cols, coarse.step),
            );
            conjugate_if(
                multiply(coarse.phases[parent], rotation(wave.dot(offset))),
                wave.dot(samples[index].wave()).signum() as f32,
            )
        };
        let phases = parallel::map(samples.len(), inherited);
        let mut level = Level {
            cols,
            step,
            samples,
            phases,
        };
        level.align_phases(iterations);
        level
    }
}

impl Level {
    fn align_phases(&mut self, iterations: usize) {
        const UNCOUPLED: (Phase, f32) = ([0.0; 2], 1.0);
        let (cols, samples) = (self.cols, &self.samples);
        let couplings = |index: usize| {
            let right = samples
                .get(index + 1)
                .filter(|_| !(index + 1).is_multiple_of(cols));
            [
                (right, Vec2::new(self.step, 0.0)),
                (samples.get(index + cols), Vec2::new(0.0, self.step)),
            ]
            .map(|(other, offset)| {
                other.map_or(UNCOUPLED, |&other| samples[index].coupling(other, offset))
            })
        };
        let couplings: Vec<[(Phase, f32); 2]> = parallel::map(samples.len(), couplings);
        let mut next = self.phases.clone();
        for _ in 0..iterations {
            let phases = &self.phases;
            let aligned_phase = |index: usize| {
                let mut sum = phases[index].map(|part| part / 2.0);
                let mut add = |[x, y]: Phase| sum = [sum[0] + x, sum[1] + y];
                for (axis, stride) in [1, cols].into_iter().enumerate() {
                    if let Some(&after) = phases.get(index + stride) {
                        let (rotation, sign) = couplings[index][axis];
                        add(multiply(
                            conjugate_if(after, sign),
                            conjugate_if(rotation, -1.0),
                        ));
                    }
                    if let Some(before) = index.checked_sub(stride) {
                        let (rotation, sign) = couplings[before][axis];
                        add(conjugate_if(multiply(phases[before], rotation), sign));
                    }
                }
                let length = (sum[0] * sum[0] + sum[1] * sum[1]).sqrt().max(1e-9);
                sum.map(|part| part / length)
            };
            parallel::chunks(&mut next, cols, |row, next| {
                for (index, next) in (row * cols..).zip(next) {
                    *next = samples[index]
                        .pinned
                        .map_or_else(|| aligned_phase(index), |angle| rotation(angle.into()));
                }
            });
            std::mem::swap(&mut self.phases, &mut next);
        }
    }
}
