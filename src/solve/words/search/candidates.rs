//! The candidate placements for one word, and the choice of which candidates stay in the beam.

use std::ops::Range;

use super::{BeamSearch, BeamState, FirstCell, NO_PARENT};
use crate::base::{Cell, Direction, bounds, squared_distance};
use crate::solve::words::board::{WordPosition, node_position};
use crate::solve::words::costs::Costs;
use crate::solve::words::router::STEP_COST;

/// The number of rows of the fill order that are tried behind the previous word.
const ROWS_BEHIND: f64 = 2.2;
/// The number of rows of the fill order that are tried ahead of the previous word.
const ROWS_AHEAD: f64 = 2.9;
/// The upper limit on the number of candidates that one state passes to the next beam from one panel.
const MAX_CHILDREN: usize = 4;
/// The number of nodes that the router may visit for each step of a link's distance.
const ROUTE_BUDGET: usize = 14;
/// The router's budget per step for a link that escapes to a later panel.
const ESCAPE_ROUTE_BUDGET: usize = 400;
/// A candidate is dropped before routing if its lower bound on cost exceeds the best candidate's by more than this.
const PRUNING_MARGIN: f64 = 120.0;

/// A possible placement of the next word.
#[derive(Clone, Copy)]
struct Candidate {
    cost: i64,
    placement: WordPosition,
    /// The direction of the link's last step into the word.
    arrival: Direction,
    rank: usize,
    panel: usize,
}

/// The cheapest states found so far that add one more word, in order of rising cost.
pub(super) struct Beam {
    beam_width: usize,
    pub children: Vec<BeamState>,
    pub links: Vec<Direction>,
    /// The cost that a new state has to beat to enter the beam.
    cost_limit: i64,
}

impl Beam {
    pub fn new(beam_width: usize) -> Self {
        Self {
            beam_width,
            children: Vec::new(),
            links: Vec::new(),
            cost_limit: i64::MAX,
        }
    }

    /// Adds a state to the beam. Of two states with the same last placement only the cheaper is kept, because they
    /// would mostly continue alike.
    fn insert_state(&mut self, child: BeamState) {
        self.children
            .retain(|other| other.placement != child.placement || other.cost <= child.cost);
        if self
            .children
            .iter()
            .all(|other| other.placement != child.placement)
        {
            self.children.insert(
                self.children
                    .partition_point(|other| other.cost <= child.cost),
                child,
            );
            // A word that runs down looks cheap until the next word has to get past it, so such words may take only
            // about a third of the beam.
            let mut downward_count = 0;
            self.children.retain(|child| {
                downward_count += usize::from(!child.placement.is_horizontal());
                child.placement.is_horizontal() || 3 * downward_count <= self.beam_width + 2
            });
            self.children.truncate(self.beam_width);
            self.cost_limit = self
                .children
                .get(self.beam_width - 1)
                .map_or(i64::MAX, |last| last.cost);
        }
    }
}

