//! Finding the grid on which a walk just fills a shape.

use super::pieces::{self, Poured};
use super::stencil::Stencil;
use super::{Method, Place, Plan, Start, Walk, maze};
use crate::base::setting_name::{GRID, START, STEPS};
use crate::base::{Cell, Grid, MAX_GRID_CELLS, Mask, Result, counted, grouped, refuse};

/// Grids grow by at least half a percent a try, and faster later: the last is over ten times the first.
const TRIES: usize = 70;
/// For so many tries a grid has to be tight. After them any grid that holds the walk will do.
const TIGHT_TRIES: usize = 24;
/// A tight grid has between these shares of the cells that are wanted, and two to spare.
const TIGHT: [f64; 2] = [0.99, 1.012];
/// The next grid aims a little high, since cutting a shape loses cells at its edge.
const AIM: f64 = 1.004;
/// Its area is within these multiples of the last one's, or a shape of specks would throw it about.
const AREA_STEP: [f64; 2] = [0.7, 2.0];
/// How many more cells are wanted after a walk falls short, and after each try past the tight ones.
const CREEP: f64 = 0.003;
const LATE_CREEP: f64 = 0.0025;
/// A large walk goes by how far it fell short, up to this ratio. Late tries add a quarter of the smaller.
const MOST_SHORTFALL: f64 = 1.5;
const MOST_LATE_SHORTFALL: f64 = 0.3;

/// In cells: a walk that is too dear to try twice on one grid, and one too dear to creep up on its grid.
const LARGE: usize = 100_000;
const MIDDLING: usize = LARGE / 10;
/// The spare room that a large walk is known to need.
const LARGE_SLACK: f64 = 1.015;
/// The most seeds that are tried on a given grid, and the most grids for a start that is given by number.
const RETRIES: usize = 8;

/// Below this many cells a maze tries so many scales each side of its estimate, this far apart.
const SMALL_MAZE: f64 = 3000.0;
const MAZE_SCALES: i32 = 40;
const MAZE_SCALE_STEP: f64 = 0.002;

/// A suggested grid starts at this fill, and grows by up to so many rows until the walk fits it.
const SUGGESTED_FILL: f64 = 0.85;
const SUGGESTIONS: u32 = 30;
/// With less of the shape's area than this, a walk no longer shows its outline.
const LEAST_COVER: f64 = 0.8;

pub fn walk(plan: &Plan, outline: &Mask, warnings: &mut Vec<String>) -> Result<Walk> {
    let stencil = Stencil::new(outline);
    let Some(grid) = plan.grid else {
        return just_filling(plan, &stencil, warnings);
    };
    if let Some(walk) = on_grid(plan, &stencil, grid, warnings)? {
        return Ok(walk);
    }
    // A grid is suggested with room to spare, and where that is quick it is tried first.
    let roomy = Plan {
        grid: None,
        fill: Some(SUGGESTED_FILL),
        start: Start::Named(Place::TopLeft),
        ..*plan
    };
    let (fitting, block) = (
        just_filling(&roomy, &stencil, &mut Vec::new())?.grid,
        block_side(plan),
    );
    let larger = |by: u32| Grid {
        cols: fitting.cols.max(grid.cols) + by * block,
        rows: fitting.rows.max(grid.rows) + by * block,
    };
    let works = |&grid: &Grid| {
        plan.cells > MIDDLING
            || matches!(
                on_grid(&roomy, &stencil, grid, &mut Vec::new()),
                Ok(Some(_))
            )
    };
    refuse!(
        "on {GRID} {grid} the shape has {}, which cannot hold a walk of {}; use {GRID} {}, or leave {GRID} out",
        counted(cut_for_grid(plan, &stencil, grid).0.count(), "cell"),
        grouped(plan.cells),
        (0..SUGGESTIONS)
            .map(larger)
            .find(works)
            .unwrap_or(larger(SUGGESTIONS))
    )
}

fn on_grid(
    plan: &Plan,
    stencil: &Stencil,
    grid: Grid,
    warnings: &mut Vec<String>,
) -> Result<Option<Walk>> {
    let (mask, scale) = cut_for_grid(plan, stencil, grid);
    // On a tight fit a second try may succeed where the first fell a cell or two short.
    let tries = if mask.count() < plan.cells {
        0
    } else {
        (LARGE / plan.cells).clamp(1, RETRIES) as u64
    };
    for retry in 0..tries {
        let start = plan.start.in_shape(&mask, plan.seed)?;
        if let Poured::Whole(path) = pour(
            &Plan {
                seed: plan.seed ^ (retry << 48),
                ..*plan
            },
            &mask,
            start,
        )? {
            return finish(
                plan,
                path,
                mask,
                stencil,
                scale * f64::from(block_side(plan)),
                warnings,
            )
            .map(Some);
        }
    }
    Ok(None)
}

