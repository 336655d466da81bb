//! Counts the visits to a part of the lattice, by replaying the segments that pass through that part.

use crate::base::Direction;
use crate::modes::walk::random_walk::{Extent, RandomWalks, Site};

#[derive(Clone, Copy)]
pub struct Bin {
    pub count: u32,
    /// The direction of the last step into the bin.
    pub direction: Direction,
    /// The sum of the visits' ages, in steps.
    ages: f64,
}

/// Square bins, each `1 << shift` sites wide.
pub struct Visits {
    /// The area that is counted, in bins.
    pub extent: Extent,
    pub bins: Vec<Bin>,
    /// The factor that converts a bin's count to visits per site.
    per_site: f64,
    steps: f64,
}

impl Visits {
    pub fn count(walk: &RandomWalks, until: u64, extent: Extent, shift: u32) -> Self {
        let [cols, rows] = extent.size();
        let mut bins = vec![
            Bin {
                count: 0,
                direction: Direction::East,
                ages: 0.0
            };
            cols * rows
        ];
        let sites = Extent {
            low: extent.low.map(|bin| bin << shift),
            high: extent.high.map(|bin| ((bin + 1) << shift) - 1),
        };
        // In a wide bin, counting every fourth step is as accurate as counting all of them.
        let stride = if shift >= 2 { 4.0 } else { 1.0 };
        let mut visit = |[x, y]: Site, direction, age| {
            let (col, row) = (
                ((x >> shift) - extent.low[0]) as usize,
                ((y >> shift) - extent.low[1]) as usize,
            );
            if col < cols && row < rows {
                let bin = &mut bins[row * cols + col];
                *bin = Bin {
                    count: bin.count.saturating_add(1),
                    direction,
                    ages: bin.ages + age,
                };
            }
        };
        visit([0, 0], Direction::East, 0.0);
        for segment in walk
            .segments
            .iter()
            .take_while(|segment| segment.age < until)
            .filter(|segment| segment.extent.intersects(sites))
        {
            let mut age = segment.age as f64;
            let step = |site, direction| {
                age += stride;
                visit(site, direction, age);
            };
            if shift >= 2 {
                walk.replay_every_fourth(segment, until, step)
            } else {
                walk.replay(segment, until, step)
            }
        }
        Self {
            extent,
            bins,
            per_site: stride / (1u64 << (2 * shift)) as f64,
            steps: walk.steps as f64,
        }
    }

    /// Each bin that was visited, with its coordinates in bins.
    pub fn visited(&self) -> impl Iterator<Item = (Site, &Bin)> {
        let ([cols, _], [left, top]) = (self.extent.size(), self.extent.low);
        (top..)
            .zip(self.bins.chunks(cols))
            .flat_map(move |(y, row)| {
                (left..)
                    .zip(row)
                    .filter(|(_, bin)| bin.count > 0)
                    .map(move |(x, bin)| ([x, y], bin))
            })
    }

    /// A bin's visits per site.
    pub fn density(&self, bin: &Bin) -> f64 {
        f64::from(bin.count) * self.per_site
    }

    /// The mean time of a bin's visits, from 0 at the walk's start to 1 at its end.
    pub fn age(&self, bin: &Bin) -> f64 {
        bin.ages / f64::from(bin.count.max(1)) / self.steps
    }
}
