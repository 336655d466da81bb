//! The walk that a line grows from. It is found on a grid that has been bent, so that none of the grid's
//! directions is left to show.

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::Particle;
use super::region::Region;
use crate::base::curves::bearing;
use crate::base::{Cell, Direction, Grid, Mask, Result, Rng, a_star, bounds, nearest_cell};
use crate::solve::backtrack::PathSearch;
use crate::solve::pieces::{crossing, in_reading_order};
use crate::solve::{Method, Plan, maze};

/// A cell is used if its centre is this deep in the shape.
const DEPTH: f64 = 0.3;
/// The bending is a few waves of shear, each this steep and between these lengths. Shear keeps areas.
const WAVES: usize = 4;
const STEEPNESS: f64 = 0.5;
const WAVELENGTH: [f64; 2] = [13.0, 30.0];
/// The grid walk's straightness at none of the line's: less would leave no stretch long enough for a word.
const LEAST_STRAIGHTNESS: f64 = 0.45;
/// A piece of fewer cells has no room for a word.
const SPECK: usize = 3;
/// What a bridge pays for a step through a piece, against 1 over open ground.
const THROUGH: u32 = 12;

/// From cells to the region.
struct Bending {
    /// Each with the way across its crests over its length, its sideways swing, and its phase.
    waves: Vec<(Vec2, Vec2, f64)>,
    placed: Affine,
}

impl Bending {
    fn apply(&self, at: Point) -> Point {
        let shear = |at: Point, &(across, swing, phase): &(Vec2, Vec2, f64)| {
            at + swing * libm::sin(across.dot(at.to_vec2()) + phase)
        };
        self.placed * self.waves.iter().fold(at, shear)
    }

    /// The box of cells that covers an area.
    fn cells_over(&self, area: Rect) -> Rect {
        let swing: f64 = self.waves.iter().map(|wave| wave.1.length()).sum();
        self.placed
            .inverse()
            .transform_rect_bbox(area)
            .inset(swing + 2.0)
            .expand()
    }

    /// At `origin` its rows are level.
    fn new(origin: Point, rng: &mut Rng) -> Self {
        let first = rng.unit();
        let wave = |number: usize| {
            let (way, length) = (
                bearing(PI * (first + number as f64) / WAVES as f64),
                rng.between(WAVELENGTH[0], WAVELENGTH[1]),
            );
            (
                way * TAU / length,
                way.turn_90() * STEEPNESS * length / TAU,
                TAU * rng.unit(),
            )
        };
        let mut bending = Self {
            waves: (0..WAVES).map(wave).collect(),
            placed: Affine::IDENTITY,
        };
        let [west, middle, east] = [-1.5, 0.0, 1.5].map(|x| bending.apply(Point::new(x, 0.0)));
        bending.placed = Affine::translate(origin.to_vec2())
            * crate::base::curves::facing(east - west).inverse()
            * Affine::translate(-middle.to_vec2());
        bending
    }
}

/// Where the plan would start, in a box from the origin.
pub fn start_in(plan: &Plan, size: Size) -> Point {
    let fine = Grid {
        cols: 1000,
        rows: 1000,
    };
    let [x, y] = plan
        .start
        .cell(fine, plan.seed)
        .map(|at| f64::from(at) / 999.0);
    Point::new(x * size.width, y * size.height)
}

