//! The forces on a line's particles, computed for eight consecutive particles at a time with vector instructions.
//!
//! Only exactly rounded operations are used, in a fixed order, so that every processor gives the same line.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};
use kurbo::Vec2;

/// The number of particles in a block.
pub const LANES: usize = 8;
const LANE_INDICES: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
/// The distance within which strands repel each other, in pitches.
pub const REPULSION_RADIUS: f32 = 1.22;
/// The repulsion between two particles, for each unit of their overlap, which is the square of [`REPULSION_RADIUS`] less
/// the square of their distance. Squares are used since they need no root.
const REPULSION_STRENGTH: f32 = 0.0078;
/// The additional repulsion for the seventh power of the overlap. It takes over within about 0.86 pitches, and keeps
/// strands from crossing.
const CORE_STRENGTH: f32 = 0.03;
/// Particles whose indices differ by no more than this do not repel each other.
const EXCLUDED_NEIGHBOURS: usize = 4;
/// The depth inside the shape within which the outline repels particles, in pitches.
pub const WALL_DEPTH: f32 = 0.52;
/// The outline's repulsive force per pitch of overlap within [`WALL_DEPTH`].
const WALL_STRENGTH: f32 = 0.14;
/// The depth within which a much stronger force keeps particles off the outline, in pitches.
const MIN_DEPTH: f32 = 0.3;
/// The outline's additional force per pitch of overlap within [`MIN_DEPTH`].
const MIN_DEPTH_STRENGTH: f32 = 0.5;
/// The share of its velocity that a particle keeps from one step to the next.
const INERTIA: f32 = 0.8;
/// The furthest that a particle moves in one step, in pitches.
const MAX_SPEED: f32 = 0.045;
/// The number of particles on each side of a particle that its bending force depends on.
const BENDING_REACH: usize = 2;

/// One vector for each particle of a block: first the x of each, and then the y.
#[derive(Clone, Copy, Default)]
pub struct Vectors([[f32; LANES]; 2]);

impl Vectors {
    #[inline]
    pub fn from_fn(vector: impl Fn(usize) -> Vec2) -> Self {
        let mut vectors = Self::default();
        for lane in 0..LANES {
            [vectors.0[0][lane], vectors.0[1][lane]] =
                [vector(lane).x as f32, vector(lane).y as f32];
        }
        vectors
    }

    /// The least x and y, and then the greatest.
    #[inline]
    pub fn bounds(&self) -> [f32; 4] {
        let least = |axis: usize| {
            self.0[axis].iter().fold(
                f32::MAX,
                |least, &value| if value < least { value } else { least },
            )
        };
        let most = |axis: usize| {
            self.0[axis].iter().fold(
                f32::MIN,
                |most, &value| if value > most { value } else { most },
            )
        };
        [least(0), least(1), most(0), most(1)]
    }

    #[inline]
    pub fn lane(&self, lane: usize) -> [f32; 2] {
        [self.0[0][lane], self.0[1][lane]]
    }

