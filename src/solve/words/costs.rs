//! The costs that rank the placements of a word. They are in the router's units, in which one cell of link costs 20.

use super::WordRun;
use super::board::{Board, Node, WordPosition};
use super::fill_order::FillOrder;
use crate::base::{Cell, Direction, Rng, hash64};

/// The cost of each side of a letter that faces an open cell, and the bonus for each side that does not. This keeps
/// words together, with no slits between them that are too narrow to use.
const EXPOSED_SIDE_COST: i32 = 10;
/// The additional bonus for a letter's side on the shape's outline, which has to be filled for the shape to show.
const OUTLINE_BONUS: i32 = 7;
/// The cost of an open cell that has to stay empty beyond a word's end.
const KEEP_CLEAR_COST: i32 = 12;
/// The cost of each letter that reaches into a later panel.
const LATER_PANEL_COST: i32 = 125;
/// The cost of each open cell that is skipped, when the text is exactly at its target rank.
const SKIP_COST: f64 = 15.0;
/// The increase in [`SKIP_COST`] for each row by which the text is ahead of its target rank.
const SKIP_COST_PER_ROW_AHEAD: f64 = 1.8;
/// The weight of a skipped cell on a shape's outline, relative to other cells.
const OUTLINE_SKIP_WEIGHT: f64 = 5.0;
/// The factor on the square of the number of cells that are skipped at once, beyond [`UNNOTICED_HOLE_CELLS`].
const HOLE_COST: f64 = 2.1;
/// The number of cells that can be skipped at once without leaving a visible hole.
const UNNOTICED_HOLE_CELLS: f64 = 4.6;
/// The cost of each cell by which a word ends further right than the previous word. A later link will have to travel
/// back, and charging for that now keeps the search from postponing the return to the panel's left side.
const RETURN_COST: i32 = 20;
/// The cost of each row by which a word is ahead of its target rank.
const AHEAD_COST: f64 = 24.0;
/// The cost of each row by which a word is behind its target rank, beyond [`BEHIND_TOLERANCE`].
const BEHIND_COST: f64 = 12.0;
/// The number of rows by which a word may be behind its target rank at no cost.
const BEHIND_TOLERANCE: f64 = 0.8;
/// This cost, divided by the number of words that remain, is added to [`BEHIND_COST`]. Without it the page's last
/// corner would stay empty.
const FINAL_BEHIND_COST: f64 = 400.0;
/// The number of words for which one cell is reserved at the end of the fill order, so that a long text does not fail
/// on its last words.
const WORDS_PER_SPARE_CELL: usize = 8;
/// The upper limit on the number of reserved cells, unless [`SPARE_ROWS`] allows more.
const MAX_SPARE_CELLS: usize = 250;
/// The upper limit on the reserved cells of a long text, in rows. A row is taken as the square root of the number of
/// words.
const SPARE_ROWS: usize = 6;
/// The cost of a word that starts neither to the right of the previous word nor below it.
const BACKWARDS_COST: i32 = 600;
/// The cost of a word that starts to the right of the previous word but above it.
const HIGHER_COST: i32 = 7;
/// The cost of a link that meets a word at its side rather than at its end.
const SIDEWAYS_LINK_COST: u32 = 16;
/// The cost of a link that meets a word while travelling up, against the reading direction.
const UPWARD_LINK_COST: u32 = 45;
/// The cost of a straight word that does not have its preferred orientation.
const WRONG_ORIENTATION_COST: i32 = 53;
/// The cost of a bend in a word whose preferred orientation is straight.
const UNWANTED_BEND_COST: i32 = 190;
/// The bonus for a downward or bent word, for each such word that the layout lacks so far.
const DOWNWARD_BONUS: f64 = 38.0;
/// The upper limit on the number of lacking words that count towards [`DOWNWARD_BONUS`].
const MAX_DOWNWARD_DEFICIT: f64 = 4.0;
/// The cost of each step of a downward or bent word, including its horizontal steps.
const DOWNWARD_STEP_COST: i32 = 18;
/// The range of the random cost that is added to each placement.
const JITTER: u64 = 22;
/// This value, divided by the number of words, is added to [`JITTER`], so that seeds differ even for a short text.
const SHORT_TEXT_JITTER: u64 = 900;
/// This value, divided by the number of words, is added to [`WRONG_ORIENTATION_COST`], so that seeds differ even for a
/// short text.
const SHORT_TEXT_ORIENTATION_COST: i32 = 1300;
/// The share of words that prefer to run down or to bend, at straightness 0.
const DOWNWARD_SHARE: f64 = 0.42;
/// The share of words that prefer to bend, at straightness 0.
const BENT_SHARE: f64 = 0.1;
/// The number of letters in the shortest word that may prefer to bend.
const MIN_BENT_LETTERS: u8 = 5;
/// The greatest share of words that should be other than horizontal, and the greatest share that should be bent.
const MAX_TURNED_SHARES: [f64; 2] = [0.38, 0.13];
/// The cost of a word for each of [`MAX_TURNED_SHARES`] that it exceeds.
const EXCESS_TURN_COST: i32 = 400;

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Horizontal,
    Down,
    Bent,
}

