//! Toggling squares at random. A toggle flips all four links round a 2×2 block of cells. The chances favour turns at a
//! low straightness and straight runs at a high one, and can also even out the coverage.
//! This removes the patterns that the construction of a path leaves in it.
//!
//! The *effect* of a toggle is one byte: the sum of its effects at the square's four corners. A corner adds 0, 1 or 2
//! if the path has one turn fewer, as many turns or one turn more there. It may also add `GAINED` or `LOST`.

use super::lattice::{EAST, LINKS, Lattice, NORTH, OUTLINE, SIDES, SOUTH, WALL, WEST};
use crate::base::Rng;

/// The amount that a corner adds to the effect when its cell joins the path.
const GAINED: u8 = 9;
/// The amount that a corner adds to the effect when its cell leaves the path.
const LOST: u8 = 45;
/// The effect of a toggle that would enter a wall, branch the path or give up an outline cell.
const FORBIDDEN: u8 = 255;

const fn turns(links: u8) -> u8 {
    (links & (EAST | WEST) != 0 && links & (NORTH | SOUTH) != 0) as u8
}

const fn corner_effect(corner: usize, site: u8) -> u8 {
    let (before, after) = (site & LINKS, (site & LINKS) ^ SIDES[corner]);
    if site & WALL != 0 || after.count_ones() > 2 || (after == 0 && site & OUTLINE != 0) {
        return FORBIDDEN;
    }
    1 + turns(after) - turns(before) + GAINED * (before == 0) as u8 + LOST * (after == 0) as u8
}

/// The mask of the link and flag bits of two adjacent sites, when the sites are read as one `u16`.
const PAIR_MASK: u16 = 0x3f3f;

/// The effects at a square's upper two corners and at its lower two corners, so that a square takes two lookups.
static PAIR_EFFECTS: [[u8; PAIR_MASK as usize + 1]; 2] = {
    let mut effects = [[FORBIDDEN; PAIR_MASK as usize + 1]; 2];
    let mut entry = 0;
    while entry < 2 * 64 * 64 {
        let (row, left, right) = (entry / 4096, entry % 64, entry / 64 % 64);
        effects[row][left | right << 8] = corner_effect(2 * row, left as u8)
            .saturating_add(corner_effect(2 * row + 1, right as u8));
        entry += 1;
    }
    effects
};

/// For each effect, the chance out of 65,536 that the toggle is made.
pub struct ToggleChances([u16; 256]);

impl ToggleChances {
    /// `weight(gained, lost)` is the relative weight of a toggle that gains and loses those numbers of cells. A weight
    /// of 0 forbids the toggle.
    fn new(straightness: f64, weight: impl Fn(u8, u8) -> f64) -> Self {
        let turn_cost = -1.0 + 2.9 * straightness + 0.6 * straightness * straightness;
        let turn_weights: [f64; 9] =
            std::array::from_fn(|turns| libm::exp((4.0 - turns as f64) * turn_cost));
        Self(std::array::from_fn(|effect| {
            let (gained, lost) = (effect as u8 % LOST / GAINED, effect as u8 / LOST);
            let odds = if lost > 4 {
                0.0
            } else {
                weight(gained, lost) * turn_weights[effect % GAINED as usize]
            };
            (65535.0 * odds / (1.0 + odds)) as u16
        }))
    }

    /// Chances that take every free cell they can and reconnect strands freely, which leaves loops. `shrink_weight` is
    /// the weight of giving up a pair of cells.
    pub fn for_reconnecting(straightness: f64, shrink_weight: f64) -> Self {
        Self::new(straightness, |gained, lost| match gained.cmp(&lost) {
            std::cmp::Ordering::Greater => 1e6,
            std::cmp::Ordering::Equal => 1.0,
            std::cmp::Ordering::Less => shrink_weight,
        })
    }

    /// Chances that keep the path in one piece. `growth` is the weight of a detour.
    fn for_bending(straightness: f64, growth: f64) -> Self {
        Self::new(straightness, |gained, lost| match (gained, lost) {
            (2, 0) => growth,
            (1, 1) => 1.0,
            (0, 2) => 1.0 / growth,
            _ => 0.0,
        })
    }

