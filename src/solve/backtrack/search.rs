//! Recursive backtracking, with an explicit stack.

use crate::base::{Cell, Direction, Mask};
use crate::base::{Rng, Stream};

/// A depth-first search that leaves its dead ends marked as visited. The search enters each cell once, so it takes
/// linear time. Plain backtracking frees dead ends again, and in practice never finishes.
pub struct DepthFirstSearch {
    unvisited: Mask,
    stack: Vec<Cell>,
    /// The probability of going straight on, where possible, instead of choosing a random direction.
    straight_chance: f64,
    rng: Rng,
}

impl DepthFirstSearch {
    pub fn new(mask: &Mask, start: Cell, straightness: f64, seed: u64) -> Self {
        let mut unvisited = mask.clone();
        unvisited.set(start, false);
        let straight_chance = 0.85 * straightness * straightness;
        Self {
            unvisited,
            stack: vec![start],
            straight_chance,
            rng: Rng::new(seed, Stream::Search),
        }
    }

    /// The path from the start to the search's current cell.
    pub fn stack(&self) -> &[Cell] {
        &self.stack
    }

    /// Advances by one cell, or backtracks by one cell from a dead end. Returns false when the search is exhausted.
    #[inline]
    pub fn step(&mut self) -> bool {
        let Some(&head) = self.stack.last() else {
            return false;
        };
        let (mut open, mut count) = ([head; 4], 0);
        for direction in Direction::ALL {
            open[count & 3] = direction.step(head);
            count += usize::from(self.unvisited.has(direction.step(head)));
        }
        if count == 0 {
            self.stack.pop();
            return !self.stack.is_empty();
        }
        let behind = self.stack[self.stack.len().saturating_sub(2)];
        let ahead = [0, 1].map(|axis| (2 * head[axis]).wrapping_sub(behind[axis]));
        let straight_on = self.unvisited.has(ahead) && self.rng.chance(self.straight_chance);
        let next = if straight_on {
            ahead
        } else {
            open[self.rng.below(count)]
        };
        self.unvisited.set(next, false);
        self.stack.push(next);
        true
    }

    /// Every position of the search's head, in order, until the head first reaches `end`.
    pub fn head_positions_until(mut self, end: Cell) -> Vec<Cell> {
        let mut heads = self.stack.clone();
        while heads.last() != Some(&end) && self.step() {
            heads.extend(self.stack.last());
        }
        heads
    }

    /// The path to `goal` or, if there is no reachable goal, the deepest path that the whole search finds.
    pub fn run(mut self, goal: Option<Cell>) -> Vec<Cell> {
        let mut deepest = self.stack.clone();
        // `shared` is the length of the prefix that `deepest` and the stack have in common, so that no cell is copied
        // twice.
        let mut shared = 1;
        while self.step() {
            shared = shared.min(self.stack.len());
            if goal == self.stack.last().copied() {
                return self.stack;
            }
            if self.stack.len() > deepest.len() {
                deepest.truncate(shared);
                deepest.extend_from_slice(&self.stack[shared..]);
                shared = deepest.len();
            }
        }
        deepest
    }
}
