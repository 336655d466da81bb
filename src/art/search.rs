//! The backtracking replayed, before the finished walk draws itself.

use kurbo::{Circle, Point};

use super::{Look, during, ease};
use crate::base::{Cell, Mask};
use crate::scene::{Mark, Scene};
use crate::walk::{Search, Walk};

/// The shares of the film at which the search has ended, and at which it has faded.
const SEARCHED: f64 = 0.6;
const FADED: f64 = 0.68;
/// The search rests this long before it fades, and the walk sets out this long before it has.
const BEAT: f64 = 0.02;

pub struct Replay {
    mask: Mask,
    start: Cell,
    straightness: f64,
    seed: u64,
    /// Until the search is as long as the walk, or as long as it will ever be.
    moves: usize,
}

/// The search at one moment.
pub struct Moment {
    pub stack: Vec<Cell>,
    /// How much of the stack shows, in cells: the last is partly there while the head moves.
    pub shown: f64,
    pub opacity: f64,
    pub dead_ends: Vec<Cell>,
}

impl Replay {
    pub fn new(walk: &Walk, straightness: f64, seed: u64) -> Self {
        // Only as far as the finished walk reaches, which is as far as the page goes.
        let (corner, used) = crate::base::bounds(walk.path.iter().copied());
        let on_page =
            |[x, y]: Cell| used.contains([x.wrapping_sub(corner[0]), y.wrapping_sub(corner[1])]);
        let mask = Mask::from_fn(walk.grid, |cell| {
            on_page(cell) && walk.shape.as_ref().is_none_or(|shape| shape.has(cell))
        });

        let mut replay = Self {
            mask,
            start: walk.path[0],
            straightness,
            seed,
            moves: 0,
        };
        let (mut search, mut moves, mut deepest) = (replay.search(), 0, 1);
        while deepest < walk.path.len() && search.step() {
            moves += 1;
            if search.stack().len() > deepest {
                (deepest, replay.moves) = (search.stack().len(), moves);
            }
        }
        replay
    }

    fn search(&self) -> Search {
        Search::new(&self.mask, self.start, self.straightness, self.seed)
    }

    /// The search at `t`, while it shows, and how far the finished walk has come by then.
    pub fn at(replay: Option<&Self>, t: f64) -> (Option<Moment>, f64) {
        let Some(replay) = replay else {
            return (None, t);
        };
        (
            (t < FADED).then(|| replay.moment(t)),
            during(t, FADED - BEAT, 1.0),
        )
    }

    fn moment(&self, t: f64) -> Moment {
        let moves = during(t, 0.0, SEARCHED) * self.moves as f64;
        let (mut search, mut dead_ends, mut retreating) = (self.search(), Vec::new(), false);
        for _ in 0..moves.ceil() as usize {
            let (head, depth) = (
                search.stack()[search.stack().len() - 1],
                search.stack().len(),
            );
            search.step();
            retreating = search.stack().len() < depth;
            dead_ends.extend(retreating.then_some(head));
        }
        let mut stack = search.stack().to_vec();
        let unfinished = moves.ceil() - moves;
        let shown = stack.len() as f64 + if retreating { unfinished } else { -unfinished };
        stack.extend(dead_ends.last().filter(|_| retreating));
        Moment {
            stack,
            shown,
            opacity: 1.0 - ease(during(t, SEARCHED + BEAT, FADED)),
            dead_ends,
        }
    }
}

/// Leaves a dot at each place that a search has backed out of.
pub fn draw_dead_ends(
    scene: &mut Scene,
    look: &Look,
    pitch: f64,
    opacity: f64,
    places: impl Iterator<Item = Point>,
) {
    let dot = scene.stamp(Mark::fill(Circle::new(Point::ZERO, 0.09 * pitch)));
    let ink = scene.ink(look.strongest().faded(0.3 * opacity));
    places.for_each(|place| scene.place(dot, ink, place));
}
