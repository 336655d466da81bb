//! Adler-32 (RFC 1950) of a PNG's rows, straight from pixels of four bytes, of which the file may hold only three.

const MODULUS: u64 = 65_521;
/// Four pixels are summed side by side.
const LANES: usize = 16;
/// So many groups of them keep a sum of sums within 16 bits.
const STRETCH: usize = 22;

pub struct Checksum<'a, const CHANNELS: usize> {
    low: u64,
    high: u64,
    /// The last row with its sums, since bare rows come many at a time.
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

    /// A row, after the zero that says it has no filter.
    pub fn add(&mut self, row: &'a [[u8; 4]]) {
        if row != self.last.0 {
            self.last = (row, Self::sums(row));
        }
        let ([low, high], bytes) = (self.last.1, (1 + CHANNELS * row.len()) as u64);
        self.high = (self.high + bytes * self.low + high) % MODULUS;
        self.low = (self.low + low) % MODULUS;
    }

    pub fn value(&self) -> u32 {
        (self.high << 16 | self.low) as u32
    }

    /// The sum of a row's bytes, and the sum of what that was after each.
    fn sums(row: &[[u8; 4]]) -> [u64; 2] {
        let (groups, rest) = row.as_flattened().as_chunks::<LANES>();
        let (mut totals, mut earlier) = ([0u32; LANES], [0u64; LANES]);
        for stretch in groups.chunks(STRETCH) {
            let [sums, before] = by_lane(stretch);
            for lane in 0..LANES {
                earlier[lane] +=
                    u64::from(totals[lane] * stretch.len() as u32 + u32::from(before[lane]));
                totals[lane] += u32::from(sums[lane]);
            }
        }
        let (mut low, mut high) = (0, 0);
        for lane in (0..LANES).filter(|lane| lane % 4 < CHANNELS) {
            low += u64::from(totals[lane]);
            high += low + (LANES / 4 * CHANNELS) as u64 * earlier[lane];
        }
        for &byte in rest.chunks(4).flat_map(|pixel| &pixel[..CHANNELS]) {
            low += u64::from(byte);
            high += low;
        }
        [low, high]
    }
}

/// Each lane's sum, and the sum of what that was before each group.
// Inlined, it loses its unused lanes and with them its vector instructions.
#[inline(never)]
fn by_lane(groups: &[[u8; LANES]]) -> [[u16; LANES]; 2] {
    let (mut sums, mut before) = ([0; LANES], [0; LANES]);
    for group in groups {
        for lane in 0..LANES {
            before[lane] += sums[lane];
            sums[lane] += u16::from(group[lane]);
        }
    }
    [sums, before]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_widest_and_whitest_rows_overflow_nothing() {
        let row = vec![[255; 4]; u16::MAX.into()];
        let mut checksum = Checksum::<4>::new();
        (0..3).for_each(|_| checksum.add(&row));
        let bytes = [&[0], row.as_flattened()].concat().repeat(3);
        assert_eq!(checksum.value(), zlib_rs::adler32::adler32(1, &bytes));
    }
}
