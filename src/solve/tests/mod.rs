mod shapes;

use std::collections::HashMap;

use super::*;
use crate::base::{Cell, Direction, Grid, MAX_CELLS, Mask, squared_distance};
use crate::input::Reader;
use crate::picture::Silhouette;

const CORNER: Start = Start::Named(Place::TopLeft);

pub fn plan(cells: usize, seed: u64) -> Plan<'static> {
    let method = Method::Backtrack;
    Plan {
        method,
        cells,
        grid: None,
        fill: None,
        aspect: 1.0,
        start: CORNER,
        straightness: DEFAULT_STRAIGHTNESS,
        shape: None,
        breaks: None,
        light: None,
        seed,
    }
}

fn on_grid(cols: u32, rows: u32, plan: Plan) -> Plan {
    Plan {
        grid: Some(Grid { cols, rows }),
        ..plan
    }
}

fn outline(name: &str) -> Mask {
    (*Silhouette::read(name, &mut Reader::default())
        .unwrap()
        .pixels)
        .clone()
}

/// Solves the plan, and checks the invariants of every walk.
#[track_caller]
fn solve_checked(plan: Plan) -> Walk {
    let context = format!(
        "{:?}, {} cells, {:?}, fill {:?}, {}, seed {}",
        plan.method, plan.cells, plan.grid, plan.fill, plan.start, plan.seed
    );
    let walk = plan
        .solve(&mut Vec::new())
        .unwrap_or_else(|error| panic!("{context}: {error}"));
    assert_eq!(walk.path.len(), plan.cells, "{context}");
    assert!(plan.grid.is_none_or(|grid| grid == walk.grid), "{context}");
    let mut free = walk.shape.clone().unwrap_or_else(|| Mask::full(walk.grid));
    for (i, &cell) in walk.path.iter().enumerate() {
        assert!(
            free.has(cell),
            "{context}: cell {i} is outside or used twice"
        );
        free.set(cell, false);
        let may_jump = i == 0
            || (plan.shape.is_some() && plan.breaks.is_none_or(|breaks| breaks.contains(&i)));
        assert!(
            may_jump || Direction::between(walk.path[i - 1], cell).is_some(),
            "{context}: step {i} jumps"
        );
    }
    walk
}

fn error_message(plan: Plan) -> String {
    let error = plan.solve(&mut Vec::new()).unwrap_err();
    assert!(error.is_bad_input());
    error.to_string()
}

fn directions(walk: &Walk) -> Vec<Direction> {
    walk.path
        .windows(2)
        .filter_map(|pair| Direction::between(pair[0], pair[1]))
        .collect()
}

/// The share of the walk's steps that turn, from 0 to 1.
fn turn_share(walk: &Walk) -> f64 {
    let directions = directions(walk);
    directions
        .windows(2)
        .filter(|pair| pair[0] != pair[1])
        .count() as f64
        / directions.len() as f64
}

#[test]
fn any_plan_gives_a_valid_walk_from_its_start() {
    let mut rng = Rng::new(1, Stream::Scenery);
    for seed in 0..1500 {
        let grid = Grid {
            cols: 1 + rng.below(24) as u32,
            rows: 1 + rng.below(24) as u32,
        };
        let start = [
            rng.below(grid.cols as usize) as u32,
            rng.below(grid.rows as usize) as u32,
        ];
        let max_cells = backtrack::capacity(grid, start);
        let cells = if seed % 3 == 0 {
            max_cells
        } else {
            1 + rng.below(max_cells)
        };
        let walk = solve_checked(Plan {
            grid: Some(grid),
            start: Start::At(start),
            straightness: rng.unit(),
            ..plan(cells, seed)
        });
        assert_eq!(walk.path[0], start);
    }
}

