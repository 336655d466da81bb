//! Changing a path's length with detours, short cuts, and backbite moves at its head.

use super::lattice::{EAST, LINKS, Lattice, OUTLINE, SIDES, SOUTH};
use crate::base::Rng;

/// The direction in which a detour across this square would lead, or `None` if no detour is possible.
#[inline]
fn detour_direction(lattice: &Lattice, square: usize) -> Option<usize> {
    let [a, b, c, d] = lattice.corners(square);
    let linked = |site, direction| lattice.sites[site] & direction != 0;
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
    let allows_detour = |lattice: &Lattice, square| detour_direction(lattice, square).is_some();
    let mut frontier: Vec<u32> = lattice
        .squares()
        .filter(|&s| allows_detour(lattice, s))
        .map(|s| s as u32)
        .collect();
    let straight_chance = 0.9 * straightness * straightness;
    while lattice.len < cells && !frontier.is_empty() {
        let mut square = frontier.swap_remove(rng.below(frontier.len())) as usize;
        while let Some(direction) = detour_direction(lattice, square) {
            lattice.toggle(square);
            let around = [direction, direction + 1, direction + 3]
                .map(|side| lattice.neighbour(square, side));
            frontier.extend(
                around
                    .iter()
                    .filter(|&&s| allows_detour(lattice, s))
                    .map(|&s| s as u32),
            );
            if lattice.len >= cells || !rng.chance(straight_chance) {
                break;
            }
            square = around[0];
        }
    }
}

/// Whether the path runs round three sides of this square, and the two cells at the tip have none of the `protected`
/// flags.
fn is_hairpin(lattice: &Lattice, square: usize, protected: u8) -> bool {
    let corners = lattice.corners(square);
    (0..4)
        .filter(|&i| lattice.sites[corners[i]] & (LINKS | protected) == SIDES[i])
        .count()
        == 2
}

/// Removes random hairpins until the path has `cells` cells, or one more, or no hairpin is left. Cells on a shape's
/// outline are removed last.
pub fn shorten(lattice: &mut Lattice, cells: usize, rng: &mut Rng) {
    for protected in [OUTLINE, 0] {
        if lattice.len < cells + 2 {
            return;
        }
        let mut hairpins: Vec<usize> = lattice
            .squares()
            .filter(|&s| is_hairpin(lattice, s, protected))
            .collect();
        while lattice.len >= cells + 2 && !hairpins.is_empty() {
            let square = hairpins.swap_remove(rng.below(hairpins.len()));
            if is_hairpin(lattice, square, protected) {
                lattice.toggle(square);
                let around = (0..4).map(|direction| lattice.neighbour(square, direction));
                hairpins.extend(around.filter(|&s| is_hairpin(lattice, s, protected)));
            }
        }
    }
}

/// Makes `moves` random backbite moves. The head steps onto a neighbouring cell if that cell is free. Otherwise the
/// head links to the path there, breaks another link of that cell, and continues from the loose end. No part of the
/// path is reversed, so a move takes constant time, but it may leave closed loops for [`super::loops::join`].
pub fn backbite(lattice: &mut Lattice, moves: usize, rng: &mut Rng) {
    let mut head = lattice.head();
    for _ in 0..moves {
        let bits = rng.bits();
        let direction = (bits & 3) as usize;
        let target = lattice.neighbour(head, direction);
        let links = lattice.links(target);
        if lattice.is_free(target) {
            head = lattice.toggle_link(head, direction);
        } else if links.count_ones() == 2 && lattice.links(head) != 1 << direction {
            let unlink_direction = if bits & 4 == 0 {
                links.trailing_zeros()
            } else {
                links.ilog2()
            } as usize;
            if lattice.neighbour(target, unlink_direction) != lattice.start {
                lattice.toggle_link(head, direction);
                head = lattice.toggle_link(target, unlink_direction);
            }
        }
    }
}
