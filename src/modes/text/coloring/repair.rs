//! Removing clashes by colouring the words round each one afresh, with a branch-and-bound search.
//! A short text is searched whole, so it is left with the fewest clashes that its palette allows.

use super::graph::{Graph, TOUCHING};
use crate::base::Rng;

/// How many words are coloured afresh together, round by round. Small patches are cheap and mend the most.
const PATCHES: [usize; 10] = [10, 16, 16, 24, 24, 36, 36, 56, 56, 90];
/// Work is counted in words looked at: so much for any text, more for each word, and so much for a patch.
const WORK: usize = 12_000_000;
const WORK_A_WORD: usize = 600;
const WORK_A_PATCH: usize = 500_000;

pub fn lessen_clashes(graph: &Graph, color_of: &mut [u16], colors: usize, rng: &mut Rng) {
    let mut work = WORK + WORK_A_WORD * color_of.len();
    for size in PATCHES {
        for word in graph.clashing(color_of) {
            if work == 0 {
                return;
            }
            if graph.clashes(word, color_of) {
                let words = nearest_words(graph, word, size);
                let mut patch = Neighbourhood::new(graph, &words, color_of, colors);
                patch.search(0, rng);
                work = work.saturating_sub(patch.work);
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
        for rival in graph.rivals(words[next]).take(count) {
            if !words.contains(&rival) {
                words.push(rival);
            }
        }
        next += 1;
    }
    words.truncate(count);
    words
}

/// Some words to be coloured while all others keep their colours. Words are numbered within it.
struct Neighbourhood {
    rivals: Vec<Vec<(usize, u64)>>,
    /// For each word, what each colour would cost, given the words that have theirs.
    prices: Vec<Vec<u64>>,
    chosen: Vec<Option<u16>>,
    best: Vec<u16>,
    /// What a colouring has to cost less than, to become the best.
    bound: u64,
    work: usize,
}

impl Neighbourhood {
    fn new(graph: &Graph, words: &[usize], color_of: &[u16], colors: usize) -> Self {
        // One more than the present cost lets in an equally good colouring, from which a better may be in reach.
        let mut patch = Self {
            rivals: vec![Vec::new(); words.len()],
            prices: vec![vec![0; colors]; words.len()],
            chosen: vec![None; words.len()],
            best: words.iter().map(|&word| color_of[word]).collect(),
            bound: 1,
            work: 0,
        };
        for (i, &word) in words.iter().enumerate() {
            for &(rival, cost) in graph.edges(word).iter().filter(|edge| edge.1 >= TOUCHING) {
                let (rival, cost) = (rival as usize, u64::from(cost));
                let inside = words.iter().position(|&word| word == rival);
                match inside {
                    Some(j) => patch.rivals[i].push((j, cost)),
                    None => patch.prices[i][usize::from(color_of[rival])] += cost,
                }
                if color_of[rival] == color_of[word] && inside.is_none_or(|j| j < i) {
                    patch.bound += cost;
                }
                patch.work += words.len();
            }
        }
        patch
    }

    fn search(&mut self, spent: u64, rng: &mut Rng) {
        self.work += self.chosen.len();
        let (mut least_total, mut hardest) = (spent, None);
        for word in (0..self.chosen.len()).filter(|&word| self.chosen[word].is_none()) {
            let prices = &self.prices[word];
            let least = prices.iter().copied().min().unwrap_or(0);
            least_total += least;
            let dearer = prices.iter().filter(|&&price| price > least).count();
            hardest = hardest.max(Some((dearer, self.rivals[word].len(), word)));
        }
        if least_total >= self.bound || self.work > WORK_A_PATCH {
            return;
        }
        let Some((.., word)) = hardest else {
            (self.bound, self.best) = (spent, self.chosen.iter().flatten().copied().collect());
            return;
        };
        let mut offers: Vec<(u64, usize)> = self.prices[word].iter().copied().zip(0..).collect();
        rng.shuffle(&mut offers);
        offers.sort_by_key(|&(price, _)| price);
        for (price, color) in offers {
            self.chosen[word] = Some(color as u16);
            self.rivals[word]
                .iter()
                .for_each(|&(rival, cost)| self.prices[rival][color] += cost);
            self.search(spent + price, rng);
            self.rivals[word]
                .iter()
                .for_each(|&(rival, cost)| self.prices[rival][color] -= cost);
        }
        self.chosen[word] = None;
    }
}
