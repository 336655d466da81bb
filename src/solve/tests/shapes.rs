//! Walks that fill a shape.

use super::*;

#[test]
fn compact_shapes_are_nearly_filled() {
    let mut report = Vec::new();
    for name in crate::picture::names() {
        let outline = outline(name);
        for (seed, cells) in (0..).zip([300, 301, 330, 337, 420, 555, 777, 1500, 10_000, 30_000]) {
            for method in [Method::Backtrack, Method::Maze] {
                let walk = solve_checked(Plan {
                    method,
                    shape: Some(&outline),
                    breaks: Some(&[]),
                    ..plan(cells, seed)
                });
                let cover = cells as f64 / walk.shape.unwrap().count() as f64;
                report.extend((cover < 0.95).then_some((name, method, cells, cover)));
            }
        }
    }
    assert_eq!(report, []);
}

#[test]
fn shapes_take_any_length_fill_and_method() {
    let ring = outline("ring");
    for (seed, cells) in (0..).zip([1, 2, 3, 5, 9, 26, 80, 900]) {
        let breaks: Vec<usize> = (4..cells).step_by(5).collect();
        for (method, fill) in [
            (Method::Backtrack, None),
            (Method::Backtrack, Some(0.25)),
            (Method::Backtrack, Some(0.7)),
            (Method::Maze, None),
        ] {
            solve_checked(Plan {
                method,
                fill,
                shape: Some(&ring),
                breaks: Some(&breaks),
                ..plan(cells, seed)
            });
        }
    }
}

#[test]
fn each_piece_takes_whole_words() {
    let letters = outline("text:ABC");
    let breaks: Vec<usize> = (6..900).step_by(7).collect();
    for seed in 0..6 {
        let walk = solve_checked(Plan {
            shape: Some(&letters),
            breaks: Some(&breaks),
            ..plan(900, seed)
        });
        assert_eq!(walk.path.len() - 1 - directions(&walk).len(), 2);
        assert!(walk.path[0][0] < walk.path[450][0] && walk.path[450][0] < walk.path[899][0]);
    }
    assert!(
        error_message(Plan {
            shape: Some(&letters),
            breaks: Some(&[]),
            ..plan(900, 0)
        })
        .contains("3 pieces")
    );
}

#[test]
fn a_speck_is_left_out_with_a_warning() {
    let grid = Grid {
        cols: 400,
        rows: 400,
    };
    let specked = Mask::from_fn(grid, |[x, y]| (x < 300 && y < 300) || (x > 392 && y > 392));
    let mut warnings = Vec::new();
    Plan {
        shape: Some(&specked),
        breaks: Some(&[100, 200]),
        ..plan(400, 0)
    }
    .solve(&mut warnings)
    .unwrap();
    assert!(
        warnings[0].contains("1 piece") && warnings[0].contains("speck"),
        "{warnings:?}"
    );
}

#[test]
fn a_shape_too_fine_for_the_walk_gets_a_warning() {
    let warnings = |name, cells| {
        let mut warnings = Vec::new();
        Plan {
            shape: Some(&outline(name)),
            ..plan(cells, 0)
        }
        .solve(&mut warnings)
        .unwrap();
        warnings.concat()
    };
    assert!(warnings("text:HAPPY BIRTHDAY", 300).contains("too narrow"));
    assert_eq!(
        [
            warnings("text:HAPPY BIRTHDAY", 5000),
            warnings("star", 150),
            warnings("heart", 26)
        ],
        ["", "", ""]
    );
}

#[test]
fn a_shape_on_too_small_a_grid_names_one_that_fits() {
    let heart = outline("heart");
    let poem = Plan {
        shape: Some(&heart),
        breaks: Some(&[]),
        ..plan(500, 0)
    };
    let message = error_message(on_grid(20, 20, poem));
    let (cols, rows) = message
        .rsplit_once("use --grid ")
        .unwrap()
        .1
        .split_once(',')
        .unwrap()
        .0
        .split_once('x')
        .unwrap();
    solve_checked(on_grid(cols.parse().unwrap(), rows.parse().unwrap(), poem));
}

#[test]
fn a_start_outside_a_shape_names_one_that_works() {
    for (seed, name) in (0..).zip(crate::picture::names()) {
        let outline = outline(name);
        let poem = Plan {
            shape: Some(&outline),
            breaks: Some(&[]),
            ..plan(700, seed)
        };
        let message = error_message(Plan {
            start: Start::At([0, 0]),
            ..poem
        });
        let (x, y) = message
            .rsplit_once("--start ")
            .unwrap()
            .1
            .split_once(',')
            .unwrap();
        let start = [x, y].map(|at| at.parse().unwrap());
        assert_eq!(
            solve_checked(Plan {
                start: Start::At(start),
                ..poem
            })
            .path[0],
            start
        );
    }
}
