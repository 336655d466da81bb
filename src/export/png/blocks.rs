//! Literals and matches, written as a deflate block with its own Huffman codes (RFC 1951).

use std::collections::VecDeque;

/// The greatest distance of a match, in bytes.
pub const WINDOW: usize = 32_768;
pub const MAX_MATCH: usize = 258;
const MIN_MATCH: usize = 3;

const END_OF_BLOCK: usize = 256;
/// The first symbol for a distance. One table holds the symbols for literals and lengths, and then those for distances.
const FIRST_DISTANCE: usize = 286;
/// The symbol for a match of the greatest length.
const MAX_MATCH_SYMBOL: usize = FIRST_DISTANCE - 1;
const SYMBOLS: usize = FIRST_DISTANCE + 30;
/// An upper bound on the bytes of a block's header and end, plus the word that [`BitWriter`] writes ahead.
const SPARE_BYTES: usize = SYMBOLS + 32;
/// The order in which a block's header lists the lengths of the code-length codes.
const HEADER_ORDER: [usize; 19] = [
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
];

/// A symbol, and the extra bits that follow its code.
#[derive(Clone, Copy)]
struct Token {
    symbol: u16,
    extra: u16,
}

pub struct Blocks {
    tokens: Vec<Token>,
    counts: [u32; SYMBOLS],
}

impl Blocks {
    pub fn new() -> Self {
        Self {
            tokens: Vec::new(),
            counts: [0; SYMBOLS],
        }
    }

    #[inline]
    fn push(&mut self, symbol: usize, extra: usize) {
        self.counts[symbol] += 1;
        self.tokens.push(Token {
            symbol: symbol as u16,
            extra: extra as u16,
        });
    }

    /// Pushes a length or a distance. Both are coded alike: from the symbol `first` on, each doubling of the value is
    /// divided among `1 << mantissa_bits` symbols.
    #[inline(always)]
    fn push_with_extra_bits(&mut self, first: usize, value: usize, mantissa_bits: u32) {
        let extra_bits = (value | 1 << mantissa_bits).ilog2() - mantissa_bits;
        self.push(
            first + ((extra_bits as usize) << mantissa_bits) + (value >> extra_bits),
            value % (1 << extra_bits),
        );
    }

    #[inline]
    pub fn push_literal(&mut self, byte: u8) {
        self.push(byte.into(), 0);
    }

    /// Pushes a match of at least three bytes, as several if it is longer than deflate allows.
    #[inline(always)]
    pub fn push_match(&mut self, mut length: usize, distance: usize) {
        while length > 0 {
            let part = if length <= MAX_MATCH {
                length
            } else {
                MAX_MATCH.min(length - MIN_MATCH)
            };
            if part == MAX_MATCH {
                self.push(MAX_MATCH_SYMBOL, 0);
            } else {
                self.push_with_extra_bits(END_OF_BLOCK + 1, part - MIN_MATCH, 2);
            }
            self.push_with_extra_bits(FIRST_DISTANCE, distance - 1, 1);
            length -= part;
        }
    }

    /// Encodes and removes all tokens. The resulting blocks are not marked as final, and they end on a byte boundary.
    #[inline(always)]
    pub fn finish(&mut self) -> Vec<u8> {
        self.push(END_OF_BLOCK, 0);
        let (literals, distances) = self.counts.split_at(FIRST_DISTANCE);
        let table = [huffman_codes(literals, 15), huffman_codes(distances, 15)].concat();
        let mut lengths = [0; HEADER_ORDER.len()];
        table
            .iter()
            .for_each(|code| lengths[code.length as usize] += 1);
        let header = huffman_codes(&lengths, 7);

        let widths: [u32; SYMBOLS] =
            std::array::from_fn(|symbol| table[symbol].length + extra_bits(symbol));
        let token_bits: usize = (self.counts.iter().zip(widths))
            .map(|(&count, width)| count as usize * width as usize)
            .sum();
        let mut bytes = vec![0; token_bits / 8 + SPARE_BYTES];
        let mut bits = BitWriter {
            bytes: &mut bytes,
            bytes_written: 0,
            pending: 0,
            pending_count: 0,
        };
        bits.put(0b100, 3);
        bits.put((FIRST_DISTANCE - 257) as u32, 5);
        bits.put((SYMBOLS - FIRST_DISTANCE - 1) as u32, 5);
        bits.put((HEADER_ORDER.len() - 4) as u32, 4);
        HEADER_ORDER
            .iter()
            .for_each(|&symbol| bits.put(header[symbol].length, 3));
        for code in table.iter().map(|code| header[code.length as usize]) {
            bits.put(code.bits, code.length);
        }
        for &Token { symbol, extra } in &self.tokens {
            let code = table[usize::from(symbol)];
            bits.put(
                code.bits | u32::from(extra) << code.length,
                widths[usize::from(symbol)],
            );
        }
        self.tokens.clear();
        self.counts.fill(0);
        // An empty stored block follows, because its length fields start on a byte boundary.
        bits.put(0, 3);
        let length = bits.bytes_written + usize::from(bits.pending_count > 0);
        bytes.truncate(length);
        bytes.extend([0, 0, 0xff, 0xff]);
        bytes
    }
}

