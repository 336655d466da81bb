//! Relaxes a line until its strands are evenly spaced. The strands repel each other, and the line resists bending and
//! grows wherever there is room, after Pedersen and Singh's organic labyrinths (2006).

use std::ops::Range;

use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::region::Region;
use super::{PARTICLE_SPACING, Particle};
use crate::base::{SpatialGrid, parallel};

/// The distance within which strands repel each other, in pitches.
const REPULSION_RADIUS: f64 = 1.22;
/// The repulsive force per pitch of overlap within [`REPULSION_RADIUS`].
const REPULSION_STRENGTH: f64 = 0.02;
/// The distance within which strands repel each other far more strongly, in pitches. This keeps them from crossing.
const CORE_RADIUS: f64 = 0.86;
/// The additional repulsive force per pitch of overlap within [`CORE_RADIUS`].
const CORE_STRENGTH: f64 = 0.12;
/// Particles whose indices differ by no more than this do not repel each other.
const EXCLUDED_NEIGHBOURS: usize = 4;
/// The strength of the force that lengthens the line. Repulsion balances it when the strands are one pitch apart.
const GROWTH_STRENGTH: f64 = 0.062;
/// The growth force at the line's end, relative to elsewhere. At full strength the end would dig into the strand that
/// it meets.
const END_GROWTH_SCALE: f64 = 0.55;
/// The resistance to bending at straightness 0.
const MIN_STIFFNESS: f64 = 0.08;
/// The resistance to bending at straightness 1.
const MAX_STIFFNESS: f64 = 0.15;
/// The depth inside the shape within which the outline repels particles, in pitches.
const WALL_DEPTH: f64 = 0.52;
/// The outline's repulsive force per pitch of overlap within [`WALL_DEPTH`].
const WALL_STRENGTH: f64 = 0.14;
/// The depth within which a much stronger force keeps particles off the outline, in pitches.
const MIN_DEPTH: f64 = 0.3;
/// The depth of the rim points, in pitches. Each rim point attracts the nearest particle, which pulls the line into
/// every corner.
const RIM_DEPTH: f64 = 0.25;
/// The distance within which a rim point no longer attracts a particle, in pitches.
const RIM_REST_DISTANCE: f64 = 0.4;
/// A rim point's attractive force per pitch beyond [`RIM_REST_DISTANCE`].
const RIM_STRENGTH: f64 = 0.012;
/// The tension that replaces growth on a bridge, which is a stretch of line that may leave the shape.
const BRIDGE_TENSION: f64 = 0.1;
/// The strength of the force that turns the line's opening into the reading direction.
const STEERING_STRENGTH: f64 = 0.12;
/// The share of its velocity that a particle keeps from one step to the next.
const INERTIA: f64 = 0.8;
/// The furthest that a particle moves in one step, in pitches.
const MAX_SPEED: f64 = 0.045;
/// The number of steps after which the line is resampled and the neighbour lists are rebuilt.
const STEPS_PER_ROUND: usize = 6;
/// The distance added to the radius of the neighbour search, in pitches, because particles move during a round.
const NEIGHBOUR_MARGIN: f64 = 0.2;
/// The number of particles in one parallel batch. Fewer are not worth a second thread.
const BATCH_SIZE: usize = 2048;

pub struct Relaxer<'a> {
    region: &'a Region,
    /// Points just inside the shape's outline, at [`RIM_DEPTH`].
    rim: Vec<Point>,
    /// The index and position of each particle at the start of the round.
    grid: SpatialGrid<(usize, Point)>,
    stiffness: f64,
    /// The number of particles at the start of the line that are steered, and the unit vector that they follow.
    opening: (usize, Vec2),
    pub particles: Vec<Particle>,
}

/// The influences on one particle that are computed once per round.
struct Surroundings {
    /// The particle's range in its batch's neighbour list.
    neighbours: Range<usize>,
    /// The total force from the rim points that attract the particle.
    pull: Vec2,
    /// The particle's position at the start of the round.
    origin: Point,
    /// The depth inside the shape at `origin`, in pitches.
    depth: f64,
    /// The gradient of the depth at `origin`, or zero if the outline is too far away to matter.
    inwards: Vec2,
}

