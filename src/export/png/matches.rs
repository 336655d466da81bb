//! Finding what repeats in a band, a pixel at a time. Most of a picture is bare ground, and most of the rest is
//! a letter that was seen a moment ago. A general compressor goes byte by byte, which takes twice as long.

use super::blocks::{Blocks, LONGEST_MATCH, WINDOW};
use super::checksum::Checksum;

const HASH_BITS: u32 = 13;

/// A band as deflate blocks that end on a byte and refer to nothing before them.
pub struct Packed {
    pub blocks: Vec<u8>,
    /// Adler-32.
    pub checksum: u32,
    pub unpacked_length: u64,
}

/// One thread's tables.
pub struct Matcher {
    /// Where each pair of pixels was last seen.
    pairs: Box<[Seen; 1 << HASH_BITS]>,
    blocks: Blocks,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    row: u16,
    column: u16,
}

impl Matcher {
    pub fn new() -> Self {
        Self {
            pairs: Box::new([Seen::default(); 1 << HASH_BITS]),
            blocks: Blocks::new(),
        }
    }

    /// The rows of a PNG, with the first `CHANNELS` bytes of each pixel. No side may be over 65,535 pixels.
    pub fn pack<const CHANNELS: usize>(&mut self, pixels: &[[u8; 4]], width: usize) -> Packed {
        // So that no band's bytes depend on which thread had it.
        self.pairs.fill(Seen::default());
        let mut checksum = Checksum::<CHANNELS>::new();
        let row_bytes = 1 + CHANNELS * width;
        for (y, row) in pixels.chunks(width).enumerate() {
            checksum.add(row);
            // No filter, so that repeated letters stay repeats.
            self.blocks.literal(0);

            let mut x = 0;
            while let Some(ahead @ &[this, ..]) = row.get(x..) {
                if x > 0 && row[x - 1] == this {
                    let length = shared(ahead, &row[x - 1..]);
                    self.blocks.repeat(CHANNELS * length, CHANNELS);
                    x += length;
                    continue;
                }
                let next = *ahead.get(1).unwrap_or(&this);
                let here = Seen {
                    row: y as u16,
                    column: x as u16,
                };
                let seen = std::mem::replace(&mut self.pairs[slot(this, next)], here);
                let (above, column) = (usize::from(seen.row), usize::from(seen.column));
                let distance = (y - above) * row_bytes + CHANNELS * x - CHANNELS * column;
                let from = above * width + column;
                let length = if (1..=WINDOW).contains(&distance) && pixels[from] == this {
                    let length = shared(
                        ahead,
                        &pixels[from..][..(width - column).min(LONGEST_MATCH / CHANNELS)],
                    );
                    self.blocks.repeat(CHANNELS * length, distance);
                    length
                } else {
                    this[..CHANNELS]
                        .iter()
                        .for_each(|&byte| self.blocks.literal(byte));
                    1
                };

                x += length;
            }
        }
        Packed {
            blocks: self.blocks.finish(),
            checksum: checksum.value(),
            unpacked_length: (pixels.len() / width * row_bytes) as u64,
        }
    }
}

fn slot(this: [u8; 4], next: [u8; 4]) -> usize {
    let key = u64::from(u32::from_le_bytes(this)) << 32 | u64::from(u32::from_le_bytes(next));
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize
}

/// How many pixels two slices begin with alike.
#[inline(always)]
fn shared(a: &[[u8; 4]], b: &[[u8; 4]]) -> usize {
    let mut length = 0;
    for (a, b) in a
        .as_flattened()
        .as_chunks()
        .0
        .iter()
        .zip(b.as_flattened().as_chunks().0)
    {
        let unlike = u128::from_le_bytes(*a) ^ u128::from_le_bytes(*b);
        if unlike != 0 {
            return length + unlike.trailing_zeros() as usize / 32;
        }
        length += 4;
    }
    length
        + a[length..]
            .iter()
            .zip(&b[length..])
            .take_while(|(a, b)| a == b)
            .count()
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::base::{Rng, Stream};

    #[test]
    fn another_library_unpacks_the_very_rows() {
        let mut matcher = Matcher::new();
        for seed in 0..300 {
            let mut rng = Rng::new(seed, Stream::Walk);
            let (width, rows) = (
                [1, 2, 5, 87, 300, 10_922, 12_000][seed as usize % 7],
                1 + rng.below(4),
            );
            // Runs and echoes of few colours or many, of which some are far rarer than others.
            let (mut pixels, longest) = (vec![[0; 4]], 1 << rng.below(11));
            while pixels.len() < width * rows {
                let (back, length) = (1 + rng.below(pixels.len()), 1 + rng.below(longest));
                match rng.below(3) {
                    0 => pixels.push([(); 4].map(|()| rng.bits().trailing_zeros() as u8)),
                    1 => pixels.extend(vec![(rng.bits() as u32).to_le_bytes(); length]),
                    _ => (0..length).for_each(|_| pixels.push(pixels[pixels.len() - back])),
                }
            }
            pixels.truncate(width * rows);
            for (channels, packed) in [
                (3, matcher.pack::<3>(&pixels, width)),
                (4, matcher.pack::<4>(&pixels, width)),
            ] {
                let bytes = |row: &[[u8; 4]]| {
                    [
                        vec![0],
                        row.iter()
                            .flat_map(|pixel| &pixel[..channels])
                            .copied()
                            .collect(),
                    ]
                    .concat()
                };
                let stream = [
                    &super::super::ZLIB_HEADER[..],
                    &packed.blocks,
                    &super::super::EMPTY_LAST_BLOCK,
                    &packed.checksum.to_be_bytes(),
                ]
                .concat();
                let mut unpacked = Vec::new();
                flate2::read::ZlibDecoder::new(&stream[..])
                    .read_to_end(&mut unpacked)
                    .unwrap();
                assert!(
                    unpacked == pixels.chunks(width).flat_map(bytes).collect::<Vec<_>>(),
                    "seed {seed}"
                );
                assert_eq!(unpacked.len() as u64, packed.unpacked_length);
            }
        }
    }
}
