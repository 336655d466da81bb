//! The A* search for a cheapest path.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// The cheapest path from any of `starts` to a node that `is_goal`, with both of its ends.
///
/// `starts` and `successors` give nodes with the cost of entering each. `estimate` is a lower bound of the cost from a
/// node to the goal. Each node that is expanded takes one from `budget`, and the search gives up when that runs out.
pub fn a_star<Node: Copy + Ord, Successors: IntoIterator<Item = (Node, u32)>>(
    starts: impl IntoIterator<Item = (Node, u32)>,
    successors: impl Fn(Node) -> Successors,
    estimate: impl Fn(Node) -> u32,
    is_goal: impl Fn(Node) -> bool,
    budget: &mut usize,
) -> Option<Vec<Node>> {
    let entry = |node: Node, cost: u32, parent: Option<Node>| {
        (Reverse(cost + estimate(node)), cost, node, parent)
    };
    let mut frontier: BinaryHeap<_> = starts
        .into_iter()
        .map(|(node, cost)| entry(node, cost, None))
        .collect();
    let mut parents: BTreeMap<Node, Option<Node>> = BTreeMap::new();
    while let Some((_, cost, node, parent)) = frontier.pop() {
        if parents.contains_key(&node) {
            continue;
        }
        *budget = budget.checked_sub(1)?;
        parents.insert(node, parent);
        if is_goal(node) {
            let mut path: Vec<Node> =
                std::iter::successors(Some(node), |node| parents[node]).collect();
            path.reverse();
            return Some(path);
        }
        let unseen = successors(node)
            .into_iter()
            .filter(|(next, _)| !parents.contains_key(next));
        frontier.extend(unseen.map(|(next, step)| entry(next, cost + step, Some(node))));
    }
    None
}
