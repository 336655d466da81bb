//! The peer for solving: plain recursive backtracking, which frees the cells that it backs out of.

use rand_pcg::rand_core::Rng;

/// Whether backtracking finds a walk of `cells` cells from the corner of a square grid within `budget` moves.
pub fn finishes(side: usize, cells: usize, budget: usize, seed: u64) -> bool {
    let (stride, mut rng) = (side + 2, crate::inputs::rng(seed));
    let mut taken: Vec<bool> = (0..stride * stride)
        .map(|i| !(1..=side).contains(&(i % stride)) || !(1..=side).contains(&(i / stride)))
        .collect();
    // The stack holds each cell of the path, with a bit mask of the directions that are still to try.
    let mut stack = vec![(stride + 1, 0b1111u8)];
    taken[stride + 1] = true;
    let mut moves = 0;
    while stack.len() < cells && moves < budget {
        let Some((cell, untried)) = stack.last_mut() else {
            return false;
        };
        if *untried == 0 {
            taken[*cell] = false;
            stack.pop();
            moves += 1;
            continue;
        }
        let choice = rng.next_u32() % untried.count_ones();
        let way = (0..4)
            .filter(|way| *untried & 1 << way != 0)
            .nth(choice as usize)
            .unwrap_or(0);
        *untried ^= 1 << way;
        let next = [*cell + 1, *cell + stride, *cell - 1, *cell - stride][way];
        if !std::mem::replace(&mut taken[next], true) {
            stack.push((next, 0b1111));
            moves += 1;
        }
    }
    stack.len() == cells
}
