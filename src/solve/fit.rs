//! Finding the grid on which a walk just fills a shape.

use super::pieces::{self, FillResult};
use super::stencil::Stencil;
use super::{Method, Place, Plan, Start, Walk, area_u64, maze};
use crate::base::setting_name::{GRID, START, STEPS};
use crate::base::{Cell, Grid, MAX_GRID_CELLS, Mask, Result, counted, refuse, with_commas};

/// The most grids that are tried. Grids grow by at least half a percent an attempt, and faster later, so the last is
/// over ten times the size of the first.
const MAX_ATTEMPTS: usize = 70;
/// The number of attempts in which a grid must be tight. After them, any grid that holds the walk is accepted.
const TIGHT_ATTEMPTS: usize = 24;
/// The range of a tight grid's available cells, relative to the target number. The upper bound allows two extra cells.
const TIGHT_RANGE: [f64; 2] = [0.99, 1.012];
/// The area that the next grid aims for, relative to the target. It is above 1 because sampling a shape loses cells at
/// the shape's edge.
const AREA_OVERSHOOT: f64 = 1.004;
/// The range of a grid's area, relative to the previous grid's. Without this clamp, a shape of specks would make the
/// scale oscillate.
const AREA_STEP_RANGE: [f64; 2] = [0.7, 2.0];
/// The share by which the target number of cells grows after a walk falls short.
const TARGET_GROWTH: f64 = 0.003;
/// The extra share by which the target grows, for each attempt made after the tight attempts.
const LATE_TARGET_GROWTH: f64 = 0.0025;
/// A walk above `MEDIUM_WALK_CELLS` multiplies the target by its shortfall (cells needed over cells found), up to this
/// ratio.
const MAX_SHORTFALL: f64 = 1.5;
/// After the tight attempts, the target grows by at least a quarter of the share by which the walk fell short. This is
/// the cap on that share.
const MAX_LATE_SHORTFALL: f64 = 0.3;

/// The length, in cells, above which a walk is too slow to try twice on one grid.
const LARGE_WALK_CELLS: usize = 100_000;
/// The length, in cells, above which a walk is too slow to approach its grid in small steps.
const MEDIUM_WALK_CELLS: usize = LARGE_WALK_CELLS / 10;
/// The available cells that a large walk is known to need, relative to its length.
const LARGE_WALK_SLACK: f64 = 1.015;
/// The most seeds that are tried on a given grid, and the most grids that are tried for a start given as coordinates.
const MAX_RETRIES: usize = 8;

/// A maze with a target of fewer cells than this tries every scale near the estimate.
const SMALL_MAZE_CELLS: f64 = 3000.0;
/// The number of scales that a small maze tries on each side of the estimate.
const MAZE_SCALES: i32 = 40;
/// The spacing of a small maze's scales, relative to the estimate.
const MAZE_SCALE_STEP: f64 = 0.002;

/// The fill, from 0 to 1, of the first grid that is considered as a suggestion in an error message.
const SUGGESTED_FILL: f64 = 0.85;
/// The most times that a suggested grid grows by one row and one column of blocks to fit the walk.
const MAX_SUGGESTION_STEPS: u32 = 30;
/// A walk that covers less than this share of the shape's area no longer shows the outline.
const MIN_COVERAGE: f64 = 0.8;

/// Solves a walk inside `outline`, on the plan's grid or, if the plan has none, on the tightest grid that is found.
pub fn walk(plan: &Plan, outline: &Mask, warnings: &mut Vec<String>) -> Result<Walk> {
    let stencil = Stencil::new(outline);
    let Some(grid) = plan.grid else {
        return on_tightest_grid(plan, &stencil, warnings);
    };
    if let Some(walk) = on_grid(plan, &stencil, grid, warnings)? {
        return Ok(walk);
    }
    // The error suggests a grid with room to spare. For a short walk, the suggestion is checked by solving on it.
    let loose_plan = Plan {
        grid: None,
        fill: Some(SUGGESTED_FILL),
        start: Start::Named(Place::TopLeft),
        ..*plan
    };
    let (fitting, block) = (
        on_tightest_grid(&loose_plan, &stencil, &mut Vec::new())?.grid,
        block_side(plan),
    );
    let larger = |by: u32| Grid {
        cols: fitting.cols.max(grid.cols) + by * block,
        rows: fitting.rows.max(grid.rows) + by * block,
    };
    let is_usable = |&grid: &Grid| {
        plan.cells > MEDIUM_WALK_CELLS
            || matches!(
                on_grid(&loose_plan, &stencil, grid, &mut Vec::new()),
                Ok(Some(_))
            )
    };
    refuse!(
        "on {GRID} {grid} the shape has {}, which cannot hold a walk of {}; use {GRID} {}, or leave {GRID} out",
        counted(mask_for_grid(plan, &stencil, grid).0.count(), "cell"),
        with_commas(plan.cells),
        (0..MAX_SUGGESTION_STEPS)
            .map(larger)
            .find(is_usable)
            .unwrap_or(larger(MAX_SUGGESTION_STEPS))
    )
}

