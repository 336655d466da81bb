//! Random walks on the square lattice. The steps are never stored: they are generated again from the seed whenever
//! they are needed. Only an index of fixed size is kept, so memory does not grow with the steps.

use crate::base::setting_name::STEPS;
use crate::base::{Direction, Progress, Result, Rng, Stream, parallel, refuse, with_commas};

/// The limit on the steps of all walkers together.
pub const MAX_STEPS: u64 = 10_000_000_000;
pub const MAX_WALKERS: u64 = 10_000;
/// About how many segments a long walk is cut into.
const SEGMENTS: u64 = 1 << 16;
/// The steps in one 64-bit random word, at two bits a step.
const STEPS_PER_WORD: u64 = 32;

/// A lattice point, in steps east and south of the start.
pub type Site = [i32; 2];

/// A bounding box of sites, which includes both corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    pub low: Site,
    pub high: Site,
}

impl Extent {
    #[inline]
    fn union(self, other: Self) -> Self {
        Self {
            low: [0, 1].map(|i| self.low[i].min(other.low[i])),
            high: [0, 1].map(|i| self.high[i].max(other.high[i])),
        }
    }

    #[inline]
    fn translated(self, offset: Site) -> Self {
        Self {
            low: add(self.low, offset),
            high: add(self.high, offset),
        }
    }

    pub fn intersects(self, other: Self) -> bool {
        (0..2).all(|i| self.low[i] <= other.high[i] && other.low[i] <= self.high[i])
    }

    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|i| (self.high[i] - self.low[i] + 1).max(0) as usize)
    }
}

#[inline]
fn add(a: Site, b: Site) -> Site {
    [a[0] + b[0], a[1] + b[1]]
}

/// The net offset of a run of steps, and the run's bounding box.
#[derive(Clone, Copy, Default)]
struct Displacement {
    end: Site,
    extent: Extent,
}

impl Displacement {
    fn single(direction: Direction) -> Self {
        let end = direction.offset();
        Self {
            end,
            extent: Extent {
                low: end,
                high: end,
            },
        }
    }

    #[inline]
    fn then(self, next: Self) -> Self {
        Self {
            end: add(self.end, next.end),
            extent: self.extent.union(next.extent.translated(self.end)),
        }
    }
}

/// A run of one walker's steps that can be replayed without the steps before it.
#[derive(Clone, Copy)]
pub struct Segment {
    pub walker: u32,
    /// How many steps the walker took before this segment.
    pub age: u64,
    pub from: Site,
    pub extent: Extent,
}

pub struct RandomWalks {
    seed: u64,
    pub walkers: u32,
    /// The number of steps of each walker.
    pub steps: u64,
    pub segment_steps: u64,
    /// The segments of all walkers, in order of age and then of walker.
    pub segments: Vec<Segment>,
    pub extent: Extent,
    /// The displacement of the four steps that each byte encodes.
    byte_displacements: Box<[Displacement; 256]>,
}

impl RandomWalks {
    pub fn generate(seed: u64, walkers: u32, steps: u64, progress: &Progress) -> Result<Self> {
        let total = steps.saturating_mul(walkers.into());
        if total > MAX_STEPS {
            refuse!(
                "the walkers times their {STEPS} is {}, over the limit of {}; use fewer of either",
                with_commas(total),
                with_commas(MAX_STEPS)
            );
        }
        let byte_displacements = Box::new(std::array::from_fn(|byte| {
            (0..4).fold(Displacement::default(), |sum, i| {
                sum.then(Displacement::single(direction_of(byte as u64 >> (2 * i))))
            })
        }));
        let segment_steps = total.div_ceil(SEGMENTS).next_multiple_of(STEPS_PER_WORD);
        let mut walk = Self {
            seed,
            walkers,
            steps,
            segment_steps,
            segments: Vec::new(),
            extent: Extent::default(),
            byte_displacements,
        };
        let mut segments: Vec<Segment> = (0..steps.div_ceil(segment_steps) * u64::from(walkers))
            .map(|i| Segment {
                walker: (i % u64::from(walkers)) as u32,
                age: i / u64::from(walkers) * segment_steps,
                from: [0, 0],
                extent: Extent::default(),
            })
            .collect();

        const BATCH: usize = 256;
        let task = progress.task("walking", segments.len().div_ceil(BATCH));
        let measure = |batch: &[Segment]| {
            task.advance().map(|()| {
                batch
                    .iter()
                    .map(|segment| walk.measure(segment))
                    .collect::<Vec<_>>()
            })
        };
        let batches: Vec<_> = segments.chunks(BATCH).collect();
        let measured = parallel::try_map(batches.len(), |batch| measure(batches[batch]))?;
        let mut positions = vec![[0, 0]; walkers as usize];
        for (segment, displacement) in segments.iter_mut().zip(measured.into_iter().flatten()) {
            let position = &mut positions[segment.walker as usize];
            (segment.from, segment.extent) = (*position, displacement.extent.translated(*position));
            *position = add(*position, displacement.end);
            walk.extent = walk.extent.union(segment.extent);
        }
        walk.segments = segments;
        Ok(walk)
    }

