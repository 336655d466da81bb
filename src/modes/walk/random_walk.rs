//! The drunkard's walk. Its steps are never stored: they are drawn again from the seed whenever they
//! are needed, and only an index of fixed size is kept, so memory does not grow with the steps.

use crate::base::setting_name::STEPS;
use crate::base::{Direction, Progress, Result, Rng, Stream, grouped, parallel, refuse};

/// Over all walkers.
pub const MAX_STEPS: u64 = 10_000_000_000;
pub const MAX_WALKERS: u64 = 10_000;
/// About how many legs a long walk is cut into.
const LEGS: u64 = 1 << 16;
/// Two bits make a step.
const STEPS_PER_DRAW: u64 = 32;

/// East and south of the point of release.
pub type Site = [i32; 2];

/// A box of sites, with both corners inside it.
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
    fn moved(self, by: Site) -> Self {
        Self {
            low: add(self.low, by),
            high: add(self.high, by),
        }
    }

    pub fn meets(self, other: Self) -> bool {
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

/// Where some steps lead, and the box that they keep within.
#[derive(Clone, Copy, Default)]
struct Stride {
    end: Site,
    extent: Extent,
}

impl Stride {
    fn single(way: Direction) -> Self {
        let end = way.offset();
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
            extent: self.extent.union(next.extent.moved(self.end)),
        }
    }
}

/// A stretch of one walker's steps that can be replayed without those before it.
#[derive(Clone, Copy)]
pub struct Leg {
    pub walker: u32,
    /// How many steps the walker has already taken.
    pub age: u64,
    pub from: Site,
    pub extent: Extent,
}

pub struct RandomWalks {
    seed: u64,
    pub walkers: u32,
    /// Of each walker.
    pub steps: u64,
    pub leg_steps: u64,
    /// Youngest first.
    pub legs: Vec<Leg>,
    pub extent: Extent,
    /// The four steps that each byte stands for.
    strides: Box<[Stride; 256]>,
}

impl RandomWalks {
    pub fn release(seed: u64, walkers: u32, steps: u64, progress: &Progress) -> Result<Self> {
        let total = steps.saturating_mul(walkers.into());
        if total > MAX_STEPS {
            refuse!(
                "the walkers times their {STEPS} is {}, over the limit of {}; use fewer of either",
                grouped(total),
                grouped(MAX_STEPS)
            );
        }
        let strides = Box::new(std::array::from_fn(|byte| {
            (0..4).fold(Stride::default(), |sum, i| {
                sum.then(Stride::single(way_of(byte as u64 >> (2 * i))))
            })
        }));
        let leg_steps = total.div_ceil(LEGS).next_multiple_of(STEPS_PER_DRAW);
        let mut walk = Self {
            seed,
            walkers,
            steps,
            leg_steps,
            legs: Vec::new(),
            extent: Extent::default(),
            strides,
        };
        let mut legs: Vec<Leg> = (0..steps.div_ceil(leg_steps) * u64::from(walkers))
            .map(|i| Leg {
                walker: (i % u64::from(walkers)) as u32,
                age: i / u64::from(walkers) * leg_steps,
                from: [0, 0],
                extent: Extent::default(),
            })
            .collect();

        const BATCH: usize = 256;
        let task = progress.task("walking", legs.len().div_ceil(BATCH));
        let measure = |batch: &[Leg]| {
            task.advance().map(|()| {
                batch
                    .iter()
                    .map(|leg| walk.measure(leg))
                    .collect::<Vec<_>>()
            })
        };
        let batches: Vec<_> = legs.chunks(BATCH).collect();
        let measured = parallel::try_map(batches.len(), |batch| measure(batches[batch]))?;
        let mut places = vec![[0, 0]; walkers as usize];
        for (leg, stride) in legs.iter_mut().zip(measured.into_iter().flatten()) {
            let place = &mut places[leg.walker as usize];
            (leg.from, leg.extent) = (*place, stride.extent.moved(*place));
            *place = add(*place, stride.end);
            walk.extent = walk.extent.union(leg.extent);
        }
        walk.legs = legs;
        Ok(walk)
    }

