//! Toggling squares at random, with odds that favour straight runs and even cover.
//! This is what takes the grain of its making out of a path.

use super::lattice::{EAST, LINKS, Lattice, NORTH, RIM, SIDES, SOUTH, WALL, WEST};
use crate::base::Rng;

/// What a toggle would do, as one small number: the sum of what it does at each corner.
/// A corner adds 0, 1 or 2 for a turn fewer, as many, or one more, and these besides.
const GAINED: u8 = 9;
const LOST: u8 = 45;
const FORBIDDEN: u8 = 255;

const fn turns(links: u8) -> u8 {
    (links & (EAST | WEST) != 0 && links & (NORTH | SOUTH) != 0) as u8
}

const fn corner_effect(corner: usize, site: u8) -> u8 {
    let (before, after) = (site & LINKS, (site & LINKS) ^ SIDES[corner]);
    if site & WALL != 0 || after.count_ones() > 2 || (after == 0 && site & RIM != 0) {
        return FORBIDDEN;
    }
    1 + turns(after) - turns(before) + GAINED * (before == 0) as u8 + LOST * (after == 0) as u8
}

/// The bits that matter in two neighbouring sites, read as one number.
const PAIR: u16 = 0x3f3f;

/// The effects at a square's upper two corners, and at its lower two, so that a square takes two lookups.
static PAIR_EFFECTS: [[u8; PAIR as usize + 1]; 2] = {
    let mut effects = [[FORBIDDEN; PAIR as usize + 1]; 2];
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
    /// `weight` gives the worth of gaining and losing so many cells; 0 forbids it.
    fn new(straightness: f64, weight: impl Fn(u8, u8) -> f64) -> Self {
        let turn_cost = -1.0 + 2.9 * straightness + 0.6 * straightness * straightness;
        let turning: [f64; 9] =
            std::array::from_fn(|turns| libm::exp((4.0 - turns as f64) * turn_cost));
        Self(std::array::from_fn(|effect| {
            let (gained, lost) = (effect as u8 % LOST / GAINED, effect as u8 / LOST);
            let worth = if lost > 4 {
                0.0
            } else {
                weight(gained, lost) * turning[effect % GAINED as usize]
            };
            (65535.0 * worth / (1.0 + worth)) as u16
        }))
    }

    /// Odds that take every free cell they can, and reconnect freely, which leaves loops.
    /// `give` is the weight of letting a pair of cells go.
    pub fn melting(straightness: f64, give: f64) -> Self {
        Self::new(straightness, |gained, lost| match gained.cmp(&lost) {
            std::cmp::Ordering::Greater => 1e6,
            std::cmp::Ordering::Equal => 1.0,
            std::cmp::Ordering::Less => give,
        })
    }

    /// Odds that keep one path, with `growth` the weight of a detour.
    fn bending(straightness: f64, growth: f64) -> Self {
        Self::new(straightness, |gained, lost| match (gained, lost) {
            (2, 0) => growth,
            (1, 1) => 1.0,
            (0, 2) => 1.0 / growth,
            _ => 0.0,
        })
    }

    /// Perhaps toggles a square, and returns the number of cells gained. It does not branch:
    /// the outcome is random, so a branch would be mispredicted every other time.
    #[inline(always)]
    fn try_square(&self, upper: &mut [u8; 2], lower: &mut [u8; 2], noise: u16) -> isize {
        let (above, below) = (u16::from_le_bytes(*upper), u16::from_le_bytes(*lower));
        let effect = PAIR_EFFECTS[0][usize::from(above & PAIR)]
            .saturating_add(PAIR_EFFECTS[1][usize::from(below & PAIR)]);
        let made =
            std::hint::select_unpredictable(noise < self.0[usize::from(effect)], u16::MAX, 0);
        *upper = (above ^ (u16::from_le_bytes([SIDES[0], SIDES[1]]) & made)).to_le_bytes();
        *lower = (below ^ (u16::from_le_bytes([SIDES[2], SIDES[3]]) & made)).to_le_bytes();
        isize::from(GROWTH[usize::from(effect)] & made as i8)
    }

    /// Gives one square its chance.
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

const GROWTH: [i8; 256] = {
    let mut growth = [0; 256];
    let mut effect = 0;
    while effect < 256 {
        growth[effect] = (effect as u8 % LOST / GAINED) as i8 - (effect as u8 / LOST) as i8;
        effect += 1;
    }
    growth
};

/// Random numbers drawn once and used many times over. Each row takes them from a new place,
/// which is as good as fresh ones here and costs nothing.
struct RandomTable(Vec<u16>);

impl RandomTable {
    const PLACES: usize = 2048;

    fn new(lattice: &Lattice, rng: &mut Rng) -> Self {
        let four = |_| {
            let bits = rng.bits();
            [0, 16, 32, 48].map(|shift| (bits >> shift) as u16)
        };
        Self(
            (0..(Self::PLACES + lattice.stride) / 4)
                .flat_map(four)
                .collect(),
        )
    }

    /// Every other square along a row, from the first or the second, each with a random number.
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
            .zip(&self.0[rng.below(Self::PLACES)..])
    }
}

