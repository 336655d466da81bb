//! A mark's path as straight edges.

use std::ops::Range;

use kurbo::{Affine, ParamCurve, PathEl, PathSeg, Point};

use crate::scene::Mark;
use crate::scene::large_paths::TOLERANCE;

/// A straight piece of a path, as `[x0, y0, x1, y1]`.
pub type Edge = [f32; 4];

/// Appends a mark's edges to `list`. The edges follow the path only within `rows`, but a fill's contours are always
/// closed.
pub fn edges(mark: &Mark, transform: Affine, rows: Range<f64>, list: &mut Vec<Edge>) {
    let is_filled = mark.stroke.is_none();
    let mut add =
        |from: Point, to: Point| list.push([from.x, from.y, to.x, to.y].map(|at| at as f32));
    let (mut first, mut last) = (Point::ZERO, Point::ZERO);
    let elements = mark.path.iter().map(|element| transform * element);
    for element in elements.chain([PathEl::MoveTo(Point::ZERO)]) {
        let (segment, controls): (PathSeg, _) = match element {
            PathEl::MoveTo(next) => {
                if is_filled && last != first {
                    add(last, first);
                }
                (first, last) = (next, next);
                continue;
            }
            PathEl::ClosePath => (kurbo::Line::new(last, first).into(), [first; 3]),
            PathEl::LineTo(to) => (kurbo::Line::new(last, to).into(), [to; 3]),
            PathEl::QuadTo(a, to) => (kurbo::QuadBez::new(last, a, to).into(), [a, a, to]),
            PathEl::CurveTo(a, b, to) => (kurbo::CubicBez::new(last, a, b, to).into(), [a, b, to]),
        };
        let (mut from, to) = (last, controls[2]);
        last = to;
        let ys = [from.y, controls[0].y, controls[1].y, to.y];
        if ys.iter().any(|&y| y > rows.start) && ys.iter().any(|&y| y < rows.end) {
            let count = step_count(segment);
            for step in 1..count {
                let next = segment.eval(f64::from(step) / f64::from(count));
                add(std::mem::replace(&mut from, next), next);
            }
            add(from, to);
        } else if is_filled {
            add(from, to);
        }
    }
}

/// How many equal steps keep a flattened curve within the tolerance, by Wang's formula. `kurbo::flatten` finds slightly
/// fewer, but spends more time on that than the extra edges take to draw.
fn step_count(segment: PathSeg) -> u32 {
    let second_difference = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).length();
    let deviation = match segment {
        PathSeg::Line(_) => return 1,
        PathSeg::Quad(quad) => 0.25 * second_difference(quad.p0, quad.p1, quad.p2),
        PathSeg::Cubic(cubic) => {
            0.75 * second_difference(cubic.p0, cubic.p1, cubic.p2)
                .max(second_difference(cubic.p1, cubic.p2, cubic.p3))
        }
    };
    (deviation / TOLERANCE).sqrt() as u32 + 1
}
