//! Relaxes a line until its strands are evenly spaced. The strands repel each other, and the line resists bending and
//! grows wherever there is room, after Pedersen and Singh's organic labyrinths (2006).

use fearless_simd::{Level, dispatch};
use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::forces::{Block, LANES, Positions, REPULSION_RADIUS, Vectors, WALL_DEPTH};
use super::neighbours::{BLOCK_REACH, BlockGrid};
use super::region::Region;
use super::{PARTICLE_SPACING, Particle};
use crate::base::{Grid, Mask, parallel};

/// The strength of the force that lengthens the line. Repulsion balances it when the strands are one pitch apart.
const GROWTH_STRENGTH: f64 = 0.062;
/// The growth force at the line's end, relative to elsewhere. At full strength the end would dig into the strand that
/// it meets.
const END_GROWTH_SCALE: f64 = 0.55;
/// The resistance to bending at straightness 0.
const MIN_STIFFNESS: f64 = 0.08;
/// The resistance to bending at straightness 1.
const MAX_STIFFNESS: f64 = 0.15;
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
/// The number of steps after which the line is resampled and the neighbour lists are rebuilt.
const STEPS_PER_ROUND: usize = 8;
/// The distance added to the radius of the neighbour search, in pitches, because particles move during a round.
const NEIGHBOUR_MARGIN: f64 = 0.2;
/// The radius of the neighbour search, in pitches.
const SEARCH_RADIUS: f64 = REPULSION_RADIUS as f64 + NEIGHBOUR_MARGIN;
/// The depth from which a particle cannot come near the outline within a round, in pitches.
const MAX_REPELLED_DEPTH: f64 = WALL_DEPTH as f64 + NEIGHBOUR_MARGIN;
/// The number of blocks in one parallel batch. Fewer are not worth a second thread.
const BATCH_BLOCKS: usize = 256;

pub struct Relaxer<'a> {
    region: &'a Region,
    /// Points just inside the shape's outline, at [`RIM_DEPTH`].
    rim: Vec<Point>,
    /// For each square pitch of the depth field, whether the outline may repel a block whose middle is there.
    near_outline: Mask,
    /// The particles' positions at the start of the round.
    grid: BlockGrid,
    stiffness: f64,
    /// The number of particles at the start of the line that are steered, and the unit vector that they follow.
    opening: (usize, Vec2),
    batches: Vec<Batch>,
    positions: Positions,
    level: Level,
    pub particles: Vec<Particle>,
}

/// Consecutive blocks that one thread moves, with the neighbour list that they share.
#[derive(Default)]
struct Batch {
    blocks: Vec<Block>,
    neighbours: Vec<u32>,
}

fn narrow(vector: Vec2) -> [f32; 2] {
    [vector.x as f32, vector.y as f32]
}

fn widen([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(x.into(), y.into())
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
        let area = region.depth.area;
        let squares = Grid {
            cols: area.width() as u32 + 1,
            rows: area.height() as u32 + 1,
        };
        // The depth changes by at most the distance moved, and no point of a square is a pitch from its centre.
        let is_near_outline = |[x, y]: [u32; 2]| {
            region
                .depth
                .at(area.origin() + (f64::from(x) + 0.5, f64::from(y) + 0.5))
                < MAX_REPELLED_DEPTH + BLOCK_REACH + 1.0
        };
        Self {
            region,
            rim,
            near_outline: Mask::from_fn(squares, is_near_outline),
            grid: BlockGrid::new(region.depth.area, SEARCH_RADIUS),
            stiffness: MIN_STIFFNESS + (MAX_STIFFNESS - MIN_STIFFNESS) * straightness,
            opening,
            batches: Vec::new(),
            positions: Positions::default(),
            level: Level::new(),
            particles: respaced(&particles),
        }
    }

    /// Runs one round of relaxation, with the growth force multiplied by `growth_scale`.
    pub fn run_round(&mut self, growth_scale: f64) {
        let growth = GROWTH_STRENGTH * growth_scale;
        self.prepare_blocks(growth);
        self.attract_to_rim();
        for _ in 0..STEPS_PER_ROUND {
            self.positions.gather(
                self.batches.iter().flat_map(|batch| &batch.blocks),
                self.particles.len(),
            );
            self.push_ends(growth);
            let (positions, stiffness, level) =
                (&self.positions, self.stiffness as f32, self.level);
            parallel::chunks(&mut self.batches, 1, |_, batch| {
                let Batch { blocks, neighbours } = &mut batch[0];
                for block in blocks {
                    dispatch!(level, simd => block.advance(simd, positions, neighbours, stiffness));
                }
            });
        }
        let blocks = self.batches.iter().flat_map(|batch| &batch.blocks);
        for (particles, block) in self.particles.chunks_mut(LANES).zip(blocks) {
            for (lane, particle) in particles.iter_mut().enumerate() {
                particle.at = widen(block.at.lane(lane)).to_point();
                particle.velocity = widen(block.velocity.lane(lane));
            }
        }
        self.particles = respaced(&self.particles);
    }

    /// Groups the particles into blocks, and finds each block's neighbours and its place relative to the outline.
    fn prepare_blocks(&mut self, growth: f64) {
        self.grid.fill(&self.particles);
        let (grid, region, near_outline, level) =
            (&self.grid, self.region, &self.near_outline, self.level);
        let particles: Vec<_> = self.particles.chunks(BATCH_BLOCKS * LANES).collect();
        self.batches.resize_with(particles.len(), Batch::default);
        parallel::chunks(&mut self.batches, 1, |number, batch| {
            let Batch { blocks, neighbours } = &mut batch[0];
            blocks.clear();
            neighbours.clear();
            let mut scratch = Vec::new();
            for (number, particles) in
                (number * BATCH_BLOCKS..).zip(particles[number].chunks(LANES))
            {
                let mut block =
                    new_block(number * LANES, particles, grid.positions[number], growth);
                block.neighbours = dispatch!(level, simd => grid.find_neighbours(simd, number, neighbours, &mut scratch));
                let middle = particles[particles.len() / 2].at - region.depth.area.origin();
                if near_outline.has([middle.x as u32, middle.y as u32]) {
                    measure_depths(&mut block, particles, region);
                }
                blocks.push(block);
            }
        });
    }

    /// The block that holds the particle at `index`, and the particle's lane in it.
    fn block_of(&mut self, index: usize) -> (&mut Block, usize) {
        let number = index / LANES;
        (
            &mut self.batches[number / BATCH_BLOCKS].blocks[number % BATCH_BLOCKS],
            index % LANES,
        )
    }

    fn attract_to_rim(&mut self) {
        let mut scratch = Vec::new();
        for number in 0..self.rim.len() {
            let rim_point = self.rim[number];
            let Some(index) =
                dispatch!(self.level, simd => self.grid.nearest(simd, rim_point, &mut scratch))
            else {
                continue;
            };
            let offset = rim_point - self.particles[index].at;
            let distance = offset.length();
            if distance > RIM_REST_DISTANCE && !self.particles[index].is_bridge {
                let (block, lane) = self.block_of(index);
                block.pull.add_to_lane(
                    lane,
                    narrow(offset / distance * RIM_STRENGTH * (distance - RIM_REST_DISTANCE)),
                );
            }
        }
    }

    /// Applies the forces that act only on the line's ends: steering at its start, and growth at its last particle.
    fn push_ends(&mut self, growth: f64) {
        let (last, (steered_count, reading_direction)) = (self.particles.len() - 1, self.opening);
        for index in 0..steered_count.min(last) {
            let force =
                (reading_direction * PARTICLE_SPACING - self.step_from(index)) * STEERING_STRENGTH;
            self.push(index, -force);
            self.push(index + 1, force);
        }
        if !self.particles[last].is_bridge {
            self.push(
                last,
                self.step_from(last - 1) * END_GROWTH_SCALE * growth.max(0.0),
            );
        }
    }

    /// The vector from the particle at `index` to the next.
    fn step_from(&self, index: usize) -> Vec2 {
        widen(self.positions.at(index + 1)) - widen(self.positions.at(index))
    }

    fn push(&mut self, index: usize, force: Vec2) {
        let (block, lane) = self.block_of(index);
        block.push(lane, narrow(force));
    }
}

