//! Finding deflate matches in a band, a pixel at a time. Most of a picture is plain background, and most of the rest is
//! a letter that occurred shortly before. A general compressor goes byte by byte, which takes twice as long.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};

use super::blocks::{Blocks, MAX_MATCH, WINDOW};
use super::checksum::Checksum;

const HASH_BITS: u32 = 13;

/// A band as deflate blocks that end on a byte and refer to nothing before them.
pub struct CompressedBand {
    pub blocks: Vec<u8>,
    /// The Adler-32 of the uncompressed bytes.
    pub checksum: u32,
    pub uncompressed_length: u64,
}

/// The compressor's tables, of which each thread has its own.
pub struct Matcher {
    /// A hash table of where each pair of adjacent pixels last occurred.
    pairs: Box<[StreamPosition; 1 << HASH_BITS]>,
    blocks: Blocks,
    /// The set of vector instructions to use.
    level: Level,
}

#[derive(Clone, Copy, Default)]
struct StreamPosition {
    row: u16,
    column: u16,
}

impl Matcher {
    pub fn new() -> Self {
        Self {
            pairs: Box::new([StreamPosition::default(); 1 << HASH_BITS]),
            blocks: Blocks::new(),
            level: Level::new(),
        }
    }

    /// Compresses pixels as the rows of a PNG, with the first `CHANNELS` bytes of each. No side may be over 65,535
    /// pixels.
    pub fn compress<const CHANNELS: usize>(
        &mut self,
        pixels: &[[u8; 4]],
        width: usize,
    ) -> CompressedBand {
        dispatch!(self.level, simd => self.compress_with::<_, CHANNELS>(simd, pixels, width))
    }

    #[inline(always)]
    fn compress_with<S: Simd, const CHANNELS: usize>(
        &mut self,
        simd: S,
        pixels: &[[u8; 4]],
        width: usize,
    ) -> CompressedBand {
        // The table is cleared so that a band's bytes do not depend on which thread compresses it.
        self.pairs.fill(StreamPosition::default());
        let mut checksum = Checksum::<CHANNELS>::new();
        let row_bytes = 1 + CHANNELS * width;
        for (y, row) in pixels.chunks(width).enumerate() {
            checksum.add(simd, row);
            // The row's filter type is 0, none, so that repeated letters stay repeated bytes.
            self.blocks.push_literal(0);

            let mut x = 0;
            while let Some(ahead @ &[this, ..]) = row.get(x..) {
                if x > 0 && row[x - 1] == this {
                    let length = common_prefix(simd, ahead, &row[x - 1..]);
                    self.blocks.push_match(CHANNELS * length, CHANNELS);
                    x += length;
                    continue;
                }
                let next = *ahead.get(1).unwrap_or(&this);
                let here = StreamPosition {
                    row: y as u16,
                    column: x as u16,
                };
                let previous = std::mem::replace(&mut self.pairs[hash_slot(this, next)], here);
                let (previous_row, column) =
                    (usize::from(previous.row), usize::from(previous.column));
                let distance = (y - previous_row) * row_bytes + CHANNELS * x - CHANNELS * column;
                let from = previous_row * width + column;
                let length = if (1..=WINDOW).contains(&distance) && pixels[from] == this {
                    let length = common_prefix(
                        simd,
                        ahead,
                        &pixels[from..][..(width - column).min(MAX_MATCH / CHANNELS)],
                    );
                    self.blocks.push_match(CHANNELS * length, distance);
                    length
                } else {
                    this[..CHANNELS]
                        .iter()
                        .for_each(|&byte| self.blocks.push_literal(byte));
                    1
                };

                x += length;
            }
        }
        CompressedBand {
            blocks: self.blocks.finish(),
            checksum: checksum.value(),
            uncompressed_length: (pixels.len() / width * row_bytes) as u64,
        }
    }
}

fn hash_slot(this: [u8; 4], next: [u8; 4]) -> usize {
    let key = u64::from(u32::from_le_bytes(this)) << 32 | u64::from(u32::from_le_bytes(next));
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize
}

/// The length of the common prefix of two slices, in pixels.
#[inline(always)]
fn common_prefix<S: Simd>(simd: S, a: &[[u8; 4]], b: &[[u8; 4]]) -> usize {
    let mut length = 0;
    for (a, b) in a
        .as_flattened()
        .as_chunks()
        .0
        .iter()
        .zip(b.as_flattened().as_chunks().0)
    {
        let same_bytes = u8x32::load_array(simd, *a)
            .simd_eq(u8x32::load_array(simd, *b))
            .to_bitmask() as u32;
        if same_bytes != u32::MAX {
            return length + same_bytes.trailing_ones() as usize / 4;
        }
        length += 8;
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
        let (mut matcher, levels) = (Matcher::new(), crate::scene::levels());
        for seed in 0..300 {
            matcher.level = levels[seed as usize % levels.len()];
            let mut rng = Rng::new(seed, Stream::Walk);
            let (width, rows) = (
                [1, 2, 5, 87, 300, 10_922, 12_000][seed as usize % 7],
                1 + rng.below(4),
            );
            // The pixels are runs and copies of earlier pixels, in few colours or many, some far rarer than others.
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
            for (channels, compressed) in [
                (3, matcher.compress::<3>(&pixels, width)),
                (4, matcher.compress::<4>(&pixels, width)),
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
                    &compressed.blocks,
                    &super::super::EMPTY_LAST_BLOCK,
                    &compressed.checksum.to_be_bytes(),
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
                assert_eq!(unpacked.len() as u64, compressed.uncompressed_length);
            }
        }
    }
}