pub struct Costs<'a> {
    runs: &'a [WordRun],
    pub fill_order: &'a FillOrder,
    /// For each node, the index of the first panel that the node is in or beside.
    pub panel_of: Vec<u32>,
    /// For each word, the rank in the fill order that the word would have if all words were evenly spread.
    pub target_ranks: Vec<f64>,
    /// For each word, the orientation that was drawn at random as its preference.
    preferred: Vec<Orientation>,
    /// The share of words that should run down or bend.
    turned_share: f64,
    has_outline: bool,
    seed: u64,
}

impl<'a> Costs<'a> {
    pub fn new(
        runs: &'a [WordRun],
        fill_order: &'a FillOrder,
        board: &Board,
        straightness: f64,
        has_outline: bool,
        rng: &mut Rng,
    ) -> Self {
        let mut panel_of = vec![0; board.lattice.area()];
        for (number, panel) in fill_order.panels.iter().enumerate().rev() {
            for centre in fill_order.cells[panel.ranks.clone()]
                .iter()
                .map(|&cell| board.centre(cell))
            {
                for row in
                    [-1, 0, 1].map(|down| board.step(centre, Direction::South, down) as usize)
                {
                    panel_of[row - 1..=row + 1].fill(number as u32);
                }
            }
        }
        let cells_needed = |run: &WordRun| f64::from(run.letters) + 1.0;
        let ranks_per_cell = fill_order.cells.len().saturating_sub(
            (runs.len() / WORDS_PER_SPARE_CELL)
                .min(MAX_SPARE_CELLS.max(runs.len().isqrt() * SPARE_ROWS)),
        ) as f64
            / runs.iter().map(cells_needed).sum::<f64>();
        let target_ranks = runs
            .iter()
            .scan(0.0, |sum, run| {
                Some(ranks_per_cell * std::mem::replace(sum, *sum + cells_needed(run)))
            })
            .collect();
        let draw_orientation = |run: &WordRun| match rng.unit() / (1.0 - straightness) {
            roll if roll < BENT_SHARE && run.letters >= MIN_BENT_LETTERS => Orientation::Bent,
            roll if roll < DOWNWARD_SHARE && run.letters > 2 => Orientation::Down,
            _ => Orientation::Horizontal,
        };
        Self {
            runs,
            fill_order,
            panel_of,
            target_ranks,
            preferred: runs.iter().map(draw_orientation).collect(),
            turned_share: DOWNWARD_SHARE * (1.0 - straightness),
            has_outline,
            seed: rng.bits(),
        }
    }