type Square<'a> = ((&'a mut [u8; 2], &'a mut [u8; 2]), &'a u16);

/// Gives every square its chance, `sweeps` times over.
pub fn melt(lattice: &mut Lattice, odds: &ToggleChances, sweeps: usize, rng: &mut Rng) {
    let noise = RandomTable::new(lattice, rng);
    let mut gained = 0;
    // Squares of one chessboard colour share no side, so their order favours no direction.
    for colour in (0..2 * sweeps).map(|half_sweep| half_sweep % 2) {
        for row in 1..lattice.grid.rows as usize {
            for ((upper, lower), &noise) in noise.squares(lattice, row, (row + colour) % 2, rng) {
                gained += odds.try_square(upper, lower, noise);
            }
        }
    }
    lattice.len = lattice.len.wrapping_add_signed(gained);
}

/// The most cells by which a block can be felt to be too full or too bare.
const FELT: isize = 10;

/// Bends a single path until it covers the same share of every neighbourhood.
pub struct Spreader {
    /// By a block's surplus of cells, from `-FELT` up.
    odds: [ToggleChances; 2 * FELT as usize + 1],
}

impl Spreader {
    pub fn new(straightness: f64) -> Self {
        let growth = |surplus: isize| libm::exp(-0.8 * surplus as f64);
        Self {
            odds: std::array::from_fn(|i| {
                ToggleChances::bending(straightness, growth(i as isize - FELT))
            }),
        }
    }

    /// Leaves the path near `cells` cells long, of the `room` cells in its mask.
    pub fn spread(
        &self,
        lattice: &mut Lattice,
        cells: usize,
        room: usize,
        sweeps: usize,
        rng: &mut Rng,
    ) {
        let fill = cells as f64 / room as f64;
        // A block is wide enough for a few strands to cross it.
        let side = ((2.8 / fill).round() as usize).clamp(4, 16);
        let (noise, rows) = (RandomTable::new(lattice, rng), lattice.grid.rows as usize);
        let blocks: Vec<u32> = (0..lattice.stride + side)
            .map(|x| (x / side) as u32)
            .collect();
        let (mut aim, mut census) = (fill, NeighbourCounts::default());
        for sweep in 0..sweeps {
            // The blocks shift at every sweep, so that their borders leave no trace.
            let (shift_x, shift_y) = (rng.below(side), rng.below(side));
            let block_of = &blocks[shift_x..][..lattice.stride];
            for top in (0..rows + shift_y).step_by(side) {
                let band = top.saturating_sub(shift_y) + 1..(top + side - shift_y).min(rows) + 1;
                let surpluses = census.surpluses(lattice, band.clone(), block_of, aim);
                let mut gained = 0;
                for half_row in 2 * band.start..2 * band.end {
                    let (row, first) = (half_row / 2, (half_row / 2 + half_row) % 2);
                    for (((upper, lower), &noise), [block, _]) in noise
                        .squares(lattice, row, first, rng)
                        .zip(block_of[first..].as_chunks().0)
                    {
                        let surplus = &mut surpluses[*block as usize];
                        let change = self.odds[((*surplus).clamp(-FELT, FELT) + FELT) as usize]
                            .try_square(upper, lower, noise);
                        (*surplus, gained) = (*surplus + change, gained + change);
                    }
                }
                lattice.len = lattice.len.wrapping_add_signed(gained);
            }
            // A path left to itself drifts towards a density of its own; lean against that.
            if sweep >= sweeps / 3 {
                aim += 0.4 * (fill - lattice.len as f64 / room as f64);
            }
        }
    }
}

/// Room to count in, kept from one band to the next.
#[derive(Default)]
struct NeighbourCounts {
    /// By column.
    open: Vec<u8>,
    used: Vec<u8>,
    surpluses: Vec<isize>,
}

impl NeighbourCounts {
    /// For each block along a band of rows, how many more cells it uses than the share `aim` of its open ones.
    fn surpluses(
        &mut self,
        lattice: &Lattice,
        band: std::ops::Range<usize>,
        block_of: &[u32],
        aim: f64,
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
        // In 256ths of a cell.
        let aim = (aim * 256.0) as isize;
        surpluses.clear();
        surpluses.resize(block_of[lattice.stride - 1] as usize + 1, 128);
        for ((&block, &open), &used) in block_of.iter().zip(&*open).zip(&*used) {
            surpluses[block as usize] += 256 * isize::from(used) - aim * isize::from(open);
        }
        surpluses.iter_mut().for_each(|surplus| *surplus >>= 8);
        surpluses
    }
}