#[test]
fn automatic_grids_keep_to_the_fill_and_the_page() {
    let mut rng = Rng::new(2, Stream::Scenery);
    for seed in 0..150 {
        let (fill, aspect) = (rng.between(0.2, 1.0), rng.between(0.4, 2.5));
        let method = rng.pick(&[Method::Backtrack, Method::Backtrack, Method::Maze]);
        let walk = solve_checked(Plan {
            method,
            fill: Some(fill),
            aspect,
            ..plan(400 + rng.below(2000), seed)
        });
        assert!((walk.path.len() as f64 / walk.grid.area() as f64 / fill - 1.0).abs() < 0.07);
        assert!((f64::from(walk.grid.cols) / f64::from(walk.grid.rows) / aspect - 1.0).abs() < 0.3);
    }
}

#[test]
fn the_grid_that_hangs_plain_backtracking_is_solved_for_a_thousand_seeds() {
    for seed in 0..1000 {
        assert_eq!(
            solve_checked(on_grid(15, 15, plan(194, seed))).path[0],
            [0, 0]
        );
        solve_checked(plan(1, seed));
        solve_checked(plan(2, seed));
    }
    solve_checked(plan(100_000, 0));
}

#[test]
#[ignore = "takes half a minute; CI runs it"]
fn a_long_text_is_solved_for_a_thousand_seeds() {
    use rayon::prelude::*;
    (0..1000)
        .into_par_iter()
        .for_each(|seed| drop(solve_checked(plan(100_000, seed))));
}

#[test]
fn every_rectangle_fills_completely() {
    for (cols, rows) in (1..=20).flat_map(|cols| (1..=20).map(move |rows| (cols, rows))) {
        for seed in 0..3 {
            solve_checked(on_grid(cols, rows, plan((cols * rows) as usize, seed)));
        }
    }
    solve_checked(on_grid(1000, 1000, plan(1_000_000, 1)));
}

#[test]
fn every_ninth_is_used() {
    for (seed, cells) in (0..).zip(
        (150..400)
            .chain([150; 400])
            .chain([700, 1500, 4999, 5001, 30_000]),
    ) {
        let walk = solve_checked(Plan {
            aspect: [1.0, 0.707, 1.78][seed as usize % 3],
            ..plan(cells, seed)
        });
        let min_fill = backtrack::fill_by_ninth(&walk.path, walk.grid)
            .into_iter()
            .fold(1.0, f64::min);
        assert!(min_fill >= 0.35, "{cells} cells, seed {seed}: {min_fill}");
    }
}

#[test]
fn low_fills_still_reach_all_over_the_grid() {
    for (seed, fill) in (0..).zip([0.2, 0.3, 0.4, 0.5, 0.6]) {
        let walk = solve_checked(Plan {
            fill: Some(fill),
            ..plan(6000, seed)
        });
        let min_fill = backtrack::fill_by_ninth(&walk.path, walk.grid)
            .into_iter()
            .fold(1.0, f64::min);
        assert!(min_fill >= 0.75 * fill, "fill {fill}: {min_fill}");
    }
}

#[test]
fn full_grids_have_no_directional_bias() {
    for (seed, side) in (0..).zip([100, 100, 100, 100, 101, 150, 400]) {
        let walk = solve_checked(on_grid(side, side, plan((side * side) as usize, seed)));
        // The steps are counted by axis (across, then down), and by whether they cross an even or an odd line of the
        // grid.
        let mut crossings = [[0.0; 2]; 2];
        for pair in walk.path.windows(2) {
            let axis = usize::from(pair[0][0] == pair[1][0]);
            crossings[axis][pair[0][axis].min(pair[1][axis]) as usize % 2] +=
                1.0 / walk.path.len() as f64;
        }
        let across = crossings[0][0] + crossings[0][1];
        assert!((0.47..=0.53).contains(&across), "{side}: {across} across");
        assert!(
            (0.45..=0.70).contains(&turn_share(&walk)),
            "{side}: {} turn",
            turn_share(&walk)
        );
        assert!(
            crossings
                .iter()
                .all(|[even, odd]| (even - odd).abs() < 0.03),
            "{side}: tiles show in {crossings:?}"
        );
    }
}