    /// The shapes that a word may take, as placements whose `first` node is not yet set. Bent shapes are numerous, so
    /// they are included only if the word prefers to bend or `must_bend` is set.
    pub fn variants(&self, word: usize, must_bend: bool) -> Vec<WordPosition> {
        let WordRun {
            letters,
            backwards,
            is_level,
        } = self.runs[word];
        let (forwards, down, steps) = (
            if backwards {
                Direction::West
            } else {
                Direction::East
            },
            Direction::South,
            letters - 1,
        );
        let placement = |directions, first_leg| WordPosition {
            first: 0,
            directions,
            first_leg,
            steps,
        };
        let mut variants = vec![placement([forwards; 2], steps)];
        if is_level {
            return variants;
        }
        variants.extend((steps > 0).then(|| placement([down; 2], steps)));
        if must_bend || self.preferred[word] == Orientation::Bent {
            // A bend at the second letter or the last but one looks like a mistake, so it is a last resort.
            let legs = if must_bend { 1..steps } else { 2..steps - 1 };
            variants.extend(legs.flat_map(|first_leg| {
                [
                    placement([forwards, down], first_leg),
                    placement([down, forwards], first_leg),
                ]
            }));
        }
        variants
    }

    /// The cost for a link to leave, in each of the four directions, a word that runs in `direction`.
    pub fn exit_costs(direction: Direction) -> [u32; 4] {
        Direction::ALL.map(|side| Self::attachment_cost(direction, side))
    }

    /// The cost for a link that travels in `link_direction` where it meets a word that runs in `direction`.
    pub fn attachment_cost(direction: Direction, link_direction: Direction) -> u32 {
        match link_direction {
            _ if link_direction == direction => 0,
            Direction::North => UPWARD_LINK_COST,
            Direction::East | Direction::South | Direction::West => SIDEWAYS_LINK_COST,
        }
    }

    /// The cost of a placement given the words and links around it, or `None` if the word does not fit there.
    #[inline]
    pub fn fit_cost(&self, board: &Board, placement: WordPosition) -> Option<i32> {
        let panel = self.panel_of[placement.first as usize];
        let (mut node, mut cost) = (placement.first, 0);
        for step in 0..=placement.steps {
            let direction = placement.direction(step);
            if !board.is_open(node)
                || (step < placement.steps && board.is_taken(board.step(node, direction, 1)))
            {
                return None;
            }
            cost += self.side_cost(board, node, direction.turned(1))
                + self.side_cost(board, node, direction.turned(3));
            cost += LATER_PANEL_COST * i32::from(self.panel_of[node as usize] > panel);
            node = board.step(node, direction, 2);
        }
        for clear in board.cells_beyond_ends(placement) {
            if board.has_letter(clear) {
                return None;
            }
            cost += KEEP_CLEAR_COST * i32::from(board.is_open(clear))
                - 2 * OUTLINE_BONUS * i32::from(self.has_outline && board.is_outside(clear));
        }
        Some(cost)
    }

    /// A lower bound on [`Self::fit_cost`], which a word reaches if it is closed in on all sides.
    pub fn least_fit_cost(&self, word: usize) -> i32 {
        let (letters, bonus) = (
            i32::from(self.runs[word].letters),
            OUTLINE_BONUS * i32::from(self.has_outline),
        );
        -2 * letters * (EXPOSED_SIDE_COST + bonus) - 4 * bonus
    }

    #[inline]
    fn side_cost(&self, board: &Board, node: Node, direction: Direction) -> i32 {
        let beside = board.step(node, direction, 2);
        if board.is_open(beside) && !board.is_taken(board.step(node, direction, 1)) {
            EXPOSED_SIDE_COST
        } else {
            -EXPOSED_SIDE_COST
                - OUTLINE_BONUS * i32::from(self.has_outline && board.is_outside(beside))
        }
    }

    /// The cost of a placement's orientation. `turn_counts` holds the number of earlier words that are not horizontal,
    /// and the number that are bent.
    pub fn orientation_cost(
        &self,
        word: usize,
        placement: WordPosition,
        turn_counts: [u32; 2],
    ) -> i32 {
        let orientation = if placement.is_bent() {
            Orientation::Bent
        } else if placement.is_horizontal() {
            Orientation::Horizontal
        } else {
            Orientation::Down
        };
        // The limit counts a few words ahead, or none of the first words could ever turn.
        let words_counted = (word + 4).min(self.runs.len()) as f64;
        let is_over = |kind: usize| {
            f64::from(turn_counts[kind] + 1) > MAX_TURNED_SHARES[kind] * words_counted
        };
        let excess = i32::from(orientation != Orientation::Horizontal && is_over(0))
            + i32::from(orientation == Orientation::Bent && is_over(1));
        let preference_cost = if orientation == self.preferred[word] {
            0
        } else if orientation == Orientation::Bent {
            UNWANTED_BEND_COST
        } else {
            WRONG_ORIENTATION_COST + SHORT_TEXT_ORIENTATION_COST / self.runs.len() as i32
        };
        let deficit = (self.turned_share * (word + 2) as f64 - f64::from(turn_counts[0]))
            .clamp(0.0, MAX_DOWNWARD_DEFICIT);
        let downward_bonus = (DOWNWARD_BONUS
            * deficit
            * f64::from(orientation != Orientation::Horizontal && placement.steps > 1))
            as i32;
        preference_cost - downward_bonus
            + EXCESS_TURN_COST * excess
            + DOWNWARD_STEP_COST
                * i32::from(placement.steps)
                * i32::from(orientation != Orientation::Horizontal)
    }

