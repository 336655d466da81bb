//! Toggling squares at random, with odds that favour straight runs and even cover.
//! This is what takes the grain of its making out of a path.

use super::lattice::{EAST, LINKS, Lattice, NORTH, RIM, SIDES, SOUTH, WALL, WEST};
use crate::random::Rng;

/// What a toggle would do, as one small number: the sum of what it does at each corner.
/// A corner adds 0, 1 or 2 for a turn fewer, as many, or one more, and these besides.
const GAINED: u16 = 9;
const LOST: u16 = 45;
const FORBIDDEN: u16 = 255;

const fn turns(links: u8) -> u16 {
    (links & (EAST | WEST) != 0 && links & (NORTH | SOUTH) != 0) as u16
}

const CORNER_EFFECTS: [[u16; 64]; 4] = {
    let mut effects = [[0; 64]; 4];
    let mut entry = 0;
    while entry < 256 {
        let (corner, site) = (entry / 64, (entry % 64) as u8);
        let (before, after) = (site & LINKS, (site & LINKS) ^ SIDES[corner]);
        let forbidden = site & WALL != 0 || after.count_ones() > 2 || (after == 0 && site & RIM != 0);
        effects[corner][site as usize] = if forbidden {
            FORBIDDEN
        } else {
            1 + turns(after) - turns(before) + GAINED * (before == 0) as u16 + LOST * (after == 0) as u16
        };
        entry += 1;
    }
    effects
};

/// For each effect, the chance out of 65,536 that the toggle is made.
pub struct Odds([u16; 256]);

impl Odds {
    /// `weight` gives the worth of gaining and losing so many cells; 0 forbids it.
    fn new(straightness: f64, weight: impl Fn(u16, u16) -> f64) -> Self {
        let turn_cost = -1.0 + 2.9 * straightness + 0.6 * straightness * straightness;
        let turning: [f64; 9] = std::array::from_fn(|turns| libm::exp((4.0 - turns as f64) * turn_cost));
        Self(std::array::from_fn(|effect| {
            let (gained, lost) = (effect as u16 % LOST / GAINED, effect as u16 / LOST);
            let worth = if lost > 4 { 0.0 } else { weight(gained, lost) * turning[effect % GAINED as usize] };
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
    fn try_square(&self, upper: &mut [u8], lower: &mut [u8], noise: u16) -> isize {
        let effect = [upper[0], upper[1], lower[0], lower[1]]
            .iter()
            .zip(&CORNER_EFFECTS)
            .map(|(&site, effects)| effects[site as usize & 63])
            .sum::<u16>()
            .min(FORBIDDEN);
        let made = u8::from(noise < self.0[effect as usize]).wrapping_neg();
        upper[0] ^= SIDES[0] & made;
        upper[1] ^= SIDES[1] & made;
        lower[0] ^= SIDES[2] & made;
        lower[1] ^= SIDES[3] & made;
        isize::from(GROWTH[effect as usize] & made as i8)
    }

    /// Gives one square its chance.
    pub fn try_at(&self, lattice: &mut Lattice, square: usize, rng: &mut Rng) {
        let (upper, lower) = lattice.sites[square..].split_at_mut(lattice.stride);
        let gained = self.try_square(upper, lower, rng.bits() as u16);
        lattice.len = lattice.len.wrapping_add_signed(gained);
    }
}

const GROWTH: [i8; 256] = {
    let mut growth = [0; 256];
    let mut effect = 0;
    while effect < 256 {
        growth[effect as usize] = (effect % LOST / GAINED) as i8 - (effect / LOST) as i8;
        effect += 1;
    }
    growth
};

fn refill(noise: &mut [u16], rng: &mut Rng) {
    for four in noise.chunks_exact_mut(4) {
        let bits = rng.bits();
        four.copy_from_slice(&[0, 16, 32, 48].map(|shift| (bits >> shift) as u16));
    }
}

/// Gives every square its chance, `sweeps` times over.
pub fn melt(lattice: &mut Lattice, odds: &Odds, sweeps: usize, rng: &mut Rng) {
    let mut noise = vec![0; lattice.stride / 2 + 4];
    let mut gained = 0;
    // Squares of one chessboard colour share no side, so their order favours no direction.
    for colour in (0..2 * sweeps).map(|half_sweep| half_sweep % 2) {
        for row in 1..lattice.grid.rows as usize {
            refill(&mut noise, rng);
            let (upper, lower) = lattice.sites[row * lattice.stride..].split_at_mut(lattice.stride);
            let first = (row + colour) % 2;
            let squares = upper[first..].chunks_exact_mut(2).zip(lower[first..].chunks_exact_mut(2));
            for ((upper, lower), &noise) in squares.zip(&noise) {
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
    odds: Vec<Odds>,
}

impl Spreader {
    pub fn new(straightness: f64) -> Self {
        let growth = |surplus: isize| libm::exp(-0.8 * surplus as f64);
        Self { odds: (-FELT..=FELT).map(|surplus| Odds::bending(straightness, growth(surplus))).collect() }
    }

    /// Leaves the path near `cells` cells long, of the `room` cells in its mask.
    pub fn spread(&self, lattice: &mut Lattice, cells: usize, room: usize, sweeps: usize, rng: &mut Rng) {
        let fill = cells as f64 / room as f64;
        // A block is wide enough for a few strands to cross it.
        let side = ((2.8 / fill).round() as usize).clamp(4, 16);
        let mut noise = vec![0; side * side + 4];
        let mut aim = fill;
        for sweep in 0..sweeps {
            // The blocks shift at every sweep, so that their borders leave no trace.
            let (shift_x, shift_y) = (rng.below(side), rng.below(side));
            for rows in spans(lattice.grid.rows as usize, side, shift_y) {
                for cols in spans(lattice.grid.cols as usize, side, shift_x) {
                    refill(&mut noise, rng);
                    self.spread_block(lattice, cols, rows.clone(), aim, &noise);
                }
            }
            // A path left to itself drifts towards a density of its own; lean against that.
            if sweep >= sweeps / 3 {
                aim += 0.4 * (fill - lattice.len as f64 / room as f64);
            }
        }
    }

    fn spread_block(&self, lattice: &mut Lattice, cols: Span, rows: Span, aim: f64, noise: &[u16]) {
        let stride = lattice.stride;
        let (mut open, mut used) = (0u32, 0);
        for row in rows.clone() {
            for &site in &lattice.sites[row * stride..][cols.clone()] {
                open += u32::from(site & WALL == 0);
                used += isize::from(site & LINKS != 0);
            }
        }
        if open == 0 {
            return;
        }
        let before = used - (aim * f64::from(open) + 0.5) as isize;
        let mut surplus = before;
        for (row, noise) in rows.zip(noise.chunks(cols.len())) {
            let odds = &self.odds[(surplus.clamp(-FELT, FELT) + FELT) as usize];
            let (upper, lower) = lattice.sites[row * stride..].split_at_mut(stride);
            for first in 0..2 {
                for x in (first..cols.len()).step_by(2) {
                    let at = cols.start + x;
                    surplus += odds.try_square(&mut upper[at..at + 2], &mut lower[at..at + 2], noise[x]);
                }
            }
        }
        lattice.len = lattice.len.wrapping_add_signed(surplus - before);
    }
}

type Span = std::ops::Range<usize>;

/// Cuts the sites `1..=length` into runs of `side`, the first of them `shift` shorter.
fn spans(length: usize, side: usize, shift: usize) -> impl Iterator<Item = Span> {
    (0..length + shift).step_by(side).map(move |at| at.saturating_sub(shift) + 1..(at + side - shift).min(length) + 1)
}