#[test]
fn straightness_has_a_plain_effect_at_any_fill() {
    for fill in [0.3, 0.7, 0.9, 1.0] {
        let [tangled, default, straight] = [0.0, 0.4, 1.0].map(|s| {
            turn_share(&solve_checked(Plan {
                fill: Some(fill),
                straightness: s,
                ..plan(2500, 3)
            }))
        });
        assert!(
            tangled > default + 0.08 && default > straight + 0.15,
            "fill {fill}: {tangled} {default} {straight}"
        );
    }
}

#[test]
fn impossible_plans_name_one_that_works() {
    assert!(error_message(on_grid(10, 10, plan(194, 0))).contains("--grid 14x14"));
    assert!(
        error_message(Plan {
            start: Start::At([1, 0]),
            ..on_grid(5, 5, plan(25, 0))
        })
        .contains("--start 0,0")
    );
    assert!(
        error_message(Plan {
            start: Start::Named(Place::Center),
            ..on_grid(9, 1, plan(8, 0))
        })
        .contains("--start 1,0")
    );
    assert!(
        error_message(Plan {
            start: Start::At([6, 0]),
            ..on_grid(8, 2, plan(25, 0))
        })
        .contains("--grid 7x5")
    );
    assert!(
        error_message(Plan {
            start: Start::At([5, 0]),
            ..on_grid(5, 5, plan(3, 0))
        })
        .contains("outside")
    );
    assert!(
        error_message(Plan {
            method: Method::Maze,
            ..on_grid(5, 6, plan(3, 0))
        })
        .contains("--grid 6x6")
    );
    assert!(
        error_message(Plan {
            method: Method::Dimer,
            ..plan(5000, 0)
        })
        .contains("backtrack")
    );
    assert!(error_message(plan(MAX_CELLS + 1, 0)).contains("5,000,000"));
    for seed in 0..20 {
        solve_checked(Plan {
            start: Start::Named(Place::Random),
            ..on_grid(5, 5, plan(25, seed))
        });
    }
}

#[test]
fn hilbert_covers_any_rectangle_by_orthogonal_steps() {
    for (cols, rows) in (1..=48).flat_map(|cols| (1..=48).map(move |rows| (cols, rows))) {
        solve_checked(Plan {
            method: Method::Hilbert,
            ..on_grid(cols, rows, plan((cols * rows) as usize, 0))
        });
    }
    let classic = solve_checked(Plan {
        method: Method::Hilbert,
        ..on_grid(4, 4, plan(16, 0))
    });
    assert_eq!(
        classic.path[..8],
        [
            [0, 0],
            [1, 0],
            [1, 1],
            [0, 1],
            [0, 2],
            [0, 3],
            [1, 3],
            [1, 2]
        ]
    );
}

#[test]
fn a_full_maze_comes_back_beside_its_start() {
    for seed in 0..40 {
        let walk = solve_checked(Plan {
            method: Method::Maze,
            start: Start::Named(Place::Random),
            ..on_grid(12, 8, plan(96, seed))
        });
        assert!(Direction::between(walk.path[95], walk.path[0]).is_some());
    }
}

#[test]
fn dimer_reaches_all_five_step_walks_evenly() {
    let mut rng = Rng::new(5, Stream::Walk);
    let mut counts: HashMap<Vec<Cell>, f64> = HashMap::new();
    for _ in 0..284 * 200 {
        *counts.entry(dimer::path(5, &mut rng)).or_default() += 1.0;
    }
    assert_eq!(counts.len(), 284);
    let chi_squared: f64 = counts
        .values()
        .map(|count| (count - 200.0) * (count - 200.0) / 200.0)
        .sum();
    assert!(
        chi_squared < 362.0,
        "{chi_squared} is past the 99.9th percentile"
    );
}

#[test]
fn dimer_has_the_exact_mean_squared_end_to_end_distance() {
    let mut rng = Rng::new(6, Stream::Walk);
    let squared_span = |_| {
        let path = dimer::path(10, &mut rng);
        squared_distance(path[0], path[10]) as f64
    };
    let mean = (0..200_000).map(squared_span).sum::<f64>() / 200_000.0;
    assert!((mean - 26.2425).abs() < 0.12, "{mean}");
    solve_checked(Plan {
        method: Method::Dimer,
        ..plan(1001, 1)
    });
}
