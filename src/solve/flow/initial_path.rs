//! The initial path that a line grows from. The path is found on a warped grid, so that the grid's axes do not show in
//! the result.

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, Point, Rect, Size, Vec2};

use super::Particle;
use super::region::Region;
use crate::base::curves::unit_vector;
use crate::base::{Cell, Direction, Grid, Mask, Result, Rng, a_star, bounds, nearest_cell};
use crate::solve::backtrack::PathSearch;
use crate::solve::pieces::{crossing, order_pieces};
use crate::solve::{Method, Plan, maze};

/// A cell is used only if its centre is at least this deep inside the shape, in pitches.
const MIN_CELL_DEPTH: f64 = 0.3;
/// The number of shear waves that warp the grid. Shear is used because it preserves area.
const WAVE_COUNT: usize = 4;
/// The greatest slope of each shear wave.
const WAVE_SLOPE: f64 = 0.5;
/// The shortest and longest wavelength of a shear wave, in pitches.
const WAVELENGTH_RANGE: [f64; 2] = [13.0, 30.0];
/// The grid walk's straightness when the line's straightness is 0. A lower value would leave no straight part long
/// enough for a word.
const MIN_STRAIGHTNESS: f64 = 0.45;
/// The number of cells in the smallest piece of a shape that has room for a word.
const MIN_PIECE_CELLS: usize = 3;
/// The cost of a bridge's step through a piece of the shape. A step outside the shape costs 1.
const INSIDE_STEP_COST: u32 = 12;

/// A smooth map from grid coordinates to region coordinates.
struct GridWarp {
    /// The wave vector, the sideways amplitude and the phase of each shear wave.
    waves: Vec<(Vec2, Vec2, f64)>,
    /// The rotation and translation that are applied after the waves.
    transform: Affine,
}

impl GridWarp {
    fn apply(&self, at: Point) -> Point {
        let shear = |at: Point, &(wave_vector, amplitude, phase): &(Vec2, Vec2, f64)| {
            at + amplitude * libm::sin(wave_vector.dot(at.to_vec2()) + phase)
        };
        self.transform * self.waves.iter().fold(at, shear)
    }

    /// A box in grid coordinates that covers `area` once it is warped.
    fn cells_over(&self, area: Rect) -> Rect {
        let amplitude: f64 = self.waves.iter().map(|wave| wave.1.length()).sum();
        self.transform
            .inverse()
            .transform_rect_bbox(area)
            .inset(amplitude + 2.0)
            .expand()
    }

    /// Makes a random warp whose rows are horizontal at `origin`.
    fn new(origin: Point, rng: &mut Rng) -> Self {
        let first = rng.unit();
        let wave = |number: usize| {
            let (direction, length) = (
                unit_vector(PI * (first + number as f64) / WAVE_COUNT as f64),
                rng.between(WAVELENGTH_RANGE[0], WAVELENGTH_RANGE[1]),
            );
            (
                direction * TAU / length,
                direction.turn_90() * WAVE_SLOPE * length / TAU,
                TAU * rng.unit(),
            )
        };
        let mut warp = Self {
            waves: (0..WAVE_COUNT).map(wave).collect(),
            transform: Affine::IDENTITY,
        };
        let [west, middle, east] = [-1.5, 0.0, 1.5].map(|x| warp.apply(Point::new(x, 0.0)));
        warp.transform = Affine::translate(origin.to_vec2())
            * crate::base::curves::facing(east - west).inverse()
            * Affine::translate(-middle.to_vec2());
        warp
    }
}

/// The plan's starting point in a box of `size` whose top left corner is the origin.
pub fn start_point(plan: &Plan, size: Size) -> Point {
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

/// Finds the initial path. Its first `opening` pitches are horizontal, and run left if `opening` is negative.
pub fn initial_path(
    plan: &Plan,
    region: &Region,
    opening: f64,
    rng: &mut Rng,
) -> Result<Vec<Particle>> {
    let area = region.size.to_rect();
    if plan.method == Method::Hilbert {
        return hilbert_path(plan, area);
    }
    let target = start_point(plan, region.size);
    let deep_points = region
        .depth
        .points()
        .filter(|&(at, depth)| depth >= 0.5 && region.depth.at(at + (opening, 0.0)) >= 0.5)
        .map(|(at, _)| at);
    let origin = deep_points
        .min_by(|a, b| {
            a.distance_squared(target)
                .total_cmp(&b.distance_squared(target))
        })
        .unwrap_or(area.center());
    let warp = GridWarp::new(origin + (opening / 2.0, 0.0), rng);
    let cell_box = warp.cells_over(area);
    let grid = Grid {
        cols: cell_box.width() as u32,
        rows: cell_box.height() as u32,
    };
    let centre = |[x, y]: [f64; 2]| warp.apply(cell_box.origin() + (x, y));
    let mask = Mask::from_fn(grid, |cell| {
        region.depth.at(centre(cell.map(f64::from))) >= MIN_CELL_DEPTH
    });
    let mask = Mask::of_cells(
        grid,
        mask.pieces()
            .into_iter()
            .filter(|piece| piece.len() >= MIN_PIECE_CELLS.min(mask.count()))
            .flatten(),
    );
    let Some(start) = nearest_cell(
        mask.cells(),
        [-cell_box.x0 - opening / 2.0, -cell_box.y0].map(|at| at.round() as u32),
    ) else {
        return Ok(Vec::new());
    };

    let straightness = MIN_STRAIGHTNESS + (1.0 - MIN_STRAIGHTNESS) * plan.straightness.sqrt();
    let walks = match plan.method {
        Method::Maze => vec![maze_path(&mask, start, straightness, rng.bits())?],
        _ => fill_pieces(&mask, start, opening, straightness, rng)?,
    };
    let particle = |(node, is_bridge): (Cell, bool)| Particle {
        at: centre(node.map(|at| f64::from(at) / 2.0)),
        velocity: Vec2::ZERO,
        is_bridge,
    };
    Ok(join_with_bridges(&mask, &walks)
        .into_iter()
        .map(particle)
        .collect())
}

fn hilbert_path(plan: &Plan, area: Rect) -> Result<Vec<Particle>> {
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
            velocity: Vec2::ZERO,
            is_bridge: false,
        })
        .collect())
}

