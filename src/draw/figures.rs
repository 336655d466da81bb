//! The chevrons, links and bands that a text is drawn with. Coordinates are in pitches, relative to a local origin.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{
    Arc, BezPath, Circle, CubicBez, ParamCurve, ParamCurveDeriv, PathEl, Point, Shape, Vec2,
};

use super::vector;
use crate::base::Direction;
use crate::base::curves::{smooth, spline};

/// A chevron's length and its half width, in pitches.
const CHEVRON: (f64, f64) = (0.088, 0.094);
/// The distance from a cell's centre to the tip of the chevron on its border, in pitches.
const TIP: f64 = 0.5 + CHEVRON.0 / 2.0;

/// The distances from a cell's centre to a straight link's two Bézier handles, as shares of the distances to the
/// link's ends.
const STRAIGHT_HANDLES: (f64, f64) = (0.33, 0.33);
/// The handle distances of a link that turns. They lie nearer the centre, so that the link runs straight where it
/// meets the chevrons.
const BEND_HANDLES: (f64, f64) = (0.24, 0.06);
/// The length of a bridge's handles, as a share of its span. Nearly half gives a full, round curve.
const BRIDGE_HANDLES: f64 = 0.45;

/// An arrowhead that points in the direction `along`. The length of `along` is the size relative to the default.
fn chevron_at(tip: Point, along: Vec2) -> [PathEl; 3] {
    let (base, across) = (tip - along * CHEVRON.0, along.turn_90() * CHEVRON.1);
    [
        PathEl::MoveTo(base + across),
        PathEl::LineTo(tip),
        PathEl::LineTo(base - across),
    ]
}

/// A star of four points with hollow sides, as high as the circle round it.
pub fn star(Circle { center, radius }: Circle) -> BezPath {
    /// The star's width over its height, and how far its sides' control points are from its centre, as a share of its points'.
    const WIDTH: f64 = 0.78;
    const WAIST: f64 = 0.14;
    let points = [(WIDTH, 0.0), (0.0, 1.0), (-WIDTH, 0.0), (0.0, -1.0)]
        .map(|point| Vec2::from(point) * radius);
    let mut star = BezPath::new();
    star.move_to(center + points[3]);
    for (index, &point) in points.iter().enumerate() {
        star.quad_to(
            center + (points[(index + 3) % 4] + point) * WAIST,
            center + point,
        );
    }
    star.close_path();
    star
}

/// A filled stemless arrow with hollow sides, like half a [`star`]. Its point is `half_length` along x, and it is `thickness` deep there.
pub fn tapered_arrow(half_length: f64, half_height: f64, thickness: f64) -> BezPath {
    /// How far the control points of the sides are from the axis, as a share of the barbs'.
    const WAIST: f64 = 0.24;
    /// How far those points are behind the arrow's middle, as a share of the barbs'.
    const SWEEP: f64 = 0.2;
    let notch = half_length - thickness.copysign(half_length);
    let front = -SWEEP * half_length;
    let mut arrow = BezPath::new();
    arrow.move_to((-half_length, -half_height));
    arrow.quad_to((front, -WAIST * half_height), (half_length, 0.0));
    arrow.quad_to((front, WAIST * half_height), (-half_length, half_height));
    arrow.quad_to(
        (2.0 * notch + half_length, 0.0),
        (-half_length, -half_height),
    );
    arrow.close_path();
    arrow
}

/// The chevron on a cell's border, pointing out of the cell.
pub fn chevron(direction: Direction) -> BezPath {
    chevron_at((vector(direction) * TIP).to_point(), vector(direction))
        .into_iter()
        .collect()
}

/// A link's curve, which ends at the tip of a chevron.
#[derive(Clone)]
pub struct Curve {
    parts: Vec<CubicBez>,
    /// The positions of the chevrons other than the last, measured in parts from the curve's start.
    arrows: Vec<f64>,
    arrow_size: f64,
}

impl Curve {
    pub fn through(enter: Direction, leave: Direction) -> Self {
        let (from, to) = (vector(enter) * (TIP - 1.0), vector(leave) * TIP);

        let (early, late) = if enter == leave {
            STRAIGHT_HANDLES
        } else {
            BEND_HANDLES
        };
        let part = CubicBez::new(
            from.to_point(),
            (from * early).to_point(),
            (to * late).to_point(),
            to.to_point(),
        );
        Self {
            parts: vec![part],
            arrows: vec![0.0],
            arrow_size: 1.0,
        }
    }

    /// A curve through the link's own cell and on across empty cells to the cell at `target`, which it enters in
    /// the direction `arrive`.
    pub fn bridge(enter: Direction, leave: Direction, target: Vec2, arrive: Direction) -> Self {
        let mut link = Self::through(enter, leave);
        let curves = &mut link.parts;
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
        link
    }

