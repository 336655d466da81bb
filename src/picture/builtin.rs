//! The built-in shapes, as outlines at arbitrary scales with y downwards.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle, Point, Shape};

use crate::base::curves::figure;

type Outline = fn() -> BezPath;

const SHAPES: [(&str, Outline); 8] = [
    ("circle", || circle(1.0)),
    ("heart", || {
        figure(
            "M0-52C12-84 38-96 58-92C88-86 104-60 100-28C95 16 44 44 0 96C-44 44-95 16-100-28C-104-60-88-86-58-92C-38-96-12-84 0-52Z",
        )
    }),
    ("star", || {
        polygon(10, |corner| if corner % 2 == 0 { 1.0 } else { 0.46 })
    }),
    // The diamond is taller than wide, as on a playing card. The cells along sides at exactly 45° would all have one chessboard
    // colour, and no walk can reach more than half of such cells.
    ("diamond", || figure("M0-100L72 0L0 100L-72 0Z")),
    ("ring", || {
        circle(1.0)
            .into_iter()
            .chain(circle(0.55).reverse_subpaths())
            .collect()
    }),
    ("hexagon", || polygon(6, |_| 1.0)),
    ("moon", || {
        figure("M22-97.5A100 100 0 1 0 93 37A77 77 0 0 1 22-97.5Z")
    }),
    ("drop", || {
        figure("M0-120C22-72 72-26 72 28A72 72 0 0 1-72 28C-72-26-22-72 0-120Z")
    }),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    SHAPES.iter().map(|shape| shape.0)
}

pub fn outline(name: &str) -> Option<BezPath> {
    SHAPES
        .iter()
        .find(|shape| shape.0 == name)
        .map(|shape| shape.1())
}

fn circle(radius: f64) -> BezPath {
    Circle::new(Point::ZERO, radius).to_path(1e-3)
}

/// A polygon with evenly spaced corners, the first at the top. `radius` gives each corner's distance from the centre.
fn polygon(corners: u32, radius: impl Fn(u32) -> f64) -> BezPath {
    let mut path = BezPath::new();
    for corner in 0..corners {
        let (sin, cos) = libm::sincos(TAU * f64::from(corner) / f64::from(corners));
        let point = Point::new(radius(corner) * sin, -radius(corner) * cos);
        if corner == 0 {
            path.move_to(point)
        } else {
            path.line_to(point)
        }
    }
    path.close_path();
    path
}
