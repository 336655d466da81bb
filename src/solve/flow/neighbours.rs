//! Finding the particles of a line that are near each other. The grid holds whole blocks of particles, and a block's
//! eight distances are measured at once.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use kurbo::{Point, Rect};

use super::forces::{LANES, Vectors, are_apart};
use super::{PARTICLE_SPACING, Particle};
use crate::base::SpatialGrid;

/// The furthest that a block's particle can be from the block's middle one, in pitches. Resampling can leave particles
/// a little more than [`PARTICLE_SPACING`] apart.
pub const BLOCK_REACH: f64 = (LANES / 2) as f64 * PARTICLE_SPACING * 1.1;

pub struct BlockGrid {
    radius: f64,
    /// The number of each block, under the position of its middle particle.
    grid: SpatialGrid<u32>,
    /// Each block's positions. Spare lanes of the last block repeat the last particle.
    pub positions: Vec<Vectors>,
    /// Each block's least x and y, and its greatest.
    bounds: Vec<[f32; 4]>,
    particle_count: usize,
}

impl BlockGrid {
    /// An empty grid for finding the particles within `radius` of a place in `area`.
    pub fn new(area: Rect, radius: f64) -> Self {
        Self {
            radius,
            grid: SpatialGrid::new(area, radius + BLOCK_REACH),
            positions: Vec::new(),
            bounds: Vec::new(),
            particle_count: 0,
        }
    }

    pub fn fill(&mut self, particles: &[Particle]) {
        self.grid.clear();
        self.positions.clear();
        self.bounds.clear();
        self.particle_count = particles.len();
        for (number, block) in (0..).zip(particles.chunks(LANES)) {
            let positions = Vectors::from_fn(|lane| block[lane.min(block.len() - 1)].at.to_vec2());
            self.grid.insert(block[block.len() / 2].at, number);
            self.bounds.push(positions.bounds());
            self.positions.push(positions);
        }
    }

    /// Fills `found` with the number of each block that may have a particle within the radius of the box `bounds`.
    #[inline(always)]
    fn blocks_near(&self, bounds: [f32; 4], found: &mut Vec<u32>) {
        let radius = self.radius as f32;
        let [left, top, right, bottom] = [
            bounds[0] - radius,
            bounds[1] - radius,
            bounds[2] + radius,
            bounds[3] + radius,
        ];
        found.clear();
        self.grid
            .within(
                Rect::new(left.into(), top.into(), right.into(), bottom.into()).inset(BLOCK_REACH),
            )
            .for_each(|&number| found.push(number));
        // Every block is written, and the count moves on only past one that is near, since a branch could not be predicted.
        let mut count = 0;
        for index in 0..found.len() {
            let [x0, y0, x1, y1] = self.bounds[found[index] as usize];
            found[count] = found[index];
            count += usize::from((x0 < right) & (x1 > left) & (y0 < bottom) & (y1 > top));
        }
        found.truncate(count);
    }

    #[inline(always)]
    fn squared_distances<S: Simd>(
        &self,
        simd: S,
        block: usize,
        [from_x, from_y]: [f32; 2],
    ) -> f32x8<S> {
        let [x, y] = self.positions[block].load(simd);
        (x - from_x) * (x - from_x) + (y - from_y) * (y - from_y)
    }

    /// Appends to `neighbours` the particles that may repel any particle of a block, and returns the two ranges that
    /// [`super::forces::Block::neighbours`] describes. `scratch` is only working memory.
    #[inline(always)]
    pub fn find_neighbours<S: Simd>(
        &self,
        simd: S,
        block: usize,
        neighbours: &mut Vec<u32>,
        scratch: &mut Vec<u32>,
    ) -> [std::ops::Range<usize>; 2] {
        let (own, limit, from) = (
            &self.positions[block],
            (self.radius * self.radius) as f32,
            neighbours.len(),
        );
        for other in block.saturating_sub(1)..self.positions.len().min(block + 2) {
            let mut lanes = 0;
            for lane in 0..LANES {
                let is_near = self
                    .squared_distances(simd, other, own.lane(lane))
                    .simd_lt(limit);
                lanes |=
                    (is_near & are_apart(simd, other * LANES, block * LANES + lane)).to_bitmask();
            }
            self.append(other, lanes, neighbours);
        }
        let middle = neighbours.len();
        self.blocks_near(self.bounds[block], scratch);
        for other in scratch
            .iter()
            .map(|&other| other as usize)
            .filter(|other| other.abs_diff(block) > 1)
        {
            // The particles between these are so close to them that they would add hardly a neighbour.
            let mut nearest = self.squared_distances(simd, other, own.lane(0));
            for lane in [2, 5, LANES - 1] {
                nearest = nearest.min(self.squared_distances(simd, other, own.lane(lane)));
            }
            self.append(other, nearest.simd_lt(limit).to_bitmask(), neighbours);
        }
        [from..middle, middle..neighbours.len()]
    }

    /// Appends the index of each of a block's particles whose bit is set in `lanes`.
    #[inline(always)]
    fn append(&self, block: usize, lanes: u64, neighbours: &mut Vec<u32>) {
        let lanes = lanes & ((1 << (self.particle_count - block * LANES).min(LANES)) - 1);
        let (mut indices, mut count) = ([0; LANES], 0);
        for lane in 0..LANES {
            indices[count % LANES] = (block * LANES + lane) as u32;
            count += (lanes >> lane & 1) as usize;
        }
        neighbours.extend_from_slice(&indices);
        neighbours.truncate(neighbours.len() - LANES + count);
    }

    /// The index of the particle that is nearest to a point, if it is within about the radius.
    #[inline(always)]
    pub fn nearest<S: Simd>(&self, simd: S, point: Point, scratch: &mut Vec<u32>) -> Option<usize> {
        let [x, y] = [point.x as f32, point.y as f32];
        let (mut least, mut nearest) = (f32::MAX, None);
        self.blocks_near([x, y, x, y], scratch);
        for &block in scratch.iter() {
            let distances = self.squared_distances(simd, block as usize, [x, y]);
            let minimum = distances.reduce_min();
            if minimum < least {
                let lane = distances.simd_eq(minimum).to_bitmask().trailing_zeros() as usize;
                (least, nearest) = (minimum, Some(block as usize * LANES + lane));
            }
        }
        nearest
    }
}
