//! A beam search over words, with backtracking. Each of the few cheapest partial layouts tries the next word in the
//! next cells of the fill order. When all of them are dead ends, words are removed and the beam is widened.

mod candidates;
mod record;

use std::ops::Range;

use super::board::{Board, WordPosition};
use super::costs::Costs;
use super::router::Router;
use crate::base::{Cell, Direction, Progress, Result};
use candidates::Beam;

/// The number of words that are removed at a dead end. The number doubles each time that the same dead end is met.
const FIRST_BACKTRACK_WORDS: usize = 3;
/// The upper limit on the number of backtracks from one dead end.
const MAX_BACKTRACKS: usize = 12;
/// The number of words beyond which a text gets extra backtracks, because restarting a long text costs more.
const LONG_TEXT_WORDS: usize = 2000;
/// The number of words that add one backtrack to the total budget of the search.
const WORDS_PER_BACKTRACK: usize = 32;
/// The number of words beyond [`LONG_TEXT_WORDS`] that add one extra backtrack to the budget.
const WORDS_PER_EXTRA_BACKTRACK: usize = 8;
/// The number of backtracks from one dead end after which the search abandons the panel and escapes to a later one.
const BACKTRACKS_BEFORE_ESCAPE: usize = 2;
/// The number of later panels that an escape tries, each twice as far ahead as the one before.
const MAX_ESCAPE_PANELS: usize = 5;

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
        let (mut furthest, mut backtracks, mut backtrack_budget) = (
            0,
            0,
            BACKTRACKS_BEFORE_ESCAPE
                + 2
                + words / WORDS_PER_BACKTRACK
                + words.saturating_sub(LONG_TEXT_WORDS) / WORDS_PER_EXTRA_BACKTRACK,
        );
        // `stuck_panel` is the panel that the longest partial layout reached, and `escaping` says whether to leave it
        // now.
        let (mut stuck_panel, mut escaping) = (0, false);
        while let Some(beam) = beams.last().cloned() {
            progress.check()?;
            let word = beams.len();
            if word > furthest && !beam.is_empty() {
                (furthest, backtracks, stuck_panel) =
                    (word, 0, self.states[beam[0] as usize].panel as usize);
            }
            self.best_states.extend(beam.first());
            match beam.first() {
                Some(&best) if word == words => {
                    return Ok(Ok(best));
                }
                Some(_) if std::mem::take(&mut escaping) => {
                    beams.push(self.escape(&beam, word, beam_width, stuck_panel));
                    // Reaching a later panel counts as progress, however many words were removed to get there.
                    furthest = if beams[word].is_empty() {
                        furthest
                    } else {
                        word
                    };
                }
                Some(_) => beams.push(self.advance(&beam, word, beam_width << backtracks.min(1))),
                None if backtracks == MAX_BACKTRACKS || backtrack_budget == 0 || word == 1 => break,
                None => {
                    (backtracks, backtrack_budget) = (backtracks + 1, backtrack_budget - 1);
                    escaping = backtracks > BACKTRACKS_BEFORE_ESCAPE
                        && stuck_panel + 1 < self.costs.fill_order.panels.len();
                    beams.truncate(
                        furthest
                            .saturating_sub(FIRST_BACKTRACK_WORDS << (backtracks - 1))
                            .clamp(1, word - 1),
                    );
                }
            }
        }
        Ok(Err(furthest))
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
        let panels = (0..MAX_ESCAPE_PANELS)
            .map(|doubling| stuck_panel + (1 << doubling))
            .filter(|&panel| panel < self.costs.fill_order.panels.len());
        for (panel, &state) in panels.zip(beam.iter().cycle()) {
            self.set_board(state, word);
            self.expand(state, word, &variants, 9.0, Some(panel), &mut next_beam);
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
