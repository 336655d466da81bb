//! Finds cheap routes for a link, from the end of one word to every node where the next word might begin.

use super::board::{Board, Node};
use super::bucket_queue::BucketQueue;
use crate::base::{Cell, Direction};

/// The cost of one step of a link, which is half a cell. All other costs are relative to this one.
pub const STEP_COST: u32 = 10;
/// The cost of a change of direction.
const TURN_COST: u32 = 3;
/// The cost of passing over a cell that a letter could have used.
const OVER_OPEN_COST: u32 = 8;
/// The cost of passing between two cells that letters could use.
const BETWEEN_OPEN_COST: u32 = 4;
/// The cost of a step outside the shape.
const OUTSIDE_COST: u32 = 14;
/// The cost of a step through a later panel, where the link would cut off a part of that panel.
const LATER_PANEL_COST: u32 = 30;
/// The estimated cost of each step that remains to the goal. It exceeds [`STEP_COST`], so that a long route is found
/// quickly.
const HEURISTIC_WEIGHT: u32 = 22;
/// Once the goal is reached, routes whose estimated cost is higher by no more than this are still explored.
const COST_SLACK: u32 = 110;

const UNREACHED: u32 = u32::MAX;

pub struct Router<'a> {
    panel_of: &'a [u32],
    /// The index of the panel that contains the goal.
    panel: u32,
    /// For each node, four times the cost of reaching it plus the direction of the last step, or [`UNREACHED`].
    reached: Vec<u32>,
    visited: Vec<Node>,
    frontier: BucketQueue,
    from: Node,
    /// Whether the latest search ran out of nodes to visit before it reached its goal.
    pub is_enclosed: bool,
}

impl<'a> Router<'a> {
    pub fn new(board: &Board, panel_of: &'a [u32]) -> Self {
        Self {
            panel_of,
            panel: 0,
            reached: vec![UNREACHED; board.lattice.area()],
            visited: Vec::new(),
            frontier: BucketQueue::default(),
            from: 0,
            is_enclosed: false,
        }
    }

    /// Searches from the letter at `from` towards the box `goal` in `panel`. The search visits about `budget_per_step`
    /// nodes at most for each step of the distance. `exit_costs` holds the cost of leaving the letter in each
    /// direction.
    pub fn search_from(
        &mut self,
        board: &Board,
        from: Node,
        exit_costs: [u32; 4],
        (goal, panel): ([Cell; 2], usize),
        budget_per_step: usize,
    ) {
        self.visited
            .drain(..)
            .for_each(|node| self.reached[node as usize] = UNREACHED);
        self.frontier.clear();
        self.is_enclosed = false;
        (self.from, self.panel) = (from, panel as u32);
        let goal_distance = |at: Cell| {
            (0..2)
                .map(|axis| {
                    goal[0][axis].saturating_sub(at[axis]) + at[axis].saturating_sub(goal[1][axis])
                })
                .sum::<u32>()
        };
        let size = (0..2)
            .map(|axis| goal[1][axis] - goal[0][axis])
            .sum::<u32>();
        let max_visited =
            budget_per_step.saturating_mul((goal_distance(board.position(from)) + size) as usize);
        for direction in Direction::ALL {
            self.visit(
                board,
                from,
                direction,
                exit_costs[direction as usize],
                goal_distance(direction.step(board.position(from))),
            );
        }
        let mut cost_limit = u32::MAX;
        while let Some((estimate, node)) = self.frontier.pop() {
            let (at, spent) = (board.position(node), self.reached[node as usize]);
            if estimate > cost_limit || self.visited.len() > max_visited {
                return;
            }
            if goal_distance(at) == 0 {
                cost_limit = cost_limit.min(estimate + COST_SLACK);
            }
            for direction in Direction::ALL {
                let turn = if direction as u32 == spent % 4 {
                    0
                } else {
                    TURN_COST
                };
                self.visit(
                    board,
                    node,
                    direction,
                    spent / 4 + turn,
                    goal_distance(direction.step(at)),
                );
            }
        }
        self.is_enclosed = cost_limit == u32::MAX;
    }

    /// Adds the node one step from `from` to the frontier. The first route to reach a node is final, so each node is
    /// visited once.
    #[inline(always)]
    fn visit(
        &mut self,
        board: &Board,
        from: Node,
        direction: Direction,
        spent: u32,
        goal_distance: u32,
    ) {
        let node = board.step(from, direction, 1);
        if board.is_taken(node) || self.reached[node as usize] != UNREACHED {
            return;
        }
        let separates_open_cells = |direction| {
            board.is_open(board.step(node, direction, 1))
                && board.is_open(board.step(node, direction, -1))
        };
        let node_cost = if board.is_open(node) {
            OVER_OPEN_COST
        } else if board.is_outside(node) {
            OUTSIDE_COST
        } else {
            BETWEEN_OPEN_COST * u32::from(separates_open_cells(direction.turned(1)))
        };
        let spent = spent
            + STEP_COST
            + node_cost
            + LATER_PANEL_COST * u32::from(self.panel_of[node as usize] > self.panel);
        self.reached[node as usize] = 4 * spent + direction as u32;
        self.visited.push(node);
        self.frontier
            .push(spent + HEURISTIC_WEIGHT * goal_distance, node);
    }

    #[inline]
    pub fn cost(&self, node: Node) -> Option<u32> {
        Some(self.reached[node as usize])
            .filter(|&reached| reached != UNREACHED)
            .map(|reached| reached / 4)
    }

    /// The nodes of the route to `node` in reverse order, each with the direction of the step that led to it.
    pub fn back_from(&self, board: &Board, node: Node) -> impl Iterator<Item = (Node, Direction)> {
        let with_direction = |node: Node| {
            (node != self.from).then(|| {
                (
                    node,
                    Direction::ALL[self.reached[node as usize] as usize % 4],
                )
            })
        };
        std::iter::successors(with_direction(node), move |&(node, direction)| {
            with_direction(board.step(node, direction, -1))
        })
    }
}