/// Solves the walk on a given grid. Returns `None` if the walk does not fit.
fn on_grid(
    plan: &Plan,
    stencil: &Stencil,
    grid: Grid,
    warnings: &mut Vec<String>,
) -> Result<Option<Walk>> {
    let (mask, scale) = mask_for_grid(plan, stencil, grid);
    // On a tight fit a second try may succeed where the first fell a cell or two short.
    let tries = if mask.count() < plan.cells {
        0
    } else {
        (LARGE_WALK_CELLS / plan.cells).clamp(1, MAX_RETRIES) as u64
    };
    for retry in 0..tries {
        let start = plan.start.in_shape(&mask, plan.seed)?;
        if let FillResult::Complete(path) = fill_mask(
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

/// The number of cells inside the shape on a given grid.
pub fn available_cells(plan: &Plan, outline: &Mask, grid: Grid) -> usize {
    mask_for_grid(plan, &Stencil::new(outline), grid).0.count()
}

/// The mask of the shape at the largest scale that fits `grid`, and that scale in blocks per pixel.
fn mask_for_grid(plan: &Plan, stencil: &Stencil, grid: Grid) -> (Mask, f64) {
    let blocks = Grid {
        cols: grid.cols.div_ceil(block_side(plan)),
        rows: grid.rows.div_ceil(block_side(plan)),
    };
    let scale = stencil.scale_within(blocks);
    (mask_at_scale(plan, stencil, blocks, scale), scale)
}

/// Tries grids from the tightest upwards until the walk fits the shape.
fn on_tightest_grid(plan: &Plan, stencil: &Stencil, warnings: &mut Vec<String>) -> Result<Walk> {
    let block = block_side(plan);
    let cells = plan.cells as f64;

    let slack = if plan.cells > LARGE_WALK_CELLS && plan.method == Method::Backtrack {
        LARGE_WALK_SLACK
    } else {
        1.0
    };
    let mut target_cells = (cells / plan.fill.unwrap_or(1.0)).max(cells * slack);
    let mut scale = (target_cells / stencil.area()).sqrt() / f64::from(block);
    if plan.method == Method::Maze
        && target_cells < SMALL_MAZE_CELLS
        && let Some((path, mask, scale)) = tightest_maze(plan, stencil, target_cells, scale)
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
    let mut start_errors = Vec::new();
    for attempt in 0..MAX_ATTEMPTS {
        let blocks = stencil.grid_at(scale, odd_sides(attempt));
        if area_u64(blocks) * u64::from(block * block) > MAX_GRID_CELLS as u64 {
            break;
        }
        let mask = mask_at_scale(plan, stencil, blocks, scale);
        let available = mask.count() as f64;
        let mut shortfall = 1.0;
        let too_loose = available > TIGHT_RANGE[1] * target_cells + 2.0 && attempt < TIGHT_ATTEMPTS;
        if available >= cells.max(TIGHT_RANGE[0] * target_cells) && !too_loose {
            // A start given as coordinates may be outside the shape on one of these grids, yet inside on the next.
            match plan
                .start
                .in_shape(&mask, plan.seed)
                .map(|start| fill_mask(plan, &mask, start))
            {
                Ok(Ok(FillResult::Complete(path))) => {
                    return finish(
                        plan,
                        path,
                        mask,
                        stencil,
                        scale * f64::from(block),
                        warnings,
                    );
                }
                Ok(Ok(FillResult::TooShort(ratio))) => shortfall = ratio,
                Ok(Err(error)) => return Err(error),
                Err(start_error) => {
                    start_errors.push(start_error);
                    if start_errors.len() == MAX_RETRIES {
                        return Err(start_errors.swap_remove(0));
                    }
                }
            }
            // Small walks approach the tightest fit in small steps. Large walks are too slow for that, so they jump by
            // their shortfall.
            target_cells *= TARGET_GROWTH
                + if plan.cells > MEDIUM_WALK_CELLS {
                    shortfall.min(MAX_SHORTFALL)
                } else {
                    1.0
                };
        }
        if attempt >= TIGHT_ATTEMPTS {
            let late_growth = LATE_TARGET_GROWTH * (attempt + 1 - TIGHT_ATTEMPTS) as f64;
            target_cells *= 1.0 + late_growth.max((shortfall - 1.0).min(MAX_LATE_SHORTFALL) / 4.0);
        }
        scale *= (target_cells * AREA_OVERSHOOT / available.max(1.0))
            .clamp(AREA_STEP_RANGE[0], AREA_STEP_RANGE[1])
            .sqrt();
    }
    refuse!(
        "the shape is too thin or too broken up to hold one walk of {}; use a bolder silhouette",
        counted(plan.cells, "cell")
    )
}

/// Finds the tightest mask that holds a small maze. The number of available cells jumps from one scale to the next, so
/// every scale near `estimate` is tried.
fn tightest_maze(
    plan: &Plan,
    stencil: &Stencil,
    target_cells: f64,
    estimate: f64,
) -> Option<(Vec<Cell>, Mask, f64)> {
    let scales = (-MAZE_SCALES..MAZE_SCALES)
        .map(|step| estimate * (1.0 + MAZE_SCALE_STEP * f64::from(step)));
    let layouts = scales.flat_map(|scale| {
        (0..4).map(move |sides| (stencil.grid_at(scale, odd_sides(sides)), scale))
    });
    let mut candidates: Vec<(Mask, f64)> = layouts
        .filter(|(blocks, _)| area_u64(*blocks) < LARGE_WALK_CELLS as u64)
        .map(|(blocks, scale)| (mask_at_scale(plan, stencil, blocks, scale), scale))
        .filter(|(mask, _)| mask.count() as f64 >= target_cells)
        .collect();
    candidates.sort_by_cached_key(|(mask, _)| mask.count());
    candidates.into_iter().find_map(|(mask, scale)| {
        match fill_mask(plan, &mask, plan.start.in_shape(&mask, plan.seed).ok()?) {
            Ok(FillResult::Complete(path)) => Some((path, mask, scale)),
            _ => None,
        }
    })
}

/// Whether the columns and the rows are odd in number on this attempt. The parity shifts the shape relative to the
/// cells, and one alignment may suit a walk better than another.
fn odd_sides(attempt: usize) -> [bool; 2] {
    [attempt & 1 == 1, attempt & 2 == 2]
}

/// The side, in cells, of the blocks that a method works in: 2 for a maze, and 1 otherwise.
pub fn block_side(plan: &Plan) -> u32 {
    if plan.method == Method::Maze { 2 } else { 1 }
}

fn mask_at_scale(plan: &Plan, stencil: &Stencil, blocks: Grid, scale: f64) -> Mask {
    let mask = stencil.cut(blocks, scale);
    if plan.method == Method::Maze {
        maze::cells_of(&mask)
    } else {
        without_dead_ends(mask)
    }
}

/// Repeatedly removes cells with fewer than two neighbours, because a walk could enter such a cell but not leave it.
fn without_dead_ends(mut mask: Mask) -> Mask {
    let is_dead_end = |mask: &Mask, cell| mask.has(cell) && mask.neighbours(cell).count() < 2;
    let mut to_check: Vec<Cell> = mask
        .grid
        .cells()
        .filter(|&cell| is_dead_end(&mask, cell))
        .collect();
    while let Some(cell) = to_check.pop() {
        if is_dead_end(&mask, cell) {
            mask.set(cell, false);
            to_check.extend(mask.neighbours(cell));
        }
    }
    mask
}

fn fill_mask(plan: &Plan, mask: &Mask, start: Cell) -> Result<FillResult> {
    if plan.method != Method::Maze {
        return pieces::fill_mask(plan, mask, start);
    }
    let grid = Grid {
        cols: mask.grid.cols / 2,
        rows: mask.grid.rows / 2,
    };
    let blocks = Mask::from_fn(grid, |[x, y]| mask.has([2 * x, 2 * y]));
    let start = plan
        .start
        .in_shape(&maze::largest_piece_cells(&blocks)?, plan.seed)?;
    let path = maze::path(&blocks, start, plan.cells, plan.straightness, plan.seed);
    Ok(if path.len() == plan.cells {
        FillResult::Complete(path)
    } else {
        FillResult::TooShort(plan.cells as f64 / path.len() as f64)
    })
}

/// Builds the walk, after checking its start and adding warnings about parts of the shape that were lost.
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
    warnings.extend(stencil.missed_pieces_warning(&path, mask.grid, scale));
    if plan.fill.is_none()
        && plan.grid.is_none()
        && is_outline_lost(&mask, path.len(), stencil.area() * scale * scale)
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

/// Whether the outline is lost: the walk leaves out much of the shape's `area` (in cells), or the shape's parts are
/// under two cells wide.
fn is_outline_lost(mask: &Mask, cells: usize, area: f64) -> bool {
    let perimeter = || {
        mask.cells()
            .map(|cell| 4 - mask.neighbours(cell).count())
            .sum::<usize>()
    };
    (cells as f64) < MIN_COVERAGE * area || (cells < LARGE_WALK_CELLS && mask.count() < perimeter())
}
