//! Closed stripes that run with a grain at a given spacing, like the ridges of a fingerprint. Each place holds a wave, and
//! neighbours bring their phases into step, coarse to fine, after Chermain and others' cyclic infill (2023).

use std::f64::consts::PI;

use kurbo::{Point, Rect, Size, Vec2};

use super::grain::Grain;
use crate::base::{Field, parallel};

/// From one sample to the next, in the closest spacing.
const FINEST: f64 = 0.42;
/// How often phases are brought into step on the finest samples. Each coarser level has half as many again.
const SWEEPS: usize = 10;
const MOST_SWEEPS: usize = 60;
/// One stripe follows the outline, from the first of these depths to the second, in spacings.
const RIM: [f64; 2] = [0.5, 1.5];

/// What a line has to fill, and how.
pub struct StripeField<'a> {
    pub size: Size,
    pub grain: Grain,
    /// Negative outside.
    pub depth: &'a (dyn Fn(Point) -> f64 + Sync),
    /// From one strand to the next, and never under 1.
    pub spacing: &'a (dyn Fn(Point) -> f64 + Sync),
}

/// A complex number.
type Phase = [f32; 2];

fn turned([x, y]: Phase, [cosine, sine]: Phase) -> Phase {
    [x * cosine - y * sine, x * sine + y * cosine]
}

/// A wave that runs the other way has the same crests if its phase is mirrored, which a `sense` of -1 does.
fn mirrored([x, y]: Phase, sense: f32) -> Phase {
    [x, sense * y]
}

fn turn(angle: f64) -> Phase {
    let (sine, cosine) = libm::sincosf(angle as f32);
    [cosine, sine]
}

#[derive(Clone, Copy)]
struct PhaseSample {
    /// Across the stripes, in radians to a unit.
    wave: [f32; 2],
    /// On the rim, the phase is given.
    pinned: Option<f32>,
}

impl PhaseSample {
    fn wave(self) -> Vec2 {
        Vec2::new(self.wave[0].into(), self.wave[1].into())
    }

    /// The turn of the phase on the way to a neighbour, shortened as far as their ways differ, and the neighbour's sense.
    fn bond(self, other: Self, way: Vec2) -> (Phase, f32) {
        let (own, other) = (self.wave(), other.wave());
        let likeness = own.dot(other) / (own.hypot2() * other.hypot2()).sqrt().max(1e-12);
        let sense = likeness.signum();
        (
            turn((own + other * sense).dot(way) / 2.0).map(|part| part * likeness.abs() as f32),
            sense as f32,
        )
    }
}

struct Level {
    cols: usize,
    step: f64,
    sites: Vec<PhaseSample>,
    phases: Vec<Phase>,
}

fn place(index: usize, cols: usize, step: f64) -> Point {
    Point::new(
        ((index % cols) as f64 + 0.5) * step,
        ((index / cols) as f64 + 0.5) * step,
    )
}

impl StripeField<'_> {
    /// The edges of the stripes, one spacing apart. Neighbours run opposite ways, and each ends on its first point.
    pub fn stripes(&self) -> Vec<Vec<Point>> {
        let Level {
            cols, step, phases, ..
        } = self.level(FINEST, SWEEPS);
        let height = |(index, phase): (usize, &Phase)| {
            let at = place(index, cols, step);
            let depth = (self.depth)(at) / (self.spacing)(at);
            f64::from(phase[0])
                .max(PI * (RIM[1] - depth))
                .min(PI * (depth - RIM[0]))
        };
        let area = Rect::from_points(place(0, cols, step), place(phases.len() - 1, cols, step));
        Field {
            area,
            cols,
            rows: phases.len() / cols,
            values: parallel::map(phases.len(), |index| height((index, &phases[index]))),
        }
        .contours(0.0)
    }

    fn site(&self, at: Point) -> PhaseSample {
        let spacing = (self.spacing)(at);
        let depth = (self.depth)(at) / spacing;
        let slope = |by: Vec2| (self.depth)(at + by) - (self.depth)(at - by);
        let inwards = (0.0..RIM[1])
            .contains(&depth)
            .then(|| Vec2::new(slope(Vec2::new(0.5, 0.0)), slope(Vec2::new(0.0, 0.5))));
        let wave = inwards.map_or_else(
            || self.grain.across(at),
            |inwards| inwards / inwards.length().max(1e-9),
        ) * PI
            / spacing;
        PhaseSample {
            wave: [wave.x as f32, wave.y as f32],
            pinned: inwards.map(|_| (PI * (depth - 1.0)) as f32),
        }
    }

    fn level(&self, step: f64, sweeps: usize) -> Level {
        let [cols, rows] =
            [self.size.width, self.size.height].map(|side| ((side / step).ceil() as usize).max(2));
        let sites: Vec<PhaseSample> =
            parallel::map(cols * rows, |index| self.site(place(index, cols, step)));
        let coarse =
            (cols.max(rows) > 2).then(|| self.level(2.0 * step, (sweeps * 3 / 2).min(MOST_SWEEPS)));
        let inherited = |index: usize| {
            let Some(coarse) = &coarse else {
                return [1.0, 0.0];
            };
            let parent =
                (index / cols / 2 * coarse.cols + index % cols / 2).min(coarse.sites.len() - 1);
            let (wave, way) = (
                coarse.sites[parent].wave(),
                place(index, cols, step) - place(parent, coarse.cols, coarse.step),
            );
            mirrored(
                turned(coarse.phases[parent], turn(wave.dot(way))),
                wave.dot(sites[index].wave()).signum() as f32,
            )
        };
        let phases = parallel::map(sites.len(), inherited);
        let mut level = Level {
            cols,
            step,
            sites,
            phases,
        };
        level.sweep(sweeps);
        level
    }
}

impl Level {
    fn sweep(&mut self, times: usize) {
        const LOOSE: (Phase, f32) = ([0.0; 2], 1.0);
        let (cols, sites) = (self.cols, &self.sites);
        let bonds = |index: usize| {
            let right = sites
                .get(index + 1)
                .filter(|_| !(index + 1).is_multiple_of(cols));
            [
                (right, Vec2::new(self.step, 0.0)),
                (sites.get(index + cols), Vec2::new(0.0, self.step)),
            ]
            .map(|(other, way)| other.map_or(LOOSE, |&other| sites[index].bond(other, way)))
        };
        let bonds: Vec<[(Phase, f32); 2]> = parallel::map(sites.len(), bonds);
        let mut next = self.phases.clone();
        for _ in 0..times {
            let phases = &self.phases;
            let agreed = |index: usize| {
                let mut sum = phases[index].map(|part| part / 2.0);
                let mut add = |[x, y]: Phase| sum = [sum[0] + x, sum[1] + y];
                for (axis, stride) in [1, cols].into_iter().enumerate() {
                    if let Some(&after) = phases.get(index + stride) {
                        let (turn, sense) = bonds[index][axis];
                        add(turned(mirrored(after, sense), mirrored(turn, -1.0)));
                    }
                    if let Some(before) = index.checked_sub(stride) {
                        let (turn, sense) = bonds[before][axis];
                        add(mirrored(turned(phases[before], turn), sense));
                    }
                }
                let length = (sum[0] * sum[0] + sum[1] * sum[1]).sqrt().max(1e-9);
                sum.map(|part| part / length)
            };
            parallel::chunks(&mut next, cols, |row, next| {
                for (index, next) in (row * cols..).zip(next) {
                    *next = sites[index]
                        .pinned
                        .map_or_else(|| agreed(index), |angle| turn(angle.into()));
                }
            });
            std::mem::swap(&mut self.phases, &mut next);
        }
    }
}
