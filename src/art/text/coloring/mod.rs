//! Giving each word a colour, so that neighbours on the page differ.
//!
//! Words that follow or touch each other form a planar graph. Colouring it in smallest-last order,
//! and swapping two colours along a chain when a word is hemmed in, always succeeds with five
//! colours and nearly always with four. With fewer, consecutive words still differ and clashes are kept few.

use crate::random::{Rng, Stream};
use crate::text::Cells;
use crate::walk::{Cell, bounds};

const NONE: u32 = u32::MAX;
const UNCOLORED: u16 = u16::MAX;

/// What it costs for two words to share a colour.
const FOLLOWING: u32 = 1 << 24;
const TOUCHING: u32 = 1 << 10;
const CORNER_TO_CORNER: u32 = 1;

/// For each word, an index into `colors` different colours.
pub fn color_words(path: &[Cell], cells: &Cells, starts: &[usize], colors: usize, seed: u64) -> Vec<u16> {
    let mut rng = Rng::new(seed, Stream::Colors);
    if colors <= 2 {
        let first = rng.below(colors);
        return (0..starts.len()).map(|word| ((first + word) % colors) as u16).collect();
    }
    let graph = Graph::new(path, cells, starts);
    let order = graph.smallest_last();
    let mut best = (usize::MAX, Vec::new());
    for _ in 0..(20_000 / starts.len()).clamp(1, 60) {
        let mut painter = Painter::new(&graph, colors, &mut rng);
        order.iter().for_each(|&word| painter.paint(word as usize));
        for _ in 0..6 {
            painter.clashing().into_iter().for_each(|word| painter.paint(word));
        }
        let clashes = painter.clashing().len();
        if clashes < best.0 {
            best = (clashes, painter.color_of);
        }
        if clashes == 0 {
            break;
        }
    }
    best.1
}

struct Graph {
    /// Each word's neighbours, with the cost of sharing their colour.
    edges: Vec<(u32, u32)>,
    /// Where each word's edges begin, and then where the last's end.
    firsts: Vec<usize>,
    letters: Vec<usize>,
}

impl Graph {
    fn new(path: &[Cell], cells: &Cells, starts: &[usize]) -> Self {
        let (corner, grid) = bounds(path.iter().copied());
        let stride = grid.cols as usize + 2;
        let site =
            |cell: usize| (path[cell][1] - corner[1] + 1) as usize * stride + (path[cell][0] - corner[0] + 1) as usize;
        let letters = |word: usize| {
            (starts[word]..*starts.get(word + 1).unwrap_or(&path.len())).filter(|&cell| !cells.is_link(cell))
        };
        let mut owners = vec![NONE; stride * (grid.rows as usize + 2)];
        for word in 0..starts.len() {
            letters(word).for_each(|cell| owners[site(cell)] = word as u32);
        }

        let mut graph = Self { edges: Vec::new(), firsts: vec![0], letters: Vec::new() };
        let mut last_met_by = vec![NONE; starts.len()];
        for word in 0..starts.len() as u32 {
            last_met_by[word as usize] = word;
            let mut meet = |other: u32, cost| {
                if last_met_by.get_mut(other as usize).is_some_and(|met| std::mem::replace(met, word) != word) {
                    graph.edges.push((other, cost));
                }
            };
            [word.wrapping_sub(1), word + 1].into_iter().for_each(|other| meet(other, FOLLOWING));
            for (offsets, cost) in [([1, stride], TOUCHING), ([stride - 1, stride + 1], CORNER_TO_CORNER)] {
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

    fn edges(&self, word: usize) -> &[(u32, u32)] {
        &self.edges[self.firsts[word]..self.firsts[word + 1]]
    }

    /// The words that this one must differ from.
    fn rivals(&self, word: usize) -> impl Iterator<Item = usize> {
        self.edges(word).iter().take_while(|edge| edge.1 >= TOUCHING).map(|edge| edge.0 as usize)
    }

    /// An order in which each word has as few rivals before it as can be.
    fn smallest_last(&self) -> Vec<u32> {
        const MANY: usize = 6;
        let mut degrees: Vec<usize> = (0..self.letters.len()).map(|word| self.rivals(word).count()).collect();
        let mut by_degree: [Vec<u32>; MANY + 1] = Default::default();
        (0..).zip(&degrees).for_each(|(word, &degree)| by_degree[degree.min(MANY)].push(word));
        let (mut order, mut taken) = (Vec::with_capacity(degrees.len()), vec![false; degrees.len()]);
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

struct Painter<'a> {
    graph: &'a Graph,
    rng: &'a mut Rng,
    color_of: Vec<u16>,
    /// How many letters each colour has been given.
    used: Vec<usize>,
    /// How many more words may be visited in looking for chains.
    patience: usize,
    chained: Vec<bool>,
}

impl<'a> Painter<'a> {
    fn new(graph: &'a Graph, colors: usize, rng: &'a mut Rng) -> Self {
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

    fn clashing(&self) -> Vec<usize> {
        (0..self.color_of.len())
            .filter(|&word| self.graph.rivals(word).any(|rival| self.color_of[rival] == self.color_of[word]))
            .collect()
    }

    fn paint(&mut self, word: usize) {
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
        let candidates =
            (first..first + colors.min(CANDIDATES)).map(|i| (cost((i % colors) as u16), self.used[i % colors] / 4, i));
        let (least, _, best) = candidates.min().unwrap_or_default();
        let pairs =
            (0..colors.min(CANDIDATES) as u16).flat_map(|a| (0..colors.min(CANDIDATES) as u16).map(move |b| (a, b)));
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
        let mut chain: Vec<usize> = graph.rivals(word).filter(|&rival| self.color_of[rival] == wanted).collect();
        chain.iter().for_each(|&link| self.chained[link] = true);
        let (mut next, longest) = (0, self.patience.min(4000));
        let comes_back = |chained: &[bool], color_of: &[u16]| {
            graph.rivals(word).any(|rival| chained[rival] && color_of[rival] == other)
        };
        while next < chain.len().min(longest) && !comes_back(&self.chained, &self.color_of) {
            for rival in graph.rivals(chain[next]).filter(|&rival| [wanted, other].contains(&self.color_of[rival])) {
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
