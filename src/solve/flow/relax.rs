//! Relaxing a line until it lies evenly. Its strands push each other apart, it resists bending, and it
//! lengthens wherever there is room, after Pedersen and Singh's organic labyrinths (2006).

use std::ops::Range;

use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::region::Region;
use super::{Particle, SPACING};
use crate::base::{SpatialGrid, parallel};

/// Strands push each other from this far, and this hard.
const REACH: f64 = 1.22;
const PUSH: f64 = 0.02;
/// From this near they push far harder, which keeps them from ever crossing.
const CORE: f64 = 0.86;
const CORE_PUSH: f64 = 0.12;
/// Beads up to this many places apart along the line do not push each other.
const KIN: usize = 4;
/// How hard the line lengthens. It stops where the push of its strands balances that, one pitch apart.
const GROWTH: f64 = 0.062;
/// The end grows with only this share of that, or it would dig into the strand that it meets.
const END_GROWTH: f64 = 0.55;
/// How hard it resists bending, at no straightness and at full.
const LIMP: f64 = 0.08;
const STIFF: f64 = 0.15;
/// The outline pushes it away from this depth, and it never comes nearer than the least.
const WALL: f64 = 0.52;
const WALL_PUSH: f64 = 0.14;
const LEAST_DEPTH: f64 = 0.3;
/// Each bare place on the rim draws the nearest strand, from no nearer than this, and so into every corner.
const RIM_DEPTH: f64 = 0.25;
const RIM_REST: f64 = 0.4;
const RIM_PULL: f64 = 0.012;
/// A bridge pulls itself short.
const BRIDGE_TENSION: f64 = 0.1;
/// How hard the line's opening is turned the way of the reading.
const STEERING: f64 = 0.12;
/// The share of its speed that a bead keeps, and the most that it moves in a step.
const INERTIA: f64 = 0.8;
const TOP_SPEED: f64 = 0.045;
/// The steps after which beads are spaced out again and find their neighbours anew.
const STEPS_A_ROUND: usize = 6;
/// How much further than `REACH` neighbours are looked for, since they move meanwhile.
const SKIN: f64 = 0.2;
/// Fewer beads than this are not worth a second thread.
const BATCH: usize = 2048;

pub struct Relaxer<'a> {
    region: &'a Region,
    rim: Vec<Point>,
    /// The index and the position of each bead at the start of the round.
    grid: SpatialGrid<(usize, Point)>,
    stiffness: f64,
    /// How many beads at the start are steered, and which way.
    opening: (usize, Vec2),
    pub particles: Vec<Particle>,
}

/// What acts on a bead throughout a round.
struct Surroundings {
    /// Where its neighbours are in the round's list of them.
    neighbours: Range<usize>,
    pull: Vec2,
    /// The depth where it began, and the way in from there.
    origin: Point,
    depth: f64,
    inwards: Vec2,
}

impl<'a> Relaxer<'a> {
    pub fn new(
        region: &'a Region,
        particles: Vec<Particle>,
        straightness: f64,
        opening: Vec2,
    ) -> Self {
        let rim = region
            .depth
            .contours(RIM_DEPTH)
            .iter()
            .flat_map(|edge| crate::base::curves::resampled(edge, SPACING))
            .collect();
        let opening = (
            (opening.length() / SPACING) as usize,
            opening / opening.length().max(1e-9),
        );
        Self {
            region,
            rim,
            grid: SpatialGrid::new(region.depth.area, REACH + SKIN),
            stiffness: LIMP + (STIFF - LIMP) * straightness,
            opening,
            particles: respaced(&particles),
        }
    }

    /// `vigour` scales its lengthening.
    pub fn round(&mut self, vigour: f64) {
        self.grid.clear();
        for (index, particle) in self.particles.iter().enumerate() {
            self.grid.insert(particle.at, (index, particle.at));
        }
        let particles: Vec<_> = self.particles.chunks(BATCH).collect();
        let mut batches: Vec<(Vec<Surroundings>, Vec<u32>)> =
            parallel::map(particles.len(), |batch| {
                self.survey(batch * BATCH, particles[batch])
            });
        for &bare in &self.rim {
            if let Some((particle, at)) =
                self.grid.near(bare, REACH + SKIN).copied().min_by(|a, b| {
                    a.1.distance_squared(bare)
                        .total_cmp(&b.1.distance_squared(bare))
                })
            {
                let away = (bare - at).length();
                batches[particle / BATCH].0[particle % BATCH].pull +=
                    (bare - at) / away.max(RIM_REST) * RIM_PULL * (away - RIM_REST).max(0.0);
            }
        }
        let mut places: Vec<Point> = Vec::new();
        for _ in 0..STEPS_A_ROUND {
            places.clear();
            places.extend(self.particles.iter().map(|particle| particle.at));
            let (stiffness, opening) = (self.stiffness, self.opening);
            parallel::chunks(&mut self.particles, BATCH, |batch, particles| {
                let (surroundings, neighbours) = &batches[batch];
                for (index, (particle, around)) in
                    (batch * BATCH..).zip(particles.iter_mut().zip(surroundings))
                {
                    let growth = if particle.is_bridge {
                        -BRIDGE_TENSION
                    } else {
                        GROWTH * vigour
                    };
                    let own = along_line(&places, index, stiffness, growth, opening);
                    // The start stays where it was sown.
                    if index > 0 {
                        particle.advance(
                            own + pushes(
                                &places,
                                particle.at,
                                &neighbours[around.neighbours.clone()],
                            ),
                            around,
                        );
                    }
                }
            });
        }
        self.particles = respaced(&self.particles);
    }

