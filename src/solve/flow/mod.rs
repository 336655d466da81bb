//! A self-avoiding walk that has left its grid: one smooth line whose strands lie evenly, like a
//! fingerprint's. Lengths are in pitches, the distance between neighbouring strands.

mod edges;
mod grain;
mod region;
mod relax;
mod sow;
mod spiral;
mod stitch;
mod stripes;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::{Range, RangeInclusive};

use kurbo::{Point, Rect, Vec2};

use super::stencil::Stencil;
use super::{Method, Plan};
use crate::base::{Progress, Result, Rng, Stream};
use region::Region;
use relax::Relaxer;

/// From one bead to the next.
const SPACING: f64 = 1.0 / 3.0;
/// A line's points lie on a grid of this many to the pitch, so that it is saved exactly.
pub const PRECISION: f64 = 512.0;
/// The most that a line may fill, in square pitches.
pub const MAX_AREA: f64 = 1_000_000.0;
/// The rounds of relaxing: this many over the area, within bounds. A small line is looked at closely.
const EFFORT: f64 = 400_000.0;
const FEWEST_ROUNDS: usize = 45;
const MOST_ROUNDS: usize = 130;
/// A line along edges is sown evenly, and more would only pull it off them.
const EDGES_ROUNDS: usize = 8;
const EDGES_VIGOUR: f64 = 0.45;
/// The share of the rounds at the end in which the line only settles, and how much it lengthens meanwhile.
const SETTLING: f64 = 0.3;
const SETTLED_VIGOUR: f64 = 0.9;
/// Before that it lengthens this much more, which drives it into every gap.
const VIGOUR: f64 = 1.45;
/// A straight line first pulls itself short for up to so many rounds, which combs out its small turns.
const MOST_COMBING: f64 = 15.0;
const COMBING_VIGOUR: f64 = -0.9;
/// Strands come to rest this much further apart than they were sown, and the line is scaled to match.
const SPREAD: f64 = 1.1;
/// Words keep off what is less deep in the shape than this.
const SHALLOW: f64 = 0.2;

#[derive(Clone, Copy)]
struct Particle {
    at: Point,
    speed: Vec2,
    /// It is on its way from one piece of the shape to the next.
    is_bridge: bool,
}

/// All that decides a line, beside its plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlowStart {
    pub area: f64,
    /// Of the page, if there is no shape.
    pub aspect: f64,
    /// So much of its start is kept level, running right or, if this is negative, left.
    pub opening: f64,
    pub attempt: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FlowLine {
    pub start: FlowStart,
    /// At least three, evenly spaced about three to the pitch.
    pub points: Vec<Point>,
    /// The stretches of `points` that are outside the shape.
    pub bridges: Vec<Range<usize>>,
}

fn snapped(point: Point) -> Point {
    ((point.to_vec2() * PRECISION).round() / PRECISION).to_point()
}

impl FlowLine {
    /// `None` if the shape is too thin for a line of this pitch. `watch` is shown the line after each round.
    pub fn grow(
        plan: &Plan,
        stencil: Option<&Stencil>,
        start: FlowStart,
        progress: &Progress,
        mut watch: impl FnMut(&mut dyn Iterator<Item = Point>),
    ) -> Result<Option<Self>> {
        let region = Region::new(stencil, start.aspect, start.area * SPREAD * SPREAD);
        let mut rng = Rng::numbered(plan.seed, Stream::Flow, start.attempt.into());
        let particles = match (plan.method, plan.light) {
            (Method::Spiral, _) => spiral::spiral(&region, start.opening)?,
            (Method::Edges, Some(light)) => {
                edges::sow(plan, light, &region, start.opening, &mut rng)
            }
            _ => sow::sow(plan, &region, start.opening, &mut rng)?,
        };
        if particles.len() < 2 {
            return Ok(None);
        }
        let mut relaxer = Relaxer::new(
            &region,
            particles,
            plan.straightness,
            Vec2::new(start.opening, 0.0),
        );
        let rounds = ((EFFORT / start.area) as usize).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
        let combing = (MOST_COMBING * plan.straightness.sqrt()).min(start.area / 20.0) as usize;
        let (rounds, combing) = match plan.method {
            Method::Spiral => (rounds, 0),
            Method::Edges => (EDGES_ROUNDS, 0),
            _ => (rounds, combing),
        };
        let task = progress.task("relaxing", rounds);
        for round in 0..rounds {
            watch(
                &mut relaxer
                    .particles
                    .iter()
                    .map(|particle| Point::ZERO.lerp(particle.at, 1.0 / SPREAD)),
            );
            let is_settling = round as f64 > (1.0 - SETTLING) * rounds as f64;
            relaxer.round(if plan.method == Method::Edges {
                EDGES_VIGOUR
            } else if round < combing {
                COMBING_VIGOUR
            } else if is_settling {
                SETTLED_VIGOUR
            } else {
                VIGOUR
            });
            task.advance()?;
        }
        let points: Vec<Point> = relaxer
            .particles
            .iter()
            .map(|particle| snapped((particle.at.to_vec2() / SPREAD).to_point()))
            .collect();
        let (mut bridges, mut first) = (Vec::new(), 0);
        let is_outside: Vec<bool> = relaxer
            .particles
            .iter()
            .map(|particle| region.depth.at(particle.at) < SHALLOW)
            .collect();
        for run in is_outside.chunk_by(|a, b| a == b) {
            bridges.extend(run[0].then_some(first..first + run.len()));
            first += run.len();
        }
        Ok(Some(Self {
            start,
            points,
            bridges,
        }))
    }

    /// About the share of its shape that is within a pitch of some of its points. The cost grows with the square of its length.
    pub fn cover(&self, stencil: Option<&Stencil>, used: RangeInclusive<usize>) -> f64 {
        const SAMPLED: usize = 5;
        let region = Region::new(
            stencil,
            self.start.aspect,
            self.start.area * SPREAD * SPREAD,
        );
        let inside: Vec<Point> = region
            .depth
            .points()
            .filter(|&(_, depth)| depth > 0.0)
            .step_by(SAMPLED)
            .map(|(at, _)| Point::ZERO.lerp(at, 1.0 / SPREAD))
            .collect();
        let is_near = |at: &&Point| {
            self.points[used.clone()]
                .iter()
                .any(|point| point.distance_squared(**at) <= 1.0)
        };
        inside.iter().filter(is_near).count() as f64 / inside.len().max(1) as f64
    }

    /// A warning, if much of the shape was too narrow for it. `remedy` makes a line finer.
    pub fn narrow_shape_warning(&self, remedy: fmt::Arguments) -> Option<String> {
        const LEAST_COVER: f64 = 0.8;
        (self.length() < LEAST_COVER * self.start.area).then(|| format!("the shape's parts are too narrow to be made out with so short a line; use {remedy}, or a simpler shape"))
    }

    /// The box of the shape that it was grown in.
    pub fn frame(&self, stencil: Option<&Stencil>) -> Rect {
        Region::size(stencil, self.start.aspect, self.start.area).to_rect()
    }

    pub fn bounds(&self) -> Rect {
        crate::base::curves::bounds(&self.points)
    }

    pub fn length(&self) -> f64 {
        crate::base::curves::length(&self.points)
    }
}
