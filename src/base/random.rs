//! Samplers over PCG's raw output. They are our own, and pinned by tests, because a seed must give
//! the same picture whatever a later `rand` does to its ranges and shuffles.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng as _;

/// The purpose of a generator. Each purpose has its own stream, so that drawing numbers for one does not change
/// another.
#[derive(Clone, Copy)]
pub enum Stream {
    Search = 1,
    Walk = 2,
    Colors = 3,
    Drunkard = 4,
    Orders = 5,
    Scenery = 6,
    Words = 7,
    Flow = 8,
    Sketch = 9,
    Rows = 10,
}

#[derive(Clone)]
pub struct Rng(Pcg64);

impl Rng {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self::numbered(seed, stream, 0)
    }

    /// One of many independent generators for the same purpose.
    pub fn numbered(seed: u64, stream: Stream, number: u64) -> Self {
        let stream_id = (number << 8) | stream as u64;
        let state = (u128::from(hash64(seed)) << 64) | u128::from(hash64(seed ^ hash64(stream_id)));
        Self(Pcg64::new(state, u128::from(stream_id)))
    }

    pub fn into_pcg(self) -> Pcg64 {
        self.0
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Jumps over `draws` calls of [`Self::bits`] in logarithmic time.
    pub fn skip(&mut self, draws: u64) {
        self.0.advance(u128::from(draws));
    }

    /// A whole number in `0..bound`.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    /// A number in `0.0..1.0`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Returns true with a probability from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// SplitMix64's finaliser: nearby inputs give unrelated outputs.
pub fn hash64(value: u64) -> u64 {
    let mut z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samplers_are_pinned() {
        let mut rng = Rng::new(7, Stream::Walk);
        let mut order = [0, 1, 2, 3, 4, 5];
        let drawn = (rng.bits(), rng.below(1000), (rng.unit() * 1e6) as u32);
        rng.shuffle(&mut order);
        assert_eq!(
            (drawn, order),
            ((3_450_655_375_251_697_601, 44, 254_377), [4, 0, 1, 2, 3, 5])
        );
    }

    #[test]
    fn skipping_equals_drawing() {
        let mut drawn = Rng::new(3, Stream::Drunkard);
        let mut skipped = drawn.clone();
        for _ in 0..1000 {
            drawn.bits();
        }
        skipped.skip(1000);
        assert_eq!(drawn.bits(), skipped.bits());
    }
}