    /// A [`Self::bridge`] that is shaped by the control points `via`. The first and the last of them lie straight
    /// on from the bridge's ends.
    pub fn bridge_via(
        enter: Direction,
        leave: Direction,
        via: &[Vec2],
        target: Vec2,
        arrive: Direction,
    ) -> Self {
        let mut link = Self::through(enter, leave);
        let landing = target + vector(arrive) * (TIP - 1.0);
        let points: Vec<Point> = [link.ends().1]
            .into_iter()
            .chain(via.iter().chain([&landing]).map(|place| place.to_point()))
            .collect();
        link.parts.extend(Self::towards(&points).parts);
        link
    }

    /// A [`Self::bridge`] that passes between cells by the corners `via`, and lands at a slant.
    pub fn bridge_between_cells(enter: Direction, via: &[Vec2], target: Vec2) -> Self {
        let landing = via
            .last()
            .map(|&corner| target + (corner - target).normalize() * TIP);
        let places = [vector(enter) * (TIP - 1.0), Vec2::ZERO]
            .into_iter()
            .chain(via.iter().copied())
            .chain(landing);
        Self {
            arrows: vec![0.0],
            ..Self::towards(&places.map(Vec2::to_point).collect::<Vec<_>>())
        }
    }

    pub fn curves(&self) -> &[CubicBez] {
        &self.parts
    }

    pub fn points(&self, tolerance: f64) -> Vec<Point> {
        let mut points = Vec::new();
        kurbo::flatten(
            BezPath::from_path_segments(self.parts.iter().map(|&curve| curve.into())),
            tolerance,
            |to| points.extend(to.end_point()),
        );
        points
    }

    pub fn ends(&self) -> (Point, Point) {
        (self.parts[0].p0, self.parts[self.parts.len() - 1].p3)
    }

    /// The midpoint spline of two or more points.
    pub fn towards(points: &[Point]) -> Self {
        Self {
            parts: spline(points).map(|part| part.raise()).collect(),
            arrows: Vec::new(),
            arrow_size: 1.0,
        }
    }

    /// Splits a position that is measured in parts into a part's index and the share of that part.
    fn split(&self, along: f64) -> (usize, f64) {
        let part = (along as usize).min(self.parts.len() - 1);
        (part, along - part as f64)
    }

    fn point(&self, along: f64) -> Point {
        let (part, share) = self.split(along);
        self.parts[part].eval(share)
    }

    /// The curve without the hidden stretch at each end. `at_start` and `at_end` say whether a point is hidden.
    pub fn trimmed(self, at_start: impl Fn(Point) -> bool, at_end: impl Fn(Point) -> bool) -> Self {
        const STEP: f64 = 0.25;
        let whole = self.parts.len() as f64;
        let hidden = |is_hidden: &dyn Fn(f64) -> bool| {
            let coarse = (1..)
                .map(|step| f64::from(step) * STEP)
                .take_while(|&along| along < whole && is_hidden(along))
                .last();
            (1..6).fold(coarse.unwrap_or(0.0), |along, halving| {
                Some(along + STEP / f64::from(1 << halving))
                    .filter(|&on| is_hidden(on))
                    .unwrap_or(along)
            })
        };
        let to = (whole - hidden(&|back| at_end(self.point(whole - back)))).max(STEP);
        let from = hidden(&|along| at_start(self.point(along))).min(to - STEP / 4.0);
        let part = |part: usize| {
            self.parts[part].subsegment((from - part as f64).max(0.0)..(to - part as f64).min(1.0))
        };
        Self {
            parts: (from as usize..to.ceil() as usize).map(part).collect(),
            ..self
        }
    }

    /// The curve with chevrons of the relative size `arrow_size`, about `spacing` pitches apart.
    pub fn with_arrows(self, arrow_size: f64, spacing: f64) -> Self {
        let lengths: Vec<f64> = self
            .parts
            .iter()
            .map(|part| (part.p3 - part.p0).length())
            .collect();
        let whole: f64 = lengths.iter().sum();
        // On a long curve the chevrons are further apart, or they would look like a pattern.
        let gaps = (whole / (spacing * (whole / spacing / 3.0).max(1.0).sqrt()))
            .round()
            .max(1.0);
        let (mut arrows, mut done) = (Vec::new(), 0.0);
        for (part, length) in lengths.into_iter().enumerate() {
            let next = (arrows.len() + 1) as f64 * whole / gaps;
            arrows.extend(
                (next < done + length && next < whole - 1e-6)
                    .then(|| part as f64 + (next - done) / length),
            );
            done += length;
        }
        Self {
            arrows,
            arrow_size,
            ..self
        }
    }

    /// The curve with another size of chevron, relative to the default. At 0 it has none.
    pub fn with_arrow_size(self, arrow_size: f64) -> Self {
        Self { arrow_size, ..self }
    }

