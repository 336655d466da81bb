//! Which pen draws what, and how wide.

use crate::sandbox::Sandbox;

const PLOT: &str = "text 'I I' --grid 3x1 --plotter --size 100x100mm --palette red,navy --seed 1";

/// The strokes of each layer, as points in millimetres.
fn layers(svg: &str) -> Vec<Vec<Vec<[f64; 2]>>> {
    let point = |pair: &str| {
        pair.split_once(' ')
            .map(|(x, y)| [x, y].map(|at| at.parse().unwrap()))
            .unwrap()
    };
    let stroke = |path: &str| {
        path.split('"')
            .next()
            .unwrap()
            .split('L')
            .map(point)
            .collect()
    };
    svg.split("<g ")
        .skip(1)
        .map(|layer| layer.split("d=\"M").skip(1).map(stroke).collect())
        .collect()
}

#[test]
fn a_link_is_drawn_by_one_pen() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{PLOT} -o plot.svg"));
    // Only the link is in the middle of the page.
    let is_on_link = |point: &[f64; 2]| (42.0..58.0).contains(&point[0]);
    let crosses = |stroke: &Vec<[f64; 2]>| {
        stroke.iter().any(is_on_link)
            || (stroke[0][0] < 50.0) != (stroke[stroke.len() - 1][0] < 50.0)
    };
    let layers = layers(&sandbox.text("plot.svg"));
    assert_eq!(
        (
            layers.len(),
            layers
                .iter()
                .filter(|layer| layer.iter().any(crosses))
                .count()
        ),
        (2, 1)
    );
}

#[test]
fn by_role_the_first_pen_has_the_letters_alone() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{PLOT} --style ribbon --pens-by role -o plot.svg"));
    let svg = sandbox.text("plot.svg");
    let letters =
        &layers(&svg)[usize::from(svg.find("stroke=\"#ff0000") > svg.find("stroke=\"#000080"))];
    // Each I is one upright stroke.
    assert_eq!(letters.len(), 2);
    assert!(
        letters
            .iter()
            .all(|stroke| stroke.iter().all(|point| point[0] == stroke[0][0]))
    );
    sandbox.refused("text --pens-by role", "--plotter");
    sandbox.refused(
        "text --plotter --pens-by role --palette black",
        "palette of two",
    );
    sandbox.refused(
        "text --plotter --pens-by role --color-by line",
        "--color-by",
    );
}

#[test]
fn a_plot_reports_its_length_and_a_pen_that_would_clog() {
    let sandbox = Sandbox::new();
    let said = sandbox
        .ok("text --plotter --size A5 --seed 1 --pen-width 0.5mm -o plot.svg")
        .err;
    let svg = sandbox.text("plot.svg");
    let strokes = layers(&svg).concat();
    let drawn: f64 = strokes
        .iter()
        .flat_map(|stroke| stroke.windows(2))
        .map(|pair| libm::hypot(pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]))
        .sum();
    assert!(
        said.contains(&format!("draw {:.2} m", drawn / 1000.0)) && !said.contains("clog"),
        "{said}"
    );
    assert!(svg.contains("stroke-width=\"0.5\""));
    assert!(
        sandbox
            .ok("redo plot.svg --pen-width 2mm -o broad.svg")
            .err
            .contains("clog")
    );
    assert!(
        sandbox
            .ok("redo plot.svg --font Vollkorn -o traced.svg")
            .err
            .contains("clog")
    );
    assert!(
        sandbox
            .ok("walk --method maze --steps 99 --plotter --palette black -o one.svg")
            .err
            .contains("travel 0.00 m")
    );
    sandbox.refused("text --plotter --pen-width 0.4", "unit");
    sandbox.refused("text --pen-width 0.4mm", "--plotter");
}

#[test]
fn given_inks_are_shown_on_white() {
    assert_eq!(Sandbox::new().data(PLOT)["background"], "#ffffff");
}

#[test]
fn without_arrows_and_marks_only_letters_and_links_are_left() {
    let sandbox = Sandbox::new();
    for layout in ["grid", "words", "flow"] {
        sandbox.ok(&format!("text 'III III' --layout {layout} --plotter --seed 1 --arrows none --marks none -o plot.svg"));
        assert_eq!(
            layers(&sandbox.text("plot.svg")).concat().len(),
            6 + 1,
            "{layout}"
        );
    }
}
