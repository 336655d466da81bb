//! Changing a path's length: detours, short cuts, and rotations at its head.

use super::lattice::{EAST, LINKS, Lattice, RIM, SIDES, SOUTH};
use crate::base::Rng;

/// The way in which a detour across this square would lead, if there can be one.
#[inline]
fn detour_way(lattice: &Lattice, square: usize) -> Option<usize> {
    let [a, b, c, d] = lattice.corners(square);
    let linked = |site, way| lattice.sites[site] & way != 0;
    match [a, b, c, d].map(|site| lattice.is_free(site)) {
        [false, true, false, true] if linked(a, SOUTH) => Some(0),
        [false, false, true, true] if linked(a, EAST) => Some(1),
        [true, false, true, false] if linked(b, SOUTH) => Some(2),
        [true, true, false, false] if linked(c, EAST) => Some(3),
        _ => None,
    }
}

/// Adds detours at random until the path has `cells` cells, or one more, or no room is left.
pub fn lengthen(lattice: &mut Lattice, cells: usize, straightness: f64, rng: &mut Rng) {
    let open = |lattice: &Lattice, square| detour_way(lattice, square).is_some();
    let mut frontier: Vec<u32> = lattice
        .squares()
        .filter(|&s| open(lattice, s))
        .map(|s| s as u32)
        .collect();
    let momentum = 0.9 * straightness * straightness;
    while lattice.len < cells && !frontier.is_empty() {
        let mut square = frontier.swap_remove(rng.below(frontier.len())) as usize;
        while let Some(way) = detour_way(lattice, square) {
            lattice.toggle(square);
            let around = [way, way + 1, way + 3].map(|side| lattice.beside(square, side));
            frontier.extend(
                around
                    .iter()
                    .filter(|&&s| open(lattice, s))
                    .map(|&s| s as u32),
            );
            if lattice.len >= cells || !rng.chance(momentum) {
                break;
            }
            square = around[0];
        }
    }
}

/// Whether the path runs round three sides of this square, by cells that have none of the `kept` bits.
fn is_hairpin(lattice: &Lattice, square: usize, kept: u8) -> bool {
    let corners = lattice.corners(square);
    (0..4)
        .filter(|&i| lattice.sites[corners[i]] & (LINKS | kept) == SIDES[i])
        .count()
        == 2
}

/// Cuts hairpins at random until the path has `cells` cells, or one more, or none is left.
/// A shape's outline is the last to go.
pub fn shorten(lattice: &mut Lattice, cells: usize, rng: &mut Rng) {
    for kept in [RIM, 0] {
        if lattice.len < cells + 2 {
            return;
        }
        let mut hairpins: Vec<usize> = lattice
            .squares()
            .filter(|&s| is_hairpin(lattice, s, kept))
            .collect();
        while lattice.len >= cells + 2 && !hairpins.is_empty() {
            let square = hairpins.swap_remove(rng.below(hairpins.len()));
            if is_hairpin(lattice, square, kept) {
                lattice.toggle(square);
                let around = (0..4).map(|way| lattice.beside(square, way));
                hairpins.extend(around.filter(|&s| is_hairpin(lattice, s, kept)));
            }
        }
    }
}

/// Lets the head roam. It steps onto a free cell when it meets one, and otherwise bites the path
/// beside it and carries on from the loose end (backbite). No loop is reversed, so a move takes
/// constant time, and it may leave closed loops for [`super::loops::join`].
pub fn roam(lattice: &mut Lattice, moves: usize, rng: &mut Rng) {
    let mut head = lattice.head();
    for _ in 0..moves {
        let bits = rng.bits();
        let way = (bits & 3) as usize;
        let bitten = lattice.beside(head, way);
        let links = lattice.links(bitten);
        if lattice.is_free(bitten) {
            head = lattice.toggle_link(head, way);
        } else if links.count_ones() == 2 && lattice.links(head) != 1 << way {
            let loosened = if bits & 4 == 0 {
                links.trailing_zeros()
            } else {
                links.ilog2()
            } as usize;
            if lattice.beside(bitten, loosened) != lattice.start {
                lattice.toggle_link(head, way);
                head = lattice.toggle_link(bitten, loosened);
            }
        }
    }
}
