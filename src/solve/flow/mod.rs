//! A self-avoiding walk that is not tied to a grid: one smooth line whose strands are evenly spaced, like a
//! fingerprint's ridges. Lengths are in pitches. One pitch is the distance between neighbouring strands.

mod direction_field;
mod edges;
mod evening;
mod forces;
mod initial_path;
mod neighbours;
mod region;
mod relax;
mod round_spiral;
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
pub use region::Region;
use relax::Relaxer;

/// The distance between consecutive particles of a line, in pitches.
const PARTICLE_SPACING: f64 = 1.0 / 3.0;
/// Coordinates are rounded to this number of steps per pitch, so that a line is saved exactly.
pub const PRECISION: f64 = 512.0;
/// The largest area that a line may fill, in square pitches.
pub const MAX_AREA: f64 = 1_000_000.0;
/// The number of relaxation rounds is this budget divided by the area in square pitches. A small line gets more rounds
/// because it is looked at closely.
const ROUND_BUDGET: f64 = 200_000.0;
/// The lower limit on the number of relaxation rounds that the budget gives.
const MIN_ROUNDS: usize = 26;
/// The upper limit on the number of relaxation rounds that the budget gives.
const MAX_ROUNDS: usize = 90;
/// The number of relaxation rounds for a line that follows a picture's edges. Such a line starts evenly spaced, and
/// more rounds would only pull it off the edges.
const EDGES_ROUNDS: usize = 6;
/// The factor on the growth force for a line that follows a picture's edges.
const EDGES_GROWTH_SCALE: f64 = 0.45;
/// The share of the rounds, at the end, in which the line only settles.
const SETTLING_SHARE: f64 = 0.3;
/// The factor on the growth force while the line settles.
const SETTLING_GROWTH_SCALE: f64 = 0.9;
/// The factor on the growth force before the line settles. Strong growth drives the line into every gap.
const FILLING_GROWTH_SCALE: f64 = 1.45;
/// The number of rounds, at full straightness, in which the line first shrinks to remove its small turns.
const MAX_STRAIGHTENING_ROUNDS: f64 = 10.0;
/// The factor on the growth force during the straightening rounds. A negative factor shrinks the line.
const STRAIGHTENING_GROWTH_SCALE: f64 = -0.9;
/// The distance at which relaxed strands come to rest, relative to their initial distance. The line is relaxed in a
/// region that is larger by this factor, and is then scaled back.
const REST_SPACING: f64 = 1.1;
/// The smallest depth inside the shape at which the line can carry words, in pitches.
const MIN_WORD_DEPTH: f64 = 0.2;

#[derive(Clone, Copy)]
struct Particle {
    at: Point,
    velocity: Vec2,
    /// Whether the particle is on a bridge from one piece of the shape to the next.
    is_bridge: bool,
}

/// The inputs that determine a line, in addition to its [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlowStart {
    /// The area to fill, in square pitches.
    pub area: f64,
    /// The page's width divided by its height. It is used only if there is no shape.
    pub aspect: f64,
    /// The length at the start of the line that is kept horizontal, in pitches. That part runs right if the value is
    /// positive, and left if it is negative.
    pub opening: f64,
    /// The number of the attempt, which selects the random stream.
    pub attempt: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FlowLine {
    pub start: FlowStart,
    /// At least three points, evenly spaced at about three per pitch.
    pub points: Vec<Point>,
    /// The index ranges of `points` that are outside the shape.
    pub bridges: Vec<Range<usize>>,
}

fn snapped(point: Point) -> Point {
    ((point.to_vec2() * PRECISION).round() / PRECISION).to_point()
}

