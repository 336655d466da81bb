//! Giving each word a colour, so that neighbours on the page differ.
//!
//! Words that follow or touch each other form a planar graph. [`greedy`] colours them in smallest-last order, which
//! always succeeds with five colours and nearly always with four. Where it leaves clashes, [`repair`] searches for a
//! colouring with fewer. Consecutive words always differ.

mod graph;
mod greedy;
mod repair;

use super::typeset::Typeset;
use crate::base::{Rng, Stream};
use graph::Graph;
use greedy::GreedyColoring;

/// For each word, a colour index below `colors`.
pub fn color_words(typeset: &Typeset, colors: usize, seed: u64) -> Vec<u16> {
    let mut rng = Rng::new(seed, Stream::Colors);
    if colors <= 2 {
        let first = rng.below(colors);
        return (0..typeset.starts.len())
            .map(|word| ((first + word) % colors) as u16)
            .collect();
    }
    let graph = Graph::new(typeset);
    let mut coloring = GreedyColoring::new(&graph, colors, &mut rng);
    graph
        .smallest_last()
        .into_iter()
        .for_each(|word| coloring.color_word(word as usize));
    for _ in 0..6 {
        graph
            .clashing(&coloring.color_of)
            .into_iter()
            .for_each(|word| coloring.color_word(word));
    }
    let mut color_of = coloring.color_of;
    repair::reduce_clashes(&graph, &mut color_of, colors, &mut rng);
    color_of
}
