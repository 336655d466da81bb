//! The Adler-32 (RFC 1950) of a PNG's rows, computed directly from four-byte pixels, of which the file may hold only
//! three bytes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

const MODULUS: u64 = 65_521;
/// The bytes in a group, which are summed in parallel: eight pixels.
const LANES: usize = 32;
/// The most groups for which a sum of running sums fits in 16 bits.
const GROUPS_PER_BATCH: usize = 22;

pub struct Checksum<'a, const CHANNELS: usize> {
    low: u64,
    high: u64,
    /// The previous row and its sums, which are reused because rows of plain background come in long runs.
    last: (&'a [[u8; 4]], [u64; 2]),
}

impl<'a, const CHANNELS: usize> Checksum<'a, CHANNELS> {
    pub fn new() -> Self {
        Self {
            low: 1,
            high: 0,
            last: (&[], [0; 2]),
        }
    }

    /// Adds a row, and the zero byte before it that gives its filter type.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, row: &'a [[u8; 4]]) {
        if row != self.last.0 {
            self.last = (row, Self::sums(simd, row));
        }
        let ([low, high], bytes) = (self.last.1, (1 + CHANNELS * row.len()) as u64);
        self.high = (self.high + bytes * self.low + high) % MODULUS;
        self.low = (self.low + low) % MODULUS;
    }

    pub fn value(&self) -> u32 {
        (self.high << 16 | self.low) as u32
    }

    /// The sum of a row's bytes, and the sum of the running sums after each byte.
    #[inline(always)]
    fn sums<S: Simd>(simd: S, row: &[[u8; 4]]) -> [u64; 2] {
        let (groups, rest) = row.as_flattened().as_chunks::<LANES>();
        let (mut totals, mut earlier) = ([0u32; LANES], [0u64; LANES]);
        for batch in groups.chunks(GROUPS_PER_BATCH) {
            let [sums, before] = lane_sums(simd, batch);
            for lane in 0..LANES {
                earlier[lane] +=
                    u64::from(totals[lane] * batch.len() as u32 + u32::from(before[lane]));
                totals[lane] += u32::from(sums[lane]);
            }
        }
        let (mut low, mut high) = (0, 0);
        for lane in (0..LANES).filter(|lane| lane % 4 < CHANNELS) {
            let index = lane / 2 + lane % 2 * LANES / 2;
            low += u64::from(totals[index]);
            high += low + (LANES / 4 * CHANNELS) as u64 * earlier[index];
        }
        for &byte in rest.chunks(4).flat_map(|pixel| &pixel[..CHANNELS]) {
            low += u64::from(byte);
            high += low;
        }
        [low, high]
    }
}

/// For each lane, the sum of its bytes, and the sum of the running sums before each group. The even lanes come first.
#[inline(always)]
fn lane_sums<S: Simd>(simd: S, groups: &[[u8; LANES]]) -> [[u16; LANES]; 2] {
    let (mut sums, mut before) = ([u16x16::splat(simd, 0); 2], [u16x16::splat(simd, 0); 2]);
    for &group in groups {
        let pairs: u16x16<S> = u8x32::load_array(simd, group).bitcast();
        before = [before[0] + sums[0], before[1] + sums[1]];
        sums = [sums[0] + (pairs & 0xff), sums[1] + (pairs >> 8)];
    }
    [*sums[0].combine(sums[1]), *before[0].combine(before[1])]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_and_whitest_rows_overflow_nothing() {
        let row = vec![[255; 4]; u16::MAX.into()];
        let mut checksum = Checksum::<4>::new();
        (0..3).for_each(|_| fearless_simd::dispatch!(fearless_simd::Level::new(), simd => checksum.add(simd, &row)));
        let bytes = [&[0], row.as_flattened()].concat().repeat(3);
        assert_eq!(checksum.value(), zlib_rs::adler32::adler32(1, &bytes));
    }
}