impl<'a> Relaxer<'a> {
    /// `opening` points in the reading direction. Its length is how much of the line's start is steered, in pitches.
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
            .flat_map(|edge| crate::base::curves::resampled(edge, PARTICLE_SPACING))
            .collect();
        let opening = (
            (opening.length() / PARTICLE_SPACING) as usize,
            opening / opening.length().max(1e-9),
        );
        Self {
            region,
            rim,
            grid: SpatialGrid::new(region.depth.area, REPULSION_RADIUS + NEIGHBOUR_MARGIN),
            stiffness: MIN_STIFFNESS + (MAX_STIFFNESS - MIN_STIFFNESS) * straightness,
            opening,
            particles: respaced(&particles),
        }
    }

    /// Runs one round of relaxation, with the growth force multiplied by `growth_scale`.
    pub fn run_round(&mut self, growth_scale: f64) {
        self.grid.clear();
        for (index, particle) in self.particles.iter().enumerate() {
            self.grid.insert(particle.at, (index, particle.at));
        }
        let particles: Vec<_> = self.particles.chunks(BATCH_SIZE).collect();
        let mut batches: Vec<(Vec<Surroundings>, Vec<u32>)> =
            parallel::map(particles.len(), |batch| {
                self.find_surroundings(batch * BATCH_SIZE, particles[batch])
            });
        for &rim_point in &self.rim {
            if let Some((particle, at)) = self
                .grid
                .near(rim_point, REPULSION_RADIUS + NEIGHBOUR_MARGIN)
                .copied()
                .min_by(|a, b| {
                    a.1.distance_squared(rim_point)
                        .total_cmp(&b.1.distance_squared(rim_point))
                })
            {
                let distance = (rim_point - at).length();
                batches[particle / BATCH_SIZE].0[particle % BATCH_SIZE].pull += (rim_point - at)
                    / distance.max(RIM_REST_DISTANCE)
                    * RIM_STRENGTH
                    * (distance - RIM_REST_DISTANCE).max(0.0);
            }
        }
        let mut positions: Vec<Point> = Vec::new();
        for _ in 0..STEPS_PER_ROUND {
            positions.clear();
            positions.extend(self.particles.iter().map(|particle| particle.at));
            let (stiffness, opening) = (self.stiffness, self.opening);
            parallel::chunks(&mut self.particles, BATCH_SIZE, |batch, particles| {
                let (surroundings, neighbours) = &batches[batch];
                for (index, (particle, around)) in
                    (batch * BATCH_SIZE..).zip(particles.iter_mut().zip(surroundings))
                {
                    let growth = if particle.is_bridge {
                        -BRIDGE_TENSION
                    } else {
                        GROWTH_STRENGTH * growth_scale
                    };
                    let line_force =
                        force_along_line(&positions, index, stiffness, growth, opening);
                    // The first particle is pinned, so that the line starts where it was asked to.
                    if index > 0 {
                        particle.advance(
                            line_force
                                + repulsion(
                                    &positions,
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

    /// Finds the surroundings and the neighbour list of a batch of particles, whose indices begin at `first`.
    fn find_surroundings(
        &self,
        first: usize,
        particles: &[Particle],
    ) -> (Vec<Surroundings>, Vec<u32>) {
        let mut neighbours = Vec::with_capacity(12 * particles.len());
        let find_surroundings = |(index, particle): (usize, &Particle)| {
            let from = neighbours.len();
            let is_near = |&(other, at): &(usize, Point)| {
                at.distance_squared(particle.at) < (REPULSION_RADIUS + NEIGHBOUR_MARGIN).powi(2)
                    && other.abs_diff(index) > EXCLUDED_NEIGHBOURS
            };
            self.grid
                .near(particle.at, REPULSION_RADIUS + NEIGHBOUR_MARGIN)
                .copied()
                .filter(is_near)
                .for_each(|(other, _)| neighbours.push(other as u32));
            let depth = self.region.depth.at(particle.at);
            let inwards = if depth < WALL_DEPTH + NEIGHBOUR_MARGIN {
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
        (
            (first..).zip(particles).map(find_surroundings).collect(),
            neighbours,
        )
    }
}

impl Particle {
    #[inline]
    fn advance(&mut self, force: Vec2, around: &Surroundings) {
        let depth = around.depth + around.inwards.dot(self.at - around.origin);
        let wall =
            WALL_STRENGTH * (WALL_DEPTH - depth).max(0.0) + (MIN_DEPTH - depth).max(0.0) / 2.0;
        let boundary_force = if self.is_bridge {
            Vec2::ZERO
        } else {
            around.inwards * wall + around.pull
        };
        self.velocity = self.velocity * INERTIA + force + boundary_force;
        self.velocity *= MAX_SPEED / self.velocity.length().max(MAX_SPEED);
        self.at += self.velocity;
    }
}

/// The total repulsive force on a particle at `at` from its neighbours.
#[inline]
fn repulsion(positions: &[Point], at: Point, neighbours: &[u32]) -> Vec2 {
    let push = |&other: &u32| {
        let away = at - positions[other as usize];
        let distance = away.length().max(1e-6);
        away * ((REPULSION_STRENGTH * (REPULSION_RADIUS - distance).max(0.0)
            + CORE_STRENGTH * (CORE_RADIUS - distance).max(0.0))
            / distance)
    };
    neighbours.iter().map(push).sum()
}

/// The force on a particle from the particles before and after it: bending, growth and steering.
#[inline]
fn force_along_line(
    positions: &[Point],
    index: usize,
    stiffness: f64,
    growth: f64,
    (steered_count, reading_direction): (usize, Vec2),
) -> Vec2 {
    let step = |from: usize| Some(*positions.get(from.checked_add(1)?)? - positions[from]);
    let [far_behind, behind, ahead, far_ahead] =
        [0, 1, 2, 3].map(|offset| (index + offset).checked_sub(2).and_then(step));
    let bend = |before: Option<Vec2>, after: Option<Vec2>| {
        before
            .zip(after)
            .map_or(Vec2::ZERO, |(before, after)| after - before)
    };
    let bending =
        (bend(behind, ahead) * 2.0 - bend(far_behind, behind) - bend(ahead, far_ahead)) * stiffness;
    // Growth pushes the last particle forwards, and makes the rest of the line bulge where it is bent.
    let growing = (behind.unwrap_or_default() - ahead.unwrap_or_default())
        * if ahead.is_none() {
            END_GROWTH_SCALE * growth.max(0.0)
        } else {
            growth
        };
    let steering = |step: Option<Vec2>, from: usize| {
        step.filter(|_| from < steered_count)
            .map_or(Vec2::ZERO, |step| {
                (reading_direction * PARTICLE_SPACING - step) * STEERING_STRENGTH
            })
    };
    // Growth alone would also bunch particles up along the line, so a force along the tangent evens them out.
    let (force, tangent) = (
        bending + growing + steering(behind, index.wrapping_sub(1)) - steering(ahead, index),
        behind.unwrap_or_default() + ahead.unwrap_or_default(),
    );
    let spacing_force = tangent
        * (bend(behind, ahead).dot(tangent) * 2.0 * growth.abs() / tangent.hypot2().max(1e-9));
    force + spacing_force
}

/// Resamples the particles at even distances along a smooth curve through them.
fn respaced(particles: &[Particle]) -> Vec<Particle> {
    let lengths: Vec<f64> = particles
        .windows(2)
        .map(|pair| (pair[1].at - pair[0].at).length())
        .collect();
    let total_length: f64 = lengths.iter().sum();
    let count = ((total_length / PARTICLE_SPACING).round() as usize).max(2);
    let (mut resampled, mut travelled) = (Vec::with_capacity(count + 1), 0.0);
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
        while resampled.len() < count
            && resampled.len() as f64 * total_length / (count as f64) < travelled + length
        {
            let share = (resampled.len() as f64 * total_length / count as f64 - travelled) / length;
            resampled.push(Particle {
                at: curve.eval(share),
                velocity: from.velocity.lerp(to.velocity, share),
                is_bridge: if share < 0.5 {
                    from.is_bridge
                } else {
                    to.is_bridge
                },
            });
        }
        travelled += length;
    }
    resampled.resize(count + 1, particles[particles.len() - 1]);
    resampled
}
