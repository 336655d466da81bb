//! The figures that a text is drawn with, in pitches about a point.

use std::f64::consts::FRAC_PI_2;

use kurbo::{
    Arc, BezPath, CubicBez, ParamCurve, ParamCurveDeriv, PathEl, Point, QuadBez, Shape, Vec2,
};

use crate::art::vector;
use crate::base::Direction;

/// A chevron's length along its way, and its half width across.
const CHEVRON: (f64, f64) = (0.088, 0.094);
/// From a cell's centre to the tip of the chevron on its border.
const TIP: f64 = 0.5 + CHEVRON.0 / 2.0;

/// How far from a cell's centre a link's handles lie, as shares of its ends' distance. A bend's reach
/// well in, so that it runs straight where it meets the chevrons.
const STRAIGHT_HANDLES: (f64, f64) = (0.33, 0.33);
const BEND_HANDLES: (f64, f64) = (0.24, 0.06);
/// A bridge's handles, as a share of its span: nearly half, for a full, round swing.
const BRIDGE_HANDLES: f64 = 0.45;

/// A stemless arrow. `along` is one unit long.
fn chevron_at(tip: Point, along: Vec2) -> [PathEl; 3] {
    let (base, across) = (tip - along * CHEVRON.0, along.turn_90() * CHEVRON.1);
    [
        PathEl::MoveTo(base + across),
        PathEl::LineTo(tip),
        PathEl::LineTo(base - across),
    ]
}

/// The arrow on a cell's border, pointing out of it.
pub fn chevron(way: Direction) -> BezPath {
    chevron_at((vector(way) * TIP).to_point(), vector(way))
        .into_iter()
        .collect()
}

/// A curve from the tip of one chevron to the tip of the next.
#[derive(Clone)]
pub struct Curve(Vec<CubicBez>);

impl Curve {
    pub fn through(enter: Direction, leave: Direction) -> Self {
        let (from, to) = (vector(enter) * (TIP - 1.0), vector(leave) * TIP);

        let (early, late) = if enter == leave {
            STRAIGHT_HANDLES
        } else {
            BEND_HANDLES
        };
        Self(vec![CubicBez::new(
            from.to_point(),
            (from * early).to_point(),
            (to * late).to_point(),
            to.to_point(),
        )])
    }

    /// Through the link's own cell, and on over open ground to the cell at `target`, which it enters going `arrive`.
    pub fn bridge(enter: Direction, leave: Direction, target: Vec2, arrive: Direction) -> Self {
        let Self(mut curves) = Self::through(enter, leave);
        let (from, to) = (
            curves[0].p3,
            (target + vector(arrive) * (TIP - 1.0)).to_point(),
        );
        let reach = BRIDGE_HANDLES * from.distance(to);
        curves.push(CubicBez::new(
            from,
            from + vector(leave) * reach,
            to - vector(arrive) * reach,
            to,
        ));
        Self(curves)
    }

    /// A [`Self::bridge`] that is drawn towards the places `via`, of which the first and the last
    /// lie straight on from its ends.
    pub fn winding(
        enter: Direction,
        leave: Direction,
        via: &[Vec2],
        target: Vec2,
        arrive: Direction,
    ) -> Self {
        let Self(mut curves) = Self::through(enter, leave);
        let landing = target + vector(arrive) * (TIP - 1.0);
        for (i, &place) in via.iter().enumerate() {
            let to = via
                .get(i + 1)
                .map_or(landing, |&next| place.lerp(next, 0.5));
            curves.push(QuadBez::new(curves[i].p3, place.to_point(), to.to_point()).raise());
        }
        Self(curves)
    }

    pub fn curves(&self) -> &[CubicBez] {
        &self.0
    }

    pub fn points(&self, tolerance: f64) -> Vec<Point> {
        let mut points = Vec::new();
        kurbo::flatten(
            BezPath::from_path_segments(self.0.iter().map(|&curve| curve.into())),
            tolerance,
            |to| points.extend(to.end_point()),
        );
        points
    }

    pub fn ends(&self) -> (Point, Point) {
        (self.0[0].p0, self.0[self.0.len() - 1].p3)
    }

    /// The share `grown` of the curve, with a chevron at each end.
    pub fn path(&self, grown: f64) -> BezPath {
        let mut path: BezPath = chevron_at(self.0[0].p0, (self.0[0].p1 - self.0[0].p0).normalize())
            .into_iter()
            .collect();
        path.move_to(self.0[0].p0);
        let reached = grown.clamp(1e-3, 1.0) * self.0.len() as f64;
        let mut head = (Point::ZERO, Vec2::ZERO);
        for (i, curve) in self.0.iter().enumerate().take(reached.ceil() as usize) {
            let end = (reached - i as f64).min(1.0);
            let part = curve.subsegment(0.0..end);
            path.curve_to(part.p1, part.p2, part.p3);
            head = (part.p3, curve.deriv().eval(end).to_vec2().normalize());
        }
        path.extend(chevron_at(head.0, head.1));
        path
    }
}

/// The outline of a band of the given radius that takes `steps` from the origin. Its inner corners
/// are rounded to half the gap between two bands, so that a hairpin's slot ends in a half circle.
pub fn band(steps: &[Direction], radius: f64) -> BezPath {
    let Some(&first) = steps.first() else {
        return kurbo::Circle::new(Point::ZERO, radius).to_path(1e-4);
    };
    let fillet = 0.5 - radius;
    // Out along the left side and back along the other, which is then the left too.
    let tour: Vec<Direction> = steps
        .iter()
        .copied()
        .chain(steps.iter().rev().map(|way| way.turned(2)))
        .collect();
    let left = |way: Direction| vector(way.turned(3));
    let mut path = BezPath::new();
    path.move_to((left(first) * radius).to_point());
    let mut centre = Point::ZERO;
    for (i, &way) in tour.iter().enumerate() {
        centre += vector(way);
        let next = tour[(i + 1) % tour.len()];
        let (pivot, spoke, quarters) = match (next as usize + 4 - way as usize) % 4 {
            0 => continue,
            3 => (
                centre + (left(way) + left(next)) * 0.5,
                left(way) * -fillet,
                -1.0,
            ),
            right => (centre, left(way) * radius, right as f64),
        };
        path.line_to(pivot + spoke);
        let from_angle =
            FRAC_PI_2 * (way as usize as f64 + if quarters < 0.0 { 1.0 } else { -1.0 });
        path.extend(
            Arc::new(
                pivot,
                Vec2::splat(spoke.length()),
                from_angle,
                quarters * FRAC_PI_2,
                0.0,
            )
            .append_iter(1e-3),
        );
    }
    path.close_path();
    path
}