fn extra_bits(symbol: usize) -> u32 {
    match symbol {
        ..=END_OF_BLOCK | MAX_MATCH_SYMBOL => 0,
        FIRST_DISTANCE.. => ((symbol - FIRST_DISTANCE) as u32 / 2).saturating_sub(1),
        _ => ((symbol - END_OF_BLOCK - 1) as u32 / 4).saturating_sub(1),
    }
}

struct BitWriter<'a> {
    bytes: &'a mut [u8],
    /// The number of bytes that are complete.
    bytes_written: usize,
    /// The bits of the incomplete byte.
    pending: u64,
    pending_count: u32,
}

impl BitWriter<'_> {
    /// Appends `count` bits. A whole word is stored every time, since a branch on whether it is full would often be
    /// mispredicted.
    #[inline]
    fn put(&mut self, bits: u32, count: u32) {
        self.pending |= u64::from(bits) << self.pending_count;
        self.pending_count += count;
        self.bytes[self.bytes_written..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.bytes_written += self.pending_count as usize / 8;
        self.pending >>= self.pending_count / 8 * 8;
        self.pending_count %= 8;
    }
}

/// A Huffman code, with its first bit lowest.
#[derive(Clone, Copy, Default)]
struct Code {
    bits: u32,
    length: u32,
}

/// Canonical Huffman codes of at most `max_length` bits, for symbols that occur `counts` times.
fn huffman_codes(counts: &[u32], max_length: u32) -> Vec<Code> {
    // Decoders need at least two codes. The weights of rare symbols are raised until no code is too long.
    let mut weights: Vec<u32> = counts.to_vec();
    weights[..2]
        .iter_mut()
        .for_each(|weight| *weight = 1.max(*weight));
    let mut min_weight = weights.iter().sum::<u32>() >> max_length;
    let lengths = loop {
        weights
            .iter_mut()
            .filter(|weight| **weight > 0)
            .for_each(|weight| *weight = min_weight.max(*weight));
        let lengths = depths(&weights);
        if lengths.iter().all(|&length| length <= max_length) {
            break lengths;
        }
        min_weight = 2 * min_weight + 1;
    };
    // The codes of each length follow those of the shorter ones, counted from the highest bit.
    let mut next = [0u32; 17];
    for &length in lengths.iter().filter(|&&length| length > 0) {
        next[length as usize + 1] += 1 << (16 - length);
    }
    (1..next.len()).for_each(|length| next[length] += next[length - 1]);
    let code = |&length: &u32| {
        let bits = (next[length as usize] << 16).reverse_bits();
        next[length as usize] += u32::from(length > 0) << (16 - length);
        Code { bits, length }
    };
    lengths.iter().map(code).collect()
}

/// Each symbol's depth in a Huffman tree, or 0 if it has no weight.
fn depths(weights: &[u32]) -> Vec<u32> {
    let mut leaves: Vec<(u32, usize)> = weights
        .iter()
        .copied()
        .zip(0..)
        .filter(|&(weight, _)| weight > 0)
        .collect();
    leaves.sort_unstable();
    // Merged trees are made in order of weight, so the lightest tree is at the front of one of two queues.
    let mut roots = [VecDeque::from(leaves), VecDeque::new()];
    let lightest = |roots: &mut [VecDeque<(u32, usize)>; 2]| {
        let [leaf, tree] = [0, 1].map(|queue| roots[queue].front().map_or(u32::MAX, |root| root.0));
        roots[usize::from(tree < leaf)].pop_front()
    };
    let mut parents = vec![None; weights.len()];
    while let (Some(a), Some(b)) = (lightest(&mut roots), lightest(&mut roots)) {
        (parents[a.1], parents[b.1]) = (Some(parents.len()), Some(parents.len()));
        roots[1].push_back((a.0 + b.0, parents.len()));
        parents.push(None);
    }
    let mut depths = vec![0; parents.len()];
    for node in (0..parents.len()).rev() {
        depths[node] = parents[node].map_or(0, |parent| depths[parent] + 1);
    }
    depths.truncate(weights.len());
    depths
}
