//! Dimerization: join two walks of half the length, and start afresh if they cross.
//! Every self-avoiding walk of the length is equally likely.

use crate::base::Rng;
use crate::base::{Cell, Direction, bounds};

/// The most steps in a dimer walk. The time grows faster than any power of the length: twice as many steps take about
/// fifteen times as long.
pub const MAX_STEPS: usize = 2000;

/// A walk of `steps` steps, moved so that it touches the top and the left of its grid.
pub fn path(steps: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut directions = vec![0; steps];
    let side = (steps + 1).next_power_of_two();
    Sampler {
        rng,
        side,
        marks: vec![0; side * side],
        mark: 0,
    }
    .sample(&mut directions);
    let mut path = vec![[steps as u32; 2]];
    for (i, &direction) in directions.iter().enumerate() {
        path.push(Direction::ALL[direction as usize].step(path[i]));
    }
    let (corner, _) = bounds(path.iter().copied());
    path.into_iter()
        .map(|[x, y]| [x - corner[0], y - corner[1]])
        .collect()
}

struct Sampler<'a> {
    rng: &'a mut Rng,
    /// The side, in cells, of the square board that is used to detect crossings. The board wraps round, but the walk is
    /// too short to meet itself across an edge.
    side: usize,
    /// A mark for each cell of the board. Only cells that hold the current `mark` are occupied, so the board is not
    /// cleared between checks.
    marks: Vec<u32>,
    mark: u32,
}

impl Sampler<'_> {
    /// Fills `directions` with the steps of a uniformly random self-avoiding walk, as indices into [`Direction::ALL`].
    fn sample(&mut self, directions: &mut [u8]) {
        if directions.len() <= 3 {
            // Three steps cannot close a square, so the walk only has to avoid reversing.
            let mut direction = self.rng.below(4) as u8;
            for step in directions {
                direction = self.random_non_reversing(direction);
                *step = direction;
            }
            return;
        }
        let (first, second) = directions.split_at_mut(directions.len() / 2);
        loop {
            self.sample(first);
            self.sample(second);
            // All rotations of a half are equally likely, so skipping the rotation that must fail adds no bias.
            let rotation = self.random_non_reversing(first[first.len() - 1]) + 4 - second[0];
            second
                .iter_mut()
                .for_each(|direction| *direction = (*direction + rotation) % 4);
            if !self.halves_intersect(first, second) {
                return;
            }
        }
    }

    /// A random direction other than the reverse of `direction`.
    fn random_non_reversing(&mut self, direction: u8) -> u8 {
        (direction + 3 + self.rng.below(3) as u8) % 4
    }

    /// Whether the two halves intersect. Both are followed outwards from the joint, because crossings are likeliest
    /// near it.
    fn halves_intersect(&mut self, first: &[u8], second: &[u8]) -> bool {
        self.mark = self.mark.wrapping_add(1);
        if self.mark == 0 {
            self.marks.fill(0);
            self.mark = 1;
        }
        let mut step_collides = |at: &mut usize, direction: u8| {
            *at = at.wrapping_add(
                [1, self.side, usize::MAX, self.side.wrapping_neg()][direction as usize % 4],
            ) & (self.marks.len() - 1);
            std::mem::replace(&mut self.marks[*at], self.mark) == self.mark
        };
        let (mut back, mut ahead) = (0, 0);
        let mut backwards = first.iter().rev();
        second.iter().any(|&direction| {
            step_collides(&mut ahead, direction)
                || backwards
                    .next()
                    .is_some_and(|&direction| step_collides(&mut back, direction + 2))
        })
    }
}
