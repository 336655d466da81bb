//! Backtracking over words. The few best ways to lay the text so far each try the next word in the
//! places that the guide has come to. When all are dead ends, words are taken back and more ways are kept.

mod offers;
mod record;

use std::ops::Range;

use super::board::{Board, Spot};
use super::costs::Costs;
use super::router::Router;
use crate::base::{Cell, Direction, Progress, Result};
use offers::Beam;

/// At a dead end this many words are taken back, and twice as many each time that it is met again.
const TAKEN_BACK: usize = 3;
const RETREATS: usize = 12;
/// All retreats together are bounded by the number of words. A long text gets more, since starting afresh costs it more.
const LONG_TEXT: usize = 2000;
const WORDS_A_RETREAT: usize = 32;
const WORDS_A_LATER_RETREAT: usize = 8;
/// After so many retreats the panel is given up as a trap, and the line makes for the next, or one ever further on.
const STUBBORN: usize = 2;
const ESCAPES: usize = 5;

/// One word, laid after those of an earlier state.
#[derive(Clone)]
struct BeamState {
    before: u32,
    spot: Spot,
    /// The steps that lead to it, in [`BeamSearch::steps`].
    link: Range<u32>,
    cost: i64,
    rank: u32,
    panel: u32,
    /// How many words so far are not across, and bent.
    turned: [u32; 2],
}

/// Where the first word goes.
#[derive(Clone, Copy)]
pub enum Opening {
    Near(Cell),
    At(Cell),
}

const NOTHING: u32 = u32::MAX;

pub struct BeamSearch<'a> {
    costs: &'a Costs<'a>,
    board: Board,
    router: Router<'a>,
    states: Vec<BeamState>,
    steps: Vec<Direction>,
    /// The states whose words are on the board.
    laid: Vec<u32>,
    /// The best state after each word that was tried, in turn.
    leaders: Vec<u32>,
}

impl<'a> BeamSearch<'a> {
    pub fn new(costs: &'a Costs<'a>, board: Board) -> Self {
        Self {
            costs,
            router: Router::new(&board, &costs.panel_of),
            board,
            states: Vec::new(),
            steps: Vec::new(),
            laid: Vec::new(),
            leaders: Vec::new(),
        }
    }

    /// Keeps `breadth` ways at a time. Returns the last state, or else how many words were laid.
    pub fn run(
        &mut self,
        opening: Opening,
        breadth: usize,
        progress: &Progress,
    ) -> Result<std::result::Result<u32, usize>> {
        let words = self.costs.pace.len();
        let mut beams = vec![self.open(opening, breadth)];
        let (mut furthest, mut retreats, mut spare) = (
            0,
            0,
            STUBBORN
                + 2
                + words / WORDS_A_RETREAT
                + words.saturating_sub(LONG_TEXT) / WORDS_A_LATER_RETREAT,
        );
        // The panel that the furthest way came to, and whether to leave it now.
        let (mut trap, mut escaping) = (0, false);
        while let Some(beam) = beams.last().cloned() {
            progress.check()?;
            let word = beams.len();
            if word > furthest && !beam.is_empty() {
                (furthest, retreats, trap) =
                    (word, 0, self.states[beam[0] as usize].panel as usize);
            }
            self.leaders.extend(beam.first());
            match beam.first() {
                Some(&best) if word == words => {
                    return Ok(Ok(best));
                }
                Some(_) if std::mem::take(&mut escaping) => {
                    beams.push(self.escape(&beam, word, breadth, trap));
                    // A later panel is progress, however many words it cost.
                    furthest = if beams[word].is_empty() {
                        furthest
                    } else {
                        word
                    };
                }
                Some(_) => beams.push(self.advance(&beam, word, breadth << retreats.min(1))),
                None if retreats == RETREATS || spare == 0 || word == 1 => break,
                None => {
                    (retreats, spare) = (retreats + 1, spare - 1);
                    escaping = retreats > STUBBORN && trap + 1 < self.costs.guide.panels.len();
                    beams.truncate(
                        furthest
                            .saturating_sub(TAKEN_BACK << (retreats - 1))
                            .clamp(1, word - 1),
                    );
                }
            }
        }
        Ok(Err(furthest))
    }

    fn keep(&mut self, state: BeamState, links: &[Direction]) -> u32 {
        let first = self.steps.len() as u32;
        self.steps
            .extend(&links[state.link.start as usize..state.link.end as usize]);
        self.states.push(BeamState {
            link: first..self.steps.len() as u32,
            ..state
        });
        self.states.len() as u32 - 1
    }

    /// The best ways to lay one more word.
    fn advance(&mut self, beam: &[u32], word: usize, breadth: usize) -> Vec<u32> {
        let mut next_beam = Beam::new(breadth);
        // Further on in the guide and with bends, but only if there is no other way.
        for reach in [1.0, 3.0, 9.0] {
            let lies = self.costs.lies(word, reach > 1.0);
            for &state in beam {
                self.lay(state, word);
                self.expand(state, word, &lies, reach, None, &mut next_beam);
            }
            if !next_beam.children.is_empty() {
                break;
            }
        }
        next_beam
            .children
            .into_iter()
            .map(|state| self.keep(state, &next_beam.links))
            .collect()
    }

    /// The ways to lay a word in the first panel after `trap` that a link can reach at all.
    fn escape(&mut self, beam: &[u32], word: usize, breadth: usize, trap: usize) -> Vec<u32> {
        let (mut next_beam, lies) = (Beam::new(breadth), self.costs.lies(word, true));
        let panels = (0..ESCAPES)
            .map(|doubling| trap + (1 << doubling))
            .filter(|&panel| panel < self.costs.guide.panels.len());
        for (panel, &state) in panels.zip(beam.iter().cycle()) {
            self.lay(state, word);
            self.expand(state, word, &lies, 9.0, Some(panel), &mut next_beam);
            if !next_beam.children.is_empty() {
                break;
            }
        }
        next_beam
            .children
            .into_iter()
            .map(|state| self.keep(state, &next_beam.links))
            .collect()
    }

    /// Brings the board to a state that has `words` words, taking back only what differs.
    fn lay(&mut self, mut state: u32, words: usize) {
        let mut missing = Vec::new();
        while missing.len() < words && self.laid.get(words - 1 - missing.len()) != Some(&state) {
            missing.push(state);
            state = self.states[state as usize].before;
        }
        let wrong = self.laid.split_off(words - missing.len());
        for &state in wrong.iter().chain(&missing) {
            let BeamState {
                before,
                spot,
                ref link,
                ..
            } = self.states[state as usize];
            let from = self
                .states
                .get(before as usize)
                .map_or(0, |before| self.board.last(before.spot));
            self.board.toggle(
                from,
                &self.steps[link.start as usize..link.end as usize],
                spot,
            );
        }
        self.laid.extend(missing.iter().rev());
    }
}
