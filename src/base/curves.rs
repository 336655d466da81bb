//! Small helpers for lines that are given as points.

use kurbo::{BezPath, Point, QuadBez, Rect};

pub fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() {
            path.move_to(point)
        } else {
            path.line_to(point)
        }
    }
    path
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = polyline(points);
    path.close_path();
    path
}

/// The part of a midpoint spline that bends round the point at `index`: from the middle of the step before that point
/// to the middle of the step after it. At the line's ends, the missing step has no length.
#[inline]
pub fn spline_segment(points: &[Point], index: usize) -> QuadBez {
    let [before, here, after] = [
        index.saturating_sub(1),
        index,
        (index + 1).min(points.len() - 1),
    ]
    .map(|index| points[index]);
    QuadBez::new(before.midpoint(here), here, here.midpoint(after))
}

/// A midpoint spline from the first point to the last, which bends towards those between. There must be two or more.
pub fn spline(points: &[Point]) -> impl Iterator<Item = QuadBez> {
    let last = points.len() - 1;
    (1..last.max(2)).map(move |index| {
        let segment = spline_segment(points, index);
        let control = if last == 1 { segment.p0 } else { segment.p1 };
        QuadBez::new(
            if index == 1 { points[0] } else { segment.p0 },
            control,
            if index + 1 >= last {
                points[last]
            } else {
                segment.p2
            },
        )
    })
}

/// The [`spline`] of some points as a path, which is empty if there are fewer than two.
pub fn smooth(points: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    if let [first, _, ..] = *points {
        path.move_to(first);
        spline(points).for_each(|segment| path.quad_to(segment.p1, segment.p2));
    }
    path
}

/// The outline of a stroke of varying width along the points in `range`, given a radius at each point. It runs out
/// along one side and back along the other.
pub fn variable_width_outline(
    points: &[Point],
    radii: &[f64],
    range: std::ops::Range<usize>,
) -> BezPath {
    let tangent = |index: usize| {
        let direction = points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)];
        direction * radii[index] / direction.length().max(1e-9)
    };
    let side = |sign: f64| {
        range
            .clone()
            .map(move |index| points[index] + tangent(index).turn_90() * sign)
    };
    let cap = |index: usize, sign: f64| {
        [1.0, -1.0].map(|across| {
            points[index] + (tangent(index) + tangent(index).turn_90() * across) * sign
        })
    };
    let mut perimeter: Vec<Point> = side(1.0)
        .chain(cap(range.end - 1, 1.0))
        .chain(side(-1.0).rev())
        .chain(cap(range.start, -1.0))
        .collect();
    perimeter.push(perimeter[0]);
    let mut outline = smooth(&perimeter);
    outline.close_path();
    outline
}

pub fn length(points: &[Point]) -> f64 {
    points
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).length())
        .sum()
}

/// Points at intervals of `step` along a polyline, followed by its last point.
pub fn resampled(points: &[Point], step: f64) -> Vec<Point> {
    let (mut samples, mut next_distance) = (Vec::new(), 0.0);
    for pair in points.windows(2) {
        let length = (pair[1] - pair[0]).length();
        while next_distance < length {
            samples.push(pair[0].lerp(pair[1], next_distance / length));
            next_distance += step;
        }
        next_distance -= length;
    }
    samples.extend(points.last());
    samples
}

/// The runs of two or more consecutive points that all pass a test.
pub fn stretches(
    points: &[Point],
    passes: impl Fn(Point) -> bool,
) -> impl Iterator<Item = &[Point]> {
    points
        .split(move |&point| !passes(point))
        .filter(|stretch| stretch.len() > 1)
}

/// The unit vector at an angle in radians, clockwise from east.
pub fn unit_vector(angle: f64) -> kurbo::Vec2 {
    let (sin, cos) = libm::sincos(angle);
    kurbo::Vec2::new(cos, sin)
}

/// A rotation that takes east to the direction of `to`.
pub fn facing(to: kurbo::Vec2) -> kurbo::Affine {
    let to = if to.length() > 0.0 {
        to / to.length()
    } else {
        kurbo::Vec2::new(1.0, 0.0)
    };
    kurbo::Affine::new([to.x, to.y, -to.y, to.x, 0.0, 0.0])
}

/// Parses SVG path data that is written in the source code.
pub fn figure(path_data: &str) -> BezPath {
    BezPath::from_svg(path_data).unwrap_or_default()
}

/// The bounding box of one or more points.
pub fn bounds(points: &[Point]) -> Rect {
    points
        .iter()
        .fold(Rect::from_points(points[0], points[0]), |bounds, &point| {
            bounds.union_pt(point)
        })
}

/// Rises from 0 to 1 as `t` does, starting and ending gently.
pub fn smoothstep(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
