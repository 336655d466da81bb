//! Replays how a walk was found as a thin line: the search, the detours and the finishing. The artwork is then
//! drawn over that line.

use kurbo::{BezPath, Circle, Point};

use super::{DrawContext, PageMapping, during, vector};
use crate::base::{Cell, Direction, Grid, bounds};
use crate::scene::{Mark, Scene};
use crate::solve::{History, Links, Walk};

/// The share of the animation at which the search ends.
const SEARCH_END: f64 = 0.36;
/// The share of the animation at which the detours end.
const DETOURS_END: f64 = 0.5;
/// The share of the animation at which the finishing ends.
const FINISHING_END: f64 = 0.66;
/// The pause after each stage, as a share of the animation.
const PAUSE: f64 = 0.02;
/// The search line's width, in pitches.
const WIDTH: f64 = 0.13;
/// The search line's colour, as a share of the way from the background to the strongest colour.
const STRENGTH: f64 = 0.55;

pub struct Replay {
    grid: Grid,
    path: Vec<Cell>,
    history: History,
}

/// The search line at one moment.
pub struct SearchLine {
    /// Each cell's centre, and whether the line leaves it in each direction.
    cells: Vec<(Point, [bool; 4])>,
    dead_ends: Vec<Point>,
    /// The opacity of the dead ends, which fade as the detours take them in.
    opacity: f64,
    pitch: f64,
}

impl Replay {
    pub fn new(walk: &Walk, straightness: f64, seed: u64) -> Self {
        Self {
            grid: walk.grid,
            path: walk.path.clone(),
            history: History::of(walk, straightness, seed),
        }
    }

    /// The search line at `t`, if it is visible, and the share of the artwork that is drawn by then.
    pub fn at(replay: Option<&Self>, t: f64, mapping: PageMapping) -> (Option<SearchLine>, f64) {
        let Some(replay) = replay else {
            return (None, t);
        };
        let drawn = during(t, FINISHING_END + PAUSE, 1.0);
        (
            (t < 1.0).then(|| replay.search_line(t, drawn, mapping)),
            drawn,
        )
    }

    fn search_line(&self, t: f64, drawn: f64, mapping: PageMapping) -> SearchLine {
        let History {
            search,
            detours,
            finish,
        } = &self.history;
        let so_far = |count: usize, from, to| (during(t, from, to) * count as f64).round() as usize;
        let (mut links, mut dead_ends) = (Links::of(self.grid, []), Vec::new());
        for &(cell, direction) in &search[..so_far(search.len(), 0.0, SEARCH_END)] {
            dead_ends.extend(links.has(cell, direction).then_some(cell));
            links.change((cell, direction));
        }
        let detours = &detours[..so_far(detours.len(), SEARCH_END + PAUSE, DETOURS_END)];
        let finish = &finish[..so_far(finish.len(), DETOURS_END + PAUSE, FINISHING_END)];
        detours
            .iter()
            .chain(finish)
            .for_each(|&change| links.change(change));

        // The page covers only the bounds of the finished walk, so cells outside those bounds are left out.
        let (corner, used) = bounds(self.path.iter().copied());
        let is_on_page =
            |&[x, y]: &Cell| used.contains([x.wrapping_sub(corner[0]), y.wrapping_sub(corner[1])]);
        let shown: Vec<Cell> = match (drawn * self.path.len() as f64).ceil() as usize {
            0 => self.grid.cells().filter(is_on_page).collect(),
            covered => self.path[covered..].to_vec(),
        };
        let directions = |cell| {
            (
                mapping.centre(cell),
                Direction::ALL.map(|direction| links.has(cell, direction)),
            )
        };
        dead_ends.retain(|cell| t < DETOURS_END && is_on_page(cell));
        SearchLine {
            cells: shown
                .into_iter()
                .map(directions)
                .filter(|(_, directions)| directions.contains(&true))
                .collect(),
            dead_ends: dead_ends
                .into_iter()
                .map(|cell| mapping.centre(cell))
                .collect(),
            opacity: 1.0 - during(t, SEARCH_END, DETOURS_END),
            pitch: mapping.pitch,
        }
    }
}

impl SearchLine {
    pub fn draw(&self, scene: &mut Scene, context: &DrawContext) {
        draw_dead_ends(
            scene,
            context,
            self.pitch,
            self.opacity,
            self.dead_ends.iter().copied(),
        );
        // The colour is mixed rather than translucent, because the ends of the pieces overlap.
        let line_color = context.medium.mixed(
            context.strongest_color(),
            context.background.mix(context.strongest_color(), STRENGTH),
        );
        let (ink, mut stamps) = (scene.ink(line_color), [None; 16]);
        for &(centre, directions) in &self.cells {
            let kind = directions
                .iter()
                .fold(0, |kind, &direction| 2 * kind + usize::from(direction));
            let stamp =
                *stamps[kind].get_or_insert_with(|| scene.stamp(self.cell_mark(directions)));
            scene.place(stamp, ink, centre);
        }
    }

    /// The line within one cell: a rounded bend if it joins two sides, and otherwise a spoke to each side that it joins.
    fn cell_mark(&self, directions: [bool; 4]) -> Mark {
        let taken = Direction::ALL
            .into_iter()
            .filter(|&direction| directions[direction as usize]);
        let sides: Vec<Point> = taken
            .map(|direction| (vector(direction) * self.pitch / 2.0).to_point())
            .collect();
        let mut path = BezPath::new();
        if let [from, to] = sides[..] {
            path.move_to(from);
            path.quad_to(Point::ZERO, to);
        } else {
            for side in sides {
                path.move_to(side);
                path.line_to(Point::ZERO);
            }
        }
        Mark::stroke(path, WIDTH * self.pitch)
    }
}

/// Draws a dot at each place that a search has backed out of.
pub fn draw_dead_ends(
    scene: &mut Scene,
    context: &DrawContext,
    pitch: f64,
    opacity: f64,
    places: impl Iterator<Item = Point>,
) {
    let dot = scene.stamp(Mark::fill(Circle::new(Point::ZERO, 0.09 * pitch)));
    let ink = scene.ink(context.strongest_color().faded(0.3 * opacity));
    places.for_each(|place| scene.place(dot, ink, place));
}