    /// Calls `visit` with the bits of up to 32 steps at a time, and how many steps they are,
    /// for as much of the leg as lies within the walker's first `until` steps.
    #[inline]
    fn draws(&self, leg: &Leg, until: u64, mut visit: impl FnMut(u64, u64)) {
        let mut rng = Rng::numbered(self.seed, Stream::Drunkard, leg.walker.into());
        rng.skip(leg.age / STEPS_PER_DRAW);
        let steps = until.saturating_sub(leg.age).min(self.leg_steps);
        for _ in 0..steps / STEPS_PER_DRAW {
            visit(rng.bits(), STEPS_PER_DRAW);
        }
        visit(rng.bits(), steps % STEPS_PER_DRAW);
    }

    fn measure(&self, leg: &Leg) -> Stride {
        let mut sum = Stride::default();
        self.draws(leg, self.steps, |bits, steps| {
            for &byte in &bits.to_le_bytes()[..steps as usize / 4] {
                sum = sum.then(self.strides[byte as usize]);
            }
            for step in steps / 4 * 4..steps {
                sum = sum.then(Stride::single(way_of(bits >> (2 * step))));
            }
        });
        sum
    }

    /// Calls `visit` with the site that each step reaches, and its direction.
    #[inline]
    pub fn replay(&self, leg: &Leg, until: u64, mut visit: impl FnMut(Site, Direction)) {
        let mut site = leg.from;
        self.draws(leg, until, |bits, steps| {
            for way in (0..steps).map(|step| way_of(bits >> (2 * step))) {
                site = add(site, way.offset());
                visit(site, way);
            }
        });
    }

    /// Like [`Self::replay`], for every fourth step only.
    #[inline]
    pub fn skim(&self, leg: &Leg, until: u64, mut visit: impl FnMut(Site, Direction)) {
        let mut site = leg.from;
        self.draws(leg, until, |bits, steps| {
            for &byte in &bits.to_le_bytes()[..steps as usize / 4] {
                site = add(site, self.strides[byte as usize].end);
                visit(site, way_of(u64::from(byte >> 6)));
            }
        });
    }

    /// One walker's sites, from the point of release up to its `until`th step.
    pub fn trail(&self, walker: u32, until: u64) -> Vec<Site> {
        let mut trail = vec![[0, 0]];
        for leg in self
            .legs
            .iter()
            .skip(walker as usize)
            .step_by(self.walkers as usize)
        {
            self.replay(leg, until, |site, _| trail.push(site));
        }
        trail
    }

    pub fn total_steps(&self) -> u64 {
        self.steps * u64::from(self.walkers)
    }
}

#[inline]
fn way_of(bits: u64) -> Direction {
    Direction::ALL[(bits & 3) as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn release(seed: u64, walkers: u32, steps: u64) -> RandomWalks {
        RandomWalks::release(seed, walkers, steps, &Progress::default()).unwrap()
    }

    #[test]
    fn the_extent_is_exactly_that_of_the_trails() {
        for (seed, (walkers, steps)) in [(1, 1), (1, 3), (1, 33), (3, 1001), (2, 2_500_007)]
            .into_iter()
            .enumerate()
        {
            let walk = release(seed as u64, walkers, steps);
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
        let walk = release(9, 1, 400_000);
        let mut counts = [0i32; 4];
        walk.legs
            .iter()
            .for_each(|leg| walk.replay(leg, walk.steps, |_, way| counts[way as usize] += 1));
        assert!(
            counts.iter().all(|count| (count - 100_000).abs() < 1100),
            "{counts:?}"
        );
    }

    #[test]
    fn a_longer_walk_continues_a_shorter_one_and_keeps_no_more_legs() {
        let (short, long) = (release(4, 1, 1000), release(4, 1, 30_000_000));
        assert_eq!(short.trail(0, 1000), long.trail(0, 1000));
        assert!(long.legs.len() as u64 <= LEGS);
    }
}
