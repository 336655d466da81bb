//! Backtracking over words. The few best ways to lay the text so far each try the next word in the
//! places that the guide has come to. When all are dead ends, words are taken back and more ways are kept.

use std::ops::Range;

use super::board::{BORDER, Board, Node, Spot};
use super::judge::Judge;
use super::laid::Stage;
use super::router::{Router, STEP};
use crate::base::{Cell, Direction, Progress, Result, bounds, squared_distance};

/// The rows of the guide that are tried behind the last word, and ahead of it.
const ROWS_BEHIND: f64 = 3.0;
const ROWS_AHEAD: f64 = 2.9;
/// How many places each way of laying the text passes on.
const CHILDREN: usize = 4;
/// The nodes that a link may look at for each node of its distance, and when it is escaping.
const PATIENCE: usize = 14;
const FAR_PATIENCE: usize = 400;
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
struct State {
    before: u32,
    spot: Spot,
    /// The steps that lead to it, in [`Search::steps`].
    link: Range<u32>,
    cost: i64,
    rank: u32,
    panel: u32,
    /// How many words so far are not across, and bent.
    turned: [u32; 2],
}

/// A place for the next word.
#[derive(Clone, Copy)]
struct Offer {
    cost: i64,
    spot: Spot,
    /// How its link arrives.
    going: Direction,
    rank: usize,
    panel: usize,
}

/// The best ways so far to lay one more word, from the cheapest on.
struct Brood {
    breadth: usize,
    children: Vec<State>,
    links: Vec<Direction>,
    /// What a newcomer has to beat.
    dearest: i64,
}

impl Brood {
    fn new(breadth: usize) -> Self {
        Self {
            breadth,
            children: Vec::new(),
            links: Vec::new(),
            dearest: i64::MAX,
        }
    }

    /// Of two that end alike only the cheaper stays, since they would mostly go on alike.
    fn admit(&mut self, child: State) {
        self.children
            .retain(|other| other.spot != child.spot || other.cost <= child.cost);
        if self.children.iter().all(|other| other.spot != child.spot) {
            self.children.insert(
                self.children
                    .partition_point(|other| other.cost <= child.cost),
                child,
            );
            // A word that runs down looks cheap until the next has to get past it, so such words never crowd out the rest.
            let mut turned = 0;
            self.children.retain(|child| {
                turned += usize::from(!child.spot.is_across());
                child.spot.is_across() || 3 * turned <= self.breadth + 2
            });
            self.children.truncate(self.breadth);
            self.dearest = self
                .children
                .get(self.breadth - 1)
                .map_or(i64::MAX, |last| last.cost);
        }
    }
}

/// Where the first word goes.
#[derive(Clone, Copy)]
pub enum Opening {
    Near(Cell),
    At(Cell),
}

/// Offers that must cost this much more than the most promising one are not followed up.
const HOPELESS: f64 = 120.0;
const NOTHING: u32 = u32::MAX;