impl BeamSearch<'_> {
    /// The initial beam: the cheapest placements of the first word that are nearest to the start.
    pub(super) fn initial_beam(&mut self, first_cell: FirstCell, beam_width: usize) -> Vec<u32> {
        let (costs, board) = (self.costs, &self.board);
        let (FirstCell::Near(wanted) | FirstCell::At(wanted)) = first_cell;
        let (mut candidates, mut nearest) = (Vec::new(), u64::MAX);
        let distance = |node: Cell| squared_distance(node, node_position(wanted));
        for must_bend in [false, true] {
            let variants = costs.variants(0, must_bend);
            let panels = costs.fill_order.panels.iter().enumerate();
            for (panel, rank) in panels
                .flat_map(|(number, panel)| panel.ranks.clone().map(move |rank| (number, rank)))
            {
                let (cell, first) = (
                    costs.fill_order.cells[rank],
                    board.centre(costs.fill_order.cells[rank]),
                );
                if distance(board.position(first)) > nearest
                    || (matches!(first_cell, FirstCell::At(_)) && cell != wanted)
                {
                    continue;
                }
                for placement in variants
                    .iter()
                    .map(|&variant| WordPosition { first, ..variant })
                {
                    let cost = costs.fit_cost(board, placement).map(|fit_cost| {
                        i64::from(fit_cost + costs.orientation_cost(0, placement, [0; 2]))
                    });
                    // The fill order begins at the start, so a word that has to lie before the start is given the first
                    // rank.
                    let (rank, panel) = if panel == 0 { (rank, panel) } else { (0, 0) };
                    nearest = cost.map_or(nearest, |_| distance(board.position(first)));
                    candidates.extend(cost.map(|cost| Candidate {
                        cost,
                        placement,
                        arrival: Direction::East,
                        rank,
                        panel,
                    }));
                }
            }
            if !candidates.is_empty() {
                break;
            }
        }
        candidates
            .retain(|candidate| distance(board.position(candidate.placement.first)) == nearest);
        candidates.sort_by_key(|candidate| candidate.cost);
        let states = candidates
            .into_iter()
            .take(beam_width)
            .map(|candidate| self.new_state(NO_PARENT, candidate, 0..0))
            .collect::<Vec<_>>();
        states
            .into_iter()
            .map(|state| self.store_state(state, &[]))
            .collect()
    }

    fn new_state(
        &self,
        parent: u32,
        Candidate {
            cost,
            placement,
            rank,
            panel,
            ..
        }: Candidate,
        link: Range<u32>,
    ) -> BeamState {
        let [not_horizontal, bent] = self
            .states
            .get(parent as usize)
            .map_or([0; 2], |state| state.turn_counts);
        let turn_counts = [
            not_horizontal + u32::from(!placement.is_horizontal()),
            bent + u32::from(placement.is_bent()),
        ];
        BeamState {
            parent,
            placement,
            link,
            cost,
            rank: rank as u32,
            panel: panel as u32,
            turn_counts,
        }
    }

    /// Adds the children of the state `index` to `beam`. `lookahead` scales how far ahead candidates are sought. If
    /// `escape` is given, that panel is tried instead of the panels that come next.
    pub(super) fn expand(
        &mut self,
        index: u32,
        word: usize,
        variants: &[WordPosition],
        lookahead: f64,
        escape: Option<usize>,
        beam: &mut Beam,
    ) {
        let (costs, state) = (self.costs, self.states[index as usize].clone());
        let (fill_order, last_letter) = (costs.fill_order, self.board.last(state.placement));
        let width = fill_order.panels[state.panel as usize].width.max(4.0);
        let (rank, target_rank) = (f64::from(state.rank), costs.target_ranks[word]);
        let window = (rank - ROWS_BEHIND * width) as usize
            ..(rank.max(target_rank - width) + ROWS_AHEAD * width * lookahead) as usize;
        let window = escape.map_or(window, |panel| fill_order.panels[panel].ranks.clone());
        let budget_per_step = if escape.is_some() {
            ESCAPE_ROUTE_BUDGET
        } else {
            ROUTE_BUDGET * lookahead as usize
        };
        let cost_per_cell = costs.skip_cost_per_cell(word, rank, width);
        let window = window
            .start
            .max(fill_order.panels[state.panel as usize].ranks.start)
            ..window.end;
        let [began, ended] =
            [state.placement.first, last_letter].map(|node| self.board.position(node));
        let variant_costs: Vec<i64> = variants
            .iter()
            .map(|&variant| costs.variant_cost(word, variant, state.turn_counts).into())
            .collect();
        let least_fit_cost = i64::from(costs.least_fit_cost(word));
        let skip_weight = |&cell: &Cell| costs.skip_weight(&self.board, self.board.centre(cell));
        let mut skipped = -fill_order.cells
            [window.start.min(state.rank as usize)..state.rank as usize]
            .iter()
            .map(skip_weight)
            .sum::<f64>();
        for (number, panel) in fill_order
            .panels
            .iter()
            .enumerate()
            .skip(escape.unwrap_or(state.panel as usize))
        {
            let mut ranks = window.start.max(panel.ranks.start)..window.end.min(panel.ranks.end);
            if ranks.is_empty() {
                break;
            }
            let is_same_panel = number == state.panel as usize;
            // Words that reach into a new panel may have taken its top row already, so one more row is tried.
            if !is_same_panel {
                ranks.end = panel.ranks.end.min(ranks.end + panel.width as usize);
            }
            // Every layout has to cross to the next panel at some time, so the crossing's cost is discounted.
            let crossing_cost = if is_same_panel {
                0
            } else {
                min_link_cost(ended, node_position(fill_order.cells[panel.ranks.start]))
            };
            let margin = (PRUNING_MARGIN * lookahead) as i64;
            // The least lower bounds so far, of the candidates that are not horizontal and of those that are.
            let mut least = [i64::MAX; 2];
            let mut candidates = Vec::with_capacity(ranks.len());
            for rank in ranks {
                let (at, first) = (
                    node_position(fill_order.cells[rank]),
                    self.board.centre(fill_order.cells[rank]),
                );
                if !self.board.is_open(first) {
                    continue;
                }
                let order_cost = if is_same_panel {
                    Costs::reading_order_cost([began, ended], at)
                } else {
                    0
                };
                let base_cost = state.cost
                    + Costs::skip_cost(cost_per_cell, skipped)
                    + i64::from(order_cost + Costs::return_cost(ended[0], at[0]));
                skipped += costs.skip_weight(&self.board, first);
                let link_cost = min_link_cost(ended, at) - crossing_cost;
                // The fit is the slowest cost to work out, so it is left until the others have let a placement through.
                let room = beam
                    .cost_limit
                    .min(least[1].saturating_add(margin))
                    .saturating_sub(base_cost + link_cost + least_fit_cost);
                let mut rank_cost = None;
                for (&variant, &variant_cost) in variants
                    .iter()
                    .zip(&variant_costs)
                    .filter(|&(_, &cost)| cost <= room)
                {
                    let placement = WordPosition { first, ..variant };
                    let Some(fit_cost) = costs.fit_cost(&self.board, placement) else {
                        continue;
                    };
                    let rank_cost =
                        *rank_cost.get_or_insert_with(|| costs.rank_cost(word, rank, number));
                    let cost = base_cost + variant_cost + i64::from(fit_cost + rank_cost);
                    let least = &mut least[usize::from(placement.is_horizontal())];
                    *least = (cost + link_cost).min(*least);
                    candidates.push((
                        cost + link_cost,
                        Candidate {
                            cost,
                            placement,
                            arrival: Direction::East,
                            rank,
                            panel: number,
                        },
                    ));
                }
            }
            let best = if least[1] < i64::MAX {
                least[1]
            } else {
                least[0]
            };
            let cost_limit = beam.cost_limit.min(best.saturating_add(margin));
            let candidates: Vec<Candidate> = candidates
                .into_iter()
                .filter(|&(bound, _)| bound <= cost_limit)
                .map(|(_, candidate)| candidate)
                .collect();
            if candidates.is_empty() {
                continue;
            }
            let (corner, size) = bounds(
                candidates
                    .iter()
                    .map(|candidate| self.board.position(candidate.placement.first)),
            );
            let goal = [
                corner.map(|at| at - 1),
                [corner[0] + size.cols, corner[1] + size.rows],
            ];
            self.router.search_from(
                &self.board,
                last_letter,
                Costs::exit_costs(state.placement.directions[1]),
                (goal, number),
                budget_per_step,
            );
            self.choose(index, &candidates, crossing_cost, beam);
        }
    }

    /// Adds to `beam` the cheapest few candidates that a link can reach without crossing the candidate's own word.
    fn choose(&self, index: u32, candidates: &[Candidate], discount: i64, beam: &mut Beam) {
        let (board, mut linked) = (&self.board, Vec::with_capacity(3 * candidates.len()));
        for &candidate in candidates {
            let direction = candidate.placement.directions[0];
            for arrival in Direction::ALL
                .into_iter()
                .filter(|&arrival| arrival != direction.turned(2) || candidate.placement.steps == 0)
            {
                let link = self
                    .router
                    .cost(board.step(candidate.placement.first, arrival, -1))
                    .map(|cost| cost + Costs::attachment_cost(direction, arrival));
                linked.extend(link.map(|link| Candidate {
                    cost: candidate.cost + i64::from(link) - discount,
                    arrival,
                    ..candidate
                }));
            }
        }
        let mut chosen = Vec::new();
        while chosen.len() < MAX_CHILDREN
            && let Some(best) = (0..linked.len())
                .filter(|&i| linked[i].cost < beam.cost_limit)
                .min_by_key(|&i| linked[i].cost)
        {
            let candidate @ Candidate {
                placement, arrival, ..
            } = linked.swap_remove(best);
            let route_back = || {
                self.router
                    .back_from(board, board.step(placement.first, arrival, -1))
            };
            if chosen.contains(&placement)
                || route_back().any(|(node, _)| board.covers(placement, node))
            {
                continue;
            }
            let first = beam.links.len();
            beam.links.extend(
                [arrival]
                    .into_iter()
                    .chain(route_back().map(|(_, direction)| direction)),
            );
            beam.links[first..].reverse();
            beam.insert_state(self.new_state(
                index,
                candidate,
                first as u32..beam.links.len() as u32,
            ));
            chosen.push(placement);
        }
    }
}

/// The cost of the shortest possible link between two positions on the lattice.
fn min_link_cost(from: Cell, to: Cell) -> i64 {
    i64::from(STEP_COST * (from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])))
}