    /// Toggles a square with the chance for its effect, and returns the net number of cells gained. The code is
    /// branchless, because a branch on a random outcome would be mispredicted half of the time.
    #[inline(always)]
    fn try_square(&self, upper: &mut [u8; 2], lower: &mut [u8; 2], noise: u16) -> isize {
        let (above, below) = (u16::from_le_bytes(*upper), u16::from_le_bytes(*lower));
        let effect = PAIR_EFFECTS[0][usize::from(above & PAIR_MASK)]
            .saturating_add(PAIR_EFFECTS[1][usize::from(below & PAIR_MASK)]);
        let toggle_mask =
            std::hint::select_unpredictable(noise < self.0[usize::from(effect)], u16::MAX, 0);
        *upper = (above ^ (u16::from_le_bytes([SIDES[0], SIDES[1]]) & toggle_mask)).to_le_bytes();
        *lower = (below ^ (u16::from_le_bytes([SIDES[2], SIDES[3]]) & toggle_mask)).to_le_bytes();
        isize::from(CELLS_GAINED[usize::from(effect)] & toggle_mask as i8)
    }

    /// Toggles one square of the lattice, with the chance for its effect.
    pub fn try_at(&self, lattice: &mut Lattice, square: usize, rng: &mut Rng) {
        let (upper, lower) = lattice.sites[square..].split_at_mut(lattice.stride);
        if let (Some(upper), Some(lower)) = (upper.first_chunk_mut(), lower.first_chunk_mut()) {
            lattice.len =
                lattice
                    .len
                    .wrapping_add_signed(self.try_square(upper, lower, rng.bits() as u16));
        }
    }
}

/// For each effect, the net number of cells that the path gains.
const CELLS_GAINED: [i8; 256] = {
    let mut growth = [0; 256];
    let mut effect = 0;
    while effect < 256 {
        growth[effect] = (effect as u8 % LOST / GAINED) as i8 - (effect as u8 / LOST) as i8;
        effect += 1;
    }
    growth
};

/// Random numbers that are drawn once and reused. Each row reads them from a new random offset, which is as good as
/// fresh numbers here and much cheaper.
struct RandomTable(Vec<u16>);

impl RandomTable {
    /// The number of offsets at which a row can start reading.
    const OFFSETS: usize = 2048;

    fn new(lattice: &Lattice, rng: &mut Rng) -> Self {
        let four_numbers = |_| {
            let bits = rng.bits();
            [0, 16, 32, 48].map(|shift| (bits >> shift) as u16)
        };
        Self(
            (0..(Self::OFFSETS + lattice.stride) / 4)
                .flat_map(four_numbers)
                .collect(),
        )
    }

    /// Every other square along a row, starting from the column `first` (0 or 1), each with a random number.
    #[inline]
    fn squares<'a>(
        &'a self,
        lattice: &'a mut Lattice,
        row: usize,
        first: usize,
        rng: &mut Rng,
    ) -> impl Iterator<Item = Square<'a>> + use<'a> {
        let (upper, lower) = lattice.sites[row * lattice.stride..].split_at_mut(lattice.stride);
        let (upper, lower) = (
            upper[first..].as_chunks_mut().0,
            lower[first..].as_chunks_mut().0,
        );
        upper
            .iter_mut()
            .zip(lower)
            .zip(&self.0[rng.below(Self::OFFSETS)..])
    }
}

/// A square's upper two sites, its lower two sites, and a random number.
type Square<'a> = ((&'a mut [u8; 2], &'a mut [u8; 2]), &'a u16);

/// Tries to toggle every square, `sweeps` times over.
pub fn randomize(lattice: &mut Lattice, chances: &ToggleChances, sweeps: usize, rng: &mut Rng) {
    let noise = RandomTable::new(lattice, rng);
    let mut gained = 0;
    // Squares of one chessboard colour share no side, so their order favours no direction.
    for colour in (0..2 * sweeps).map(|half_sweep| half_sweep % 2) {
        for row in 1..lattice.grid.rows as usize {
            for ((upper, lower), &noise) in noise.squares(lattice, row, (row + colour) % 2, rng) {
                gained += chances.try_square(upper, lower, noise);
            }
        }
    }
    lattice.len = lattice.len.wrapping_add_signed(gained);
}

/// The largest surplus or deficit of a block, in cells, that affects the chances. Larger values are clamped.
const MAX_SURPLUS: isize = 10;

/// Bends a single path until it covers the same share of every neighbourhood.
pub struct Spreader {
    /// The chances for each surplus of cells in a block, from `-MAX_SURPLUS` upwards.
    chances: [ToggleChances; 2 * MAX_SURPLUS as usize + 1],
}