    /// Calls `visit` with the bits of up to 32 steps at a time, and the number of those steps, for the part of the
    /// segment that lies within the walker's first `until` steps.
    #[inline]
    fn for_each_word(&self, segment: &Segment, until: u64, mut visit: impl FnMut(u64, u64)) {
        let mut rng = Rng::numbered(self.seed, Stream::Drunkard, segment.walker.into());
        rng.skip(segment.age / STEPS_PER_WORD);
        let steps = until.saturating_sub(segment.age).min(self.segment_steps);
        for _ in 0..steps / STEPS_PER_WORD {
            visit(rng.bits(), STEPS_PER_WORD);
        }
        visit(rng.bits(), steps % STEPS_PER_WORD);
    }

    fn measure(&self, segment: &Segment) -> Displacement {
        let mut sum = Displacement::default();
        self.for_each_word(segment, self.steps, |bits, steps| {
            for &byte in &bits.to_le_bytes()[..steps as usize / 4] {
                sum = sum.then(self.byte_displacements[byte as usize]);
            }
            for step in steps / 4 * 4..steps {
                sum = sum.then(Displacement::single(direction_of(bits >> (2 * step))));
            }
        });
        sum
    }

    /// Calls `visit` with the site that each step reaches, and the step's direction.
    #[inline]
    pub fn replay(&self, segment: &Segment, until: u64, mut visit: impl FnMut(Site, Direction)) {
        let mut site = segment.from;
        self.for_each_word(segment, until, |bits, steps| {
            for direction in (0..steps).map(|step| direction_of(bits >> (2 * step))) {
                site = add(site, direction.offset());
                visit(site, direction);
            }
        });
    }

    /// Like [`Self::replay`], for every fourth step only.
    #[inline]
    pub fn replay_every_fourth(
        &self,
        segment: &Segment,
        until: u64,
        mut visit: impl FnMut(Site, Direction),
    ) {
        let mut site = segment.from;
        self.for_each_word(segment, until, |bits, steps| {
            for &byte in &bits.to_le_bytes()[..steps as usize / 4] {
                site = add(site, self.byte_displacements[byte as usize].end);
                visit(site, direction_of(u64::from(byte >> 6)));
            }
        });
    }

    /// One walker's sites, from the start up to step `until`.
    pub fn trail(&self, walker: u32, until: u64) -> Vec<Site> {
        let mut trail = vec![[0, 0]];
        for segment in self
            .segments
            .iter()
            .skip(walker as usize)
            .step_by(self.walkers as usize)
        {
            self.replay(segment, until, |site, _| trail.push(site));
        }
        trail
    }

    pub fn total_steps(&self) -> u64 {
        self.steps * u64::from(self.walkers)
    }
}

#[inline]
fn direction_of(bits: u64) -> Direction {
    Direction::ALL[(bits & 3) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn generate(seed: u64, walkers: u32, steps: u64) -> RandomWalks {
        RandomWalks::generate(seed, walkers, steps, &Progress::default()).unwrap()
    }

    #[test]
    fn the_extent_is_exactly_that_of_the_trails() {
        for (seed, (walkers, steps)) in [(1, 1), (1, 3), (1, 33), (3, 1001), (2, 2_500_007)]
            .into_iter()
            .enumerate()
        {
            let walk = generate(seed as u64, walkers, steps);
            let mut extent = Extent::default();
            for trail in (0..walkers).map(|walker| walk.trail(walker, steps)) {
                assert_eq!(trail.len() as u64, steps + 1);
                assert!(
                    trail
                        .windows(2)
                        .all(|p| (p[0][0] - p[1][0]).abs() + (p[0][1] - p[1][1]).abs() == 1)
                );
                extent = trail.iter().fold(extent, |sum, &site| {
                    sum.union(Extent {
                        low: site,
                        high: site,
                    })
                });
            }
            assert_eq!(walk.extent, extent);
        }
    }

    #[test]
    fn the_four_directions_are_equally_likely() {
        let walk = generate(9, 1, 400_000);
        let mut counts = [0i32; 4];
        walk.segments.iter().for_each(|segment| {
            walk.replay(segment, walk.steps, |_, direction| {
                counts[direction as usize] += 1
            })
        });
        assert!(
            counts.iter().all(|count| (count - 100_000).abs() < 1100),
            "{counts:?}"
        );
    }

    #[test]
    fn a_longer_walk_continues_a_shorter_one_with_a_bounded_number_of_segments() {
        let (short, long) = (generate(4, 1, 1000), generate(4, 1, 30_000_000));
        assert_eq!(short.trail(0, 1000), long.trail(0, 1000));
        assert!(long.segments.len() as u64 <= SEGMENTS);
    }
}
