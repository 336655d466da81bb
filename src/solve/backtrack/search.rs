//! Recursive backtracking, with an explicit stack.

use crate::base::{Cell, Direction, Mask};
use crate::base::{Rng, Stream};

/// A depth-first search that leaves its dead ends marked. It enters each cell once, so it ends in
/// linear time where plain backtracking, which frees them again, would not end at all.
pub struct DepthFirstSearch {
    unvisited: Mask,
    stack: Vec<Cell>,
    /// The chance of going straight on without thinking.
    momentum: f64,
    rng: Rng,
}

impl DepthFirstSearch {
    pub fn new(mask: &Mask, start: Cell, straightness: f64, seed: u64) -> Self {
        let mut unvisited = mask.clone();
        unvisited.set(start, false);
        let momentum = 0.85 * straightness * straightness;
        Self {
            unvisited,
            stack: vec![start],
            momentum,
            rng: Rng::new(seed, Stream::Search),
        }
    }

    /// The path from the start to where the search now stands.
    pub fn stack(&self) -> &[Cell] {
        &self.stack
    }

    /// Advances by one cell, or retreats by one from a dead end. False once nothing is left.
    #[inline]
    pub fn step(&mut self) -> bool {
        let Some(&head) = self.stack.last() else {
            return false;
        };
        let (mut open, mut count) = ([head; 4], 0);
        for way in Direction::ALL {
            open[count & 3] = way.step(head);
            count += usize::from(self.unvisited.has(way.step(head)));
        }
        if count == 0 {
            self.stack.pop();
            return !self.stack.is_empty();
        }
        let behind = self.stack[self.stack.len().saturating_sub(2)];
        let ahead = [0, 1].map(|axis| (2 * head[axis]).wrapping_sub(behind[axis]));
        let straight_on = self.unvisited.has(ahead) && self.rng.chance(self.momentum);
        let next = if straight_on {
            ahead
        } else {
            open[self.rng.below(count)]
        };
        self.unvisited.set(next, false);
        self.stack.push(next);
        true
    }

    /// Every place of its head until it first reaches `end`.
    pub fn heads_until(mut self, end: Cell) -> Vec<Cell> {
        let mut heads = self.stack.clone();
        while heads.last() != Some(&end) && self.step() {
            heads.extend(self.stack.last());
        }
        heads
    }

    /// The path to `goal`, or with no goal the deepest path that the whole search meets.
    pub fn run(mut self, goal: Option<Cell>) -> Vec<Cell> {
        let mut deepest = self.stack.clone();
        // How much of `deepest` the stack still shares, so that no cell is copied twice.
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
