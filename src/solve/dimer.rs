//! Dimerization: join two walks of half the length, and start afresh if they cross.
//! Every self-avoiding walk of the length is equally likely.

use crate::base::Rng;
use crate::base::{Cell, Direction, bounds};

/// The time grows faster than any power of the length: twice this takes about fifteen times as long.
pub const MAX_STEPS: usize = 2000;

/// A walk of `steps` steps, moved so that it touches the top and the left of its grid.
pub fn path(steps: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut ways = vec![0; steps];
    let side = (steps + 1).next_power_of_two();
    Sampler {
        rng,
        side,
        marks: vec![0; side * side],
        mark: 0,
    }
    .sample(&mut ways);
    let mut path = vec![[steps as u32; 2]];
    for (i, &way) in ways.iter().enumerate() {
        path.push(Direction::ALL[way as usize].step(path[i]));
    }
    let (corner, _) = bounds(path.iter().copied());
    path.into_iter()
        .map(|[x, y]| [x - corner[0], y - corner[1]])
        .collect()
}

struct Sampler<'a> {
    rng: &'a mut Rng,
    /// Of the board on which crossings are looked for. It wraps round, and the walk is too short to
    /// meet itself that way.
    side: usize,
    /// The cells that hold the current `mark` are taken, so the board never needs clearing.
    marks: Vec<u32>,
    mark: u32,
}

impl Sampler<'_> {
    fn sample(&mut self, ways: &mut [u8]) {
        if ways.len() <= 3 {
            // Too short to close a square: it need only never turn back.
            let mut way = self.rng.below(4) as u8;
            for step in ways {
                way = self.not_back(way);
                *step = way;
            }
            return;
        }
        let (first, second) = ways.split_at_mut(ways.len() / 2);
        loop {
            self.sample(first);
            self.sample(second);
            // All rotations of a half are equally likely, so leaving out the one that must fail is fair.
            let rotation = self.not_back(first[first.len() - 1]) + 4 - second[0];
            second
                .iter_mut()
                .for_each(|way| *way = (*way + rotation) % 4);
            if !self.cross(first, second) {
                return;
            }
        }
    }

    fn not_back(&mut self, way: u8) -> u8 {
        (way + 3 + self.rng.below(3) as u8) % 4
    }

    /// Walks both halves outwards from the joint, since crossings are likeliest near it.
    fn cross(&mut self, first: &[u8], second: &[u8]) -> bool {
        self.mark = self.mark.wrapping_add(1);
        if self.mark == 0 {
            self.marks.fill(0);
            self.mark = 1;
        }
        let mut is_taken = |at: &mut usize, way: u8| {
            *at = at.wrapping_add(
                [1, self.side, usize::MAX, self.side.wrapping_neg()][way as usize % 4],
            ) & (self.marks.len() - 1);
            std::mem::replace(&mut self.marks[*at], self.mark) == self.mark
        };
        let (mut back, mut ahead) = (0, 0);
        let mut backwards = first.iter().rev();
        second.iter().any(|&way| {
            is_taken(&mut ahead, way)
                || backwards
                    .next()
                    .is_some_and(|&way| is_taken(&mut back, way + 2))
        })
    }
}
