//! Reads the placed words and the history of moves out of a finished search.

use super::{BeamSearch, BeamState, NO_PARENT};
use crate::base::Cell;
use crate::solve::words::lattice::SearchMove;

impl BeamSearch<'_> {
    /// The changes to the best partial layout over the iterations of the search.
    pub fn moves(&self, mirrored: bool) -> Vec<SearchMove> {
        let mut placed: Vec<u32> = Vec::new();
        let to_move = |&best: &u32| {
            let mut added: Vec<u32> = self
                .ancestry(best)
                .take_while(|state| placed.binary_search(state).is_err())
                .collect();
            added.reverse();
            let common_ancestor = added
                .first()
                .map_or(best, |&first| self.states[first as usize].parent);
            let kept = placed
                .binary_search(&common_ancestor)
                .map_or(0, |at| at + 1);
            placed.splice(kept.., added.iter().copied());
            SearchMove {
                kept,
                words: added
                    .into_iter()
                    .map(|state| self.nodes(state, mirrored))
                    .collect(),
            }
        };
        self.best_states.iter().map(to_move).collect()
    }

    /// The words of the state `last`, from the first on, each as the nodes of its incoming link and the nodes of the
    /// word.
    pub fn words(&self, last: u32, mirrored: bool) -> impl Iterator<Item = [Vec<Cell>; 2]> {
        self.ancestry(last)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .map(move |state| self.nodes(state, mirrored))
    }

    fn ancestry(&self, last: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(last), |&state| {
            Some(self.states[state as usize].parent).filter(|&parent| parent != NO_PARENT)
        })
    }

    fn nodes(&self, state: u32, mirrored: bool) -> [Vec<Cell>; 2] {
        let BeamState {
            placement, link, ..
        } = &self.states[state as usize];
        self.board.nodes(
            &self.steps[link.start as usize..link.end as usize],
            *placement,
            mirrored,
        )
    }
}
