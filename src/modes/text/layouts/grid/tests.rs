use kurbo::{ParamCurveNearest, Point};

use crate::artwork::Recipe;
use crate::base::{Cell, Grid, Mask};
use crate::draw::bridges;
use crate::solve::Walk;

#[test]
fn a_bridge_goes_round_the_letters_in_its_way() {
    let text = "all the way there and all the way back again ".repeat(30);
    let (mut direct, mut roundabout) = (0, 0);
    for (shape, start) in [
        ("text:IOI", "center"),
        ("text:ÄÖÜ", "top-left"),
        ("text:jiji", "random"),
        ("text:%÷%", "center"),
        ("text:GO", "center"),
        ("text:88", "random"),
    ] {
        for seed in 0..8 {
            let recipe = Recipe::text(&text)
                .seed(seed)
                .with("shape", shape)
                .unwrap()
                .with("start", start)
                .unwrap();
            let walk = Walk::new(&recipe).unwrap();
            let centre =
                |cell: usize| Point::new(walk.path[cell][0].into(), walk.path[cell][1].into());
            let page =
                kurbo::Rect::new(0.0, 0.0, walk.grid.cols.into(), walk.grid.rows.into()).inset(2.0);
            let bridges = bridges::build(&walk, page);
            assert_eq!(
                bridges.len() + 1,
                walk.shape.as_ref().unwrap().pieces().len(),
                "{shape} {seed}"
            );
            for (from, link) in bridges {
                *if link.curves().len() > 2 {
                    &mut roundabout
                } else {
                    &mut direct
                } += 1;
                let line = link.points(1e-3);
                assert!(
                    line.iter()
                        .all(|&point| page.contains(point + centre(from).to_vec2()))
                );
                assert!((link.ends().1 + centre(from).to_vec2() - centre(from + 1)).length() < 0.6);
                for cell in
                    (0..walk.path.len()).filter(|cell| !(from - 1..=from + 1).contains(cell))
                {
                    let near = |curve: &kurbo::CubicBez| {
                        curve
                            .nearest((centre(cell) - centre(from)).to_point(), 1e-2)
                            .distance_sq
                            < 0.2
                    };
                    assert!(
                        !link.curves().iter().any(near),
                        "{shape} {seed}: the bridge from {from} crosses {cell}"
                    );
                }
            }
        }
    }
    assert!(
        roundabout >= 8 && direct > 3 * roundabout,
        "{roundabout} bridges go round, and {direct} do not"
    );
}

#[test]
fn a_bridge_that_is_hemmed_in_leaves_between_the_letters() {
    // The path spirals inwards, and then jumps to a second piece.
    let spiral: [Cell; 9] = [
        [0, 0],
        [1, 0],
        [2, 0],
        [2, 1],
        [2, 2],
        [1, 2],
        [0, 2],
        [0, 1],
        [1, 1],
    ];
    let (grid, path) = (
        Grid { cols: 8, rows: 3 },
        [&spiral[..], &[[6, 1], [7, 1]]].concat(),
    );
    let walk = Walk {
        shape: Some(Mask::of_cells(grid, path.iter().copied())),
        grid,
        path,
    };
    let bridge = &bridges::build(&walk, kurbo::Rect::new(-3.0, -3.0, 10.0, 6.0))[&8];
    let centre = |[x, y]: Cell| Point::new(f64::from(x) - 1.0, f64::from(y) - 1.0);
    for step in spiral[..8].windows(2) {
        let step = kurbo::Line::new(centre(step[0]), centre(step[1]));
        assert!(
            bridge
                .points(1e-3)
                .into_iter()
                .all(|point| step.nearest(point, 1e-6).distance_sq > 0.16)
        );
    }
    assert!(bridge.ends().1.distance(centre([6, 1])) < 0.6);
}
