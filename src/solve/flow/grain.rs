//! The way that a picture's edges run at each place, carried on smoothly into its plain parts.

use std::f64::consts::TAU;

use kurbo::{Point, Size, Vec2};

use crate::base::curves::bearing;
use crate::base::{Field, Rng};

const SAMPLES: usize = 200;
/// Edges are felt from near, from further and from afar: a reach as a share of the picture, and a say.
const REACHES: [(f64, f64); 3] = [(0.012, 1.0), (0.04, 0.45), (0.12, 0.25)];
/// A change of lightness from one sample to the next that is half as strong as an edge can be.
const FIRM_EDGE: f64 = 0.05;
/// Where there is no edge, strands run level in slow waves: their say, their lean in radians, and their number over the picture.
const CALM: f64 = 0.012;
const SWELL: f64 = 0.5;
const WAVES: f64 = 2.2;

pub struct Grain {
    /// The way across the strands with its angle doubled, so that opposite ways agree. It is longer on a firmer edge.
    doubled: [Field; 2],
}

impl Grain {
    /// `light` lies on a unit square, and the grain on `size`. It is combed smoother with more `straightness`.
    pub fn new(light: &Field, size: Size, straightness: f64, rng: &mut Rng) -> Self {
        let soft = light
            .clone()
            .blurred(((light.cols * light.rows) as f64).sqrt() as usize / SAMPLES / 2);
        let light = Field::new(size.to_rect(), SAMPLES)
            .map(|at, _| soft.at(Point::new(at.x / size.width, at.y / size.height)))
            .blurred(1);
        let step = light.step();
        let edge = |at: Point| {
            let slope = |by: Vec2| (light.at(at + by) - light.at(at - by)) / 2.0;
            let (x, y) = (slope(Vec2::new(step.x, 0.0)), slope(Vec2::new(0.0, step.y)));
            [x * x - y * y, 2.0 * x * y].map(|part| part / (x * x + y * y + FIRM_EDGE * FIRM_EDGE))
        };
        let waves = [(); 2].map(|()| {
            (
                bearing(TAU * rng.unit()) * TAU * WAVES / size.area().sqrt(),
                TAU * rng.unit(),
            )
        });
        let calm = |at: Point| {
            let lean: f64 = waves
                .iter()
                .map(|(wave, phase)| libm::sin(wave.dot(at.to_vec2()) + phase))
                .sum();
            <[f64; 2]>::from(<(f64, f64)>::from(bearing(SWELL * lean) * -CALM))
        };
        let doubled = [0, 1].map(|part| {
            let edges = light.map(|at, _| edge(at)[part]);
            let felt = REACHES.map(|(reach, say)| {
                (
                    edges
                        .clone()
                        .blurred((reach * (0.6 + straightness) * SAMPLES as f64).ceil() as usize),
                    say,
                )
            });
            light.map(|at, _| {
                calm(at)[part]
                    + felt
                        .iter()
                        .map(|(field, say)| say * field.at(at))
                        .sum::<f64>()
            })
        });
        Self { doubled }
    }

    fn at(&self, at: Point) -> Vec2 {
        Vec2::new(self.doubled[0].at(at), self.doubled[1].at(at))
    }

    /// One long, and either way round.
    pub fn across(&self, at: Point) -> Vec2 {
        let doubled = self.at(at);
        let cosine = doubled.x / doubled.length().max(1e-12);
        Vec2::new(
            ((1.0 + cosine) / 2.0).max(0.0).sqrt(),
            ((1.0 - cosine) / 2.0).max(0.0).sqrt().copysign(doubled.y),
        )
    }

    /// From 0 where the picture is plain to about 1 on its firmest edges.
    pub fn firmness(&self, at: Point) -> f64 {
        self.at(at).length()
    }
}