impl FlowLine {
    /// Grows a line, or returns `None` if the shape is too thin for a line of this pitch. `on_round` receives the
    /// line's points at the start of each relaxation round.
    pub fn grow(
        plan: &Plan,
        stencil: Option<&Stencil>,
        start: FlowStart,
        progress: &Progress,
        mut on_round: impl FnMut(&mut dyn Iterator<Item = Point>),
    ) -> Result<Option<Self>> {
        let region = Region::new(
            stencil,
            start.aspect,
            start.area * REST_SPACING * REST_SPACING,
        );
        if let Some(points) = (plan.method == Method::Spiral)
            .then(|| round_spiral::round_spiral(&region, REST_SPACING, start.opening))
            .flatten()
        {
            return Ok(Some(Self {
                start,
                points: points.into_iter().map(snapped).collect(),
                bridges: Vec::new(),
            }));
        }
        let mut rng = Rng::numbered(plan.seed, Stream::Flow, start.attempt.into());
        let particles = match (plan.method, plan.light) {
            (Method::Spiral, _) => spiral::spiral(&region, start.opening)?,
            (Method::Edges, Some(light)) => {
                edges::initial_path(plan, light, &region, start.opening, &mut rng)
            }
            _ => initial_path::initial_path(plan, &region, start.opening, &mut rng)?,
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
        let rounds = ((ROUND_BUDGET / start.area) as usize).clamp(MIN_ROUNDS, MAX_ROUNDS);
        let straightening_rounds =
            (MAX_STRAIGHTENING_ROUNDS * plan.straightness.sqrt()).min(start.area / 27.0) as usize;
        let (rounds, straightening_rounds) = match plan.method {
            Method::Spiral => (rounds, 0),
            Method::Edges => (EDGES_ROUNDS, 0),
            _ => (rounds, straightening_rounds),
        };
        let task = progress.task("relaxing", rounds);
        for round in 0..rounds {
            on_round(
                &mut relaxer
                    .particles
                    .iter()
                    .map(|particle| Point::ZERO.lerp(particle.at, 1.0 / REST_SPACING)),
            );
            let is_settling = round as f64 > (1.0 - SETTLING_SHARE) * rounds as f64;
            relaxer.run_round(if plan.method == Method::Edges {
                EDGES_GROWTH_SCALE
            } else if round < straightening_rounds {
                STRAIGHTENING_GROWTH_SCALE
            } else if is_settling {
                SETTLING_GROWTH_SCALE
            } else {
                FILLING_GROWTH_SCALE
            });
            task.advance()?;
        }
        let points: Vec<Point> = relaxer
            .particles
            .iter()
            .map(|particle| snapped((particle.at.to_vec2() / REST_SPACING).to_point()))
            .collect();
        let (mut bridges, mut first) = (Vec::new(), 0);
        let is_outside: Vec<bool> = relaxer
            .particles
            .iter()
            .map(|particle| region.depth.at(particle.at) < MIN_WORD_DEPTH)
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

    /// Estimates the share of the shape, from 0 to 1, that is within one pitch of the points in `used`. The running
    /// time is quadratic in the line's length.
    pub fn cover(&self, stencil: Option<&Stencil>, used: RangeInclusive<usize>) -> f64 {
        const SAMPLE_STRIDE: usize = 5;
        let region = Region::new(
            stencil,
            self.start.aspect,
            self.start.area * REST_SPACING * REST_SPACING,
        );
        let inside: Vec<Point> = region
            .depth
            .points()
            .filter(|&(_, depth)| depth > 0.0)
            .step_by(SAMPLE_STRIDE)
            .map(|(at, _)| Point::ZERO.lerp(at, 1.0 / REST_SPACING))
            .collect();
        let is_near = |at: &&Point| {
            self.points[used.clone()]
                .iter()
                .any(|point| point.distance_squared(**at) <= 1.0)
        };
        inside.iter().filter(is_near).count() as f64 / inside.len().max(1) as f64
    }

    /// Returns a warning if much of the shape was too narrow for the line. `remedy` says how to get a finer line.
    pub fn narrow_shape_warning(&self, remedy: fmt::Arguments) -> Option<String> {
        const MIN_COVER: f64 = 0.8;
        (self.length() < MIN_COVER * self.start.area).then(|| {
            format!(
                "the shape's parts are too narrow to be made out with so short a line; \
                use {remedy}, or a simpler shape"
            )
        })
    }

    /// The bounding box of the shape that the line was grown in, in pitches.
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
