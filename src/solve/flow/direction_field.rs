//! The direction of a picture's edges at each point, extended smoothly into the areas that have no edges.

use std::f64::consts::TAU;

use kurbo::{Point, Size, Vec2};

use crate::base::curves::unit_vector;
use crate::base::{Field, Rng};

/// The number of samples along each side of the direction field, for a square picture.
const SAMPLES: usize = 200;
/// The scales at which edge directions are averaged: a blur radius as a share of the picture's size, and a weight.
const BLUR_SCALES: [(f64, f64); 3] = [(0.012, 1.0), (0.04, 0.45), (0.12, 0.25)];
/// The change in lightness per sample at which an edge has half of the greatest strength.
const HALF_STRENGTH_GRADIENT: f64 = 0.05;
/// The weight of the fallback direction, which makes strands run horizontally in slow waves where there is no edge.
const FALLBACK_WEIGHT: f64 = 0.012;
/// The greatest tilt of the fallback direction, in radians.
const FALLBACK_TILT: f64 = 0.5;
/// The number of the fallback's waves across the picture.
const FALLBACK_WAVES: f64 = 2.2;

pub struct DirectionField {
    /// The x and y components of the strands' normal with its angle doubled, so that opposite normals add up rather
    /// than cancel. The vector is longer on a stronger edge.
    doubled: [Field; 2],
}

impl DirectionField {
    /// Makes a field that covers `size` from `light`, the picture's lightness on a unit square. A higher `straightness`
    /// gives a smoother field.
    pub fn new(light: &Field, size: Size, straightness: f64, rng: &mut Rng) -> Self {
        let smoothed = light
            .clone()
            .blurred(((light.cols * light.rows) as f64).sqrt() as usize / SAMPLES / 2);
        let light = Field::new(size.to_rect(), SAMPLES)
            .map(|at, _| smoothed.at(Point::new(at.x / size.width, at.y / size.height)))
            .blurred(1);
        let step = light.step();
        let edge = |at: Point| {
            let slope = |by: Vec2| (light.at(at + by) - light.at(at - by)) / 2.0;
            let (x, y) = (slope(Vec2::new(step.x, 0.0)), slope(Vec2::new(0.0, step.y)));
            [x * x - y * y, 2.0 * x * y].map(|component| {
                component / (x * x + y * y + HALF_STRENGTH_GRADIENT * HALF_STRENGTH_GRADIENT)
            })
        };
        let waves = [(); 2].map(|()| {
            (
                unit_vector(TAU * rng.unit()) * TAU * FALLBACK_WAVES / size.area().sqrt(),
                TAU * rng.unit(),
            )
        });
        let fallback = |at: Point| {
            let tilt: f64 = waves
                .iter()
                .map(|(wave, phase)| libm::sin(wave.dot(at.to_vec2()) + phase))
                .sum();
            <[f64; 2]>::from(<(f64, f64)>::from(
                unit_vector(FALLBACK_TILT * tilt) * -FALLBACK_WEIGHT,
            ))
        };
        let doubled = [0, 1].map(|component| {
            let edges = light.map(|at, _| edge(at)[component]);
            let scales = BLUR_SCALES.map(|(radius, weight)| {
                (
                    edges
                        .clone()
                        .blurred((radius * (0.6 + straightness) * SAMPLES as f64).ceil() as usize),
                    weight,
                )
            });
            light.map(|at, _| {
                fallback(at)[component]
                    + scales
                        .iter()
                        .map(|(field, weight)| weight * field.at(at))
                        .sum::<f64>()
            })
        });
        Self { doubled }
    }

    fn at(&self, at: Point) -> Vec2 {
        Vec2::new(self.doubled[0].at(at), self.doubled[1].at(at))
    }

    /// The unit normal of the strands. Its sign is arbitrary.
    pub fn normal(&self, at: Point) -> Vec2 {
        let doubled = self.at(at);
        let cosine = doubled.x / doubled.length().max(1e-12);
        Vec2::new(
            ((1.0 + cosine) / 2.0).max(0.0).sqrt(),
            ((1.0 - cosine) / 2.0).max(0.0).sqrt().copysign(doubled.y),
        )
    }

    /// The edge strength, from 0 where the picture is flat to about 1 on its strongest edges.
    pub fn edge_strength(&self, at: Point) -> f64 {
        self.at(at).length()
    }
}