    /// Some of the curve's parts as a curve of their own, which has a chevron only if it ends where this one does.
    pub fn section(&self, parts: std::ops::Range<usize>) -> Self {
        let arrow_size = if parts.end == self.parts.len() {
            self.arrow_size
        } else {
            0.0
        };
        Self {
            parts: self.parts[parts].to_vec(),
            arrows: Vec::new(),
            arrow_size,
        }
    }

    /// The first share `grown` of the curve, with its chevrons and one more at its head.
    pub fn path(&self, grown: f64) -> BezPath {
        if self.arrow_size == 0.0 {
            return self.bare(grown);
        }
        let reached = grown.clamp(1e-3, 1.0) * self.parts.len() as f64;
        let arrow = |along: f64| {
            let (part, share) = self.split(along);
            chevron_at(
                self.point(along),
                self.parts[part].deriv().eval(share).to_vec2().normalize() * self.arrow_size,
            )
        };
        let mut path: BezPath = self
            .arrows
            .iter()
            .filter(|&&along| along < reached)
            .flat_map(|&along| arrow(along))
            .collect();
        path.extend(self.bare(grown));
        path.extend(arrow(reached));
        path
    }

    /// The first share `grown` of the curve, without chevrons.
    pub fn bare(&self, grown: f64) -> BezPath {
        let (mut path, reached) = (
            BezPath::new(),
            grown.clamp(1e-3, 1.0) * self.parts.len() as f64,
        );
        path.move_to(self.parts[0].p0);
        for (i, part) in self.parts.iter().enumerate().take(reached.ceil() as usize) {
            let part = part.subsegment(0.0..(reached - i as f64).min(1.0));
            path.curve_to(part.p1, part.p2, part.p3);
        }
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
    // The outline goes out along the left side and back along the other side, which is then on the left too.
    let tour: Vec<Direction> = steps
        .iter()
        .copied()
        .chain(steps.iter().rev().map(|direction| direction.turned(2)))
        .collect();
    let left = |direction: Direction| vector(direction.turned(3));
    let mut path = BezPath::new();
    path.move_to((left(first) * radius).to_point());
    let mut centre = Point::ZERO;
    for (i, &direction) in tour.iter().enumerate() {
        centre += vector(direction);
        let next = tour[(i + 1) % tour.len()];
        let (pivot, spoke, quarters) = match (next as usize + 4 - direction as usize) % 4 {
            0 => continue,
            3 => (
                centre + (left(direction) + left(next)) * 0.5,
                left(direction) * -fillet,
                -1.0,
            ),
            right => (centre, left(direction) * radius, right as f64),
        };
        path.line_to(pivot + spoke);
        let from_angle =
            FRAC_PI_2 * (direction as usize as f64 + if quarters < 0.0 { 1.0 } else { -1.0 });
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

/// The outline of a band along two or more points that bend no tighter than its radius.
pub fn band_along(points: &[Point], radius: f64) -> BezPath {
    let mut path = BezPath::new();
    // The outline goes out along the left side and back along the other side, with a half circle at each end.
    for points in [points.to_vec(), points.iter().rev().copied().collect()] {
        let left = |i: usize| {
            (points[i.saturating_sub(1)] - points[(i + 1).min(points.len() - 1)])
                .normalize()
                .turn_90()
                * radius
        };
        let side: Vec<Point> = (0..points.len()).map(|i| points[i] + left(i)).collect();
        path.extend(
            smooth(&side)
                .into_iter()
                .skip(usize::from(!path.elements().is_empty())),
        );
        let (end, spoke) = (points[points.len() - 1], left(points.len() - 1));
        path.extend(
            Arc::new(
                end,
                Vec2::splat(radius),
                libm::atan2(spoke.y, spoke.x),
                PI,
                0.0,
            )
            .append_iter(1e-3),
        );
    }
    path.close_path();
    path
}

/// One or two short lines across the early part of a link, as / and // mark the breaks in quoted verse.
pub fn bars_across(link: &Curve, count: usize, length: f64) -> BezPath {
    // The furthest that the bars lie from the link's start, in pitches.
    const MAX_DISTANCE: f64 = 0.55;
    // The gap between two bars, as a share of their length.
    const BAR_GAP: f64 = 0.34;
    // The slant of a bar, as a share of its length.
    const SLANT: f64 = 0.25;
    let points = crate::base::curves::resampled(&link.points(0.005), 0.02);
    let at = (points.len() * 3 / 10).min((MAX_DISTANCE / 0.02) as usize);
    let Some(&[here, next]) = points.get(at..at + 2) else {
        return BezPath::new();
    };
    let direction = (next - here).normalize();
    let half = (direction.turn_90() - direction * SLANT) * length / 2.0;
    let middles = (0..count)
        .map(|bar| here + direction * (bar as f64 - (count - 1) as f64 / 2.0) * BAR_GAP * length);
    middles
        .flat_map(|middle| {
            [
                kurbo::PathEl::MoveTo(middle - half),
                kurbo::PathEl::LineTo(middle + half),
            ]
        })
        .collect()
}
