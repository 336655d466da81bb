//! Which words follow or touch which.

use crate::base::{Cell, bounds};
use crate::modes::text::typeset::Typeset;

const NONE: u32 = u32::MAX;

/// What it costs for two words to share a colour. Each outweighs a great many of the next.
const FOLLOWING: u32 = u32::MAX;
pub const TOUCHING: u32 = 1 << 10;
const CORNER_TO_CORNER: u32 = 1;

pub struct Graph {
    /// Each word's neighbours, with the cost of sharing their colour.
    edges: Vec<(u32, u32)>,
    /// Where each word's edges begin, and then where the last's end.
    firsts: Vec<usize>,
    /// How many letters each word has.
    pub letters: Vec<usize>,
}

impl Graph {
    pub fn new(typeset: &Typeset) -> Self {
        let (words, mut cells, mut firsts) = (
            typeset.starts.len(),
            Vec::with_capacity(typeset.cells.len()),
            vec![0],
        );
        for word in 0..words {
            typeset.places.sites(typeset, word, &mut cells);
            firsts.push(cells.len());
        }
        let (corner, grid) = bounds(cells.iter().copied());
        let stride = grid.cols as usize + 2;
        let site =
            |&[x, y]: &Cell| (y - corner[1] + 1) as usize * stride + (x - corner[0] + 1) as usize;
        let letters = |word: usize| cells[firsts[word]..firsts[word + 1]].iter();
        let mut owners = vec![NONE; stride * (grid.rows as usize + 2)];
        for word in 0..words {
            letters(word).for_each(|cell| owners[site(cell)] = word as u32);
        }

        let mut graph = Self {
            edges: Vec::new(),
            firsts: vec![0],
            letters: Vec::new(),
        };
        let mut last_met_by = vec![NONE; words];
        for word in 0..words as u32 {
            last_met_by[word as usize] = word;
            let mut meet = |other: u32, cost| {
                if last_met_by
                    .get_mut(other as usize)
                    .is_some_and(|met| std::mem::replace(met, word) != word)
                {
                    graph.edges.push((other, cost));
                }
            };
            [word.wrapping_sub(1), word + 1]
                .into_iter()
                .for_each(|other| meet(other, FOLLOWING));
            for (offsets, cost) in [
                ([1, stride], TOUCHING),
                ([stride - 1, stride + 1], CORNER_TO_CORNER),
            ] {
                for here in letters(word as usize).map(site) {
                    offsets
                        .iter()
                        .flat_map(|offset| [here - offset, here + offset])
                        .for_each(|there| meet(owners[there], cost));
                }
            }
            graph.firsts.push(graph.edges.len());
            graph.letters.push(letters(word as usize).count());
        }
        graph
    }

    pub fn edges(&self, word: usize) -> &[(u32, u32)] {
        &self.edges[self.firsts[word]..self.firsts[word + 1]]
    }

    /// The words that this one must differ from.
    pub fn rivals(&self, word: usize) -> impl Iterator<Item = usize> {
        self.edges(word)
            .iter()
            .take_while(|edge| edge.1 >= TOUCHING)
            .map(|edge| edge.0 as usize)
    }

    pub fn clashes(&self, word: usize, color_of: &[u16]) -> bool {
        self.rivals(word)
            .any(|rival| color_of[rival] == color_of[word])
    }

    /// The words that share their colour with a rival.
    pub fn clashing(&self, color_of: &[u16]) -> Vec<usize> {
        (0..color_of.len())
            .filter(|&word| self.clashes(word, color_of))
            .collect()
    }

    /// An order in which each word has as few rivals before it as can be.
    pub fn smallest_last(&self) -> Vec<u32> {
        const MANY: usize = 6;
        let mut degrees: Vec<usize> = (0..self.letters.len())
            .map(|word| self.rivals(word).count())
            .collect();
        let mut by_degree: [Vec<u32>; MANY + 1] = Default::default();
        (0..)
            .zip(&degrees)
            .for_each(|(word, &degree)| by_degree[degree.min(MANY)].push(word));
        let (mut order, mut taken) = (
            Vec::with_capacity(degrees.len()),
            vec![false; degrees.len()],
        );
        while let Some(word) = by_degree.iter_mut().find_map(Vec::pop) {
            if !std::mem::replace(&mut taken[word as usize], true) {
                order.push(word);
                for rival in self.rivals(word as usize).filter(|&rival| !taken[rival]) {
                    degrees[rival] -= 1;
                    by_degree[degrees[rival].min(MANY)].push(rival as u32);
                }
            }
        }
        order.reverse();
        order
    }
}