/// The first `opening` of the line is level, and runs the way of its sign.
pub fn sow(plan: &Plan, region: &Region, opening: f64, rng: &mut Rng) -> Result<Vec<Particle>> {
    let area = region.size.to_rect();
    if plan.method == Method::Hilbert {
        return curve(plan, area);
    }
    let place = start_in(plan, region.size);
    let deep = region
        .depth
        .points()
        .filter(|&(at, depth)| depth >= 0.5 && region.depth.at(at + (opening, 0.0)) >= 0.5)
        .map(|(at, _)| at);
    let origin = deep
        .min_by(|a, b| {
            a.distance_squared(place)
                .total_cmp(&b.distance_squared(place))
        })
        .unwrap_or(area.center());
    let bending = Bending::new(origin + (opening / 2.0, 0.0), rng);
    let cells = bending.cells_over(area);
    let grid = Grid {
        cols: cells.width() as u32,
        rows: cells.height() as u32,
    };
    let centre = |[x, y]: [f64; 2]| bending.apply(cells.origin() + (x, y));
    let mask = Mask::from_fn(grid, |cell| {
        region.depth.at(centre(cell.map(f64::from))) >= DEPTH
    });
    let mask = Mask::of_cells(
        grid,
        mask.pieces()
            .into_iter()
            .filter(|piece| piece.len() >= SPECK.min(mask.count()))
            .flatten(),
    );
    let Some(start) = nearest_cell(
        mask.cells(),
        [-cells.x0 - opening / 2.0, -cells.y0].map(|at| at.round() as u32),
    ) else {
        return Ok(Vec::new());
    };

    let straightness = LEAST_STRAIGHTNESS + (1.0 - LEAST_STRAIGHTNESS) * plan.straightness.sqrt();
    let walks = match plan.method {
        Method::Maze => vec![round_a_tree(&mask, start, straightness, rng.bits())?],
        _ => through_pieces(&mask, start, opening, straightness, rng)?,
    };
    let particle = |(node, is_bridge): (Cell, bool)| Particle {
        at: centre(node.map(|at| f64::from(at) / 2.0)),
        speed: Vec2::ZERO,
        is_bridge,
    };
    Ok(bridged(&mask, &walks).into_iter().map(particle).collect())
}

fn curve(plan: &Plan, area: Rect) -> Result<Vec<Particle>> {
    let [cols, rows] = [area.x1, area.y1].map(|side| side.round() as u32);
    let path = plan.hilbert(
        Grid { cols, rows },
        plan.start.cell(Grid { cols, rows }, plan.seed),
        usize::MAX,
    )?;
    let at = |[x, y]: Cell| {
        Point::new(
            (f64::from(x) + 0.5) * area.x1 / f64::from(cols),
            (f64::from(y) + 0.5) * area.y1 / f64::from(rows),
        )
    };
    Ok(path
        .into_iter()
        .map(|cell| Particle {
            at: at(cell),
            speed: Vec2::ZERO,
            is_bridge: false,
        })
        .collect())
}

fn round_a_tree(mask: &Mask, start: Cell, straightness: f64, seed: u64) -> Result<Vec<Cell>> {
    let grid = Grid {
        cols: mask.grid.cols / 2,
        rows: mask.grid.rows / 2,
    };
    let blocks = Mask::from_fn(grid, |[x, y]| {
        (0..4).all(|i| mask.has([2 * x + i % 2, 2 * y + i / 2]))
    });
    let largest = maze::one_piece(&blocks)?;
    Ok(
        nearest_cell(largest.cells(), start).map_or(vec![start], |start| {
            maze::path(&blocks, start, largest.count(), straightness, seed)
        }),
    )
}