/// A path that goes round a spanning tree of the mask's 2×2 blocks.
fn maze_path(mask: &Mask, start: Cell, straightness: f64, seed: u64) -> Result<Vec<Cell>> {
    let grid = Grid {
        cols: mask.grid.cols / 2,
        rows: mask.grid.rows / 2,
    };
    let blocks = Mask::from_fn(grid, |[x, y]| {
        (0..4).all(|i| mask.has([2 * x + i % 2, 2 * y + i / 2]))
    });
    let largest = maze::largest_piece_cells(&blocks)?;
    Ok(
        nearest_cell(largest.cells(), start).map_or(vec![start], |start| {
            maze::path(&blocks, start, largest.count(), straightness, seed)
        }),
    )
}

/// Returns one walk for each piece of the mask. Each walk fills its piece and ends on the side that faces the next
/// piece.
fn fill_pieces(
    mask: &Mask,
    start: Cell,
    opening: f64,
    straightness: f64,
    rng: &mut Rng,
) -> Result<Vec<Vec<Cell>>> {
    let pieces = order_pieces(mask.pieces(), start)?;
    let direction = if opening < 0.0 {
        Direction::West
    } else {
        Direction::East
    };
    let horizontal_run = std::iter::successors(Some(start), |&cell| {
        Some(direction.step(cell)).filter(|&next| mask.has(next))
    });
    let mut prefix: Vec<Cell> = horizontal_run.take(opening.abs() as usize + 1).collect();
    let mut walks = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let (corner, grid) = bounds(piece.iter().copied());
        let local = |[x, y]: Cell| [x - corner[0], y - corner[1]];
        // The horizontal prefix could cut the piece in two, so it is shortened until 90% of the piece can be reached.
        let mut free = Mask::of_cells(grid, piece.iter().copied().map(local));
        prefix[..prefix.len() - 1]
            .iter()
            .for_each(|&cell| free.set(local(cell), false));
        let reachable = |free: &Mask, from| {
            free.pieces()
                .into_iter()
                .find(|part| part.contains(&local(from)))
                .unwrap_or_default()
        };
        while prefix.len() > 1
            && 10 * (reachable(&free, prefix[prefix.len() - 1]).len() + prefix.len())
                < 9 * piece.len()
        {
            prefix.pop();
            free.set(local(prefix[prefix.len() - 1]), true);
        }
        let entry = prefix.pop().unwrap_or(start);
        let free = Mask::of_cells(grid, reachable(&free, entry));
        let bridge_ends = pieces
            .get(index + 1)
            .map(|next| crossing(piece, entry, next));
        let search = PathSearch {
            mask: &free,
            start: local(entry),
            goal: bridge_ends.map(|(exit, _)| local(exit)),
            straightness,
            seed: rng.bits(),
            stages: None,
        };
        prefix.extend(
            search
                .solve(free.count())
                .into_iter()
                .map(|[x, y]| [x + corner[0], y + corner[1]]),
        );
        walks.push(std::mem::replace(
            &mut prefix,
            bridge_ends
                .map(|(_, next_entry)| next_entry)
                .into_iter()
                .collect(),
        ));
    }
    Ok(walks)
}

/// Joins the walks into one path on a grid of half cells, and flags the nodes that are on a bridge between two walks.
/// At this resolution a bridge can pass between strands, so it gets out of an enclosed spot without crossing them.
fn join_with_bridges(mask: &Mask, walks: &[Vec<Cell>]) -> Vec<(Cell, bool)> {
    let in_half_cells = |walk: &Vec<Cell>| -> Vec<Cell> {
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
    let walks: Vec<Vec<Cell>> = walks.iter().map(in_half_cells).collect();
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
            let Some(bridge) = route_bridge(mask, &taken, from, walk[0]) else {
                continue;
            };
            bridge.iter().for_each(|&node| taken.set(node, true));
            path.extend(bridge.into_iter().map(|node| (node, true)));
        }
        path.extend(walk.into_iter().map(|node| (node, false)));
    }
    path
}

/// The free nodes strictly between `from` and `to`, along the route that crosses the least of the shape.
fn route_bridge(mask: &Mask, taken: &Mask, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    let step = |next: Cell| {
        let is_free = next == from || (taken.grid.contains(next) && !taken.has(next));
        let is_in_piece =
            mask.has(next.map(|at| at / 2)) || mask.has(next.map(|at| at.div_ceil(2)));
        is_free.then_some((next, if is_in_piece { INSIDE_STEP_COST } else { 1 }))
    };
    let steps = |node: Cell| {
        Direction::ALL
            .map(|direction| step(direction.step(node)))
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
