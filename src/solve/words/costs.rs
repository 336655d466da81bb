//! What makes one place better for a word than another. Costs are in the router's units: 20 a cell of link.

use super::WordRun;
use super::board::{Board, Node, Spot};
use super::guide::Guide;
use crate::base::{Direction, Rng, scramble};

/// For each side of a letter that faces open ground, and back for each that closes some off.
/// This keeps the words together, with no slits between them that nothing would fit.
const EDGE: i32 = 10;
/// Back again for a side on the shape's outline, which the eye needs filled to see the shape.
const OUTLINE: i32 = 7;
/// For an open cell that has to stay clear beyond a word's end.
const CLEARED: i32 = 12;
/// For each letter that reaches into a later panel.
const TRESPASS: i32 = 125;
/// For each open cell that is passed by, when the text is just on time, and more for each row that it is ahead.
const PASSED: f64 = 15.0;
const PRESSED: f64 = 1.8;
/// A cell on a shape's outline counts as this many.
const OUTLINE_WORTH: f64 = 5.0;
/// For the square of the cells that are passed at once, beyond so many.
const HOLE: f64 = 2.1;
const UNSEEN: f64 = 4.6;
/// For each cell by which a word ends further on than the last. Some link will have to travel back, and
/// charging for that now keeps the search from putting off the way back to the panel's side.
const DEBT: i32 = 20;
/// For each row by which a word is ahead of an even pace, or behind it by more than `LEEWAY` rows.
const AHEAD: f64 = 24.0;
const BEHIND: f64 = 12.0;
const LEEWAY: f64 = 0.8;
/// More for the last word, half as much for the one before, and so on, or the last corner would stay empty.
const LAST_BEHIND: f64 = 400.0;
/// A cell is kept spare at the end for so many words, up to a few rows, so that a long text is not lost to its last words.
const WORDS_A_SPARE: usize = 8;
const MOST_SPARE: usize = 250;
const SPARE_ROWS: usize = 6;
/// For a word that is neither further on than the last nor lower, and for one that is further on but higher.
const BACKWARDS: i32 = 600;
const HIGHER: i32 = 7;
/// For a link that meets a word at its side rather than its end, and more if that is against the reading.
const SIDEWAYS: u32 = 16;
const AGAINST: u32 = 45;
/// For a word that does not lie as the seed would have it, and for one that bends unasked.
const WAYWARD: i32 = 53;
const BENT: i32 = 190;
/// Back for a word that runs down, for each such word that the page is short of so far, up to a few.
const WELCOME: f64 = 38.0;
const MOST_LACKING: f64 = 4.0;
/// For each step of a word that hangs down into rows that have yet to be filled.
const HANGING: i32 = 18;
/// The seed's say in each choice.
const WHIM: u64 = 22;
/// These are added, over the number of words: the fewer there are, the more each must do to set seeds apart.
const SHORT_WHIM: u64 = 900;
const SHORT_WAYWARD: i32 = 1300;
/// The shares of words that the seed turns down, and bends, at no straightness at all.
const DOWNWARDS: f64 = 0.42;
const BENDING: f64 = 0.1;
/// A shorter word is not worth a bend.
const SHORTEST_BENT: u8 = 5;
/// The most of all words that may be other than across, and bent, and what each one more costs.
const MOST_TURNED: [f64; 2] = [0.38, 0.13];
const TOO_TURNED: i32 = 400;

#[derive(Clone, Copy, PartialEq)]
enum Orientation {
    Across,
    Down,
    Bent,
}

pub struct Costs<'a> {
    runs: &'a [WordRun],
    pub guide: &'a Guide,
    /// For each node, the first panel that it is in or beside.
    pub panel_of: Vec<u32>,
    /// For each word, where in the guide's order it would be if all were evenly spread.
    pub pace: Vec<f64>,
    wishes: Vec<Orientation>,
    /// The share of words that should run down.
    downwards: f64,
    has_outline: bool,
    seed: u64,
}