/// How many cells the shape has on a given grid.
pub fn room(plan: &Plan, outline: &Mask, grid: Grid) -> usize {
    cut_for_grid(plan, &Stencil::new(outline), grid).0.count()
}

/// The shape as large as a grid can hold it, and its scale.
fn cut_for_grid(plan: &Plan, stencil: &Stencil, grid: Grid) -> (Mask, f64) {
    let blocks = Grid {
        cols: grid.cols.div_ceil(block_side(plan)),
        rows: grid.rows.div_ceil(block_side(plan)),
    };
    let scale = stencil.scale_within(blocks);
    (cut(plan, stencil, blocks, scale), scale)
}

fn just_filling(plan: &Plan, stencil: &Stencil, warnings: &mut Vec<String>) -> Result<Walk> {
    let block = block_side(plan);
    let cells = plan.cells as f64;

    let slack = if plan.cells > LARGE && plan.method == Method::Backtrack {
        LARGE_SLACK
    } else {
        1.0
    };
    let mut wanted = (cells / plan.fill.unwrap_or(1.0)).max(cells * slack);
    let mut scale = (wanted / stencil.area()).sqrt() / f64::from(block);
    if plan.method == Method::Maze
        && wanted < SMALL_MAZE
        && let Some((path, mask, scale)) = tightest_maze(plan, stencil, wanted, scale)
    {
        return finish(
            plan,
            path,
            mask,
            stencil,
            scale * f64::from(block),
            warnings,
        );
    }
    let mut misplaced = Vec::new();
    for attempt in 0..TRIES {
        let blocks = stencil.grid_at(scale, odd_sides(attempt));
        if blocks.area() * (block * block) as usize > MAX_GRID_CELLS {
            break;
        }
        let mask = cut(plan, stencil, blocks, scale);
        let room = mask.count() as f64;
        let mut shortfall = 1.0;
        let too_roomy = room > TIGHT[1] * wanted + 2.0 && attempt < TIGHT_TRIES;
        if room >= cells.max(TIGHT[0] * wanted) && !too_roomy {
            // A start given by number may be outside the shape on one of these grids, yet inside on the next.
            match plan
                .start
                .in_shape(&mask, plan.seed)
                .map(|start| pour(plan, &mask, start))
            {
                Ok(Ok(Poured::Whole(path))) => {
                    return finish(
                        plan,
                        path,
                        mask,
                        stencil,
                        scale * f64::from(block),
                        warnings,
                    );
                }
                Ok(Ok(Poured::Short(ratio))) => shortfall = ratio,
                Ok(Err(hopeless)) => return Err(hopeless),
                Err(outside) => {
                    misplaced.push(outside);
                    if misplaced.len() == RETRIES {
                        return Err(misplaced.swap_remove(0));
                    }
                }
            }
            // Small walks creep up on the tightest fit; large ones cannot afford to.
            wanted *= CREEP
                + if plan.cells > MIDDLING {
                    shortfall.min(MOST_SHORTFALL)
                } else {
                    1.0
                };
        }
        if attempt >= TIGHT_TRIES {
            let late = LATE_CREEP * (attempt + 1 - TIGHT_TRIES) as f64;
            wanted *= 1.0 + late.max((shortfall - 1.0).min(MOST_LATE_SHORTFALL) / 4.0);
        }
        scale *= (wanted * AIM / room.max(1.0))
            .clamp(AREA_STEP[0], AREA_STEP[1])
            .sqrt();
    }
    refuse!(
        "the shape is too thin or too broken up to hold one walk of {}; use a bolder silhouette",
        counted(plan.cells, "cell")
    )
}

