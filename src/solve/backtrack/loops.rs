//! Joining closed loops into the path.

use super::lattice::{EAST, LINKS, Lattice, SOUTH};
use super::relax::ToggleChances;
use crate::base::Rng;

/// The most rounds of toggling and merging. Each round frees about half of the loops that are stuck, so this is far
/// more than enough.
const MAX_ROUNDS: usize = 40;

/// The path and the loops, numbered, with a union-find over the numbers. The path is strand 0.
struct Strands {
    /// For each site that has links, the number of its strand.
    of_site: Vec<u32>,
    parent: Vec<u32>,
    /// For each strand, one site on it.
    first_site: Vec<usize>,
}

impl Strands {
    fn find(lattice: &Lattice) -> Self {
        const NONE: u32 = u32::MAX;
        let (mut of_site, mut first_site) = (vec![NONE; lattice.sites.len()], Vec::new());
        for first in std::iter::once(lattice.start).chain(0..lattice.sites.len()) {
            if of_site[first] == NONE && lattice.links(first) != 0 {
                let strand = first_site.len() as u32;
                first_site.push(first);
                of_site[first] = strand;
                lattice.follow(first, |site, _| of_site[site] = strand);
            }
        }
        Self {
            of_site,
            parent: (0..first_site.len() as u32).collect(),
            first_site,
        }
    }

    fn root(&mut self, site: usize) -> u32 {
        let mut strand = self.of_site[site] as usize;
        while self.parent[strand] as usize != strand {
            self.parent[strand] = self.parent[self.parent[strand] as usize];
            strand = self.parent[strand] as usize;
        }
        strand as u32
    }

    /// Reconnects, in random order, wherever two different strands run side by side.
    fn merge(&mut self, lattice: &mut Lattice, rng: &mut Rng) {
        let diagonal = lattice.stride + 1;
        let can_reconnect = |&square: &usize| {
            self.of_site[square] != self.of_site[square + diagonal] && is_parallel(lattice, square)
        };
        let mut candidates: Vec<u32> = lattice
            .squares()
            .filter(can_reconnect)
            .map(|square| square as u32)
            .collect();
        rng.shuffle(&mut candidates);
        for square in candidates.into_iter().map(|square| square as usize) {
            if is_parallel(lattice, square) {
                let (one, other) = (self.root(square), self.root(square + diagonal));
                if one != other {
                    lattice.toggle(square);
                    self.parent[one.max(other) as usize] = one.min(other);
                }
            }
        }
    }

    /// A site on each loop that is still apart from the path.
    fn stuck(&self) -> Vec<usize> {
        (1..self.parent.len())
            .filter(|&strand| self.parent[strand] as usize == strand)
            .map(|s| self.first_site[s])
            .collect()
    }
}

/// Whether exactly two opposite sides of the square are linked.
#[inline]
fn is_parallel(lattice: &Lattice, square: usize) -> bool {
    let [a, b, c, _] = lattice.corners(square).map(|site| lattice.sites[site]);
    let sides = (a & (EAST | SOUTH), c & EAST, b & SOUTH);
    sides == (EAST, EAST, 0) || sides == (SOUTH, 0, SOUTH)
}

fn sites_from(lattice: &Lattice, first: usize) -> Vec<usize> {
    let mut sites = vec![first];
    lattice.follow(first, |site, _| sites.push(site));
    sites
}

/// Joins every loop that runs alongside another strand. Returns one site on each loop that is still separate from the
/// path.
pub fn merge(lattice: &mut Lattice, rng: &mut Rng) -> Vec<usize> {
    let mut strands = Strands::find(lattice);
    strands.merge(lattice, rng);
    strands.stuck()
}

/// Leaves one path and no loops. A loop that touches its neighbours only at their corners cannot be joined directly, so
/// the squares round it are toggled at random, by `chances`, until it can. A loop that can never be joined, such as one
/// beyond a neck one cell wide, is erased.
pub fn join(lattice: &mut Lattice, chances: &ToggleChances, rng: &mut Rng) {
    let mut stuck = merge(lattice, rng);
    for _ in 0..MAX_ROUNDS {
        if stuck.is_empty() {
            return;
        }
        let mut strands: Vec<Vec<usize>> = stuck
            .iter()
            .chain([&lattice.start])
            .map(|&s| sites_from(lattice, s))
            .collect();
        strands.sort_by_key(Vec::len);
        strands.pop();
        for sites in &strands {
            for _ in 0..(24 * sites.len()).min(20_000) {
                let near = rng.pick(sites) + rng.below(4) + rng.below(4) * lattice.stride;
                let square = near.wrapping_sub(2 * lattice.stride + 2);
                if lattice.squares().contains(&square) {
                    chances.try_at(lattice, square, rng);
                }
            }
        }
        stuck = merge(lattice, rng);
    }
    for first in stuck {
        for site in sites_from(lattice, first) {
            lattice.sites[site] &= !LINKS;
            lattice.len -= 1;
        }
    }
}
