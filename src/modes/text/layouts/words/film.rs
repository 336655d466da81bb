//! The animation of the search: words are placed, removed and placed again, and the final state is the artwork.

use std::collections::{HashSet, VecDeque};

use crate::base::Cell;
use crate::solve::words::{SearchMove, WordLattice};

/// The time to remove a word, relative to the time to place one.
const REMOVAL_TIME: f64 = 0.4;
/// The number of search moves for which a removed word leaves dots on the page.
const DEAD_END_MOVES: usize = 6;

pub struct SearchFilm {
    moves: Vec<SearchMove>,
    /// The duration of the animation, where placing one word takes 1.
    duration: f64,
}

/// The state of the search at one time.
pub struct SearchState {
    pub layout: WordLattice,
    /// The number of visible words. The fraction is the visible share of the last word.
    pub words: f64,
    /// The lattice nodes of the letters of recently removed words.
    pub dead_ends: Vec<Cell>,
}

impl SearchFilm {
    pub fn new(moves: Vec<SearchMove>) -> Self {
        let (mut words, mut duration) = (0, 0.0);
        for search_move in &moves {
            duration +=
                REMOVAL_TIME * (words - search_move.kept) as f64 + search_move.words.len() as f64;
            words = search_move.kept + search_move.words.len();
        }
        Self { moves, duration }
    }

    /// The state at time `t`, from 0 to 1, or `None` once the search is over.
    pub fn at(&self, t: f64, finished: &WordLattice) -> Option<SearchState> {
        let mut layout = WordLattice::new(finished.grid, None, 0);
        let (mut time_left, mut dead_ends) = (t * self.duration, VecDeque::new());
        for search_move in self.moves.iter().filter(|_| t < 1.0) {
            let removal_time = REMOVAL_TIME * (layout.words.len() - search_move.kept) as f64;
            let mut words = layout.words.len() as f64 - time_left / REMOVAL_TIME;
            if time_left >= removal_time {
                let letters = (search_move.kept..layout.words.len())
                    .flat_map(|word| layout.nodes_of(word).iter().step_by(2));
                dead_ends.push_front(letters.copied().collect::<Vec<_>>());
                dead_ends.truncate(DEAD_END_MOVES);
                layout.truncate(search_move.kept);
                search_move.words.iter().for_each(|word| layout.push(word));
                words = search_move.kept as f64 + time_left - removal_time;
            }
            time_left -= removal_time + search_move.words.len() as f64;
            if time_left < 0.0 {
                let in_use: HashSet<&Cell> = layout.path.iter().collect();
                let dead_ends = dead_ends
                    .into_iter()
                    .flatten()
                    .filter(|node| !in_use.contains(node))
                    .collect();
                return Some(SearchState {
                    layout,
                    words,
                    dead_ends,
                });
            }
        }
        None
    }
}