/// A small maze's room jumps by many cells from one scale to the next, so every scale near the
/// estimate is cut, and the tightest that holds the walk is taken.
fn tightest_maze(
    plan: &Plan,
    stencil: &Stencil,
    wanted: f64,
    estimate: f64,
) -> Option<(Vec<Cell>, Mask, f64)> {
    let scales = (-MAZE_SCALES..MAZE_SCALES)
        .map(|step| estimate * (1.0 + MAZE_SCALE_STEP * f64::from(step)));
    let layouts = scales.flat_map(|scale| {
        (0..4).map(move |sides| (stencil.grid_at(scale, odd_sides(sides)), scale))
    });
    let mut roomy: Vec<(Mask, f64)> = layouts
        .filter(|(blocks, _)| blocks.area() < LARGE)
        .map(|(blocks, scale)| (cut(plan, stencil, blocks, scale), scale))
        .filter(|(mask, _)| mask.count() as f64 >= wanted)
        .collect();
    roomy.sort_by_cached_key(|(mask, _)| mask.count());
    roomy.into_iter().find_map(|(mask, scale)| {
        match pour(plan, &mask, plan.start.in_shape(&mask, plan.seed).ok()?) {
            Ok(Poured::Whole(path)) => Some((path, mask, scale)),
            _ => None,
        }
    })
}

/// Odd and even sides set the shape differently on the cells, and one may suit a walk better.
fn odd_sides(attempt: usize) -> [bool; 2] {
    [attempt & 1 == 1, attempt & 2 == 2]
}

/// A maze is made of blocks of 2×2 cells.
pub fn block_side(plan: &Plan) -> u32 {
    if plan.method == Method::Maze { 2 } else { 1 }
}

fn cut(plan: &Plan, stencil: &Stencil, blocks: Grid, scale: f64) -> Mask {
    let mask = stencil.cut(blocks, scale);
    if plan.method == Method::Maze {
        maze::cells_of(&mask)
    } else {
        without_dead_ends(mask)
    }
}

/// A cell with one neighbour can be entered but not left, so it is no part of a shape for a walk.
fn without_dead_ends(mut mask: Mask) -> Mask {
    let is_dead_end = |mask: &Mask, cell| mask.has(cell) && mask.neighbours(cell).count() < 2;
    let mut suspects: Vec<Cell> = mask
        .grid
        .cells()
        .filter(|&cell| is_dead_end(&mask, cell))
        .collect();
    while let Some(cell) = suspects.pop() {
        if is_dead_end(&mask, cell) {
            mask.set(cell, false);
            suspects.extend(mask.neighbours(cell));
        }
    }
    mask
}

fn pour(plan: &Plan, mask: &Mask, start: Cell) -> Result<Poured> {
    if plan.method != Method::Maze {
        return pieces::pour(plan, mask, start);
    }
    let grid = Grid {
        cols: mask.grid.cols / 2,
        rows: mask.grid.rows / 2,
    };
    let blocks = Mask::from_fn(grid, |[x, y]| mask.has([2 * x, 2 * y]));
    let start = plan.start.in_shape(&maze::one_piece(&blocks)?, plan.seed)?;
    let path = maze::path(&blocks, start, plan.cells, plan.straightness, plan.seed);
    Ok(if path.len() == plan.cells {
        Poured::Whole(path)
    } else {
        Poured::Short(plan.cells as f64 / path.len() as f64)
    })
}

fn finish(
    plan: &Plan,
    path: Vec<Cell>,
    mask: Mask,
    stencil: &Stencil,
    scale: f64,
    warnings: &mut Vec<String>,
) -> Result<Walk> {
    if matches!(plan.start, Start::At(cell) if cell != path[0]) {
        refuse!(
            "{START} {} is on a speck of the shape that is too small to use; use {START} {}",
            plan.start,
            Start::At(path[0])
        );
    }
    warnings.extend(stencil.specks_missed(&path, mask.grid, scale));
    if plan.fill.is_none()
        && plan.grid.is_none()
        && is_rough(&mask, path.len(), stencil.area() * scale * scale)
    {
        warnings.push(format!(
            "the shape's parts are too narrow to be made out with {}; use {}, or a simpler shape",
            counted(path.len(), "cell"),
            if plan.is_for_text() {
                "a longer text".to_owned()
            } else {
                format!("more {STEPS}")
            }
        ));
    }
    Ok(Walk {
        grid: mask.grid,
        path,
        shape: Some(mask),
    })
}

/// Whether the outline is lost: the walk leaves out much of the shape's `area`, or its parts are under two cells wide.
fn is_rough(mask: &Mask, cells: usize, area: f64) -> bool {
    let perimeter = || {
        mask.cells()
            .map(|cell| 4 - mask.neighbours(cell).count())
            .sum::<usize>()
    };
    (cells as f64) < LEAST_COVER * area || (cells < LARGE && mask.count() < perimeter())
}
