//! Greedy colouring, one word at a time. When no colour is free, two colours are swapped along a Kempe chain.

use super::graph::{Graph, TOUCHING_COST};
use crate::base::Rng;

const UNCOLORED: u16 = u16::MAX;

pub struct GreedyColoring<'a> {
    graph: &'a Graph,
    rng: &'a mut Rng,
    pub color_of: Vec<u16>,
    /// The number of letters that each colour has been given.
    used: Vec<usize>,
    /// The remaining budget for Kempe chain searches, in words visited.
    chain_budget: usize,
    in_chain: Vec<bool>,
}

impl<'a> GreedyColoring<'a> {
    pub fn new(graph: &'a Graph, colors: usize, rng: &'a mut Rng) -> Self {
        let words = graph.letters.len();
        Self {
            graph,
            rng,
            color_of: vec![UNCOLORED; words],
            used: vec![0; colors],
            chain_budget: 20_000 + 20 * words,
            in_chain: vec![false; words],
        }
    }

    pub fn color_word(&mut self, word: usize) {
        /// The most colours that are tried for one word, which is enough however large the palette is.
        const MAX_CANDIDATES: usize = 12;
        self.color_of[word] = UNCOLORED;
        let (colors, first) = (self.used.len(), self.rng.below(self.used.len()));
        let cost = |color: u16| {
            self.graph
                .edges(word)
                .iter()
                .filter(|edge| self.color_of[edge.0 as usize] == color)
                .map(|edge| u64::from(edge.1))
                .sum::<u64>()
        };
        // Ties go to the least used colour, so that no colour dominates the page.
        let candidates = (first..first + colors.min(MAX_CANDIDATES))
            .map(|i| (cost((i % colors) as u16), self.used[i % colors] / 4, i));
        let (min_cost, _, best) = candidates.min().unwrap_or_default();
        let pairs = (0..colors.min(MAX_CANDIDATES) as u16)
            .flat_map(|a| (0..colors.min(MAX_CANDIDATES) as u16).map(move |b| (a, b)));
        let freed = pairs
            .filter(|(a, b)| min_cost >= TOUCHING_COST.into() && a != b)
            .find(|&(wanted, other)| self.swap_chain(word, wanted, other));
        let color = freed.map_or(best % colors, |(wanted, _)| wanted.into());
        self.color_of[word] = color as u16;
        self.used[color] += self.graph.letters[word];
    }

    /// Tries to free the colour `wanted` for a word by swapping it with `other` along a Kempe chain. Returns whether it
    /// succeeded.
    fn swap_chain(&mut self, word: usize, wanted: u16, other: u16) -> bool {
        let graph = self.graph;
        let mut chain: Vec<usize> = graph
            .adjacent(word)
            .filter(|&neighbour| self.color_of[neighbour] == wanted)
            .collect();
        chain
            .iter()
            .for_each(|&member| self.in_chain[member] = true);
        let (mut next, longest) = (0, self.chain_budget.min(4000));
        let comes_back = |in_chain: &[bool], color_of: &[u16]| {
            graph
                .adjacent(word)
                .any(|neighbour| in_chain[neighbour] && color_of[neighbour] == other)
        };
        while next < chain.len().min(longest) && !comes_back(&self.in_chain, &self.color_of) {
            for neighbour in graph
                .adjacent(chain[next])
                .filter(|&neighbour| [wanted, other].contains(&self.color_of[neighbour]))
            {
                if !std::mem::replace(&mut self.in_chain[neighbour], true) {
                    chain.push(neighbour);
                }
            }
            next += 1;
        }
        self.chain_budget -= next;
        let swaps = next == chain.len() && !comes_back(&self.in_chain, &self.color_of);
        for member in chain {
            self.in_chain[member] = false;
            if swaps {
                self.color_of[member] = wanted + other - self.color_of[member];
            }
        }
        swaps
    }
}