impl<'a> Costs<'a> {
    pub fn new(
        runs: &'a [WordRun],
        guide: &'a Guide,
        board: &Board,
        straightness: f64,
        has_outline: bool,
        rng: &mut Rng,
    ) -> Self {
        let mut panel_of = vec![0; board.lattice.area()];
        for (number, panel) in guide.panels.iter().enumerate().rev() {
            for centre in guide.order[panel.ranks.clone()]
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
        let room = |run: &WordRun| f64::from(run.letters) + 1.0;
        let each = (guide.order.len()
            - (runs.len() / WORDS_A_SPARE).min(MOST_SPARE.max(runs.len().isqrt() * SPARE_ROWS)))
            as f64
            / runs.iter().map(room).sum::<f64>();
        let pace = runs
            .iter()
            .scan(0.0, |sum, run| {
                Some(each * std::mem::replace(sum, *sum + room(run)))
            })
            .collect();
        let wish = |run: &WordRun| match rng.unit() / (1.0 - straightness) {
            luck if luck < BENDING && run.letters >= SHORTEST_BENT => Orientation::Bent,
            luck if luck < DOWNWARDS && run.letters > 2 => Orientation::Down,
            _ => Orientation::Across,
        };
        Self {
            runs,
            guide,
            panel_of,
            pace,
            wishes: runs.iter().map(wish).collect(),
            downwards: DOWNWARDS * (1.0 - straightness),
            has_outline,
            seed: rng.bits(),
        }
    }

    /// The ways for a word to lie. Bends are many, so they are looked at only where they are wanted or needed.
    pub fn lies(&self, word: usize, must_bend: bool) -> Vec<Spot> {
        let WordRun {
            letters,
            backwards,
            is_level,
        } = self.runs[word];
        let (across, down, steps) = (
            if backwards {
                Direction::West
            } else {
                Direction::East
            },
            Direction::South,
            letters - 1,
        );
        let spot = |ways, leg| Spot {
            first: 0,
            ways,
            leg,
            steps,
        };
        let mut lies = vec![spot([across; 2], steps)];
        if is_level {
            return lies;
        }
        lies.extend((steps > 0).then(|| spot([down; 2], steps)));
        if must_bend || self.wishes[word] == Orientation::Bent {
            // A bend at the second letter or the last but one looks like a slip, so it is a last resort.
            let legs = if must_bend { 1..steps } else { 2..steps - 1 };
            lies.extend(
                legs.flat_map(|leg| [spot([across, down], leg), spot([down, across], leg)]),
            );
        }
        lies
    }

    /// What a link pays to leave a word that runs `way` by each side.
    pub fn exits(way: Direction) -> [u32; 4] {
        Direction::ALL.map(|side| Self::port(way, side))
    }

    /// What a link pays to be going `going` where it meets a word that runs `way`.
    pub fn port(way: Direction, going: Direction) -> u32 {
        match going {
            _ if going == way => 0,
            Direction::North => AGAINST,
            Direction::East | Direction::South | Direction::West => SIDEWAYS,
        }
    }

    /// What a word costs for where it lies among the others, or `None` if it does not fit there.
    pub fn fit(&self, board: &Board, spot: Spot) -> Option<i32> {
        let panel = self.panel_of[spot.first as usize];
        let (mut node, mut cost) = (spot.first, 0);
        for step in 0..=spot.steps {
            let way = spot.way(step);
            if !board.is_open(node)
                || (step < spot.steps && board.is_taken(board.step(node, way, 1)))
            {
                return None;
            }
            cost += self.side(board, node, way.turned(1)) + self.side(board, node, way.turned(3));
            cost += TRESPASS * i32::from(self.panel_of[node as usize] > panel);
            node = board.step(node, way, 2);
        }
        for clear in board.beyond(spot) {
            if board.has_letter(clear) {
                return None;
            }
            cost += CLEARED * i32::from(board.is_open(clear))
                - 2 * OUTLINE * i32::from(self.has_outline && board.is_outside(clear));
        }
        Some(cost)
    }

    #[inline]
    fn side(&self, board: &Board, node: Node, way: Direction) -> i32 {
        let beside = board.step(node, way, 2);
        if board.is_open(beside) && !board.is_taken(board.step(node, way, 1)) {
            EDGE
        } else {
            -EDGE - OUTLINE * i32::from(self.has_outline && board.is_outside(beside))
        }
    }

    /// What it costs for the way it lies, when so many words before it are not across, and bent.
    pub fn lie(&self, word: usize, spot: Spot, turned: [u32; 2]) -> i32 {
        let lie = if spot.is_bent() {
            Orientation::Bent
        } else if spot.is_across() {
            Orientation::Across
        } else {
            Orientation::Down
        };
        // Early words may borrow a little from the share of later ones.
        let due = (word + 4).min(self.runs.len()) as f64;
        let is_over = |kind: usize| f64::from(turned[kind] + 1) > MOST_TURNED[kind] * due;
        let excess = i32::from(lie != Orientation::Across && is_over(0))
            + i32::from(lie == Orientation::Bent && is_over(1));
        let wish = if lie == self.wishes[word] {
            0
        } else if lie == Orientation::Bent {
            BENT
        } else {
            WAYWARD + SHORT_WAYWARD / self.runs.len() as i32
        };
        let lacking =
            (self.downwards * (word + 2) as f64 - f64::from(turned[0])).clamp(0.0, MOST_LACKING);
        let welcome =
            (WELCOME * lacking * f64::from(lie != Orientation::Across && spot.steps > 1)) as i32;
        wish - welcome
            + TOO_TURNED * excess
            + HANGING * i32::from(spot.steps) * i32::from(lie != Orientation::Across)
    }

    /// What each open cell costs that is passed by on the way from a rank to the word.
    pub fn price_of_passing(&self, word: usize, rank: f64, width: f64) -> f64 {
        (PASSED + PRESSED * ((rank - self.pace[word - 1]) / width).min(4.0)).max(0.0)
    }

    /// How many cells' worth is lost by passing this one by.
    pub fn worth(&self, board: &Board, node: Node) -> f64 {
        let is_on_rim = || {
            Direction::ALL
                .iter()
                .any(|&way| board.is_outside(board.step(node, way, 2)))
        };
        match (board.is_open(node), self.has_outline) {
            (false, _) => 0.0,
            (true, true) if is_on_rim() => OUTLINE_WORTH,
            (true, _) => 1.0,
        }
    }

    /// Many cells that are passed at once leave a hole, which shows far more than the same cells scattered.
    pub fn passing(price: f64, cells: f64) -> i64 {
        (price * cells + HOLE * (cells - UNSEEN).max(0.0).powi(2)) as i64
    }

    pub fn debt(board: &Board, before: Spot, spot: Spot) -> i32 {
        let [from, to] = [before, spot].map(|spot| board.place(board.last(spot))[0].cast_signed());
        DEBT * (to - from) / 2
    }

    /// What it costs to begin at a rank of the guide, in a panel.
    pub fn timing(&self, word: usize, rank: usize, panel: usize) -> i32 {
        let rows = (rank as f64 - self.pace[word]) / self.guide.panels[panel].width.max(4.0);
        let whim = scramble(self.seed ^ (word as u64) << 32 ^ rank as u64)
            % (WHIM + SHORT_WHIM / self.runs.len() as u64);
        let behind = BEHIND + LAST_BEHIND / (self.runs.len() - word) as f64;
        (AHEAD * rows).max(behind * (-rows - LEEWAY)).max(0.0) as i32 + whim as i32
    }

    /// What it costs to begin at `first`, for a reader who comes from the word at `before`.
    pub fn order(board: &Board, before: Spot, first: Node) -> i32 {
        let ([x, y], began, ended) = (
            board.place(first),
            board.place(before.first),
            board.place(board.last(before)),
        );
        match (x > ended[0].max(began[0]), y > ended[1]) {
            (_, true) => 0,
            (true, false) => HIGHER * i32::from(y < began[1]),
            (false, false) => BACKWARDS,
        }
    }
}
