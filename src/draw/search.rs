//! A walk's making replayed in pencil: the search, its detours and its finishing. The ink then follows that line.

use kurbo::{BezPath, Circle, Point};

use super::{DrawContext, PageMapping, during, vector};
use crate::base::{Cell, Direction, Grid, bounds};
use crate::scene::{Mark, Scene};
use crate::solve::{History, Links, Walk};

/// The shares of the film at which the search, the detours and the finishing have ended.
const SEARCHED: f64 = 0.36;
const LENGTHENED: f64 = 0.5;
const FINISHED: f64 = 0.66;
/// The line rests this long after each.
const BEAT: f64 = 0.02;
/// The pencil's width in cells, and how strongly it shows.
const WIDTH: f64 = 0.13;
const STRENGTH: f64 = 0.55;

pub struct Replay {
    grid: Grid,
    path: Vec<Cell>,
    history: History,
}

/// The line at one moment.
pub struct SearchLine {
    /// Each cell's centre, and whether the line leaves it in each direction.
    cells: Vec<(Point, [bool; 4])>,
    dead_ends: Vec<Point>,
    /// Of the dead ends, which fade as the detours take them in.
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

    /// The pencil line at `t`, while it shows, and how far the ink has come by then.
    pub fn at(replay: Option<&Self>, t: f64, mapping: PageMapping) -> (Option<SearchLine>, f64) {
        let Some(replay) = replay else {
            return (None, t);
        };
        let inked = during(t, FINISHED + BEAT, 1.0);
        ((t < 1.0).then(|| replay.pencil(t, inked, mapping)), inked)
    }

    fn pencil(&self, t: f64, inked: f64, mapping: PageMapping) -> SearchLine {
        let History {
            search,
            detours,
            finish,
        } = &self.history;
        let so_far = |count: usize, from, to| (during(t, from, to) * count as f64).round() as usize;
        let (mut links, mut dead_ends) = (Links::of(self.grid, []), Vec::new());
        for &(cell, way) in &search[..so_far(search.len(), 0.0, SEARCHED)] {
            dead_ends.extend(links.has(cell, way).then_some(cell));
            links.change((cell, way));
        }
        let detours = &detours[..so_far(detours.len(), SEARCHED + BEAT, LENGTHENED)];
        let finish = &finish[..so_far(finish.len(), LENGTHENED + BEAT, FINISHED)];
        detours
            .iter()
            .chain(finish)
            .for_each(|&change| links.change(change));

        // The page goes only as far as the finished walk.
        let (corner, used) = bounds(self.path.iter().copied());
        let is_on_page =
            |&[x, y]: &Cell| used.contains([x.wrapping_sub(corner[0]), y.wrapping_sub(corner[1])]);
        let shown: Vec<Cell> = match (inked * self.path.len() as f64).ceil() as usize {
            0 => self.grid.cells().filter(is_on_page).collect(),
            covered => self.path[covered..].to_vec(),
        };
        let ways = |cell| {
            (
                mapping.centre(cell),
                Direction::ALL.map(|way| links.has(cell, way)),
            )
        };
        dead_ends.retain(|cell| t < LENGTHENED && is_on_page(cell));
        SearchLine {
            cells: shown
                .into_iter()
                .map(ways)
                .filter(|(_, ways)| ways.contains(&true))
                .collect(),
            dead_ends: dead_ends
                .into_iter()
                .map(|cell| mapping.centre(cell))
                .collect(),
            opacity: 1.0 - during(t, SEARCHED, LENGTHENED),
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
        // Mixed rather than faded, since the ends of the pieces overlap.
        let lead = context.medium.mixed(
            context.strongest(),
            context.background.mix(context.strongest(), STRENGTH),
        );
        let (ink, mut stamps) = (scene.ink(lead), [None; 16]);
        for &(centre, ways) in &self.cells {
            let kind = ways
                .iter()
                .fold(0, |kind, &way| 2 * kind + usize::from(way));
            let stamp = *stamps[kind].get_or_insert_with(|| scene.stamp(self.through(ways)));
            scene.place(stamp, ink, centre);
        }
    }

    /// A rounded bend between two of a cell's sides, and otherwise spokes.
    fn through(&self, ways: [bool; 4]) -> Mark {
        let taken = Direction::ALL.into_iter().filter(|&way| ways[way as usize]);
        let sides: Vec<Point> = taken
            .map(|way| (vector(way) * self.pitch / 2.0).to_point())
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

/// Leaves a dot at each place that a search has backed out of.
pub fn draw_dead_ends(
    scene: &mut Scene,
    context: &DrawContext,
    pitch: f64,
    opacity: f64,
    places: impl Iterator<Item = Point>,
) {
    let dot = scene.stamp(Mark::fill(Circle::new(Point::ZERO, 0.09 * pitch)));
    let ink = scene.ink(context.strongest().faded(0.3 * opacity));
    places.for_each(|place| scene.place(dot, ink, place));
}