impl Spreader {
    pub fn new(straightness: f64) -> Self {
        let growth = |surplus: isize| libm::exp(-0.8 * surplus as f64);
        Self {
            chances: std::array::from_fn(|i| {
                ToggleChances::for_bending(straightness, growth(i as isize - MAX_SURPLUS))
            }),
        }
    }

    /// Spreads the path evenly over the `available` cells of its mask, and leaves it about `cells` cells long.
    pub fn spread(
        &self,
        lattice: &mut Lattice,
        cells: usize,
        available: usize,
        sweeps: usize,
        rng: &mut Rng,
    ) {
        let fill = cells as f64 / available as f64;
        // A block is wide enough for a few strands to cross it.
        let side = ((2.8 / fill).round() as usize).clamp(4, 16);
        let (noise, rows) = (RandomTable::new(lattice, rng), lattice.grid.rows as usize);
        let blocks: Vec<u32> = (0..lattice.stride + side)
            .map(|x| (x / side) as u32)
            .collect();
        let (mut target_fill, mut block_counts) = (fill, BlockCounts::default());
        for sweep in 0..sweeps {
            // The blocks shift at every sweep, so that their borders leave no trace.
            let (shift_x, shift_y) = (rng.below(side), rng.below(side));
            let block_of = &blocks[shift_x..][..lattice.stride];
            for top in (0..rows + shift_y).step_by(side) {
                let band = top.saturating_sub(shift_y) + 1..(top + side - shift_y).min(rows) + 1;
                let surpluses =
                    block_counts.surpluses(lattice, band.clone(), block_of, target_fill);
                let mut gained = 0;
                for half_row in 2 * band.start..2 * band.end {
                    let (row, first) = (half_row / 2, (half_row / 2 + half_row) % 2);
                    for (((upper, lower), &noise), [block, _]) in noise
                        .squares(lattice, row, first, rng)
                        .zip(block_of[first..].as_chunks().0)
                    {
                        let surplus = &mut surpluses[*block as usize];
                        let change = self.chances
                            [((*surplus).clamp(-MAX_SURPLUS, MAX_SURPLUS) + MAX_SURPLUS) as usize]
                            .try_square(upper, lower, noise);
                        (*surplus, gained) = (*surplus + change, gained + change);
                    }
                }
                lattice.len = lattice.len.wrapping_add_signed(gained);
            }
            // The path drifts towards an equilibrium density of its own, so the target is adjusted to compensate.
            if sweep >= sweeps / 3 {
                target_fill += 0.4 * (fill - lattice.len as f64 / available as f64);
            }
        }
    }
}

/// Scratch buffers for counting cells, which are reused from one band of rows to the next.
#[derive(Default)]
struct BlockCounts {
    /// For each column of the band, the number of cells inside the mask.
    open: Vec<u8>,
    /// For each column of the band, the number of cells on the path.
    used: Vec<u8>,
    surpluses: Vec<isize>,
}

impl BlockCounts {
    /// For each block along a band of rows, the number of cells that the path uses beyond the share `target_fill` of
    /// the open cells.
    fn surpluses(
        &mut self,
        lattice: &Lattice,
        band: std::ops::Range<usize>,
        block_of: &[u32],
        target_fill: f64,
    ) -> &mut [isize] {
        let Self {
            open,
            used,
            surpluses,
        } = self;
        for counts in [&mut *open, &mut *used] {
            counts.clear();
            counts.resize(lattice.stride, 0);
        }
        for row in band.map(|row| &lattice.sites[row * lattice.stride..][..lattice.stride]) {
            for ((open, used), site) in open.iter_mut().zip(used.iter_mut()).zip(row) {
                *open += u8::from(site & WALL == 0);
                *used += u8::from(site & LINKS != 0);
            }
        }
        // The sums are in fixed point, in 256ths of a cell, and start at a half so that the final shift rounds.
        let target_fill = (target_fill * 256.0) as isize;
        surpluses.clear();
        surpluses.resize(block_of[lattice.stride - 1] as usize + 1, 128);
        for ((&block, &open), &used) in block_of.iter().zip(&*open).zip(&*used) {
            surpluses[block as usize] += 256 * isize::from(used) - target_fill * isize::from(open);
        }
        surpluses.iter_mut().for_each(|surplus| *surplus >>= 8);
        surpluses
    }
}
