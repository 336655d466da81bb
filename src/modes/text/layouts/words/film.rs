//! The search for a layout as a film: words are laid, taken back and laid again, and the last try is the artwork.

use std::collections::{HashSet, VecDeque};

use crate::base::Cell;
use crate::solve::words::{SearchMove, WordLattice};

/// Taking a word back takes this share of the time that laying one does.
const TAKING_BACK: f64 = 0.4;
/// A word that was given up leaves its dots for this many moves of the search.
const AFTERGLOW: usize = 6;

pub struct SearchFilm {
    stages: Vec<SearchMove>,
    /// In words laid.
    length: f64,
}

pub struct Moment {
    pub laid: WordLattice,
    /// How many of its words show. The last may be partly there.
    pub words: f64,
    /// The letters' nodes of words that were lately taken back.
    pub given_up: Vec<Cell>,
}

impl SearchFilm {
    pub fn new(stages: Vec<SearchMove>) -> Self {
        let (mut words, mut length) = (0, 0.0);
        for stage in &stages {
            length += TAKING_BACK * (words - stage.kept) as f64 + stage.words.len() as f64;
            words = stage.kept + stage.words.len();
        }
        Self { stages, length }
    }

    /// `None` once the search is over.
    pub fn at(&self, t: f64, finished: &WordLattice) -> Option<Moment> {
        let mut laid = WordLattice::new(finished.grid, None, 0);
        let (mut left, mut given_up) = (t * self.length, VecDeque::new());
        for stage in self.stages.iter().filter(|_| t < 1.0) {
            let taken_back = TAKING_BACK * (laid.words.len() - stage.kept) as f64;
            let mut words = laid.words.len() as f64 - left / TAKING_BACK;
            if left >= taken_back {
                let letters = (stage.kept..laid.words.len())
                    .flat_map(|word| laid.nodes_of(word).iter().step_by(2));
                given_up.push_front(letters.copied().collect::<Vec<_>>());
                given_up.truncate(AFTERGLOW);
                laid.truncate(stage.kept);
                stage.words.iter().for_each(|word| laid.push(word));
                words = stage.kept as f64 + left - taken_back;
            }
            left -= taken_back + stage.words.len() as f64;
            if left < 0.0 {
                let in_use: HashSet<&Cell> = laid.path.iter().collect();
                let given_up = given_up
                    .into_iter()
                    .flatten()
                    .filter(|node| !in_use.contains(node))
                    .collect();
                return Some(Moment {
                    laid,
                    words,
                    given_up,
                });
            }
        }
        None
    }
}