pub struct Search<'a> {
    judge: &'a Judge<'a>,
    board: Board,
    router: Router<'a>,
    states: Vec<State>,
    steps: Vec<Direction>,
    /// The states whose words are on the board.
    laid: Vec<u32>,
    /// The best state after each word that was tried, in turn.
    leaders: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(judge: &'a Judge<'a>, board: Board) -> Self {
        Self {
            judge,
            router: Router::new(&board, &judge.panel_of),
            board,
            states: Vec::new(),
            steps: Vec::new(),
            laid: Vec::new(),
            leaders: Vec::new(),
        }
    }

    /// Keeps `breadth` ways at a time. Returns the last state , or else how many words were laid.
    pub fn run(
        &mut self,
        opening: Opening,
        breadth: usize,
        progress: &Progress,
    ) -> Result<std::result::Result<u32, usize>> {
        let words = self.judge.pace.len();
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
                    escaping = retreats > STUBBORN && trap + 1 < self.judge.guide.panels.len();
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

    fn open(&mut self, opening: Opening, breadth: usize) -> Vec<u32> {
        let (judge, board) = (self.judge, &self.board);
        let (Opening::Near(wanted) | Opening::At(wanted)) = opening;
        let (mut offers, mut nearest) = (Vec::new(), u64::MAX);
        let distance = |node: Cell| squared_distance(node, wanted.map(|at| 2 * at + BORDER));
        for must_bend in [false, true] {
            let lies = judge.lies(0, must_bend);
            let panels = judge.guide.panels.iter().enumerate();
            for (panel, rank) in panels
                .flat_map(|(number, panel)| panel.ranks.clone().map(move |rank| (number, rank)))
            {
                let (cell, first) = (
                    judge.guide.order[rank],
                    board.centre(judge.guide.order[rank]),
                );
                if distance(board.place(first)) > nearest
                    || (matches!(opening, Opening::At(_)) && cell != wanted)
                {
                    continue;
                }
                for spot in lies.iter().map(|&lie| Spot { first, ..lie }) {
                    let cost = judge
                        .fit(board, spot)
                        .map(|fit| i64::from(fit + judge.lie(0, spot, [0; 2])));
                    // The guide sets out from the start, though the word may have to lie before it.
                    let (rank, panel) = if panel == 0 { (rank, panel) } else { (0, 0) };
                    nearest = cost.map_or(nearest, |_| distance(board.place(first)));
                    offers.extend(cost.map(|cost| Offer {
                        cost,
                        spot,
                        going: Direction::East,
                        rank,
                        panel,
                    }));
                }
            }
            if !offers.is_empty() {
                break;
            }
        }
        offers.retain(|offer| distance(board.place(offer.spot.first)) == nearest);
        offers.sort_by_key(|offer| offer.cost);
        let states = offers
            .into_iter()
            .take(breadth)
            .map(|offer| self.state(NOTHING, offer, 0..0))
            .collect::<Vec<_>>();
        states
            .into_iter()
            .map(|state| self.keep(state, &[]))
            .collect()
    }

    fn state(
        &self,
        before: u32,
        Offer {
            cost,
            spot,
            rank,
            panel,
            ..
        }: Offer,
        link: Range<u32>,
    ) -> State {
        let [not_across, bent] = self
            .states
            .get(before as usize)
            .map_or([0; 2], |state| state.turned);
        let turned = [
            not_across + u32::from(!spot.is_across()),
            bent + u32::from(spot.is_bent()),
        ];
        State {
            before,
            spot,
            link,
            cost,
            rank: rank as u32,
            panel: panel as u32,
            turned,
        }
    }

    fn keep(&mut self, state: State, links: &[Direction]) -> u32 {
        let first = self.steps.len() as u32;
        self.steps
            .extend(&links[state.link.start as usize..state.link.end as usize]);
        self.states.push(State {
            link: first..self.steps.len() as u32,
            ..state
        });
        self.states.len() as u32 - 1
    }

    /// The best ways to lay one more word.
    fn advance(&mut self, beam: &[u32], word: usize, breadth: usize) -> Vec<u32> {
        let mut brood = Brood::new(breadth);
        // Further on in the guide and with bends, but only if there is no other way.
        for reach in [1.0, 3.0, 9.0] {
            let lies = self.judge.lies(word, reach > 1.0);
            for &state in beam {
                self.lay(state, word);
                self.expand(state, word, &lies, reach, None, &mut brood);
            }
            if !brood.children.is_empty() {
                break;
            }
        }
        brood
            .children
            .into_iter()
            .map(|state| self.keep(state, &brood.links))
            .collect()
    }

    /// The ways to lay a word in the first panel after `trap` that a link can reach at all.
    fn escape(&mut self, beam: &[u32], word: usize, breadth: usize, trap: usize) -> Vec<u32> {
        let (mut brood, lies) = (Brood::new(breadth), self.judge.lies(word, true));
        let panels = (0..ESCAPES)
            .map(|doubling| trap + (1 << doubling))
            .filter(|&panel| panel < self.judge.guide.panels.len());
        for (panel, &state) in panels.zip(beam.iter().cycle()) {
            self.lay(state, word);
            self.expand(state, word, &lies, 9.0, Some(panel), &mut brood);
            if !brood.children.is_empty() {
                break;
            }
        }
        brood
            .children
            .into_iter()
            .map(|state| self.keep(state, &brood.links))
            .collect()
    }

    /// `escape` is the one panel to try, if not those that come next.
    fn expand(
        &mut self,
        index: u32,
        word: usize,
        lies: &[Spot],
        reach: f64,
        escape: Option<usize>,
        brood: &mut Brood,
    ) {
        let (judge, state) = (self.judge, self.states[index as usize].clone());
        let (guide, head) = (judge.guide, self.board.last(state.spot));
        let width = guide.panels[state.panel as usize].width.max(4.0);
        let (rank, pace) = (f64::from(state.rank), judge.pace[word]);
        let window = (rank - ROWS_BEHIND * width) as usize
            ..(rank.max(pace - width) + ROWS_AHEAD * width * reach) as usize;
        let window = escape.map_or(window, |panel| guide.panels[panel].ranks.clone());
        let patience = if escape.is_some() {
            FAR_PATIENCE
        } else {
            PATIENCE * reach as usize
        };
        let price = judge.price_of_passing(word, rank, width);
        let window = window
            .start
            .max(guide.panels[state.panel as usize].ranks.start)..window.end;
        let worth = |&cell: &Cell| judge.worth(&self.board, self.board.centre(cell));
        let mut passed = -guide.order[window.start.min(state.rank as usize)..state.rank as usize]
            .iter()
            .map(worth)
            .sum::<f64>();
        for (number, panel) in guide
            .panels
            .iter()
            .enumerate()
            .skip(escape.unwrap_or(state.panel as usize))
        {
            let mut ranks = window.start.max(panel.ranks.start)..window.end.min(panel.ranks.end);
            if ranks.is_empty() {
                break;
            }
            let mut offers = Vec::new();
            // The top of a new panel may be taken already, by words that reach into it.
            if number > state.panel as usize {
                ranks.end = panel.ranks.end.min(ranks.end + panel.width as usize);
            }
            for rank in ranks {
                let first = self.board.centre(guide.order[rank]);
                if !self.board.is_open(first) {
                    continue;
                }
                let is_same_panel = number == state.panel as usize;
                let order = if is_same_panel {
                    Judge::order(&self.board, state.spot, first)
                } else {
                    0
                };
                let place = state.cost
                    + Judge::passing(price, passed)
                    + i64::from(order + judge.timing(word, rank, number));
                passed += judge.worth(&self.board, first);
                for spot in lies.iter().map(|&lie| Spot { first, ..lie }) {
                    let cost = judge.fit(&self.board, spot).map(|fit| {
                        place
                            + i64::from(
                                fit + judge.lie(word, spot, state.turned)
                                    + Judge::debt(&self.board, state.spot, spot),
                            )
                    });
                    offers.extend(cost.map(|cost| Offer {
                        cost,
                        spot,
                        going: Direction::East,
                        rank,
                        panel: number,
                    }));
                }
            }
            // Every way has to cross to the next panel some time, so none is marked down for doing it now.
            let crossing = if number == state.panel as usize {
                0
            } else {
                self.distance(head, self.board.centre(guide.order[panel.ranks.start]))
            };
            let least =
                |offer: &Offer| offer.cost + self.distance(head, offer.spot.first) - crossing;
            let best = offers
                .iter()
                .filter(|offer| offer.spot.is_across())
                .map(least)
                .min();
            let Some(best) = best.or(offers.iter().map(least).min()) else {
                continue;
            };
            let dearest = brood.dearest.min(best + (HOPELESS * reach) as i64);
            offers.retain(|offer| least(offer) <= dearest);
            if offers.is_empty() {
                continue;
            }
            let (corner, size) = bounds(
                offers
                    .iter()
                    .map(|offer| self.board.place(offer.spot.first)),
            );
            let goal = [
                corner.map(|at| at - 1),
                [corner[0] + size.cols, corner[1] + size.rows],
            ];
            self.router.spread(
                &self.board,
                head,
                Judge::exits(state.spot.ways[1]),
                (goal, number),
                patience,
            );
            self.choose(index, &offers, crossing, brood);
        }
    }

    fn distance(&self, from: Node, to: Node) -> i64 {
        let [from, to] = [from, to].map(|node| self.board.place(node));
        i64::from(STEP * (from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])))
    }

    /// Takes the best few offers that a link can reach without crossing their own word.
    fn choose(&self, index: u32, offers: &[Offer], discount: i64, brood: &mut Brood) {
        let (board, mut linked) = (&self.board, Vec::new());
        for &offer in offers {
            let way = offer.spot.ways[0];
            for going in Direction::ALL
                .into_iter()
                .filter(|&going| going != way.turned(2) || offer.spot.steps == 0)
            {
                let link = self
                    .router
                    .cost(board.step(offer.spot.first, going, -1))
                    .map(|cost| cost + Judge::port(way, going));
                linked.extend(link.map(|link| Offer {
                    cost: offer.cost + i64::from(link) - discount,
                    going,
                    ..offer
                }));
            }
        }
        let mut chosen = Vec::new();
        while chosen.len() < CHILDREN
            && let Some(best) = (0..linked.len())
                .filter(|&i| linked[i].cost < brood.dearest)
                .min_by_key(|&i| linked[i].cost)
        {
            let offer @ Offer { spot, going, .. } = linked.swap_remove(best);
            let way_back = || {
                self.router
                    .back_from(board, board.step(spot.first, going, -1))
            };
            if chosen.contains(&spot) || way_back().any(|(node, _)| board.covers(spot, node)) {
                continue;
            }
            let first = brood.links.len();
            brood
                .links
                .extend([going].into_iter().chain(way_back().map(|(_, way)| way)));
            brood.links[first..].reverse();
            brood.admit(self.state(index, offer, first as u32..brood.links.len() as u32));
            chosen.push(spot);
        }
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
            let State {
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

    /// How the best way to lay the text changed as the search went on.
    pub fn stages(&self, mirrored: bool) -> Vec<Stage> {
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
            Stage {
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
        let State { spot, link, .. } = &self.states[state as usize];
        self.board.nodes(
            &self.steps[link.start as usize..link.end as usize],
            *spot,
            mirrored,
        )
    }
}
