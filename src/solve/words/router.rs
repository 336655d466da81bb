//! The cheapest ways from the end of one word to everywhere that the next might begin.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::board::{Board, Node};
use crate::base::{Cell, Direction};

/// What a link pays to go on by half a cell. All other costs are weighed against this.
pub const STEP: u32 = 10;
const TURN: u32 = 3;
/// To pass over a cell that a letter could have had, between two such cells, and outside the shape.
const OVER_OPEN: u32 = 8;
const BETWEEN_OPEN: u32 = 4;
const OUTSIDE: u32 = 14;
/// To pass through a later panel, part of which would be cut off from the rest.
const TRESPASS: u32 = 30;
/// How strongly the search is drawn towards its goal. More than a step, so that a long way is found quickly.
const PULL: u32 = 22;
/// Once the goal is reached, ways that cost this much more are still looked at.
const SLACK: u32 = 140;

const UNREACHED: u32 = u32::MAX;

pub struct Router<'a> {
    panel_of: &'a [u32],
    /// That of the goal.
    panel: u32,
    /// For each node, four times the cost of reaching it plus the direction of the last step.
    reached: Vec<u32>,
    visited: Vec<Node>,
    frontier: BinaryHeap<Reverse<u64>>,
    from: Node,
}

impl<'a> Router<'a> {
    pub fn new(board: &Board, panel_of: &'a [u32]) -> Self {
        Self {
            panel_of,
            panel: 0,
            reached: vec![UNREACHED; board.lattice.area()],
            visited: Vec::new(),
            frontier: BinaryHeap::new(),
            from: 0,
        }
    }

    /// Spreads from the letter at `from` towards the box `goal` in a panel, over at most `patience` nodes for each
    /// node of the distance. `exits` is what it costs to leave by each side.
    pub fn spread(
        &mut self,
        board: &Board,
        from: Node,
        exits: [u32; 4],
        (goal, panel): ([Cell; 2], usize),
        patience: usize,
    ) {
        self.visited
            .drain(..)
            .for_each(|node| self.reached[node as usize] = UNREACHED);
        self.frontier.clear();
        (self.from, self.panel) = (from, panel as u32);
        let away = |at: Cell| {
            (0..2)
                .map(|axis| {
                    goal[0][axis].saturating_sub(at[axis]) + at[axis].saturating_sub(goal[1][axis])
                })
                .sum::<u32>()
        };
        let size = (0..2)
            .map(|axis| goal[1][axis] - goal[0][axis])
            .sum::<u32>();
        let most = patience * (away(board.place(from)) + size) as usize;
        for way in Direction::ALL {
            self.offer(
                board,
                from,
                way,
                exits[way as usize],
                away(way.step(board.place(from))),
            );
        }
        let mut dearest = u32::MAX;
        while let Some(Reverse(entry)) = self.frontier.pop() {
            let (estimate, node) = ((entry >> 32) as u32, entry as Node);
            let (at, spent) = (board.place(node), self.reached[node as usize]);
            if estimate > dearest || self.visited.len() > most {
                break;
            }
            if away(at) == 0 {
                dearest = dearest.min(estimate + SLACK);
            }
            for way in Direction::ALL {
                let turn = if way as u32 == spent % 4 { 0 } else { TURN };
                self.offer(board, node, way, spent / 4 + turn, away(way.step(at)));
            }
        }
    }

    /// The first way to reach a node stands, so each is looked at once.
    #[inline]
    fn offer(&mut self, board: &Board, from: Node, way: Direction, spent: u32, away: u32) {
        let node = board.step(from, way, 1);
        if board.is_taken(node) || self.reached[node as usize] != UNREACHED {
            return;
        }
        let parts = |way| {
            board.is_open(board.step(node, way, 1)) && board.is_open(board.step(node, way, -1))
        };
        let toll = if board.is_open(node) {
            OVER_OPEN
        } else if board.is_outside(node) {
            OUTSIDE
        } else {
            BETWEEN_OPEN * u32::from(parts(way.turned(1)))
        };
        let spent =
            spent + STEP + toll + TRESPASS * u32::from(self.panel_of[node as usize] > self.panel);
        self.reached[node as usize] = 4 * spent + way as u32;
        self.visited.push(node);
        self.frontier.push(Reverse(
            u64::from(spent + PULL * away) << 32 | u64::from(node),
        ));
    }

    #[inline]
    pub fn cost(&self, node: Node) -> Option<u32> {
        Some(self.reached[node as usize])
            .filter(|&reached| reached != UNREACHED)
            .map(|reached| reached / 4)
    }

    /// The nodes of the way to `node` from its end backwards, each with the step that led to it.
    pub fn back_from(&self, board: &Board, node: Node) -> impl Iterator<Item = (Node, Direction)> {
        let with_way = |node: Node| {
            (node != self.from).then(|| {
                (
                    node,
                    Direction::ALL[self.reached[node as usize] as usize % 4],
                )
            })
        };
        std::iter::successors(with_way(node), move |&(node, way)| {
            with_way(board.step(node, way, -1))
        })
    }
}
