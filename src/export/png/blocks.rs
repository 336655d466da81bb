//! Literals and repeats, written as a deflate block with its own Huffman codes (RFC 1951).

use std::collections::VecDeque;

pub const WINDOW: usize = 32_768;
pub const LONGEST_MATCH: usize = 258;
const SHORTEST_MATCH: usize = 3;

const END_OF_BLOCK: usize = 256;
/// The symbols for literals and lengths, and after them those for distances.
const FIRST_DISTANCE: usize = 286;
const LONGEST: usize = FIRST_DISTANCE - 1;
const SYMBOLS: usize = FIRST_DISTANCE + 30;
/// More than a block's header and end take, with the word that [`Bits`] writes ahead.
const SPARE_BYTES: usize = SYMBOLS + 32;
/// The order in which a header lists the lengths of the codes for lengths.
const HEADER_ORDER: [usize; 19] = [
    16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15,
];

/// A symbol, and the bits that follow it as they are.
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

    /// Lengths and distances share a scheme: each doubling of a value is parted among `1 << finer` symbols.
    #[inline(always)]
    fn push_graded(&mut self, first: usize, value: usize, finer: u32) {
        let extra_bits = (value | 1 << finer).ilog2() - finer;
        self.push(
            first + ((extra_bits as usize) << finer) + (value >> extra_bits),
            value % (1 << extra_bits),
        );
    }

    #[inline]
    pub fn literal(&mut self, byte: u8) {
        self.push(byte.into(), 0);
    }

    /// At least three bytes.
    #[inline(always)]
    pub fn repeat(&mut self, mut length: usize, distance: usize) {
        while length > 0 {
            let part = if length <= LONGEST_MATCH {
                length
            } else {
                LONGEST_MATCH.min(length - SHORTEST_MATCH)
            };
            if part == LONGEST_MATCH {
                self.push(LONGEST, 0);
            } else {
                self.push_graded(END_OF_BLOCK + 1, part - SHORTEST_MATCH, 2);
            }
            self.push_graded(FIRST_DISTANCE, distance - 1, 1);
            length -= part;
        }
    }

    /// What it has been given, in blocks that are not the last and that end on a byte. It is then empty.
    pub fn finish(&mut self) -> Vec<u8> {
        self.push(END_OF_BLOCK, 0);
        let (literals, distances) = self.counts.split_at(FIRST_DISTANCE);
        let table = [codes(literals, 15), codes(distances, 15)].concat();
        let mut lengths = [0; HEADER_ORDER.len()];
        table
            .iter()
            .for_each(|code| lengths[code.length as usize] += 1);
        let header = codes(&lengths, 7);

        let widths: [u32; SYMBOLS] =
            std::array::from_fn(|symbol| table[symbol].length + extra_bits(symbol));
        let token_bits: usize = (self.counts.iter().zip(widths))
            .map(|(&count, width)| count as usize * width as usize)
            .sum();
        let mut bytes = vec![0; token_bits / 8 + SPARE_BYTES];
        let mut bits = Bits {
            bytes: &mut bytes,
            whole: 0,
            waiting: 0,
            count: 0,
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
        // An empty stored block, which begins its lengths on a byte.
        bits.put(0, 3);
        let length = bits.whole + usize::from(bits.count > 0);
        bytes.truncate(length);
        bytes.extend([0, 0, 0xff, 0xff]);
        bytes
    }
}

fn extra_bits(symbol: usize) -> u32 {
    match symbol {
        ..=END_OF_BLOCK | LONGEST => 0,
        FIRST_DISTANCE.. => ((symbol - FIRST_DISTANCE) as u32 / 2).saturating_sub(1),
        _ => ((symbol - END_OF_BLOCK - 1) as u32 / 4).saturating_sub(1),
    }
}

struct Bits<'a> {
    bytes: &'a mut [u8],
    /// How many of them are done.
    whole: usize,
    waiting: u64,
    count: u32,
}

impl Bits<'_> {
    /// It writes a word every time, since a branch for when one is full would often be mispredicted.
    #[inline]
    fn put(&mut self, bits: u32, count: u32) {
        self.waiting |= u64::from(bits) << self.count;
        self.count += count;
        self.bytes[self.whole..][..8].copy_from_slice(&self.waiting.to_le_bytes());
        self.whole += self.count as usize / 8;
        self.waiting >>= self.count / 8 * 8;
        self.count %= 8;
    }
}

/// With its first bit lowest.
#[derive(Clone, Copy, Default)]
struct Code {
    bits: u32,
    length: u32,
}

fn codes(counts: &[u32], longest: u32) -> Vec<Code> {
    // Readers want at least two codes. Rare symbols count as commoner until none is too long.
    let mut weights: Vec<u32> = counts.to_vec();
    weights[..2]
        .iter_mut()
        .for_each(|weight| *weight = 1.max(*weight));
    let mut least = weights.iter().sum::<u32>() >> longest;
    let lengths = loop {
        weights
            .iter_mut()
            .filter(|weight| **weight > 0)
            .for_each(|weight| *weight = least.max(*weight));
        let lengths = depths(&weights);
        if lengths.iter().all(|&length| length <= longest) {
            break lengths;
        }
        least = 2 * least + 1;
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
    // Joined trees are made in the order of their weights, so the lightest of all heads one of two queues.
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
