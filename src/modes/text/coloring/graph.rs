//! The graph of words that follow or touch each other.

use crate::base::{Cell, bounds};
use crate::modes::text::typeset::Typeset;

const NONE: u32 = u32::MAX;

/// The cost of two consecutive words sharing a colour. It outweighs a great many touching pairs.
const CONSECUTIVE_COST: u32 = u32::MAX;
/// The cost of two words in adjacent cells sharing a colour. It outweighs a great many diagonal pairs.
pub const TOUCHING_COST: u32 = 1 << 10;
/// The cost of two words in diagonally adjacent cells sharing a colour.
const DIAGONAL_COST: u32 = 1;

pub struct Graph {
    /// Each word's neighbours, with the cost of sharing a colour with them, in descending order of cost.
    edges: Vec<(u32, u32)>,
    /// The index of each word's first edge, followed by the total number of edges.
    offsets_by_word: Vec<usize>,
    /// The number of letters in each word.
    pub letters: Vec<usize>,
}

impl Graph {
    pub fn new(typeset: &Typeset) -> Self {
        let (words, mut cells, mut offsets_by_word) = (
            typeset.starts.len(),
            Vec::with_capacity(typeset.cells.len()),
            vec![0],
        );
        for word in 0..words {
            typeset.placement.covered_cells(typeset, word, &mut cells);
            offsets_by_word.push(cells.len());
        }
        let (corner, grid) = bounds(cells.iter().copied());
        let stride = grid.cols as usize + 2;
        let index_of =
            |&[x, y]: &Cell| (y - corner[1] + 1) as usize * stride + (x - corner[0] + 1) as usize;
        let letters = |word: usize| cells[offsets_by_word[word]..offsets_by_word[word + 1]].iter();
        let mut owners = vec![NONE; stride * (grid.rows as usize + 2)];
        for word in 0..words {
            letters(word).for_each(|cell| owners[index_of(cell)] = word as u32);
        }

        let mut graph = Self {
            edges: Vec::new(),
            offsets_by_word: vec![0],
            letters: Vec::new(),
        };
        let mut last_joined_to = vec![NONE; words];
        for word in 0..words as u32 {
            last_joined_to[word as usize] = word;
            let mut add_edge = |other: u32, cost| {
                if last_joined_to
                    .get_mut(other as usize)
                    .is_some_and(|last| std::mem::replace(last, word) != word)
                {
                    graph.edges.push((other, cost));
                }
            };
            [word.wrapping_sub(1), word + 1]
                .into_iter()
                .for_each(|other| add_edge(other, CONSECUTIVE_COST));
            for (offsets, cost) in [
                ([1, stride], TOUCHING_COST),
                ([stride - 1, stride + 1], DIAGONAL_COST),
            ] {
                for here in letters(word as usize).map(index_of) {
                    offsets
                        .iter()
                        .flat_map(|offset| [here - offset, here + offset])
                        .for_each(|there| add_edge(owners[there], cost));
                }
            }
            graph.offsets_by_word.push(graph.edges.len());
            graph.letters.push(letters(word as usize).count());
        }
        graph
    }

    pub fn edges(&self, word: usize) -> &[(u32, u32)] {
        &self.edges[self.offsets_by_word[word]..self.offsets_by_word[word + 1]]
    }

    /// The words that follow, precede or touch `word`, and so must have a different colour.
    pub fn adjacent(&self, word: usize) -> impl Iterator<Item = usize> {
        self.edges(word)
            .iter()
            .take_while(|edge| edge.1 >= TOUCHING_COST)
            .map(|edge| edge.0 as usize)
    }

    pub fn clashes(&self, word: usize, color_of: &[u16]) -> bool {
        self.adjacent(word)
            .any(|neighbour| color_of[neighbour] == color_of[word])
    }

    /// The words that have the same colour as an adjacent word.
    pub fn clashing(&self, color_of: &[u16]) -> Vec<usize> {
        (0..color_of.len())
            .filter(|&word| self.clashes(word, color_of))
            .collect()
    }

    /// The smallest-last ordering, in which each word has as few adjacent words before it as possible.
    pub fn smallest_last(&self) -> Vec<u32> {
        const MAX_DEGREE: usize = 6;
        let mut degrees: Vec<usize> = (0..self.letters.len())
            .map(|word| self.adjacent(word).count())
            .collect();
        let mut by_degree: [Vec<u32>; MAX_DEGREE + 1] = Default::default();
        (0..)
            .zip(&degrees)
            .for_each(|(word, &degree)| by_degree[degree.min(MAX_DEGREE)].push(word));
        let (mut order, mut taken) = (
            Vec::with_capacity(degrees.len()),
            vec![false; degrees.len()],
        );
        while let Some(word) = by_degree.iter_mut().find_map(Vec::pop) {
            if !std::mem::replace(&mut taken[word as usize], true) {
                order.push(word);
                for neighbour in self
                    .adjacent(word as usize)
                    .filter(|&neighbour| !taken[neighbour])
                {
                    degrees[neighbour] -= 1;
                    by_degree[degrees[neighbour].min(MAX_DEGREE)].push(neighbour as u32);
                }
            }
        }
        order.reverse();
        order
    }
}
