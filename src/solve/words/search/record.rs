//! Reading back what a search has laid.

use super::{BeamSearch, BeamState, NOTHING};
use crate::base::Cell;
use crate::solve::words::laid::SearchMove;

impl BeamSearch<'_> {
    /// How the best way to lay the text changed as the search went on.
    pub fn stages(&self, mirrored: bool) -> Vec<SearchMove> {
        let mut laid: Vec<u32> = Vec::new();
        let stage = |&leader: &u32| {
            let mut fresh: Vec<u32> = self
                .ancestry(leader)
                .take_while(|state| laid.binary_search(state).is_err())
                .collect();
            fresh.reverse();
            let joint = fresh
                .first()
                .map_or(leader, |&first| self.states[first as usize].before);
            let kept = laid.binary_search(&joint).map_or(0, |at| at + 1);
            laid.splice(kept.., fresh.iter().copied());
            SearchMove {
                kept,
                words: fresh
                    .into_iter()
                    .map(|state| self.nodes(state, mirrored))
                    .collect(),
            }
        };
        self.leaders.iter().map(stage).collect()
    }

    /// A state's words from the first on, each with the link that leads to it.
    pub fn words(&self, last: u32, mirrored: bool) -> impl Iterator<Item = [Vec<Cell>; 2]> {
        self.ancestry(last)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .map(move |state| self.nodes(state, mirrored))
    }

    fn ancestry(&self, last: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(last), |&state| {
            Some(self.states[state as usize].before).filter(|&before| before != NOTHING)
        })
    }

    fn nodes(&self, state: u32, mirrored: bool) -> [Vec<Cell>; 2] {
        let BeamState { spot, link, .. } = &self.states[state as usize];
        self.board.nodes(
            &self.steps[link.start as usize..link.end as usize],
            *spot,
            mirrored,
        )
    }
}