/// Makes a block of up to [`LANES`] particles, whose indices begin at `first`. Spare lanes repeat the last particle.
fn new_block(first: usize, particles: &[Particle], at: Vectors, growth: f64) -> Block {
    let particle = |lane: usize| &particles[lane.min(particles.len() - 1)];
    Block {
        first,
        at,
        origin: at,
        velocity: Vectors::from_fn(|lane| particle(lane).velocity),
        growth: std::array::from_fn(|lane| if particle(lane).is_bridge { -BRIDGE_TENSION } else { growth } as f32),
        // The first particle is pinned, so that the line starts where it was asked to.
        mobility: std::array::from_fn(|lane| f32::from(first + lane > 0)),
        ..Block::default()
    }
}

fn measure_depths(block: &mut Block, particles: &[Particle], region: &Region) {
    for (lane, particle) in particles.iter().enumerate() {
        let depth = region.depth.at(particle.at);
        if depth < MAX_REPELLED_DEPTH && !particle.is_bridge {
            block.depth[lane] = depth as f32;
            block
                .inwards
                .add_to_lane(lane, narrow(region.inwards(particle.at)));
        }
    }
}

/// Resamples the particles at even distances along a smooth curve through them.
fn respaced(particles: &[Particle]) -> Vec<Particle> {
    let lengths: Vec<f64> = particles
        .windows(2)
        .map(|pair| (pair[1].at - pair[0].at).length())
        .collect();
    let total_length: f64 = lengths.iter().sum();
    let count = ((total_length / PARTICLE_SPACING).round() as usize).max(2);
    let (mut resampled, spacing) = (Vec::with_capacity(count + 1), total_length / count as f64);
    // The next particle is `ahead` of the start of the current segment.
    let mut ahead = 0.0;
    for (index, &length) in lengths.iter().enumerate() {
        let (from, to) = (&particles[index], &particles[index + 1]);
        let before = index
            .checked_sub(1)
            .map_or_else(|| to.at.lerp(from.at, 2.0), |before| particles[before].at);
        let after = particles
            .get(index + 2)
            .map_or_else(|| from.at.lerp(to.at, 2.0), |after| after.at);
        let curve = CubicBez::new(
            from.at,
            from.at + (to.at - before) * (1.0 / 6.0),
            to.at - (after - from.at) * (1.0 / 6.0),
            to.at,
        );
        while ahead < length && resampled.len() < count {
            let share = ahead / length;
            resampled.push(Particle {
                at: curve.eval(share),
                velocity: from.velocity.lerp(to.velocity, share),
                is_bridge: if share < 0.5 {
                    from.is_bridge
                } else {
                    to.is_bridge
                },
            });
            ahead += spacing;
        }
        ahead -= length;
    }
    resampled.resize(count + 1, particles[particles.len() - 1]);
    resampled
}
