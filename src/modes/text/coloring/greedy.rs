//! Colouring one word at a time, swapping two colours along a chain when a word is hemmed in.

use super::graph::{Graph, TOUCHING};
use crate::base::Rng;

const UNCOLORED: u16 = u16::MAX;

pub struct GreedyColoring<'a> {
    graph: &'a Graph,
    rng: &'a mut Rng,
    pub color_of: Vec<u16>,
    /// How many letters each colour has been given.
    used: Vec<usize>,
    /// How many more words may be visited in looking for chains.
    patience: usize,
    chained: Vec<bool>,
}

impl<'a> GreedyColoring<'a> {
    pub fn new(graph: &'a Graph, colors: usize, rng: &'a mut Rng) -> Self {
        let words = graph.letters.len();
        Self {
            graph,
            rng,
            color_of: vec![UNCOLORED; words],
            used: vec![0; colors],
            patience: 20_000 + 20 * words,
            chained: vec![false; words],
        }
    }

    pub fn paint(&mut self, word: usize) {
        /// Of a large palette, so many colours are enough to choose from.
        const CANDIDATES: usize = 12;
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
        // Of equals the least used wins, so that no colour takes over the page.
        let candidates = (first..first + colors.min(CANDIDATES))
            .map(|i| (cost((i % colors) as u16), self.used[i % colors] / 4, i));
        let (least, _, best) = candidates.min().unwrap_or_default();
        let pairs = (0..colors.min(CANDIDATES) as u16)
            .flat_map(|a| (0..colors.min(CANDIDATES) as u16).map(move |b| (a, b)));
        let freed = pairs
            .filter(|(a, b)| least >= TOUCHING.into() && a != b)
            .find(|&(wanted, other)| self.swap_chain(word, wanted, other));
        let color = freed.map_or(best % colors, |(wanted, _)| wanted.into());
        self.color_of[word] = color as u16;
        self.used[color] += self.graph.letters[word];
    }

    /// Frees `wanted` for a word by swapping it with `other` along a Kempe chain, if that can be done.
    fn swap_chain(&mut self, word: usize, wanted: u16, other: u16) -> bool {
        let graph = self.graph;
        let mut chain: Vec<usize> = graph
            .rivals(word)
            .filter(|&rival| self.color_of[rival] == wanted)
            .collect();
        chain.iter().for_each(|&link| self.chained[link] = true);
        let (mut next, longest) = (0, self.patience.min(4000));
        let comes_back = |chained: &[bool], color_of: &[u16]| {
            graph
                .rivals(word)
                .any(|rival| chained[rival] && color_of[rival] == other)
        };
        while next < chain.len().min(longest) && !comes_back(&self.chained, &self.color_of) {
            for rival in graph
                .rivals(chain[next])
                .filter(|&rival| [wanted, other].contains(&self.color_of[rival]))
            {
                if !std::mem::replace(&mut self.chained[rival], true) {
                    chain.push(rival);
                }
            }
            next += 1;
        }
        self.patience -= next;
        let swaps = next == chain.len() && !comes_back(&self.chained, &self.color_of);
        for link in chain {
            self.chained[link] = false;
            if swaps {
                self.color_of[link] = wanted + other - self.color_of[link];
            }
        }
        swaps
    }
}
