//! A beam search over words, with backtracking. Each of the few cheapest partial layouts tries the next word in the
//! next cells of the fill order. When all of them are dead ends, words are removed and the beam is widened.

mod backtracking;
mod candidates;
mod record;

use std::ops::Range;

use super::board::{Board, WordPosition};
use super::costs::Costs;
use super::router::Router;
use crate::base::{Cell, Direction, Progress, Result};
use backtracking::Backtracking;
use candidates::Beam;

/// A text that has used this many cells more than its share may run out of room, so its beam is at least
/// [`CAREFUL_BEAM_WIDTH`] wide until it has caught up.
const MAX_CELLS_AHEAD: f64 = 200.0;
pub const CAREFUL_BEAM_WIDTH: usize = 6;
/// How far ahead the panels are that an escape tries, in order.
const ESCAPE_PANELS: [usize; 6] = [1, 2, 3, 5, 9, 17];

/// A partial layout: one word, placed after the words of a parent state.
#[derive(Clone)]
struct BeamState {
    /// The index of the parent state, or [`NO_PARENT`].
    parent: u32,
    placement: WordPosition,
    /// The steps of the link that leads to the word, as a range of [`BeamSearch::steps`].
    link: Range<u32>,
    cost: i64,
    /// The word's position in the fill order.
    rank: u32,
    panel: u32,
    /// The number of words so far that are not horizontal, and the number that are bent.
    turn_counts: [u32; 2],
}

/// Where the first word goes.
#[derive(Clone, Copy)]
pub enum FirstCell {
    Near(Cell),
    At(Cell),
}

/// The parent index of a state that holds the first word.
const NO_PARENT: u32 = u32::MAX;

pub struct BeamSearch<'a> {
    costs: &'a Costs<'a>,
    board: Board,
    router: Router<'a>,
    states: Vec<BeamState>,
    steps: Vec<Direction>,
    /// The states whose words are on the board, from the first word on.
    placed: Vec<u32>,
    /// The best state of each iteration of the search, in order.
    best_states: Vec<u32>,
}

impl<'a> BeamSearch<'a> {
    pub fn new(costs: &'a Costs<'a>, board: Board) -> Self {
        Self {
            costs,
            router: Router::new(&board, &costs.panel_of),
            board,
            states: Vec::new(),
            steps: Vec::new(),
            placed: Vec::new(),
            best_states: Vec::new(),
        }
    }

    /// Searches with `beam_width` states at a time. Returns the index of the final state or, as the inner error, the
    /// greatest number of words that were placed.
    pub fn run(
        &mut self,
        first_cell: FirstCell,
        beam_width: usize,
        progress: &Progress,
    ) -> Result<std::result::Result<u32, usize>> {
        let words = self.costs.target_ranks.len();
        let mut beams = vec![self.initial_beam(first_cell, beam_width)];
        let mut backtracking = Backtracking::new(words);
        let mut is_escaping = false;
        while let Some(beam) = beams.last().cloned() {
            progress.check()?;
            let word = beams.len();
            let Some(&best) = beam.first() else {
                let has_later_panel = backtracking.panel + 1 < self.costs.fill_order.panels.len();
                let Some((kept, escapes)) =
                    backtracking.back_off(has_later_panel).filter(|_| word > 1)
                else {
                    break;
                };
                beams.truncate(kept.clamp(1, word - 1));
                is_escaping = escapes;
                continue;
            };
            self.best_states.push(best);
            if word == words {
                return Ok(Ok(best));
            }
            let BeamState { rank, panel, .. } = self.states[best as usize];
            backtracking.reach(word, panel as usize);
            let careful_width = beam_width.max(CAREFUL_BEAM_WIDTH);
            let next = if std::mem::take(&mut is_escaping) {
                let escaped = self.escape(&beam, word, careful_width, backtracking.panel);
                if !escaped.is_empty() {
                    backtracking.dead_end = word;
                }
                escaped
            } else if backtracking.is_in_trouble(word) {
                self.advance(&beam, word, 2 * careful_width)
            } else if f64::from(rank) > self.costs.target_ranks[word - 1] + MAX_CELLS_AHEAD {
                self.advance(&beam, word, careful_width)
            } else {
                self.advance(&beam, word, beam_width)
            };
            beams.push(next);
        }
        Ok(Err(backtracking.words))
    }

    /// Stores a state together with its link's steps from `links`, and returns the state's index.
    fn store_state(&mut self, state: BeamState, links: &[Direction]) -> u32 {
        let first = self.steps.len() as u32;
        self.steps
            .extend(&links[state.link.start as usize..state.link.end as usize]);
        self.states.push(BeamState {
            link: first..self.steps.len() as u32,
            ..state
        });
        self.states.len() as u32 - 1
    }

    /// The cheapest states that add one more word to a state of `beam`.
    fn advance(&mut self, beam: &[u32], word: usize, beam_width: usize) -> Vec<u32> {
        let mut next_beam = Beam::new(beam_width);
        // Cells further ahead in the fill order, and forced bends, are tried only if the word fits nowhere nearer.
        for lookahead in [1.0, 3.0, 9.0] {
            let variants = self.costs.variants(word, lookahead > 1.0);
            for &state in beam {
                self.set_board(state, word);
                self.expand(state, word, &variants, lookahead, None, &mut next_beam);
            }
            if !next_beam.children.is_empty() {
                break;
            }
        }
        next_beam
            .children
            .into_iter()
            .map(|state| self.store_state(state, &next_beam.links))
            .collect()
    }

    /// The cheapest states that place the word in the first panel tried after `stuck_panel` that a link can reach.
    fn escape(
        &mut self,
        beam: &[u32],
        word: usize,
        beam_width: usize,
        stuck_panel: usize,
    ) -> Vec<u32> {
        let (mut next_beam, variants) = (Beam::new(beam_width), self.costs.variants(word, true));
        let mut panels = ESCAPE_PANELS
            .into_iter()
            .map(|ahead| stuck_panel + ahead)
            .filter(|&panel| panel < self.costs.fill_order.panels.len())
            .peekable();
        let mut states = beam.iter().peekable();
        while let Some((&panel, &&state)) = panels.peek().zip(states.peek())
            && next_beam.children.is_empty()
        {
            self.set_board(state, word);
            self.router.is_enclosed = false;
            self.expand(state, word, &variants, 9.0, Some(panel), &mut next_beam);
            // A state that is walled in says nothing about the panel, and to pass the panel over would leave a hole.
            match self.router.is_enclosed {
                true => drop(states.next()),
                false => drop(panels.next()),
            }
        }
        next_beam
            .children
            .into_iter()
            .map(|state| self.store_state(state, &next_beam.links))
            .collect()
    }

    /// Sets the board to `state`, which has `word_count` words. Only the words that differ are removed and placed.
    fn set_board(&mut self, mut state: u32, word_count: usize) {
        let mut missing = Vec::new();
        while missing.len() < word_count
            && self.placed.get(word_count - 1 - missing.len()) != Some(&state)
        {
            missing.push(state);
            state = self.states[state as usize].parent;
        }
        let stale = self.placed.split_off(word_count - missing.len());
        for &state in stale.iter().chain(&missing) {
            let BeamState {
                parent,
                placement,
                ref link,
                ..
            } = self.states[state as usize];
            let from = self
                .states
                .get(parent as usize)
                .map_or(0, |parent| self.board.last(parent.placement));
            self.board.toggle(
                from,
                &self.steps[link.start as usize..link.end as usize],
                placement,
            );
        }
        self.placed.extend(missing.iter().rev());
    }
}
