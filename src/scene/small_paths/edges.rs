//! A mark's path as straight edges.

use std::ops::Range;

use kurbo::{Affine, ParamCurve, PathEl, PathSeg, Point};

use crate::scene::Mark;
use crate::scene::large_paths::TOLERANCE;

/// A straight piece of a path, as `x` and `y` at one end and at the other.
pub type Edge = [f32; 4];

/// Adds a mark's edges to a list. They follow it only between the `rows`, but a fill's contours are always closed.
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
        let depths = [from.y, controls[0].y, controls[1].y, to.y];
        if depths.iter().any(|&y| y > rows.start) && depths.iter().any(|&y| y < rows.end) {
            let count = steps(segment);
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

/// How many even steps stay within the tolerance of a curve, by Wang's formula.
/// `kurbo::flatten` finds a few less, but takes longer over it than they take to draw.
fn steps(segment: PathSeg) -> u32 {
    let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).length();
    let stray = match segment {
        PathSeg::Line(_) => return 1,
        PathSeg::Quad(quad) => 0.25 * bend(quad.p0, quad.p1, quad.p2),
        PathSeg::Cubic(cubic) => {
            0.75 * bend(cubic.p0, cubic.p1, cubic.p2).max(bend(cubic.p1, cubic.p2, cubic.p3))
        }
    };
    (stray / TOLERANCE).sqrt() as u32 + 1
}
