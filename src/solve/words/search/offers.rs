//! The places that one word could take, and which of them are kept.

use std::ops::Range;

use super::{BeamSearch, BeamState, NOTHING, Opening};
use crate::base::{Cell, Direction, bounds, squared_distance};
use crate::solve::words::board::{BORDER, Node, Spot};
use crate::solve::words::costs::Costs;
use crate::solve::words::router::STEP;

/// The rows of the guide that are tried behind the last word, and ahead of it.
const ROWS_BEHIND: f64 = 3.0;
const ROWS_AHEAD: f64 = 2.9;
/// How many places each way of laying the text passes on.
const CHILDREN: usize = 4;
/// The nodes that a link may look at for each node of its distance, and when it is escaping.
const PATIENCE: usize = 14;
const FAR_PATIENCE: usize = 400;
/// Offers that must cost this much more than the most promising one are not followed up.
const HOPELESS: f64 = 120.0;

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
pub(super) struct Beam {
    breadth: usize,
    pub children: Vec<BeamState>,
    pub links: Vec<Direction>,
    /// What a newcomer has to beat.
    dearest: i64,
}

impl Beam {
    pub fn new(breadth: usize) -> Self {
        Self {
            breadth,
            children: Vec::new(),
            links: Vec::new(),
            dearest: i64::MAX,
        }
    }

    /// Of two that end alike only the cheaper stays, since they would mostly go on alike.
    fn admit(&mut self, child: BeamState) {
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

impl BeamSearch<'_> {
    pub(super) fn open(&mut self, opening: Opening, breadth: usize) -> Vec<u32> {
        let (costs, board) = (self.costs, &self.board);
        let (Opening::Near(wanted) | Opening::At(wanted)) = opening;
        let (mut offers, mut nearest) = (Vec::new(), u64::MAX);
        let distance = |node: Cell| squared_distance(node, wanted.map(|at| 2 * at + BORDER));
        for must_bend in [false, true] {
            let lies = costs.lies(0, must_bend);
            let panels = costs.guide.panels.iter().enumerate();
            for (panel, rank) in panels
                .flat_map(|(number, panel)| panel.ranks.clone().map(move |rank| (number, rank)))
            {
                let (cell, first) = (
                    costs.guide.order[rank],
                    board.centre(costs.guide.order[rank]),
                );
                if distance(board.place(first)) > nearest
                    || (matches!(opening, Opening::At(_)) && cell != wanted)
                {
                    continue;
                }
                for spot in lies.iter().map(|&lie| Spot { first, ..lie }) {
                    let cost = costs
                        .fit(board, spot)
                        .map(|fit| i64::from(fit + costs.lie(0, spot, [0; 2])));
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
    ) -> BeamState {
        let [not_across, bent] = self
            .states
            .get(before as usize)
            .map_or([0; 2], |state| state.turned);
        let turned = [
            not_across + u32::from(!spot.is_across()),
            bent + u32::from(spot.is_bent()),
        ];
        BeamState {
            before,
            spot,
            link,
            cost,
            rank: rank as u32,
            panel: panel as u32,
            turned,
        }
    }

    /// `escape` is the one panel to try, if not those that come next.
    pub(super) fn expand(
        &mut self,
        index: u32,
        word: usize,
        lies: &[Spot],
        reach: f64,
        escape: Option<usize>,
        beam: &mut Beam,
    ) {
        let (costs, state) = (self.costs, self.states[index as usize].clone());
        let (guide, head) = (costs.guide, self.board.last(state.spot));
        let width = guide.panels[state.panel as usize].width.max(4.0);
        let (rank, pace) = (f64::from(state.rank), costs.pace[word]);
        let window = (rank - ROWS_BEHIND * width) as usize
            ..(rank.max(pace - width) + ROWS_AHEAD * width * reach) as usize;
        let window = escape.map_or(window, |panel| guide.panels[panel].ranks.clone());
        let patience = if escape.is_some() {
            FAR_PATIENCE
        } else {
            PATIENCE * reach as usize
        };
        let price = costs.price_of_passing(word, rank, width);
        let window = window
            .start
            .max(guide.panels[state.panel as usize].ranks.start)..window.end;
        let worth = |&cell: &Cell| costs.worth(&self.board, self.board.centre(cell));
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
                    Costs::order(&self.board, state.spot, first)
                } else {
                    0
                };
                let place = state.cost
                    + Costs::passing(price, passed)
                    + i64::from(order + costs.timing(word, rank, number));
                passed += costs.worth(&self.board, first);
                for spot in lies.iter().map(|&lie| Spot { first, ..lie }) {
                    let cost = costs.fit(&self.board, spot).map(|fit| {
                        place
                            + i64::from(
                                fit + costs.lie(word, spot, state.turned)
                                    + Costs::debt(&self.board, state.spot, spot),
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
            let dearest = beam.dearest.min(best + (HOPELESS * reach) as i64);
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
                Costs::exits(state.spot.ways[1]),
                (goal, number),
                patience,
            );
            self.choose(index, &offers, crossing, beam);
        }
    }

    fn distance(&self, from: Node, to: Node) -> i64 {
        let [from, to] = [from, to].map(|node| self.board.place(node));
        i64::from(STEP * (from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])))
    }

    /// Takes the best few offers that a link can reach without crossing their own word.
    fn choose(&self, index: u32, offers: &[Offer], discount: i64, beam: &mut Beam) {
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
                    .map(|cost| cost + Costs::port(way, going));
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
                .filter(|&i| linked[i].cost < beam.dearest)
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
            let first = beam.links.len();
            beam.links
                .extend([going].into_iter().chain(way_back().map(|(_, way)| way)));
            beam.links[first..].reverse();
            beam.admit(self.state(index, offer, first as u32..beam.links.len() as u32));
            chosen.push(spot);
        }
    }
}