    pub fn add_to_lane(&mut self, lane: usize, [x, y]: [f32; 2]) {
        self.0[0][lane] += x;
        self.0[1][lane] += y;
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> [f32x8<S>; 2] {
        [
            f32x8::load_array(simd, self.0[0]),
            f32x8::load_array(simd, self.0[1]),
        ]
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, [x, y]: [f32x8<S>; 2]) {
        x.store_slice(&mut self.0[0]);
        y.store_slice(&mut self.0[1]);
    }
}

/// The x and the y of every particle at the start of a step. The line is continued straight past both ends, so that
/// its ends need no bending force of their own.
#[derive(Default)]
pub struct Positions([Vec<f32>; 2]);

impl Positions {
    /// Copies the positions of the first `count` particles out of their blocks.
    pub fn gather<'a>(&mut self, blocks: impl Iterator<Item = &'a Block> + Clone, count: usize) {
        for (axis, values) in self.0.iter_mut().enumerate() {
            values.clear();
            values.resize(BENDING_REACH, 0.0);
            blocks
                .clone()
                .for_each(|block| values.extend_from_slice(&block.at.0[axis]));
            values.resize(values.len() + BENDING_REACH, 0.0);
            for index in (0..BENDING_REACH).rev() {
                values[index] = 2.0 * values[index + 1] - values[index + 2];
            }
            for index in BENDING_REACH + count..values.len() {
                values[index] = 2.0 * values[index - 1] - values[index - 2];
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> [f32; 2] {
        [
            self.0[0][index + BENDING_REACH],
            self.0[1][index + BENDING_REACH],
        ]
    }
}

/// Eight consecutive particles, with the influences on them that are found once per round.
#[derive(Default)]
pub struct Block {
    /// The index of the first particle in the line.
    pub first: usize,
    pub at: Vectors,
    pub velocity: Vectors,
    /// The total force from the rim points that attract each particle.
    pub pull: Vectors,
    /// The positions at the start of the round.
    pub origin: Vectors,
    /// The depth inside the shape at `origin`, in pitches.
    pub depth: [f32; LANES],
    /// The gradient of the depth at `origin`, or zero where the outline does not repel the particle.
    pub inwards: Vectors,
    /// The strength of the force that lengthens the line. A negative value is a tension.
    pub growth: [f32; LANES],
    /// 1 for a particle that may move, and 0 for one that is pinned.
    pub mobility: [f32; LANES],
    /// The ranges in the neighbour list of the particles that may repel any of this block's: those of the two adjacent
    /// blocks and of this one, and those of all others.
    pub neighbours: [Range<usize>; 2],
}

impl Block {
    /// Adds a force to one particle for the next step only.
    pub fn push(&mut self, lane: usize, force: [f32; 2]) {
        self.velocity
            .add_to_lane(lane, force.map(|part| part / INERTIA));
    }

    /// Moves the particles by one step.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        positions: &Positions,
        neighbours: &[u32],
        stiffness: f32,
    ) {
        let ([x, y], velocity) = (self.at.load(simd), self.velocity.load(simd));
        let along = self.force_along_line(simd, positions, stiffness);
        let repulsion = self.repulsion(simd, positions, neighbours);
        let boundary = self.boundary_force(simd);
        let dx = velocity[0] * INERTIA + along[0] + repulsion[0] + boundary[0];
        let dy = velocity[1] * INERTIA + along[1] + repulsion[1] + boundary[1];
        let limit = f32x8::load_array(simd, self.mobility) * MAX_SPEED
            / (dx * dx + dy * dy).sqrt().max(MAX_SPEED);
        let (dx, dy) = (dx * limit, dy * limit);
        self.velocity.store([dx, dy]);
        self.at.store([x + dx, y + dy]);
    }

    /// The total repulsive force from the neighbours.
    #[inline(always)]
    fn repulsion<S: Simd>(
        &self,
        simd: S,
        positions: &Positions,
        neighbours: &[u32],
    ) -> [f32x8<S>; 2] {
        let (at, zero) = (self.at.load(simd), f32x8::splat(simd, 0.0));
        let mut total = [zero; 2];
        for &other in &neighbours[self.neighbours[0].clone()] {
            let [x, y] = repulsion_from(positions.at(other as usize), at);
            let is_repelled = are_apart(simd, self.first, other as usize);
            total = [
                total[0] + is_repelled.select(x, zero),
                total[1] + is_repelled.select(y, zero),
            ];
        }
        for &other in &neighbours[self.neighbours[1].clone()] {
            let [x, y] = repulsion_from(positions.at(other as usize), at);
            total = [total[0] + x, total[1] + y];
        }
        total
    }

    /// The force from the outline and the rim points.
    #[inline(always)]
    fn boundary_force<S: Simd>(&self, simd: S) -> [f32x8<S>; 2] {
        let (at, origin) = (self.at.load(simd), self.origin.load(simd));
        let (inwards, pull) = (self.inwards.load(simd), self.pull.load(simd));
        let depth = f32x8::load_array(simd, self.depth)
            + inwards[0] * (at[0] - origin[0])
            + inwards[1] * (at[1] - origin[1]);
        let wall = (-depth + WALL_DEPTH).max(0.0) * WALL_STRENGTH
            + (-depth + MIN_DEPTH).max(0.0) * MIN_DEPTH_STRENGTH;
        [inwards[0] * wall + pull[0], inwards[1] * wall + pull[1]]
    }

    /// The force from the particles before and after each particle: bending, growth and even spacing.
    #[inline(always)]
    fn force_along_line<S: Simd>(
        &self,
        simd: S,
        positions: &Positions,
        stiffness: f32,
    ) -> [f32x8<S>; 2] {
        let [bend_x, bending_x, tangent_x] = differences(simd, &positions.0[0][self.first..]);
        let [bend_y, bending_y, tangent_y] = differences(simd, &positions.0[1][self.first..]);
        let growth = f32x8::load_array(simd, self.growth);
        // Growth makes the line bulge where it is bent. Alone it would also bunch particles up along the line, so a
        // force along the tangent evens them out.
        let spacing = (bend_x * tangent_x + bend_y * tangent_y) * 2.0 * growth.abs()
            / (tangent_x * tangent_x + tangent_y * tangent_y).max(1e-9);
        [
            bending_x * stiffness - bend_x * growth + tangent_x * spacing,
            bending_y * stiffness - bend_y * growth + tangent_y * spacing,
        ]
    }
}

/// Whether each particle of the block that begins at `first` is far enough along the line from `other` to repel it.
#[inline(always)]
pub fn are_apart<S: Simd>(simd: S, first: usize, other: usize) -> mask32x8<S> {
    let offset = (first as i32 - other as i32) as f32;
    (f32x8::load_array(simd, LANE_INDICES) + offset)
        .abs()
        .simd_gt(EXCLUDED_NEIGHBOURS as f32)
}

#[inline(always)]
fn repulsion_from<S: Simd>([other_x, other_y]: [f32; 2], [x, y]: [f32x8<S>; 2]) -> [f32x8<S>; 2] {
    let (dx, dy) = (x - other_x, y - other_y);
    let overlap =
        (f32x8::splat(x.simd, REPULSION_RADIUS * REPULSION_RADIUS) - dx * dx - dy * dy).max(0.0);
    let cube = overlap * overlap * overlap;
    let scale = overlap * (cube * cube * CORE_STRENGTH + REPULSION_STRENGTH);
    [dx * scale, dy * scale]
}

/// The second difference, the negated fourth difference and the central difference of one coordinate along the line.
/// `values` begins [`BENDING_REACH`] particles before the block.
#[inline(always)]
fn differences<S: Simd>(simd: S, values: &[f32]) -> [f32x8<S>; 3] {
    let values = &values[..LANES + 2 * BENDING_REACH];
    let far_behind = f32x8::from_slice(simd, &values[..LANES]);
    let behind = f32x8::from_slice(simd, &values[1..][..LANES]);
    let here = f32x8::from_slice(simd, &values[2..][..LANES]);
    let ahead = f32x8::from_slice(simd, &values[3..][..LANES]);
    let far_ahead = f32x8::from_slice(simd, &values[4..]);
    let steps = [
        behind - far_behind,
        here - behind,
        ahead - here,
        far_ahead - ahead,
    ];
    let bend = steps[2] - steps[1];
    [
        bend,
        bend * 2.0 - (steps[1] - steps[0]) - (steps[3] - steps[2]),
        steps[1] + steps[2],
    ]
}