/// A walk that fills each piece, and ends on the side of the next.
fn through_pieces(
    mask: &Mask,
    start: Cell,
    opening: f64,
    straightness: f64,
    rng: &mut Rng,
) -> Result<Vec<Vec<Cell>>> {
    let pieces = in_reading_order(mask.pieces(), start)?;
    let way = if opening < 0.0 {
        Direction::West
    } else {
        Direction::East
    };
    let level = std::iter::successors(Some(start), |&cell| {
        Some(way.step(cell)).filter(|&next| mask.has(next))
    });
    let mut lead: Vec<Cell> = level.take(opening.abs() as usize + 1).collect();
    let mut walks = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let (corner, grid) = bounds(piece.iter().copied());
        let local = |[x, y]: Cell| [x - corner[0], y - corner[1]];
        // The lead is cut back until it leaves most of the piece in reach.
        let mut free = Mask::of_cells(grid, piece.iter().copied().map(local));
        lead[..lead.len() - 1]
            .iter()
            .for_each(|&cell| free.set(local(cell), false));
        let reach = |free: &Mask, from| {
            free.pieces()
                .into_iter()
                .find(|part| part.contains(&local(from)))
                .unwrap_or_default()
        };
        while lead.len() > 1
            && 10 * (reach(&free, lead[lead.len() - 1]).len() + lead.len()) < 9 * piece.len()
        {
            lead.pop();
            free.set(local(lead[lead.len() - 1]), true);
        }
        let entry = lead.pop().unwrap_or(start);
        let free = Mask::of_cells(grid, reach(&free, entry));
        let over = pieces
            .get(index + 1)
            .map(|next| crossing(piece, entry, next));
        let search = PathSearch {
            mask: &free,
            start: local(entry),
            goal: over.map(|(exit, _)| local(exit)),
            straightness,
            seed: rng.bits(),
            stages: None,
        };
        lead.extend(
            search
                .solve(free.count())
                .into_iter()
                .map(|[x, y]| [x + corner[0], y + corner[1]]),
        );
        walks.push(std::mem::replace(
            &mut lead,
            over.map(|(_, landing)| landing).into_iter().collect(),
        ));
    }
    Ok(walks)
}

/// The walks as one path of half cells, in which each node says whether it is on a bridge between them.
/// A bridge can slip between strands, so one that is walled in still finds a way without crossing.
fn bridged(mask: &Mask, walks: &[Vec<Cell>]) -> Vec<(Cell, bool)> {
    let halves = |walk: &Vec<Cell>| -> Vec<Cell> {
        let between = walk.windows(2).flat_map(|pair| {
            [
                [0, 1].map(|axis| pair[0][axis] + pair[1][axis]),
                pair[1].map(|at| 2 * at),
            ]
        });
        [walk[0].map(|at| 2 * at)]
            .into_iter()
            .chain(between)
            .collect()
    };
    let walks: Vec<Vec<Cell>> = walks.iter().map(halves).collect();
    let mut taken = Mask::of_cells(
        Grid {
            cols: 2 * mask.grid.cols,
            rows: 2 * mask.grid.rows,
        },
        walks.iter().flatten().copied(),
    );
    let mut path: Vec<(Cell, bool)> = Vec::new();
    for walk in walks {
        if let Some(&(from, _)) = path.last() {
            let Some(bridge) = route(mask, &taken, from, walk[0]) else {
                continue;
            };
            bridge.iter().for_each(|&node| taken.set(node, true));
            path.extend(bridge.into_iter().map(|node| (node, true)));
        }
        path.extend(walk.into_iter().map(|node| (node, false)));
    }
    path
}

/// The free nodes between two nodes, by the way that crosses the least of the shape.
fn route(mask: &Mask, taken: &Mask, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let step = |next: Cell| {
        let is_free = next == from || (taken.grid.contains(next) && !taken.has(next));
        let is_in_piece =
            mask.has(next.map(|at| at / 2)) || mask.has(next.map(|at| at.div_ceil(2)));
        is_free.then_some((next, if is_in_piece { THROUGH } else { 1 }))
    };
    let steps = |node: Cell| {
        Direction::ALL
            .map(|way| step(way.step(node)))
            .into_iter()
            .flatten()
    };
    let (estimate, mut budget) = (
        |node: Cell| node[0].abs_diff(from[0]) + node[1].abs_diff(from[1]),
        usize::MAX,
    );
    let backwards = a_star([(to, 0)], steps, estimate, |node| node == from, &mut budget)?;
    Some(
        backwards
            .into_iter()
            .rev()
            .filter(|&node| node != from && node != to)
            .collect(),
    )
}