    /// The cost of each open cell that is skipped between the previous word, at `rank`, and `word`.
    pub fn skip_cost_per_cell(&self, word: usize, rank: f64, width: f64) -> f64 {
        (SKIP_COST
            + SKIP_COST_PER_ROW_AHEAD * ((rank - self.target_ranks[word - 1]) / width).min(4.0))
        .max(0.0)
    }

    /// The weight of a skipped cell: 0 if it is not open, more than 1 on a shape's outline, and otherwise 1.
    pub fn skip_weight(&self, board: &Board, node: Node) -> f64 {
        let is_on_rim = || {
            Direction::ALL
                .iter()
                .any(|&direction| board.is_outside(board.step(node, direction, 2)))
        };
        match (board.is_open(node), self.has_outline) {
            (false, _) => 0.0,
            (true, true) if is_on_rim() => OUTLINE_SKIP_WEIGHT,
            (true, _) => 1.0,
        }
    }

    /// The cost of skipping `cells` cells at once. They leave a hole, which shows far more than the same cells
    /// scattered.
    pub fn skip_cost(cost_per_cell: f64, cells: f64) -> i64 {
        (cost_per_cell * cells + HOLE_COST * (cells - UNNOTICED_HOLE_CELLS).max(0.0).powi(2)) as i64
    }

    /// The cost of the travel back that moving right between two columns of the lattice adds. It is negative for a move left.
    pub fn return_cost(from: u32, to: u32) -> i32 {
        RETURN_COST / 2 * (to.cast_signed() - from.cast_signed())
    }

    /// The costs of a word's shape that are the same wherever it stands: its orientation, and the travel back over its width.
    pub fn variant_cost(&self, word: usize, variant: WordPosition, turn_counts: [u32; 2]) -> i32 {
        let across = |step| match variant.direction(step) {
            Direction::East => 1,
            Direction::West => -1,
            Direction::North | Direction::South => 0,
        };
        self.orientation_cost(word, variant, turn_counts)
            + RETURN_COST * (0..variant.steps).map(across).sum::<i32>()
    }

    /// The cost of starting a word at `rank` rather than at its target rank, plus a random jitter.
    pub fn rank_cost(&self, word: usize, rank: usize, panel: usize) -> i32 {
        let rows =
            (rank as f64 - self.target_ranks[word]) / self.fill_order.panels[panel].width.max(4.0);
        let jitter = hash64(self.seed ^ (word as u64) << 32 ^ rank as u64)
            % (JITTER + SHORT_TEXT_JITTER / self.runs.len() as u64);
        let behind_cost = BEHIND_COST + FINAL_BEHIND_COST / (self.runs.len() - word) as f64;
        (AHEAD_COST * rows)
            .max(behind_cost * (-rows - BEHIND_TOLERANCE))
            .max(0.0) as i32
            + jitter as i32
    }

    /// The cost of starting a word at a position, for a reader who comes from a word that began and ended at two others.
    pub fn reading_order_cost([began, ended]: [Cell; 2], [x, y]: Cell) -> i32 {
        match (x > ended[0].max(began[0]), y > ended[1]) {
            (_, true) => 0,
            (true, false) => HIGHER_COST * i32::from(y < began[1]),
            (false, false) => BACKWARDS_COST,
        }
    }
}
