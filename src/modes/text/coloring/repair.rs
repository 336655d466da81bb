//! Removing clashes by recolouring the words round each clash with a branch-and-bound search. A short text is searched
//! whole, so it is left with the fewest clashes that its palette allows.

use super::graph::{Graph, TOUCHING_COST};
use crate::base::Rng;

/// The number of words that are recoloured together in each round. Small patches are cheap and fix the most clashes.
const PATCH_SIZES: [usize; 10] = [10, 16, 16, 24, 24, 36, 36, 56, 56, 90];
/// The search budget that every text gets, in words visited.
const BASE_BUDGET: usize = 12_000_000;
/// The extra search budget for each word of the text, in words visited.
const BUDGET_PER_WORD: usize = 600;
/// The search budget for one patch, in words visited.
const BUDGET_PER_PATCH: usize = 500_000;

pub fn reduce_clashes(graph: &Graph, color_of: &mut [u16], colors: usize, rng: &mut Rng) {
    let mut budget = BASE_BUDGET + BUDGET_PER_WORD * color_of.len();
    for size in PATCH_SIZES {
        for word in graph.clashing(color_of) {
            if budget == 0 {
                return;
            }
            if graph.clashes(word, color_of) {
                let words = nearest_words(graph, word, size);
                let mut patch = Neighbourhood::new(graph, &words, color_of, colors);
                patch.search(0, rng);
                budget = budget.saturating_sub(patch.work);
                words
                    .iter()
                    .zip(patch.best)
                    .for_each(|(&word, color)| color_of[word] = color);
            }
        }
    }
}

fn nearest_words(graph: &Graph, word: usize, count: usize) -> Vec<usize> {
    let (mut words, mut next) = (vec![word], 0);
    while next < words.len() && words.len() < count {
        for neighbour in graph.adjacent(words[next]).take(count) {
            if !words.contains(&neighbour) {
                words.push(neighbour);
            }
        }
        next += 1;
    }
    words.truncate(count);
    words
}

/// A patch of words to recolour while all others keep their colours. Word indices are local to the patch.
struct Neighbourhood {
    /// For each word, its adjacent words inside the patch, with the cost of sharing a colour with them.
    adjacent: Vec<Vec<(usize, u64)>>,
    /// For each word, the cost of each colour, given the words that are already coloured.
    color_costs: Vec<Vec<u64>>,
    chosen: Vec<Option<u16>>,
    best: Vec<u16>,
    /// A colouring replaces `best` if its cost is below this bound.
    bound: u64,
    /// The number of words visited so far.
    work: usize,
}

impl Neighbourhood {
    fn new(graph: &Graph, words: &[usize], color_of: &[u16], colors: usize) -> Self {
        // The bound is one more than the current cost, which accepts an equally good colouring that may lead to a better one.
        let mut patch = Self {
            adjacent: vec![Vec::new(); words.len()],
            color_costs: vec![vec![0; colors]; words.len()],
            chosen: vec![None; words.len()],
            best: words.iter().map(|&word| color_of[word]).collect(),
            bound: 1,
            work: 0,
        };
        for (i, &word) in words.iter().enumerate() {
            for &(neighbour, cost) in graph
                .edges(word)
                .iter()
                .filter(|edge| edge.1 >= TOUCHING_COST)
            {
                let (neighbour, cost) = (neighbour as usize, u64::from(cost));
                let inside = words.iter().position(|&word| word == neighbour);
                match inside {
                    Some(j) => patch.adjacent[i].push((j, cost)),
                    None => patch.color_costs[i][usize::from(color_of[neighbour])] += cost,
                }
                if color_of[neighbour] == color_of[word] && inside.is_none_or(|j| j < i) {
                    patch.bound += cost;
                }
                patch.work += words.len();
            }
        }
        patch
    }

    fn search(&mut self, cost_so_far: u64, rng: &mut Rng) {
        self.work += self.chosen.len();
        let (mut lower_bound, mut most_constrained) = (cost_so_far, None);
        for word in (0..self.chosen.len()).filter(|&word| self.chosen[word].is_none()) {
            let color_costs = &self.color_costs[word];
            let least = color_costs.iter().copied().min().unwrap_or(0);
            lower_bound += least;
            let costlier_colors = color_costs
                .iter()
                .filter(|&&color_cost| color_cost > least)
                .count();
            most_constrained =
                most_constrained.max(Some((costlier_colors, self.adjacent[word].len(), word)));
        }
        if lower_bound >= self.bound || self.work > BUDGET_PER_PATCH {
            return;
        }
        let Some((.., word)) = most_constrained else {
            (self.bound, self.best) =
                (cost_so_far, self.chosen.iter().flatten().copied().collect());
            return;
        };
        let mut candidates: Vec<(u64, usize)> =
            self.color_costs[word].iter().copied().zip(0..).collect();
        rng.shuffle(&mut candidates);
        candidates.sort_by_key(|&(color_cost, _)| color_cost);
        for (color_cost, color) in candidates {
            self.chosen[word] = Some(color as u16);
            self.adjacent[word]
                .iter()
                .for_each(|&(neighbour, cost)| self.color_costs[neighbour][color] += cost);
            self.search(cost_so_far + color_cost, rng);
            self.adjacent[word]
                .iter()
                .for_each(|&(neighbour, cost)| self.color_costs[neighbour][color] -= cost);
        }
        self.chosen[word] = None;
    }
}