    fn survey(&self, first: usize, particles: &[Particle]) -> (Vec<Surroundings>, Vec<u32>) {
        let mut neighbours = Vec::with_capacity(12 * particles.len());
        let survey = |(index, particle): (usize, &Particle)| {
            let from = neighbours.len();
            let is_near = |&(other, at): &(usize, Point)| {
                at.distance_squared(particle.at) < (REACH + SKIN).powi(2)
                    && other.abs_diff(index) > KIN
            };
            self.grid
                .near(particle.at, REACH + SKIN)
                .copied()
                .filter(is_near)
                .for_each(|(other, _)| neighbours.push(other as u32));
            let depth = self.region.depth.at(particle.at);
            let inwards = if depth < WALL + SKIN {
                self.region.inwards(particle.at)
            } else {
                Vec2::ZERO
            };
            Surroundings {
                neighbours: from..neighbours.len(),
                pull: Vec2::ZERO,
                origin: particle.at,
                depth,
                inwards,
            }
        };
        ((first..).zip(particles).map(survey).collect(), neighbours)
    }
}

impl Particle {
    #[inline]
    fn advance(&mut self, force: Vec2, around: &Surroundings) {
        let depth = around.depth + around.inwards.dot(self.at - around.origin);
        let wall = WALL_PUSH * (WALL - depth).max(0.0) + (LEAST_DEPTH - depth).max(0.0) / 2.0;
        let held = if self.is_bridge {
            Vec2::ZERO
        } else {
            around.inwards * wall + around.pull
        };
        self.speed = self.speed * INERTIA + force + held;
        self.speed *= TOP_SPEED / self.speed.length().max(TOP_SPEED);
        self.at += self.speed;
    }
}

#[inline]
fn pushes(places: &[Point], at: Point, neighbours: &[u32]) -> Vec2 {
    let push = |&other: &u32| {
        let away = at - places[other as usize];
        let apart = away.length().max(1e-6);
        away * ((PUSH * (REACH - apart).max(0.0) + CORE_PUSH * (CORE - apart).max(0.0)) / apart)
    };
    neighbours.iter().map(push).sum()
}

/// What a bead feels from those before and after it.
#[inline]
fn along_line(
    places: &[Point],
    index: usize,
    stiffness: f64,
    growth: f64,
    (steered, reading): (usize, Vec2),
) -> Vec2 {
    let step = |from: usize| Some(*places.get(from.checked_add(1)?)? - places[from]);
    let [far_back, back, on, far_on] =
        [0, 1, 2, 3].map(|ahead| (index + ahead).checked_sub(2).and_then(step));
    let bend = |before: Option<Vec2>, after: Option<Vec2>| {
        before
            .zip(after)
            .map_or(Vec2::ZERO, |(before, after)| after - before)
    };
    let bending = (bend(back, on) * 2.0 - bend(far_back, back) - bend(on, far_on)) * stiffness;
    // The end grows on by itself, and elsewhere the line bulges where it is bent.

    let growing = (back.unwrap_or_default() - on.unwrap_or_default())
        * if on.is_none() {
            END_GROWTH * growth.max(0.0)
        } else {
            growth
        };
    let turn = |step: Option<Vec2>, from: usize| {
        step.filter(|_| from < steered)
            .map_or(Vec2::ZERO, |step| (reading * SPACING - step) * STEERING)
    };
    // Lengthening alone would also bunch the beads up along the line, so they are drawn apart again.
    let (force, way) = (
        bending + growing + turn(back, index.wrapping_sub(1)) - turn(on, index),
        back.unwrap_or_default() + on.unwrap_or_default(),
    );
    let evening = way * (bend(back, on).dot(way) * 2.0 * growth.abs() / way.hypot2().max(1e-9));
    force + evening
}

/// Evenly spaced along a smooth curve through the beads.
fn respaced(particles: &[Particle]) -> Vec<Particle> {
    let lengths: Vec<f64> = particles
        .windows(2)
        .map(|pair| (pair[1].at - pair[0].at).length())
        .collect();
    let whole: f64 = lengths.iter().sum();
    let count = ((whole / SPACING).round() as usize).max(2);
    let (mut even, mut done) = (Vec::with_capacity(count + 1), 0.0);
    for (index, &length) in lengths.iter().enumerate() {
        let (from, to) = (particles[index], particles[index + 1]);
        let before = index
            .checked_sub(1)
            .map_or(to.at.lerp(from.at, 2.0), |before| particles[before].at);
        let after = particles
            .get(index + 2)
            .map_or(from.at.lerp(to.at, 2.0), |after| after.at);
        let curve = CubicBez::new(
            from.at,
            from.at + (to.at - before) / 6.0,
            to.at - (after - from.at) / 6.0,
            to.at,
        );
        while even.len() < count && even.len() as f64 * whole / (count as f64) < done + length {
            let share = (even.len() as f64 * whole / count as f64 - done) / length;
            even.push(Particle {
                at: curve.eval(share),
                speed: from.speed.lerp(to.speed, share),
                is_bridge: if share < 0.5 {
                    from.is_bridge
                } else {
                    to.is_bridge
                },
            });
        }
        done += length;
    }
    even.resize(count + 1, particles[particles.len() - 1]);
    even
}
