//! A priority queue for small whole costs, which is several times as fast as a heap for the router's short searches.

/// Costs that differ by less than this may share a bucket, and then leave the queue in either order.
const BUCKET_WIDTH: u32 = 4;
const NO_ENTRY: u32 = u32::MAX;

#[derive(Default)]
pub struct BucketQueue {
    /// For each bucket, the index of its latest entry.
    heads: Vec<u32>,
    /// Each entry's item, and the index of the entry before it in its bucket.
    entries: Vec<(u32, u32)>,
    /// The buckets that may hold entries.
    used: std::ops::Range<usize>,
}

impl BucketQueue {
    pub fn clear(&mut self) {
        self.used
            .by_ref()
            .for_each(|bucket| self.heads[bucket] = NO_ENTRY);
        self.entries.clear();
    }

    #[inline]
    pub fn push(&mut self, cost: u32, item: u32) {
        let bucket = (cost / BUCKET_WIDTH) as usize;
        if bucket >= self.heads.len() {
            self.heads.resize(2 * bucket + 1, NO_ENTRY);
        }
        self.used = match self.used.is_empty() {
            true => bucket..bucket + 1,
            false => self.used.start.min(bucket)..self.used.end.max(bucket + 1),
        };
        self.entries.push((item, self.heads[bucket]));
        self.heads[bucket] = self.entries.len() as u32 - 1;
    }

    /// Removes an item from the cheapest bucket, and returns it with that bucket's least cost.
    #[inline]
    pub fn pop(&mut self) -> Option<(u32, u32)> {
        self.used.start += self.heads[self.used.clone()]
            .iter()
            .position(|&head| head != NO_ENTRY)?;
        let (item, earlier) = self.entries[self.heads[self.used.start] as usize];
        self.heads[self.used.start] = earlier;
        Some((self.used.start as u32 * BUCKET_WIDTH, item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Rng, Stream};

    #[test]
    fn the_cheapest_item_leaves_first() {
        let (mut rng, mut queue) = (Rng::new(1, Stream::Words), BucketQueue::default());
        for _ in 0..20 {
            let mut costs = Vec::new();
            queue.clear();
            for _ in 0..200 {
                if rng.chance(0.6) {
                    let cost = rng.between(0.0, 300.0) as u32 * BUCKET_WIDTH;
                    costs.push(cost);
                    queue.push(cost, cost);
                } else {
                    costs.sort_unstable_by(|a, b| b.cmp(a));
                    assert_eq!(queue.pop(), costs.pop().map(|cost| (cost, cost)));
                }
            }
        }
    }
}
